// Package pass defines what a pass is. A pass is a function that edits IR. It returns nothing and declares
// nothing: the IR counts its edits, and analyses are recomputed when those counts have moved.
package pass

import (
	"context"
	"fmt"
	"io"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
)

// Module is a pass that may edit anything.
type Module func(m *ir.Module, run *Run)

// SCC is a pass on functions that call each other, after it has run on all that they call.
// It may edit anything, but erases functions only through [SCCUnit.Retire].
type SCC func(unit *SCCUnit)

// Function is a pass that edits one function's body. It runs on several functions at once, so it keeps
// no state between calls and reads no other body. It can add to the module only as [ir.Module.WhileFrozen] allows.
type Function func(f *ir.Function, run *Run)

// Loop is a pass on one loop, after it has run on the loops inside, under the rules of [Function].
// Loops are in LCSSA form, and in simplified form wherever that is possible. The pass manager restores both
// forms after the pass, drops loops that are gone and visits new ones.
type Loop func(unit *LoopUnit)

// Kind is any of the four.
type Kind interface {
	Module | SCC | Function | Loop
}

// Run is what a pass may use besides the IR.
type Run struct {
	// Context is done when the user, or a test's timeout, asks to stop.
	Context context.Context
	// Out takes what a printer prints. It reaches standard error in the order of the functions.
	Out io.Writer
	// Strict makes [Run.Unsettled] an error. -verify-each sets it.
	Strict bool
	// NoShortcuts asks for all work to be done, also where a record of earlier work shows that it would change
	// nothing. The output must be the same either way. -disable-analysis-cache sets it.
	NoShortcuts bool
	// Listener, if it is set, hears every [Remark].
	Listener func(Remark)
}

// Unsettled reports that a pass has used up its budget before reaching a fixed point, as when two rules undo each
// other. That is a fault of the pass, but the IR is still right, so it is an error only under [Run.Strict].
// Otherwise Unsettled returns, and the pass stops rewriting.
func (r *Run) Unsettled(format string, args ...any) {
	if r.Strict {
		r.Fail(format, args...)
	}
}

// Error is the panic with which a pass stops the pipeline for a reason that it can explain.
type Error struct{ Err error }

func (e Error) Error() string { return e.Err.Error() }
func (e Error) Unwrap() error { return e.Err }

// Fail stops the pipeline. The message gets the names of the pass and the function.
func (r *Run) Fail(format string, args ...any) { panic(Error{fmt.Errorf(format, args...)}) }

// Poll stops the pipeline if its context is done. A loop that may run long calls it.
func (r *Run) Poll() {
	if err := r.Context.Err(); err != nil {
		panic(Error{err})
	}
}

// Printf prints to Out.
func (r *Run) Printf(format string, args ...any) { _, _ = fmt.Fprintf(r.Out, format, args...) }

// LoopUnit is the loop that a [Loop] pass works on. It knows the loop by its header, and so outlives edits of control
// flow.
type LoopUnit struct {
	*Run
	Func *ir.Function
	// Header identifies the loop. A pass that gives the loop another header stores it here.
	Header *ir.Block
	// Revisit, if the pass sets it, starts the loop's pipeline again. The pass must bound how often it does so.
	Revisit bool
}

// Loop returns the loop as it is now, or nil if it is gone.
func (u *LoopUnit) Loop() *loops.Loop { return loops.Of(u.Func).HeadedBy(u.Header) }
