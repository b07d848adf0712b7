package engine

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
)

// keptBytes is how much of the start of a command's output is kept, and how much of its end.
const keptBytes = 32 << 10

// journal records the steps of a test. A tool that outlives its timeout may still be writing while it is read.
type journal struct {
	mu         sync.Mutex
	steps      []Step
	head, tail []byte // the output of the last step
	total      int
	mismatch   atomic.Pointer[Checked] // of the last step
}

func (j *journal) begin(line int, command string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.closeStep()
	j.steps = append(j.steps, Step{Line: line, Command: command})
	j.head, j.tail, j.total = nil, nil, 0
	j.mismatch.Store(nil)
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.total += len(p)
	room := min(len(p), keptBytes-len(j.head))
	j.head = append(j.head, p[:room]...)
	j.tail = append(j.tail, last(p[room:])...)
	if len(j.tail) > 2*keptBytes {
		j.tail = append(j.tail[:0], last(j.tail)...)
	}
	return len(p), nil
}

func last(p []byte) []byte { return p[max(0, len(p)-keptBytes):] }

func (j *journal) closeStep() {
	if len(j.steps) == 0 {
		return
	}
	tail, gap := last(j.tail), ""
	if dropped := j.total - len(j.head) - len(tail); dropped > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", dropped)
	}
	j.steps[len(j.steps)-1].Output = string(j.head) + gap + string(tail)
}

func (j *journal) snapshot() []Step {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.closeStep()
	return slices.Clone(j.steps)
}
