package main

import "syscall"

// adviseHugePages asks for pages of 2 MB. Faulting the heap in 4 KB at a time takes a tenth of a short -O3 run.
func adviseHugePages(block []byte) {
	_ = syscall.Madvise(block, syscall.MADV_HUGEPAGE) // It is only advice.
}
