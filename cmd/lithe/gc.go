package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is the garbage that may pile up between collections, however little is live.
	headroom = 64 << 20
	// The runtime starts its first collection at 4 MiB for each 100 percent.
	maxPercent = 100 * headroom / (4 << 20)
)

// collectLazily lets the heap grow by the larger of headroom and its live size between collections.
// A short run never collects, and a long one stays in flat memory. A fixed GOGC gives only one of
// the two, and a memory limit thrashes once a large module outgrows it.
func collectLazily() {
	debug.SetGCPercent(maxPercent)
	retuneAfterNextCollection()
}

func retuneAfterNextCollection() {
	// The sentinel holds a pointer, since the runtime may batch small objects without one.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		percent := 100 * headroom / max(1, live[0].Value.Uint64())
		debug.SetGCPercent(int(min(max(percent, 100), maxPercent)))
		retuneAfterNextCollection()
	}, struct{}{})
}
