package expand

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
)

// freezeRepeated returns e with a frozen copy of each value that it mentions more than once and that may be undef.
//
// x urem y has the expression x - (x / y) * y. Each use of undef may see another number, so written out like that it
// could exceed y. Recurrences are left alone: they stand for phis, which the function mostly has already.
func (x *Expander) freezeRepeated(e *scev.Expr, at *ir.Instr) *scev.Expr {
	if len(repeatedUndef(e, at, func(*scev.Expr) bool { return false })) == 0 {
		return e
	}
	// A part that the function already computes adds no use.
	exists := func(part *scev.Expr) bool { return x.existing(part, x.hoisted(part, at)) != nil }
	for _, leaf := range repeatedUndef(e, at, exists) {
		v := x.expand(leaf, at)
		if x.frozen[v] == nil || !dom.Of(x.fn).Available(x.frozen[v], at) {
			x.frozen[v] = x.builder(Hoist(at, v)).Name(v.Name() + ".fr").Freeze(v)
		}
		e = x.SE.Substitute(e, leaf, x.SE.Of(x.frozen[v]))
	}
	return e
}

// repeatedUndef returns the integers and addresses that may be undef and that e mentions more than once, outside the
// parts that are skipped.
func repeatedUndef(e *scev.Expr, at *ir.Instr, skips func(*scev.Expr) bool) (repeated []*scev.Expr) {
	var seen []*scev.Expr
	for work := []*scev.Expr{e}; len(work) > 0; work = work[1:] {
		part := work[0]
		switch isLeaf := part.Is(scev.PtrToInt) || part.Is(scev.Unknown) && part.Type().IsInt(); {
		case !isLeaf:
			if len(part.Operands()) > 0 && !part.Is(scev.Rec) && !skips(part) {
				work = append(work, part.Operands()...)
			}
		case !slices.ContainsFunc(seen, part.Same):
			seen = append(seen, part)
		case !slices.ContainsFunc(repeated, part.Same) && !facts.At(at).NotUndef(valueOf(part)):
			repeated = append(repeated, part)
		}
	}
	return repeated
}

func valueOf(leaf *scev.Expr) ir.Value {
	if leaf.Is(scev.PtrToInt) {
		leaf = leaf.Operands()[0]
	}
	return leaf.Value()
}
