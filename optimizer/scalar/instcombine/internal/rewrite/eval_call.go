package rewrite

import (
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// evalUnary evaluates a cast, an fneg or a freeze. A cast goes to the type want, unless a second argument names one.
func (m *Machine) evalUnary(n *node, want *ir.Type) term {
	if t := m.typeOf(n); t != nil {
		want = t
	}
	inner := m.working
	if !n.op.IsCast() {
		inner = want
	}
	operand := m.eval(n.args[0], inner)
	if operand.isTrue() && n.op == ir.OpSExt {
		operand = numberTerm(-1)
	}
	if operand.kind == termNumber || operand.kind == termBool {
		return operand.as(want)
	}
	x := operand.as(inner)
	if x.kind == termInvalid {
		return x
	}
	op := resizeOp(n.op, x.typ, want)
	switch {
	case op == ir.OpInvalid:
		return term{}
	case op.IsCast() && x.typ == want:
		return x
	case x.kind == termInt && op == ir.OpSExt:
		return intTerm(want, x.bits.SExt(want.Bits()))
	case x.kind == termInt && (op == ir.OpZExt || op == ir.OpTrunc):
		return intTerm(want, x.bits.ZExtOrTrunc(want.Bits()))
	}
	v := x.asValue(nil)
	switch {
	case m.building:
		return valueTerm(m.Builder.InsertFolded(ir.NewInstr(op, want, v), m.newFlags(n).If(op == n.op)))
	case !match.IsDefinite(v) || op == ir.OpFreeze:
		return term{}
	case op == ir.OpFNeg:
		return valueTerm(fold.FNeg(v.(ir.Constant)))
	}
	return valueTerm(fold.Cast(m.root.Layout(), op, v.(ir.Constant), want))
}

// resizeOp lets zext, sext, trunc, fpext and fptrunc convert to any width. It rejects a change of shape.
func resizeOp(op ir.Opcode, from, to *ir.Type) ir.Opcode {
	switch {
	case op == ir.OpBitCast:
		sameSize := from.TotalBits() > 0 && from.TotalBits() == to.TotalBits() && from.IsScalable() == to.IsScalable()
		if from != to && !sameSize {
			return ir.OpInvalid
		}
	case from == to:
	case from.WithScalar(to.Scalar()) != to:
		return ir.OpInvalid
	case op == ir.OpZExt || op == ir.OpSExt || op == ir.OpTrunc:
		if !from.Scalar().IsInt() || !to.Scalar().IsInt() {
			return ir.OpInvalid
		}
		if to.Bits() < from.Bits() {
			return ir.OpTrunc
		}
		if op == ir.OpTrunc {
			return ir.OpZExt
		}
	case op == ir.OpFPExt || op == ir.OpFPTrunc:
		if to.Bits() == from.Bits() {
			return ir.OpInvalid
		}
		if to.Bits() < from.Bits() {
			return ir.OpFPTrunc
		}
		return ir.OpFPExt
	}
	return op
}

// uniformArgs returns the arguments of an intrinsic that share a type, and whether the result has it too.
func uniformArgs(n *node) (args []*node, sameResult bool) {
	switch n.id {
	case intrinsic.Abs, intrinsic.Ctlz, intrinsic.Cttz, intrinsic.Powi, intrinsic.Ldexp, intrinsic.PtrMask:
		return n.args[:1], true
	case intrinsic.IsFPClass:
		return n.args[:1], false
	case intrinsic.SCmp, intrinsic.UCmp, intrinsic.UAddWithOverflow, intrinsic.SAddWithOverflow,
		intrinsic.USubWithOverflow, intrinsic.SSubWithOverflow, intrinsic.UMulWithOverflow, intrinsic.SMulWithOverflow:
		return n.args, false
	}
	return n.args, true
}

// extraArgType returns the type of a literal that follows the uniform arguments.
func extraArgType(ctx *ir.Context, id intrinsic.ID) *ir.Type {
	if id == intrinsic.Abs || id == intrinsic.Ctlz || id == intrinsic.Cttz {
		return ctx.Bool()
	}
	return ctx.Int(32)
}

func (m *Machine) evalIntrinsic(n *node, want *ir.Type) term {
	uniform, sameResult := uniformArgs(n)
	t := m.working
	if sameResult {
		t = want
	}
	t = m.firstType(uniform, t)
	args := make([]ir.Value, len(n.args))
	for i, arg := range n.args {
		argType := t
		if i >= len(uniform) {
			argType = extraArgType(t.Context(), n.id)
		}
		if args[i] = m.eval(arg, argType).asValue(argType); args[i] == nil || i < len(uniform) && args[i].Type() != t {
			return term{}
		}
	}
	if folded := m.foldIntrinsic(n.id, t, args, sameResult); folded != nil || !m.building {
		return valueTerm(folded)
	}
	if libcalls.ImplementsIntrinsic(m.root.Func(), n.id, t) {
		return term{}
	}
	overloads := []*ir.Type{t}
	switch n.id {
	case intrinsic.SCmp, intrinsic.UCmp:
		if want.Bits() < 2 || t.WithScalar(want.Scalar()) != want || !t.Scalar().IsInt() {
			return term{}
		}
		overloads = []*ir.Type{want, t}
	case intrinsic.Powi, intrinsic.Ldexp, intrinsic.PtrMask:
		overloads = append(overloads, args[1].Type())
	}
	call := m.Builder.CallIntrinsic(n.id, overloads, args...)
	call.AddFlags(m.newFlags(n))
	return valueTerm(call)
}

func (m *Machine) foldIntrinsic(id intrinsic.ID, t *ir.Type, args []ir.Value, sameResult bool) ir.Value {
	constants := make([]ir.Constant, len(args))
	for i, arg := range args {
		if !sameResult || !match.IsDefinite(arg) {
			return nil
		}
		constants[i] = arg.(ir.Constant)
	}
	return fold.Intrinsic(m.root.Layout(), id, t, constants...)
}
