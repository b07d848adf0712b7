package instcombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/scalar/instcombine/internal/rewrite"
)

// This file moves lane-wise operations before the shuffles of their operands, and turns chains of insertions into shuffles.

func isVector(in *ir.Instr) bool { return in.Type().IsVector() }
func isFabs(in *ir.Instr) bool   { return in.Intrinsic() == intrinsic.Fabs }

func laneOperands(in *ir.Instr) []ir.Value {
	if in.Is(ir.OpCall) {
		return in.Args()
	}
	return in.OperandList()
}

func isSplat(v ir.Value) bool {
	if k, ok := v.(ir.Constant); ok {
		return ir.SplatValue(k) != nil
	}
	shuffle := match.Op(v, ir.OpShuffleVector)
	return shuffle != nil && splatLane(shuffle.Mask()) >= 0 && !slices.Contains(shuffle.Mask(), ir.PoisonLane)
}

// reverse(x) op reverse(y) => reverse(x op y), where a splat is its own reverse
func (c *combiner) hoistOverReverse(in *ir.Instr) ir.Value {
	operands, freed := laneOperands(in), false
	for i, v := range operands {
		if reverse := match.Intrinsic(v, intrinsic.VectorReverse); reverse != nil {
			operands[i], freed = reverse.Arg(0), freed || reverse.SoleUser() == in
		} else if v.Type().IsVector() && !isSplat(v) {
			return nil
		}
	}
	if !freed {
		return nil
	}
	return c.call(intrinsic.VectorReverse, c.repeat(in, in.Type(), in.Flags(), operands...))
}

// reverse(reverse(x) op y) => x op reverse(y)
func (c *combiner) reverseOfOperation(in *ir.Instr) ir.Value {
	op := match.Instr(match.OneUse(in.Arg(0)))
	if op == nil || !op.Op().IsBinary() && !op.Is(ir.OpFNeg) {
		return nil
	}
	operands := op.OperandList()
	if !slices.ContainsFunc(operands, func(v ir.Value) bool { return match.Intrinsic(match.OneUse(v), intrinsic.VectorReverse) != nil }) {
		return nil
	}
	for i, v := range operands {
		if inner := match.Intrinsic(v, intrinsic.VectorReverse); inner != nil {
			operands[i] = inner.Arg(0)
		} else if !isSplat(v) {
			operands[i] = c.call(intrinsic.VectorReverse, v)
		}
	}
	return c.repeat(op, in.Type(), op.Flags(), operands...)
}

// shuffle(x, M) op shuffle(y, M) => shuffle(x op y, M), also with a constant whose lanes can be put back in order
func (c *combiner) hoistOverShuffle(in *ir.Instr) ir.Value {
	operands := laneOperands(in)
	var mask []int
	var source *ir.Type
	freed := false
	for i, v := range operands {
		x, own, ok := unaryShuffle(v)
		switch {
		case ok && (source == nil || x.Type().Len() == source.Len() && slices.Equal(own, mask)):
			operands[i], mask, source, freed = x, own, x.Type(), freed || v.(*ir.Instr).SoleUser() == in
		case v.Type().IsVector() && !rewrite.IsImmediate(v):
			return nil
		}
	}
	if !freed || in.Op().IsIntDivRem() && !facts.CanSpeculate(in) {
		return nil
	}
	for i, v := range laneOperands(in) {
		if k, ok := v.(ir.Constant); ok && v.Type().IsVector() {
			if operands[i] = c.unshuffled(in, k, mask, source, i); operands[i] == nil {
				return nil
			}
		}
	}
	t := c.ctx.VectorOf(in.Type().Elem(), source.Len(), source.IsScalable())
	return c.b.Shuffle(c.repeat(in, t, in.Flags(), operands...), nil, mask)
}

