package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
)

// rewriting are the flags that let an optimizer compute some other number.
const rewriting = ir.Reassoc | ir.AllowReciprocal | ir.ApproxFunc

// floatOp gathers what the operands of a floating-point operation leave open about its result.
type floatOp struct {
	m       *Machine
	flags   ir.Flags
	flushes bool

	poison, unknown, signOpen, signaling bool
}

func (m *Machine) floatOp(f *frame, flags ir.Flags) floatOp {
	if m.choices == trackAll {
		flags |= f.fastMath
	}
	return floatOp{m: m, flags: flags, flushes: f.flushes}
}

func (p *floatOp) violates(x apfloat.Float) bool {
	return p.flags.Has(ir.NoNaNs) && x.IsNaN() || p.flags.Has(ir.NoInfs) && x.IsInf()
}

// operand reads a number. A NaN with an undetermined payload is still a NaN.
func (p *floatOp) operand(v Value, t *ir.Type) apfloat.Float {
	v = v.asNumber()
	x := apfloat.FromBits(t.Format(), v.bits.AndNot(v.UndefBits()))
	p.poison = p.poison || v.IsPoison() || p.violates(x)
	p.unknown = p.unknown || v.isUndef() && !x.IsNaN() || p.isUnreliable(x)
	p.signOpen = p.signOpen || p.flags.Has(ir.NoSignedZeros) && x.IsZero()
	p.signaling = p.signaling || x.IsSignaling()
	return x
}

// isUnreliable reports whether machines differ in what they make of x.
func (p *floatOp) isUnreliable(x apfloat.Float) bool {
	return p.m.choices == trackAll && (p.flushes && x.IsDenormal() || x.Format() == apfloat.PPCDoubleDouble)
}

// other finishes an operation whose result is not a floating-point number.
func (p *floatOp) other(bits apint.Int) Value {
	switch all := p.m.choices == trackAll; {
	case p.poison, p.unknown && all && p.flags&(ir.NoNaNs|ir.NoInfs) != 0:
		return Poison(bits.Width())
	case p.unknown && p.m.choices != sample:
		return whollyUndef(bits)
	}
	return Int(bits)
}

// result finishes an operation that computes r.
func (p *floatOp) result(r apfloat.Float) Value {
	p.poison = p.poison || p.violates(r)
	if p.m.choices != trackAll {
		return p.other(r.Bits())
	}
	// Flushing looks at a result before it is rounded up to the smallest normal number, or after.
	borderline := p.flushes && r.Abs() == apfloat.SmallestNormal(r.Format(), false)
	p.unknown = p.unknown || p.flags&rewriting != 0 || p.isUnreliable(r) || borderline || p.signaling
	bits, format := r.Bits(), r.Format()
	sign := apint.SignedMin(format.Bits())
	switch {
	case p.poison || p.unknown:
		p.m.approximated = p.m.approximated || p.unknown
		return p.other(bits)
	case r.IsNaN():
		return partlyUndef(bits, sign.Or(apint.LowBits(format.Bits(), format.Precision()-2)))
	case p.signOpen, p.flags.Has(ir.NoSignedZeros) && r.IsZero():
		return partlyUndef(bits, sign)
	}
	return Int(bits)
}

func (m *Machine) floatBinary(f *frame, o *op, x, y Value, t *ir.Type) Value {
	p := m.floatOp(f, o.flags)
	a, b := p.operand(x, t), p.operand(y, t)
	if o.opcode == ir.OpFCmp {
		p.unknown = p.unknown || m.choices == trackAll && o.flags&rewriting != 0
		return p.other(apint.FromBool(arith.FloatCompare(o.in.Predicate(), a, b)))
	}
	// The sign of a zero that is added to something else does not matter.
	p.signOpen = p.signOpen && o.opcode != ir.OpFAdd && o.opcode != ir.OpFSub
	r := arith.Float(o.opcode, a, b)
	if m.choices == trackAll && p.flags.Has(ir.AllowContract) && !p.unknown {
		return p.contracted(o.opcode, a, b, r)
	}
	return p.result(r)
}

func (m *Machine) castFloat(f *frame, o *op, x Value, from, to *ir.Type) Value {
	p := m.floatOp(f, o.flags&ir.FastMath)
	if from.IsFloat() {
		number := p.operand(x, from)
		if x = Float(number); o.opcode == ir.OpFPExt {
			m.rememberWidened(number, to.Format())
		}
	} else {
		p.unknown = x.isUndef()
	}
	bits, poison := arith.Cast(o.opcode, o.flags, x.bits, from, to)
	canFail := to.IsInt() || o.flags.Has(ir.NonNeg) // for some of the numbers that an unknown operand may be
	p.poison = p.poison || poison || canFail && p.unknown && m.choices == trackAll
	if to.IsInt() {
		return p.other(bits)
	}
	return p.result(apfloat.FromBits(to.Format(), bits))
}

func (m *Machine) negate(f *frame, o *op, x Value) Value {
	if x.IsPoison() {
		return x
	}
	x, t := x.asNumber(), o.typ.Scalar()
	return m.holdToFlags(f, o.flags, partlyUndef(apfloat.FromBits(t.Format(), x.bits).Neg().Bits(), x.UndefBits()), t)
}

// passFloat applies the fast-math flags of an operation that only hands a value on.
func (m *Machine) passFloat(f *frame, o *op, v Value) Value {
	if o.flags|f.fastMath == 0 {
		return v
	}
	return mapScalars(v, o.typ, func(v Value, t *ir.Type) Value { return m.holdToFlags(f, o.flags, v, t) })
}

// holdToFlags applies fast-math flags to a value whose bits are otherwise exact.
func (m *Machine) holdToFlags(f *frame, flags ir.Flags, v Value, t *ir.Type) Value {
	if !t.IsFloat() {
		return v
	}
	p := m.floatOp(f, flags)
	p.operand(v, t)
	switch r := p.other(v.bits); {
	case r.IsPoison():
		return r
	case m.choices != trackAll:
	case t.Format() == apfloat.PPCDoubleDouble, flags&rewriting != 0:
		return whollyUndef(v.bits)
	case p.signOpen:
		return partlyUndef(v.bits, v.UndefBits().Or(apint.SignedMin(t.Bits())))
	}
	return v
}
