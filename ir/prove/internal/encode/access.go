package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

func (s *side) alloca(in *ir.Instr) scalar {
	t, space := in.AllocatedType(), in.Type().AddrSpace()
	if t.IsScalable() || in.Marked(ir.MarkInAlloca) || in.Marked(ir.MarkSwiftError) {
		unsupported("an alloca that is scalable, inalloca or swifterror")
	}
	each, count := s.constantSize(s.layout.AllocSize(t), space), s.use(in.Operand(0))
	if !count[0].bits.IsConst() || !count[0].poison.IsFalse() {
		s.doubt(s.poisonOf(count...), "an alloca of a size that is poison")
	}
	n := s.requireDefined(count)[0].bits
	size := n.ZExt(each.Width).Mul(each)
	// No stack has room for half of the address space.
	overflows := n.Fits(each.Width, false).Not().Or(term.Overflows(term.Mul, n.ZExt(each.Width), each, false))
	isTooLarge := overflows.Or(size.Sign())
	s.doubt(isTooLarge, "an alloca that no stack has room for")
	s.undefinedIf(isTooLarge)
	o := &object{name: "%" + in.Name(), size: isTooLarge.Ite(size.Int(0), size), align: in.Align(), isAnonymous: true}
	for user := range in.Users() {
		o.isScoped = o.isScoped || user.Intrinsic() == intrinsic.LifetimeStart
		// This only helps to pair the objects that callees see.
		isAccess := user.Is(ir.OpLoad) || user.Is(ir.OpStore) && user.Operand(0) != in
		o.isAnonymous = o.isAnonymous && (isAccess || user.IsLifetimeMarker())
	}
	isScoped := o.isScoped
	ptr := s.pointerTo(s.allocate(o, space).object)
	s.change(memory{kind: lifetimeChange, at: ptr.location(), cond: s.Bool(!isScoped)})
	return ptr
}

func (s *side) markLifetime(ptr scalar, starts bool) {
	if !ptr.poison.IsTrue() {
		s.change(memory{kind: lifetimeChange, at: ptr.location(), cond: s.Bool(starts)})
		s.change(memory{kind: fillChange, at: ptr.location(), cells: []cell{s.undefCell()}})
	}
}

// spaceOf returns the address space that pointers of this width are taken to be in.
func (s *side) spaceOf(ptr scalar) int { return s.spaces[ptr.bits.Width] }

// isDereferenceable returns whether size bytes at ptr lie in an object that can be read without a fault.
func (s *side) isDereferenceable(ptr scalar, size *term.Term) *term.Term {
	width := ptr.bits.Width
	isStack := s.is(ptr.block, func(o *object) bool { return o.isLocal && !o.isHeap })
	isThere := s.holds(ptr, s.spaceOf(ptr), size.ZExt(width)).And(isStack.Or(s.isAliveIn(s.memory, ptr.block)))
	return size.IsZero().Or(size.Fits(width, false).And(isThere))
}

// access checks that size bytes at a defined pointer may be read or written.
func (s *side) access(ptr scalar, size *term.Term, align int64, kind ir.Access) {
	isAllowed := s.isDereferenceable(ptr, size).And(s.isAligned(ptr, align))
	if kind.Writes() {
		isAllowed = isAllowed.And(s.isReadOnly(ptr.block).Not(), s.isAliveIn(s.memory, ptr.block))
	}
	s.undefinedIf(size.NonZero().And(isAllowed.Not()))
	if !s.isLocal(ptr.block).IsTrue() {
		s.accessed[ptr.bits.Width] |= kind
	}
	s.when(size.NonZero(), func() { s.holdAccessToPromises(ptr, size.ZExt(ptr.bits.Width), kind) })
}

// requireIntegerLayout gives up on a type whose bytes are not in the order of the integer of its bits. The larger half
// of a ppc_fp128 comes first on a big-endian target too.
func (w *world) requireIntegerLayout(t *ir.Type) {
	if w.layout.BigEndian() && t.Scalar().IsFloat() && t.Format() == apfloat.PPCDoubleDouble {
		unsupported("the byte order of ppc_fp128")
	}
}

// eachPart yields the parts in which a value lies in memory: each scalar, but a vector of lanes that are not whole
// bytes in one.
func (w *world) eachPart(t *ir.Type, v value, offset int64, yield func(offset int64, t *ir.Type, v value)) {
	if !t.IsAggregate() && (!t.IsVector() || w.width(t)%8 != 0) {
		w.requireIntegerLayout(t)
		yield(offset, t, v)
		return
	}
	for i := 0; len(v) > 0; i++ {
		n, at := len(scalarTypes(t.At(i))), int64(i)*w.layout.StoreSize(t.At(i))
		if t.IsStruct() {
			at = w.layout.FieldOffset(t, i)
		} else if t.IsArray() {
			at = int64(i) * w.layout.AllocSize(t.Elem())
		}
		w.eachPart(t.At(i), v[:n], offset+at, yield)
		v = v[n:]
	}
}

