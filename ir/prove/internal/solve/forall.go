package solve

import (
	"errors"
	"maps"
	"slices"

	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Query asks for values of the existential variables such that, whatever the universal ones are,
// the premise and at least one goal hold.
type Query struct {
	Premise *term.Term
	Goals   []Goal
	// Hints propose terms for universal variables. Each is one complete idea, and may leave variables out.
	Hints []Instance
}

// Goal is one way for a query to succeed.
type Goal struct {
	Holds *term.Term
	// Unless lists pairs of terms whose being equal tends to defeat the goal. The first has universal variables.
	Unless [][2]*term.Term
}

// Instance gives each universal variable a term that has none.
type Instance map[*term.Term]*term.Term

// maxRounds bounds the instances of one goal.
const maxRounds = 48

// ErrInstances says that the instances of the universal variables did not converge.
var ErrInstances = errors.New("too many instances")

// Search returns a model of the query, or nil if there is none.
//
// It looks for a model of the formula at a few instances of the universal variables. If there is none, there is none
// for all. If there is one, it fixes that model and looks for universal values that defeat it. Those, generalized to
// terms, are the next instance.
func (s *Solver) Search(q *Query) (*term.Model, error) {
	pending := independentGoals(q)
	// A hard goal must not use up the budget before an easy one has been tried.
	const firstLook = 20
	var failure error
	for _, work := range []int{firstLook, Unlimited} {
		var unfinished []*search
		for _, goal := range pending {
			var model *term.Model
			var err error
			s.Within(work, func() { model, err = goal.run(s) })
			switch {
			case model != nil:
				return model, nil
			case errors.Is(err, ErrBudget):
				unfinished = append(unfinished, goal)
			case err != nil:
				failure = err
			}
		}
		pending = unfinished
	}
	if len(pending) > 0 {
		return nil, ErrBudget
	}
	return nil, failure
}

// search is the state of the search for one goal.
type search struct {
	formula    *term.Term
	universals []*term.Term
	guesses    []Instance
	// instantiated is the formula at all instances so far, each with witnesses of its own.
	instantiated *term.Term
	witnesses    []Instance
}

// independentGoals joins the goals that share universal variables, directly or through the premise.
// The others can be solved one by one: (∀x. A(x)) ∨ (∀y. B(y)) is ∀x,y. A(x) ∨ B(y).
func independentGoals(q *Query) (searches []*search) {
	type group struct {
		Goal
		vars []*term.Term
	}
	inPremise := term.Vars(term.Universal, q.Premise)
	var groups []group
	for _, goal := range q.Goals {
		if goal.Holds.IsFalse() {
			continue
		}
		joined := group{goal, term.Vars(term.Universal, goal.Holds)}
		if overlap(joined.vars, inPremise) {
			joined.vars = append(joined.vars, inPremise...)
		}
		groups = slices.DeleteFunc(groups, func(other group) bool {
			if !overlap(joined.vars, other.vars) && other.Holds != joined.Holds {
				return false
			}
			joined.Holds, joined.Unless = other.Holds.Or(joined.Holds), slices.Concat(other.Unless, joined.Unless)
			joined.vars = append(joined.vars, other.vars...)
			return true
		})
		groups = append(groups, joined)
	}
	for _, g := range groups {
		formula := q.Premise.And(g.Holds)
		universals := term.Vars(term.Universal, formula)
		searches = append(searches, &search{
			formula: formula, universals: universals, guesses: guesses(universals, g.Unless, q.Hints),
		})
	}
	return searches
}

func overlap(x, y []*term.Term) bool {
	set := map[*term.Term]bool{}
	for _, t := range x {
		set[t] = true
	}
	return slices.ContainsFunc(y, func(t *term.Term) bool { return set[t] })
}

func (g *search) run(s *Solver) (*term.Model, error) {
	if len(g.universals) == 0 {
		return s.Check(g.formula)
	}
	if g.instantiated == nil {
		g.instantiated = g.formula.Builder().Bool(true)
		g.add(g.guesses[0])
	}
	for len(g.witnesses) <= maxRounds {
		model, err := s.Check(g.instantiated)
		if model == nil {
			return nil, err
		}
		defeated := g.defeated(model)
		instance := g.successfulGuess(model, defeated)
		if instance == nil {
			values, err := s.Check(defeated)
			if err != nil {
				return nil, err
			}
			if values == nil {
				return model, nil
			}
			instance = g.generalize(model, values, defeated)
		}
		g.add(instance)
	}
	return nil, ErrInstances
}

func (g *search) add(instance Instance) {
	witnesses := Instance{}
	for _, w := range term.Vars(term.Witness, g.formula) {
		// The first instance keeps the witnesses, so that a model has values for the query's own terms.
		if witnesses[w] = w; len(g.witnesses) > 0 {
			witnesses[w] = w.Builder().Var(w.Width, term.Witness)
		}
	}
	g.witnesses = append(g.witnesses, witnesses)
	at := term.Substitution(term.Universal, instance).Rewrite(g.formula)
	g.instantiated = g.instantiated.And(term.Substitution(term.Witness, witnesses).Rewrite(at))
}

// defeated returns the condition on the universal variables under which a model fails with each of its witnesses.
func (g *search) defeated(model *term.Model) *term.Term {
	fix, defeated := model.Fix(), g.formula.Builder().Bool(true)
	for _, witnesses := range g.witnesses {
		formula := term.Substitution(term.Witness, witnesses).Rewrite(g.formula)
		defeated = defeated.And(fix.Rewrite(formula).Not())
	}
	return defeated
}

// defeats reports whether an instance defeats a model.
func defeats(instance Instance, model *term.Model, defeated *term.Term) bool {
	return term.NewModel(func(v *term.Term) apint.Int { return model.Eval(instance[v]) }).Holds(defeated)
}

func (g *search) successfulGuess(model *term.Model, defeated *term.Term) Instance {
	for _, guess := range g.guesses[1:] {
		if defeats(guess, model, defeated) && !g.hasWitness(guess) {
			return guess
		}
	}
	return nil
}

// hasWitness reports whether an instance depends on a witness. It would then be another instance for each value of
// that, which is no use as a proof: the witness is chosen after the universal variables.
func (g *search) hasWitness(instance Instance) bool {
	return slices.ContainsFunc(g.universals, func(v *term.Term) bool { return instance[v].Tags&term.Witness != 0 })
}

// generalize replaces each of the values that defeat a model by the first term that does as well.
// A term defeats many models, where a number defeats few.
func (g *search) generalize(model, values *term.Model, defeated *term.Term) Instance {
	instance := Instance{}
	for _, v := range g.universals {
		instance[v] = v.Builder().Const(values.Eval(v))
	}
	pool := g.pool()
	const maxTrials = 400
	trials := 0
	for _, v := range g.universals {
		tried, number := map[apint.Int]bool{}, instance[v]
		for _, candidate := range slices.Concat(g.proposals(v), pool[v.Width]) {
			value := model.Eval(candidate)
			if tried[value] || candidate.Tags&term.Witness != 0 || trials > maxTrials && value != number.Value {
				continue
			}
			trial := maps.Clone(instance)
			trial[v], tried[value] = candidate, true
			if trials++; value == number.Value || defeats(trial, model, defeated) {
				instance = trial
				break
			}
		}
	}
	return instance
}

// proposals returns the terms that the guesses have for v, and the numbers that most often absorb an operation.
func (g *search) proposals(v *term.Term) (terms []*term.Term) {
	for _, guess := range g.guesses {
		terms = append(terms, guess[v])
	}
	return append(terms, v.Int(0), v.Int(-1), v.Int(1), v.SignedMin(), v.SignedMin().Not())
}

// pool returns the oldest terms of the formula that have no universal variables, by width.
func (g *search) pool() map[int][]*term.Term {
	const perWidth = 24
	terms := term.Walk(0, g.formula)
	slices.SortFunc(terms, func(x, y *term.Term) int { return x.ID - y.ID })
	pool := map[int][]*term.Term{}
	for _, t := range terms {
		if t.Tags&term.Universal == 0 && t.Width > 1 && len(pool[t.Width]) < perWidth {
			pool[t.Width] = append(pool[t.Width], t)
		}
	}
	return pool
}
