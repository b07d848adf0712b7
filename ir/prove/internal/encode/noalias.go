package encode

import (
	"maps"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/solve"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// newAccessesUnderNoAlias keeps a function from being proved if it accesses a byte in a way that the old one does not,
// and that breaks noalias together with what a callee may do to the byte. [side.holdAccessToPromises] sees only the
// function's own accesses.
func (w *world) newAccessesUnderNoAlias() (list []difference) {
	calls := slices.DeleteFunc(slices.Concat(w.new.events, w.pureCalls), func(call *invocation) bool {
		return call.side != w.new || call.other.reads == nil
	})
	if w.Refuting || len(calls) == 0 || !w.new.hasParameter(isNoAlias) {
		return nil
	}
	for _, width := range slices.Sorted(maps.Keys(w.accessed)) {
		at, isBroken := w.externalProbe(width, term.Witness), w.no
		for i, arg := range w.new.fn.Args() {
			if isNoAlias(arg.Attrs()) {
				isBroken = isBroken.Or(w.newlyBreaksNoAlias(w.new.params[i][0], at, calls))
			}
		}
		if !isBroken.IsFalse() {
			w.suspect(isBroken, "a new access to what a callee may reach in spite of noalias")
			list = append(list, difference{Goal: solve.Goal{Holds: isBroken}})
		}
	}
	return list
}

// newlyBreaksNoAlias is for one parameter and one byte. Either the function goes through the parameter and a callee
// does not, or the other way round, and one of them writes.
func (w *world) newlyBreaksNoAlias(param scalar, at location, calls []*invocation) *term.Term {
	isBased, isBroken := basedOn(param.via), w.no
	isNotBased := func(ptr scalar) *term.Term { return isBased(ptr).Not() }
	hasEscaped := w.new.exposed[param.via.Value.Uint64()-1]
	for _, kinds := range [...]struct{ own, callees ir.Access }{{ir.ModRef, ir.Mod}, {ir.Mod, ir.Ref}} {
		isNew := func(chosen func(scalar) *term.Term) *term.Term {
			isOld := w.hasAccessed(w.old.accesses, at, kinds.own, chosen)
			return w.hasAccessed(w.new.accesses, at, kinds.own, chosen).And(isOld.Not())
		}
		through, beside := w.no, w.no
		for _, call := range calls {
			finds := call.when.And(call.other.include(kinds.callees))
			through, beside = through.Or(finds.And(hasEscaped)), beside.Or(finds)
			for _, use := range call.through {
				uses := call.when.And(use.include(kinds.callees), w.sameBlock(use.ptr.block, at.block))
				through, beside = through.Or(uses.And(isBased(use.ptr))), beside.Or(uses.And(isNotBased(use.ptr)))
			}
		}
		isBroken = isBroken.Or(isNew(isBased).And(beside), isNew(isNotBased).And(through))
	}
	return isBroken.And(w.sameBlock(param.block, at.block), w.isReadOnly(at.block).Not())
}
