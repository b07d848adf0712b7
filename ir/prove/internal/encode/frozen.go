package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// What a callee does is settled before the old function makes its choices. But a callee that is handed a frozen value
// can act on it, as by ending the program if it is zero. If it did the same for each choice, some choice would get
// past it to undefined behaviour, and anything could be proved. So the token of such a call depends on the choices.

// tokenByChoices returns a token for each way to freeze the arguments of an old call, or nil if one token will do.
func (s *side) tokenByChoices(call *invocation) *term.Term {
	if !s.isOld || !s.freezes || s.Refuting {
		return nil
	}
	var bits []*term.Term
	for _, x := range slices.Concat(call.args...) {
		bits = append(bits, x.bits)
	}
	// No other use shares the choices of undef.
	isForOneUse := func(v *term.Term) bool { return v.Tags&term.Undef != 0 }
	choices := slices.DeleteFunc(term.Vars(term.Universal, bits...), isForOneUse)
	if len(choices) == 0 {
		return nil
	}
	s.approximate("a frozen value that a callee gets")
	name := fmt.Sprint("token ", len(s.events), " ", len(s.pureCalls))
	return s.Apply(name, tokenBits, choices[0].Concat(choices[1:]...))
}

// tieToNewEvent lets an old event behave as the new one of its number only if that has the same arguments.
func (s *side) tieToNewEvent(call *invocation) {
	own := s.tokenByChoices(call)
	if own == nil {
		return
	}
	isSame := s.no
	for _, e := range s.new.events {
		s.Spend(1)
		if together := e.calls.Eq(call.calls).And(e.when, s.sameCallee(call, e)); !together.IsFalse() {
			isSame = isSame.Or(together.And(s.argumentsRefine(call, e)))
		}
	}
	call.token = isSame.Ite(call.calls, own)
	s.likely[call.token] = call.calls
}
