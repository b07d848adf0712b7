package heap

import "golang.org/x/sys/unix"

const canPrefault = true

// These calls are only advice: where the kernel refuses, the pages fault in as usual.

// populate backs a part of the heap with memory. That changes no byte, so the allocator may be using the part.
func populate(address, size uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, address, size, unix.MADV_POPULATE_WRITE)
}

func preferHugePages(address, size uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, address, size, unix.MADV_HUGEPAGE)
}
