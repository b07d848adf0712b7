package loopidiom

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// fill is a stream that is set to one byte throughout.
type fill struct {
	stream
	value ir.Value
}

// filledByte returns the invariant i8 that a write repeats, or nil.
func (r *recognizer) filledByte(in *ir.Instr) ir.Value {
	var value ir.Value
	if in.Is(ir.OpStore) {
		value = facts.RepeatedByte(r.layout, in.Operand(0))
	} else if in.Intrinsic() == intrinsic.Memset {
		value = in.Arg(1)
	}
	if value == nil || !r.loop.IsInvariant(value) || !libcalls.Memset.CanCall(r.fn) {
		return nil
	}
	return value
}

// maxJoinedFills bounds the search for neighbours, which is quadratic.
const maxJoinedFills = 64

// joinFills merges stores that lie side by side, as to the fields of a struct, until they leave no gap.
func (r *recognizer) joinFills(fills []fill) []fill {
	hasGaps := func(f fill) bool { return f.instrs[0].Is(ir.OpStore) && r.direction(f.stream) == 0 }
	follows := func(first, second fill) bool {
		return first.value == second.value && hasGaps(first) && hasGaps(second) &&
			r.Add(first.address, first.size).Same(second.address)
	}
	for i := 0; i < len(fills) && len(fills) <= maxJoinedFills; {
		j := slices.IndexFunc(fills, func(next fill) bool { return follows(fills[i], next) })
		if j < 0 {
			i++
			continue
		}
		fills[i].instrs = append(fills[i].instrs, fills[j].instrs...)
		fills[i].size = r.Add(fills[i].size, fills[j].size)
		if fills = slices.Delete(fills, j, j+1); j < i {
			i--
		}
	}
	return fills
}

// replaceFill replaces the writes of a fill by one memset, if nothing else in the loop touches its bytes.
func (r *recognizer) replaceFill(f fill) {
	low, length := r.extent(f.stream)
	if low == nil {
		return
	}
	defer r.expander.Abandon()
	ptr := r.expander.Before(low, r.at)
	if r.touches(ptr, length, ir.ModRef, f.instrs...) {
		return
	}
	n := r.expander.Before(length, r.at)
	overloads, isVolatile := []*ir.Type{ptr.Type(), n.Type()}, r.fn.Context().False()
	r.finish(ir.Before(r.at).CallIntrinsic(intrinsic.Memset, overloads, ptr, f.value, n, isVolatile), f.stream)
}
