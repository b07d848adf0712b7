package blast_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/prove/internal/blast"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// sample is a term, and what it must be worth. The worth comes from the operations as they were asked for, so it owes
// nothing to the simplifier.
type sample struct {
	*term.Term
	worth apint.Int
}

// grower makes random terms of one width. Its pool is small, so that operands repeat and the simplifier has work.
type grower struct {
	*rand.Rand
	pool []sample
}

func (g *grower) operand() sample { return g.pool[len(g.pool)-1-g.IntN(1+g.IntN(len(g.pool)))] }

func binary(op term.Op, x, y sample) sample {
	t := term.Binary(op, x.Term, y.Term)
	return sample{t, term.Compute(op, t.Width, 0, [...]apint.Int{x.worth, y.worth, {}})}
}

func (x sample) extract(low, width int) sample {
	return sample{x.Extract(low, width), x.worth.Extract(width, low)}
}

func (g *grower) condition() sample {
	x, y := g.operand(), g.operand()
	switch g.IntN(5) {
	case 0:
		return binary(term.Ult, x, y)
	case 1:
		return sample{x.Slt(y.Term), apint.FromBool(x.worth.Slt(y.worth))}
	case 2:
		return x.extract(g.IntN(x.Width), 1)
	}
	return binary(term.Eq, x, y)
}

func (g *grower) grow() sample {
	x, y := g.operand(), g.operand()
	part := 1 + g.IntN(x.Width)
	slice := x.extract(g.IntN(x.Width-part+1), part)
	switch g.IntN(12) {
	case 0:
		return sample{x.Not(), x.worth.Not()}
	case 1:
		return sample{slice.SExt(x.Width), slice.worth.SExt(x.Width)}
	case 2:
		return sample{slice.ZExt(x.Width), slice.worth.ZExt(x.Width)}
	case 3:
		return binary(term.Concat, y, slice).extract(g.IntN(part+1), x.Width)
	case 4, 5:
		cond, worth := g.condition(), x.worth
		if cond.worth.IsZero() {
			worth = y.worth
		}
		return sample{cond.Ite(x.Term, y.Term), worth}
	}
	return binary(term.And+term.Op(g.IntN(int(term.AShr-term.And)+1)), x, y)
}

// With the variables fixed, a term must be its worth both for the evaluator and for the circuit.
func TestSimplifiedTermsAndTheirCircuitsKeepTheirValues(t *testing.T) {
	for seed := range uint64(600) {
		g, b := grower{Rand: rand.New(rand.NewPCG(seed, 1))}, term.NewBuilder(t.Context(), 1<<20)
		width, values, fixed := 1+g.IntN(7), map[*term.Term]apint.Int{}, b.Bool(true)
		number := func() apint.Int { return apint.New(width, g.Uint64()).AShr(g.IntN(width)) }
		for range 2 {
			v, c := b.Var(width, 0), number()
			values[v] = number()
			fixed = fixed.And(v.Eq(b.Const(values[v])))
			g.pool = append(g.pool, sample{b.Const(c), c}, sample{v, values[v]})
		}
		model, differs := term.NewModel(func(v *term.Term) apint.Int { return values[v] }), b.Bool(false)
		for range 24 {
			s := g.grow()
			if got := model.Eval(s.Term); got != s.worth {
				t.Fatalf("seed %d: a term is worth %v, not %v", seed, got, s.worth)
			}
			g.pool, differs = append(g.pool, s), differs.Or(s.Ne(b.Const(s.worth)))
		}
		isSatisfiable := func(formula *term.Term) bool {
			problem := blast.New(t.Context(), formula, false)
			found, _ := problem.Run(time.Hour)
			if simulated := problem.Enumerate(t.Context()); (simulated == nil) != (found == nil) {
				t.Fatalf("seed %d: the solver and the simulation disagree", seed)
			} else if found != nil && (!found.Holds(formula) || !simulated.Holds(formula)) {
				t.Fatalf("seed %d: a model does not satisfy the formula", seed)
			}
			return found != nil
		}
		if isSatisfiable(fixed.And(differs)) || !isSatisfiable(fixed.And(differs.Not())) {
			t.Fatalf("seed %d: the circuit computes something else", seed)
		}
	}
}
