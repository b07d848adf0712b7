package encode

import (
	"slices"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Two pure calls with one token need not return the same, since the callee may freeze poison or make a NaN. So they
// may be merged, but one may not become two. In a proof, each call of the new function has an outcome of its own, and
// a call of the old function chooses among those.

func (w *world) firstOutcome() *term.Term { return w.Int(tokenBits, 0) }

// outcomeOf returns which of its results a pure call gives. The call is not among [world.pureCalls] yet.
func (s *side) outcomeOf(call *invocation, c *site) *term.Term {
	if s.Refuting || c.in.Type().IsVoid() {
		return s.firstOutcome()
	}
	var ofNew []*invocation
	earlierOwn := 0
	for _, other := range s.pureCalls {
		if other.signature != call.signature || other.name != call.name {
			continue
		}
		if other.side == s {
			earlierOwn++
		} else {
			ofNew = append(ofNew, other)
		}
	}
	switch {
	case !s.isOld:
		return s.Int(tokenBits, int64(earlierOwn))
	case len(ofNew) <= 1:
		return s.firstOutcome()
	}
	s.approximate("a call without side effects that is repeated")
	// The likely partner has the same place in the order, unless another one is seen to have the same arguments.
	isAlike := func(other *invocation) bool { return s.argumentsRefine(call, other).IsTrue() }
	partner := min(earlierOwn, len(ofNew)-1)
	if first := slices.IndexFunc(ofNew, isAlike); first >= 0 && !isAlike(ofNew[partner]) {
		partner = first
	}
	guess := s.Int(tokenBits, int64(partner))
	chosen := s.newChoice(tokenBits, 0, choice{guess: guess})
	outcome := chosen.Ult(chosen.Int(int64(len(ofNew)))).Ite(chosen, s.firstOutcome())
	s.likely[outcome] = guess
	return outcome
}
