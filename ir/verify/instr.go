package verify

// The operand and result types of instructions.

import (
	"github.com/lithe/lithe/ir"
)

// arity returns the least and the greatest number of an operation's operands.
func arity(op ir.Opcode) (least, most int) {
	const many = 1 << 30
	switch op {
	case ir.OpUnreachable, ir.OpFence:
		return 0, 0
	case ir.OpRet:
		return 0, 1
	case ir.OpPhi, ir.OpLandingPad:
		return 0, many
	case ir.OpBr, ir.OpSwitch, ir.OpIndirectBr, ir.OpCall, ir.OpInvoke, ir.OpCallBr, ir.OpGEP, ir.OpCleanupRet,
		ir.OpCatchSwitch, ir.OpCatchPad, ir.OpCleanupPad:
		return 1, many
	case ir.OpSelect, ir.OpInsertElement, ir.OpCmpXchg:
		return 3, 3
	case ir.OpStore, ir.OpAtomicRMW, ir.OpCatchRet, ir.OpICmp, ir.OpFCmp, ir.OpExtractElement, ir.OpShuffleVector,
		ir.OpInsertValue:
		return 2, 2
	}
	if op.IsBinary() {
		return 2, 2
	}
	return 1, 1
}

func (v *verifier) instruction(in *ir.Instr) {
	op := in.Op()
	least, most := arity(op)
	isInstruction := op != ir.OpInvalid && op < ir.OpDSOLocalEquivalent
	v.require(isInstruction && least <= in.NumOperands() && in.NumOperands() <= most,
		"the operation or its number of operands is wrong")
	v.require(!op.IsTerminator() || in.Next() == nil, "a terminator must be last in its block")
	switch {
	case op.IsCall():
		v.call(in)
	case op.IsBinary():
		v.binary(in)
	case op.IsCast():
		v.cast(op, in.Operand(0).Type(), in.Type())
	case op >= ir.OpAlloca && op <= ir.OpAtomicRMW:
		v.memoryInstr(in)
	case op.IsPad(), op == ir.OpResume, op == ir.OpCatchRet, op == ir.OpCleanupRet:
		v.exceptionInstr(in)
	case op.IsTerminator():
		v.terminator(in)
	case op >= ir.OpExtractElement && op <= ir.OpInsertValue:
		v.elementInstr(in)
	default:
		v.otherInstr(in)
	}
}

func (v *verifier) binary(in *ir.Instr) {
	t := in.Type()
	v.require(in.Operand(0).Type() == t && in.Operand(1).Type() == t, "both operands must have the type of the result")
	if in.Op().AllowedFlags() == ir.FastMath {
		v.require(isFloats(t), "the operands must be floating-point")
	} else {
		v.require(isInts(t), "the operands must be integers")
	}
}

func (v *verifier) terminator(in *ir.Instr) {
	switch n := in.NumOperands(); in.Op() {
	case ir.OpRet:
		want := v.fn.ReturnType()
		v.require(n == 0 && want.IsVoid() || n == 1 && in.Operand(0).Type() == want,
			"ret must return the function's result type")
	case ir.OpBr:
		v.require(n == 1 || n == 3 && in.Cond().Type().IsBool(), "the condition must be i1")
	case ir.OpIndirectBr:
		v.require(in.Operand(0).Type().IsPtr(), "the address must be a pointer")
	case ir.OpSwitch:
		t := in.Cond().Type()
		v.require(t.IsInt() && n%2 == 0, "a switch needs an integer, and a target for each case")
		seen := map[ir.Value]bool{}
		for i := 2; i < n; i += 2 {
			v.require(isConstInt(in.Operand(i)) && in.Operand(i).Type() == t,
				"each case must be a constant of the condition's type")
			v.require(once(seen, in.Operand(i)), "a switch cannot have a case twice")
		}
	}
}

func (v *verifier) otherInstr(in *ir.Instr) {
	t := in.Type()
	switch in.Op() {
	case ir.OpPhi:
		v.require(in.Prev() == nil || in.Prev().IsPhi(), "phis must come first in their block")
		v.require(!t.IsTokenLike() && !t.IsVoid(), "a phi cannot have this type")
		for i := range in.NumOperands() {
			v.require(in.Operand(i).Type() == t, "each value must have the phi's type")
		}
	case ir.OpICmp, ir.OpFCmp:
		operand, onInts := in.Operand(0).Type(), in.Is(ir.OpICmp)
		v.require(operand == in.Operand(1).Type(), "both operands must have one type")
		v.require(onInts && (isInts(operand) || isPointers(operand)) || !onInts && isFloats(operand),
			"this comparison does not apply to the operands' type")
		v.require(in.Predicate().IsInt() == onInts, "the predicate belongs to the other kind of comparison")
		v.require(t.Scalar().IsBool() && sameLanes(t, operand), "a comparison gives an i1 for each lane")
	case ir.OpSelect:
		cond := in.Cond().Type()
		v.require(cond.IsBool() || cond.Scalar().IsBool() && sameLanes(cond, t),
			"the condition must be i1, or an i1 for each lane")
		v.require(in.Operand(1).Type() == t && in.Operand(2).Type() == t && !t.IsToken(),
			"both values must have the type of the result, which cannot be token")
	case ir.OpFNeg:
		v.require(in.Operand(0).Type() == t && isFloats(t),
			"the operand must be floating-point and have the type of the result")
	case ir.OpFreeze:
		v.require(in.Operand(0).Type() == t, "the operand must have the type of the result")
	}
}

func (v *verifier) elementInstr(in *ir.Instr) {
	t, whole := in.Type(), in.Operand(0).Type()
	switch in.Op() {
	case ir.OpExtractElement:
		v.require(whole.IsVector() && whole.Elem() == t && in.Operand(1).Type().IsInt(),
			"extractelement takes a vector and an integer, and gives an element")
	case ir.OpInsertElement:
		v.require(whole == t && t.IsVector() && in.Operand(1).Type() == t.Elem() && in.Operand(2).Type().IsInt(),
			"insertelement takes a vector, an element and an integer")
	case ir.OpShuffleVector:
		givesElements := t.IsVector() && t.Elem() == whole.Elem() && t.IsScalable() == whole.IsScalable()
		v.require(whole.IsVector() && in.Operand(1).Type() == whole && givesElements,
			"shufflevector takes two vectors of one type, and gives a vector of their elements")
		v.require(t.IsScalable() || len(in.Mask()) == t.Len(), "the mask must have the length of the result")
		for _, lane := range in.Mask() {
			v.require(lane >= ir.PoisonLane && lane < 2*whole.Len() && (lane <= 0 || !t.IsScalable()),
				"the mask selects a lane that does not exist")
		}
	case ir.OpExtractValue:
		v.require(v.member(whole, in.Indices()) == t, "the result must have the member's type")
	case ir.OpInsertValue:
		v.require(whole == t && v.member(whole, in.Indices()) == in.Operand(1).Type(),
			"the value must have the member's type")
	}
}

func (v *verifier) member(t *ir.Type, indices []int) *ir.Type {
	v.require(len(indices) > 0, "an index is missing")
	for _, i := range indices {
		v.require(t.IsAggregate() && i >= 0 && i < t.Len(), "an index is outside the aggregate")
		t = t.At(i)
	}
	return t
}
