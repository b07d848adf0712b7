package encode

import (
	"fmt"
	"math"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/floats"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// rewriteFlags allow an optimizer to compute some other number, which LangRef does not bound.
const rewriteFlags = ir.Reassoc | ir.AllowReciprocal | ir.ApproxFunc

// leeway is what a later pass may do to some arithmetic. It says nothing about one run, so the query cannot see it.
type leeway struct {
	flags    ir.Flags
	maxError float64 // in units in the last place
}

// rewritable is the result of some arithmetic, with its leeway.
type rewritable struct {
	number *term.Term
	leeway
}

func leewayOf(in *ir.Instr) leeway {
	l := leeway{flags: in.Flags() & (rewriteFlags | ir.AllowContract)}
	if in.Has(ir.ApproxFunc) {
		l.maxError = math.Inf(1)
	} else if node := in.Metadata(ir.MDFPMath); node != nil {
		l.maxError = node.ConstantAt(0).(*ir.ConstFloat).Value().Float64()
	}
	return l
}

func (l leeway) intersect(other leeway) leeway {
	return leeway{l.flags & other.flags, min(l.maxError, other.maxError)}
}

func (l leeway) unite(other leeway) leeway {
	return leeway{l.flags | other.flags, max(l.maxError, other.maxError)}
}

// checkLeeway makes sure that the new function allows no rewrite that the old one does not. A new operation may have
// what all old ones have, or all that compute the same number: it can stand for any of those.
func (w *world) checkLeeway() {
	var everywhere leeway
	onSame := map[*term.Term]leeway{}
	for i, r := range w.old.rewritable {
		if i == 0 {
			everywhere = r.leeway
		}
		everywhere = everywhere.intersect(r.leeway)
		magnitude := floats.Magnitude(r.number)
		if earlier, ok := onSame[magnitude]; ok {
			r.leeway = r.intersect(earlier)
		}
		onSame[magnitude] = r.leeway
	}
	for _, r := range w.new.rewritable {
		allowed := everywhere.unite(onSame[floats.Magnitude(r.number)])
		if !r.number.IsConst() && r.intersect(allowed) != r.leeway {
			w.unprovable("a fast-math flag or !fpmath on arithmetic that did not have it")
		}
	}
	w.checkCopies()
}

// checkCopies makes sure that the new function does not repeat arithmetic that may be rewritten. The query has one
// number for all copies, but a later pass can give each another.
func (w *world) checkCopies() {
	count := func(s *side) map[*term.Term]int {
		copies := map[*term.Term]int{}
		for _, r := range s.rewritable {
			if r.flags&rewriteFlags != 0 && !r.number.IsConst() {
				copies[r.number]++
			}
		}
		return copies
	}
	old := count(w.old)
	for number, copies := range count(w.new) {
		if copies > max(old[number], 1) {
			w.unprovable("a second copy of arithmetic with reassoc, arcp or afn")
		}
	}
}

// holdCallToFlags takes each fast-math flag of an unknown call, and its !fpmath, for a promise that the call may
// break. They bear on the arguments and on the callee's work too, so a proof needs the old call to have had them.
func (s *side) holdCallToFlags(call *invocation, c *site) {
	if s.Refuting {
		return
	}
	promise := func(what string) {
		s.approximate("the fast-math flags of a call")
		s.may(false, call.token, "breaks "+what)
	}
	for flags := c.in.Flags() & ir.FastMath; flags != 0; flags &= flags - 1 {
		promise(fmt.Sprintf("flag %d", flags&-flags))
	}
	if l := leewayOf(c.in); l.maxError > 0 {
		promise(fmt.Sprint("the accuracy ", l.maxError))
	}
}
