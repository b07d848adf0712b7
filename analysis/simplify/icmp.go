package simplify

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// compare is the comparison "x pred y".
type compare struct {
	pred ir.Predicate
	x, y ir.Value
}

func (c *compare) swap() { c.pred, c.x, c.y = c.pred.Swapped(), c.y, c.x }

func (c compare) is(result bool) ir.Value { return verdict(c.x, result, true) }

// given returns the result if it follows from the relation "x relation y".
func (c compare) given(relation ir.Predicate) ir.Value {
	result, known := facts.PredicateImplies(relation, c.pred)
	return verdict(c.x, result, known)
}

type compareRule func(Simplifier, compare) ir.Value

func (s Simplifier) firstVerdict(c compare, rules ...compareRule) ir.Value {
	for _, rule := range rules {
		if v := rule(s, c); v != nil {
			return v
		}
	}
	return nil
}

// Compare simplifies an icmp or fcmp.
func (s Simplifier) Compare(pred ir.Predicate, x, y ir.Value, flags ir.Flags) ir.Value {
	c := compare{pred, x, y}
	if cx, cy, ok := s.foldable(x, y); ok && (pred.IsInt() || !s.flushes(x.Type())) {
		if v := fold.Compare(s.q.Layout(), pred, cx, cy); v != nil {
			return v
		}
	} else if ir.IsConstant(x) {
		c.swap()
	}
	switch {
	case pred == ir.FloatFalse || pred == ir.FloatTrue:
		return c.is(pred == ir.FloatTrue)
	case ir.IsPoison(x) || ir.IsPoison(y):
		return ir.Poison(boolFor(x))
	case !pred.IsInt():
		return s.floatCompare(c, flags)
	case pred.IsEquality() && s.isUndef(c.y):
		return ir.Undef(boolFor(x))
	case x == y || s.isUndef(c.y):
		return c.is(pred.TrueWhenEqual())
	}
	return s.firstVerdict(c, Simplifier.compareBools, Simplifier.compareWithZero, Simplifier.compareRanges,
		Simplifier.compareCasts, Simplifier.compareShapes, Simplifier.compareSharedOperand, Simplifier.compareByContext,
		Simplifier.comparePointers, Simplifier.compareChoices)
}

// forVerdict returns the query for a rule whose result is true or false, and which so leaves no use of undef behind.
func (s Simplifier) forVerdict() facts.Query {
	if s.noUndef {
		return s.q
	}
	return s.q.ChoosingUndef()
}

// armFollowsCondition reports whether what the condition of a select found may be taken to hold of the arm that it
// chose. Each of the two may see another value of undef. Any value that is not a select passes.
func (s Simplifier) armFollowsCondition(v ir.Value) bool {
	cond, _, _, isSelect := match.Select(v)
	return !isSelect || !s.noUndef || s.q.NotUndef(cond)
}

// holds reports whether a comparison simplifies to true.
func (s Simplifier) holds(pred ir.Predicate, x, y ir.Value) bool {
	return match.IsOne(s.Compare(pred, x, y, 0))
}

func (s Simplifier) compareBools(c compare) ir.Value {
	if !isBool(c.x) {
		return nil
	}
	if n, ok := match.IntOrPoison(c.y); ok {
		ifFalse := fold.IntCompare(c.pred, apint.FromBool(false), n)
		ifTrue := fold.IntCompare(c.pred, apint.FromBool(true), n)
		if ifFalse == ifTrue {
			return c.is(ifTrue)
		}
		inner, _ := match.Not(c.x)
		return either(ifTrue, c.x, inner)
	}
	// On i1, x <=u y says that x implies y.
	if c.pred == ir.IntUGE || c.pred == ir.IntSLE {
		c.swap()
	}
	if c.pred == ir.IntULE || c.pred == ir.IntSGE {
		result, known := facts.Implies(c.x, true, c.y)
		return verdict(c.x, true, known && result)
	}
	return nil
}

