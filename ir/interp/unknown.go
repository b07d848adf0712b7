package interp

import (
	"hash/fnv"
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
)

// unknownCall is a call of something that only its attributes describe.
type unknownCall struct {
	*site
	*trial
	m       *Machine
	effects ir.MemoryEffects
	name    string
}

// write is a change that an unknown function makes to memory.
type write struct {
	arg    int // whose pointer at counts from, or -1 for the start of object
	object *object
	at     int64
	data   []byte
}

func (t *trial) call(m *Machine, s *site) (result Value, unwinds bool) {
	c := unknownCall{site: s, trial: t, m: m, effects: s.attrs()[0].Fn().MemoryEffects() & s.attrs()[1].Fn().MemoryEffects()}
	if code, isAsm := s.in.Callee().(*ir.InlineAsm); isAsm {
		c.name = "asm " + code.Spec().Text
	} else {
		c.name = s.target.object.describe(s.target.object.offsetOf(s.target))
	}
	if m.choices == trackAll {
		c.checkContext()
	} else if s.callee != nil && s.target.object.shared.effects != s.callee.attrs.Fn().MemoryEffects() {
		m.stop(Unsupported, "the declaration of %s has changed", c.name)
	}
	if c.isRepeatable() {
		return c.answer(), false
	}
	e := event{callee: s.target.object, name: c.name, effects: c.effects, printed: t.output.Len()}
	for i, v := range s.values {
		e.args, e.byValue = append(e.args, typedValue{v, s.argType(i)}), append(e.byValue, s.has(ir.Slot(i), ir.AttrByVal))
	}
	old := &e
	switch {
	case c.repeatsLastEvent():
		old = &t.events[0][t.eventsSoFar(m)-1]
		c.repeatWrites(old)
	case m.choices == trackAll:
		c.invent(&e)
		t.record(m, e)
	default:
		old = t.replay(m, &e)
		c.repeatWrites(old)
	}
	t.lastArgs = s.values
	if old.ends {
		m.stop(Exited, "%s does not return", c.name)
	}
	return c.passedBack(old.result), old.unwinds
}

// checkContext doubts a call whose surroundings promise more about it than its own attributes do.
func (c *unknownCall) checkContext() {
	c.m.checkTailCall(c.site)
	for _, bundle := range c.in.Bundles() {
		if bundle.Tag != "convergencectrl" {
			c.m.doubt()
		}
	}
	if c.has(ir.FnSlot, ir.AttrReturnsTwice) || c.has(ir.FnSlot, ir.AttrAllocKind) || c.has(ir.FnSlot, ir.AttrSpeculatable) && !c.isRepeatable() {
		c.m.doubt()
	}
	if !c.isRepeatable() && (c.hasNothingToWrite() || c.mayRepeatLastEvent()) {
		c.m.doubt() // It is an event by its attributes, but an optimizer may be right to drop or move this call.
	}
	beyondArgs := c.effects.Without(ir.ArgMem)
	for _, g := range c.m.guards {
		allowed := g.attrs.Fn().MemoryEffects()
		if beyondArgs&^allowed != 0 {
			c.m.doubt()
		}
		for i, arg := range g.args {
			if o := arg.object; o != nil && g.attrs.Param(i).Has(ir.AttrNoAlias) && beyondArgs != 0 && o.shared != nil && !o.shared.hidden {
				c.m.doubt()
			}
		}
	}
}

// isRepeatable reports whether an optimizer may drop, repeat or merge the call, so that it is no event.
func (c *unknownCall) isRepeatable() bool {
	if c.has(ir.FnSlot, ir.AttrNoReturn) || c.effects.Without(ir.ArgMem).Access().Writes() {
		return false
	}
	return !c.effects.Access().Writes() || c.has(ir.FnSlot, ir.AttrNoUnwind)
}

// hasNothingToWrite reports whether the callee writes only through its arguments, and is handed only constants.
func (c *unknownCall) hasNothingToWrite() bool {
	isWritable := func(v Value) bool { return v.Elems() != nil || v.object != nil && !v.object.readOnly }
	return c.effects.Without(ir.ArgMem) == 0 && c.has(ir.FnSlot, ir.AttrWillReturn) &&
		!slices.ContainsFunc(c.values, isWritable)
}