// unshuffled returns a constant that the mask turns into operand i of in, which is k, or nil.
func (c *combiner) unshuffled(in *ir.Instr, k ir.Constant, mask []int, source *ir.Type, i int) ir.Value {
	t := source.WithScalar(k.Type().Elem())
	if lanes, ok := k.(*ir.ConstAggregate); ok && in.Op().IsCompare() {
		k = replacePoisonLanes(lanes, firstDefinedLane(lanes))
	}
	if splat := ir.SplatValue(k); in.Op().IsCompare() || source.IsScalable() {
		if splat == nil || splatLane(mask) < 0 {
			return nil
		}
		return ir.Splat(t, splat)
	}
	if source.Len() > len(mask) {
		return nil
	}
	elems := slices.Repeat([]ir.Constant{ir.Poison(t.Elem())}, source.Len())
	for at, lane := range mask {
		if lane == ir.PoisonLane {
			continue
		}
		if at >= source.Len() || lane >= source.Len() || !ir.IsPoison(elems[lane]) && elems[lane] != ir.Element(k, at) {
			return nil
		}
		elems[lane] = ir.Element(k, at)
	}
	if in.Op().IsIntDivRem() {
		return safeLanes(in.Op(), ir.Vector(elems...), i == 1)
	}
	return ir.Vector(elems...)
}

// concat(a, b) op concat(x, y) => concat(a op x, b op y)
// blend(x, y) op blend(y, x) => x op y, if op is commutative
func (c *combiner) binaryOfTwoShuffles(in *ir.Instr) ir.Value {
	left, right := match.Op(in.Operand(0), ir.OpShuffleVector), match.Op(in.Operand(1), ir.OpShuffleVector)
	if left == nil || right == nil || !left.SameOperation(right) || !in.Type().IsFixedVector() {
		return nil
	}
	mask, n := left.Mask(), left.Operand(0).Type().Len()
	if in.IsCommutative() && isBlend(left) && !slices.Contains(mask, ir.PoisonLane) && left.Operand(0) == right.Operand(1) && left.Operand(1) == right.Operand(0) {
		return c.b.Binary(in.Op(), left.Operand(0), left.Operand(1), in.Flags())
	}
	if len(mask) != 2*n || !staysInPlace(mask, 2*n) || !left.HasOneUse() || !right.HasOneUse() || ir.IsUndefOrPoison(left.Operand(1)) ||
		ir.IsUndefOrPoison(right.Operand(1)) {
		return nil
	}
	half := func(i int) ir.Value { return c.b.Binary(in.Op(), left.Operand(i), right.Operand(i), in.Flags()) }
	return c.b.Shuffle(half(0), half(1), mask)
}

// insertion is a lane of a vector that is set by an insertelement with a constant index.
func insertion(v ir.Value) (in *ir.Instr, lane int, ok bool) {
	if in = match.Op(v, ir.OpInsertElement); in == nil || !in.Type().IsFixedVector() {
		return nil, 0, false
	}
	lane, ok = laneIndex(in.Operand(2), in.Type())
	return in, lane, ok
}

// extraction matches x[lane] for a constant lane.
func extraction(v ir.Value) (x ir.Value, lane int, ok bool) {
	in := match.Op(v, ir.OpExtractElement)
	if in == nil || !in.Operand(0).Type().IsFixedVector() {
		return nil, 0, false
	}
	lane, ok = laneIndex(in.Operand(1), in.Operand(0).Type())
	return in.Operand(0), lane, ok
}

func endsInsertions(in *ir.Instr) bool {
	return !in.HasOneUse() || !in.FirstUse().User().Is(ir.OpInsertElement)
}

// insertions of lanes that are extracted from at most two vectors => a shuffle of those
func (c *combiner) insertionsAsShuffle(in *ir.Instr) ir.Value {
	if !in.Type().IsFixedVector() || !endsInsertions(in) {
		return nil
	}
	const unset = -2
	n := in.Type().Len()
	mask := slices.Repeat([]int{unset}, n)
	var sources [2]ir.Value // the first is the one that is not met first
	var base ir.Value = in
	for insert, lane, ok := insertion(base); ok; insert, lane, ok = insertion(base) {
		x, from, ok := extraction(insert.Operand(1))
		if !ok || sources[1] != nil && x.Type() != sources[1].Type() {
			break
		}
		side := count(sources[1] == nil || sources[1] == x)
		if sources[side] != nil && sources[side] != x {
			break
		}
		if sources[side], base = x, insert.Operand(0); mask[lane] == unset {
			mask[lane] = side*x.Type().Len() + from
		}
	}
	rest := func(int) int { return ir.PoisonLane }
	switch {
	case sources[1] == nil:
		return nil
	case ir.IsPoison(base) || !slices.Contains(mask, unset):
	case base == sources[1]:
		rest = func(i int) int { return n + i }
	case (sources[0] == nil || sources[0] == base) && base.Type() == sources[1].Type():
		sources[0], rest = base, func(i int) int { return i }
	case sources[0] == nil && sources[1].Type().Len() < n:
		narrow := sources[1].Type().Len()
		wide := c.b.Shuffle(sources[1], nil, maskOf(n, func(i int) int { return (i+1)*count(i < narrow) - 1 }))
		return c.b.Shuffle(base, wide, maskOf(n, func(i int) int { return max(mask[i]-narrow+n, 0)*count(mask[i] != unset) + i*count(mask[i] == unset) }))
	default:
		return nil
	}
	if sources[0] == nil {
		sources[0] = ir.Poison(sources[1].Type())
	}
	for i := range mask {
		if mask[i] == unset {
			mask[i] = rest(i)
		}
	}
	return c.b.Shuffle(sources[0], sources[1], mask)
}