// compareWithZero uses the sign of x, and whether it can be zero.
func (s Simplifier) compareWithZero(c compare) ir.Value {
	q := s.forVerdict()
	switch {
	case !match.IsZero(c.y):
		// Only zero is below one.
		if !match.IsOne(c.y) || c.pred != ir.IntULT && c.pred != ir.IntUGE {
			return nil
		}
		return verdict(c.x, c.pred == ir.IntUGE, q.IsNonZero(c.x))
	case c.pred == ir.IntULT || c.pred == ir.IntUGE:
		return c.is(c.pred == ir.IntUGE)
	case !c.pred.IsSigned():
		return verdict(c.x, !c.pred.TrueWhenEqual(), q.IsNonZero(c.x))
	case !fold.ComparesAllBits(q.Layout(), c.x.Type()):
		return nil // The highest bit is not the sign of the address.
	}
	switch known := q.Bits(c.x); {
	case known.IsNegative():
		return c.given(ir.IntSLT)
	case known.IsNonNegative() && (c.pred == ir.IntSGT || c.pred == ir.IntSLE) && q.IsNonZero(c.x):
		return c.given(ir.IntSGT)
	case known.IsNonNegative():
		return c.given(ir.IntSGE)
	}
	return nil
}

func (s Simplifier) compareRanges(c compare) ir.Value {
	if !c.x.Type().Scalar().IsInt() {
		return nil
	}
	n, constant := match.IntOrPoison(c.y)
	if !constant {
		right := facts.DeclaredRange(c.y)
		if right.IsFull() {
			return nil
		}
		result, known := facts.DeclaredRange(c.x).Compare(c.pred, right)
		return verdict(c.x, result, known)
	}
	if result, known := s.forVerdict().Range(c.x, c.pred.IsSigned()).Compare(c.pred, ranges.Of(n)); known {
		return c.is(result)
	}
	// The sign of a float's encoding.
	if number, ok := match.Unary(c.x, ir.OpBitCast); ok && number.Type().Scalar().IsFloat() {
		result, known := s.forVerdict().Bits(c.x).Compare(c.pred, knownbits.Of(n))
		return verdict(c.x, result, known)
	}
	// A product that does not wrap is a multiple of its factor.
	if _, factor, ok := match.BinaryInt(c.x, ir.OpMul); ok && c.pred.IsEquality() && !factor.IsZero() {
		flags := match.Flags(c.x)
		isNoMultiple := flags.Has(ir.NUW) && !n.URem(factor).IsZero() || flags.Has(ir.NSW) && !n.SRem(factor).IsZero()
		return verdict(c.x, c.pred == ir.IntNE, isNoMultiple)
	}
	return nil
}

// compareCasts compares the operands of casts that lose no bit.
func (s Simplifier) compareCasts(c compare) ir.Value {
	cast := match.Instr(c.x)
	if cast == nil || !cast.Op().IsCast() || !s.nest() {
		return nil
	}
	narrow, other := cast.Operand(0), match.Instr(c.y)
	sameSource := other != nil && other.Op().IsCast() && other.Operand(0).Type() == narrow.Type()
	constant, isConstant := match.Immediate(c.y)
	isConstant = isConstant && !match.HasUndef(constant)
	switch op := cast.Op(); op {
	case ir.OpPtrToInt:
		layout := s.q.Layout()
		if layout.ScalarBits(narrow.Type()) != cast.Type().Bits() || !fold.ComparesAllBits(layout, narrow.Type()) {
			return nil
		}
		if isConstant {
			return s.Compare(c.pred, narrow, fold.Cast(layout, ir.OpIntToPtr, constant, narrow.Type()), 0)
		}
		if sameSource && other.Is(op) {
			return s.Compare(c.pred, narrow, other.Operand(0), 0)
		}
	case ir.OpZExt, ir.OpSExt:
		pred := choose(op == ir.OpZExt, c.pred.Unsigned(), c.pred)
		switch {
		case sameSource && other.Is(op):
			return s.Compare(pred, narrow, other.Operand(0), 0)
		case sameSource && other.Operand(0) == narrow && (other.Is(ir.OpZExt) || other.Is(ir.OpSExt)):
			// Of one value, the zext is the sext but for high bits that only the latter may have.
			relation := choose(c.pred.IsSigned(), ir.IntSGE, ir.IntULE)
			return c.given(choose(op == ir.OpZExt, relation, relation.Swapped()))
		case isConstant:
			return s.compareExtended(c, cast, pred, constant)
		}
	}
	return nil
}

