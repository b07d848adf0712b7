package blast

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Problem is a formula as a circuit.
type Problem struct {
	// gates are those that root depends on, each after its inputs. The number of a gate is the solver's variable.
	gates  []gate
	root   wire
	inputs int
	// unknowns are the variables and applications, and bits their wires. One that does not matter is low.
	unknowns []*term.Term
	bits     map[*term.Term]word
	solver   *gini.Gini // made by the first search
}

// New translates a truth value. If abstract is set, the terms that are [Hard] become uninterpreted functions, so a
// model may be spurious. It panics with [term.Exhausted] if the circuit is too large, or the context ends.
func New(ctx context.Context, formula *term.Term, abstract bool) *Problem {
	b := newBlaster(ctx, abstract)
	root := b.word(formula)[0]
	root = b.and(root, b.consistent)
	p := &Problem{gates: make([]gate, firstGate), unknowns: b.unknowns, bits: map[*term.Term]word{}}
	kept := slices.Repeat(word{low}, len(b.gates))
	kept[high.Var()] = high
	renumber := func(w wire) wire {
		if w.IsPos() {
			return kept[w.Var()]
		}
		return kept[w.Var()].Not()
	}
	for i, isNeeded := range b.cone(root) {
		if g := b.gates[i]; isNeeded && i >= firstGate {
			kept[i] = z.Var(len(p.gates)).Pos()
			p.gates = append(p.gates, gate{g.kind, renumber(g.a), renumber(g.b), renumber(g.c)})
			if g.kind == inputGate {
				p.inputs++
			}
		}
	}
	p.root = renumber(root)
	for _, t := range b.unknowns {
		p.bits[t] = generate(t.Width, func(i int) wire { return renumber(b.words[t][i]) })
	}
	return p
}

// cone marks the gates that root depends on.
func (c *circuit) cone(root wire) []bool {
	needed := make([]bool, len(c.gates))
	needed[root.Var()] = true
	for i, g := range slices.Backward(c.gates) {
		if needed[i] {
			needed[g.a.Var()], needed[g.b.Var()], needed[g.c.Var()] = true, true, true
		}
	}
	return needed
}

func (p *Problem) loadSolver() {
	const clausesPerGate = 4
	p.solver = gini.NewVc(len(p.gates), clausesPerGate*len(p.gates))
	for i, g := range p.gates {
		g.clauses(z.Var(i).Pos(), p.clause)
	}
	p.clause(high)
	p.clause(p.root)
}

func (p *Problem) clause(wires ...wire) {
	for _, w := range wires {
		p.solver.Add(w)
	}
	p.solver.Add(z.LitNull)
}

// Gates returns the size of the problem.
func (p *Problem) Gates() int { return len(p.gates) }

// Step searches for a fixed amount of work, the same on every machine: gini looks at the clock after every
// 20,000 propagations, and by then this deadline has always passed. The model is nil if there is none.
func (p *Problem) Step() (model *term.Model, done bool) { return p.Run(time.Nanosecond) }

// Run searches for about that long. What it has learnt is kept for the next call.
func (p *Problem) Run(limit time.Duration) (model *term.Model, done bool) {
	const satisfiable, unknown = 1, 0
	if p.solver == nil {
		p.loadSolver()
	}
	switch p.solver.Try(limit) {
	case unknown:
		return nil, false
	case satisfiable:
		return p.model(p.solver.Value), true
	}
	return nil, true
}

func (p *Problem) model(isHigh func(wire) bool) *term.Model {
	values := map[*term.Term]apint.Int{}
	for _, t := range p.unknowns {
		var n big.Int
		for i, w := range p.bits[t] {
			if isHigh(w) {
				n.SetBit(&n, i, 1)
			}
		}
		values[t] = apint.FromBig(t.Width, &n)
	}
	return term.ModelOf(p.unknowns, values)
}
