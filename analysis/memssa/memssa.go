// Package memssa puts memory in SSA form: each instruction that may write makes a new state of all memory,
// and phis merge states. A search for the last write to a location then visits only writes.
package memssa

import (
	"cmp"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// State is all of memory at some points of a function: on entry, after a write, or at a join.
type State struct {
	writer   *ir.Instr // nil for the entry, a phi, and a write that has been forgotten
	block    *ir.Block
	previous *State   // for a phi, the state at the end of the immediate dominator
	incoming []*State // of a phi
	preds    []*ir.Block
	isPhi    bool
	isHeader bool // the phi is on a cycle's back edge
	mark     uint32
}

// Writer returns the instruction that made the state, or nil for a phi and for the state on entry.
func (s *State) Writer() *ir.Instr { return s.writer }

// IsEntry reports whether s is the state in which the function starts.
func (s *State) IsEntry() bool { return s.previous == nil }

// Incoming yields the state on each reachable edge into a phi.
func (s *State) Incoming(yield func(*ir.Block, *State) bool) {
	for i, pred := range s.preds {
		if !yield(pred, s.incoming[i].live()) {
			return
		}
	}
}

// Previous returns the state that a write has changed.
func (s *State) Previous() *State { return s.previous.live() }

func (s *State) isGone() bool {
	return !s.isPhi && !s.IsEntry() && (s.writer == nil || s.writer.Erased())
}

// live skips writes that are gone, and shortens the way for the next time.
func (s *State) live() *State {
	found := s
	for found.isGone() {
		found = found.previous
	}
	for s != found {
		s, s.previous = s.previous, found
	}
	return found
}

// Graph is the memory states of a function. It follows the erasure of instructions and the addition of ones that do not write.
// It must be told of a new write, and a query panics once control flow has changed.
type Graph struct {
	aa      *alias.Analysis
	tree    *dom.Tree
	stamp   ir.Stamp
	entry   *State
	atStart []*State // by block ID; nil if it is unreachable
	states  []*State // by instruction ID: the one that it makes, or else the one that it reads
	mark    uint32
	region  []*State
}

// Writes reports whether in makes a new state.
func Writes(in *ir.Instr) bool { return in.MayWriteMemory() && !IsHint(in) }

// IsHint reports whether in is declared to write memory only so that it keeps its place.
func IsHint(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.Assume, intrinsic.NoAliasScopeDecl, intrinsic.PseudoProbe, intrinsic.AllowRuntimeCheck, intrinsic.AllowUbsanCheck:
		return true
	}
	return false
}

// Build computes the graph of f, in time that is linear in its size.
func Build(f *ir.Function, aa *alias.Analysis) *Graph {
	g := &Graph{aa: aa, tree: dom.Of(f), stamp: f.CFGStamp(), entry: &State{block: f.Entry()},
		atStart: make([]*State, f.NumBlockIDs()), states: make([]*State, f.NumValueIDs())}
	order := f.ReversePostorder()
	var writing []*ir.Block
	for _, b := range order {
		for in := b.First(); in != nil; in = in.Next() {
			if Writes(in) {
				writing = append(writing, b)
				break
			}
		}
	}
	joins := dom.FrontiersOf(f).Iterated(writing, nil)
	for _, b := range joins {
		g.atStart[b.ID()] = &State{block: b, isPhi: true}
	}
	atEnd := make([]*State, f.NumBlockIDs())
	for _, b := range order {
		state := g.entry
		if !b.IsEntry() {
			state = atEnd[g.tree.Idom(b).ID()]
		}
		if phi := g.atStart[b.ID()]; phi != nil {
			phi.previous, state = state, phi
		}
		g.atStart[b.ID()] = state
		atEnd[b.ID()] = g.number(b, state)
		for succ := range b.Succs {
			if phi := g.Phi(succ); phi != nil {
				phi.preds, phi.incoming = append(phi.preds, b), append(phi.incoming, atEnd[b.ID()])
				phi.isHeader = phi.isHeader || atEnd[succ.ID()] != nil
			}
		}
	}
	return g
}

func (g *Graph) number(b *ir.Block, state *State) *State {
	for in := b.First(); in != nil; in = in.Next() {
		if Writes(in) {
			state = &State{writer: in, block: b, previous: state}
		}
		g.states[in.ID()] = state
	}
	return state
}

// Phi returns the state that b merges from its predecessors, or nil if it needs none.
func (g *Graph) Phi(b *ir.Block) *State {
	if s := g.atStart[b.ID()]; s != nil && s.isPhi && s.block == b {
		return s
	}
	return nil
}

func (g *Graph) known(in *ir.Instr) *State {
	if in.ID() >= len(g.states) {
		return nil
	}
	return g.states[in.ID()]
}

// MadeBy returns the state that an instruction makes, or nil.
func (g *Graph) MadeBy(in *ir.Instr) *State {
	if s := g.known(in); s != nil && s.writer == in {
		return s
	}
	return nil
}

// Before returns the state in which an instruction starts. In an unreachable block that is the entry state.
func (g *Graph) Before(in *ir.Instr) *State {
	g.stamp.Check("memory SSA")
	if s := g.MadeBy(in); s != nil {
		return s.Previous()
	}
	for at := in; at != nil; at = at.Prev() {
		if s := g.known(at); s != nil {
			return s.live()
		}
	}
	return cmp.Or(g.atStart[in.Block().ID()], g.entry).live()
}

// Forget takes an instruction out of the graph before it moves. If it writes, [Graph.Add] puts it back.
func (g *Graph) Forget(in *ir.Instr) {
	if s := g.MadeBy(in); s != nil {
		s.writer = nil
	}
	g.set(in, nil)
}

func (g *Graph) set(in *ir.Instr, s *State) {
	for len(g.states) <= in.ID() {
		g.states = append(g.states, nil)
	}
	g.states[in.ID()] = s
}

// Add puts a new write into the graph. Its block must hold another, such as the one that it is about to replace.
func (g *Graph) Add(write *ir.Instr) {
	added, next := &State{writer: write, block: write.Block()}, write.Next()
	for next != nil && g.MadeBy(next) == nil {
		next = next.Next()
	}
	if next != nil {
		later := g.MadeBy(next)
		added.previous, later.previous = later.previous, added
		g.setRange(write, next, added)
		return
	}
	// Other blocks refer to the last state of this one, so that must become the new write's.
	earlier := write.Prev()
	for g.MadeBy(earlier) == nil {
		earlier = earlier.Prev()
	}
	last := g.MadeBy(earlier)
	*added = *last
	last.writer, last.previous = write, added
	g.setRange(earlier, write, added)
	g.setRange(write, nil, last)
}

func (g *Graph) setRange(from, until *ir.Instr, s *State) {
	for in := from; in != until; in = in.Next() {
		g.set(in, s)
	}
}

// Precedes reports whether s has been made on every path to the start of in.
func (g *Graph) Precedes(s *State, in *ir.Instr) bool {
	if s.block != in.Block() {
		return g.tree.Dominates(s.block, in.Block())
	}
	return s.writer == nil || s.writer.ComesBefore(in)
}
