// Package licm moves code out of loops: up to the preheader if it is the same in every iteration, and down to the
// exits if only they need it. It also keeps a memory location in a register for as long as the loop runs.
package licm

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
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
	// speculate allows hoisting what might not have run.
	speculate bool
}

// New returns the licm pass.
func New(params *pass.Params) pass.Loop {
	speculate := params.Bool("allowspeculation", true)
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if l.Enabled("llvm.licm.disable") {
			return
		}
		m := &mover{
			memory: newMemory(l, alias.New(unit.Func)), Certainty: body.NewCertainty(l),
			loop: l, info: loops.Of(unit.Func), preheader: l.Preheader(), speculate: speculate,
		}
		dedicated := l.HasDedicatedExits()
		if dedicated {
			m.sinkAll()
		}
		if m.preheader != nil {
			m.hoistAll()
		}
		if dedicated && m.preheader != nil {
			m.promoteAll()
		}
	}
}

// owns reports whether b is in the loop and in no inner one, whose code has already moved as far as it can.
func (m *mover) owns(b *ir.Block) bool { return m.info.For(b) == m.loop }

// isComputation reports whether in only derives a value from its operands.
func isComputation(in *ir.Instr) bool {
	switch op := in.Op(); op {
	case ir.OpFNeg, ir.OpSelect, ir.OpGEP, ir.OpFreeze, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector, ir.OpExtractValue, ir.OpInsertValue:
		return true
	default:
		return op.IsBinary() || op.IsCast() || op.IsCompare()
	}
}

// isMovableCall reports whether nothing but memory ties a call to its place.
func isMovableCall(in *ir.Instr) bool {
	// A coroutine may resume on another thread, where even a call that reads no memory gives another result.
	return in.Is(ir.OpCall) && !in.MayThrow() && !in.IsConvergent() && !in.Func().HasFnAttr(ir.AttrPresplitCoroutine)
}
