package loops

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// Loop is one natural loop. It is valid as long as the [Info] that it came from.
type Loop struct {
	info               *Info
	header             *ir.Block
	parent             *Loop
	children           []*Loop
	blocks, exiting    []*ir.Block // nil until asked for
	depth, descendants int
	// The numbers of the loops inside this one follow its own, within span.
	number, span uint64
	// shuffled says that an update in place may have left the children out of program order.
	shuffled bool
}

// Header returns the block through which the loop is entered.
func (l *Loop) Header() *ir.Block { l.info.check(); return l.header }

// Func returns the function that holds the loop.
func (l *Loop) Func() *ir.Function { return l.header.Func() }

// Parent returns the enclosing loop, or nil.
func (l *Loop) Parent() *Loop {
	if l.info.check(); l.depth == 1 {
		return nil
	}
	return l.parent
}

// Outermost returns the loop of depth 1 that is or holds l.
func (l *Loop) Outermost() *Loop {
	for l.Parent() != nil {
		l = l.parent
	}
	return l
}

// Children returns the loops directly inside l, in program order. The caller must not change them.
func (l *Loop) Children() []*Loop {
	if l.info.check(); l.shuffled {
		l.sortChildren()
	}
	return l.children
}

// NumChildren returns the number of loops directly inside l.
func (l *Loop) NumChildren() int { l.info.check(); return len(l.children) }

// NumSiblings returns the number of loops that have l's parent, l included.
func (l *Loop) NumSiblings() int { return l.parent.NumChildren() }

// NumDescendants returns the number of loops inside l, at any depth.
func (l *Loop) NumDescendants() int { l.info.check(); return l.descendants }

// Depth is 1 for an outermost loop.
func (l *Loop) Depth() int { l.info.check(); return l.depth }

// Preorder returns l and the loops inside it, each before its children, in a new slice.
func (l *Loop) Preorder() []*Loop { return l.collect(make([]*Loop, 0, l.descendants+1), true) }

// Postorder returns l and the loops inside it, each after its children, in a new slice.
func (l *Loop) Postorder() []*Loop { return l.collect(make([]*Loop, 0, l.descendants+1), false) }

func (l *Loop) collect(all []*Loop, parentFirst bool) []*Loop {
	if parentFirst {
		all = append(all, l)
	}
	for _, child := range l.Children() {
		all = child.collect(all, parentFirst)
	}
	if !parentFirst {
		all = append(all, l)
	}
	return all
}

// ContainsLoop reports whether other, which may be nil, is l or lies inside it.
func (l *Loop) ContainsLoop(other *Loop) bool {
	l.info.check()
	return l.holds(other)
}

func (l *Loop) holds(other *Loop) bool {
	return other != nil && other.number-l.number < l.span
}

// Contains reports whether b is in the loop or in one inside it.
func (l *Loop) Contains(b *ir.Block) bool {
	l.info.check()
	return l.holds(l.info.innermost[b.ID()])
}

// IsInvariant reports whether v is defined outside the loop.
func (l *Loop) IsInvariant(v ir.Value) bool {
	in, ok := v.(*ir.Instr)
	return !ok || !l.Contains(in.Block())
}

// HasInvariantOperands reports whether all of in's operands are defined outside the loop.
func (l *Loop) HasInvariantOperands(in *ir.Instr) bool {
	for _, operand := range in.Operands {
		if !l.IsInvariant(operand) {
			return false
		}
	}
	return true
}

// Blocks returns the blocks, those of inner loops too, in reverse postorder: the header is first.
// Later edits do not affect the slice, and the caller must not change it.
func (l *Loop) Blocks() []*ir.Block {
	if l.info.check(); l.blocks == nil {
		l.blocks = l.info.walk.reversePostorder(l)
	}
	return l.blocks
}

// Instrs yields the instructions of [Loop.Blocks]: for in := range l.Instrs.
func (l *Loop) Instrs(yield func(*ir.Instr) bool) {
	for _, b := range l.Blocks() {
		for in := range b.Instrs {
			if !yield(in) {
				return
			}
		}
	}
}

// Latches returns the blocks with an edge back to the header, in a new slice.
func (l *Loop) Latches() []*ir.Block {
	return slices.DeleteFunc(l.header.PredList(), func(pred *ir.Block) bool { return !l.Contains(pred) })
}

// Latch returns the source of the only back edge, or nil.
func (l *Loop) Latch() *ir.Block {
	var latch *ir.Block
	for pred := range l.header.Preds {
		if l.Contains(pred) {
			if latch != nil {
				return nil
			}
			latch = pred
		}
	}
	return latch
}

// Predecessor returns the only block outside the loop that branches to the header, or nil.
func (l *Loop) Predecessor() *ir.Block {
	var outside *ir.Block
	for pred := range l.header.Preds {
		if !l.Contains(pred) {
			if outside != nil && outside != pred {
				return nil
			}
			outside = pred
		}
	}
	return outside
}

// Preheader returns the [Loop.Predecessor] if it goes nowhere else and can take hoisted code, or nil.
func (l *Loop) Preheader() *ir.Block {
	pred := l.Predecessor()
	if pred == nil || pred.NumSuccs() != 1 {
		return nil
	}
	if op := pred.Last().Op(); op != ir.OpBr && op != ir.OpSwitch && op != ir.OpIndirectBr {
		return nil
	}
	return pred
}

// IsExiting reports whether b, a block of the loop, has an edge that leaves it.
func (l *Loop) IsExiting(b *ir.Block) bool {
	for succ := range b.Succs {
		if !l.Contains(succ) {
			return true
		}
	}
	return false
}

// Exiting returns the blocks with an edge that leaves the loop, in the order of [Loop.Blocks] and on the same terms.
func (l *Loop) Exiting() []*ir.Block {
	if l.info.check(); l.exiting == nil {
		exiting := make([]*ir.Block, 0, 2)
		for _, b := range l.Blocks() {
			if l.IsExiting(b) {
				exiting = append(exiting, b)
			}
		}
		l.exiting = slices.Clip(exiting)
	}
	return l.exiting
}

// Exits returns the blocks outside the loop that its edges lead to, each once, in a new slice.
func (l *Loop) Exits() []*ir.Block {
	exiting := l.Exiting()
	exits, seen := make([]*ir.Block, 0, len(exiting)), l.info.walk.marks(l.info)
	for _, b := range exiting {
		for succ := range b.Succs {
			if !seen[succ.ID()] && !l.Contains(succ) {
				seen[succ.ID()], exits = true, append(exits, succ)
			}
		}
	}
	for _, exit := range exits {
		seen[exit.ID()] = false
	}
	return exits
}

// HasDedicatedExits reports whether every exit is reached from the loop alone.
func (l *Loop) HasDedicatedExits() bool {
	for _, exit := range l.Exits() {
		for pred := range exit.Preds {
			if !l.Contains(pred) {
				return false
			}
		}
	}
	return true
}

// IsSimplified reports whether the loop has a preheader, one back edge and dedicated exits.
func (l *Loop) IsSimplified() bool {
	return l.Preheader() != nil && l.Latch() != nil && l.HasDedicatedExits()
}

// IsRotated reports whether the loop has one latch, and that latch can leave it.
func (l *Loop) IsRotated() bool {
	latch := l.Latch()
	return latch != nil && l.IsExiting(latch)
}