// padding returns what lies between the fields of an aggregate. It is undef, but optimizers take it for poison.
func (s *side) padding() cell {
	s.approximate("padding")
	c := s.undefCell()
	c.poison = s.Bool(s.isOld && s.Refuting)
	return c
}

// cellsOf returns the bytes of a part, in the order of their addresses.
func (s *side) cellsOf(part value) []cell {
	x, integer := part[0], s.fn.Context().Int(len(part)*part[0].bits.Width)
	if len(part) > 1 {
		x = s.bitCast(part, integer)[0]
	}
	cells := make([]cell, (x.bits.Width+7)/8)
	for i := range cells {
		c := s.plainCell(x.bits.ZExt(8*len(cells)).Extract(8*i, 8))
		if isUndef := x.bits.Op == term.Var && x.bits.Tags&term.Undef != 0; isUndef {
			c = s.undefCell()
		} else if x.isPointer() {
			// A pointer that its address alone would give is stored as that integer, as null is.
			isNamed := s.is(x.block, func(*object) bool { return true })
			c.isPointer = isNamed.Or(s.sameBlock(x.block, s.pointerFrom(x.bits, s.spaceOf(x)).block).Not())
			c.block, c.via = x.block, x.via
		}
		c.poison, c.isPadded = x.poison, s.Bool(8*(i+1) > x.bits.Width)
		c.isPaddedHere = c.isPadded
		cells[i] = c
	}
	if len(part) > 1 {
		s.confinePoison(cells, part, integer)
	}
	if s.layout.BigEndian() {
		slices.Reverse(cells)
	}
	return cells
}

func (s *side) storeInstruction(in *ir.Instr) {
	v, t := s.use(in.Operand(0)), in.AccessType()
	ptr := s.accessedPointer(in)
	if !in.IsVolatile() {
		s.store(ptr, v, t, in.Align())
		return
	}
	s.volatileAccess(in, ptr, v)
	s.when(s.isDevice(ptr).Not(), func() { s.store(ptr, v, t, in.Align()) })
}

func (s *side) accessedPointer(in *ir.Instr) scalar {
	if in.IsAtomic() {
		unsupported("an atomic %s", in.Op())
	}
	if len(scalarTypes(in.AccessType())) == 0 {
		s.doubt(s.yes, "an access to no bytes")
	}
	ptr := s.useDefined(in.Pointer())
	s.holdToAliasMetadata(in, ptr)
	return ptr
}

// isDevice returns whether something that is no object answers a volatile access, which then has no fault and does
// nothing to memory. A proof must allow for that at any address, null included.
func (s *side) isDevice(ptr scalar) *term.Term {
	isObject := s.is(ptr.block, func(*object) bool { return true })
	if s.Refuting || isObject.IsTrue() {
		return s.no
	}
	s.approximate("a volatile access outside any object")
	return isObject.Not().And(s.Apply(fmt.Sprint("device at ", ptr.bits.Width), 1, ptr.bits))
}

// volatileAccess makes an access an event.
func (s *side) volatileAccess(in *ir.Instr, ptr scalar, stored value) (token *term.Term) {
	s.doubt(s.isLocal(ptr.block), "a volatile access to a local object")
	isRestricted := s.fn.MemoryEffects() != ir.AnyMemoryEffects
	s.perhapsUndefinedIf(s.Bool(isRestricted), "a volatile access under a memory attribute")
	s.perhapsUndefinedIf(s.Bool(s.newlyPromises(ir.AttrNoSync)), "a volatile access under nosync")
	hidesAddress := func(attrs *ir.AttrSet) bool { return ir.CaptureAddress&^attrs.Captures().Other != 0 }
	s.perhapsUndefinedIf(s.isBasedOnNew(ptr, hidesAddress), "a volatile access, which captures its address")
	e := &invocation{name: "a volatile " + in.Op().String(), signature: shape(in.AccessType())}
	e.args, e.types = []value{{ptr}}, []*ir.Type{in.Pointer().Type()}
	if stored != nil {
		e.args, e.types = append(e.args, stored), append(e.types, in.AccessType())
	}
	token = s.record(e)
	s.halt(s.did(token, "never ends"), s.no, token, "stops at "+e.name)
	return token
}

