package interp

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

// laneIndex returns the lane that index selects, or -1 if the result is poison.
func laneIndex(index Value, lanes int) int {
	if !index.isPlain() || index.bits.ShiftAmount() >= lanes {
		return -1
	}
	return index.bits.ShiftAmount()
}

func (m *Machine) extractElement(vector, index Value, t *ir.Type) Value {
	if i := laneIndex(index, len(vector.Elems())); i >= 0 {
		return vector.Elems()[i]
	}
	return m.poison(t)
}

func (m *Machine) insertElement(vector, elem, index Value, t *ir.Type) Value {
	if i := laneIndex(index, m.length(t)); i >= 0 {
		return insertValue(vector, elem, []int{i})
	}
	return m.poison(t)
}

func insertValue(aggregate, member Value, path []int) Value {
	if len(path) == 0 {
		return member
	}
	elems := slices.Clone(aggregate.Elems())
	elems[path[0]] = insertValue(elems[path[0]], member, path[1:])
	return Aggregate(elems)
}

func (m *Machine) shuffle(x, y Value, o *op) Value {
	mask, n := o.in.Mask(), len(x.Elems())
	return generate(m.length(o.typ), func(i int) Value {
		switch lane := mask[i%len(mask)]; {
		case lane == ir.PoisonLane:
			return m.poison(o.typ.Elem())
		case lane < n:
			return x.Elems()[lane]
		default:
			return y.Elems()[lane-n]
		}
	})
}

// packed is the bits of a value side by side, as a bitcast sees them.
type packed struct{ bits, undef, poison apint.Int }

func (m *Machine) lanePosition(lane, width, total int) int {
	if m.layout.BigEndian() {
		return total - (lane+1)*width
	}
	return lane * width
}

func (m *Machine) pack(v Value) packed {
	lanes := max(len(v.Elems()), 1)
	width := v.lane(0).bits.Width()
	zero := apint.Zero(lanes * width)
	p := packed{zero, zero, zero}
	for i := range lanes {
		lane, at := v.lane(i).asNumber(), m.lanePosition(i, width, lanes*width)
		if p.bits = p.bits.Insert(lane.bits, at); lane.IsPoison() {
			p.poison = p.poison.Insert(apint.AllOnes(width), at)
		} else if lane.isUndef() {
			p.undef = p.undef.Insert(lane.UndefBits(), at)
		}
	}
	return p
}

func (m *Machine) unpack(p packed, t *ir.Type) Value {
	width := m.layout.ScalarBits(t)
	lane := func(i int) Value {
		at := m.lanePosition(i, width, p.bits.Width())
		if !p.poison.Extract(width, at).IsZero() {
			return Poison(width)
		}
		return partlyUndef(p.bits.Extract(width, at), p.undef.Extract(width, at))
	}
	if t.IsVector() {
		return generate(m.length(t), lane)
	}
	return lane(0)
}

func (m *Machine) bitCast(v Value, from, to *ir.Type) Value {
	switch {
	case m.layout.ScalarBits(from) == 0 || m.layout.ScalarBits(to) == 0:
		m.stop(Unsupported, "a bitcast of an opaque type")
	case to.Scalar().IsPtr() && to.IsVector():
		return generate(m.length(to), v.lane)
	case to.IsPtr():
		return v.lane(0)
	}
	if from.Format() == apfloat.PPCDoubleDouble || to.Format() == apfloat.PPCDoubleDouble {
		m.doubt() // Which double comes first depends on the target.
	}
	// A bitcast gives what a store and a load would.
	return m.withHalvesInOrder(m.unpack(m.pack(m.withHalvesInOrder(v, from)), to), to)
}