// the same scalar inserted into every lane that is not poison => a splat
func (c *combiner) insertionsAsSplat(in *ir.Instr) ir.Value {
	if !in.Type().IsFixedVector() || !endsInsertions(in) || in.Type().Len() == 1 {
		return nil
	}
	mask := slices.Repeat([]int{ir.PoisonLane}, in.Type().Len())
	first, firstLane := in, 0
	for v := ir.Value(in); match.Op(v, ir.OpInsertElement) != nil; v = first.Operand(0) {
		var ok bool
		if first, firstLane, ok = insertion(v); !ok || first.Operand(1) != in.Operand(1) ||
			first != in && !first.HasOneUse() && (firstLane != 0 || match.Op(first.Operand(0), ir.OpInsertElement) != nil) {
			return nil
		}
		mask[firstLane] = 0
	}
	if first == in || !ir.IsPoison(first.Operand(0)) && slices.Contains(mask, ir.PoisonLane) {
		return nil
	}
	if firstLane != 0 {
		return c.b.Shuffle(c.b.InsertElement(ir.Poison(in.Type()), in.Operand(1), c.ctx.I64(0)), nil, mask)
	}
	return c.b.Shuffle(first, nil, mask)
}

// An insertion joins the shuffle under it if it puts in a constant, the splatted scalar, or a lane that was left out.
func (c *combiner) insertIntoShuffle(in *ir.Instr) ir.Value {
	_, lane, ok := insertion(in)
	shuffle, elem := match.Op(in.Operand(0), ir.OpShuffleVector), in.Operand(1)
	if !ok || shuffle == nil {
		return nil
	}
	x, mask := shuffle.Operand(0), slices.Clone(shuffle.Mask())
	source, from, isLane := extraction(elem)
	switch others, isConstant := shuffle.Operand(1).(ir.Constant); {
	case isConstant && rewrite.IsImmediate(elem) && rewrite.IsImmediate(others) && isBlend(shuffle) && shuffle.HasOneUse():
		mask[lane] = len(mask) + lane
		return c.b.Shuffle(x, c.b.InsertElement(others, elem, in.Operand(2)), mask)
	case slices.Max(mask) == 0 && facts.ElementOf(x, 0) == elem:
		mask[lane] = 0
	case isLane && source == x && from == lane && isResize(shuffle):
		mask[lane] = lane
	default:
		return nil
	}
	return c.b.Shuffle(x, shuffle.Operand(1), mask)
}

// Constants are inserted first, two of them by one shuffle, and the others in the order of their lanes.
func (c *combiner) orderInsertions(in *ir.Instr) ir.Value {
	inner := match.Op(match.OneUse(in.Operand(0)), ir.OpInsertElement)
	if inner == nil {
		return nil
	}
	lane, fixed := laneIndex(in.Operand(2), in.Type())
	innerLane, alsoFixed := laneIndex(inner.Operand(2), in.Type())
	if !fixed || !alsoFixed || lane == innerLane {
		return nil
	}
	x, y := inner.Operand(1), in.Operand(1)
	switch {
	case rewrite.IsImmediate(x) && rewrite.IsImmediate(y) && in.Type().IsFixedVector():
		n := in.Type().Len()
		both := c.b.InsertElement(c.b.InsertElement(ir.Poison(in.Type()), x, inner.Operand(2)), y, in.Operand(2))
		return c.b.Shuffle(inner.Operand(0), both, maskOf(n, func(i int) int { return i + n*count(i == lane || i == innerLane) }))
	case !ir.IsConstant(x) && (ir.IsConstant(y) || innerLane > lane):
		return c.b.InsertElement(c.b.InsertElement(inner.Operand(0), y, in.Operand(2)), x, inner.Operand(2))
	}
	return nil
}

