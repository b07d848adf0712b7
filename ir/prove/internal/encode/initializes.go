package encode

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/solve"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Under initializes, a byte is poison to a load through the parameter until it has been written, and undef to the
// caller if it never is. A new such promise is never proved. Where both functions make it, the new one has to keep
// it as the old one does. A write through another pointer does not count.

func isInitializing(attrs *ir.AttrSet) bool { return attrs.Has(ir.AttrInitializes) }

// readsUninitialized returns whether a load may give poison for that reason. The ranges are not looked at, so this is
// left to the world: a proof has to hold either way, and two functions that do the same still agree.
func (s *side) readsUninitialized(ptr scalar, size int64) *term.Term {
	return s.isUninitializedIf(ptr, func() *term.Term {
		isUnwritten := s.no
		for i := range size {
			at := ptr.location().plus(i)
			isWritten := s.hasWritten(s.memory, at).And(s.hasAccessed(s.accesses, at, ir.Mod, basedOn(ptr.via)))
			isUnwritten = isUnwritten.Or(isWritten.Not())
		}
		return isUnwritten
	})
}

func (s *side) isUninitializedIf(ptr scalar, isUnwritten func() *term.Term) *term.Term {
	isPromised := s.new.isBasedOn(ptr, isInitializing)
	if s.Refuting || isPromised.IsFalse() {
		return s.no
	}
	s.approximate("initializes")
	return isPromised.And(isUnwritten(), s.Apply("is uninitialized", 1))
}

// copiesUninitialized is [side.readsUninitialized] for the source of a copy. Of a long one, any byte may be unwritten.
func (s *side) copiesUninitialized(ptr scalar, length *term.Term) *term.Term {
	const longestFollowed = 256
	if length.IsConst() && length.Value.Limited(longestFollowed+1) <= longestFollowed {
		return s.readsUninitialized(ptr, int64(length.Value.Uint64()))
	}
	return s.isUninitializedIf(ptr, func() *term.Term { return s.yes })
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