// mayRepeatLastEvent reports whether the call is like the one before, and reads only what that has not written.
// Whether it does the same again depends on the stores between the two.
func (c *unknownCall) mayRepeatLastEvent() bool {
	readsOwnWrites := c.effects.On(ir.ArgMem).Writes() && c.effects.On(ir.OtherMem).Reads() ||
		c.effects.On(ir.ArgMem).Reads() && c.effects.On(ir.OtherMem).Writes()
	for kind := range ir.NumMemoryKinds {
		readsOwnWrites = readsOwnWrites || c.effects.On(kind) == ir.ModRef
	}
	return c.effects.Access().Reads() && !readsOwnWrites && c.followsOwnEvent() &&
		slices.EqualFunc(c.values, c.lastArgs, isSame)
}

func (c *unknownCall) followsOwnEvent() bool {
	n := c.eventsSoFar(c.m)
	return c.m.wave == nil && n > 0 && c.events[0][n-1].name == c.name
}

// repeatsLastEvent reports whether the call only writes again what the one before it wrote, and so could be left out.
func (c *unknownCall) repeatsLastEvent() bool {
	if c.effects.Access().Reads() || !c.followsOwnEvent() {
		return false
	}
	if !Aggregate(c.values).IsDefined() || !Aggregate(c.lastArgs).IsDefined() {
		c.m.doubt()
	}
	return slices.EqualFunc(c.values, c.lastArgs, isSame)
}

func isSame(x, y Value) bool {
	return x.bits == y.bits && slices.EqualFunc(x.Elems(), y.Elems(), isSame)
}

// argAccess returns what the callee may do through an argument, and the object if it is there to do it to.
func (c *unknownCall) argAccess(i int) (ir.Access, *object) {
	o := c.values[i].object
	if o == nil || !c.argType(i).IsPtr() || o.dead || o.kind == codeObject || c.m.wave != nil || hasAliasMetadata(c.in) ||
		!o.spans(c.values[i]) || o.offsetOf(c.values[i]) == o.size {
		return ir.NoAccess, nil
	}
	if c.has(ir.Slot(i), ir.AttrByVal) {
		return ir.NoAccess, o
	}
	allowed := c.effects.On(ir.ArgMem) & paramAccess(c.attrs()[0].Param(i)) & paramAccess(c.attrs()[1].Param(i))
	if c.has(ir.Slot(i), ir.AttrInitializes) {
		allowed &^= ir.Ref
	}
	if o.readOnly {
		allowed &^= ir.Mod
	}
	return allowed, o
}

// initialized returns the ranges that the callee promises to write through an argument.
func (c *unknownCall) initialized(i int) []ir.Interval {
	a, _ := c.attr(ir.Slot(i), ir.AttrInitializes)
	if a.Ranges != nil && (c.m.wave != nil || hasAliasMetadata(c.in) || c.has(ir.Slot(i), ir.AttrByVal)) {
		c.m.doubt()
	}
	return a.Ranges
}

func (c *unknownCall) resultWishes() wishes {
	want := wishesOfAttrs(c.m.layout, c.attrs()[0].Ret(), c.attrs()[1].Ret()).withMetadata(c.op)
	if a, ok := c.attr(ir.FnSlot, ir.AttrAllocSize); ok && c.m.choices == trackAll {
		size := c.m.byteCount(c.values[a.Int>>32])
		if count := a.Int & math.MaxUint32; count != math.MaxUint32 {
			size = product(size, c.m.number(c.values[count], "the count"))
		}
		if want.size = max(want.size, size); size < 0 || size > largestBuffer {
			c.m.doubt()
		}
	}
	for i, v := range c.values {
		if c.has(ir.Slot(i), ir.AttrAllocAlign) && c.m.choices == trackAll {
			if want.align = max(want.align, c.m.byteCount(v)); want.align > largestBuffer || !v.bits.IsPowerOf2() {
				c.m.doubt()
			}
		}
	}
	return want
}

func (c *unknownCall) passedBack(result Value) Value {
	for _, attrs := range c.attrs() {
		if i := returnedParam(attrs, c.in.Signature()); i >= 0 {
			if c.argType(i) != c.typ {
				c.m.doubt()
			}
			return c.values[i]
		}
	}
	return result
}

func (c *unknownCall) note(result Value) {
	if c.target.object != nil && !c.typ.IsVoid() {
		c.world.notes = append(c.world.notes, note{object: c.target.object, value: typedValue{result, c.typ}, call: true})
	}
}

