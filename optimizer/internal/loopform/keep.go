package loopform

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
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
	edit.Forget(middle.Last(), edit.LoopID)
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
// The cost depends on the size of the nest around l only if the edits are of a kind that loops do not follow in place.
func Keep(l *loops.Loop, transform func()) {
	f, parent := l.Func(), l.Parent()
	edits, flow, info := f.Edits(), f.CFGStamp(), loops.Of(f)
	siblings := func() []*loops.Loop {
		if parent == nil {
			return info.Top()
		}
		return parent.Children()
	}
	before, _ := slices.BinarySearchFunc(siblings(), l.Number(), func(sibling *loops.Loop, number int) int { return sibling.Number() - number })
	after := len(siblings()) - before - 1
	// What has become of l stands where l stood.
	affected := func() []*loops.Loop {
		if now := loops.Of(f); now != info {
			return now.Top()
		}
		return siblings()[before : len(siblings())-after]
	}
	edited := f.EditedBlocks(func() {
		if transform(); !flow.Fresh() {
			Simplify(affected(), edit.KeepPhis)
		}
	})
	if f.Edits() != edits {
		LCSSA(affected()...)
		if loops.Of(f) == info {
			closeAround(info, edited)
		}
	}
}

// closeAround restores LCSSA form for the values that some blocks define or use.
func closeAround(info *loops.Info, blocks []*ir.Block) {
	var escaping []*ir.Instr
	for _, b := range blocks {
		l := info.For(b)
		for in := b.First(); in != nil; in = in.Next() {
			if l != nil && usedOutside(in, l) {
				escaping = append(escaping, in)
			}
			for i := range in.NumOperands() {
				if def, ok := in.Operand(i).(*ir.Instr); ok && def.Block() != b {
					if home := info.For(def.Block()); home != nil && !home.Contains(in.Use(i).Block()) {
						escaping = append(escaping, def)
					}
				}
			}
		}
	}
	CloseValues(escaping...)
}
