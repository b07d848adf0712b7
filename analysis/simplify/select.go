package simplify

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// choice is "cond ? yes : no".
type choice struct {
	cond, yes, no ir.Value
	flags         ir.Flags
}

// selection simplifies "cond ? yes : no".
func (s Simplifier) selection(cond, yes, no ir.Value, flags ir.Flags) ir.Value {
	c := choice{cond, yes, no, flags}
	for _, rule := range [...]func(Simplifier, choice) ir.Value{
		Simplifier.selectOnConstant, Simplifier.selectOfBools, Simplifier.selectOfArms, Simplifier.selectOnBitTest,
		Simplifier.selectOfMinMax, Simplifier.selectOnEquality, Simplifier.selectOnFloats,
	} {
		if v := rule(s, c); v != nil {
			return v
		}
	}
	if result, known := s.q.Decides(cond); known {
		return either(result, yes, no)
	}
	return nil
}

func (s Simplifier) selectOnConstant(c choice) ir.Value {
	cond, ok := c.cond.(ir.Constant)
	if !ok {
		return nil
	}
	if yes, no, ok := s.foldable(c.yes, c.no); ok && s.mayFold(cond) {
		if v := fold.Select(cond, yes, no); v != nil {
			return v
		}
	}
	switch {
	case ir.IsPoison(cond):
		return poisonLike(c.yes)
	case s.isUndef(cond):
		return either(ir.IsConstant(c.no), c.no, c.yes)
	case match.IsOne(cond):
		return c.yes
	}
	return when(match.IsZero(cond), c.no)
}

func (s Simplifier) selectOfBools(c choice) ir.Value {
	if c.cond.Type() != c.yes.Type() {
		return nil
	}
	// Within an arm, the condition is a constant.
	yesTrue, noFalse := match.IsOne(c.yes) || c.yes == c.cond, match.IsZero(c.no) || c.no == c.cond
	switch {
	case yesTrue && noFalse:
		return c.cond
	case c.yes == c.cond && match.IsOne(c.no):
		return onesLike(c.cond)
	case c.no == c.cond && match.IsZero(c.yes):
		return zeroLike(c.cond)
	case match.IsZero(c.no):
		return logicalPair(c.cond, c.yes, true)
	case match.IsOne(c.yes):
		return logicalPair(c.cond, c.no, false)
	}
	// (a && b) ? a : b => b, and (a || b) ? a : b => a
	for _, isAnd := range [...]bool{true, false} {
		if a, b, ok := logical(c.cond, isAnd); ok && isPair(a, b, c.yes, c.no) {
			return either(isAnd, c.no, c.yes)
		}
	}
	return nil
}

func logical(v ir.Value, isAnd bool) (x, y ir.Value, ok bool) {
	if isAnd {
		return match.LogicalAnd(v)
	}
	return match.LogicalOr(v)
}

// logicalPair simplifies x && y, or x || y. The comments show the first; the second is its dual.
func logicalPair(x, y ir.Value, isAnd bool) ir.Value {
	has := func(v ir.Value, isAnd bool, part ir.Value) bool {
		a, b, ok := logical(v, isAnd)
		return ok && (a == part || b == part)
	}
	for p, q := range match.Orders(x, y) {
		// (q || a) && q => q
		if has(p, !isAnd, q) {
			return q
		}
		// !(q || a) && q => false
		if inner, ok := match.Not(p); ok && (inner == q || has(inner, !isAnd, q)) {
			return ir.Bool(x.Type(), !isAnd)
		}
		// (a || !b) && (a || b) => a
		if m, n, ok := logical(p, !isAnd); ok {
			for a, notB := range match.Orders(m, n) {
				if b, ok := match.Not(notB); ok && a != b && has(q, !isAnd, a) && has(q, !isAnd, b) {
					return a
				}
			}
		}
	}
	// (y && a) && y => y && a
	return when(has(x, isAnd, y), x)
}

