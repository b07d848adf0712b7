package loopform

import (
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

// Rewrite runs an edit of a loop, its preheader and its exits.
func Rewrite(_ *loops.Loop, change func()) { change() }

// Keep runs a transformation of a loop, and then repairs the loops that it can have put out of simplified or LCSSA form.
func Keep(l *loops.Loop, transform func()) {
	f := l.Func()
	edits, flow, info := f.Edits(), f.CFGStamp(), loops.Of(f)
	outermost := l.Outermost()
	if transform(); f.Edits() == edits {
		return
	}
	affected := func() []*loops.Loop {
		if now := loops.Of(f); now != info {
			return now.Top()
		}
		return []*loops.Loop{outermost}
	}
	if !flow.Fresh() {
		Simplify(affected(), edit.KeepPhis)
	}
	LCSSA(affected()...)
}
