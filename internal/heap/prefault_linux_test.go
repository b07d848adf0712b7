package heap

import (
	"runtime"
	"runtime/debug"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func addressOf(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

func isResident(t *testing.T, page []byte) bool {
	t.Helper()
	var state byte
	if _, _, errno := unix.Syscall(unix.SYS_MINCORE, addressOf(page), 1, uintptr(unsafe.Pointer(&state))); errno != 0 {
		t.Fatal(errno)
	}
	return state&1 != 0
}

func TestFaultingInKeepsTheBytesAndStaysInItsRange(t *testing.T) {
	const size, marked = 8 * hugePage, 4 * hugePage
	memory, err := unix.Mmap(-1, 0, 2*size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Munmap(memory) }()
	// Where huge pages are the default, one would reach beyond the range.
	_ = unix.Madvise(memory, unix.MADV_NOHUGEPAGE)
	if err := unix.Madvise(memory[marked:marked+1], unix.MADV_POPULATE_WRITE); err != nil {
		t.Skipf("this kernel cannot populate memory: %v", err)
	}
	memory[marked] = 42

	const start, end = hugePage / 2, hugePage/2 + size
	faultIn(addressOf(memory)+start, size)
	page := unix.Getpagesize()
	for offset, want := range map[int]bool{
		start - page: false, start: true, start + hugePage: true, end - page: true, end: false,
	} {
		if got := isResident(t, memory[offset:]); got != want {
			t.Errorf("the page at %d KB is resident: %v, want %v", offset>>10, got, want)
		}
	}
	if memory[marked] != 42 {
		t.Error("a byte has changed")
	}
}

func TestTheAllocatorUsesWhatTheHeapGrewBy(t *testing.T) {
	const size = 64 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	start := growHeap(size)
	next := make([]byte, size/2)
	if addressOf(next) >= start+size {
		t.Errorf("the heap grew from %#x to %#x, and the next allocation is at %#x", start, start+size, addressOf(next))
	}
	runtime.KeepAlive(next)
}
