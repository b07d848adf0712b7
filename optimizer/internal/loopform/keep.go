package loopform

import (
	"iter"
	"slices"

	"github.com/lithe/lithe/analysis/dom"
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
// For most loops, dominators and loops are then brought up to date in time that depends on the loop alone.
// The loop itself must be looked up again.
func Rewrite(l *loops.Loop, change func()) {
	if main, sides := regionExits(l); main != nil {
		l.Func().ReshapeRegion(l.Preheader(), main, change, sides...)
	} else {
		change()
	}
}

// regionExits returns a loop's exits as [ir.Function.ReshapeRegion] wants them, or nil if they do not suit it. Only
// the main exit may dominate further code. A side exit is typically a jump to an error handler that others share.
func regionExits(l *loops.Loop) (main *ir.Block, sides []*ir.Block) {
	exits, tree, info := l.Exits(), dom.Of(l.Func()), loops.Of(l.Func())
	leavesParent := func(exit *ir.Block) bool { return info.For(exit) != l.Parent() }
	if len(exits) == 0 || l.Preheader() == nil || slices.ContainsFunc(exits, leavesParent) || !l.HasDedicatedExits() {
		return nil, nil
	}
	// What can be reached without the loop has its dominators above the loop, where they stay.
	needsLoop := func(b *ir.Block) bool { return tree.Dominates(l.Header(), b) }
	dominatesMore := func(exit *ir.Block) bool { return slices.ContainsFunc(exit.SuccList(), needsLoop) }
	i := max(0, slices.IndexFunc(exits, dominatesMore))
	main, sides = exits[i], slices.Concat(exits[:i], exits[i+1:])
	if slices.ContainsFunc(sides, dominatesMore) {
		return nil, nil
	}
	return main, sides
}

// Keep runs a transformation of a loop, and then repairs the loops that it can have put out of simplified or LCSSA
// form. Outside the loop it looks only at the instructions that were edited; with everywhere it looks at all, which
// gives the same result more slowly.
func Keep(l *loops.Loop, everywhere bool, transform func()) {
	f := l.Func()
	edits, flow, log, place := f.Edits(), f.CFGStamp(), f.EditLog(), placeOf(l)
	if transform(); f.Edits() == edits {
		return
	}
	if !flow.Fresh() {
		Simplify(place.loops(), edit.KeepPhis)
	}
	LCSSA(place.loops()...)
	suspects := func(yield func(*ir.Instr) bool) {
		for in := log.Next(); in != nil && (in.Erased() || yield(in)); {
			in = log.Next()
		}
	}
	if everywhere {
		suspects = f.Instrs
	}
	closeAround(loops.Of(f), suspects)
}

// place is where a loop stands among its siblings. Whatever becomes of the loop stands there afterwards.
type place struct {
	f             *ir.Function
	info          *loops.Info
	parent        *loops.Loop
	before, after int // siblings
}

func placeOf(l *loops.Loop) place {
	p := place{f: l.Func(), info: loops.Of(l.Func()), parent: l.Parent()}
	byNumber := func(sibling *loops.Loop, number int) int { return sibling.Number() - number }
	p.before, _ = slices.BinarySearchFunc(p.siblings(), l.Number(), byNumber)
	p.after = len(p.siblings()) - p.before - 1
	return p
}

func (p place) siblings() []*loops.Loop {
	if p.parent == nil {
		return p.info.Top()
	}
	return p.parent.Children()
}

// loops returns those that stand in the place now; or all, if the loop information has not followed the edits.
func (p place) loops() []*loops.Loop {
	if now := loops.Of(p.f); now != p.info {
		return now.Top()
	}
	return p.siblings()[p.before : len(p.siblings())-p.after]
}

// closeAround restores LCSSA form for the values that some instructions define or use.
func closeAround(info *loops.Info, suspects iter.Seq[*ir.Instr]) {
	var escaping []*ir.Instr
	for in := range suspects {
		if l := info.For(in.Block()); l != nil && usedOutside(in, l) {
			escaping = append(escaping, in)
		}
		for i := range in.NumOperands() {
			if def, ok := in.Operand(i).(*ir.Instr); ok && def.Block() != in.Block() {
				if home := info.For(def.Block()); home != nil && !home.Contains(in.Use(i).Block()) {
					escaping = append(escaping, def)
				}
			}
		}
	}
	// The order of the phis must not depend on how the values were found.
	slices.SortFunc(escaping, func(a, b *ir.Instr) int { return a.ID() - b.ID() })
	CloseValues(slices.Compact(escaping)...)
}