func (s *side) store(ptr scalar, v value, t *ir.Type, align int64) {
	size := s.layout.StoreSize(t)
	s.access(ptr, s.Int(64, size), align, ir.Mod)
	if t.IsAggregate() && int64(s.dataBytes(t, v)) < size {
		s.change(memory{kind: fillChange, at: ptr.location(), length: ptr.bits.Int(size), cells: []cell{s.padding()}})
	}
	s.eachPart(t, v, 0, func(offset int64, t *ir.Type, part value) {
		if part[0].isPointer() {
			s.mayEscape(part[0])
			// Even from a local object it may be copied to the outside, or read by a callee.
			s.perhapsUndefinedIf(s.isNewlyRestricted(part[0], true), "a new promise about a pointer that is stored")
			s.capture(part[0], s.isLocal(ptr.block).Not(), "a store", ptr.bits.Plus(offset))
		}
		at := ptr.location().plus(offset)
		s.change(memory{kind: storeChange, at: at, cells: s.cellsOf(part), stored: part[0], typ: t})
		s.stores = append(s.stores, s.memory)
	})
}

func (s *side) dataBytes(t *ir.Type, v value) (total int64) {
	s.eachPart(t, v, 0, func(_ int64, t *ir.Type, _ value) { total += s.layout.StoreSize(t) })
	return total
}

func (s *side) loadInstruction(in *ir.Instr) value {
	ptr := s.accessedPointer(in)
	var v value
	if in.IsVolatile() {
		token := s.volatileAccess(in, ptr, nil)
		size := s.Int(64, s.layout.StoreSize(in.Type()))
		s.when(s.isDevice(ptr).Not(), func() { s.access(ptr, size, in.Align(), ir.Ref) })
		v = s.answer(in.Type(), token, s.firstOutcome())
	} else {
		v = s.load(ptr, in.Type(), in.Align())
	}
	if !s.isLocal(ptr.block).IsTrue() {
		s.notes = append(s.notes, note{when: s.here(), ptr: ptr, typ: in.Type(), value: v})
	}
	return v
}

func (s *side) load(ptr scalar, t *ir.Type, align int64) (v value) {
	s.access(ptr, s.Int(64, s.layout.StoreSize(t)), align, ir.Ref)
	s.eachPart(t, fill(t, s.poison), 0, func(offset int64, t *ir.Type, _ value) {
		at := ptr.location().plus(offset)
		v = append(v, s.ownUse(s.partIn(s.memory, at, t, map[*memory]value{}), at)...)
	})
	isPoison := s.isDeadLocal(ptr).Or(s.readsBeforeWriting(ptr), s.readsUninitialized(ptr, t))
	return v.each(func(x scalar) scalar { return x.poisonIf(isPoison) })
}

// isDeadLocal is for a read. A stack object is poison outside its lifetime, and any other read of a dead object is
// undefined already.
func (s *side) isDeadLocal(ptr scalar) *term.Term {
	return s.isLocal(ptr.block).And(s.isAliveIn(s.memory, ptr.block).Not())
}

// ownUse is [side.anotherUse] for what has been read at a location.
func (s *side) ownUse(v value, at location) value {
	return v.rewritten(term.NewRewriter(term.Undef, func(t *term.Term) *term.Term {
		switch {
		case t == s.memoryPick:
			return s.newPick("memory", fmt.Sprint(at.address.ID))
		case t.Op == term.Var:
			return s.newChoice(t.Width, term.Undef, s.choiceOf[t])
		}
		return t
	}))
}

// partIn reads a part. Where it certainly was stored as one, it is taken as it was, and not put together from bytes.
func (s *side) partIn(m *memory, at location, t *ir.Type, done map[*memory]value) value {
	size := s.layout.StoreSize(t)
	for ; m != nil && m.kind != joinChange && !t.IsVector(); m = m.before {
		if m.kind == storeChange && m.at == at && m.typ == t {
			return value{m.stored}
		}
		if s.Spend(1); !s.misses(m, at, size) {
			break
		}
	}
	switch {
	case done[m] != nil:
	case m != nil && m.kind == joinChange:
		done[m] = chooseValue(m.cond, s.partIn(m.before, at, t, done), s.partIn(m.other, at, t, done))
	default:
		cells := make([]cell, size)
		for i := range cells {
			cells[i] = s.cellIn(m, at.plus(int64(i)))
		}
		done[m] = s.assemble(cells, t)
	}
	return done[m]
}

func (s *side) misses(m *memory, at location, size int64) bool {
	for i := range size {
		if !s.covers(m, at.plus(i)).IsFalse() {
			return false
		}
	}
	return true
}

// bitsOf returns the bits of a cell for one use.
func (s *side) bitsOf(c cell) *term.Term {
	if c.undef.IsFalse() {
		return c.bits
	}
	return c.undef.Ite(s.undefBits(8), c.bits)
}

