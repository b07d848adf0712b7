package fuzz

import (
	"math"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// maxLanes keeps lane-by-lane changes away from huge vectors.
const maxLanes = 64

func (m mutator) someConstant(in *ir.Instr) (*ir.Use, ir.Constant) {
	use := m.someOperand(in)
	if use == nil {
		return nil, nil
	}
	c, _ := use.Value().(ir.Constant)
	return use, c
}

func (m mutator) changeConstant(in *ir.Instr) bool {
	use, c := m.someConstant(in)
	if c != nil {
		use.Set(m.constantNear(c))
	}
	return c != nil
}

// changeLane makes one lane of a constant vector differ from the others. Most often it becomes poison or undef.
func (m mutator) changeLane(in *ir.Instr) bool {
	use, c := m.someConstant(in)
	if c == nil || !c.Type().IsFixedVector() || c.Type().Len() > maxLanes {
		return false
	}
	lanes := make([]ir.Constant, c.Type().Len())
	for i := range lanes {
		if lanes[i] = ir.Element(c, i); lanes[i] == nil {
			return false
		}
	}
	i, t := m.IntN(len(lanes)), c.Type().Elem()
	lanes[i] = oneOf(m.Rand, []ir.Constant{ir.Poison(t), ir.Poison(t), ir.Undef(t), m.constantNear(lanes[i])})
	use.Set(ir.Vector(lanes...))
	return true
}

// constantNear returns a constant of c's type: a corner of that type, or a neighbour of c or of another constant.
func (m mutator) constantNear(c ir.Constant) ir.Constant {
	const undefinedEvery = 12
	t := c.Type()
	switch {
	case m.IntN(undefinedEvery) == 0:
		return oneOf(m.Rand, []ir.Constant{ir.Poison(t), ir.Undef(t)})
	case t.Scalar().IsFloat():
		return ir.Float(t, oneOf(m.Rand, floatCorners[:])*oneOf(m.Rand, []float64{1, -1}))
	case !t.Scalar().IsInt():
		return ir.Zero(t)
	}
	if old, ok := match.Int(c); ok && m.IntN(2) == 0 {
		return ir.IntOf(t, m.neighbour(old))
	}
	return ir.IntOf(t, m.integer(t.Bits()))
}

var floatCorners = [...]float64{
	0, 1, 2, 0.5, 3, 0.1, 255, 256, 1 << 24, 1 << 31, 1 << 53, math.Inf(1), math.NaN(),
	math.MaxFloat32, math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64, 0x1p-126, 0x1p-1022,
}

func (m mutator) neighbour(x apint.Int) apint.Int {
	flipped := x.Xor(apint.OneBit(x.Width(), m.IntN(x.Width())))
	return oneOf(m.Rand, []apint.Int{x.Inc(), x.Dec(), x.Neg(), x.Not(), x.Shl(1), x.LShr(1), flipped})
}

// integer returns a corner of a width, or a number that the function mentions, or one near either.
func (m mutator) integer(width int) apint.Int {
	bit := m.IntN(width)
	choices := []apint.Int{
		apint.Zero(width), apint.One(width), apint.AllOnes(width), apint.SignedMin(width), apint.SignedMax(width),
		apint.OneBit(width, bit), apint.LowBits(width, bit), apint.HighBits(width, bit),
		apint.New(width, uint64(width-1)), apint.New(width, uint64(bit)), apint.NewSigned(width, m.Int64N(17)-8),
	}
	for in := range m.function.Instrs {
		for _, operand := range in.Operands {
			if n, ok := match.Int(operand); ok {
				choices = append(choices, n.SExtOrTrunc(width))
			}
		}
	}
	if m.IntN(4) == 0 {
		return m.neighbour(oneOf(m.Rand, choices))
	}
	return oneOf(m.Rand, choices)
}
