package lazyvalue

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lattice"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// defined returns what follows for an instruction's result from its operands.
func (a *Analysis) defined(in *ir.Instr) lattice.Value {
	t := in.Type()
	switch op := in.Op(); {
	case op == ir.OpPhi:
		return a.merged(in)
	case op == ir.OpSelect:
		return a.selected(in)
	case t.IsPtr() && a.query.IsNonZero(in):
		return lattice.NonZero(t)
	case !t.Scalar().IsInt():
		return lattice.Anything()
	case op == ir.OpTrunc || op == ir.OpZExt || op == ir.OpSExt:
		return lattice.Within(a.rangeBefore(in.Operand(0), in).Cast(op, t.Scalar().Bits(), in.Flags()))
	case op.IsBinary():
		return a.binary(op, in.Operand(0), in.Operand(1), in.Flags(), in)
	case op == ir.OpInsertElement:
		if _, expr := in.Operand(1).(*ir.ConstExpr); expr {
			return lattice.Anything()
		}
		element := a.before(in.Operand(1), in).AsRange()
		if ir.IsPoison(in.Operand(0)) {
			return element
		}
		return element.Join(a.before(in.Operand(0), in))
	case op == ir.OpExtractValue:
		return a.extracted(in)
	case in.Intrinsic() != intrinsic.None:
		computed := facts.IntrinsicRange(in, func(v ir.Value) ranges.Range { return a.rangeBefore(v, in) })
		return lattice.Within(computed).Meet(lattice.Declared(a.fn, in))
	}
	return lattice.Declared(a.fn, in)
}

func (a *Analysis) rangeBefore(v ir.Value, at *ir.Instr) ranges.Range {
	return a.before(v, at).Range(v.Type())
}

// merged joins what each incoming value is on its own edge.
func (a *Analysis) merged(phi *ir.Instr) lattice.Value {
	fact := lattice.Value{}
	for from, v := range phi.Incoming {
		if fact = fact.Join(a.onEdge(v, from, phi.Block())); fact.IsAnything() {
			break
		}
	}
	return fact
}

func (a *Analysis) selected(sel *ir.Instr) lattice.Value {
	cond, t := sel.Cond(), sel.Type()
	yes, no := a.before(sel.Operand(1), sel), a.before(sel.Operand(2), sel)
	if yes.Kind() == lattice.Range || no.Kind() == lattice.Range {
		if r, ok := idiomRange(sel, yes.RangeChoosingUndef(t), no.RangeChoosingUndef(t)); ok {
			// With an undef condition, the test and the arm may disagree.
			return lattice.Within(r).OrUndef(yes.MayBeUndef() || no.MayBeUndef() || !a.query.At(sel).NotUndef(cond))
		}
	}
	yes, no = yes.Meet(a.inArm(sel.Operand(1), sel, true)), no.Meet(a.inArm(sel.Operand(2), sel, false))
	if t.IsVector() { // The result may mix the elements of the two.
		yes, no = yes.AsRange(), no.AsRange()
	}
	return yes.Join(no)
}

// idiomRange returns the range of a select that is a minimum, a maximum or a magnitude of its arms.
func idiomRange(sel *ir.Instr, yes, no ranges.Range) (ranges.Range, bool) {
	if pred, _, _, ok := facts.MinMax(sel); ok {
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

func (a *Analysis) binary(op ir.Opcode, x, y ir.Value, flags ir.Flags, at *ir.Instr) lattice.Value {
	left, right := a.rangeBefore(x, at), a.rangeBefore(y, at)
	apply := func(l, r ranges.Range) ranges.Range { return l.Binary(op, r, flags) }
	if r, ok := a.eachArm(y, x, left, func(arm, other ranges.Range) ranges.Range { return apply(other, arm) }); ok {
		return lattice.Within(r)
	}
	if r, ok := a.eachArm(x, y, right, apply); ok {
		return lattice.Within(r)
	}
	return lattice.Within(apply(left, right))
}

// operation is a binary operation on ranges.
type operation func(arm, other ranges.Range) ranges.Range

// eachArm applies an operation to each arm of a select of constants, with what its condition says about the
// other operand.
func (a *Analysis) eachArm(v, other ir.Value, bounds ranges.Range, apply operation) (ranges.Range, bool) {
	_, x, y, _ := match.Select(v)
	yes, ok := match.Int(x)
	no, ok2 := match.Int(y)
	if !ok || !ok2 {
		return bounds, false
	}
	given := func(holds bool) ranges.Range {
		return bounds.Intersect(a.inArm(other, match.Instr(v), holds).Range(other.Type()))
	}
	return apply(ranges.Of(yes), given(true)).Union(apply(ranges.Of(no), given(false))), true
}

func (a *Analysis) extracted(in *ir.Instr) lattice.Value {
	if op, _, call := facts.CheckedArithmetic(in.Operand(0)); call != nil && in.Indices()[0] == 0 {
		return a.binary(op, call.Arg(0), call.Arg(1), 0, in)
	}
	if member := simplify.With(a.query).ExtractValue(in.Operand(0), in.Indices()); member != nil {
		return a.before(member, in)
	}
	return lattice.Anything()
}