// selectOfArms handles arms that are the same, but for undef and poison.
func (s Simplifier) selectOfArms(c choice) ir.Value {
	if c.yes == c.no {
		return c.yes
	}
	for filler, v := range match.Orders(c.yes, c.no) {
		// Undef cannot become poison, so v must be poison only where the whole select is.
		if ir.IsPoison(filler) || s.isUndef(filler) && facts.ImpliesPoison(v, c.cond) {
			return v
		}
	}
	yes, no, ok := bothConstant(c.yes, c.no)
	if !ok || !yes.Type().IsFixedVector() {
		return nil
	}
	elems := make([]ir.Constant, yes.Type().Len())
	for i := range elems {
		switch a, b := ir.Element(yes, i), ir.Element(no, i); {
		case a == nil || b == nil:
			return nil
		case a == b || s.canStandFor(a, b):
			elems[i] = a
		case s.canStandFor(b, a):
			elems[i] = b
		default:
			return nil
		}
	}
	return ir.Vector(elems...)
}

// selectOnBitTest handles a choice between x and x with the tested bits cleared or set.
func (s Simplifier) selectOnBitTest(c choice) ir.Value {
	test, ok := facts.BitTestOf(c.cond, true)
	if !ok || !test.Want.IsZero() {
		return nil
	}
	ifClear, ifSet := either(test.Pred == ir.IntEQ, c.yes, c.no), either(test.Pred == ir.IntEQ, c.no, c.yes)
	for plain, changed := range match.Orders(ifClear, ifSet) {
		if plain != test.X {
			continue
		}
		// Where the bits are clear, clearing them changes nothing.
		if x, mask, ok := match.BinaryInt(changed, ir.OpAnd); ok && x == plain && mask == test.Mask.Not() {
			return ifSet
		}
		// Where the one bit is set, setting it changes nothing, but it would break disjoint.
		if x, mask, ok := match.BinaryInt(changed, ir.OpOr); ok && x == plain && mask == test.Mask &&
			mask.IsPowerOf2() {
			return when(!match.Flags(ifClear).Has(ir.Disjoint) || ifClear == plain, ifClear)
		}
	}
	return nil
}

// selectOfMinMax handles (x pred y) ? x : minmax(x, y).
func (s Simplifier) selectOfMinMax(c choice) ir.Value {
	test, ok := facts.ComparisonOf(c.cond, true)
	if !ok {
		return nil
	}
	// x > least ? x : least => x
	if order, x, limit, ok := facts.MinMaxOf(c.cond, c.yes, c.no); ok {
		if n, ok := match.Int(limit); ok && ranges.ExactRegion(order.NonStrict(), n).IsFull() {
			return x
		}
	}
	if test.Y == c.yes || test.Y == c.no {
		test = test.Swapped()
	}
	if test.X == c.no {
		test.Pred, c.yes, c.no = test.Pred.Inverse(), c.no, c.yes
	}
	order, a, b, ok := match.MinMax(c.no)
	switch {
	case !ok || test.X != c.yes || !isPair(a, b, test.X, test.Y):
		return nil
	case test.Pred == ir.IntEQ || test.Pred.Strict() == order: // Where x is chosen, it is the extreme too.
		return when(promisesNothing(c.no), c.no)
	}
	return when(test.Pred == ir.IntNE || test.Pred.Inverse().Strict() == order, test.X)
}

// promisesNothing reports whether v may stand for an arm also where it was not chosen. An attribute such as range
// had to hold only where it was.
func promisesNothing(v ir.Value) bool { return !facts.HasPoisonAnnotations(match.Instr(v)) }

// selectOnEquality handles x == y ? equal : unequal, where the two arms agree once x is y.
func (s Simplifier) selectOnEquality(c choice) ir.Value {
	pred, x, y, ok := match.ICmp(c.cond)
	if !ok || !pred.IsEquality() {
		return nil
	}
	equal, unequal := either(pred == ir.IntEQ, c.yes, c.no), either(pred == ir.IntEQ, c.no, c.yes)
	if match.IsZero(y) {
		if v := needlessZeroGuard(x, equal, unequal); v != nil {
			return v
		}
	}
	for old, replacement := range match.Orders(x, y) {
		sub := substitution{old: old, replacement: replacement}
		if s.canSubstitute(old, replacement) && s.armsAgree(equal, unequal, sub) {
			return unequal
		}
	}
	// (a | b) == 0 and (a & b) == -1 fix both operands.
	if in := match.Instr(x); in != nil && in.Op().IsBitwise() && !in.Is(ir.OpXor) && isNeutral(in.Op(), y) {
		sub := substitution{old: in.Operand(0), replacement: y, otherOld: in.Operand(1), otherReplacement: y}
		return when(s.armsAgree(equal, unequal, sub), unequal)
	}
	return nil
}

