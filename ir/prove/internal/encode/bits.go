package encode

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Several lanes of a vector can share a byte, and poison in one leaves the others alone. A proof keeps track of that.
// Optimizers move such vectors as integers, so a counterexample takes the poison to spread to the whole vector.

const poisonInPartOfAByte = "poison in a part of a byte"

// poisonBits returns which bits of the byte are poison.
func (c cell) poisonBits() *term.Term { return c.poison.Ite(c.intact.Not(), c.intact.Int(0)) }

// confinePoison marks as poison only those bits of a stored vector that its poison lanes have. The cells are in the
// order of the integer that the vector is stored as.
func (s *side) confinePoison(cells []cell, lanes value, integer *ir.Type) {
	if s.poisonOf(lanes...).IsFalse() {
		return
	}
	if s.approximate(poisonInPartOfAByte); s.Refuting {
		return
	}
	masks := lanes.each(func(x scalar) scalar { return s.plain(x.poison.SExt(x.bits.Width)) })
	mask := s.bitCast(masks, integer)[0].bits
	spoilt, intact := mask.ZExt(8*len(cells)), mask.Not().ZExt(8*len(cells))
	for i := range cells {
		cells[i].poison, cells[i].intact = spoilt.Extract(8*i, 8).NonZero(), intact.Extract(8*i, 8)
	}
}

// unpackLanes returns the vector of type t that is read as the integer x, of which some bits are poison.
func (s *side) unpackLanes(x scalar, poisonBits *term.Term, t *ir.Type) value {
	lanes := s.bitCast(value{x}, t)
	if x.poison.IsFalse() {
		return lanes
	}
	if s.approximate(poisonInPartOfAByte); s.Refuting {
		return lanes
	}
	masks := s.bitCast(value{s.plain(poisonBits)}, t)
	return generate(len(lanes), func(i int) scalar { return s.plain(lanes[i].bits).poisonIf(masks[i].bits.NonZero()) })
}

// keepsIntactBits returns whether y has those bits of the poison byte x that are not poison themselves.
func keepsIntactBits(x, y cell) *term.Term {
	differing := y.undef.Ite(x.intact, y.poisonBits().Or(x.bits.Xor(y.bits)))
	return differing.And(x.intact).IsZero()
}

// isMisread returns whether a load that takes so many bits of a byte gets poison for how the byte was stored.
func (s *side) isMisread(c cell, used int) *term.Term {
	isMisread := c.isPadded
	if used < 8 {
		isMisread = c.isPadded.And(c.bits.Fits(used, false)).Not()
	} else if !c.isPaddedHere.IsFalse() {
		// A store of an i1 leaves the other seven bits unspecified, which need not spoil the one. Whether it does is
		// left to the world: a proof has to hold either way, and two functions that do the same still agree.
		if s.approximate("the bits that a store leaves unspecified"); !s.Refuting {
			isMisread = isMisread.And(c.isPaddedHere.Not().Or(s.Apply("padding spreads", 1)))
		}
	}
	return isMisread.And(c.undef.Not())
}
