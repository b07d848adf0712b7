package loopform

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/internal/edit"
	"github.com/lithe/lithe/ir"
)

// CanReplace reports whether LCSSA form survives if v takes over the uses of in.
func CanReplace(info *loops.Info, in *ir.Instr, v ir.Value) bool {
	def, ok := v.(*ir.Instr)
	if !ok || def.Block() == in.Block() {
		return true
	}
	l := info.For(def.Block())
	return l == nil || l.Contains(in.Block())
}

// SplitExit is [edit.SplitEdge] for an edge that leaves a loop: values leave through phis in the new block.
func SplitExit(term *ir.Instr, i int) *ir.Block {
	exit := term.Succ(i)
	middle := edit.SplitEdge(term, i)
	middle.Last().SetMetadata(ir.MDLoop, nil)
	for phi := range exit.Phis {
		split := ir.Before(middle.Last()).WithLoc(nil).Name("split").Phi(phi.Type())
		split.AddIncoming(phi.IncomingFor(middle), term.Block())
		phi.SetIncomingFor(middle, split)
	}
	return middle
}

// Rewrite runs an edit of the control flow in a loop, its preheader and its exits, which asks for no analysis.
// For a loop with one exit block, dominators and loops are then brought up to date in time that depends on the loop alone.
// The loop itself must be looked up again.
func Rewrite(l *loops.Loop, change func()) {
	preheader, exits := l.Preheader(), l.Exits()
	if preheader != nil && len(exits) == 1 && l.HasDedicatedExits() && loops.Of(l.Func()).For(exits[0]) == l.Parent() {
		l.Func().ReshapeRegion(preheader, exits[0], change)
	} else {
		change()
	}
}

// Keep runs a transformation of a loop, and then repairs the loops that it can have put out of simplified or LCSSA form.
func Keep(l *loops.Loop, transform func()) {
	f := l.Func()
	edits, flow, info := f.Edits(), f.CFGStamp(), loops.Of(f)
	before, _ := slices.BinarySearchFunc(info.Top(), l.Outermost().Number(), func(top *loops.Loop, number int) int { return top.Number() - number })
	after := len(info.Top()) - before - 1
	if transform(); f.Edits() == edits {
		return
	}
	affected := func() []*loops.Loop {
		if now := loops.Of(f); now != info {
			return now.Top()
		}
		return info.Top()[before : len(info.Top())-after]
	}
	if !flow.Fresh() {
		Simplify(affected(), edit.KeepPhis)
	}
	LCSSA(affected()...)
}
