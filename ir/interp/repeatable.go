package interp

import (
	"hash/fnv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
)

// An optimizer may drop, repeat or merge a call that has no side effects, so the two runs cannot be matched call by
// call. Its result is drawn from a hash of all that it can read instead.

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
	d.poison = d.poison || c.state == poisonCell
	d.undef = d.undef || c.undef != 0 || m.floats(Value{object: o.owner(at)})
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
