package heap

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for the next size bytes of the heap in pages of 2 MB. Faulting them in 4 KB at a time takes
// a tenth of a short -O3 run. Go has no setting for this, so a block is allocated, advised, and freed untouched.
func preferHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // It is only advice.
	runtime.GC()
}
