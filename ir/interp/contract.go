package interp

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// The flag contract lets a sum take a product before it is rounded, if both have the flag. So the sum is one of
//
//	round(round(a * b) + c)    round(a * b + c)
//
// and nothing else. A pass may first bring the two together, through memory, a phi or a call. So a run that stands
// for every possible one knows a product by its value, not by the operand that it arrives in.

// factors are the magnitudes of which a product was made.
type factors struct{ a, b apfloat.Float }

// roundedProducts holds the factors of each contractible product that rounding has changed, by its magnitude.
type roundedProducts map[apfloat.Float][]factors

func (m *Machine) rememberProduct(product apfloat.Float, f factors) {
	if m.products == nil {
		m.products = roundedProducts{}
	}
	if known := m.products[product.Abs()]; !slices.Contains(known, f) {
		m.spend(int64(len(known)))
		m.products[product.Abs()] = append(known, f)
	}
}

// rememberWidened lets a sum in a wider format fuse with a product too.
func (m *Machine) rememberWidened(product apfloat.Float, to apfloat.Format) {
	widen := func(x apfloat.Float) apfloat.Float {
		wide, _ := x.Convert(to)
		return wide
	}
	for _, f := range m.products[product.Abs()] {
		m.rememberProduct(widen(product), factors{widen(f.a), widen(f.b)})
	}
}

// contracted finishes arithmetic that has the flag, and whose unfused result is r.
func (p *floatOp) contracted(opcode ir.Opcode, x, y, r apfloat.Float) Value {
	switch opcode {
	case ir.OpFMul:
		if _, status := apfloat.NearestEven.Mul(x, y); status&apfloat.Inexact != 0 {
			p.m.rememberProduct(r, factors{x.Abs(), y.Abs()})
		}
	case ir.OpFAdd:
		return p.anyOf(r, append(p.m.fusedSums(x, y), p.m.fusedSums(y, x)...))
	case ir.OpFSub:
		return p.anyOf(r, append(p.m.fusedSums(x, y.Neg()), p.m.fusedSums(y.Neg(), x)...))
	}
	return p.result(r)
}

// fusedSums returns what product + addend is if the product is not rounded first.
func (m *Machine) fusedSums(product, addend apfloat.Float) (sums []apfloat.Float) {
	for _, f := range m.products[product.Abs()] {
		m.spend(1)
		sums = append(sums, f.a.CopySign(product).FMA(f.b, addend))
	}
	return sums
}

// anyOf finishes an operation that gives r or one of the others. Only the bits in which they differ are left open.
func (p *floatOp) anyOf(r apfloat.Float, others []apfloat.Float) Value {
	open := apint.Zero(r.Format().Bits())
	for _, other := range others {
		open = open.Or(other.Bits().Xor(r.Bits()))
		isSpecial := r.IsNaN() || other.IsNaN() || p.isUnreliable(other) || p.violates(other)
		p.unknown = p.unknown || isSpecial && other != r
		p.signOpen = p.signOpen || p.flags.Has(ir.NoSignedZeros) && other.IsZero()
	}
	v := p.result(r)
	if v.IsPoison() {
		return v
	}
	return partlyUndef(v.bits, v.UndefBits().Or(open))
}
