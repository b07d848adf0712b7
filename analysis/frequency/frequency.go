// Package frequency estimates how often each block runs in one call of its function, from branch weights.
//
//	entry: br loop;  loop: br c, loop, exit, weights 9:1        entry 1, loop 10, exit 1
//
// It follows Wu and Larus, "Static Branch Frequency and Program Profile Analysis" (1994): from the innermost loop
// outwards, find the probability p that a round is followed by another, so that the header runs 1/(1-p) times for each
// entry. The edges that close an irreducible cycle are ignored.
package frequency

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
)

const (
	// Without weights, a branch stays in its loop this many times for each time that it leaves.
	stayWeight = 31
	// maxRounds stands for the rounds of a loop that seems never to end.
	maxRounds = 4096
)

// IsProfiled reports whether a function has an entry count, so that its branch weights have been measured.
func IsProfiled(f *ir.Function) bool {
	return f.Metadata(ir.MDProf).StringAt(0) == "function_entry_count"
}

// Estimates holds the frequency of each block.
type Estimates struct {
	stamp   ir.Stamp
	byBlock []float64
}

// Of estimates the frequencies in a function with a body. A query panics once the function has been edited.
func Of(f *ir.Function) *Estimates {
	info := loops.Of(f)
	p := propagator{
		info: info, frequency: make([]float64, f.NumBlockIDs()), rounds: map[*ir.Block]float64{},
		position: make([]int, f.NumBlockIDs()),
	}
	order := f.ReversePostorder()
	for i, b := range order {
		p.position[b.ID()] = i
	}
	for _, l := range info.Postorder() {
		again := p.propagate(l.Blocks(), l.Contains)
		p.rounds[l.Header()] = 1 / max(1-again, 1.0/maxRounds)
	}
	p.propagate(order, func(*ir.Block) bool { return true })
	return &Estimates{f.Stamp(), p.frequency}
}

// Block returns how often b runs for each call of the function.
func (e *Estimates) Block(b *ir.Block) float64 {
	e.stamp.Check("block frequency")
	return e.byBlock[b.ID()]
}

type propagator struct {
	info      *loops.Info
	position  []int // in reverse postorder
	frequency []float64
	rounds    map[*ir.Block]float64 // by header, for the loops that are done
}

// propagate lets one unit of flow into the first of some blocks, which are in reverse postorder, and returns how much
// of it comes back there.
func (p *propagator) propagate(blocks []*ir.Block, isInside func(*ir.Block) bool) (again float64) {
	for _, b := range blocks {
		p.frequency[b.ID()] = 0
	}
	p.frequency[blocks[0].ID()] = 1
	for _, b := range blocks {
		if rounds, isHeader := p.rounds[b]; isHeader {
			p.frequency[b.ID()] *= rounds
		}
		for i, share := range p.probabilities(b) {
			switch succ, flow := b.Succ(i), share*p.frequency[b.ID()]; {
			case succ == blocks[0]:
				again += flow
			case isInside(succ) && p.position[succ.ID()] > p.position[b.ID()]:
				p.frequency[succ.ID()] += flow
			}
		}
	}
	return again
}

// probabilities returns that of each edge out of b.
func (p *propagator) probabilities(b *ir.Block) []float64 {
	weights, l := b.Last().BranchWeights(), p.info.For(b)
	shares, total := make([]float64, b.NumSuccs()), 0.0
	for i := range shares {
		switch {
		case len(weights) == len(shares):
			shares[i] = float64(max(weights[i], 1)) // A profile cannot show that an edge is never taken.
		case l != nil && l.Contains(b.Succ(i)):
			shares[i] = stayWeight
		default:
			shares[i] = 1
		}
		total += shares[i]
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}