// insert(cast(v), cast(x), i) => cast(insert(v, x, i)), for a bitcast or an extension
func (c *combiner) insertBeforeCast(in *ir.Instr) ir.Value {
	vector, elem := match.Instr(in.Operand(0)), match.Instr(in.Operand(1))
	if elem == nil || !elem.Op().IsCast() || elem.Operand(0).Type().IsVector() || elem.Operand(0).Type().Bits() == 0 {
		return nil
	}
	t := in.Type().WithScalar(elem.Operand(0).Type())
	var base ir.Value
	switch op := elem.Op(); {
	case op == ir.OpBitCast && elem.HasOneUse() && ir.IsUndefOrPoison(in.Operand(0)) && t.Len() > 1:
		base = c.b.BitCast(in.Operand(0), t)
	case !vector.Is(op) || vector.Operand(0).Type() != t:
		return nil
	case op == ir.OpBitCast && (vector.HasOneUse() || elem.HasOneUse()), (op == ir.OpZExt || op == ir.OpSExt || op == ir.OpFPExt) && vector.HasOneUse():
		base = vector.Operand(0)
	default:
		return nil
	}
	return c.b.Cast(elem.Op(), c.b.InsertElement(base, elem.Operand(0), in.Operand(2)), in.Type())
}

// trunc(splat(x)) => splat(trunc(x)), and trunc(insert(undef, x, i)) => insert(undef, trunc(x), i)
func (c *combiner) truncBeforeVector(in *ir.Instr) ir.Value {
	source := match.Instr(match.OneUse(in.Operand(0)))
	if x, mask, ok := unaryShuffle(source); ok && in.Is(ir.OpTrunc) && isSplat(source) && x.Type().Len() <= len(mask) {
		return c.b.Shuffle(c.b.Trunc(x, x.Type().WithScalar(in.Type().Elem())), nil, mask)
	}
	if source.Is(ir.OpInsertElement) && ir.IsUndefOrPoison(source.Operand(0)) {
		return c.b.InsertElement(c.b.Cast(in.Op(), source.Operand(0), in.Type()), c.b.Cast(in.Op(), source.Operand(1), in.Type().Elem()), source.Operand(2))
	}
	return nil
}

// A bitcast of a vector of one lane takes that lane, and one of a lane, a reversal or logic may be done earlier.
func (c *combiner) bitcastOfVector(in *ir.Instr) ir.Value {
	x, t := in.Operand(0), in.Type()
	source := match.Instr(x)
	if x.Type().IsFixedVector() && x.Type().Len() == 1 {
		if !t.IsVector() {
			return c.b.BitCast(c.b.ExtractElement(x, c.ctx.I64(0)), t)
		}
		if source.Is(ir.OpInsertElement) {
			return c.b.BitCast(source.Operand(1), t)
		}
	}
	switch {
	case t.IsFixedVector() && t.Len() == 1 && !x.Type().IsVector():
		return c.b.InsertElement(ir.Poison(t), c.b.BitCast(x, t.Elem()), c.ctx.I64(0))
	case source == nil || !source.HasOneUse():
	case source.Is(ir.OpShuffleVector) && !t.IsVector() && t.Bits() > 0 && isAlignedPart(source):
		whole := source.Operand(0)
		parts := c.b.Name("bc").BitCast(whole, c.ctx.Vector(t, whole.Type().Len()/x.Type().Len()))
		return c.b.ExtractElement(parts, c.ctx.I64(int64(source.Mask()[0]/x.Type().Len())))
	case t.IsFixedVector() && x.Type().IsInt() && t.Bits() > 0:
		return c.bitsAsLanes(x, t)
	case source.Is(ir.OpExtractElement) && !t.IsVector() && t.Bits() > 0 && source.Operand(0).Type().Len() > 1:
		vector := source.Operand(0)
		return c.b.ExtractElement(c.b.Name("bc").BitCast(vector, vector.Type().WithScalar(t)), source.Operand(1))
	case source.Is(ir.OpShuffleVector) && t.IsInt() && source.Operand(0).Type() == x.Type():
		n := x.Type().Len()
		reverses := n > 1 && slices.Equal(source.Mask(), remapped(source.Mask(), func(i, _ int) int { return n - 1 - i }))
		if reverses && x.Type().Bits() == 8 && n%2 == 0 && c.layout.IsLegalInt(t.Bits()) {
			return c.call(intrinsic.Bswap, c.b.BitCast(source.Operand(0), t))
		} else if reverses && x.Type().Bits() == 1 {
			return c.call(intrinsic.BitReverse, c.b.BitCast(source.Operand(0), t))
		}
	case source.Is(ir.OpSelect), source.Op().IsBitwise() && t.IsVector() && x.Type().IsVector() && t.Elem().IsInt(),
		source.Is(ir.OpShuffleVector) && t.IsVector() && source.Operand(0).Type() == x.Type() && t.Len() == x.Type().Len():
		return c.bitcastOperands(source, t)
	}
	return nil
}

