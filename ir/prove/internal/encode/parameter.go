package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// What a function promises about a pointer parameter (readonly, noalias, captures, argmem) binds each pointer that is
// based on that parameter. So a pointer carries the number of its parameter, in [scalar.via].

// access is a read or a write, which a later one may show to have broken noalias.
type access struct {
	when, size *term.Term
	ptr        scalar
	kind       ir.Access
}

// hasAccessed returns whether one of some accesses has touched the byte at a location, through a chosen pointer.
// With [ir.Mod] only writes count.
func (w *world) hasAccessed(list []access, at location, kind ir.Access, chosen func(scalar) *term.Term) *term.Term {
	some := w.no
	for _, a := range list {
		if a.ptr.bits.Width == at.address.Width && a.kind&kind != 0 {
			covers := w.sameBlock(a.ptr.block, at.block).And(at.address.Sub(a.ptr.bits).Ult(a.size))
			some = some.Or(a.when.And(chosen(a.ptr), covers))
		}
	}
	return some
}

// basedOn chooses the pointers with that [scalar.via].
func basedOn(via *term.Term) func(scalar) *term.Term {
	return func(ptr scalar) *term.Term { return ptr.via.Eq(via) }
}

func (s *side) hasParameter(chosen func(*ir.AttrSet) bool) bool {
	return slices.ContainsFunc(s.fn.Args(), func(arg *ir.Arg) bool { return chosen(arg.Attrs()) })
}

// tracksParameters reports whether it matters which parameter a pointer is based on.
func (w *world) tracksParameters() bool {
	return slices.ContainsFunc([]*ir.Function{w.old.fn, w.new.fn}, func(fn *ir.Function) bool {
		return fn.MemoryEffects() != ir.AnyMemoryEffects || slices.ContainsFunc(fn.Args(), func(arg *ir.Arg) bool {
			attrs := arg.Attrs()
			limitsAccess := allowedAccess(attrs) != ir.ModRef || forbidsFree(attrs)
			return limitsAccess || isNoAlias(attrs) || isInitializing(attrs) || attrs.Has(ir.AttrCaptures)
		})
	})
}

func isNoAlias(attrs *ir.AttrSet) bool { return attrs.Has(ir.AttrNoAlias) }

func forbidsFree(attrs *ir.AttrSet) bool { return attrs.Has(ir.AttrNoFree) }

func allowedAccess(sets ...*ir.AttrSet) ir.Access {
	allowed := ir.ModRef
	if has(sets, ir.AttrReadOnly) || has(sets, ir.AttrReadNone) {
		allowed &^= ir.Mod
	}
	if has(sets, ir.AttrWriteOnly) || has(sets, ir.AttrReadNone) {
		allowed &^= ir.Ref
	}
	return allowed
}

// isBasedOn returns whether ptr is based on a parameter with certain attributes.
func (s *side) isBasedOn(ptr scalar, chosen func(*ir.AttrSet) bool) *term.Term {
	isBased := s.no
	for i, arg := range s.fn.Args() {
		if arg.Type().Scalar().IsPtr() && chosen(arg.Attrs()) {
			isBased = isBased.Or(ptr.via.Eq(ptr.via.Int(int64(i + 1))))
		}
	}
	return isBased
}

// isBasedOnNew is [side.isBasedOn] for attributes that the parameter does not have in the old function.
func (s *side) isBasedOnNew(ptr scalar, chosen func(*ir.AttrSet) bool) *term.Term {
	isBased := s.no
	for i, arg := range s.fn.Args() {
		if chosen(arg.Attrs()) && !chosen(s.old.fn.Attrs().Param(i)) {
			isBased = isBased.Or(ptr.via.Eq(ptr.via.Int(int64(i + 1))))
		}
	}
	return isBased
}

// holdComparisonToCaptures is for a comparison that reveals some of the addresses of x and y.
func (s *side) holdComparisonToCaptures(x, y scalar, revealed ir.Capture) {
	forbids := func(attrs *ir.AttrSet) bool {
		isNullOrObject := attrs.Has(ir.AttrNonNull) || attrs.Has(ir.AttrDereferenceable) ||
			attrs.Has(ir.AttrDereferenceableOrNull)
		return revealed&^attrs.Captures().Other != 0 && (revealed != ir.CaptureAddressIsNull || !isNullOrObject)
	}
	// Two pointers that are based on one parameter reveal only their distance.
	if isForbidden := s.isBasedOnNew(x, forbids).Or(s.isBasedOnNew(y, forbids)); !isForbidden.IsFalse() {
		s.perhapsUndefinedIf(isForbidden.And(x.via.Ne(y.via)), "a new promise about a pointer that is compared")
	}
}

// isNewlyRestricted returns whether ptr is based on a parameter about which only the new function promises something:
// that it is not captured, or also, if it can come back from outside, how it is accessed.
func (s *side) isNewlyRestricted(ptr scalar, canComeBack bool) *term.Term {
	isNew, limitsEffects := s.no, s.old.fn.MemoryEffects()&^s.fn.MemoryEffects() != 0
	for i, arg := range s.fn.Args() {
		old, own := s.old.fn.Attrs().Param(i), arg.Attrs()
		limitsFree := forbidsFree(own) && !forbidsFree(old)
		limitsAccess := allowedAccess(old)&^allowedAccess(own) != 0 || limitsEffects || limitsFree
		limitsCapture := old.Captures() != own.Captures() && (canComeBack || own.Captures().Ret != ir.CaptureAll)
		if limitsCapture && own.Has(ir.AttrCaptures) || canComeBack && limitsAccess {
			isNew = isNew.Or(ptr.via.Eq(ptr.via.Int(int64(i + 1))))
		}
	}
	return isNew
}

