package memssa

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// maxStates bounds the states that one search visits.
const maxStates = 100

// search looks for a write that matters to a location, or else to what a call reads.
type search struct {
	loc  alias.Location
	call *ir.Instr
	// access is the load or store of the location, if there is one.
	access *ir.Instr
	// stop ends the search at the first state that precedes or is made by it.
	stop   *ir.Instr
	budget int
}

func searchFor(reader *ir.Instr) search {
	if reader.IsCall() {
		return search{call: reader}
	}
	return search{loc: alias.LocationOf(reader), access: reader}
}

// Clobber returns the nearest state that precedes an instruction and after which nothing writes a location on the way
// there. It is a write that may touch the location, a phi, or the entry; or, where the search gives up, any write.
func (g *Graph) Clobber(at *ir.Instr, loc alias.Location) *State {
	return g.find(g.Before(at), &search{loc: loc})
}

// ClobberOf is [Graph.Clobber] for what a load, a store or a call accesses.
func (g *Graph) ClobberOf(in *ir.Instr) *State {
	s, start := searchFor(in), g.Before(in)
	if g.readsConstant(in) {
		return g.entry
	}
	return g.find(start, &s)
}

func (g *Graph) readsConstant(in *ir.Instr) bool {
	return in.Is(ir.OpLoad) && (in.Metadata(ir.MDInvariantLoad) != nil || g.aa.IsConstant(alias.LocationOf(in)))
}

// Unchanged reports whether nothing writes a location after one instruction and before another that it dominates.
func (g *Graph) Unchanged(earlier, later *ir.Instr, loc alias.Location) bool {
	s := search{loc: loc, stop: earlier}
	return g.isAtStop(g.find(g.Before(later), &s), &s)
}

// UnchangedFor is [Graph.Unchanged] for what later accesses, which is a load, a store or a call.
// A store's own earlier runs in a cycle do not count.
func (g *Graph) UnchangedFor(earlier, later *ir.Instr) bool {
	s := searchFor(later)
	if later.Intrinsic() == intrinsic.MaskedStore {
		s = search{loc: alias.ArgLocation(later, 1)}
	}
	if s.stop = earlier; !later.Is(ir.OpLoad) {
		s.loc = s.loc.Untyped() // A store may overwrite what a write of any type has left.
	}
	return g.readsConstant(later) || g.isAtStop(g.find(g.Before(later), &s), &s)
}

func (g *Graph) isAtStop(state *State, s *search) bool {
	return s.stop != nil && (state.writer == s.stop || g.precedes(state, s.stop))
}

// find walks up the dominator tree from a state, and returns the first that it cannot pass.
func (g *Graph) find(state *State, s *search) *State {
	for s.budget = maxStates; !state.IsEntry() && !g.isAtStop(state, s); state = state.Previous() {
		if s.budget--; s.budget < 0 {
			break
		}
		if state.kind == merged && !g.passesPhi(state, s) {
			break
		}
		if state.kind == written && g.clobbers(state.writer, s, false) {
			break
		}
	}
	return state
}

// passesPhi reports whether no write between a phi and its immediate dominator matters.
func (g *Graph) passesPhi(phi *State, s *search) bool {
	g.mark++
	phi.mark, phi.Previous().mark = g.mark, g.mark
	region, loops := append(g.region[:0], phi), false
	visit := func(state *State) {
		if state = state.live(); state.mark != g.mark {
			state.mark = g.mark
			region = append(region, state)
		}
	}
	for i := 0; i < len(region); i++ {
		state := region[i]
		if s.budget -= max(1, len(state.incoming)); s.budget < 0 || state.IsEntry() {
			return false
		}
		if loops = loops || state.isHeader; state.kind == written {
			visit(state.previous)
		}
		for _, incoming := range state.incoming {
			visit(incoming.state)
		}
	}
	g.region = region
	inRegion := *s
	if loops && s.loc.Ptr != nil {
		// A pointer that is computed above the region has one value in all of it.
		inRegion.loc = g.aa.AcrossIterations(s.loc, g.tree.Available(s.loc.Ptr, phi.block.First()))
	}
	return !slices.ContainsFunc(region, func(state *State) bool {
		return state.kind == written && g.clobbers(state.writer, &inRegion, loops)
	})
}

// clobbers reports whether a write matters to a search. With across, a cycle may go round between the two.
func (g *Graph) clobbers(write *ir.Instr, s *search, across bool) bool {
	switch id := write.Intrinsic(); {
	case id == intrinsic.InvariantStart || id == intrinsic.InvariantEnd:
		return false
	case s.call != nil && across:
		return g.aa.ModRefCallAcross(write, s.call).Writes()
	case s.call != nil:
		return g.aa.ModRefCall(write, s.call).Writes()
	case s.loc.Ptr == nil:
		return true
	case write == s.access && s.stop != nil && write.Is(ir.OpStore):
		return false
	case s.access.Is(ir.OpLoad) && write.Is(ir.OpLoad):
		// The first load counts as a write only for its ordering, or because it is volatile.
		bothVolatile := write.IsVolatile() && s.access.IsVolatile()
		return bothVolatile || write.Ordering() >= ir.Acquire || s.access.Ordering() == ir.SequentiallyConsistent
	}
	return g.aa.ModRef(write, s.loc).Writes()
}