// compareExtended compares a zext or sext with a constant.
func (s Simplifier) compareExtended(c compare, cast *ir.Instr, narrowPred ir.Predicate, constant ir.Constant) ir.Value {
	narrow, layout := cast.Operand(0), s.q.Layout()
	short := fold.Cast(layout, ir.OpTrunc, constant, narrow.Type())
	if fold.Cast(layout, cast.Op(), short, cast.Type()) == constant {
		return s.Compare(narrowPred, narrow, short, 0)
	}
	possible := ranges.Full(narrow.Type().Bits()).Cast(cast.Op(), cast.Type().Bits(), 0)
	if result, known := possible.Compare(c.pred, facts.ConstantRange(constant)); known {
		return c.is(result)
	}
	// The constant lies between the extensions of the positive and the negative values.
	if _, uniform := match.Int(constant); uniform && cast.Is(ir.OpSExt) && c.pred.IsUnsigned() {
		return s.Compare(choose(c.pred.IsGreater(), ir.IntSLT, ir.IntSGE), narrow, zeroLike(narrow), 0)
	}
	return nil
}

// compareByContext uses the branch into this block, and assumptions.
func (s Simplifier) compareByContext(c compare) ir.Value {
	if result, known := s.q.DecidesCompare(c.pred, c.x, c.y); known {
		return c.is(result)
	}
	if result, known := s.q.Knows(facts.Comparison{Pred: c.pred, X: c.x, Y: c.y}); known {
		return c.is(result)
	}
	differ := c.pred.IsEquality() && !match.IsZero(c.y) && s.forVerdict().NotEqual(c.x, c.y)
	return verdict(c.x, c.pred == ir.IntNE, differ)
}

// compareChoices tries the comparison on each value that a select or phi operand can have.
func (s Simplifier) compareChoices(c compare) ir.Value {
	if !isChoice(c.x) && !isChoice(c.y) || !s.nest() {
		return nil
	}
	for _, op := range [...]ir.Opcode{ir.OpSelect, ir.OpPhi} {
		if match.Op(c.x, op) == nil && match.Op(c.y, op) != nil {
			c.swap()
		}
		var v ir.Value
		if choice := match.Op(c.x, op); choice.Is(ir.OpSelect) {
			v = s.compareArms(c, choice)
		} else if choice != nil {
			v = s.overIncoming(choice, c.y, func(s Simplifier, v ir.Value) ir.Value {
				return s.Compare(c.pred, v, c.y, 0)
			})
		}
		if v != nil {
			return v
		}
	}
	return nil
}

// isComparison reports whether v computes c.
func (c compare) isComparison(v ir.Value) bool {
	in := match.Instr(v)
	if in == nil || !in.Op().IsCompare() {
		return false
	}
	pred, x, y := in.Predicate(), in.Operand(0), in.Operand(1)
	return c == compare{pred, x, y} || c == compare{pred.Swapped(), y, x}
}

// compareArms simplifies "cond ? (yes pred y) : (no pred y)".
func (s Simplifier) compareArms(c compare, sel *ir.Instr) ir.Value {
	cond := sel.Operand(0)
	arm := func(v ir.Value, taken bool) ir.Value {
		result := s.Compare(c.pred, v, c.y, 0)
		repeatsCondition := result == cond || result == nil && (compare{c.pred, v, c.y}).isComparison(cond)
		if repeatsCondition && s.armFollowsCondition(sel) {
			return c.is(taken)
		}
		return result
	}
	yes := arm(sel.Operand(1), true)
	if yes == nil {
		return nil
	}
	no := arm(sel.Operand(2), false)
	switch {
	case no == nil || yes == no:
		return no
	case cond.Type() != yes.Type() || !s.armFollowsCondition(sel):
		return nil
	// A select hides the poison of the arm that it does not choose, and "and" and "or" do not.
	case match.IsZero(no) && facts.ImpliesPoison(yes, cond):
		return s.Binary(ir.OpAnd, cond, yes, 0)
	case match.IsOne(yes) && facts.ImpliesPoison(no, cond):
		return s.Binary(ir.OpOr, cond, no, 0)
	case match.IsZero(yes) && match.IsOne(no):
		return s.Binary(ir.OpXor, cond, no, 0)
	}
	return nil
}