// invent decides what a call does in the old run.
func (c *unknownCall) invent(e *event) {
	m, w := c.m, c.world
	e.memory = c.look()
	e.ends = c.has(ir.FnSlot, ir.AttrNoReturn)
	if c.opcode == ir.OpInvoke && !c.has(ir.FnSlot, ir.AttrNoUnwind) && m.wave == nil && w.chance(3) {
		e.unwinds, e.ends = true, false
		m.exception = w.buffer(m, c.typ.Context().Ptr(0), wishes{})
		e.result = m.exception
	} else if !c.typ.IsVoid() {
		e.result = w.value(m, c.typ, c.resultWishes())
		c.note(e.result)
	}
	for i, ptr := range c.values {
		allowed, o := c.argAccess(i)
		for _, r := range c.initialized(i) {
			e.writes = append(e.writes, write{arg: i, at: r.Lower.Int64(), data: c.someBytes(r.Upper.Sub(r.Lower).Int64())})
		}
		if allowed.Writes() && !w.chance(3) && o.owner(o.offsetOf(ptr)) == nil && c.mayChange(o) {
			e.writes = append(e.writes, write{arg: i, data: c.someBytes(min(8, o.size-o.offsetOf(ptr)))})
		}
	}
	if c.effects.On(ir.OtherMem).Writes() && m.wave == nil && !hasAliasMetadata(c.in) {
		for _, o := range c.known() {
			if o.accessed && o.cells != nil && !o.readOnly && o.owner(o.lastAt) == nil && c.mayChange(o) && w.chance(2) {
				e.writes = append(e.writes, write{arg: -1, object: o, at: o.lastAt, data: []byte{o.cells[o.lastAt].data ^ 1}})
			}
		}
	}
	c.repeatWrites(e)
	c.escapeArguments()
}

// someBytes returns data that is a small number in most types.
func (c *unknownCall) someBytes(n int64) []byte {
	data := make([]byte, min(max(n, 1), largestBuffer))
	data[0] = byte(c.world.random.IntN(8))
	return data
}

// mayChange reports whether the running functions allow a callee to write to o.
func (c *unknownCall) mayChange(o *object) bool {
	for _, g := range c.m.guards {
		for i, arg := range g.args {
			if arg.object == o && !(paramAccess(g.attrs.Param(i)) & g.attrs.Fn().MemoryEffects().On(ir.ArgMem)).Writes() {
				return false
			}
		}
	}
	return true
}

// known returns the live objects that the callee can find without being given them.
func (c *unknownCall) known() (objects []*object) {
	tail := c.in.TailKind() == ir.Tail || c.in.TailKind() == ir.MustTail
	for _, o := range c.world.objects {
		if !o.shared.hidden && !o.dead && o.accessed {
			objects = append(objects, o)
		}
	}
	for _, o := range c.escaped {
		if !o.dead && (!tail || o.kind != stackObject) {
			objects = append(objects, o)
		}
	}
	return objects
}

func (c *unknownCall) escapeArguments() {
	for i, v := range c.values {
		captured := c.attrs()[0].Param(i).Captures().Other & c.attrs()[1].Param(i).Captures().Other
		if _, o := c.argAccess(i); o != nil && captured == ir.CaptureAll && !c.has(ir.Slot(i), ir.AttrByVal) {
			c.escape(v.object)
		}
	}
}

func (t *trial) escape(o *object) {
	if (o.shared == nil || o.shared.hidden) && !slices.Contains(t.escaped, o) {
		t.escaped = append(t.escaped, o)
	}
}

// look returns the memory that the callee can read.
func (c *unknownCall) look() *view {
	if c.m.wave != nil || hasAliasMetadata(c.in) {
		return nil
	}
	v := &view{trial: c.trial, m: c.m, everything: c.effects.On(ir.OtherMem).Reads()}
	for i := range c.values {
		if c.initialized(i) != nil {
			return nil // The callee overwrites bytes that other pointers may lead to as well.
		}
	}
	for i := range c.values {
		if allowed, o := c.argAccess(i); allowed.Reads() {
			v.add(o)
		}
	}
	if v.everything {
		for _, o := range c.known() {
			v.add(o)
		}
	}
	return v
}

// repeatWrites makes the changes of an event in either run.
func (c *unknownCall) repeatWrites(e *event) {
	m := c.m
	if e.unwinds {
		m.exception = e.result
	}
	for _, w := range e.writes {
		var base Value
		switch {
		case w.arg >= 0:
			base = c.values[w.arg]
		case m.choices == trackAll || w.object.shared != nil:
			base = Value{bits: apint.New(64, w.object.address), object: w.object}
		default:
			base = c.counterpart[w.object]
		}
		to := advance(base, w.at)
		if o := base.object; m.choices == sample && (o == nil || o.readOnly || !o.spans(to) || !o.spans(advance(to, int64(len(w.data))))) {
			m.stop(Unsupported, "a call that is handed another object")
		}
		m.writeBytes(to, w.data)
	}
}

