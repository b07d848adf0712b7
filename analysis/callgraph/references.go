// Package callgraph finds which globals refer to which, and the order in which to visit callees before callers.
// Globals have no use lists, so passes across functions read this index instead. The order comes from the strongly
// connected components of the call graph, by Tarjan's "Depth-First Search and Linear Graph Algorithms".
package callgraph

import (
	"iter"
	"slices"

	"github.com/lithe/lithe/ir"
)

// References is an index of the mentions of globals, which have no use lists. It describes each
// global as it was when the index was made or [References.Update] was last called on it.
type References struct {
	module  *ir.Module
	nodes   map[*ir.Symbol]*node
	comdats map[*ir.Comdat]int   // the number of members
	sccs    map[*ir.Function]int // each function's place in BottomUp, once that has been asked for
}

type node struct {
	global   ir.Global
	position int
	readAt   uint64 // a function's count of edits
	mentions []mention
	count    int
	// referrers holds the nodes that mention this one, each with the index of its last such mention.
	referrers map[*node]int32
}

type mention struct {
	target *node
	call   *ir.Instr // nil unless the target is its callee
	// earlier is the index of the same referrer's previous mention of the target, or -1.
	earlier int32
}

// eachMention yields a referrer's mentions of n, the last first.
func (n *node) eachMention(referrer *node) iter.Seq[*mention] {
	return func(yield func(*mention) bool) {
		i, found := n.referrers[referrer]
		for found && i >= 0 && yield(&referrer.mentions[i]) {
			i = referrer.mentions[i].earlier
		}
	}
}

// Index reads a whole module.
func Index(m *ir.Module) *References {
	r := &References{module: m, nodes: map[*ir.Symbol]*node{}, comdats: map[*ir.Comdat]int{}}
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
	n := r.nodes[g.Sym()]
	if n == nil {
		n = &node{global: g, position: len(r.nodes), referrers: map[*node]int32{}}
		r.nodes[g.Sym()] = n
	}
	return n
}

// Update reads a global's body, initializer or target again.
func (r *References) Update(g ir.Global) {
	n := r.node(g)
	if f, ok := g.(*ir.Function); ok {
		n.readAt = f.Edits()
	}
	// Most edits leave the mentions as they were, so the old ones are kept for as long as they fit.
	kept := 0
	var unseen []ir.Global
	Visit(g, func(target ir.Global, use *ir.Use) {
		if kept == len(n.mentions) || n.mentions[kept].target.global != target {
			n.dropMentionsFrom(kept)
			mentioned := r.nodes[target.Sym()]
			if mentioned == nil {
				mentioned, unseen = r.node(target), append(unseen, target)
			}
			n.addMention(mentioned)
		}
		m := &n.mentions[kept]
		if m.call = nil; use != nil && use.IsCallee() && use.Value() == ir.Value(target) {
			m.call = use.User()
		}
		kept++
	})
	n.dropMentionsFrom(kept)
	for _, target := range unseen {
		r.Update(target)
	}
}

func (n *node) addMention(target *node) {
	m := mention{target: target, earlier: -1}
	if last, repeats := target.referrers[n]; repeats {
		m.earlier = last
	}
	target.count++
	target.referrers[n] = int32(len(n.mentions))
	n.mentions = append(n.mentions, m)
}

func (n *node) dropMentionsFrom(first int) {
	for _, m := range n.mentions[first:] {
		switch m.target.count--; {
		case m.earlier < 0:
			delete(m.target.referrers, n)
		case int(m.earlier) < first:
			m.target.referrers[n] = m.earlier
		}
	}
	n.mentions = n.mentions[:first]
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
		for _, use := range g.SymbolicUses() {
			visitConstant(use.Value(), use, report)
		}
	}
}

func visitConstant(v ir.Value, use *ir.Use, report func(ir.Global, *ir.Use)) {
	switch c := v.(type) {
	case *ir.Function: // One case for all three would need an assertion to an interface, which is slow.
		report(c, use)
	case *ir.Variable:
		report(c, use)
	case *ir.Alias:
		report(c, use)
	case *ir.BlockAddress:
		if !c.Block().Erased() {
			report(c.Block().Func(), use)
		}
	case *ir.ConstExpr, *ir.ConstAggregate, *ir.ConstSplat:
		if !ir.IsSymbolic(c) {
			return
		}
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
	if n.count != 1 {
		return false
	}
	for referrer, i := range n.referrers {
		return referrer != n && referrer.mentions[i].call != nil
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

// Calls returns the direct calls of f, and whether nothing else mentions f. It first reads again those of the callers
// that have been edited.
func (r *References) Calls(f *ir.Function) (calls []*ir.Instr, onlyCalled bool) {
	r.UpdateAround(f)
	for _, referrer := range r.Referrers(f) {
		first := len(calls)
		for m := range r.node(f).eachMention(r.node(referrer)) {
			if m.call != nil && m.call.CalledFunction() == f {
				calls = append(calls, m.call)
			}
		}
		slices.Reverse(calls[first:])
	}
	return calls, len(calls) == r.Count(f)
}

// ReplaceCalls is a quicker [References.Update] for all callers of f. Since [References.Calls] returned them, their
// calls of f have been replaced by these, in the same order, and no other edit has added or removed a mention.
func (r *References) ReplaceCalls(f *ir.Function, calls []*ir.Instr) {
	for _, referrer := range slices.Backward(r.Referrers(f)) {
		caller := r.node(referrer)
		caller.readAt = referrer.(*ir.Function).Edits()
		for m := range r.node(f).eachMention(caller) {
			m.call, calls = calls[len(calls)-1], calls[:len(calls)-1]
		}
	}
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
