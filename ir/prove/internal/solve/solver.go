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
	simulationsPerStep = 500_000
	timePerStep        = 2 * time.Millisecond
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
		return s.runProgram(formula)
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

// runProgram lets another solver take as long as the remaining work would. Only a run that does not end costs it all.
func (s *Solver) runProgram(formula *term.Term) (*term.Model, error) {
	const startUp, longest = time.Second, 24 * time.Hour
	allowed := startUp + timePerStep*time.Duration(min(s.Work, int(longest/timePerStep)))
	ctx, cancel := context.WithTimeout(s.Context, allowed)
	defer cancel()
	model, err := s.Program.Check(ctx, formula)
	if s.Work--; ctx.Err() != nil {
		s.Work -= min(s.Work, int(allowed/timePerStep))
		return nil, ErrBudget
	}
	return model, err
}

// run searches with the SAT solver until that has cost as much as trying all inputs would, and then does that.
func (s *Solver) run(problem *blast.Problem) (*term.Model, error) {
	s.Work -= problem.Gates() / gatesPerStep
	enumeration := problem.EnumerationCost() / simulationsPerStep
	// Each step starts its search from the top, which a large problem cannot afford. Only a limit of work needs steps.
	const patience, stepsPerSlice = 20, 125
	for spent := 0; !s.IsSpent(); {
		if isLastChance := enumeration == s.Work; enumeration <= min(spent, s.Work) || isLastChance {
			s.Work -= enumeration
			return problem.Enumerate(s.Context), nil
		}
		steps, search := 1, problem.Step
		if s.Work > Unlimited/2 && spent > patience {
			steps = stepsPerSlice
			search = func() (*term.Model, bool) { return problem.Run(stepsPerSlice * timePerStep) }
		}
		s.Work, spent = s.Work-steps, spent+steps
		if model, done := search(); done {
			return model, nil
		}
	}
	return nil, ErrBudget
}
