// Package callgraph finds which globals refer to which, and the order in which to visit callees before callers.
// Globals have no use lists, so passes across functions read this index instead. The order comes from the strongly
// connected components of the call graph, by Tarjan's "Depth-First Search and Linear Graph Algorithms".
package callgraph

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// References is an index of the mentions of globals, which have no use lists. It describes each
// global as it was when the index was made or [References.Update] was last called on it.
type References struct {
	module  *ir.Module
	nodes   map[ir.Global]*node
	comdats map[*ir.Comdat]int   // the number of members
	sccs    map[*ir.Function]int // each function's place in BottomUp, once that has been asked for
}

type node struct {
	global    ir.Global
	position  int
	readAt    uint64 // a function's count of edits
	mentions  []mention
	count     int
	referrers map[*node]struct{}
}

type mention struct {
	target *node
	call   bool
}

// Index reads a whole module.
func Index(m *ir.Module) *References {
	r := &References{module: m, nodes: map[ir.Global]*node{}, comdats: map[*ir.Comdat]int{}}
	globals := m.Globals()
	for _, g := range globals {
		r.node(g)
		r.comdats[g.Sym().Props().Comdat]++
	}
	for _, g := range globals {
		r.Update(g)
	}
	return r
}

func (r *References) node(g ir.Global) *node {
	n := r.nodes[g]
	if n == nil {
		n = &node{global: g, position: len(r.nodes), referrers: map[*node]struct{}{}}
		r.nodes[g] = n
	}
	return n
}

// Update reads a global's body, initializer or target again.
func (r *References) Update(g ir.Global) {
	n := r.node(g)
	if f, ok := g.(*ir.Function); ok {
		n.readAt = f.Edits()
	}
	for _, m := range n.mentions {
		m.target.count--
		delete(m.target.referrers, n)
	}
	n.mentions = n.mentions[:0]
	var unseen []ir.Global
	Visit(g, func(target ir.Global, use *ir.Use) {
		mentioned := r.nodes[target]
		if mentioned == nil {
			mentioned, unseen = r.node(target), append(unseen, target)
		}
		m := mention{mentioned, use != nil && use.IsCallee() && use.Value() == ir.Value(target)}
		m.target.count++
		m.target.referrers[n] = struct{}{}
		n.mentions = append(n.mentions, m)
	})
	for _, target := range unseen {
		r.Update(target)
	}
}

// Visit reports each mention of a global in g. The use is the operand that holds it, perhaps
// inside a larger constant, or nil for a mention outside code. A blockaddress mentions its function.
func Visit(g ir.Global, report func(target ir.Global, use *ir.Use)) {
	switch g := g.(type) {
	case *ir.Variable:
		visitConstant(g.Init(), nil, report)
	case *ir.Alias:
		visitConstant(g.Target(), nil, report)
	case *ir.Function:
		extras := g.Extras()
		for _, c := range [...]ir.Constant{extras.Personality, extras.Prefix, extras.Prologue} {
			visitConstant(c, nil, report)
		}
		for b := range g.Blocks {
			visitBlock(b, report)
		}
	}
}

func visitBlock(b *ir.Block, report func(ir.Global, *ir.Use)) {
	for in := b.First(); in != nil; in = in.Next() {
		for i := range in.NumOperands() {
			switch operand := in.Operand(i); operand.(type) {
			case *ir.Instr, *ir.Arg, *ir.Block, *ir.ConstInt: // These are nearly all operands.
			default:
				visitConstant(operand, in.Use(i), report)
			}
		}
	}
}

func visitConstant(v ir.Value, use *ir.Use, report func(ir.Global, *ir.Use)) {
	switch c := v.(type) {
	case *ir.Function, *ir.Variable, *ir.Alias:
		report(c.(ir.Global), use)
	case *ir.BlockAddress:
		if !c.Block().Erased() {
			report(c.Block().Func(), use)
		}
	case *ir.ConstExpr, *ir.ConstAggregate, *ir.ConstSplat:
		for _, part := range ir.Parts(c.(ir.Constant)) {
			visitConstant(part, use, report)
		}
	}
}

// Count returns the number of mentions of g.
func (r *References) Count(g ir.Global) int { return r.node(g).count }

// IsCalledOnce reports whether the only mention of f is a call in another function.
func (r *References) IsCalledOnce(f *ir.Function) bool {
	n := r.node(f)
	for referrer := range n.referrers {
		return n.count == 1 && referrer != n && slices.Contains(referrer.mentions, mention{n, true})
	}
	return false
}

// IsDiscardable reports whether g can be erased by itself once nothing mentions it. The members of a comdat go together
// or not at all.
func (r *References) IsDiscardable(g ir.Global) bool {
	props := g.Sym().Props()
	standsAlone := props.Comdat == nil || props.Linkage.IsLocal() || r.comdats[props.Comdat] == 1
	return props.Linkage.IsDiscardable() && standsAlone
}

// Referrers returns the globals that mention g, in module order.
func (r *References) Referrers(g ir.Global) []ir.Global {
	var nodes []*node
	for n := range r.node(g).referrers {
		nodes = append(nodes, n)
	}
	slices.SortFunc(nodes, func(a, b *node) int { return a.position - b.position })
	globals := make([]ir.Global, len(nodes))
	for i, n := range nodes {
		globals[i] = n.global
	}
	return globals
}

// Calls returns the direct calls of f, and whether nothing else mentions f. The index must be up to date.
func (r *References) Calls(f *ir.Function) (calls []*ir.Instr, onlyCalled bool) {
	for _, referrer := range r.Referrers(f) {
		if caller, ok := referrer.(*ir.Function); ok {
			for in := range caller.Instrs {
				if in.CalledFunction() == f {
					calls = append(calls, in)
				}
			}
		}
	}
	return calls, len(calls) == r.Count(f)
}

// AllCalls returns the direct calls of every function, and a test of whether nothing else mentions one.
func AllCalls(m *ir.Module) (calls map[*ir.Function][]*ir.Instr, onlyCalled func(*ir.Function) bool) {
	calls = map[*ir.Function][]*ir.Instr{}
	escaped := map[ir.Global]bool{}
	for _, g := range m.Globals() {
		Visit(g, func(target ir.Global, use *ir.Use) {
			f, _ := target.(*ir.Function)
			if isCallee := use != nil && use.IsCallee(); isCallee && f != nil && use.User().CalledFunction() == f {
				calls[f] = append(calls[f], use.User())
			} else {
				escaped[target] = true
			}
		})
	}
	return calls, func(f *ir.Function) bool { return !escaped[f] }
}
