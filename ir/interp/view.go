package interp

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir/apint"
)

// maxComparedConstant is the size above which the contents of a constant are taken to be unchanged.
const maxComparedConstant = 1024

// view is the memory that the old run shows to the outside at one moment.
type view struct {
	trial *trial
	m     *Machine
	// everything says that the observer sees all objects that are not hidden, and follows pointers.
	everything bool
	objects    []*object
	seen       map[*object]seenObject
}

type seenObject struct {
	*contents              // nil if the object is dead, or untouched
	writtenFrom, writtenTo int64
	dead                   bool
}

func (v *view) add(o *object) {
	isLargeConstant := o.readOnly && o.size > maxComparedConstant
	mayBePruned := o.variable != nil && o.variable.prunable
	if _, isSeen := v.seen[o]; isSeen || o.kind == codeObject || isLargeConstant || mayBePruned {
		return
	}
	if o.shared == nil && o.cells == nil && !o.dead {
		v.m.materialize(o)
	}
	if o.copied == nil && o.cells != nil && (o.shared == nil || o.writtenTo > 0) {
		v.m.spend(o.size / 64)
		o.copied = &contents{slices.Clone(o.cells), slices.Clone(o.owners)}
	}
	if v.seen == nil {
		v.seen = map[*object]seenObject{}
	}
	v.seen[o], v.objects = seenObject{o.copied, o.writtenFrom, o.writtenTo, o.dead}, append(v.objects, o)
	if !v.everything {
		return
	}
	for _, owner := range o.owners {
		if owner != nil && !owner.dead && owner.shared == nil {
			v.add(owner)
		}
	}
}

// comparison checks values and memory of the new run against what the old run showed.
type comparison struct {
	*trial
	m     *Machine
	old   *view
	pairs []pair
}

// pair is an object of the old run, and where its first byte would be in the new one.
type pair struct {
	old  *object
	base Value
}

// refines reports whether the old code could have given the new value.
func (c *comparison) refines(old, now Value) bool {
	switch {
	case old.IsPoison():
		return true
	case old.Elems() != nil:
		return slices.EqualFunc(old.Elems(), now.Elems(), c.refines)
	case now.IsPoison() || old.bits.Width() != now.bits.Width():
		return false
	case old.object != nil && old.object.movable:
		return c.corresponds(old, now)
	}
	return old.bits.Xor(now.bits).IsSubsetOf(old.UndefBits())
}

// corresponds judges a pointer to a movable object. Its address means nothing, and the new code may use
// another object in its place, so what counts is that the same bytes are found there.
func (c *comparison) corresponds(old, now Value) bool {
	from := old.object
	if now.object == nil {
		now = c.m.pointerAt(now.bits)
	}
	to := now.object
	switch {
	case !from.spans(old) || from.kind == stackObject && c.old != nil && c.old.seen[from].dead:
		return true
	case to == nil:
		mayBeGone := from.kind == stackObject || from.kind == heapObject && from.dead
		return from.size == 0 || mayBeGone && !now.bits.IsZero()
	case isNamesake(from, to) && from.offsetOf(old) != to.offsetOf(now):
		return false
	}
	c.link(from, advance(now, -from.offsetOf(old)))
	return true
}

// isNamesake reports whether an object of the new run is by all appearances that of the old one.
func isNamesake(old, now *object) bool {
	return old.kind != heapObject && old.name == now.name && len(now.name) > 1 && old.size == now.size
}

func (c *comparison) link(old *object, base Value) {
	base.bits = base.bits.SExtOrTrunc(64)
	if c.counterpart == nil {
		c.counterpart = map[*object]Value{}
	}
	if c.counterpart[old] = base; !slices.Contains(c.pairs, pair{old, base}) {
		c.pairs = append(c.pairs, pair{old, base})
	}
}

// memory compares all that the old run showed, and ends the new run at the first difference.
func (c *comparison) memory(when func() string) {
	if c.old == nil {
		return
	}
	for _, o := range c.world.objects {
		seen, shown := c.old.seen[o]
		isVisible, isFreed := shown || c.old.everything && !o.shared.hidden, seen.dead || o.dead || c.freed[o]
		if isVisible && !isFreed {
			from, to := o.writtenFrom, max(o.writtenTo, seen.writtenTo)
			if o.writtenTo == 0 || seen.writtenTo > 0 && seen.writtenFrom < from {
				from = seen.writtenFrom
			}
			c.bytes(o, seen.contents, o, 0, from, to, when)
		}
	}
	for _, o := range c.old.objects {
		if base, ok := c.counterpart[o]; ok && !slices.ContainsFunc(c.pairs, func(p pair) bool { return p.old == o }) {
			c.link(o, base)
		}
	}
	for i := 0; i < len(c.pairs); i++ {
		p := c.pairs[i]
		now := p.base.object
		if seen := c.old.seen[p.old]; seen.contents != nil && now.kind != codeObject {
			if now.cells == nil && !now.dead {
				c.m.materialize(now)
			}
			shift := now.offsetOf(p.base)
			c.bytes(p.old, seen.contents, now, shift, max(0, -shift), min(p.old.size, now.size-shift), when)
		}
	}
}

// holder returns the contents in which byte at of o is found: the given ones, or else the initial ones.
func (c *comparison) holder(o *object, current *contents, at int64) *contents {
	if current != nil && current.cells != nil && current.cells[at].state != untouchedCell {
		return current
	}
	if o.shared == nil {
		return nil
	}
	c.world.initialCell(o, at)
	return &o.shared.initial
}

// bytes compares the range from, to of an old object with the bytes of a new one that lie shift further on.
func (c *comparison) bytes(old *object, was *contents, now *object, shift, from, to int64, when func() string) {
	for at := from; at < to; at++ {
		before, after := c.holder(old, was, at), c.holder(now, &now.contents, at+shift)
		size := int64(1)
		if owner := before.owner(at); owner != nil && owner.movable {
			// The address of a movable object means nothing, so only a whole pointer to it can be compared.
			size = int64(before.cells[at].fragment) + 1
			if at+size > to || size < 4 || !isWholePointer(before, at, size) {
				continue
			}
		}
		x, y := c.read(before, at, size), c.read(after, at+shift, size)
		if after == nil && x.isUndef() || c.refines(x, y) {
			at += size - 1
			continue
		}
		t := c.m.program.context.Int(8 * int(size))
		oldSide := fmt.Sprintf("has %s at %s, at %s", x.Text(t), old.describe(at), when())
		c.differ(c.m, oldSide, "has "+y.Text(t)+" there")
	}
}

func isWholePointer(c *contents, at, size int64) bool {
	if at > 0 && c.owner(at-1) == c.owner(at) && int64(c.cells[at-1].fragment) == size {
		return false
	}
	for i := range size {
		if c.owner(at+i) != c.owner(at) || int64(c.cells[at+i].fragment) != size-1-i {
			return false
		}
	}
	return true
}

// read returns one byte, or a pointer of several.
func (c *comparison) read(from *contents, at, size int64) Value {
	if from == nil {
		return Poison(8 * int(size))
	}
	if size > 1 {
		return c.m.decodeScalar(from, at, 8*int(size), true)
	}
	cell := from.cells[at]
	if cell.state == poisonCell {
		return Poison(8)
	}
	return partlyUndef(apint.New(8, uint64(cell.data)), apint.New(8, uint64(cell.undef)))
}
