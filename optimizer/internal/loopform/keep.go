package loopform

import (
	"iter"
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
// For most loops, dominators and loops are then brought up to date in time that depends on the loop alone.
// The loop itself must be looked up again.
func Rewrite(l *loops.Loop, change func()) {
	if preheader := l.Preheader(); preheader != nil && l.HasDedicatedExits() {
		l.Func().ReshapeRegion(preheader, l.Exits(), change)
	} else {
		change()
	}
}

// Keep runs a transformation of a loop, and then repairs the loops that it can have put out of simplified or LCSSA
// form. It returns the headers of the loops that are new. Outside the loop it looks only at the instructions that were
// edited; with everywhere it looks at all, which gives the same result more slowly.
func Keep(l *loops.Loop, everywhere bool, transform func()) (added []*ir.Block) {
	f := l.Func()
	edits, flow := f.Edits(), f.CFGStamp()
	c := change{
		f: f, log: f.EditLog(), firstNew: f.NumBlockIDs(), info: loops.Of(f), parent: l.Parent(), former: l.Blocks(),
	}
	if transform(); f.Edits() == edits {
		return nil
	}
	if !flow.Fresh() {
		Simplify(c.heirs(), edit.KeepPhis)
		c.dedicateOuterExits()
		LCSSA(c.heirs()...)
		added = c.newHeaders()
	}
	if everywhere {
		closeAround(loops.Of(f), f.Instrs)
	} else {
		closeAround(loops.Of(f), c.edited)
	}
	return added
}

// change is what [Keep] knows of the function before the transformation.
type change struct {
	f        *ir.Function
	log      ir.EditLog
	firstNew int // the ID of the first block that is added
	info     *loops.Info
	parent   *loops.Loop
	former   []*ir.Block
}

// edited yields the instructions that have been placed or changed since, some of them repeatedly.
func (c *change) edited(yield func(*ir.Instr) bool) {
	log := c.log
	for in := log.Next(); in != nil && (in.Erased() || yield(in)); {
		in = log.Next()
	}
}

// editedBlocks returns the blocks whose terminators are among those, each once.
func (c *change) editedBlocks() (blocks []*ir.Block) {
	for in := range c.edited {
		if in.IsTerminator() {
			blocks = append(blocks, in.Block())
		}
	}
	slices.SortFunc(blocks, func(a, b *ir.Block) int { return a.ID() - b.ID() })
	return slices.Compact(blocks)
}

// newHeaders returns the new blocks that head a loop.
func (c *change) newHeaders() []*ir.Block {
	info := loops.Of(c.f)
	return slices.DeleteFunc(c.editedBlocks(), func(b *ir.Block) bool {
		return b.ID() < c.firstNew || info.HeadedBy(b) == nil
	})
}

// heirs returns the loops that have taken the place of the transformed one. If the loop information has not followed
// the edits, they may have had any effect on the loops around, so it returns all.
func (c *change) heirs() (heirs []*loops.Loop) {
	if now := loops.Of(c.f); now != c.info {
		return now.Top()
	}
	for _, b := range slices.Concat(c.former, c.newHeaders()) {
		if l := c.info.HeadedBy(b); l != nil && l.Parent() == c.parent {
			heirs = append(heirs, l)
		}
	}
	return heirs
}

// dedicateOuterExits repairs the loops around the transformed one, where an edited edge leads out of them too.
func (c *change) dedicateOuterExits() {
	if c.parent == nil || loops.Of(c.f) != c.info {
		return
	}
	var exits []*ir.Block
	for _, b := range c.editedBlocks() {
		for succ := range b.Succs {
			if !c.parent.Contains(succ) {
				exits = append(exits, succ)
			}
		}
	}
	var headers []*ir.Block
	for l := c.parent; l != nil && exits != nil; l = l.Parent() {
		headers = append(headers, l.Header())
	}
	slices.SortFunc(exits, func(a, b *ir.Block) int { return a.ID() - b.ID() })
	for _, exit := range slices.Compact(exits) {
		for _, header := range headers {
			if l := loops.Of(c.f).HeadedBy(header); !l.Contains(exit) {
				dedicateExit(l, exit, edit.KeepPhis)
			}
		}
	}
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
