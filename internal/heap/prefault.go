package heap

// Page faults take a tenth of a short run. Here a processor that would be idle takes them ahead of the allocator.

import (
	"runtime"
	"time"
	"unsafe"
)

const (
	// hugePage is the size of a huge page on x86-64 and AArch64, and the unit in which pages are prefaulted.
	hugePage = 2 << 20
	// lead is how far ahead of the allocator the huge pages start. One fits only where nothing is touched yet.
	lead = 2 * hugePage
	// slowPage is about what the bytes of a huge page cost in small pages. A huge one takes a fifth of that, but
	// several times as much in a virtual machine that has given its free ones back to its host.
	slowPage = time.Millisecond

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
		go faultIn(growHeap(size), size)
	}
}

// faultIn populates a range. Beyond its lead, it asks for huge pages until one is slow.
func faultIn(start, size uintptr) {
	hugePagesPay := true
	for page := start &^ (hugePage - 1); page < start+size; page += hugePage {
		from, to := max(page, start), min(page+hugePage, start+size)
		huge, began := hugePagesPay && page >= start+lead && to-from == hugePage, time.Now()
		if populate(from, to-from, huge); huge {
			hugePagesPay = time.Since(began) < slowPage
		}
	}
}

// growHeap makes the runtime map so many bytes, untouched, and returns their address. They are free again when it
// returns, and the allocator hands out the lowest free addresses first.
func growHeap(size uintptr) uintptr {
	defer runtime.GC()
	return uintptr(unsafe.Pointer(unsafe.SliceData(make([]byte, size))))
}
