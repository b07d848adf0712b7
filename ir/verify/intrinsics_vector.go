package verify

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (v *verifier) vectorIntrinsic(in *ir.Instr, id intrinsic.ID) {
	t := in.Type()
	switch id {
	case intrinsic.VectorReduceAdd, intrinsic.VectorReduceMul, intrinsic.VectorReduceAnd, intrinsic.VectorReduceOr,
		intrinsic.VectorReduceXor, intrinsic.VectorReduceSMax, intrinsic.VectorReduceSMin, intrinsic.VectorReduceUMax,
		intrinsic.VectorReduceUMin:
		v.require(t.IsInt(), "this reduction needs a vector of integers")
	case intrinsic.VectorReduceFAdd, intrinsic.VectorReduceFMul, intrinsic.VectorReduceFMax, intrinsic.VectorReduceFMin:
		v.require(t.IsFloat(), "this reduction needs a vector of floats")
	case intrinsic.GetActiveLaneMask:
		v.require(t.Elem().IsBool(), "the result must be a vector of i1")
	case intrinsic.GetVectorLength:
		v.require(int32(v.number(1)) > 0, "the vectorization factor must be positive")
	case intrinsic.StepVector:
		v.require(isInts(t) && t.Bits() >= 8, "stepvector needs integers of at least 8 bits")
	case intrinsic.VectorMatch:
		v.require(isInts(v.argType(0)) && v.argType(1).IsFixedVector() && v.argType(0).Elem() == v.argType(1).Elem(),
			"vector.match takes integers, and a fixed vector of the same")
	case intrinsic.VectorExtract:
		v.subvector(v.argType(0), t, v.number(1))
	case intrinsic.VectorInsert:
		v.subvector(t, v.argType(1), v.number(2))
	case intrinsic.VectorSpliceLeft, intrinsic.VectorSpliceRight:
		lanes := uint64(t.Len())
		if t.IsScalable() {
			lanes *= max(v.fn.Attrs().Fn().Int(ir.AttrVScaleRange)>>32, 1)
		}
		v.require(v.number(2) < lanes || v.number(2) == lanes && id == intrinsic.VectorSpliceRight,
			"the offset is past the end of the vector")
	case intrinsic.VectorPartialReduceAdd, intrinsic.VectorPartialReduceFAdd:
		v.require(!t.IsVector() || v.argType(1).Len()%t.Len() == 0,
			"the input's length must be a multiple of the accumulator's")
	case intrinsic.VPFCmp:
		v.require(isFloatPredicate(v.stringArg(2)), "the predicate is not known")
	case intrinsic.VPICmp:
		v.require(isIntPredicate(v.stringArg(2)), "the predicate is not known")
	case intrinsic.MatrixMultiply, intrinsic.MatrixTranspose, intrinsic.MatrixColumnMajorLoad,
		intrinsic.MatrixColumnMajorStore:
		v.matrix(in, id)
	default:
		if op := predicatedCast(id); op != ir.OpInvalid {
			v.cast(op, v.argType(0), t)
		}
	}
}

func isIntPredicate(s string) bool {
	for p := ir.IntEQ; p <= ir.IntSLE; p++ {
		if p.String() == s {
			return true
		}
	}
	return false
}

func predicatedCast(id intrinsic.ID) ir.Opcode {
	switch id {
	case intrinsic.VPTrunc:
		return ir.OpTrunc
	case intrinsic.VPZExt:
		return ir.OpZExt
	case intrinsic.VPSExt:
		return ir.OpSExt
	case intrinsic.VPFPTrunc:
		return ir.OpFPTrunc
	case intrinsic.VPFPExt:
		return ir.OpFPExt
	case intrinsic.VPFPToUI, intrinsic.VPFPToSI, intrinsic.VPLRint, intrinsic.VPLLRint:
		return ir.OpFPToSI
	case intrinsic.VPUIToFP, intrinsic.VPSIToFP:
		return ir.OpSIToFP
	case intrinsic.VPPtrToInt:
		return ir.OpPtrToInt
	case intrinsic.VPIntToPtr:
		return ir.OpIntToPtr
	}
	return ir.OpInvalid
}

func (v *verifier) subvector(whole, part *ir.Type, index uint64) {
	v.require(whole.Elem() == part.Elem(), "both vectors must have one element type")
	v.require(index%part.Count() == 0, "the index must be a multiple of the subvector's length")
	if whole.IsScalable() == part.IsScalable() {
		v.require(index < whole.Count() && index+part.Count() <= whole.Count(),
			"the subvector runs past the end of the vector")
	}
}

// matrix relies on every matrix intrinsic ending in its dimensions.
func (v *verifier) matrix(in *ir.Instr, id intrinsic.ID) {
	rows, columns, t := v.number(in.NumArgs()-2), v.number(in.NumArgs()-1), in.Type()
	stride := 1
	switch id {
	case intrinsic.MatrixMultiply:
		inner := rows
		rows = v.number(2)
		v.require(v.argType(0).Count() == rows*inner && v.argType(1).Count() == inner*columns,
			"the operands do not have the given dimensions")
		v.require(v.argType(0).Elem() == t.Elem() && v.argType(1).Elem() == t.Elem(),
			"all three matrices must have one element type")
	case intrinsic.MatrixColumnMajorStore:
		t, stride = v.argType(0), 2
		fallthrough
	case intrinsic.MatrixColumnMajorLoad:
		v.require(!isConstInt(in.Arg(stride)) || v.number(stride) >= rows,
			"the stride cannot be less than the number of rows")
	}
	v.require(isInts(t) || isFloats(t), "a matrix holds integers or floats")
	v.require(t.Count() == rows*columns, "the vector does not have the given dimensions")
}
