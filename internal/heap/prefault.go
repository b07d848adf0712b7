package heap

// Page faults take a tenth of a short run. Here a processor that would be idle takes them ahead of the allocator.

import (
	"runtime"
	"unsafe"
)

const (
	// hugePage is the size of a huge page on x86-64 and AArch64, and the unit in which pages are prefaulted.
	hugePage = 2 << 20

	// leastPrefault is the need below which the job is over before prefaulting pays.
	leastPrefault = 8 << 20
	// mostPrefault bounds what a wrong guess wastes.
	mostPrefault = 128 << 20
)

// Prefault has another processor fault in the bytes that a [OneJob] process is about to allocate. It calls need for
// their number only in such a process, and only before the first [Load]: it costs a collection, which is cheap only
// while the heap is empty.
func Prefault(need func() int64) {
	hasHelp := canPrefault && runtime.GOMAXPROCS(0) > 1
	if !hasHelp || pacer.headroom != OneJob || pacer.loaded.Load() {
		return
	}
	if size := uintptr(min(need(), mostPrefault)); size >= leastPrefault {
		start := growHeap(size)
		preferHugePages(start, size) // at once, since one fits only where nothing is touched yet
		go faultIn(start, size)
	}
}

// faultIn populates a range a huge page at a time: during each call, the kernel makes the runtime wait to map memory.
func faultIn(start, size uintptr) {
	for page, end := start&^(hugePage-1), start+size; page < end; page += hugePage {
		from := max(page, start)
		populate(from, min(page+hugePage, end)-from)
	}
}

// growHeap makes the runtime map so many bytes, untouched, and returns their address. They are free again when it
// returns, and the allocator hands out the lowest free addresses first.
func growHeap(size uintptr) uintptr {
	defer runtime.GC()
	return uintptr(unsafe.Pointer(unsafe.SliceData(make([]byte, size))))
}
