// Package heap paces the garbage collector for a process that builds one large, long-lived graph and then edits it.
//
// Go's own rule, a collection whenever the heap has doubled, does badly at that. While a module is read nearly all
// that is allocated lasts, so every collection is wasted; afterwards it takes twice the module's memory. Here the heap
// may grow between collections by a fixed headroom and a small part of what is live. A memory limit cannot say that:
// it thrashes once a module outgrows it.
//
// Only a main package calls [Tune]. Until it does, this package changes nothing.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

// Headroom is the garbage, in bytes, that may pile up between collections however little is live.
type Headroom uint64

// The headrooms.
const (
	OneJob   Headroom = 32 << 20 // a small module never needs a collection
	ManyJobs Headroom = 16 << 20 // little outlives a job, so collecting is cheaper than touching fresh pages
)

const (
	// growthPercent is the part of the live heap by which it may grow on top of the headroom.
	growthPercent = 25
	// loadFactor is the most that a byte of input is expected to grow to in memory. Bitcode grows by 20 or 30 times.
	loadFactor = 40
	// shortRun is the life of a process that gains nothing from tuning.
	shortRun = 2 * time.Millisecond
	// leastBase is what the runtime applies its percentage to if less is live.
	leastBase = 4 << 20
)

// pacer is the process's one pacer.
var pacer struct {
	sync.Mutex
	headroom Headroom // 0 unless Tune has been called
	running  bool
	loaded   atomic.Bool // Load has been called
	spared   uint64      // what loading may allocate, or has; the first collection comes a headroom later
	sparedIn uint64      // the count of collections when loading began
}

// Tune takes over the pacing of collections.
func Tune(headroom Headroom) {
	pacer.headroom = headroom
	debug.SetGCPercent(-1)
	time.AfterFunc(shortRun, func() {
		adjust(func() { pacer.running = true })
		afterEachCollection(func() { adjust(stopSparing) })
	})
}

// Load runs read, which builds a module from size bytes of input, without the collections that would find no garbage.
// Only the first module of a [OneJob] process gets that treatment: any others are likely to be short-lived.
func Load(size int, read func()) {
	if pacer.headroom == OneJob && !pacer.loaded.Swap(true) {
		adjust(func() { pacer.spared, pacer.sparedIn = loadFactor*uint64(size), collections() })
		defer adjust(func() { pacer.spared = measure("/memory/classes/heap/objects:bytes") })
	}
	read()
}

// stopSparing follows a collection. The news of the one in [Prefault] may come after loading has begun, and is no
// reason to stop.
func stopSparing() {
	if collections() != pacer.sparedIn {
		pacer.spared = 0
	}
}

// adjust changes the pacer's state, and tells the runtime where the next collection is due.
func adjust(change func()) {
	pacer.Lock()
	defer pacer.Unlock()
	if change(); !pacer.running {
		return
	}
	marked := measure("/gc/heap/live:bytes")
	goal := max(marked+marked*growthPercent/100, pacer.spared) + uint64(pacer.headroom)
	debug.SetGCPercent(percentFor(marked, goal))
}

// percentFor returns the GOGC under which the runtime aims at that goal, after a collection that has marked so much.
func percentFor(marked, goal uint64) int { return int((goal - marked) * 100 / max(marked, leastBase)) }

func collections() uint64 { return measure("/gc/cycles/total:gc-cycles") }

func measure(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// afterEachCollection leaves an unreachable object behind, whose cleanup notifies and leaves another.
func afterEachCollection(notify func()) {
	runtime.AddCleanup(new(*byte), func(notify func()) {
		notify()
		afterEachCollection(notify)
	}, notify)
}
