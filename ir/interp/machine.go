// Package interp executes LLVM IR, and tests whether one version of a function refines another.
//
// A [Machine] follows the language reference: it tracks poison and undef, checks every access against
// its object's bounds and lifetime, and stops at the instruction whose behaviour is undefined.
// It has its own small C library and never calls into the host.
//
// A [Checker] follows a module through its edits, and [Compare] takes two modules. Both run the old
// and the new code on the same seeded inputs. That is differential testing, made sound for a language with
// nondeterminism: the old run marks every bit that could be otherwise, and only the rest is compared (trial.go).
//
// A function is first lowered to registers (lower.go) and then run (exec.go). What lies outside it is made up on
// demand: arguments (inputs.go), memory (world.go) and the answers of unknown callees (unknown.go).
package interp

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// The limits that apply unless [Options] gives others.
const (
	DefaultMaxSteps  = 1_000_000_000
	DefaultMaxMemory = 256 << 20
)

const (
	maxCallDepth = 10_000
	maxElems     = 1 << 20 // in one vector or aggregate value
	// stepsPerPoll is how often a run looks at its context and its step limit.
	stepsPerPoll = 1 << 14
)

// Options configure a [Machine]. The zero value discards output and has the default limits.
type Options struct {
	MaxSteps       int64 // instructions, over all calls
	MaxMemory      int64 // bytes in use by the program at one time
	Stdout, Stderr io.Writer
	// Misaligned, if it is set, is told of an access that lacks its alignment, and the run goes on as
	// most processors do.
	Misaligned func(*Stop)
	// Observe is told each value that an instruction computes in [Machine.Call].
	Observe func(in *ir.Instr, v Value)
	// ObserveWave is told what the lanes in the mask compute together in [Machine.CallWave] and [Machine.Launch].
	// It must not keep the slice.
	ObserveWave func(in *ir.Instr, active uint64, lanes []Value)
}

// Cause says why a run ended without returning.
type Cause uint8

// The causes.
const (
	Undefined   Cause = iota // the program's behaviour is undefined
	Unsupported              // the interpreter lacks something
	Limit                    // a limit was reached, or the context ended
	Trapped                  // the program trapped or aborted
	Exited                   // the program called exit
	Unwound                  // an exception left the outermost function
	diverged                 // the run differs from the one that it is checked against
)

// Stop is the error of a run that did not return.
type Stop struct {
	Cause   Cause
	Message string
	Instr   *ir.Instr // where it ended, or nil
	Other   *ir.Instr // the other access of a data race, the other of two barriers, or nil
	Status  int       // the argument of exit
}

func (s *Stop) Error() string {
	switch s.Cause {
	case Undefined:
		return "undefined behaviour: " + s.Message
	case Unsupported:
		return "not supported: " + s.Message
	}
	return s.Message
}

// choices says what a run does where the language allows several behaviours.
type choices uint8

const (
	// trackUndef follows undef, in order to report its misuse, and settles every other choice.
	trackUndef choices = iota
	// trackAll marks all that could be otherwise as undef or poison, so that the run stands for every possible one.
	trackAll
	// sample settles every choice at random, so that the run is one that is certainly possible.
	sample
)

// Machine runs functions of one module, and keeps its memory from one call to the next.
// The module must not be edited meanwhile.
type Machine struct {
	Options
	program *snapshot
	layout  *ir.DataLayout
	choices choices
	random  *rand.Rand // of a run that samples
	trial   *trial     // of a run that is part of a check
	ctx     context.Context
	vscale  int

	memory
	activations  map[*body]*activation
	guards       []guard
	wave         *wave
	approximated bool // a floating-point result was left open
	products     roundedProducts
	exception    Value

	at              *op
	steps, nextPoll int64
	depth           int
	scratch         []Value
}

// New returns a machine whose globals have their initial values.
func New(m *ir.Module, options Options) *Machine { return newMachine(emptySnapshot(m), options) }

func newMachine(program *snapshot, options Options) *Machine {
	options.MaxSteps = cmp.Or(options.MaxSteps, DefaultMaxSteps)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	options.Stdout, options.Stderr = cmp.Or(options.Stdout, io.Discard), cmp.Or(options.Stderr, io.Discard)
	return &Machine{
		Options: options, program: program, layout: program.layout, vscale: 1, activations: map[*body]*activation{},
	}
}

// Call runs f. Any error is a [*Stop].
func (m *Machine) Call(ctx context.Context, f *ir.Function, args ...Value) (result Value, err error) {
	err = m.protect(ctx, func() { result = m.returned(m.invoke(m.entry(f, len(args)), args)) })
	return result, err
}

