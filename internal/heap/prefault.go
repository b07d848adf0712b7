package heap

// Page faults take a tenth of a short run. Here a processor that would be idle takes them ahead of the allocator.

import (
	"runtime"
	"unsafe"
)

const (
	// hugePage is the size of a huge page on x86-64 and AArch64, and the unit in which pages are prefaulted.
	hugePage = 2 << 20
	// lead is how far ahead of the allocator prefaulting starts. In a virtual machine, which gives free huge pages back
	// to its host, one can cost several times as much as its bytes do in small pages. So the job itself must never wait
	// for one: it starts on small pages, and gets small pages again if it overtakes.
	lead = 2 * hugePage

	// leastPrefault is the need below which the job is over before prefaulting pays.
	leastPrefault = 8 << 20
	// mostPrefault bounds what a wrong guess wastes.
	mostPrefault = 128 << 20
)

// Prefault says that a [OneJob] process is about to allocate so many bytes, and has another processor fault them in.
// It does nothing after the first [Load], since it costs a collection, which is cheap only while the heap is empty.
func Prefault(bytes int64) {
	isWorthwhile := bytes >= leastPrefault && canPrefault && runtime.GOMAXPROCS(0) > 1
	if !isWorthwhile || pacer.headroom != OneJob || pacer.loaded.Load() {
		return
	}
	size := uintptr(min(bytes, mostPrefault))
	go faultIn(growHeap(size), size)
}

// faultIn populates the whole huge pages of a range, but for its lead.
func faultIn(start, size uintptr) {
	for page := (start + lead) &^ (hugePage - 1); page+hugePage <= start+size; page += hugePage {
		populate(page, hugePage)
	}
}

// growHeap makes the runtime map so many bytes, untouched, and returns their address. They are free again when it
// returns, and the allocator hands out the lowest free addresses first.
func growHeap(size uintptr) uintptr {
	defer runtime.GC()
	return uintptr(unsafe.Pointer(unsafe.SliceData(make([]byte, size))))
}
