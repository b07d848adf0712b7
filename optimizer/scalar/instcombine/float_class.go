package instcombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file converts between comparisons of floating-point numbers and tests of their class.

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
	switch {
	case !ok || x != y:
		return nil
	case op == ir.OpAnd:
		return c.isClass(x, a&b)
	case op == ir.OpOr:
		return c.isClass(x, a|b)
	}
	return c.isClass(x, a^b)
}

func (c *combiner) mergeFloatTests(p pair) ir.Value {
	op, nanTest := ir.OpOr, ir.FloatUNO
	if p.isAnd {
		op, nanTest = ir.OpAnd, ir.FloatORD
	}
	if p.x.Is(ir.OpFCmp) && p.y.Is(ir.OpFCmp) {
		if v := c.mergeNaNTest(p, nanTest); v != nil {
			return v
		}
	}
	if v := c.mergeClassTests(op, p.x, p.y); v != nil {
		return v
	}
	return c.mergeMagnitudeTests(p)
}

// x ord 0 && y ord 0 => x ord y
// x ord 0 && |x| ult K => |x| olt K
func (c *combiner) mergeNaNTest(p pair, nanTest ir.Predicate) ir.Value {
	tests := func(cmp *ir.Instr) bool { return cmp.Predicate() == nanTest && match.IsZero(cmp.Operand(1)) }
	flags := p.x.Flags() & p.y.Flags()
	if x, y := p.x.Operand(0), p.y.Operand(0); tests(p.x) && tests(p.y) && x.Type() == y.Type() && !p.guarded {
		return c.b.Cmp(nanTest, x, y, flags)
	}
	for _, order := range [2][2]*ir.Instr{{p.x, p.y}, {p.y, p.x}} {
		test, other := order[0], order[1]
		k, isConstant := match.Float(other.Operand(1))
		if p.isAnd && tests(test) && isConstant && k.IsInf() && withoutSign(test.Operand(0)) == withoutSign(other.Operand(0)) &&
			(!p.guarded || facts.ImpliesPoison(other.Operand(0), p.x)) {
			return c.b.Cmp(other.Predicate()&ir.FloatORD, other.Operand(0), other.Operand(1), flags)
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

// x < K && x > -K => |x| < K
func (c *combiner) mergeMagnitudeTests(p pair) ir.Value {
	pred, x, bound, ok := match.FCmp(match.OneUse(p.x))
	mirrored, y, other, alsoOK := match.FCmp(match.OneUse(p.y))
	if !ok || !alsoOK || x != y || pred.Swapped() != mirrored || !pred.IsLess() && !pred.IsGreater() {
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
	flags := p.x.Flags()
	if !p.guarded {
		flags |= p.y.Flags()
	}
	magnitude := c.b.CallIntrinsic(intrinsic.Fabs, []*ir.Type{x.Type()}, x)
	magnitude.SetFlags(flags)
	return c.b.Cmp(pred, magnitude, ir.FloatOf(x.Type(), k), flags)
}

// is.fpclass(x, M) looks through fneg and fabs, becomes an fcmp if one will do, and drops the classes that x cannot have.
func (c *combiner) simplifyClassTest(in *ir.Instr) ir.Value {
	x := in.Arg(0)
	bits, _ := match.Int(in.Arg(1))
	classes := ir.FPClass(bits.Uint64())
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
	if !c.fn.HasFnAttr(ir.AttrStrictFP) {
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

func (c *combiner) classAsCompare(x ir.Value, classes ir.FPClass) ir.Value {
	t := x.Type()
	zero, inf := apfloat.Zero(t.Format(), false), apfloat.Inf(t.Format(), false)
	var unordered ir.Predicate
	if classes&ir.FPNaN == ir.FPNaN {
		unordered = ir.FloatUNO
	}
	for _, pred := range [...]ir.Predicate{ir.FloatOEQ, ir.FloatONE} {
		if rest := classes &^ ir.FPNaN; (unordered != 0 || rest == classes) && (pred == ir.FloatOEQ && rest == ir.FPInf ||
			pred == ir.FloatONE && rest == allClasses&^ir.FPNaN&^ir.FPInf) {
			return c.b.Cmp(pred|unordered, c.call(intrinsic.Fabs, x), ir.FloatOf(t, inf))
		}
	}
	if facts.ReadsDenormalsAsZero(c.fn, t) {
		// The bits of a predicate are its outcomes: equal, greater, less and unordered.
		groups := [...]ir.FPClass{ir.FPZero | ir.FPSubnormal, ir.FPPosNormal | ir.FPPosInf, ir.FPNegNormal | ir.FPNegInf, ir.FPNaN}
		pred, rest := ir.FloatFalse, classes
		for i, group := range groups {
			if classes&group == group {
				pred, rest = pred|1<<i, rest&^group
			}
		}
		if rest == 0 {
			return c.b.Cmp(pred, x, ir.Zero(t))
		}
	}
	for _, k := range [...]apfloat.Float{zero, inf, inf.Neg()} {
		for pred := ir.FloatOEQ; pred <= ir.FloatUNE; pred++ {
			if k != zero && (pred.IsLess() || pred.IsGreater()) {
				continue
			}
			if ifTrue, ifFalse := facts.CompareClasses(c.fn, pred, t, k); ifTrue == classes && ifTrue&ifFalse == 0 {
				return c.b.Cmp(pred, x, ir.FloatOf(t, k))
			}
		}
	}
	return nil
}