// assemble is the inverse of [side.cellsOf].
func (s *side) assemble(cells []cell, t *ir.Type) value {
	if s.layout.BigEndian() {
		slices.Reverse(cells)
	}
	width := int(s.layout.SizeInBits(t))
	x := scalar{poison: s.no}
	var poisonBits *term.Term
	for i, c := range cells {
		isMisread := s.isMisread(c, min(width-8*i, 8))
		spoilt := isMisread.Ite(c.bits.Int(-1), c.poisonBits())
		if i == 0 {
			x.bits, poisonBits = s.bitsOf(c), spoilt
		} else {
			x.bits, poisonBits = s.bitsOf(c).Concat(x.bits), spoilt.Concat(poisonBits)
		}
		x = x.poisonIf(c.poison.Or(isMisread))
		if !t.IsPtr() {
			s.doubt(c.isPointer.And(s.isLocal(c.block)), "the bytes of a pointer to a local object")
		}
	}
	if x.bits = x.bits.Trunc(width); t.IsPtr() {
		return value{s.withProvenance(x, cells, t.AddrSpace())}
	}
	if t.IsVector() {
		return s.unpackLanes(x, poisonBits.Trunc(width), t)
	}
	return s.bitCast(value{x}, t)
}

// withProvenance makes a pointer of bytes. Unless they all point into one object, they count as an integer.
func (s *side) withProvenance(x scalar, cells []cell, space int) scalar {
	isWhole, isUndef := s.yes, s.yes
	for _, c := range cells {
		isWhole, isUndef = isWhole.And(c.isPointer, s.sameBlock(c.block, cells[0].block)), isUndef.And(c.undef)
	}
	isInteger := isWhole.Not().And(x.bits.NonZero(), x.poison.Not(), cells[0].undef.Not())
	x.block = isWhole.Ite(cells[0].block, s.makePointer(x.bits, space, isInteger).block)
	x.via = cells[0].via
	if basis := s.basisAt(x.bits); !basis.IsFalse() {
		x.via = isWhole.Or(x.via.NonZero()).Ite(x.via, basis)
	}
	if !isUndef.IsFalse() {
		x.block = isUndef.Ite(s.undefBlock(), x.block)
	}
	return x
}

// rangeAt returns a pointer and a length for an operation that needs the pointer only if the length is not 0.
func (s *side) rangeAt(ptr scalar, length *term.Term, kind ir.Access) (location, *term.Term) {
	s.when(length.NonZero(), func() {
		ptr = s.requireDefined(value{ptr})[0]
		s.access(ptr, length, 1, kind)
	})
	return ptr.location(), length.ZExt(ptr.bits.Width)
}

func (s *side) setBytes(ptr, byteValue, length scalar) {
	n := s.requireDefined(value{length})[0].bits
	if at, n := s.rangeAt(ptr, n, ir.Mod); !n.IsFalse() {
		s.change(memory{kind: fillChange, at: at, length: n, cells: s.cellsOf(value{byteValue})})
	}
}

func (s *side) copyBytes(to, from, length scalar, mayOverlap bool) {
	n := s.requireDefined(value{length})[0].bits
	source, _ := s.rangeAt(from, n, ir.Ref)
	target, n := s.rangeAt(to, n, ir.Mod)
	if n.IsFalse() {
		return
	}
	if !mayOverlap && source.address.Width == n.Width {
		distance := source.address.Sub(target.address)
		overlaps := distance.NonZero().And(distance.Ult(n).Or(distance.Neg().Ult(n)))
		s.undefinedIf(s.sameBlock(source.block, target.block).And(overlaps))
	}
	// Optimizers turn a short copy into the load and the store of an integer, although one byte of poison then spoils
	// all. No counterexample rests on that.
	const widestInteger = 16
	if n.IsConst() && n.Value.Limited(widestInteger+1) <= widestInteger && s.isOld {
		for i := range n.Value.Int64() {
			c := s.cellIn(s.memory, source.plus(i))
			s.doubt(c.poison.Or(c.isPadded, c.isPointer), "a short copy of poison or of a pointer")
		}
	}
	s.doubt(s.isDeadLocal(from), "a copy of a dead object")
	isPoison := s.isDeadLocal(from).Or(s.copiesUninitialized(from, n))
	s.change(memory{kind: copyChange, at: target, from: source, length: n})
	s.setPoison(target, n, isPoison)
}

// setPoison makes a range of memory poison in the runs for which cond holds.
func (s *side) setPoison(at location, length, cond *term.Term) {
	poison := s.plainCell(s.Int(8, 0))
	poison.poison = s.yes
	s.when(cond, func() { s.change(memory{kind: fillChange, at: at, length: length, cells: []cell{poison}}) })
}
