package interp

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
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
	effects := s.attrs()[0].Fn().MemoryEffects() & s.attrs()[1].Fn().MemoryEffects()
	if s.has(ir.FnSlot, ir.AttrSpeculatable) {
		// It has no effect besides its result, whatever its memory attribute leaves open.
		effects &= ir.Everywhere(ir.Ref)
	}
	c := unknownCall{site: s, trial: t, m: m, effects: effects}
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
		e.args = append(e.args, typedValue{v, s.argType(i)})
		e.byValue = append(e.byValue, s.has(ir.Slot(i), ir.AttrByVal))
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
	isSpeculatedEvent := c.has(ir.FnSlot, ir.AttrSpeculatable) && !c.isRepeatable()
	if c.has(ir.FnSlot, ir.AttrReturnsTwice) || c.has(ir.FnSlot, ir.AttrAllocKind) || isSpeculatedEvent {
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
			isPublic := arg.object != nil && arg.object.shared != nil && !arg.object.shared.hidden
			if isPublic && beyondArgs != 0 && g.attrs.Param(i).Has(ir.AttrNoAlias) {
				c.m.doubt() // The callee could reach the object without the parameter.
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
	if o == nil || !c.argType(i).IsPtr() || c.m.wave != nil || hasAliasMetadata(c.in) {
		return ir.NoAccess, nil
	}
	isInside := o.spans(c.values[i]) && o.offsetOf(c.values[i]) < o.size
	if !isInside || o.dead || o.kind == codeObject {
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
		answer := note{object: c.target.object, value: typedValue{result, c.typ}, call: true}
		c.world.notes = append(c.world.notes, answer)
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
			data := c.someBytes(r.Upper.Sub(r.Lower).Int64())
			e.writes = append(e.writes, write{arg: i, at: r.Lower.Int64(), data: data})
		}
		if allowed.Writes() && !w.chance(3) && o.owner(o.offsetOf(ptr)) == nil && c.mayChange(o) {
			e.writes = append(e.writes, write{arg: i, data: c.someBytes(min(8, o.size-o.offsetOf(ptr)))})
		}
	}
	if c.effects.On(ir.OtherMem).Writes() && m.wave == nil && !hasAliasMetadata(c.in) {
		for _, o := range c.known() {
			// The byte that was accessed last is the one that a pass is most likely to have made a wrong guess about.
			isPlainData := o.accessed && o.cells != nil && o.owner(o.lastAt) == nil
			if isPlainData && !o.readOnly && c.mayChange(o) && w.chance(2) {
				flipped := []byte{o.cells[o.lastAt].data ^ 1}
				e.writes = append(e.writes, write{arg: -1, object: o, at: o.lastAt, data: flipped})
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
			allowed := paramAccess(g.attrs.Param(i)) & g.attrs.Fn().MemoryEffects().On(ir.ArgMem)
			if arg.object == o && !allowed.Writes() {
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
		o := base.object
		fits := o != nil && !o.readOnly && o.spans(to) && o.spans(advance(to, int64(len(w.data))))
		if m.choices == sample && !fits {
			m.stop(Unsupported, "a call that is handed another object")
		}
		m.writeBytes(to, w.data)
	}
}
