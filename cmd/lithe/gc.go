package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The headroom is the garbage that may pile up between collections, however little is live.
const (
	oneJobHeadroom   = 64 << 20 // most modules never need a collection
	manyJobsHeadroom = 16 << 20 // little outlives a job, so collecting is cheaper than touching fresh pages
)

// shortRun is how long a run lasts before tuning its heap can pay.
const shortRun = 2 * time.Millisecond

// collectLazily lets the heap grow by the larger of headroom and its live size, and retunes after each collection.
// A short run never collects, and a long one stays in flat memory. A fixed GOGC gives only one of
// the two, and a memory limit thrashes once a large module outgrows it.
func collectLazily(headroom, live uint64) {
	const smallestHeap = 4 << 20 // The runtime counts its percentage from at least this.
	debug.SetGCPercent(int(max(100, 100*headroom/max(live, smallestHeap))))
	// The sentinel holds a pointer, since the runtime may batch small objects without one.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		collectLazily(headroom, sample[0].Value.Uint64())
	}, struct{}{})
}