// bitcast(op(bitcast(x), y)) => op(x, bitcast(y))
func (c *combiner) bitcastOperands(op *ir.Instr, t *ir.Type) ir.Value {
	first := firstMergedOperand(op)
	if first == 1 && (op.Cond().Type().IsVector() && op.Cond().Type() != t.WithBits(1) || t.IsVector() != op.Type().IsVector()) {
		return nil
	}
	operands, cancels := op.OperandList(), op.Op().IsBitwise() && rewrite.IsImmediate(op.Operand(1))
	for _, v := range operands[first:] {
		x, ok := match.Unary(match.OneUse(v), ir.OpBitCast)
		cancels = cancels || ok && x.Type() == t && !ir.IsConstant(x)
	}
	if !cancels {
		return nil
	}
	for i := first; i < len(operands); i++ {
		operands[i] = c.b.BitCast(operands[i], t)
	}
	switch op.Op() {
	case ir.OpSelect:
		return c.selectLike(op, operands[1], operands[2])
	case ir.OpShuffleVector:
		return c.b.Shuffle(operands[0], operands[1], op.Mask())
	}
	return c.b.Binary(op.Op(), operands[0], operands[1])
}

// A reduction does not care for the order of its lanes, and one of Booleans tests the bits of an integer.
func (c *combiner) simplifyReduction(in *ir.Instr) ir.Value {
	v, t, id := in.Arg(0), in.Type(), in.Intrinsic()
	if x, mask, ok := unaryShuffle(v); ok && x.Type() == v.Type() && slices.Equal(slices.Sorted(slices.Values(mask)), maskOf(len(mask), func(i int) int { return i })) {
		return c.setOperand(in, 0, x)
	}
	if reverse := match.Intrinsic(v, intrinsic.VectorReverse); reverse != nil {
		return c.setOperand(in, 0, reverse.Arg(0))
	}
	bools, signed, extended := match.Ext(v)
	if !extended {
		bools, signed = v, true
	}
	if !bools.Type().IsFixedVector() || !bools.Type().Elem().IsBool() {
		return nil
	}
	bits := c.b.BitCast(bools, c.ctx.Int(bools.Type().Len()))
	all := id == intrinsic.VectorReduceAnd || id == intrinsic.VectorReduceUMin || id == intrinsic.VectorReduceMul ||
		id == intrinsic.VectorReduceSMax && signed || id == intrinsic.VectorReduceSMin && !signed
	switch {
	case id == intrinsic.VectorReduceAdd && signed:
		return c.b.Neg(c.b.IntCast(c.call(intrinsic.Ctpop, bits), t, false))
	case id == intrinsic.VectorReduceAdd:
		return c.b.IntCast(c.call(intrinsic.Ctpop, bits), t, false)
	case id == intrinsic.VectorReduceXor:
		return c.b.IntCast(c.b.Trunc(c.call(intrinsic.Ctpop, bits), c.ctx.Bool()), t, signed)
	case all:
		return c.b.IntCast(c.b.Cmp(ir.IntEQ, bits, ir.AllOnes(bits.Type())), t, signed && (id != intrinsic.VectorReduceMul || bits.Type().Bits()%2 == 1))
	}
	return c.b.IntCast(c.b.Cmp(ir.IntNE, bits, ir.Zero(bits.Type())), t, signed)
}

