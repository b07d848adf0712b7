package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// floats reports whether this run must allow for v's object lying elsewhere.
func (m *Machine) floats(v Value) bool {
	return m.choices == trackAll && v.object != nil && v.object.movable
}

func (m *Machine) offsetPointer(f *frame, o *op, lane int) Value {
	ptr := f.regs[o.args[0]].lane(lane)
	width := m.layout.IndexBits(o.typ.AddrSpace())
	nusw, nuw, inBounds := o.flags.Has(ir.NUSW), o.flags.Has(ir.NUW), o.flags.Has(ir.InBounds)
	address, total := ptr.bits.Trunc(width), apint.Zero(width)
	poison, undef := ptr.IsPoison(), ptr.isUndef()
	for i, step := range o.steps {
		index := f.regs[o.args[i+1]].lane(lane)
		poison, undef = poison || index.IsPoison(), undef || !index.isPlain()
		offset, wraps := m.stepOffset(step, index.bits, width, o.flags)
		if poison = poison || wraps; offset.IsZero() {
			continue
		}
		next, carries := address.UAddOverflow(offset)
		sum, overflows := total.SAddOverflow(offset)
		wrapsSigned := overflows || carries != offset.IsNegative()
		leavesObject := inBounds && (!m.isInBounds(ptr, address) || !m.isInBounds(ptr, next))
		breaksFlags := nuw && carries || nusw && wrapsSigned || leavesObject
		poison = poison || breaksFlags
		address, total = next, sum
	}
	if width < ptr.bits.Width() {
		address = ptr.bits.Insert(address, 0)
	}
	switch moved := (Value{bits: address, object: ptr.object}); {
	case poison, o.flags != 0 && (undef && m.choices == trackAll || m.floats(moved) && !moved.object.spans(moved)):
		return Poison(address.Width())
	case undef:
		return whollyUndef(address)
	default:
		return moved
	}
}

// stepOffset returns what one index adds to an address, and whether computing it breaks a flag.
func (m *Machine) stepOffset(step gepStep, index apint.Int, width int, flags ir.Flags) (offset apint.Int, wraps bool) {
	if step.scalable {
		step.stride, step.offset = step.stride*int64(m.vscale), step.offset*int64(m.vscale)
	}
	if step.stride == 0 || index.IsZero() {
		return apint.NewSigned(width, step.offset), false
	}
	nusw, nuw := flags.Has(ir.NUSW), flags.Has(ir.NUW)
	wraps = index.Width() > width && (nusw && index.SignificantBits() > width || nuw && index.ActiveBits() > width)
	index, stride := index.SExtOrTrunc(width), apint.NewSigned(width, step.stride)
	offset, overflows := index.SMulOverflow(stride)
	_, carries := index.UMulOverflow(stride)
	return offset, wraps || nusw && overflows || nuw && carries
}

// isInBounds reports whether an address is in, or just after, the object of ptr.
// Some object that the run does not know of may lie at a bare address.
func (m *Machine) isInBounds(ptr Value, address apint.Int) bool {
	if ptr.object == nil {
		return m.choices == sample || m.choices == trackUndef && !ptr.bits.IsZero()
	}
	return ptr.object.spans(Value{bits: address})
}

// compared leaves of a pointer what an icmp sees: as many bits as an index has. To extend their sign
// keeps both orders.
func (m *Machine) compared(ptr Value, t *ir.Type) Value {
	if width := m.layout.IndexBits(t.AddrSpace()); ptr.isPlain() && width < ptr.bits.Width() {
		ptr.bits = ptr.bits.Trunc(width).SExt(ptr.bits.Width())
	}
	return ptr
}

func (m *Machine) comparePointers(p ir.Predicate, flags ir.Flags, x, y Value) Value {
	r := m.compareInts(p, flags, x, y)
	if r.IsPoison() || !m.floats(x) && !m.floats(y) {
		return r
	}
	isInside := func(v Value) bool {
		return v.object != nil && !v.object.dead && v.object.spans(v) && v.object.offsetOf(v) < v.object.size
	}
	var certain bool
	switch {
	case flags != 0:
		return Poison(1)
	case x.rare != nil || y.rare != nil || p.IsSigned():
	case x.object == y.object:
		certain = p.IsEquality() || x.object.spans(x) && x.object.spans(y)
	case x.isPlain() && x.bits.IsZero():
		certain = y.object.spans(y)
	case y.isPlain() && y.bits.IsZero():
		certain = x.object.spans(x)
	default:
		// Constants can be merged with one another.
		certain = p.IsEquality() && isInside(x) && isInside(y) && (!x.object.readOnly || !y.object.readOnly)
	}
	return partlyUndef(r.bits, apint.FromBool(!certain))
}

func (m *Machine) castPointer(opcode ir.Opcode, x Value, from, to *ir.Type) Value {
	width := m.layout.ScalarBits(to)
	if opcode == ir.OpAddrSpaceCast {
		return m.castAddrSpace(x, width)
	}
	if m.trial != nil && (m.layout.IsNonIntegral(from) || m.layout.IsNonIntegral(to)) {
		m.stop(Unsupported, "the integer value of a non-integral pointer")
	}
	if !m.floats(x) {
		x.object = nil
	} else if width == x.bits.Width() {
		return x
	}
	x = x.asNumber()
	r := partlyUndef(x.bits.ZExtOrTrunc(width), x.UndefBits().ZExtOrTrunc(width))
	if opcode != ir.OpIntToPtr || r.rare != nil {
		return r
	}
	return m.pointerAt(x.bits.ZExtOrTrunc(width))
}

// castAddrSpace keeps the address: all address spaces are windows on one memory.
func (m *Machine) castAddrSpace(x Value, width int) Value {
	switch {
	case x.isUndef():
		return whollyUndef(apint.Zero(width))
	case x.object == nil:
		return m.either(x.bits.ZExtOrTrunc(width)) // Null need not stay null.
	case x.bits.ActiveBits() > width:
		m.stop(Unsupported, "an address that does not fit the other address space")
	}
	return Value{bits: x.bits.ZExtOrTrunc(width), object: x.object}
}
