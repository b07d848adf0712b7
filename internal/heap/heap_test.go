package heap

import (
	"runtime"
	"testing"
	"time"
)

// awaitGoal waits for the pacer, which acts on another goroutine, to aim between two sizes.
func awaitGoal(t *testing.T, least, most uint64) {
	t.Helper()
	var got uint64
	for range 10_000 {
		if got = measure("/gc/heap/goal:bytes"); got >= least && got <= most {
			return
		}
		time.Sleep(time.Millisecond)
	}
	t.Fatalf("the goal is %d MB, and not from %d to %d", got>>20, least>>20, most>>20)
}

func TestTheGoalFollowsWhatIsLive(t *testing.T) {
	const mb, input = 1 << 20, 10 << 20
	pacer.loaded.Store(false)
	runtime.GC()
	Tune(OneJob)
	awaitGoal(t, 25*mb, 40*mb)

	var module []byte
	Load(input, func() {
		awaitGoal(t, loadFactor*input, 2*loadFactor*input)
		module = make([]byte, 200*mb)
	})
	awaitGoal(t, 225*mb, 245*mb)
	runtime.GC()
	awaitGoal(t, 270*mb, 300*mb)

	Load(100*input, func() { awaitGoal(t, 270*mb, 300*mb) }) // Only the first module is special.
	runtime.KeepAlive(module)
	runtime.GC()
	awaitGoal(t, 25*mb, 40*mb)
}
