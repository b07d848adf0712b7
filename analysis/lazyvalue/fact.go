package lazyvalue

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

type kind uint8

const (
	anything   kind = iota
	impossible      // no path gets here with a value other than poison
	undefined       // the constant undef
	equal           // to a constant that is not one integer
	unequal         // to a constant that is not an integer
	bounded
)

// Fact is what is known about a value at one place, unless it is poison there. The zero Fact knows nothing.
type Fact struct {
	kind kind
	// mayBeUndef says that the value is undef on some paths, which can be chosen to fit the rest.
	mayBeUndef bool
	// byAddress says that a pointer compared equal to the constant, whose provenance may be another.
	byAddress bool
	constant  ir.Constant
	bounds    ranges.Range
}

func factOf(c ir.Constant) Fact {
	switch n, ok := match.Int(c); {
	case ok:
		return within(ranges.Of(n))
	case ir.IsUndefOrPoison(c):
		return Fact{kind: undefined}
	}
	return Fact{kind: equal, constant: c}
}

func within(r ranges.Range) Fact {
	switch {
	case r.IsFull():
		return Fact{}
	case r.IsEmpty():
		return Fact{kind: impossible}
	}
	return Fact{kind: bounded, bounds: r}
}

func nonZero(t *ir.Type) Fact {
	if t.Scalar().IsInt() {
		return within(ranges.Of(apint.Zero(t.Scalar().Bits())).Inverse())
	}
	return Fact{kind: unequal, constant: ir.Zero(t)}
}

// Constant returns the constant of type t that can replace the value, or nil.
func (f Fact) Constant(t *ir.Type) ir.Constant {
	if n, ok := f.single(); ok {
		return ir.IntOf(t, n)
	}
	if f.kind == equal && !f.byAddress {
		return f.constant
	}
	return nil
}

func (f Fact) single() (apint.Int, bool) {
	if f.kind != bounded {
		return apint.Int{}, false
	}
	return f.bounds.Single()
}

func (f Fact) isExact() bool {
	_, ok := f.single()
	return ok || f.kind == equal
}

// Range returns the range that every use of an integer of type t sees.
func (f Fact) Range(t *ir.Type) ranges.Range {
	if f.mayBeUndef {
		return ranges.Full(t.Scalar().Bits())
	}
	return f.RangeChoosingUndef(t)
}

// RangeChoosingUndef is [Fact.Range] for a caller whose rewrite is right even if undef later takes a value outside it.
func (f Fact) RangeChoosingUndef(t *ir.Type) ranges.Range {
	switch f.kind {
	case bounded:
		return f.bounds
	case equal:
		return facts.ConstantRange(f.constant)
	case impossible:
		return ranges.Empty(t.Scalar().Bits())
	}
	return ranges.Full(t.Scalar().Bits())
}

// or returns what holds if either fact does.
func (f Fact) or(g Fact) Fact {
	switch {
	case f.kind == impossible:
		return g
	case g.kind == impossible:
		return f
	case f.kind == anything || g.kind == anything:
		return Fact{}
	case g.kind == undefined:
		f, g = g, f
	}
	switch {
	case f.kind == undefined && g.kind == unequal:
		return Fact{}
	case f.kind == undefined:
		g.mayBeUndef = true
		return g
	case f.kind != bounded && f.kind == g.kind && f.constant == g.constant:
		f.byAddress, f.mayBeUndef = f.byAddress || g.byAddress, f.mayBeUndef || g.mayBeUndef
		return f
	}
	f, g = f.asRange(), g.asRange()
	if f.kind != bounded || g.kind != bounded {
		return Fact{}
	}
	joined := within(f.bounds.Union(g.bounds))
	joined.mayBeUndef = f.mayBeUndef || g.mayBeUndef
	return joined
}

// asRange widens a vector of different integers to their range.
func (f Fact) asRange() Fact {
	if f.kind != equal || !f.constant.Type().Scalar().IsInt() {
		return f
	}
	widened := within(facts.ConstantRange(f.constant))
	widened.mayBeUndef = f.mayBeUndef
	return widened
}

// and returns what holds if both facts do.
func (f Fact) and(g Fact) Fact {
	switch {
	case f.kind == impossible || g.kind == anything:
		return f
	case g.kind == impossible || f.kind == anything:
		return g
	case f.isExact():
		return f
	case g.isExact():
		return g
	case f.kind != bounded || g.kind != bounded:
		return f
	}
	common := within(f.bounds.Intersect(g.bounds))
	if common.mayBeUndef = f.mayBeUndef || g.mayBeUndef; common.mayBeUndef && common.kind == impossible {
		return Fact{kind: undefined}
	}
	return common
}

// compare returns the result of "value pred c", if the fact decides it.
func (f Fact) compare(layout *ir.DataLayout, pred ir.Predicate, c ir.Constant) (result, known bool) {
	switch f.kind {
	case equal:
		n, ok := match.Int(fold.Compare(layout, pred, f.constant, c))
		return ok && n.IsOne(), ok
	case unequal:
		return pred == ir.IntNE, pred.IsEquality() && f.constant == c
	case bounded:
		return f.bounds.Compare(pred, facts.ConstantRange(c))
	}
	return false, false
}
