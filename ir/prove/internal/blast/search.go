package blast

import (
	"context"
	"math/big"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Problem is a formula in the hands of the SAT solver.
type Problem struct {
	blaster *blaster
	solver  *gini.Gini
	// literals gives the solver's literal for each gate that the formula depends on.
	literals []z.Lit
	gates    int
}

// New translates a truth value. If abstract is set, the terms that are [Hard] become uninterpreted functions, so a
// model may be spurious. It panics with [term.Exhausted] if the circuit is too large, or the context ends.
func New(ctx context.Context, formula *term.Term, abstract bool) *Problem {
	b := newBlaster(ctx, abstract)
	root := b.word(formula)[0]
	root = b.and(root, b.consistent)
	p := &Problem{blaster: b, literals: make([]z.Lit, len(b.gates))}
	p.number(root)
	p.solver = gini.NewVc(p.gates+1, 4*p.gates)
	for i, g := range b.gates {
		if p.literals[i] != z.LitNull {
			g.clauses(z.Var(i).Pos(), p.clause)
		}
	}
	p.clause(high)
	p.clause(root)
	b.known = nil
	return p
}

// number gives a literal to each gate that root depends on.
func (p *Problem) number(root wire) {
	needed := make([]bool, len(p.literals))
	needed[root.Var()], needed[high.Var()] = true, true
	for i := len(needed) - 1; i > 0; i-- {
		if g := p.blaster.gates[i]; needed[i] {
			needed[g.a.Var()], needed[g.b.Var()], needed[g.c.Var()] = true, true, true
		}
	}
	for i := 1; i < len(needed); i++ {
		if needed[i] {
			p.gates++
			p.literals[i] = z.Var(p.gates).Pos()
		}
	}
}

func (p *Problem) clause(wires ...wire) {
	for _, w := range wires {
		if literal := p.literals[w.Var()]; w.IsPos() {
			p.solver.Add(literal)
		} else {
			p.solver.Add(literal.Not())
		}
	}
	p.solver.Add(z.LitNull)
}

// Gates returns the size of the problem.
func (p *Problem) Gates() int { return p.gates }

// Step searches for a fixed amount of work, the same on every machine: gini looks at the clock after every
// 20,000 propagations, and by then this deadline has always passed. The model is nil if there is none.
func (p *Problem) Step() (model *term.Model, done bool) { return p.Run(time.Nanosecond) }

// Run searches for about that long. What it has learnt is kept for the next call.
func (p *Problem) Run(limit time.Duration) (model *term.Model, done bool) {
	const satisfiable, unknown = 1, 0
	switch p.solver.Try(limit) {
	case unknown:
		return nil, false
	case satisfiable:
		return p.model(), true
	}
	return nil, true
}

func (p *Problem) model() *term.Model {
	values := map[*term.Term]apint.Int{}
	for _, t := range p.blaster.unknowns {
		var n big.Int
		for i, w := range p.blaster.words[t] {
			if literal := p.literals[w.Var()]; literal != z.LitNull && p.solver.Value(literal) {
				n.SetBit(&n, i, 1)
			}
		}
		values[t] = apint.FromBig(t.Width, &n)
	}
	return term.ModelOf(p.blaster.unknowns, values)
}
