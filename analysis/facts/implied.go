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
func ComparisonOf(cond ir.Value, holds bool) (Comparison, bool) {
	return comparison(match.Op(cond, ir.OpICmp), holds)
}

func comparison(in *ir.Instr, holds bool) (Comparison, bool) {
	if in == nil || !in.Op().IsCompare() {
		return Comparison{}, false
	}
	c := Comparison{in.Predicate(), in.Operand(0), in.Operand(1), in.Has(ir.SameSign)}
	if !holds {
		c.Pred = c.Pred.Inverse()
	}
	return c, true
}

// Swapped returns the same comparison with its operands exchanged.
func (c Comparison) Swapped() Comparison { return Comparison{c.Pred.Swapped(), c.Y, c.X, c.SameSign} }

// anyComparison also reads a truncation to i1 that loses no bit as x != 0.
func anyComparison(cond ir.Value, holds bool) (Comparison, bool) {
	if x, ok := match.Unary(match.With(cond, ir.NUW), ir.OpTrunc); ok {
		return Comparison{Pred: equalityIf(!holds), X: x, Y: ir.Zero(x.Type())}, true
	}
	return comparison(match.Instr(cond), holds)
}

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
	return Condition{cond, holds}.implies(c)
}

// decides returns the value of another condition, if it follows from c.
func (c Condition) decides(other ir.Value, depth int) (result, known bool) {
	if c.Value == other {
		return c.Holds, true
	}
	if compared, ok := anyComparison(other, true); ok {
		return c.implies(compared)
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
func (c Condition) implies(other Comparison) (result, known bool) {
	for part := range c.Parts {
		if given, ok := anyComparison(part.Value, part.Holds); ok {
			if result, known = given.Implies(other); known {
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
		other = other.Swapped()
	}
	if c.Y == other.Y && c.X != other.X && !ir.IsConstant(c.Y) || c.X == other.X && ir.IsConstant(c.X) {
		c, other = c.Swapped(), other.Swapped()
	}
	if !c.Pred.IsInt() {
		return c.impliesFloat(other)
	}
	if result, known = c.impliesInt(other); known || !c.SameSign && !other.SameSign {
		return result, known
	}
	// With the same sign, the signed and unsigned orders agree.
	if c.SameSign {
		if result, known = c.otherSignedness().impliesInt(other); known {
			return result, true
		}
	}
	if other.SameSign {
		return c.impliesInt(other.otherSignedness())
	}
	return false, false
}

func (c Comparison) otherSignedness() Comparison {
	if c.Pred.IsSigned() {
		c.Pred = c.Pred.Unsigned()
	} else {
		c.Pred = c.Pred.Signed()
	}
	return c
}

func (c Comparison) impliesInt(other Comparison) (result, known bool) {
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
	if c.widensTo(other) {
		return true, true
	}
	other.Pred = other.Pred.Inverse()
	return false, c.widensTo(other)
}

// shallowRange is the range of v by its own operation, without a look at its operands.
func shallowRange(v ir.Value, pred ir.Predicate) ranges.Range {
	switch v := v.(type) {
	case ir.Constant:
		return ConstantRange(v)
	case *ir.Instr:
		if v.Op().IsBinary() {
			return binaryRange(v, pred.IsSigned())
		}
		if v.Is(ir.OpCall) {
			return IntrinsicRange(v, constantOrFull).Intersect(DeclaredRange(v))
		}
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

// widensTo reports whether other is the ordering c with its lesser side no greater, and its greater side no less.
func (c Comparison) widensTo(other Comparison) bool {
	if c.Pred.IsGreater() {
		c = c.Swapped()
	}
	if other.Pred.IsGreater() {
		other = other.Swapped()
	}
	signed := c.Pred.IsSigned()
	isNoStricter := c.Pred == other.Pred || c.Pred.NonStrict() == other.Pred
	return c.Pred.IsLess() && isNoStricter && atMost(other.X, c.X, signed) && atMost(c.Y, other.Y, signed)
}

// atMost reports whether x <= y by the shapes of the two alone.
func atMost(x, y ir.Value, signed bool) bool {
	if x == y {
		return true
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