// capture is for a copy of ptr that, if cond holds, outlives the function. how and where tell it from other copies.
func (s *side) capture(ptr scalar, cond *term.Term, how string, where *term.Term) {
	mustNot := s.isBasedOn(ptr, func(attrs *ir.AttrSet) bool { return attrs.Captures().Other != ir.CaptureAll })
	s.doubt(cond.And(mustNot), "captures")
	cond = cond.And(ptr.poison.Not())
	// The copy may yet be overwritten or go unused, so it is not known whether it breaks the promise. A proof then
	// needs the old function to have made the same copy.
	if !s.Refuting && !mustNot.IsFalse() {
		s.undefinedIf(cond.And(mustNot, s.Apply(fmt.Sprint("captures by ", how, where.Width), 1, ptr.via, where)))
	}
	s.perhapsUndefinedIf(cond.And(s.isNewlyRestricted(ptr, true)), "a new promise about a pointer that escapes")
}

// perhapsCapture is for a use that reveals the address of ptr.
func (s *side) perhapsCapture(ptr scalar) {
	s.mayEscape(ptr)
	s.capture(ptr, s.yes, "its address", s.yes)
}

// forbids returns whether the function has promised not to access memory through ptr in that way.
func (s *side) forbids(ptr scalar, kind ir.Access) *term.Term {
	effects := s.fn.MemoryEffects()
	byParameter := s.isBasedOn(ptr, func(attrs *ir.AttrSet) bool {
		return kind&^(allowedAccess(attrs)&effects.On(ir.ArgMem)) != 0
	})
	if kind&^effects.On(ir.OtherMem) == 0 {
		return byParameter
	}
	// Reading a constant is no effect.
	isOther := ptr.via.IsZero().And(s.isLocal(ptr.block).Not(), s.isReadOnly(ptr.block).Not())
	return byParameter.And(s.isReadOnly(ptr.block).Not()).Or(isOther)
}

const readUnderWriteOnly = "a read of memory that is promised to be only written"

// isWriteOnly returns whether the function may write through ptr, but has promised that no read will be observable.
func (s *side) isWriteOnly(ptr scalar) *term.Term {
	return s.forbids(ptr, ir.Ref).And(s.forbids(ptr, ir.Mod).Not())
}

// readsBeforeWriting returns whether a load certainly gives poison for being the first to touch write-only memory.
// A proof has no need of it: see [side.holdToEffects].
func (s *side) readsBeforeWriting(ptr scalar) *term.Term {
	return s.Bool(s.Refuting && s.memory == nil).And(s.isWriteOnly(ptr))
}

// holdToEffects holds an access through ptr, which happens if cond holds, to the function's promises about memory.
func (s *side) holdToEffects(ptr scalar, kind ir.Access, cond *term.Term) {
	isForbidden := cond.And(s.forbids(ptr, kind))
	if !kind.Writes() { // It may read back what it has written.
		s.perhapsUndefinedIf(isForbidden.And(s.isWriteOnly(ptr)), readUnderWriteOnly)
		isForbidden = isForbidden.And(s.isWriteOnly(ptr).Not())
	}
	// It is not known where errno lies.
	allows := func(fn *ir.Function, where ir.MemoryKind) bool { return kind&^fn.MemoryEffects().On(where) == 0 }
	allowsOnlyErrno := allows(s.fn, ir.ErrnoMem) && !allows(s.fn, ir.OtherMem)
	newlyForbidsErrno := !allows(s.fn, ir.ErrnoMem) && allows(s.old.fn, ir.ErrnoMem)
	if allowsOnlyErrno || newlyForbidsErrno {
		mayBeErrno := cond.And(ptr.via.IsZero(), s.isLocal(ptr.block).Not(), s.isReadOnly(ptr.block).Not())
		s.perhapsUndefinedIf(mayBeErrno, "errno")
		isForbidden = isForbidden.And(s.Bool(allowsOnlyErrno).And(mayBeErrno).Not())
	}
	s.undefinedIf(isForbidden)
}

func (s *side) holdAccessToPromises(ptr scalar, size *term.Term, kind ir.Access) {
	s.holdToEffects(ptr, kind, s.yes)
	s.holdAccessToTailCalls(ptr)
	if !s.hasParameter(isNoAlias) && !s.new.hasParameter(isInitializing) {
		return
	}
	// A byte that is written must be accessed through a noalias parameter always, or never.
	for _, earlier := range s.accesses {
		other := earlier.ptr
		if !(kind | earlier.kind).Writes() || other.bits.Width != ptr.bits.Width {
			continue
		}
		isMixed := ptr.via.Ne(other.via).And(s.isBasedOn(ptr, isNoAlias).Or(s.isBasedOn(other, isNoAlias)))
		overlaps := ptr.bits.Sub(other.bits).Ult(earlier.size).Or(other.bits.Sub(ptr.bits).Ult(size))
		s.undefinedIf(earlier.when.And(isMixed, s.sameBlock(ptr.block, other.block), overlaps))
	}
	s.accesses = append(s.accesses, access{s.here(), size, ptr, kind})
}
