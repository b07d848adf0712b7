package main

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// newShiftAdd returns a strength reduction for machines with a slow multiplier. A product with a constant becomes the
// sum of one shift for each bit that is set, if there are at most <max-terms=N> of them.
//
//	%r = mul i32 %x, 10    =>    %r = add i32 (shl %x, 1), (shl %x, 3)
func newShiftAdd(params *pass.Params) pass.Function {
	maxTerms := params.Int("max-terms", 2)
	return func(f *ir.Function, _ *pass.Run) {
		for in := range f.Instrs {
			x, factor, ok := match.BinaryInt(in, ir.OpMul)
			if terms := factor.OnesCount(); ok && terms >= 2 && terms <= maxTerms {
				sum := sumOfShifts(in, x, factor)
				ir.TakeName(sum, in)
				edit.Replace(in, sum)
			}
		}
	}
}

// sumOfShifts builds x * factor before the multiplication that it will replace.
func sumOfShifts(product *ir.Instr, x ir.Value, factor apint.Int) (sum ir.Value) {
	b := ir.Before(product)
	// Each use of undef may see another value. The product used x once, so all the terms must agree on it.
	if !facts.At(product).NotUndef(x) {
		x = b.Freeze(x)
	}
	// No term and no partial sum exceeds the product, so none wraps unless that does. The same is not true of nsw: the
	// highest bit of a factor counts as negative.
	flags := product.Flags() & ir.NUW
	for bit := range factor.Width() {
		if !factor.Bit(bit) {
			continue
		}
		term := x
		if bit > 0 {
			term = b.Shl(x, ir.Int(x.Type(), int64(bit)), flags)
		}
		if sum == nil {
			sum = term
		} else {
			sum = b.Add(sum, term, flags)
		}
	}
	return sum
}
