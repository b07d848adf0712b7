package main

import (
	"runtime/debug"
	"time"
)

// The headroom is the garbage that may pile up between collections, however little is live.
const (
	oneJobHeadroom   = 52 << 20 // most modules never need a collection
	manyJobsHeadroom = 16 << 20 // little outlives a job, so collecting is cheaper than touching fresh pages
)

const (
	growthPercent = 75
	shortRun      = 2 * time.Millisecond // one that ends sooner gains nothing from tuning
)

// ballast counts as live for the collector, but is never touched and so takes no memory.
var ballast []byte //nolint:unused // Only the collector reads it.

// tuneHeap lets the heap grow by headroom and growthPercent of its live size between collections.
// GOGC alone cannot give a fixed headroom, and a memory limit thrashes once a large module outgrows it.
func tuneHeap(headroom int) {
	debug.SetGCPercent(-1)
	time.AfterFunc(shortRun, func() {
		ballast = make([]byte, headroom/growthPercent*100)
		preferHugePages(4 * headroom)
		debug.SetGCPercent(growthPercent)
	})
}
