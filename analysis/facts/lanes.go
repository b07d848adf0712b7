package facts

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

const trackedLanes = 64

func (q Query) allLanes() Query { return q.skipping(0) }

// skipping returns q for an asker who cares about all elements but these.
func (q Query) skipping(lanes uint64) Query {
	if lanes != q.skippedLanes {
		changed := *q.setting
		changed.skippedLanes, q.setting = lanes, &changed
	}
	return q
}

func (q Query) wantsLane(i int) bool { return i >= trackedLanes || q.skippedLanes>>i&1 == 0 }

// laneOf returns the element that a constant index surely selects.
func laneOf(vector *ir.Type, index ir.Value) (int, bool) {
	n, ok := match.Int(index)
	lane := n.Limited(trackedLanes)
	return int(lane), ok && vector.IsFixedVector() && vector.Len() <= trackedLanes && int(lane) < vector.Len()
}

// elementSources calls visit for each operand that can supply a wanted element of an extractelement,
// insertelement or shufflevector. It reports whether every visit returned true and no element is poison by its mask.
func (q Query) elementSources(in *ir.Instr, visit func(Query, ir.Value) bool) bool {
	vector := in.Operand(0)
	next := q.deeper().allLanes()
	switch in.Op() {
	case ir.OpExtractElement:
		if lane, ok := laneOf(vector.Type(), in.Operand(1)); ok {
			next = next.skipping(^(1 << lane))
		}
		return visit(next, vector)
	case ir.OpInsertElement:
		lane, ok := laneOf(vector.Type(), in.Operand(2))
		if !ok {
			return visit(next, in.Operand(1)) && visit(next, vector)
		}
		if q.wantsLane(lane) && !visit(next, in.Operand(1)) {
			return false
		}
		next = next.skipping(q.skippedLanes | 1<<lane)
		return ^next.skippedLanes<<(trackedLanes-vector.Type().Len()) == 0 || visit(next, vector)
	}
	if elem := SplatOf(in); elem != nil && !slices.Contains(in.Mask(), ir.PoisonLane) {
		return visit(next, elem)
	}
	if !vector.Type().IsFixedVector() || vector.Type().Len() > trackedLanes {
		return false
	}
	var wanted [2]uint64
	for i, source := range in.Mask() {
		if q.wantsLane(i) {
			if source == ir.PoisonLane {
				return false
			}
			wanted[source/vector.Type().Len()] |= 1 << (source % vector.Type().Len())
		}
	}
	for i, lanes := range wanted {
		if lanes != 0 && !visit(next.skipping(^lanes), in.Operand(i)) {
			return false
		}
	}
	return true
}

// everyElement reports whether the test holds for each wanted element of a constant vector that is not poison.
func (q Query) everyElement(vector *ir.ConstAggregate, test func(ir.Constant) bool) bool {
	for i, elem := range vector.Elems() {
		if q.wantsLane(i) && !ir.IsPoison(elem) && !test(elem) {
			return false
		}
	}
	return vector.Type().IsVector()
}

// SplatOf returns the scalar that is in every element of v that is not poison, or nil.
func SplatOf(v ir.Value) ir.Value {
	if c, ok := v.(ir.Constant); ok {
		if elem := ir.SplatValue(c); elem != nil {
			return elem
		}
		return nil
	}
	shuffle := match.Op(v, ir.OpShuffleVector)
	if shuffle == nil || slices.ContainsFunc(shuffle.Mask(), func(lane int) bool { return lane > 0 }) {
		return nil
	}
	if insert := match.Op(shuffle.Operand(0), ir.OpInsertElement); insert != nil && ir.IsZero(insert.Operand(2)) {
		return insert.Operand(1)
	}
	return nil
}

// ElementOf returns the existing scalar that is element lane of a vector, or nil.
func ElementOf(vector ir.Value, lane int) ir.Value {
	const maxSteps = 256
	for range maxSteps {
		t := vector.Type()
		if t.IsFixedVector() && lane >= t.Len() {
			return ir.Poison(t.Elem())
		}
		if c, ok := vector.(ir.Constant); ok {
			if elem := ir.Element(c, lane); elem != nil {
				return elem
			}
			return nil
		}
		switch in := match.Instr(vector); {
		case in.Is(ir.OpInsertElement):
			index, ok := match.Int(in.Operand(2))
			if !ok {
				return nil
			}
			if index.FitsUint64() && index.Uint64() == uint64(lane) {
				return in.Operand(1)
			}
			vector = in.Operand(0)
		case in.Is(ir.OpShuffleVector) && t.IsFixedVector():
			source, n := in.Mask()[lane], in.Operand(0).Type().Len()
			if source == ir.PoisonLane {
				return ir.Poison(t.Elem())
			}
			vector, lane = in.Operand(source/n), source%n
		case in.Is(ir.OpAdd) && ir.IsConstant(in.Operand(1)) && ir.IsZero(ElementOf(in.Operand(1), lane)):
			vector = in.Operand(0)
		case lane < t.Len():
			return SplatOf(vector)
		default:
			return nil
		}
	}
	return nil
}

// IsLanewise reports whether each element of in's result depends only on the same element of its vector operands.
func IsLanewise(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpCall:
		return IsLanewiseIntrinsic(in.Intrinsic())
	case ir.OpShuffleVector, ir.OpExtractElement, ir.OpInsertElement, ir.OpBitCast, ir.OpInvoke, ir.OpCallBr:
		return false
	}
	return true
}

// IsLanewiseIntrinsic reports whether an intrinsic does to each element of vectors what it does to scalars.
func IsLanewiseIntrinsic(id intrinsic.ID) bool {
	switch id {
	case intrinsic.Abs, intrinsic.Bswap, intrinsic.BitReverse, intrinsic.Ctpop, intrinsic.Ctlz, intrinsic.Cttz,
		intrinsic.Fshl, intrinsic.Fshr, intrinsic.SMax, intrinsic.SMin, intrinsic.UMax, intrinsic.UMin,
		intrinsic.SAddSat, intrinsic.SSubSat, intrinsic.UAddSat, intrinsic.USubSat, intrinsic.SShlSat,
		intrinsic.UShlSat, intrinsic.SMulFix, intrinsic.SMulFixSat, intrinsic.UMulFix, intrinsic.UMulFixSat,
		intrinsic.SCmp, intrinsic.UCmp, intrinsic.Sqrt, intrinsic.Asin, intrinsic.Acos, intrinsic.Atan,
		intrinsic.Atan2, intrinsic.Sin, intrinsic.Cos, intrinsic.Tan, intrinsic.Sinh, intrinsic.Cosh,
		intrinsic.Tanh, intrinsic.Exp, intrinsic.Exp2, intrinsic.Exp10, intrinsic.Ldexp, intrinsic.Log,
		intrinsic.Log2, intrinsic.Log10, intrinsic.Fabs, intrinsic.CopySign, intrinsic.MinNum, intrinsic.MaxNum,
		intrinsic.Minimum, intrinsic.Maximum, intrinsic.MinimumNum, intrinsic.MaximumNum, intrinsic.Floor,
		intrinsic.Ceil, intrinsic.Trunc, intrinsic.Rint, intrinsic.NearbyInt, intrinsic.Round, intrinsic.RoundEven,
		intrinsic.Pow, intrinsic.Powi, intrinsic.FMA, intrinsic.FMulAdd, intrinsic.IsFPClass,
		intrinsic.Canonicalize, intrinsic.FPToSISat, intrinsic.FPToUISat, intrinsic.LRint, intrinsic.LLRint,
		intrinsic.LRound, intrinsic.LLRound:
		return true
	}
	return false
}
