// Package memssa is memory SSA: each instruction that may write makes a new state of all memory, and phis merge
// states. A search for the last write to a location then visits only writes (clobber.go).
//
//	a:    store 1, p      ; 1 = write(entry)
//	b:    store 2, q      ; 2 = write(entry)
//	join:                 ; 3 = phi(1, 2)
//	      load p          ; reads 3
//
// It follows Novillo, "Memory SSA: A Unified Approach for Sparsely Representing Memory Operations" (2007), with one
// variable for all memory as in LLVM. The phis go on the iterated dominance frontier of the blocks that write.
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
	kind     stateKind
	isHeader bool // the phi is on a cycle's back edge
	mark     uint32
	writer   *ir.Instr
	block    *ir.Block
	previous *State  // for a phi, the state at the end of the immediate dominator
	incoming []entry // of a phi
}

type entry struct {
	pred  *ir.Block
	state *State
}

type stateKind uint8

const (
	onEntry stateKind = iota
	written
	merged
	// The other two are the same memory as their previous state, and are never handed out.
	blockEnd // what other blocks refer to, so that a write can be added before it
	gone     // a write that has been erased or moved
)

// Writer returns the instruction that made the state, or nil for a phi and for the state on entry.
func (s *State) Writer() *ir.Instr { return s.writer }

// IsEntry reports whether s is the state in which the function starts.
func (s *State) IsEntry() bool { return s.kind == onEntry }

// Incoming yields the state on each reachable edge into a phi.
func (s *State) Incoming(yield func(*ir.Block, *State) bool) {
	for _, each := range s.incoming {
		if !yield(each.pred, each.state.live()) {
			return
		}
	}
}

// Previous returns the state that a write has changed.
func (s *State) Previous() *State { return s.previous.live() }

// live returns the write, phi or entry that s stands for.
func (s *State) live() *State {
	for s.kind == gone || s.kind == blockEnd {
		// Path compression, which stops at a block's end, since a write may yet be added there.
		for s.previous.kind == gone {
			s.previous = s.previous.previous
		}
		s = s.previous
	}
	return s
}

// Graph is the memory states of a function. It may be held while instructions are added, moved and erased: each query
// first catches up with those edits (update.go). A [State] is valid until the next edit. A query panics once control
// flow has changed.
type Graph struct {
	f     *ir.Function
	aa    *alias.Analysis
	tree  *dom.Tree
	stamp ir.Stamp
	edits ir.EditLog

	entry   *State
	atStart []*State // by block ID; nil if it is unreachable
	atEnd   []*State // by block ID; nil if it has no write
	states  []*State // by instruction ID: the one that it makes, or else the one that it reads, or nil

	// These belong to the search that is running.
	mark   uint32
	region []*State
}

// Writes reports whether in makes a new state.
func Writes(in *ir.Instr) bool { return in.MayWriteMemory() && !IsHint(in) }

// IsHint reports whether in is declared to write memory only so that it keeps its place.
func IsHint(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.Assume, intrinsic.NoAliasScopeDecl, intrinsic.PseudoProbe,
		intrinsic.AllowRuntimeCheck, intrinsic.AllowUbsanCheck:
		return true
	}
	return false
}

// Build computes the graph of f, in time that is linear in its size.
func Build(f *ir.Function, aa *alias.Analysis) *Graph {
	g := &Graph{f: f, aa: aa, tree: dom.Of(f), stamp: f.CFGStamp()}
	g.build()
	return g
}

func (g *Graph) build() {
	f := g.f
	g.edits, g.entry = f.EditLog(), &State{kind: onEntry, block: f.Entry()}
	g.atStart, g.atEnd = make([]*State, f.NumBlockIDs()), make([]*State, f.NumBlockIDs())
	g.states = make([]*State, f.NumValueIDs())
	order := f.ReversePostorder()
	for _, b := range dom.FrontiersOf(f).Iterated(writingBlocks(order), nil) {
		g.atStart[b.ID()] = &State{kind: merged, block: b, incoming: make([]entry, 0, b.NumPreds())}
	}
	last := make([]*State, f.NumBlockIDs())
	for _, b := range order {
		// Without a phi, no write lies between a block and its immediate dominator.
		state := g.entry
		if !b.IsEntry() {
			state = last[g.tree.Idom(b).ID()]
		}
		if phi := g.atStart[b.ID()]; phi != nil {
			phi.previous, state = state, phi
		}
		g.atStart[b.ID()] = state
		last[b.ID()] = g.number(b, state)
		for succ := range b.Succs {
			if phi := g.phiIn(succ); phi != nil {
				phi.incoming = append(phi.incoming, entry{b, last[b.ID()]})
				phi.isHeader = phi.isHeader || last[succ.ID()] != nil
			}
		}
	}
}

func writingBlocks(blocks []*ir.Block) (writing []*ir.Block) {
	for _, b := range blocks {
		for in := b.First(); in != nil; in = in.Next() {
			if Writes(in) {
				writing = append(writing, b)
				break
			}
		}
	}
	return writing
}

// number gives each instruction of b its state, and returns the one at the end.
func (g *Graph) number(b *ir.Block, start *State) *State {
	state := start
	for in := b.First(); in != nil; in = in.Next() {
		if Writes(in) {
			state = &State{kind: written, writer: in, block: b, previous: state}
		}
		g.states[in.ID()] = state
	}
	if state == start {
		return start
	}
	g.atEnd[b.ID()] = &State{kind: blockEnd, block: b, previous: state}
	return g.atEnd[b.ID()]
}

// Phi returns the state that b merges from its predecessors, or nil if it needs none.
func (g *Graph) Phi(b *ir.Block) *State {
	g.catchUp()
	return g.phiIn(b)
}

func (g *Graph) phiIn(b *ir.Block) *State {
	if s := g.atStart[b.ID()]; s != nil && s.kind == merged && s.block == b {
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
	g.catchUp()
	return g.madeBy(in)
}

func (g *Graph) madeBy(in *ir.Instr) *State {
	if s := g.known(in); s != nil && s.writer == in {
		return s
	}
	return nil
}

// Before returns the state in which an instruction starts. In an unreachable block that is the entry state.
func (g *Graph) Before(in *ir.Instr) *State {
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

// precedes reports whether s has been made on every path to the start of in.
func (g *Graph) precedes(s *State, in *ir.Instr) bool {
	if s.block != in.Block() {
		return g.tree.Dominates(s.block, in.Block())
	}
	return s.writer == nil || s.writer.ComesBefore(in)
}
