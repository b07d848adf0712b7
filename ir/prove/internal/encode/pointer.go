package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

const viaBits = 8

func (w *world) noParameter() *term.Term { return w.Int(viaBits, 0) }

// pointerFrom returns the pointer that an integer becomes: it may access whichever external object lies there.
func (w *world) pointerFrom(address *term.Term, space int) scalar {
	block := externalBlock(w.Apply(fmt.Sprint("object at ", address.Width), externalBits, address))
	if !w.nullIsValid(space) {
		block = address.IsZero().Ite(block.Int(0), block)
	}
	return scalar{bits: address, poison: w.no, block: block, via: w.noParameter()}
}

// foreignBlock returns the block of a pointer that comes from outside, given any number. It can be a local that has
// escaped by now.
func (s *side) foreignBlock(number *term.Term) *term.Term { return s.foreignBlockIn(s.memory, number) }

func (s *side) foreignBlockIn(m *memory, number *term.Term) *term.Term {
	block := externalBlock(number.Trunc(externalBits))
	for _, l := range s.locals {
		block = number.Eq(l.block).And(s.hasEscapedIn(m, l.object)).Ite(l.block, block)
	}
	return block
}

func (s *side) castPointer(op ir.Operator, x scalar) scalar {
	from, to := op.Operand(0).Type().Scalar(), op.Type().Scalar()
	if s.layout.IsNonIntegral(from) || s.layout.IsNonIntegral(to) {
		unsupported("a cast of a non-integral pointer")
	}
	switch op.Op() {
	case ir.OpIntToPtr:
		ptr := s.makePointer(x.bits.ZExt(s.width(to)), to.AddrSpace(), s.yes)
		ptr.via = s.basisAt(ptr.bits)
		return ptr.poisonIf(x.poison)
	case ir.OpPtrToInt, ir.OpPtrToAddr:
		s.seeAddress(x)
		s.perhapsCapture(x)
		if op.Op() == ir.OpPtrToInt {
			s.capture(x, s.yes, "its provenance", s.yes)
			s.converted = append(s.converted, x.block)
		} else {
			s.hasPtrToAddr = true
		}
		return scalar{bits: x.bits.ZExt(s.width(to)), poison: x.poison}
	}
	// The target decides which address an object has in another address space.
	if s.doubt(s.yes, "addrspacecast"); !s.isLocal(x.block).IsFalse() || s.tracksParameters() {
		unsupported("an addrspacecast of a local object or a restricted parameter")
	}
	name := fmt.Sprint("cast ", from.AddrSpace(), " ", to.AddrSpace())
	block := externalBlock(s.Apply(name+" block", externalBits, x.block, x.bits))
	return scalar{bits: s.Apply(name, s.width(to), x.bits), poison: x.poison, block: block, via: s.noParameter()}
}

// checkProvenanceOfIntegers gives up where ptrtoaddr may have taken the place of ptrtoint. The two give the same
// number, but only that of ptrtoint can become a pointer to the object again.
func (w *world) checkProvenanceOfIntegers() {
	isLost := func(block *term.Term) bool { return !slices.Contains(w.new.converted, block) }
	if w.new.hasPtrToAddr && slices.ContainsFunc(w.old.converted, isLost) {
		w.unprovable("ptrtoaddr in place of ptrtoint")
	}
}

// comparedPart returns what icmp sees of an operand. Of a pointer that is wider than its index, that is the address.
func (s *side) comparedPart(x scalar, t *ir.Type) scalar {
	if t.IsPtr() && s.layout.IndexBits(t.AddrSpace()) < x.bits.Width {
		s.doubt(s.yes, "a pointer that is wider than its index")
		x.bits = x.bits.Trunc(s.layout.IndexBits(t.AddrSpace()))
	}
	return x
}

// makePointer returns the pointer that an integer becomes, in the runs for which cond holds. LangRef does not settle
// what that may access. A proof allows for any local that has escaped, since a callee can hand out its address.
func (s *side) makePointer(address *term.Term, space int, cond *term.Term) scalar {
	s.doubt(cond, "a pointer that is made from an integer")
	ptr := s.pointerFrom(address, space)
	for _, l := range s.locals {
		hasEscaped := s.hasEscapedIn(s.memory, l.object)
		if cond.And(hasEscaped).IsFalse() {
			continue
		}
		if s.seesLocalAddress {
			s.unprovable("a pointer that is made from the address of a local object")
		}
		if !s.Refuting {
			liesThere := s.Apply(fmt.Sprint("local at ", address.Width), blockBits, address).Eq(l.block)
			ptr.block = cond.And(hasEscaped, liesThere, address.NonZero()).Ite(l.block, ptr.block)
		}
	}
	return ptr
}

