package worker

import (
	"fmt"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// DefaultMemoryLimit is the memory that one call of a tool may use, in bytes.
const DefaultMemoryLimit = 2 << 30

// memoryWatch ends a worker that uses more memory than its call may.
//
// It asks Go's runtime. The system's own limits are no substitute: they count address space that is reserved and not
// used, cannot be raised again, pass on to the programs that a tool starts, and are not enforced on macOS.
type memoryWatch struct {
	limit, used atomic.Int64
	usersLimit  int64 // GOMEMLIMIT
}

func watchMemory() *memoryWatch {
	const interval = 25 * time.Millisecond
	w := &memoryWatch{usersLimit: debug.SetMemoryLimit(-1)}
	w.limit.Store(math.MaxInt64)
	go func() {
		for range time.Tick(interval) {
			limit := w.limit.Load() // First, so that a new limit never meets an old measure.
			if w.used.Store(memoryInUse()); w.used.Load() > limit {
				die(fmt.Sprintf("out of memory: the tool used more than %d MiB; see memory-limit in lithe.toml",
					limit>>20))
			}
		}
	}()
	return w
}

func memoryInUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// setLimit prepares for a call that may use limit bytes, or any number if that is zero.
func (w *memoryWatch) setLimit(limit int64) {
	if limit == 0 {
		limit = math.MaxInt64
	}
	changed := limit != w.limit.Load()
	if changed && w.limit.Load() != math.MaxInt64 || w.used.Load() > limit/4 {
		debug.FreeOSMemory() // The garbage of earlier calls must not count against this one.
		w.used.Store(0)
	}
	if changed {
		// Nor must its own garbage, so the collector works harder before the limit is near.
		debug.SetMemoryLimit(min(w.usersLimit, limit/4*3))
		w.limit.Store(limit)
	}
}
