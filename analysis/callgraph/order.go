package callgraph

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
)

// SCC is a largest set of definitions that can all reach each other by direct calls.
type SCC []*ir.Function

// BottomUp returns the definitions, each SCC after those that it calls. Where it can, it also
// comes after those whose address it takes, since such a mention may become a call.
func (r *References) BottomUp() []SCC {
	var roots []*node
	for _, f := range r.module.Definitions() {
		roots = append(roots, r.node(f))
	}
	var order []SCC
	byCalls := componentFinder{follow: func(m mention) bool { return m.call != nil }, number: make([]int, len(r.nodes))}
	byCalls.found = func(members []*node) {
		var scc SCC
		for _, n := range slices.Backward(members) {
			if f, ok := n.global.(*ir.Function); ok && !f.IsDeclaration() {
				scc = append(scc, f)
			}
		}
		if scc != nil {
			order = append(order, scc)
		}
	}
	// The components by calls are found within each component by mentions, in the order of those.
	always := func(mention) bool { return true }
	byMentions := componentFinder{follow: always, number: make([]int, len(r.nodes)), found: byCalls.search}
	byMentions.search(roots)
	return order
}

// CallEachOther reports whether two functions were in one SCC when this was first asked.
func (r *References) CallEachOther(f, g *ir.Function) bool {
	if r.sccs == nil {
		r.sccs = map[*ir.Function]int{}
		for i, scc := range r.BottomUp() {
			for _, member := range scc {
				r.sccs[member] = i + 1
			}
		}
	}
	return r.sccs[f] != 0 && r.sccs[f] == r.sccs[g]
}

// Waves groups [References.BottomUp] so that each SCC depends only on earlier groups. The SCCs of one group can be
// optimized at once.
func (r *References) Waves() [][]SCC {
	var waves [][]SCC
	height := map[*node]int{} // the number of waves that must end before a referrer starts
	var heightOf func(n *node) int
	heightOf = func(n *node) int {
		_, known := height[n]
		if _, code := n.global.(*ir.Function); !known && !code {
			height[n] = 0
			for _, m := range n.mentions {
				height[n] = max(height[n], heightOf(m.target))
			}
		}
		return height[n]
	}
	for _, scc := range r.BottomUp() {
		wave := 0
		for _, f := range scc {
			for _, m := range r.node(f).mentions {
				wave = max(wave, heightOf(m.target))
			}
		}
		for _, f := range scc {
			height[r.node(f)] = wave + 1
		}
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], scc)
	}
	return waves
}

// componentFinder is Tarjan's algorithm. It reports each strongly connected component after those that it leads to.
type componentFinder struct {
	follow func(mention) bool
	found  func(members []*node)
	number []int // by a node's position; from 1, in the order of the visits
	visits int
	stack  []*node
}

func (c *componentFinder) search(roots []*node) {
	for _, root := range roots {
		c.visit(root)
	}
}

// visit returns the least number that n reaches among the nodes that are still open.
func (c *componentFinder) visit(n *node) int {
	const closed = math.MaxInt
	if number := c.number[n.position]; number != 0 {
		return number
	}
	c.visits++
	own, depth := c.visits, len(c.stack)
	least := own
	c.number[n.position], c.stack = own, append(c.stack, n)
	for _, m := range n.mentions {
		if c.follow(m) {
			least = min(least, c.visit(m.target))
		}
	}
	if least < own {
		return least
	}
	for _, member := range c.stack[depth:] {
		c.number[member.position] = closed
	}
	c.found(c.stack[depth:])
	c.stack = c.stack[:depth]
	return closed
}
