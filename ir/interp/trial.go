package interp

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

// maxEvents bounds the record of a function that calls for ever.
const maxEvents = 256

// trial is one input, run first by the old code and then by the new.
//
// The old run tracks every choice, so it stands for all that the old code may do, and records what it
// shows to the outside. The new run is one that the new code certainly can have. It is compared with the
// record as it goes, and the outside answers it as it answered the old one. So a difference is a real one.
type trial struct {
	world    *world
	output   bytes.Buffer
	events   [][]event // by work-item
	lastArgs []Value   // of the latest call that was an event

	// These belong to the old run.
	escaped   []*object
	accesses  []access
	pureCalls map[*object]purity // of the unknown functions whose calls are no events
	freed     map[*object]bool

	// These belong to the new run.
	replayed         []int // by work-item
	counterpart      map[*object]Value
	oldSide, newSide string // of a difference
}

// event is a call with side effects, or a volatile access.
type event struct {
	callee  *object // nil for inline assembly and accesses
	name    string
	args    []typedValue
	byValue []bool
	effects ir.MemoryEffects
	printed int
	memory  *view

	writes        []write
	result        Value
	unwinds, ends bool
}

func (e *event) String() string {
	args := make([]string, len(e.args))
	for i, arg := range e.args {
		args[i] = asm.TypeString(arg.typ) + " " + arg.Text(arg.typ)
	}
	return e.name + "(" + strings.Join(args, ", ") + ")"
}

func laneOf(m *Machine) int {
	if m.wave == nil {
		return 0
	}
	return m.wave.lane
}

// itemOf returns the number of the running work-item in its launch.
func itemOf(m *Machine) int {
	if m.wave == nil {
		return 0
	}
	return m.wave.item()
}

func (t *trial) eventsSoFar(m *Machine) int {
	if m.choices == sample {
		return t.replayed[0]
	}
	return len(t.events[0])
}

// differ ends the new run with a difference.
func (t *trial) differ(m *Machine, before, after string) {
	t.oldSide, t.newSide = before, after
	m.stop(diverged, "the runs differ")
}

func (t *trial) record(m *Machine, e event) {
	item := itemOf(m)
	if t.events[item] = append(t.events[item], e); len(t.events[item]) > maxEvents {
		m.stop(Limit, "the limit of %d recorded calls is reached", maxEvents)
	}
}

// replay returns the recorded event that e must refine.
func (t *trial) replay(m *Machine, e *event) *event {
	item := itemOf(m)
	if _, pure := t.pureCalls[e.callee]; pure {
		m.stop(Unsupported, "%s has side effects at only some of its calls", e.name)
	}
	if t.replayed[item] == len(t.events[item]) {
		t.differ(m, "does nothing more", "goes on to "+e.String())
	}
	old := &t.events[item][t.replayed[item]]
	t.replayed[item]++
	c := comparison{trial: t, m: m, old: old.memory}
	same := old.callee == e.callee && old.name == e.name && len(old.args) == len(e.args)
	for i := 0; same && i < len(e.args); i++ {
		same = old.byValue != nil && old.byValue[i] || c.refines(old.args[i].Value, e.args[i].Value)
	}
	if !same {
		t.differ(m, "does "+old.String(), "does "+e.String())
	}
	if old.printed != e.printed {
		before := fmt.Sprintf("has printed %d bytes at %s", old.printed, old)
		t.differ(m, before, fmt.Sprintf("has printed %d bytes", e.printed))
	}
	c.memory(old.String)
	return old
}

// noteVolatile makes an event of a volatile access to memory that others know of.
func (t *trial) noteVolatile(m *Machine, ptr Value, size int64, kind ir.Access) {
	if m.at == nil || m.at.opcode.IsCall() || !m.at.in.IsVolatile() {
		return
	}
	o, _ := m.resolve(ptr, size, 1)
	if o.shared == nil {
		return
	}
	verb := "load"
	if kind.Writes() {
		verb = "store"
	}
	e := event{name: fmt.Sprintf("a volatile %s of %d bytes", verb, size), printed: t.output.Len()}
	e.args = []typedValue{{Value{bits: ptr.bits.ZExtOrTrunc(64), object: o}, m.at.typ.Context().Ptr(0)}}
	if m.choices == trackAll {
		t.record(m, e)
	} else {
		t.replay(m, &e)
	}
}
