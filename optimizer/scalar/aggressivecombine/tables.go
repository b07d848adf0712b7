package aggressivecombine

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// tableAddress is a constant table, plus a constant offset, plus multiples of indices.
type tableAddress struct {
	init     ir.Constant
	table    *ir.Variable
	offset   int64
	indices  []ir.GEPStep
	inBounds bool
}

func tableAddressOf(load *ir.Instr) (tableAddress, bool) {
	const maxOffsetBits = 32 // so that the sum of the offsets cannot overflow
	table, ok := facts.UnderlyingObject(load.Pointer()).(*ir.Variable)
	if !ok || !table.IsConstant() || table.DefinitiveInit() == nil {
		return tableAddress{}, false
	}
	address := tableAddress{init: table.Init(), table: table, inBounds: true}
	for ptr := load.Pointer(); ptr != ir.Value(table); {
		gep := match.Operator(ptr, ir.OpGEP)
		if gep == nil {
			return address, false
		}
		for step := range load.Layout().GEPSteps(gep) {
			n, constant := match.Int(step.Index)
			hasHugeStride := step.Stride>>(maxOffsetBits/2) != 0 && !ir.IsZero(step.Index)
			switch {
			case step.Scalable, hasHugeStride, constant && n.SignificantBits() > maxOffsetBits:
				return address, false
			case constant:
				address.offset += step.Offset + n.Int64()*step.Stride
			case step.Stride != 0:
				address.indices = append(address.indices, step)
			}
		}
		ptr, address.inBounds = gep.Operand(0), address.inBounds && gep.Flags().Has(ir.InBounds)
	}
	return address, len(address.indices) > 0
}

// repeatingTable folds a load from a table that has the same value wherever the load can be.
func repeatingTable(load *ir.Instr) ir.Value {
	const maxBytes = 4096
	address, ok := tableAddressOf(load)
	if !ok || load.Type().IsScalable() {
		return nil
	}
	// The load can be at the constant offset plus any multiple of the strides' greatest common divisor.
	layout, period := load.Layout(), apint.Zero(64)
	for _, step := range address.indices {
		stride := step.Stride
		if !address.inBounds {
			stride &= -stride // Only powers of two survive wrapping.
		}
		period = period.GCD(apint.NewSigned(64, stride))
	}
	stride := period.Int64()
	start := (address.offset%stride + stride) % stride
	if stride < load.Align() && address.table.Props().Align >= load.Align() {
		start, stride = 0, load.Align() // A load that is not aligned as it says is undefined.
	}
	last := layout.AllocSize(address.init.Type()) - layout.StoreSize(load.Type())
	value := fold.LoadAt(layout, load.Type(), address.init, start)
	for offset := start + stride; offset <= last; offset += stride {
		if last > maxBytes || fold.LoadAt(layout, load.Type(), address.init, offset) != value {
			return nil
		}
	}
	return value
}

// trailingZerosTable recognises table[((x & -x) * factor) >> shift], where the table gives each bit its position.
// See Leiserson, Prokop and Randall, "Using de Bruijn Sequences to Index a 1 in a Computer Word" (1998).
func trailingZerosTable(load *ir.Instr) ir.Value {
	address, ok := tableAddressOf(load)
	if !ok || len(address.indices) != 1 || !load.Type().IsInt() {
		return nil
	}
	index := address.indices[0].Index
	if narrow, _, ok := match.Ext(index); ok {
		index = narrow
	}
	product, shift, ok := match.Shift(index, ir.OpLShr)
	lowest, factor, isProduct := match.BinaryInt(product, ir.OpMul)
	negated, x, _ := match.Binary(lowest, ir.OpAnd)
	if match.IsNeg(x, negated) {
		negated, x = x, negated
	}
	const maxIndexBits = 16
	if !ok || !isProduct || !match.IsNeg(negated, x) || shift == 0 || factor.Width()-shift > maxIndexBits {
		return nil
	}
	entry := func(i int64) ir.Constant {
		return fold.LoadAt(load.Layout(), load.Type(), address.init, address.offset+i*address.indices[0].Stride)
	}
	for bit := range factor.Width() {
		if !match.IsInt(entry(int64(factor.Shl(bit).LShr(shift).Uint64())), uint64(bit)) {
			return nil
		}
	}
	ifZero, ok := match.Int(entry(0))
	if !ok || ifZero.ActiveBits() > factor.Width() {
		return nil
	}
	// For zero, cttz gives the width, and the table whatever it has in its first entry.
	b, needsTest := ir.Before(load), !match.IsInt(entry(0), uint64(factor.Width()))
	if needsTest && !facts.At(load).NotUndef(x) {
		x = b.Freeze(x) // Otherwise the test could see a one where cttz sees zero, and gives poison.
	}
	zeroIsPoison := ir.Bool(load.Context().Bool(), needsTest)
	var count ir.Value = b.CallIntrinsic(intrinsic.Cttz, []*ir.Type{x.Type()}, x, zeroIsPoison)
	if needsTest {
		isZero := b.Cmp(ir.IntEQ, x, ir.Zero(x.Type()))
		count = b.Select(isZero, ir.IntOf(x.Type(), ifZero.ZExtOrTrunc(factor.Width())), count)
		if sel := match.Op(count, ir.OpSelect); sel != nil {
			const nonZeroWeight = 1<<20 - 1
			sel.SetBranchWeights([]uint64{1, nonZeroWeight})
		}
	}
	return b.IntCast(count, load.Type(), false)
}
