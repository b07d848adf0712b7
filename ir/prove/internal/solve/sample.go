package solve

import (
	"math/rand/v2"

	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// A formula is tried on at most maxSamples assignments, and on fewer if it is large.
const (
	maxSamples     = 128
	maxEvaluations = 100_000
)

// sample returns a model if one of some seeded assignments is one. The first ones have small numbers,
// which make the plainest counterexamples.
func (s *Solver) sample(formula *term.Term, terms []*term.Term) *term.Model {
	d := drawer{random: rand.New(rand.NewPCG(1, 1)), seen: map[int][]apint.Int{}}
	for _, t := range terms {
		if t.IsConst() && t.Width > 1 {
			d.constants = append(d.constants, t.Value)
		}
	}
	samples := min(maxSamples, 1+maxEvaluations/len(terms))
	s.Work -= samples * len(terms) / evaluationsPerStep
	for d.round = 0; d.round < samples && s.Context.Err() == nil; d.round++ {
		clear(d.seen)
		if model := term.NewModel(d.draw); model.Holds(formula) {
			return model
		}
	}
	return nil
}

// drawer draws numbers that are likely to lie on the edge of some case.
type drawer struct {
	random    *rand.Rand
	round     int
	constants []apint.Int
	seen      map[int][]apint.Int // in this round, by width
}

func (d *drawer) draw(t *term.Term) apint.Int {
	n := d.number(t.Width)
	d.seen[t.Width] = append(d.seen[t.Width], n)
	return n
}

func (d *drawer) between(width, least, most int) apint.Int {
	return apint.NewSigned(width, int64(least+d.random.IntN(most-least+1)))
}

func (d *drawer) near(width int, pool []apint.Int) apint.Int {
	return pool[d.random.IntN(len(pool))].SExtOrTrunc(width).Add(d.between(width, -1, 1))
}

func (d *drawer) number(width int) apint.Int {
	const smallRounds = 8
	kind := d.random.IntN(10)
	switch {
	case width == 1: // Most single bits say that something is poison, which hides all else.
		return apint.FromBool(d.round >= smallRounds && kind < d.round%4*2)
	case d.round < smallRounds:
		return d.between(width, 0, d.round)
	case d.round < 2*smallRounds:
		return d.between(width, -smallRounds, smallRounds)
	case kind == 0:
		return d.between(width, -2, 2)
	case kind == 1:
		return d.between(width, 0, width)
	case kind == 2:
		return apint.SignedMin(width).Add(d.between(width, -1, 1))
	case kind == 3: // A run of ones: a mask, or a floating-point number with few digits.
		return apint.LowBits(width, d.random.IntN(width+1)).Shl(d.random.IntN(width))
	case kind == 4 && len(d.seen[width]) > 0:
		return d.near(width, d.seen[width])
	case kind < 8 && len(d.constants) > 0:
		return d.near(width, d.constants)
	}
	n := apint.New(64, d.random.Uint64()).Splat(width)
	if kind == 8 {
		return n.AShr(d.random.IntN(width))
	}
	return n
}
