package interp

import (
	"math/big"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

func (m *Machine) scaled(size int64, t *ir.Type) int64 {
	if m.vscale != 1 && t.IsScalable() {
		return size * int64(m.vscale)
	}
	return size
}

func (m *Machine) storeSize(t *ir.Type) int64 { return m.scaled(m.layout.StoreSize(t), t) }

func (m *Machine) elementOffset(t *ir.Type, i int) int64 {
	switch {
	case t.IsStruct():
		return m.scaled(m.layout.FieldOffset(t, i), t)
	case t.IsArray():
		return int64(i) * m.scaled(m.layout.AllocSize(t.Elem()), t)
	}
	return int64(i) * m.layout.StoreSize(t.Elem())
}

// resolve returns the object that holds size bytes at ptr, alive or not.
func (m *Machine) resolve(ptr Value, size, align int64) (*object, int64) {
	if ptr.rare != nil {
		m.requireDefined(ptr, "the address")
	}
	if ptr.object == nil && m.choices != trackAll {
		ptr = m.pointerAt(ptr.bits)
	}
	o := ptr.object
	switch {
	case o == nil && ptr.bits.IsZero():
		m.stop(Undefined, "access through a null pointer")
	case o == nil:
		m.stop(Undefined, "access to address %#x, which is in no object", ptr.bits.Big())
	}
	at := o.offsetOf(ptr)
	if at < 0 || size < 0 || size > o.size-at {
		m.stop(Undefined, "access to %d bytes at %s is out of bounds: the object has %d bytes",
			uint64(size), o.describe(at), o.size)
	}
	if ptr.bits.Uint64()&uint64(align-1) != 0 || align > o.align && m.floats(ptr) {
		misaligned := m.newStop(Undefined, "%s is not aligned to %d bytes", o.describe(at), align)
		if m.Misaligned == nil {
			panic(misaligned)
		}
		m.Misaligned(misaligned)
	}
	return o, at
}

// access checks that size bytes at ptr may be read or written, and makes their object ready.
func (m *Machine) access(ptr Value, size, align int64, kind ir.Access) (*object, int64) {
	o, at := m.resolve(ptr, size, align)
	switch {
	case o.dead:
		m.stop(Undefined, "access to %s outside its lifetime", o.describe(at))
	case o.readOnly && kind.Writes():
		m.stop(Undefined, "write to the constant %s", o.describe(at))
	case o.cells == nil:
		m.materialize(o)
	}
	if len(m.guards) > 0 {
		m.checkGuards(o, kind)
	}
	if w := m.wave; w != nil {
		w.races.note(w, o, at, size, kind)
	}
	if m.trial != nil {
		m.trial.noteAccess(m, o, at, size, kind)
	}
	return o, at
}

func (m *Machine) load(ptr Value, t *ir.Type, size, align int64) Value {
	if o := ptr.object; o != nil && o.dead && (o.kind == stackObject && m.isOnStack(o) || m.choices == sample) {
		m.resolve(ptr, size, align)
		return m.poison(t)
	}
	if size == 0 {
		return m.fill(t, nil)
	}
	o, at := m.access(ptr, size, align, ir.Ref)
	if o.shared != nil {
		m.trial.world.settle(m, o, at, t)
	}
	if m.trial != nil {
		m.trial.noteVolatile(m, ptr, size, ir.Ref)
	}
	if t.IsInt() {
		return m.decodeScalar(&o.contents, at, t.Bits(), false)
	}
	return m.decode(&o.contents, at, t)
}

// isOnStack reports whether the function that allocated o is still running.
func (m *Machine) isOnStack(o *object) bool {
	for i := len(m.stack) - 1; i >= 0 && m.stack[i].serial >= o.serial; i-- {
		if m.stack[i] == o {
			return true
		}
	}
	return false
}

func (m *Machine) store(ptr, v Value, t *ir.Type, size, align int64) {
	if size == 0 {
		return
	}
	o, at := m.access(ptr, size, align, ir.Mod)
	m.encode(&o.contents, at, v, t)
	if m.trial != nil {
		m.checkCapture(v, t, o)
		if v.hasPoison() && (size < o.size && o.movable || v.Elems() != nil) {
			m.doubt() // Optimizers widen accesses and copy memory as integers, although that spreads poison.
		}
		m.trial.noteVolatile(m, ptr, size, ir.Mod)
	}
}

// isPacked reports whether t is a vector whose lanes do not start on bytes.
func (m *Machine) isPacked(t *ir.Type) bool { return t.IsVector() && m.layout.ScalarBits(t)%8 != 0 }

func (m *Machine) scalarWidth(t *ir.Type) int {
	width := m.layout.ScalarBits(t)
	if width == 0 {
		m.stop(Unsupported, "a value of an opaque type in memory")
	}
	return width
}

func (m *Machine) decode(c *contents, at int64, t *ir.Type) Value {
	switch {
	case m.isPacked(t):
		return m.unpack(m.pack(m.decodeScalar(c, at, m.length(t)*t.Bits(), false)), t)
	case t.IsVector() || t.IsAggregate():
		return generate(m.length(t), func(i int) Value { return m.decode(c, at+m.elementOffset(t, i), t.At(i)) })
	}
	v := m.decodeScalar(c, at, m.scalarWidth(t), t.IsPtr())
	if t.IsFloat() && t.Format() == apfloat.X87 && v.bits.Bit(63) == v.bits.Extract(15, 64).IsZero() {
		m.doubt() // The leading bit contradicts the exponent, and constants do not keep such encodings.
	}
	return m.withHalvesInOrder(v, t)
}

// withHalvesInOrder converts between a ppc_fp128 and the integer that has the same bytes in memory. Its larger half,
// which is in the low bits, comes first in either byte order. Any other value stays as it is.
func (m *Machine) withHalvesInOrder(v Value, t *ir.Type) Value {
	if !m.layout.BigEndian() || !t.IsFloat() || t.Format() != apfloat.PPCDoubleDouble || v.IsPoison() {
		return v
	}
	const halfBits = 64
	swapped := func(n apint.Int) apint.Int { return n.Shl(halfBits).Or(n.LShr(halfBits)) }
	return partlyUndef(swapped(v.bits), swapped(v.UndefBits()))
}

// significance returns the rank of byte i of n in the number that they form.
func (m *Machine) significance(i, n int) int {
	if m.layout.BigEndian() {
		return n - 1 - i
	}
	return i
}

func (m *Machine) decodeScalar(c *contents, at int64, width int, isPointer bool) Value {
	cells := c.cells[at : at+int64(width+7)/8]
	var data, undef uint64
	for i, cell := range cells {
		if cell.state == poisonCell {
			return Poison(width)
		}
		shift := 8 * uint(m.significance(i, len(cells)))
		data, undef = data|uint64(cell.data)<<shift, undef|uint64(cell.undef)<<shift
	}
	if undef == 0 && width == 8*len(cells) && width <= 64 && !isPointer && c.owners == nil {
		return Int(apint.New(width, data))
	}
	bits, mask := apint.New(8*len(cells), data), apint.New(8*len(cells), undef)
	if len(cells) > 8 {
		bits = m.wideNumber(cells, func(c cell) byte { return c.data })
		mask = m.wideNumber(cells, func(c cell) byte { return c.undef })
	}
	if m.choices == trackAll && bits.AndNot(mask).ActiveBits() > width {
		return Poison(width) // It was not stored with this type.
	}
	v := partlyUndef(bits.Trunc(width), mask.Trunc(width))
	if isPointer || m.choices == trackAll && c.owners != nil {
		return m.withOwner(v, c, at, isPointer)
	}
	return v
}

func (m *Machine) wideNumber(cells []cell, part func(cell) byte) apint.Int {
	bytes := make([]byte, len(cells))
	for i, c := range cells {
		bytes[len(cells)-1-m.significance(i, len(cells))] = part(c)
	}
	return apint.FromBig(8*len(cells), new(big.Int).SetBytes(bytes))
}

// withOwner restores what a loaded value points into.
func (m *Machine) withOwner(v Value, c *contents, at int64, isPointer bool) Value {
	n := int64(v.bits.Width()+7) / 8
	owner, whole, floats := c.owner(at), v.rare == nil, false
	for i := range n {
		o := c.owner(at + i)
		whole = whole && o == owner && int64(c.cells[at+i].fragment) == n-1-i
		floats = floats || m.floats(Value{object: o})
	}
	switch {
	case whole && owner != nil && (isPointer || floats && owner.address>>(v.bits.Width()-1) == 0):
		return Value{bits: v.bits, object: owner}
	case floats:
		return whollyUndef(v.bits)
	case isPointer && v.rare == nil:
		return m.pointerAt(v.bits)
	}
	return v
}

func (m *Machine) encode(c *contents, at int64, v Value, t *ir.Type) {
	switch v = m.withHalvesInOrder(v, t); {
	case v.rare == nil && v.bits.Width() > 0:
		m.encodeScalar(c, at, v)
	case m.isPacked(t):
		p := m.pack(v)
		m.encodeScalar(c, at, m.unpack(p, t.Context().Int(p.bits.Width())))
	case v.Elems() != nil:
		if t.IsAggregate() && m.choices == trackAll {
			// The padding becomes undef. But optimizers split such a store into its fields, which leaves the padding
			// as it was, even if that is poison.
			c.fill(at, m.storeSize(t), cell{state: poisonCell})
		}
		for i, elem := range v.Elems() {
			m.encode(c, at+m.elementOffset(t, i), elem, t.At(i))
		}
	default:
		m.scalarWidth(t)
		m.encodeScalar(c, at, v)
	}
}

func (m *Machine) encodeScalar(c *contents, at int64, v Value) {
	n := (v.bits.Width() + 7) / 8
	if v.IsPoison() {
		c.fill(at, int64(n), cell{state: poisonCell})
		return
	}
	bits, undef := v.bits, v.UndefBits()
	if spare := 8*n - bits.Width(); spare > 0 && m.choices == trackAll {
		undef = undef.ZExt(8 * n).Or(apint.HighBits(8*n, spare))
	}
	var data, mask uint64
	for rank := range n {
		if rank == 0 {
			data, mask = bits.Uint64(), undef.Uint64()
		} else if rank%8 == 0 {
			data, mask = bits.LShr(8*rank).Uint64(), undef.LShr(8*rank).Uint64()
		}
		i := m.significance(rank, n)
		c.cells[at+int64(i)] = cell{data: byte(data), undef: byte(mask), fragment: uint8(n - 1 - i)}
		data, mask = data>>8, mask>>8
	}
	c.setOwner(at, int64(n), v.object)
}

// byteCount returns a length, as a number that is out of any object's bounds if it is huge.
func (m *Machine) byteCount(v Value) int64 { return int64(m.number(v, "the length").Limited(1 << 62)) }

func (m *Machine) readable(ptr Value, n int64) (*object, int64) {
	o, at := m.access(ptr, n, 1, ir.Ref)
	if m.spend(n / 16); o.shared != nil {
		m.trial.world.settleBytes(o, at, n)
	}
	return o, at
}

func (m *Machine) copyBytes(to, from Value, n int64, mayOverlap bool) {
	if n == 0 {
		return
	}
	source, start := m.readable(from, n)
	target, at := m.access(to, n, 1, ir.Mod)
	if !mayOverlap && source == target && start != at && max(start-at, at-start) < n {
		m.stop(Undefined, "the source and the destination overlap")
	}
	target.copyFrom(at, &source.contents, start, n)
}

func (m *Machine) setBytes(to, v Value, n int64) {
	if n == 0 {
		return
	}
	o, at := m.access(to, n, 1, ir.Mod)
	m.spend(n / 16)
	with := cell{data: byte(v.bits.Uint64()), undef: byte(v.asNumber().UndefBits().Uint64())}
	if v.IsPoison() {
		with = cell{state: poisonCell}
		m.doubt()
	}
	o.fill(at, n, with)
}

func (m *Machine) writeBytes(to Value, data []byte) {
	if len(data) == 0 {
		return
	}
	o, at := m.access(to, int64(len(data)), 1, ir.Mod)
	for i, b := range data {
		o.cells[at+int64(i)] = cell{data: b}
	}
	o.setOwner(at, int64(len(data)), nil)
}

// readByte returns a byte that the C library depends on.
func (m *Machine) readByte(ptr Value, offset int64) byte {
	m.spend(1)
	o, at := m.readable(advance(ptr, offset), 1)
	return byte(m.number(m.decodeScalar(&o.contents, at, 8, false), "a byte that the library reads").Uint64())
}
