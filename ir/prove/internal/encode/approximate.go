package encode

import (
	"cmp"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// approximations records where the encoding is not exact. There are three ways to be safe, from the finest:
//
//   - [side.perhapsUndefinedIf] gives one function a behaviour that it may not have;
//   - [side.doubt] keeps some runs from being counterexamples;
//   - [world.unprovable] gives up the proof.
type approximations struct {
	isInexact bool
	// doubted holds where a counterexample could be the fault of the encoding.
	doubted *term.Term
	// suspects are the constructs to tell the user about, and firstInexact is the one to name if none of them applies.
	suspects     []suspect
	firstInexact string
}

// suspect is a construct that is modelled only in part, and the runs that depend on it.
type suspect struct {
	when *term.Term
	what string
}

// approximate notes that the two directions of encoding differ.
func (w *world) approximate(what string) {
	if w.isInexact = true; w.firstInexact == "" {
		w.firstInexact = what
	}
}

func (w *world) suspect(when *term.Term, what string) {
	w.approximate(what)
	w.suspects = append(w.suspects, suspect{when, what})
}

// Obstacle names the approximation that is most likely to have let a model stand in the way of a proof.
func (e *Encoding) Obstacle(model *term.Model) string {
	for _, s := range e.old.suspects {
		if model.Holds(s.when) {
			return s.what
		}
	}
	return cmp.Or(e.old.firstInexact, "the size of a global")
}

// unprovable gives up a proof. A refutation goes on.
func (w *world) unprovable(what string) {
	if !w.Refuting {
		unsupported("%s", what)
	}
}

// doubtWhere rules out the counterexamples in which cond holds.
func (w *world) doubtWhere(cond *term.Term, what string) {
	if !cond.IsFalse() {
		w.suspect(cond, what)
		w.doubted = w.doubted.Or(cond)
	}
}

// doubt rules out the counterexamples that get here with cond.
func (s *side) doubt(cond *term.Term, what string) { s.doubtWhere(s.here().And(cond), what) }

// isGenerous reports whether this side is the one that gets too many behaviours.
func (s *side) isGenerous() bool { return s.isOld == s.Refuting }

// perhapsUndefinedIf is for a condition that is necessary for undefined behaviour, but not sufficient.
func (s *side) perhapsUndefinedIf(cond *term.Term, what string) {
	if s.here().And(cond).IsFalse() {
		return
	}
	if s.suspect(s.here().And(cond), what); s.isGenerous() {
		s.undefinedIf(cond)
	}
}
