package heap

import "golang.org/x/sys/unix"

const canPrefault = true

// populate backs a part of the heap with memory, in huge pages if none of it has been touched. That changes no byte,
// so the allocator may be using the part. It is only advice: where the kernel refuses, the pages fault in as usual.
func populate(address, size uintptr) {
	for _, advice := range [...]uintptr{unix.MADV_HUGEPAGE, unix.MADV_POPULATE_WRITE} {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, address, size, advice)
	}
}
