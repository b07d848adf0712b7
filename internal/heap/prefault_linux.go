package heap

import "golang.org/x/sys/unix"

const canPrefault = true

// populate backs a part of the heap with memory. That changes no byte, so the allocator may be using the part.
// It is only advice: where the kernel refuses, the pages fault in as usual.
func populate(address, size uintptr, inHugePages bool) {
	if inHugePages {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, address, size, unix.MADV_HUGEPAGE)
	}
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, address, size, unix.MADV_POPULATE_WRITE)
}
