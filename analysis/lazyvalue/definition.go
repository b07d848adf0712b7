package lazyvalue

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// declared returns what attributes and metadata say about v.
func (a *Analysis) declared(v ir.Value) Fact {
	switch t := v.Type(); {
	case t.Scalar().IsInt():
		return within(facts.DeclaredRange(v))
	case t.IsPtr() && a.query.DeclaredNonZero(v):
		return nonZero(t)
	}
	return Fact{}
}

// defined returns what follows for an instruction's result from its operands.
func (a *Analysis) defined(in *ir.Instr) Fact {
	t := in.Type()
	switch op := in.Op(); {
	case op == ir.OpPhi:
		return a.merged(in)
	case op == ir.OpSelect:
		return a.selected(in)
	case t.IsPtr() && a.query.IsNonZero(in):
		return nonZero(t)
	case !t.Scalar().IsInt():
		return Fact{}
	case op == ir.OpTrunc || op == ir.OpZExt || op == ir.OpSExt:
		return within(a.rangeBefore(in.Operand(0), in).Cast(op, t.Scalar().Bits(), in.Flags()))
	case op.IsBinary():
		return a.binary(op, in.Operand(0), in.Operand(1), in.Flags(), in)
	case op == ir.OpInsertElement:
		if _, expr := in.Operand(1).(*ir.ConstExpr); expr {
			return Fact{}
		}
		element := a.before(in.Operand(1), in).asRange()
		if ir.IsPoison(in.Operand(0)) {
			return element
		}
		return element.or(a.before(in.Operand(0), in))
	case op == ir.OpExtractValue:
		return a.extracted(in)
	case in.Intrinsic() != intrinsic.None:
		computed := facts.IntrinsicRange(in, func(v ir.Value) ranges.Range { return a.rangeBefore(v, in) })
		return within(computed).and(a.declared(in))
	}
	return a.declared(in)
}

func (a *Analysis) rangeBefore(v ir.Value, at *ir.Instr) ranges.Range {
	return a.before(v, at).Range(v.Type())
}

func (a *Analysis) merged(phi *ir.Instr) Fact {
	fact := Fact{kind: impossible}
	for from, v := range phi.Incoming {
		if fact = fact.or(a.onEdge(v, from, phi.Block())); fact.kind == anything {
			break
		}
	}
	return fact
}

func (a *Analysis) selected(sel *ir.Instr) Fact {
	cond, t := sel.Cond(), sel.Type()
	yes, no := a.before(sel.Operand(1), sel), a.before(sel.Operand(2), sel)
	if yes.kind == bounded || no.kind == bounded {
		if r, ok := idiomRange(sel, yes.RangeChoosingUndef(t), no.RangeChoosingUndef(t)); ok {
			fact := within(r)
			fact.mayBeUndef = yes.mayBeUndef || no.mayBeUndef || !a.query.At(sel).NotUndef(cond) // The test and the arm may disagree.
			return fact
		}
	}
	ifYes, ifNo := a.condition(sel.Operand(1), cond, true, false, 0), a.condition(sel.Operand(2), cond, false, false, 0)
	if (ifYes.kind != anything || ifNo.kind != anything) && a.query.At(sel).NotUndef(cond) {
		yes, no = yes.and(ifYes), no.and(ifNo)
	}
	if t.IsVector() {
		yes, no = yes.asRange(), no.asRange()
	}
	return yes.or(no)
}

// idiomRange returns the range of a select that is a minimum, a maximum or a magnitude of its arms.
func idiomRange(sel *ir.Instr, yes, no ranges.Range) (ranges.Range, bool) {
	if pred, x, y, ok := facts.MinMax(sel); ok && (x == sel.Operand(1) && y == sel.Operand(2) || x == sel.Operand(2) && y == sel.Operand(1)) {
		switch pred {
		case ir.IntSLT:
			return yes.SMinWith(no), true
		case ir.IntSGT:
			return yes.SMaxWith(no), true
		case ir.IntULT:
			return yes.UMinWith(no), true
		}
		return yes.UMaxWith(no), true
	}
	x, negated, ok := facts.Abs(sel)
	if !ok || x != sel.Operand(1) && x != sel.Operand(2) {
		return yes, false
	}
	if x == sel.Operand(2) {
		yes = no
	}
	if negated {
		return yes.Abs(false).Neg(), true
	}
	return yes.Abs(false), true
}

func (a *Analysis) binary(op ir.Opcode, x, y ir.Value, flags ir.Flags, at *ir.Instr) Fact {
	left, right := a.rangeBefore(x, at), a.rangeBefore(y, at)
	if r, ok := a.eachArm(y, x, left, func(arm, other ranges.Range) ranges.Range { return other.Binary(op, arm, flags) }); ok {
		return within(r)
	}
	if r, ok := a.eachArm(x, y, right, func(arm, other ranges.Range) ranges.Range { return arm.Binary(op, other, flags) }); ok {
		return within(r)
	}
	return within(left.Binary(op, right, flags))
}

// eachArm applies an operation to each arm of a select of constants, with what its condition says about the other operand.
func (a *Analysis) eachArm(v, other ir.Value, bounds ranges.Range, apply func(arm, other ranges.Range) ranges.Range) (ranges.Range, bool) {
	cond, x, y, _ := match.Select(v)
	yes, ok := match.Int(x)
	no, ok2 := match.Int(y)
	if !ok || !ok2 || !a.query.At(match.Instr(v)).NotUndef(cond) {
		return bounds, false
	}
	given := func(holds bool) ranges.Range {
		return bounds.Intersect(a.condition(other, cond, holds, false, 0).Range(other.Type()))
	}
	return apply(ranges.Of(yes), given(true)).Union(apply(ranges.Of(no), given(false))), true
}

func (a *Analysis) extracted(in *ir.Instr) Fact {
	if op, _, call := facts.CheckedArithmetic(in.Operand(0)); call != nil && in.Indices()[0] == 0 {
		return a.binary(op, call.Arg(0), call.Arg(1), 0, in)
	}
	if member := simplify.With(a.query).ExtractValue(in.Operand(0), in.Indices()); member != nil {
		return a.before(member, in)
	}
	return Fact{}
}