// digest summarizes what a repeatable call depends on.
type digest struct {
	sum           uint64
	undef, poison bool
}

func mix(a, b uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	a = (a ^ b + odd) * odd
	return (a ^ a>>29) * odd
}

func (d *digest) add(v Value, t *ir.Type) {
	for i, elem := range v.Elems() {
		d.add(elem, t.At(i))
	}
	d.poison, d.undef = d.poison || v.IsPoison(), d.undef || v.isUndef() || v.object != nil && !t.IsPtr()
	if !t.IsPtr() { // The new code may pass an equal copy at another address.
		d.sum = mix(d.sum, v.bits.Uint64())
	}
}

func (d *digest) addCell(m *Machine, o *object, at int64) uint64 {
	c := o.cells[at]
	d.poison, d.undef = d.poison || c.state == poisonCell, d.undef || c.undef != 0 || m.floats(Value{object: o.owner(at)})
	return uint64(c.data)
}

// purity is what decides which memory a repeatable call reads and writes.
type purity struct {
	effects ir.MemoryEffects
	tagged  bool // with alias metadata, under which the call is taken to touch nothing
}

// answer runs a repeatable call: equal arguments and memory give an equal result.
func (c *unknownCall) answer() Value {
	m, d := c.m, c.read()
	own := purity{c.effects, c.effects != 0 && hasAliasMetadata(c.in)}
	if earlier, seen := c.pureCalls[c.target.object]; seen && earlier != own {
		m.stop(Unsupported, "the calls of %s differ in what they may read", c.name)
	} else if m.choices == trackAll && c.target.object != nil {
		c.pureCalls[c.target.object] = own
	}
	settled := func(v Value, _ *ir.Type) Value {
		switch {
		case m.choices == trackAll && d.poison:
			return Poison(v.bits.Width())
		case m.choices == trackAll && d.undef:
			return whollyUndef(v.bits)
		}
		return v
	}
	written := settled(Int(apint.New(8, d.sum>>61)), nil)
	for i, ptr := range c.values {
		for _, r := range c.initialized(i) {
			m.setBytes(advance(ptr, r.Lower.Int64()), written, r.Upper.Sub(r.Lower).Int64())
		}
		if allowed, _ := c.argAccess(i); allowed.Writes() {
			m.setBytes(ptr, written, 1)
		}
	}
	want := c.resultWishes()
	if c.typ.IsVoid() {
		return Value{}
	} else if want.exclusive {
		m.doubt()
	}
	known := len(c.world.answers)
	result := c.world.seeded(m, d.sum, c.typ, want)
	if len(c.world.answers) > known {
		c.note(result)
	}
	return c.passedBack(mapScalars(result, c.typ, settled))
}

func (c *unknownCall) read() (d digest) {
	name := fnv.New64a()
	_, _ = name.Write([]byte(c.name + " " + asm.TypeString(c.typ))) // A hash does not fail.
	d.sum = name.Sum64()
	for i, v := range c.values {
		d.add(v, c.argType(i))
		if allowed, _ := c.argAccess(i); allowed.Reads() {
			o, at := c.m.readable(v, 1)
			d.sum = mix(d.sum, d.addCell(c.m, o, at))
		}
	}
	if c.m.wave != nil || hasAliasMetadata(c.in) {
		return d
	}
	for _, e := range c.events[0][:c.eventsSoFar(c.m)] {
		if e.effects.On(ir.InaccessibleMem).Writes() && c.effects.On(ir.InaccessibleMem).Reads() {
			d.sum = mix(d.sum, 1)
		}
	}
	if c.effects.On(ir.OtherMem).Reads() {
		d.sum = mix(d.sum, c.changes(&d))
	}
	return d
}

// changes sums up how the memory that anyone can read differs from its initial state.
func (c *unknownCall) changes(d *digest) (sum uint64) {
	for _, o := range c.world.objects {
		d.undef = d.undef || o.dead
		for at := o.writtenFrom; at < o.writtenTo && !o.shared.hidden && !o.dead; at++ {
			if o.cells[at].state == untouchedCell {
				continue
			}
			if data := d.addCell(c.m, o, at); byte(data) != c.world.initialCell(o, at).data {
				sum += mix(o.address+uint64(at), data)
			}
		}
	}
	return sum
}
