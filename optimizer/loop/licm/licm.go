// Package licm is loop-invariant code motion, as in Aho, Lam, Sethi and Ullman, "Compilers", section 9.5.
//
//	                                    t = a / b; v = load p
//	loop:                               loop:
//	    store (load p) + a / b, p   =>      v = v + t
//	                                    store v, p
//
// The pass runs on inner loops first, and takes three steps in each:
//
//   - sink.go moves down to the exits what only they use.
//   - hoist.go moves up to the preheader what is the same in every iteration. regroup.go reassociates expressions so
//     that more of them is.
//   - promote.go is register promotion: it keeps a memory location in a register for as long as the loop runs.
//
// memory.go answers for all three what the loop does to memory.
package licm

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

// mover works on one loop. Its edits of control flow all keep the loop information valid.
type mover struct {
	*memory
	*body.Certainty
	loop      *loops.Loop
	info      *loops.Info
	preheader *ir.Block
	run       *pass.Run
	// speculate allows hoisting what might not have run.
	speculate bool
}

// New returns the licm pass.
func New(params *pass.Params) pass.Loop {
	speculate := params.Bool("allowspeculation", true)
	keepInMemory := params.Switch("keep-in-memory", "disable-licm-promotion", false,
		"Do not keep a memory location in a register")
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if l.Enabled("llvm.licm.disable") {
			return
		}
		m := &mover{
			memory: newMemory(l, alias.New(unit.Func)), Certainty: body.NewCertainty(l),
			loop: l, info: loops.Of(unit.Func), preheader: l.Preheader(), run: unit.Run, speculate: speculate,
		}
		dedicated := l.HasDedicatedExits()
		if dedicated {
			m.sinkAll()
		}
		if m.preheader != nil {
			m.hoistAll()
		}
		if dedicated && m.preheader != nil && !keepInMemory {
			m.promoteAll()
		}
	}
}

// owns reports whether b is in the loop and in no inner one, whose code has already moved as far as it can.
func (m *mover) owns(b *ir.Block) bool { return m.info.For(b) == m.loop }

// isComputation reports whether in only derives a value from its operands, and nothing ties it to its place.
func isComputation(in *ir.Instr) bool {
	if !edit.CanMove(in) {
		return false
	}
	switch op := in.Op(); op {
	case ir.OpFNeg, ir.OpSelect, ir.OpGEP, ir.OpFreeze, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector,
		ir.OpExtractValue, ir.OpInsertValue:
		return true
	default:
		return op.IsBinary() || op.IsCast() || op.IsCompare()
	}
}

// isMovableCall reports whether nothing but memory ties a call to its place.
func isMovableCall(in *ir.Instr) bool { return in.Is(ir.OpCall) && !in.MayThrow() && edit.CanMove(in) }
