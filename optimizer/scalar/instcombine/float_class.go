package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file merges tests of floating-point numbers, and converts between comparisons and tests of their class.

const allClasses = ir.FPNaN | ir.FPPositive | ir.FPNegative

func (c *combiner) isClass(x ir.Value, classes ir.FPClass) ir.Value {
	return c.b.CallIntrinsic(intrinsic.IsFPClass, []*ir.Type{x.Type()}, x, c.ctx.I32(int(classes)))
}

// exactClassTest recognises a condition with one use that holds for exactly some classes of x.
func (c *combiner) exactClassTest(cond *ir.Instr) (x ir.Value, classes ir.FPClass, ok bool) {
	if !cond.HasOneUse() {
		return nil, 0, false
	}
	x, ifTrue, ifFalse := facts.ClassTest(c.fn, cond)
	return x, ifTrue, x != nil && ifTrue&ifFalse == 0 && ifTrue|ifFalse == allClasses
}

// class(x, A) op class(x, B) => class(x, A op B)
func (c *combiner) mergeClassTests(op ir.Opcode, first, second *ir.Instr) ir.Value {
	x, a, ok := c.exactClassTest(first)
	if !ok {
		return nil
	}
	y, b, ok := c.exactClassTest(second)
	if !ok || x != y {
		return nil
	}
	return c.isClass(x, combineSets(op, a, b))
}

func (c *combiner) mergeFloatTests(p pair) ir.Value {
	if v := c.mergeNaNTest(p); v != nil {
		return v
	}
	if v := c.mergeClassTests(p.op(), p.x, p.y); v != nil {
		return v
	}
	return c.mergeMagnitudeTests(p)
}

// x ord 0 && y ord 0 => x ord y, and the same for uno and ||
// x ord 0 && |x| ult inf => |x| olt inf
func (c *combiner) mergeNaNTest(p pair) ir.Value {
	if !p.x.Is(ir.OpFCmp) || !p.y.Is(ir.OpFCmp) {
		return nil
	}
	nanTest := choose(p.isAnd, ir.FloatORD, ir.FloatUNO)
	testsNaN := func(test *ir.Instr) bool { return test.Predicate() == nanTest && match.IsZero(test.Operand(1)) }
	flags := edit.CommonFlags(p.x, p.y)
	if x, y := p.x.Operand(0), p.y.Operand(0); testsNaN(p.x) && testsNaN(p.y) && x.Type() == y.Type() && !p.guarded {
		return c.b.Cmp(nanTest, x, y, flags)
	}
	for _, order := range [2][2]*ir.Instr{{p.x, p.y}, {p.y, p.x}} {
		test, other := order[0], order[1]
		x := other.Operand(0)
		k, isConstant := match.Float(other.Operand(1))
		if !p.isAnd || !testsNaN(test) || !isConstant || !k.IsInf() {
			continue
		}
		// Under a copysign, x may be poison for a reason that the first test does not share.
		if withoutSign(test.Operand(0)) == withoutSign(x) && (!p.guarded || facts.ImpliesPoison(x, p.x)) {
			return c.b.Cmp(ir.Predicate(outcomesOf(other.Predicate())&^unordered), x, other.Operand(1), flags)
		}
	}
	return nil
}

// withoutSign looks through the operations that change only the sign.
func withoutSign(v ir.Value) ir.Value {
	if x, ok := match.Unary(v, ir.OpFNeg); ok {
		v = x
	}
	for _, id := range [...]intrinsic.ID{intrinsic.Fabs, intrinsic.CopySign} {
		if call := match.Intrinsic(v, id); call != nil {
			v = call.Arg(0)
		}
	}
	return v
}

// x < K && x > -K => |x| < K, and x > K || x < -K => |x| > K
func (c *combiner) mergeMagnitudeTests(p pair) ir.Value {
	pred, x, bound, ok := match.FCmp(match.OneUse(p.x))
	mirrored, y, other, alsoOK := match.FCmp(match.OneUse(p.y))
	if !ok || !alsoOK || x != y {
		return nil
	}
	if pred.Swapped() != mirrored || !pred.IsLess() && !pred.IsGreater() {
		return nil
	}
	k, ok := match.Float(bound)
	negated, alsoOK := match.Float(other)
	if !ok || !alsoOK || k != negated.Neg() {
		return nil
	}
	if pred.IsLess() != p.isAnd {
		pred, k = mirrored, negated
	}
	// Both tests see the same x, so a promise of either holds, unless the select may skip the second.
	flags := p.x.Flags() | p.y.Flags().If(!p.guarded)
	magnitude := c.b.CallIntrinsic(intrinsic.Fabs, []*ir.Type{x.Type()}, x)
	magnitude.AddFlags(flags)
	return c.b.Cmp(pred, magnitude, ir.FloatOf(x.Type(), k), flags)
}

