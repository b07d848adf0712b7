// Package blast decides a term by bit-blasting: each bit becomes a gate of a circuit, each gate a few clauses
// (Tseitin's encoding), and the SAT solver gini does the search. Equal gates are made once, so what two terms
// compute alike bit by bit is shared as well.
package blast

import "github.com/go-air/gini/z"

// wire is the output of a gate, or its negation. It is the solver's literal for that gate too.
type wire = z.Lit

// Gate 1 is the constant true. The solver has no variable 0.
const (
	high wire = 2
	low  wire = 3

	firstGate = 2
)

type gateKind uint8

const (
	inputGate gateKind = iota
	andGate
	xorGate
	muxGate      // the first input chooses the second, or else the third
	majorityGate // the carry of a full adder
)

type gate struct {
	kind    gateKind
	a, b, c wire
}

// circuit is a list of gates, each after its inputs.
type circuit struct {
	gates []gate
	known map[gate]wire
	// grow is told of each new gate, and panics if there are too many.
	grow func(gates int)
}

func newCircuit(grow func(int)) *circuit {
	return &circuit{gates: make([]gate, firstGate), known: map[gate]wire{}, grow: grow}
}

func (c *circuit) add(g gate) wire {
	c.gates = append(c.gates, g)
	c.grow(len(c.gates))
	return z.Var(len(c.gates) - 1).Pos()
}

func (c *circuit) input() wire { return c.add(gate{}) }

func (c *circuit) shared(g gate) wire {
	w, ok := c.known[g]
	if !ok {
		w = c.add(g)
		c.known[g] = w
	}
	return w
}

func (c *circuit) and(a, b wire) wire {
	a, b = min(a, b), max(a, b)
	switch {
	case a == low, a == b.Not():
		return low
	case a == high, a == b:
		return b
	}
	return c.shared(gate{kind: andGate, a: a, b: b})
}

func (c *circuit) or(a, b wire) wire { return c.and(a.Not(), b.Not()).Not() }

func (c *circuit) xor(a, b wire) wire {
	a, b = min(a, b), max(a, b)
	switch {
	case !a.IsPos():
		return c.xor(a.Not(), b).Not()
	case !b.IsPos():
		return c.xor(a, b.Not()).Not()
	case a == b:
		return low
	case a == high:
		return b.Not()
	}
	return c.shared(gate{kind: xorGate, a: a, b: b})
}

func (c *circuit) mux(cond, a, b wire) wire {
	switch {
	case !cond.IsPos():
		return c.mux(cond.Not(), b, a)
	case cond == high, a == b:
		return a
	case !a.IsPos():
		return c.mux(cond, a.Not(), b.Not()).Not()
	case a == b.Not():
		return c.xor(cond, b)
	case a == high, a == cond:
		return c.or(cond, b)
	case b == low, b == cond:
		return c.and(cond, a)
	case b == high, b == cond.Not():
		return c.or(cond.Not(), a)
	}
	return c.shared(gate{muxGate, cond, a, b})
}

func sorted(a, b, c wire) (least, middle, most wire) {
	least, most = min(a, b, c), max(a, b, c)
	return least, a ^ b ^ c ^ least ^ most, most
}

func (c *circuit) majority(x, y, w wire) wire {
	x, y, w = sorted(x, y, w)
	switch {
	case x == y, y == w:
		return y
	case x == y.Not():
		return w
	case y == w.Not():
		return x
	case !x.IsPos():
		return c.majority(x.Not(), y.Not(), w.Not()).Not()
	case x == high:
		return c.or(y, w)
	}
	return c.shared(gate{majorityGate, x, y, w})
}

// clauses passes on the clauses that tie the output of a gate to its inputs.
func (g gate) clauses(out wire, clause func(...wire)) {
	a, b, c := g.a, g.b, g.c
	switch g.kind {
	case andGate:
		clause(out.Not(), a)
		clause(out.Not(), b)
		clause(out, a.Not(), b.Not())
	case xorGate:
		clause(out.Not(), a, b)
		clause(out.Not(), a.Not(), b.Not())
		clause(out, a.Not(), b)
		clause(out, a, b.Not())
	case muxGate:
		clause(out.Not(), a.Not(), b)
		clause(out, a.Not(), b.Not())
		clause(out.Not(), a, c)
		clause(out, a, c.Not())
		// These two follow from the others, but let the solver propagate without deciding the condition.
		clause(out.Not(), b, c)
		clause(out, b.Not(), c.Not())
	case majorityGate:
		for _, pair := range [...][2]wire{{a, b}, {a, c}, {b, c}} {
			clause(out.Not(), pair[0], pair[1])
			clause(out, pair[0].Not(), pair[1].Not())
		}
	}
}
