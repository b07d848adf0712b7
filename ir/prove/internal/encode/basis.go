package encode

import (
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Once a parameter has escaped, a pointer that comes from a callee, from memory or from an integer can be based on it.
// Using that pointer then breaks neither noalias nor memory(argmem: ...). A proof must cover those runs of the old
// function, and a counterexample does without them.

const escapedParameter = "what is based on a parameter that has escaped"

// expose notes that the parameter that ptr is based on escapes if cond holds.
func (s *side) expose(ptr scalar, cond *term.Term) {
	if s.Refuting || ptr.via.IsFalse() {
		return
	}
	for i := range s.exposed {
		s.exposed[i] = s.exposed[i].Or(s.here().And(cond, ptr.via.Eq(ptr.via.Int(int64(i+1)))))
	}
}

// foreignBasis returns [scalar.via] for the pointer from outside that has this name and these arguments:
// any parameter that has escaped by now, or none.
func (s *side) foreignBasis(name string, args ...*term.Term) *term.Term {
	via := s.noParameter()
	for i, isExposed := range s.exposed {
		if !isExposed.IsFalse() {
			s.approximate(escapedParameter)
			number := via.Int(int64(i + 1))
			via = isExposed.And(s.Apply(name+" is based on", viaBits, args...).Eq(number)).Ite(number, via)
		}
	}
	return via
}

// basisAt returns [scalar.via] for the pointer that an integer becomes.
func (s *side) basisAt(address *term.Term) *term.Term {
	return s.foreignBasis(fmt.Sprint("address ", address.Width), address)
}

// keepsBasis returns whether a pointer that is handed out may be based on new in place of old. If either is a noalias
// or an initializes parameter, whoever uses the pointer could break that promise.
func (w *world) keepsBasis(old, new *term.Term) *term.Term {
	bindsUsers := func(attrs *ir.AttrSet) bool { return isNoAlias(attrs) || isInitializing(attrs) }
	isBound := func(via *term.Term) *term.Term { return w.new.isBasedOn(scalar{via: via}, bindsUsers) }
	isChanged := old.Ne(new).And(isBound(old).Or(isBound(new)))
	if !isChanged.IsFalse() {
		w.approximate("which parameter a pointer is based on")
	}
	return w.Bool(w.Refuting).Or(isChanged.Not())
}

// actOnEscaped lets a callee find the locals and the parameters that have escaped. To the callee they are other
// memory, but not to its caller, so the caller's promise to leave other memory alone does not protect them.
func (s *side) actOnEscaped(call *invocation, c *site) {
	promised := s.old.fn.MemoryEffects()
	if s.Refuting || promised.On(ir.OtherMem) == ir.ModRef {
		return
	}
	find := func(ptr scalar, hasEscaped *term.Term, allowed ir.Access) {
		if hasEscaped.IsFalse() {
			return
		}
		s.approximate("what a callee does to an object that has escaped")
		d := s.does(c.effects().On(ir.OtherMem), call.token, "what has escaped")
		d = deeds{d.reads.And(hasEscaped, s.Bool(allowed.Reads())), d.writes.And(hasEscaped, s.Bool(allowed.Writes()))}
		call.through = append(call.through, pointerUse{d, ptr})
	}
	for _, l := range s.locals {
		find(s.pointerTo(l.object), s.hasEscapedIn(s.memory, l.object), ir.ModRef)
	}
	for i, isExposed := range s.exposed {
		for _, ptr := range s.params[i] {
			find(ptr, isExposed, promised.On(ir.ArgMem)&allowedAccess(s.old.fn.Attrs().Param(i)))
		}
	}
}