// is.fpclass(x, M) looks through fneg and fabs, becomes an fcmp if one will do, and drops impossible classes.
func (c *combiner) simplifyClassTest(in *ir.Instr) ir.Value {
	x := in.Arg(0)
	mask, _ := match.Int(in.Arg(1))
	classes := ir.FPClass(mask.Uint64())
	retest := func(v ir.Value, classes ir.FPClass) ir.Value {
		c.setOperand(in, 0, v)
		return c.setOperand(in, 1, c.ctx.I32(int(classes)))
	}
	if y, ok := match.Unary(x, ir.OpFNeg); ok {
		return retest(y, facts.NegatedClasses(classes))
	}
	if abs := match.Intrinsic(x, intrinsic.Fabs); abs != nil {
		kept := classes &^ ir.FPNegative
		return retest(abs.Arg(0), kept|facts.NegatedClasses(kept))
	}
	if !c.fn.HasFnAttr(ir.AttrStrictFP) { // A comparison can raise an exception.
		if v := c.classAsCompare(x, classes); v != nil {
			return v
		}
	}
	switch possible := c.q.Floats(x).Classes; {
	case classes&^possible != 0:
		return retest(x, classes&possible)
	case classes == possible:
		return ir.Bool(in.Type(), true)
	}
	return nil
}

// classAsCompare returns the comparison with zero or an infinity that holds for exactly these classes, or nil.
func (c *combiner) classAsCompare(x ir.Value, classes ir.FPClass) ir.Value {
	const finite = allClasses &^ ir.FPNaN &^ ir.FPInf
	t := x.Type()
	zero, inf := apfloat.Zero(t.Format(), false), apfloat.Inf(t.Format(), false)
	nans, numbers := classes&ir.FPNaN, classes&^ir.FPNaN
	if nans != 0 && nans != ir.FPNaN {
		return nil // A comparison cannot tell a quiet NaN from a signalling one.
	}
	if numbers == ir.FPInf || numbers == finite {
		holds := choose(numbers == ir.FPInf, equal, less|greater) | choose(nans != 0, unordered, 0)
		return c.b.Cmp(ir.Predicate(holds), c.call(intrinsic.Fabs, x), ir.FloatOf(t, inf))
	}
	if facts.ReadsDenormalsAsZero(c.fn, t) {
		if holds, ok := outcomesWithFlushing(classes); ok {
			return c.b.Cmp(ir.Predicate(holds), x, ir.Zero(t))
		}
	}
	for _, k := range [...]apfloat.Float{zero, inf, inf.Neg()} {
		for pred := ir.FloatOEQ; pred <= ir.FloatUNE; pred++ {
			if k != zero && (pred.IsLess() || pred.IsGreater()) {
				continue // An equality says the same, and is canonical.
			}
			if ifTrue, ifFalse := facts.CompareClasses(c.fn, pred, t, k); ifTrue == classes && ifTrue&ifFalse == 0 {
				return c.b.Cmp(pred, x, ir.FloatOf(t, k))
			}
		}
	}
	return nil
}

// outcomesWithFlushing returns the outcomes of a comparison with zero that make up the classes, if denormals are zero.
func outcomesWithFlushing(classes ir.FPClass) (holds outcomes, exact bool) {
	for _, group := range [...]struct {
		outcomes
		classes ir.FPClass
	}{
		{equal, ir.FPZero | ir.FPSubnormal}, {greater, ir.FPPosNormal | ir.FPPosInf},
		{less, ir.FPNegNormal | ir.FPNegInf}, {unordered, ir.FPNaN},
	} {
		if classes&group.classes == group.classes {
			holds, classes = holds|group.outcomes, classes&^group.classes
		}
	}
	return holds, classes == 0
}
