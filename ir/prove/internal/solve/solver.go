// Package solve searches for models of formulas within a budget: first among samples, then with a SAT or SMT solver.
// Universal variables are removed by counterexample-guided instantiation: see [Solver.Search].
package solve

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/lithe/lithe/ir/prove/internal/blast"
	"github.com/lithe/lithe/ir/prove/internal/smtlib"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// ErrBudget says that the work or the time ran out.
var ErrBudget = errors.New("the budget ran out")

// Unlimited is the work of a solver that only its context stops.
const Unlimited = math.MaxInt / 2

// Solver belongs to one goroutine. Its methods may panic with [term.Exhausted].
type Solver struct {
	Context context.Context
	// Work is what is left of the budget, in steps of the SAT solver. The rest of the search is charged to it too.
	Work int
	// Program, if it is set, takes the place of the built-in SAT solver.
	Program *smtlib.Program
}

// These take about as long as one step of the SAT solver.
const (
	termsPerStep       = 2_000
	gatesPerStep       = 2_000
	evaluationsPerStep = 20_000
)

// Within runs a search that may use at most that much of the remaining work.
func (s *Solver) Within(work int, search func()) {
	withheld := max(s.Work-work, 0)
	s.Work -= withheld
	defer func() { s.Work += withheld }()
	search()
}

// Charge counts the terms of a builder against the budget.
func (s *Solver) Charge(b *term.Builder) { s.Work -= b.Spent() / termsPerStep }

// IsSpent reports whether no budget is left.
func (s *Solver) IsSpent() bool { return s.Work <= 0 || s.Context.Err() != nil }

// Check returns a model of a truth value, or nil if there is none. It takes all variables as existential.
func (s *Solver) Check(formula *term.Term) (*term.Model, error) {
	if formula.IsFalse() {
		return nil, nil
	}
	terms := term.Walk(0, formula)
	if model := s.sample(formula, terms); model != nil {
		return model, nil
	}
	model, err := s.decide(formula, terms)
	if model != nil && !model.Holds(formula) {
		return nil, errors.New("the solver's model does not satisfy the formula")
	}
	return model, err
}

func (s *Solver) decide(formula *term.Term, terms []*term.Term) (model *term.Model, err error) {
	if s.IsSpent() {
		return nil, ErrBudget
	}
	if s.Program != nil {
		s.Work--
		if model, err = s.Program.Check(s.Context, formula); s.Context.Err() != nil {
			return nil, ErrBudget
		}
		return model, err
	}
	// Most proofs only need to know that equal operands give equal products.
	if slices.ContainsFunc(terms, blast.Hard) {
		const abstractWork = 200
		s.Within(min(abstractWork, s.Work/2), func() { model, err = s.run(blast.New(s.Context, formula, true)) })
		if err == nil && (model == nil || model.Holds(formula)) {
			return model, nil
		}
	}
	return s.run(blast.New(s.Context, formula, false))
}

func (s *Solver) run(problem *blast.Problem) (*term.Model, error) {
	s.Work -= problem.Gates() / gatesPerStep
	// Each step starts its search from the top, which a large problem cannot afford. Only a limit of work needs steps.
	const patience, slice = 20, 250 * time.Millisecond
	for steps := 0; !s.IsSpent(); steps++ {
		s.Work--
		var model *term.Model
		var done bool
		if s.Work > Unlimited/2 && steps > patience {
			model, done = problem.Run(slice)
		} else {
			model, done = problem.Step()
		}
		if done {
			return model, nil
		}
	}
	return nil, ErrBudget
}
