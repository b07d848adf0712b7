package encode

import (
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/solve"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Under initializes, a byte is poison to a load through the parameter until it has been written, and undef to the
// caller if it never is. A new such promise is never proved. Where both functions make it, the new one has to keep
// it as the old one does. A write through another pointer does not count.

func isInitializing(attrs *ir.AttrSet) bool { return attrs.Has(ir.AttrInitializes) }

// readsUninitialized returns whether a load may give poison for that reason.
func (s *side) readsUninitialized(ptr scalar, t *ir.Type) *term.Term {
	kind := "a scalar"
	if t.IsVector() || t.IsAggregate() {
		kind = shape(t)
	}
	return s.meetsUninitialized(ptr, s.layout.StoreSize(t), kind)
}

// meetsUninitialized returns whether some of the bytes is in the promised ranges and has not been written. Which bytes
// are in them is left to the world: a proof has to hold for any ranges, and two functions that do the same still agree.
// One such byte poisons all that is read, which is exact only for a scalar, so each kind of access has its own ranges.
func (s *side) meetsUninitialized(ptr scalar, size int64, kind string) *term.Term {
	isPromised := s.new.isBasedOn(ptr, isInitializing)
	if s.Refuting || isPromised.IsFalse() {
		return s.no
	}
	s.approximate("initializes")
	meets := s.no
	for i := range size {
		at := ptr.location().plus(i)
		isWritten := s.hasWritten(s.memory, at).And(s.hasAccessed(s.accesses, at, ir.Mod, basedOn(ptr.via)))
		meets = meets.Or(isWritten.Not().And(s.Apply("is initialized for "+kind, 1, ptr.via, at.address)))
	}
	return isPromised.And(meets)
}

// copiesUninitialized is [side.readsUninitialized] for the source of a copy. The bytes of a long one are not followed,
// so a proof takes them for written in the old function and for unwritten in the new one.
func (s *side) copiesUninitialized(ptr scalar, length *term.Term) *term.Term {
	const longestFollowed = 256
	if length.IsConst() && length.Value.Limited(longestFollowed+1) <= longestFollowed {
		size := int64(length.Value.Uint64())
		return s.meetsUninitialized(ptr, size, fmt.Sprint("a copy of ", size))
	}
	isPromised := s.new.isBasedOn(ptr, isInitializing)
	if s.Refuting || s.isOld || isPromised.IsFalse() {
		return s.no
	}
	s.approximate("initializes")
	return isPromised
}

// lostInitialization keeps a function from being proved if it leaves out a store to what it promises to initialize,
// even that of a value which is there already.
func (w *world) lostInitialization(when *term.Term, at location, old, new *memory) difference {
	isLost := w.no
	for i, arg := range w.new.fn.Args() {
		if !w.Refuting && isInitializing(arg.Attrs()) {
			param := w.new.params[i][0]
			writes := func(s *side) *term.Term { return w.hasAccessed(s.accesses, at, ir.Mod, basedOn(param.via)) }
			isDropped := w.old.hasWritten(old, at).And(w.new.hasWritten(new, at).Not())
			isDropped = isDropped.And(w.sameBlock(param.block, at.block))
			isLost = isLost.Or(when.And(isDropped.Or(writes(w.old).And(writes(w.new).Not()))))
		}
	}
	if !isLost.IsFalse() {
		w.suspect(isLost, "initializes")
	}
	return difference{Goal: solve.Goal{Holds: isLost}}
}