func (m *Machine) entry(f *ir.Function, args int) *function {
	fn := m.program.function(f)
	if fn.body == nil {
		m.stop(Unsupported, "@%s has no body", fn.name)
	}
	if want := len(fn.signature.Params()); args != want {
		m.stop(Undefined, "@%s takes %d arguments, not %d", fn.name, want, args)
	}
	if least := int(fn.attrs.Fn().Int(ir.AttrVScaleRange) >> 32); least > 0 {
		m.vscale = least
	}
	return fn
}

func (m *Machine) returned(result Value, unwinds bool) Value {
	if unwinds {
		m.stop(Unwound, "an exception is not caught")
	}
	return result
}

// Constant returns the value of c. Any error is a [*Stop].
func (m *Machine) Constant(c ir.Constant) (v Value, err error) {
	err = m.protect(context.Background(), func() { v = m.constant(c) })
	return v, err
}

// Alloc returns a pointer of type t to new memory that holds data. Any error is a [*Stop].
func (m *Machine) Alloc(t *ir.Type, data []byte) (ptr Value, err error) {
	err = m.protect(context.Background(), func() {
		ptr = m.allocate(t, int64(len(data)), heapAlign)
		m.writeBytes(ptr, data)
	})
	return ptr, err
}

// Load returns the value of type t at ptr. Any error is a [*Stop].
func (m *Machine) Load(t *ir.Type, ptr Value) (v Value, err error) {
	err = m.protect(context.Background(), func() { v = m.load(ptr, t, m.storeSize(t), 1) })
	return v, err
}

// Store puts v, which has type t, at ptr. Any error is a [*Stop].
func (m *Machine) Store(t *ir.Type, v, ptr Value) error {
	return m.protect(context.Background(), func() { m.store(ptr, v, t, m.storeSize(t), 1) })
}

// protect turns the panic with which a run stops into an error.
func (m *Machine) protect(ctx context.Context, run func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Stop:
			err = r
		default:
			panic(r)
		}
	}()
	m.ctx, m.at, m.depth, m.guards, m.wave = ctx, nil, 0, nil, nil
	run()
	return nil
}

func (m *Machine) stop(cause Cause, format string, args ...any) {
	if m.choices == trackAll && (cause == Trapped || cause == Exited) && m.mustReturn() {
		panic(m.newStop(Undefined, "a willreturn function does not return"))
	}
	panic(m.newStop(cause, format, args...))
}

func (m *Machine) newStop(cause Cause, format string, args ...any) *Stop {
	s := &Stop{Cause: cause, Message: fmt.Sprintf(format, args...)}
	if m.at != nil {
		s.Instr = m.at.origin
	}
	return s
}

func (m *Machine) spend(steps int64) {
	if m.steps += steps; m.steps >= m.nextPoll {
		m.poll()
	}
}

func (m *Machine) poll() {
	if m.steps > m.MaxSteps {
		m.stop(Limit, "the limit of %d steps is reached", m.MaxSteps)
	}
	if err := m.ctx.Err(); err != nil {
		m.stop(Limit, "%v", err)
	}
	m.nextPoll = min(m.steps+stepsPerPoll, m.MaxSteps+1)
}

// arbitrary returns some bits, for a choice that this run settles.
func (m *Machine) arbitrary(width int) apint.Int {
	if m.choices != sample {
		return apint.Zero(width)
	}
	return apint.New(64, m.random.Uint64()).Splat(width)
}

func (m *Machine) undef(width int) Value {
	if m.choices == sample {
		return Int(m.arbitrary(width))
	}
	return whollyUndef(apint.Zero(width))
}

// either returns a result that is not undef, but that could as well have been another.
func (m *Machine) either(bits apint.Int) Value {
	if m.choices == trackAll {
		return whollyUndef(bits)
	}
	return Int(bits)
}

// number returns the bits of an integer that must be neither poison nor undef.
func (m *Machine) number(v Value, role string) apint.Int {
	if !v.isPlain() {
		m.requireDefined(v.asNumber(), role)
	}
	return v.bits
}

func (m *Machine) requireDefined(v Value, role string) {
	switch {
	case v.IsDefined():
	case v.hasPoison():
		m.stop(Undefined, "%s is poison", role)
	default:
		m.stop(Undefined, "%s is undef", role)
	}
}

// doubt ends a run that stands for every possible one, where it may have behaviour that is not tracked.
func (m *Machine) doubt() {
	if m.choices == trackAll {
		m.stop(Unsupported, "behaviour that may be undefined or unspecified")
	}
}