// offsetPointer computes one lane of a getelementptr.
func (s *side) offsetPointer(gep ir.Operator, operands []scalar) scalar {
	space, flags := gep.Type().Scalar().AddrSpace(), gep.Flags()
	ptr := operands[0].poisonIf(s.poisonOf(operands...))
	if s.layout.IndexBits(space) != ptr.bits.Width {
		unsupported("a pointer that is wider than its index")
	}
	isInside := func(ptr scalar) *term.Term { return s.holds(ptr, space, ptr.bits.Int(0)) }
	total, wraps := ptr.bits.Int(0), s.no
	for step := range s.layout.GEPSteps(gep) {
		offset, overflows := s.stepOffset(step, operands[step.Operand].bits, total.Width, flags)
		next := ptr
		next.bits = ptr.bits.Add(offset)
		if wraps = wraps.Or(overflows); offset.IsFalse() {
			// An index that is not 0 needs a pointer in bounds even if it steps over no bytes. Optimizers drop and add
			// such indices freely, so no counterexample rests on it.
			if index := operands[step.Operand].bits; flags.Has(ir.InBounds) && !index.IsFalse() {
				if s.approximate("an index over no bytes"); s.isOld || !s.Refuting {
					wraps = wraps.Or(index.NonZero().And(isInside(ptr).Not()))
				}
			}
			continue
		}
		switch {
		case flags.Has(ir.InBounds):
			// No object wraps around or takes half of the address space, so no sum overflows within one.
			leaves := isInside(ptr).And(isInside(next)).Not()
			wraps = wraps.Or(offset.NonZero().And(leaves), s.Bool(flags.Has(ir.NUW)).And(offset.Sign()))
		case flags != 0:
			s.seeAddress(ptr)
			carries := term.Overflows(term.Add, ptr.bits, offset, false)
			signedWrap := carries.Xor(offset.Sign()).Or(term.Overflows(term.Add, total, offset, true))
			wraps = wraps.Or(s.Bool(flags.Has(ir.NUW)).And(carries), s.Bool(flags.Has(ir.NUSW)).And(signedWrap))
		}
		ptr, total = next, total.Add(offset)
	}
	return ptr.poisonIf(wraps)
}

// stepOffset returns what one index adds to an address, and whether computing that breaks a flag.
func (s *side) stepOffset(step ir.GEPStep, index *term.Term, width int, flags ir.Flags) (offset, wraps *term.Term) {
	if step.Scalable {
		unsupported("a getelementptr over a scalable type")
	}
	if step.Struct != nil {
		return s.Int(width, step.Offset), s.no
	}
	narrow, stride := index.SExt(width), s.Int(width, step.Stride)
	if flags != 0 && !s.Int(max(width, 64)+1, step.Stride).Fits(width, true).IsTrue() {
		s.unprovable("a getelementptr over a type that takes half of the address space")
	}
	wraps = s.no
	for _, signed := range []bool{true, false} {
		if flags.Has(ir.NUSW.If(signed) | ir.NUW.If(!signed)) {
			wraps = wraps.Or(index.Fits(width, signed).Not(), term.Overflows(term.Mul, narrow, stride, signed))
		}
	}
	return narrow.Mul(stride), wraps
}

func (s *side) maskPointer(ptr, mask scalar) scalar {
	if mask.bits.Width != ptr.bits.Width {
		unsupported("a pointer that is wider than its index")
	}
	s.seeAddress(ptr)
	ptr.bits = ptr.bits.And(mask.bits)
	return ptr.poisonIf(mask.poison)
}

// isAligned returns whether the address is a multiple of a power of two.
func (s *side) isAligned(ptr scalar, align int64) *term.Term {
	if align <= 1 {
		return s.yes
	}
	// The old function could have put a local where it is not.
	for _, l := range s.locals {
		if s.isOld && l.align < align && !s.choosesAddresses {
			s.doubt(s.sameBlock(ptr.block, l.block), "more alignment than a local object has")
		}
	}
	return ptr.bits.Trunc(min(s.Int(64, align).Value.Log2(), ptr.bits.Width)).IsZero()
}
