package facts

import (
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// Comparison is the icmp or fcmp "X Pred Y".
type Comparison struct {
	Pred     ir.Predicate
	X, Y     ir.Value
	SameSign bool // the comparison is poison unless X and Y have the same sign
}

// ComparisonOf returns the comparison that holds if the icmp cond has the value holds.
func ComparisonOf(cond ir.Value, holds bool) (c Comparison, ok bool) {
	ok = c.read(match.Op(cond, ir.OpICmp), holds)
	return c, ok
}

// predicateIf returns the predicate that is true of the operands of a comparison that has the value holds.
func predicateIf(cmp *ir.Instr, holds bool) ir.Predicate {
	if holds {
		return cmp.Predicate()
	}
	return cmp.Predicate().Inverse()
}

// read makes c what holds if in has the value holds, and reports whether that is a comparison. It also reads a
// truncation to i1 that loses no bit as x != 0.
//
// A Comparison is too large for Go to keep in registers, and a copy of one that was just written stalls the processor.
// So the methods that run most often work in place.
func (c *Comparison) read(in *ir.Instr, holds bool) bool {
	switch {
	case in.Is(ir.OpICmp) || in.Is(ir.OpFCmp):
		c.Pred, c.X, c.Y, c.SameSign = predicateIf(in, holds), in.Operand(0), in.Operand(1), in.Has(ir.SameSign)
	case in.Is(ir.OpTrunc) && in.Has(ir.NUW):
		c.Pred, c.X, c.Y, c.SameSign = equalityIf(!holds), in.Operand(0), ir.Zero(in.Operand(0).Type()), false
	default:
		return false
	}
	return true
}

func (c *Comparison) swap() { c.Pred, c.X, c.Y = c.Pred.Swapped(), c.Y, c.X }

// Swapped returns the same comparison with its operands exchanged.
func (c Comparison) Swapped() Comparison { return Comparison{c.Pred.Swapped(), c.Y, c.X, c.SameSign} }

// Implies returns the value of the condition other, if it follows from cond having the value holds.
func Implies(cond ir.Value, holds bool, other ir.Value) (result, known bool) {
	if cond.Type() != other.Type() {
		return false, false
	}
	return Condition{cond, holds}.decides(other, maxDepth)
}

// ImpliesCompare is [Implies] for a comparison that need not exist as an instruction.
func ImpliesCompare(cond ir.Value, holds bool, c Comparison) (result, known bool) {
	if t := c.X.Type(); cond.Type().IsVector() != t.IsVector() {
		return false, false
	}
	return Condition{cond, holds}.implies(&c)
}

// decides returns the value of another condition, if it follows from c.
func (c Condition) decides(other ir.Value, depth int) (result, known bool) {
	if c.Value == other {
		return c.Holds, true
	}
	var compared Comparison
	if compared.read(match.Instr(other), true) {
		return c.implies(&compared)
	}
	switch how, x, y := (Condition{other, true}).split(); {
	case depth == 0 || how == atom:
	case how == negation:
		result, known = c.decides(x.Value, depth-1)
		return known && !result, known
	default:
		// One operand decides an "or" by being true, and an "and" by being false.
		decisive := how == someHolds
		for _, operand := range [...]ir.Value{x.Value, y.Value} {
			if result, known = c.decides(operand, depth-1); known && result == decisive {
				return result, true
			}
		}
	}
	return false, false
}

// implies returns the result of a comparison, if it follows from a part of c.
func (c Condition) implies(other *Comparison) (result, known bool) {
	var given Comparison
	if given.read(match.Instr(c.Value), c.Holds) { // It has no other parts.
		result, known = given.Implies(*other)
		return result && known, known
	}
	for part := range c.Parts {
		if given.read(match.Instr(part.Value), part.Holds) {
			if result, known = given.Implies(*other); known {
				return result, true
			}
		}
	}
	return false, false
}

// Implies returns the result of other, if it follows from c being true.
func (c Comparison) Implies(other Comparison) (result, known bool) {
	if c.X.Type() != other.X.Type() {
		return false, false
	}
	// Bring a shared operand to the left, and a constant to the right.
	if c.X == other.Y || c.Y == other.X && c.X != other.X {
		other.swap()
	}
	if c.Y == other.Y && c.X != other.X && !ir.IsConstant(c.Y) || c.X == other.X && ir.IsConstant(c.X) {
		c.swap()
		other.swap()
	}
	if !c.Pred.IsInt() {
		return c.impliesFloat(other)
	}
	if result, known = c.impliesInt(&other); known || !c.SameSign && !other.SameSign {
		return result, known
	}
	// With the same sign, the signed and unsigned orders agree.
	if c.SameSign {
		flipped := Comparison{Pred: c.Pred.FlipSign(), X: c.X, Y: c.Y}
		if result, known = flipped.impliesInt(&other); known {
			return result, true
		}
	}
	if other.SameSign {
		other.Pred = other.Pred.FlipSign()
		return c.impliesInt(&other)
	}
	return false, false
}

func (c *Comparison) impliesInt(other *Comparison) (result, known bool) {
	if c.X == other.X && c.Y == other.Y {
		if result, known = PredicateImplies(c.Pred, other.Pred); known {
			return result, true
		}
	}
	if c.X == other.X && c.X.Type().Scalar().IsInt() && (ir.IsConstant(c.Y) || ir.IsConstant(other.Y)) {
		given, wanted := shallowRange(c.Y, c.Pred), shallowRange(other.Y, other.Pred)
		if result, known = ranges.AllowedRegion(c.Pred, given).Compare(other.Pred, wanted); known {
			return result, true
		}
	}
	// The order of x and y is that of x - y and 0.
	if a, b, ok := match.Binary(other.X, ir.OpSub); ok && match.IsZero(other.Y) &&
		(other.Pred.IsEquality() || other.Pred.IsSigned() && match.Flags(other.X).Has(ir.NSW)) {
		if a == c.X && b == c.Y {
			return PredicateImplies(c.Pred, other.Pred)
		}
		if a == c.Y && b == c.X {
			return PredicateImplies(c.Pred.Swapped(), other.Pred)
		}
	}
	// A sum that is below one addend has wrapped, and so is below the other too.
	testsWrapping := func(p ir.Predicate) bool { return p == ir.IntULT || p == ir.IntUGE }
	isSumOfLimits := c.X == other.X && match.IsBinary(c.X, ir.OpAdd, c.Y, other.Y)
	if isSumOfLimits && testsWrapping(c.Pred) && testsWrapping(other.Pred) {
		return c.Pred == other.Pred, true
	}
	if c.Pred.IsEquality() || other.Pred.IsEquality() {
		return false, false
	}
	if c.widensTo(other.Pred, other.X, other.Y) {
		return true, true
	}
	return false, c.widensTo(other.Pred.Inverse(), other.X, other.Y)
}

// shallowRange is the range of v by its own operation, without a look at its operands.
func shallowRange(v ir.Value, pred ir.Predicate) ranges.Range {
	switch v := v.(type) {
	case *ir.ConstInt:
		return ranges.Of(v.Value())
	case *ir.Instr:
		if v.Op().IsBinary() {
			return binaryRange(v, pred.IsSigned())
		}
		if v.Is(ir.OpCall) {
			return IntrinsicRange(v, constantOrFull).Intersect(DeclaredRange(v))
		}
	case ir.Constant:
		return ConstantRange(v)
	}
	return DeclaredRange(v)
}

// PredicateImplies returns the result of the icmp "x other y", if it follows from "x given y".
func PredicateImplies(given, other ir.Predicate) (result, known bool) {
	follows := func(other ir.Predicate) bool {
		if given.IsStrict() {
			return other == given || other == ir.IntNE || other == given.NonStrict()
		}
		return other == given || given == ir.IntEQ && other.TrueWhenEqual()
	}
	return follows(other), follows(other) || follows(other.Inverse())
}

// widensTo reports whether "x pred y" is the ordering c with its lesser side no greater, and its greater side no less.
func (c *Comparison) widensTo(pred ir.Predicate, x, y ir.Value) bool {
	given, lesser, greater := c.Pred, c.X, c.Y
	if given.IsGreater() {
		given, lesser, greater = given.Swapped(), greater, lesser
	}
	if pred.IsGreater() {
		pred, x, y = pred.Swapped(), y, x
	}
	isNoStricter := given == pred || given.NonStrict() == pred
	return isNoStricter && atMost(x, lesser, given.IsSigned()) && atMost(greater, y, given.IsSigned())
}

// atMost reports whether x <= y by the shapes of the two alone.
func atMost(x, y ir.Value, signed bool) bool {
	if x == y {
		return true
	}
	isComputed := func(v ir.Value) bool { op := match.Opcode(v); return op.IsBinary() || op == ir.OpCall }
	if !isComputed(x) && !isComputed(y) {
		return false
	}
	if pred, a, b, ok := match.MinMax(y); ok && pred.IsGreater() && pred.IsSigned() == signed && (a == x || b == x) {
		return true
	}
	if pred, a, b, ok := match.MinMax(x); ok && pred.IsLess() && pred.IsSigned() == signed && (a == y || b == y) {
		return true
	}
	if xBase, m := splitOffset(x, signed); m.Width() > 0 {
		if yBase, n := splitOffset(y, signed); xBase == yBase {
			return signed && m.Sle(n) || !signed && m.Ule(n)
		}
	}
	if added, ok := match.Other(y, ir.OpOr, x); ok {
		return !signed || match.EveryInt(added, apint.Int.IsNonNegative)
	}
	if signed {
		return false
	}
	_, grown := match.Other(match.With(y, ir.NUW), ir.OpAdd, x)
	_, masked := match.Other(x, ir.OpAnd, y)
	_, shifted := match.Other(x, ir.OpLShr, y)
	_, divided := match.Other(x, ir.OpUDiv, y)
	return grown || masked || shifted || divided
}

// splitOffset reads v as a sum with a constant that does not wrap.
func splitOffset(v ir.Value, signed bool) (base ir.Value, offset apint.Int) {
	if x, y, flags, ok := match.AddLike(v); ok && flags&(ir.NSW.If(signed)|ir.NUW.If(!signed)) != 0 {
		if n, ok := match.Int(y); ok {
			return x, n
		}
	}
	return v, apint.Zero(v.Type().Bits())
}

// impliesFloat works on predicates as sets of the outcomes equal, greater, less and unordered.
func (c Comparison) impliesFloat(other Comparison) (result, known bool) {
	if c.X != other.X {
		return false, false
	}
	possible := c.Pred
	if c.Y != other.Y {
		a, ok := match.Float(c.Y)
		b, both := match.Float(other.Y)
		hasNoPlace := func(n apfloat.Float) bool { return n.IsNaN() || n.IsDenormal() } // That may be read as zero.
		if !ok || !both || hasNoPlace(a) || hasNoPlace(b) {
			return false, false
		}
		// Each outcome against a allows these outcomes against b.
		switch order := ir.Predicate(a.Compare(b)); {
		case order == ir.FloatOEQ:
		case c.Pred&(order^ir.FloatONE) != 0:
			possible |= ir.FloatORD
		case c.Pred&ir.FloatORD != 0:
			possible = c.Pred&ir.FloatUNO | order
		}
	}
	return possible&^other.Pred == 0, possible&^other.Pred == 0 || possible&other.Pred == 0
}

// entryCondition returns the condition of the only edge into the block of q's point.
func (q Query) entryCondition() (Condition, bool) {
	if q.limitTo(inBlock); q.at == nil || q.at.Block() == nil {
		return Condition{}, false
	}
	if from := q.at.Block().SinglePred(); from != nil {
		return EdgeCondition(from, q.at.Block())
	}
	return Condition{}, false
}

// Decides returns the value of a condition, if it follows from the branch on the only edge into the block of
// q's point.
func (q Query) Decides(cond ir.Value) (result, known bool) {
	if given, ok := q.entryCondition(); ok {
		return Implies(given.Value, given.Holds, cond)
	}
	return false, false
}

// DecidesCompare is [Query.Decides] for the comparison "x pred y".
func (q Query) DecidesCompare(pred ir.Predicate, x, y ir.Value) (result, known bool) {
	if given, ok := q.entryCondition(); ok {
		return ImpliesCompare(given.Value, given.Holds, Comparison{Pred: pred, X: x, Y: y})
	}
	return false, false
}

// Knows returns the result of a comparison, if it follows from an assumption or, with
// [Query.WithBranches], from any dominating branch on one of its operands.
func (q Query) Knows(c Comparison) (result, known bool) {
	visit := func(given Condition) {
		if !known {
			result, known = ImpliesCompare(given.Value, given.Holds, c)
		}
	}
	q.conditionsOn(c.X, visit)
	q.conditionsOn(c.Y, visit)
	return result, known
}
