package encode

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

const maxByValBytes = 256

// byValue returns what a byval argument of type t passes, and the type in which a counterexample shows that.
func (s *side) byValue(ptr value, t *ir.Type, sets []*ir.AttrSet) (*ir.Type, value) {
	size := s.layout.AllocSize(t)
	if size > maxByValBytes {
		unsupported("a byval argument of over %d bytes", maxByValBytes)
	}
	from := s.requireDefined(ptr)[0]
	if s.approximate("the bytes of a byval argument"); !s.Refuting {
		return t, append(s.passedBytes(from, size), s.alignmentPromise(from, sets))
	}
	// Optimizers copy such an argument field by field, so a counterexample sees no more than the fields.
	if !slices.ContainsFunc(scalarTypes(t), (*ir.Type).IsPtr) {
		t = t.Context().Array(t.Context().Int(8), uint64(size))
	}
	return t, s.load(from, t, 1)
}

// passedBytes returns scalars that one range of memory refines only if it refines each byte of another. The callee may
// read the copy as any type.
func (s *side) passedBytes(from scalar, size int64) (v value) {
	s.access(from, s.Int(64, size), 1, ir.Ref)
	isDead := s.isDeadLocal(from)
	for i := range size {
		at := from.location().plus(i)
		c := s.cellIn(s.memory, at)
		if !c.intact.IsFalse() {
			s.unprovable(poisonInPartOfAByte + " that is passed byval")
		}
		poison := c.poison.Or(isDead)
		v = append(v, s.ownUse(value{
			{bits: s.bitsOf(c), poison: poison},
			{bits: c.isPadded, poison: poison.Or(c.undef)},
			{bits: c.block, poison: poison.Or(c.isPointer.Not())},
		}, at)...)
	}
	return v
}

// alignmentPromise returns a scalar that is poison if a byval pointer lacks the alignment that the call states.
// So the new function may break that promise only where the old one does.
func (s *side) alignmentPromise(ptr scalar, sets []*ir.AttrSet) scalar {
	promise := s.plain(s.no)
	for _, set := range sets {
		promise = promise.poisonIf(s.isAligned(ptr, int64(set.Int(ir.AttrAlign))).Not())
	}
	return promise
}