// vector.extract and vector.insert of fixed vectors are shuffles.
func (c *combiner) subvectorAsShuffle(in *ir.Instr) ir.Value {
	x, t := in.Arg(0), in.Type()
	start, _ := match.Int(in.Arg(in.NumArgs() - 1))
	first := int(start.Limited(1 << 30))
	if !x.Type().IsFixedVector() || !t.IsFixedVector() {
		return nil
	}
	if in.Intrinsic() == intrinsic.VectorExtract {
		return c.b.Shuffle(x, nil, maskOf(t.Len(), func(i int) int { return first + i }))
	}
	n := in.Arg(1).Type().Len()
	wide := c.b.Shuffle(in.Arg(1), nil, maskOf(t.Len(), func(i int) int { return (i+1)*count(i < n) - 1 }))
	return c.b.Shuffle(x, wide, maskOf(t.Len(), func(i int) int { return i + (t.Len()-first)*count(i >= first && i < first+n) }))
}

// A masked load or store of all lanes is a plain one, and a store of none goes.
func (c *combiner) unmaskedAccess(in *ir.Instr) ir.Value {
	at := count(in.Intrinsic() == intrinsic.MaskedStore)
	ptr, mask, align := in.Arg(at), in.Arg(at+1), max(int64(in.Attrs().Param(at).Int(ir.AttrAlign)), 1)
	switch {
	case at == 1 && ir.IsZero(mask):
		return c.erase(in)
	case mask != ir.AllOnes(mask.Type()):
		return nil
	case at == 1:
		retypedAccess(c.b.Store(in.Arg(0), ptr, align), in)
		return c.erase(in)
	}
	return retypedAccess(c.b.Load(in.Type(), ptr, align), in)
}

// isAlignedPart reports whether a shuffle takes one of the equal parts into which a vector divides.
func isAlignedPart(shuffle *ir.Instr) bool {
	x, mask, ok := unaryShuffle(shuffle)
	return ok && x.Type().IsFixedVector() && x.Type().Len()%len(mask) == 0 && mask[0] >= 0 && mask[0] < x.Type().Len() && mask[0]%len(mask) == 0 &&
		slices.Equal(mask, maskOf(len(mask), func(i int) int { return mask[0] + i }))
}

// bitcast(zext(a) | zext(b) << C) => a vector with a and b inserted
func (c *combiner) bitsAsLanes(x ir.Value, t *ir.Type) ir.Value {
	elems := make([]ir.Value, t.Len())
	var collect func(v ir.Value, lane int) bool
	collect = func(v ir.Value, lane int) bool {
		in, n := match.Instr(match.OneUse(v)), v.Type().Bits()/t.Bits()
		switch {
		case v.Type().IsVector() || v.Type().Bits()%t.Bits() != 0 || lane >= len(elems):
			return false
		case n == 1 && !in.Is(ir.OpBitCast) || v.Type() == t.Elem():
			taken := elems[lane] != nil
			elems[lane] = v
			return !taken && v.Type() == t.Elem()
		case in.Is(ir.OpZExt), in.Is(ir.OpBitCast):
			return collect(in.Operand(0), lane)
		case in.Is(ir.OpOr):
			return collect(in.Operand(0), lane) && collect(in.Operand(1), lane)
		}
		shifted, amount, ok := match.Shift(match.OneUse(v), ir.OpShl)
		return ok && n == len(elems) && amount%t.Bits() == 0 && collect(shifted, lane+amount/t.Bits())
	}
	if !collect(x, 0) {
		return nil
	}
	if c.layout.BigEndian() {
		slices.Reverse(elems)
	}
	var whole ir.Value = ir.Zero(t)
	for i, elem := range elems {
		if elem != nil {
			whole = c.b.InsertElement(whole, elem, c.ctx.I64(int64(i)))
		}
	}
	return whole
}