// canSubstitute reports whether equal values are interchangeable. Pointers are so only within one object:
// one just past an object may equal one to the next.
func (s Simplifier) canSubstitute(old, replacement ir.Value) bool {
	if !old.Type().Scalar().IsPtr() || facts.UnderlyingObject(old) == facts.UnderlyingObject(replacement) {
		return true
	}
	return ir.IsZero(replacement) && facts.NullStandsAlone(s.q.Func(), old.Type())
}

// armsAgree reports whether unequal can stand for equal once the substitution holds.
func (s Simplifier) armsAgree(equal, unequal ir.Value, sub substitution) bool {
	exact := s.replaced(unequal, sub)
	sub.refine = true
	refined := s.replaced(equal, sub)
	return either(exact != nil, exact, unequal) == either(refined != nil, refined, equal)
}

// needlessZeroGuard handles x == 0 ? ifZero : otherwise, for operations that substitution alone does not see through.
func needlessZeroGuard(x, ifZero, otherwise ir.Value) ir.Value {
	unshifted := func(v ir.Value) (kept ir.Value, rotates bool) {
		call := match.Op(v, ir.OpCall)
		isFunnel := call != nil && (call.Intrinsic() == intrinsic.Fshl || call.Intrinsic() == intrinsic.Fshr)
		if !isFunnel || call.Arg(2) != x {
			return nil, false
		}
		return call.Arg(choose(call.Intrinsic() == intrinsic.Fshl, 0, 1)), call.Arg(0) == call.Arg(1)
	}
	if kept, _ := unshifted(ifZero); kept == otherwise {
		return otherwise
	}
	// A funnel shift that is not a rotation would bring in the poison of its other operand.
	if kept, rotates := unshifted(otherwise); kept == ifZero && rotates && promisesNothing(otherwise) {
		return otherwise
	}
	// The magnitude of zero is its own negation.
	for plain, negated := range match.Orders(ifZero, otherwise) {
		if abs := match.Intrinsic(plain, intrinsic.Abs); abs != nil && abs.Arg(0) == x && match.IsNeg(negated, plain) {
			return match.Solid(otherwise)
		}
	}
	return nil
}

// selectOnFloats handles x == y ? x : y, where equal numbers are the same but for the sign of zero.
func (s Simplifier) selectOnFloats(c choice) ir.Value {
	pred, x, y, ok := match.FCmp(c.cond)
	if match.Flags(c.cond).Has(ir.NoNaNs) && (pred == ir.FloatUEQ || pred == ir.FloatONE) {
		pred ^= ir.FloatUNO
	}
	if !ok || pred != ir.FloatOEQ && pred != ir.FloatUNE {
		return nil
	}
	equal, unequal := either(pred == ir.FloatOEQ, c.yes, c.no), either(pred == ir.FloatOEQ, c.no, c.yes)
	for old, replacement := range match.Orders(x, y) {
		n, ok := match.Float(replacement)
		// The smaller half of a ppc_fp128 may be either zero.
		hasOneEncoding := ok && !n.IsZero() && !n.IsDenormal() && n.Format() != apfloat.PPCDoubleDouble
		if hasOneEncoding && s.armsAgree(equal, unequal, substitution{old: old, replacement: replacement}) {
			return unequal
		}
		isEitherOperand := equal == old && unequal == replacement
		if isEitherOperand && c.flags.Has(ir.NoSignedZeros) && s.q.ReadsExactly(x) && s.q.ReadsExactly(y) {
			return unequal
		}
	}
	return nil
}
