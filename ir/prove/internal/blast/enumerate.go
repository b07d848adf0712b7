package blast

import (
	"context"
	"math"
	"math/bits"

	"github.com/go-air/gini/z"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// A SAT solver is slow on a deep circuit even if it has few inputs, as one for a narrow division or for arithmetic on
// half has. Such a circuit is simulated on all its inputs instead, 64 at a time in the bits of a word.

// laneInputs is how many inputs vary within a word. Input i has the value of bit i of the lane's number.
const laneInputs = 6

var lanePatterns = [laneInputs]uint64{
	0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
	0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000,
}

func (p *Problem) words() int { return 1 << max(p.inputs-laneInputs, 0) }

// EnumerationCost returns how many times [Problem.Enumerate] evaluates a gate, at most.
func (p *Problem) EnumerationCost() int {
	const maxInputs = 32
	if p.inputs > maxInputs {
		return math.MaxInt
	}
	return p.words() * len(p.gates)
}

// Enumerate tries all inputs, and returns a model or nil. It panics with [term.Exhausted] if the context ends.
func (p *Problem) Enumerate(ctx context.Context) *term.Model {
	values := make([]uint64, 2*len(p.gates)) // by wire
	for word := range p.words() {
		if ctx.Err() != nil {
			panic(term.Exhausted{})
		}
		p.simulate(word, values)
		if satisfied := values[p.root]; satisfied != 0 {
			lane := bits.TrailingZeros64(satisfied)
			return p.model(func(w wire) bool { return values[w]>>lane&1 != 0 })
		}
	}
	return nil
}

func (p *Problem) simulate(word int, values []uint64) {
	values[high], values[low] = math.MaxUint64, 0
	inputs := 0
	for i := firstGate; i < len(p.gates); i++ {
		g := &p.gates[i]
		a, b, c := values[g.a], values[g.b], values[g.c]
		var out uint64
		switch g.kind {
		case inputGate:
			if inputs < laneInputs {
				out = lanePatterns[inputs]
			} else {
				out = -uint64(word >> (inputs - laneInputs) & 1)
			}
			inputs++
		case andGate:
			out = a & b
		case xorGate:
			out = a ^ b
		case muxGate:
			out = a&b | ^a&c
		case majorityGate:
			out = a&b | c&(a|b)
		}
		values[z.Var(i).Pos()], values[z.Var(i).Neg()] = out, ^out
	}
}
