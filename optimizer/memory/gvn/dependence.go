package gvn

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// maxInstrsInSearch bounds one load's search, beside the limits in [options].
const maxInstrsInSearch = 2000

// loadSearch looks backwards from a load for what decides its value.
type loadSearch struct {
	load      *ir.Instr
	loc       alias.Location
	object    ir.Value
	invariant bool // the load has !invariant.load, so no write changes what it reads
	budget    int
	// leftScope says that the search has passed the declaration of an alias scope, and tagsChanged that this has
	// just cost loc its scopes.
	leftScope, tagsChanged bool

	serial uint32
	work   []*ir.Block
	// found has an entry for each block at whose end the value is known, and opaque lists those where the search fails.
	found  []source
	opaque []*ir.Block
	// join is the block into whose predecessors the load might move, and lacking one of those that needs a copy.
	// Either may be nil.
	join, lacking *ir.Block
}

func (s *loadSearch) start(load *ir.Instr) {
	s.load, s.loc, s.leftScope = load, alias.LocationOf(load), false
	s.object = facts.UnderlyingObject(s.loc.Ptr)
	s.invariant = load.Metadata(ir.MDInvariantLoad) != nil
	s.budget = maxInstrsInSearch
	s.forgetBlocks()
}

func (s *loadSearch) forgetBlocks() {
	s.work, s.found, s.opaque = s.work[:0], s.found[:0], s.opaque[:0]
	s.lacking, s.tagsChanged = nil, false
	s.serial++
}

// scan goes up a block from an instruction, which may be nil, and returns the one that defines or may write the
// loaded memory. It reports false if it gets to the top without meeting one.
func (g *numberer) scan(from *ir.Instr, address ir.Value) (writer *ir.Instr, stopped bool) {
	s := &g.search
	if address != s.loc.Ptr {
		s.loc.Ptr, s.object = address, facts.UnderlyingObject(address)
	}
	accesses := 0
	for in := from; in != nil; in = in.Prev() {
		if s.budget--; s.budget < 0 || accesses > g.maxAccessesInBlock {
			return nil, true
		}
		switch op := in.Op(); {
		case op.IsBinary() || op.IsCast() || op.IsCompare() || op == ir.OpPhi || op == ir.OpBr || op == ir.OpGEP:
			// Most instructions are turned down here.
		case in.Is(ir.OpAlloca) && s.object == ir.Value(in), in.Is(ir.OpSelect) && address == ir.Value(in):
			return in, true
		case in.Intrinsic() == intrinsic.NoAliasScopeDecl:
			g.leaveScope()
		case in.IsCall() || in.MayAccessMemory():
			if accesses++; g.matters(in) {
				return in, true
			}
		}
	}
	return nil, false
}

// leaveScope notes that the search has passed the declaration of an alias scope. What lies beyond may belong to an
// earlier iteration, about which the load's scopes say nothing.
func (g *numberer) leaveScope() {
	s := &g.search
	weaker := g.aa.AcrossIterations(s.loc, true)
	s.leftScope, s.tagsChanged, s.loc = true, s.tagsChanged || weaker != s.loc, weaker
}

// matters reports whether an access gives the value that is searched for, or may change it.
func (g *numberer) matters(in *ir.Instr) bool {
	s := &g.search
	switch in.Op() {
	case ir.OpLoad:
		if in.Ordering() > ir.Monotonic || in.Ordering() == ir.Monotonic && s.load.IsAtomic() {
			return true // Nothing moves above an acquire, and atomic loads keep their order.
		}
		// A load can only give the value, and only from the same object.
		if facts.UnderlyingObject(in.Pointer()) != s.object && !alias.IsMerge(s.object) {
			return false
		}
		result := g.aa.Overlap(alias.LocationOf(in), s.loc)
		return result == alias.Must || result == alias.Partial && g.sourceIn(in, s.loc.Ptr).isKnown()
	case ir.OpStore:
		// Later plain accesses may move above a store of any ordering.
		if in.Ordering() > ir.Unordered && s.load.IsAtomic() {
			return true
		}
		switch g.aa.Alias(alias.LocationOf(in), s.loc) {
		case alias.Must:
			return true
		case alias.No:
			return false
		}
		return !s.invariant && !g.aa.IsConstant(s.loc) && !g.storesSameBytes(in)
	case ir.OpFence:
		if in.Ordering() == ir.Release {
			return false // It holds back earlier accesses only, so the load may move above it.
		}
	}
	if in.Intrinsic() == intrinsic.LifetimeStart {
		return in.Arg(0) == s.object
	}
	if s.object == ir.Value(in) && alias.IsFreshCall(in) {
		return true
	}
	return !s.invariant && in.MayWriteMemory() && g.aa.ModRef(in, s.loc).Writes()
}

// storesSameBytes recognises a store of what has just been loaded from the searched location. If both are aligned to
// their size, it either misses that location or writes back what is there.
func (g *numberer) storesSameBytes(store *ir.Instr) bool {
	s, loaded := &g.search, match.Op(store.Operand(0), ir.OpLoad)
	size, ok := s.loc.Size.Exact()
	if loaded == nil || !ok || loaded.Block() != store.Block() || alias.SizeOf(g.layout, loaded.Type()) != s.loc.Size {
		return false
	}
	if min(s.load.Align(), store.Align()) < size || !g.aa.SameAddress(loaded.Pointer(), s.loc.Ptr) {
		return false
	}
	return !g.anyBetween(loaded, store, func(in *ir.Instr) bool { return g.aa.ModRef(in, s.loc).Writes() })
}

// searchPreds follows all paths into the load's block. It reports false if it learns nothing.
func (g *numberer) searchPreds() bool {
	s := &g.search
	s.join, s.tagsChanged = g.joinForMove(s.load), false
	learnt := g.followPaths()
	if s.tagsChanged {
		// Blocks that were passed by the word of a scope may be reached again from another iteration.
		s.forgetBlocks()
		return g.followPaths()
	}
	return learnt
}

// followPaths sorts the blocks at which the paths end into those that have the value and those that are opaque.
func (g *numberer) followPaths() bool {
	s := &g.search
	if !g.enqueuePreds(s.load.Block(), s.load.Pointer()) {
		return false
	}
	for i := 0; i < len(s.work); i++ {
		b := s.work[i]
		address := g.info(b).address
		var from source
		switch {
		case g.info(b).dead || !g.tree.Reachable(b):
			from.value = ir.Poison(s.load.Type()) // No run comes this way.
		case address != nil && i < g.maxBlocksInSearch:
			writer, stopped := g.scan(b.Last(), address)
			if stopped {
				from = g.sourceIn(writer, address)
			} else if from = g.mergedAtStart(b, address); !from.isKnown() && g.enqueuePreds(b, address) {
				continue
			}
		}
		// The result of an invoke does not exist yet at the end of its block.
		if from.block = b; from.isKnown() && from.value != ir.Value(b.Last()) {
			s.found, g.info(b).status = append(s.found, from), available
		} else if g.rulesOutMove(g.info(b).via) {
			return false
		} else {
			s.opaque, g.info(b).status = append(s.opaque, b), unavailable
		}
	}
	return len(s.found) > 0
}

// mergedLoad is a load that has been replaced by values from predecessors. It spares later searches the same way.
type mergedLoad struct{ address, value ir.Value }

func (g *numberer) rememberMerged(load *ir.Instr, v ir.Value) {
	const maxMerged = 16
	// The sources keep the promises that this load shares, which the next one may not.
	if info := g.info(load.Block()); len(info.merged) < maxMerged && !edit.HasPoisonPromises(load) {
		info.merged = append(info.merged, mergedLoad{load.Pointer(), v})
	}
}

func (g *numberer) mergedAtStart(b *ir.Block, address ir.Value) source {
	load := g.search.load
	for _, m := range g.info(b).merged {
		if m.address == address && m.value.Type() == load.Type() && !load.IsAtomic() && !isErased(m.value) {
			return source{value: m.value}
		}
	}
	return source{}
}

func isErased(v ir.Value) bool {
	in := match.Instr(v)
	return in != nil && in.Erased()
}

// enqueuePreds goes on to the predecessors of b, unless one of them has been searched for another address.
func (g *numberer) enqueuePreds(b *ir.Block, address ir.Value) bool {
	s := &g.search
	if b.IsEntry() || b.HasMoreUsesThan(g.maxBlocksInSearch) {
		return false
	}
	var via *ir.Block
	if info := g.info(b); info.searched == s.serial {
		via = info.via
	}
	addresses, mayDiffer := make([]ir.Value, 0, 4), !g.predates(address, b)
	for pred := range b.Preds {
		there := address
		if mayDiffer {
			there = g.translateAddress(address, b, pred, maxTranslationDepth)
		}
		if info := g.info(pred); info.searched == s.serial && info.address != there {
			return false
		}
		addresses = append(addresses, there)
	}
	for pred := range b.Preds {
		if info := g.info(pred); info.searched != s.serial {
			info.searched, info.address, info.status = s.serial, addresses[0], undecided
			if info.via = pred; b != s.join {
				info.via = via
			}
			s.work = append(s.work, pred)
		}
		addresses = addresses[1:]
	}
	return true
}

// invariantGroupSource returns the value of the nearest dominating access to the same pointer, if both carry
// !invariant.group, which promises that they see one value.
func (g *numberer) invariantGroupSource(load *ir.Instr) source {
	const maxUses = 100
	if load.Metadata(ir.MDInvariantGroup) == nil {
		return source{}
	}
	var nearest *ir.Instr
	ptr, n := facts.StripCasts(load.Pointer()), 0
	for use := ptr.FirstUse(); use != nil && n < maxUses; use, n = use.Next(), n+1 {
		user := use.User()
		inGroup := user.Pointer() == ptr && user.Metadata(ir.MDInvariantGroup) != nil
		if inGroup && g.tree.Available(user, load) && (nearest == nil || g.tree.Available(nearest, user)) {
			nearest = user
		}
	}
	return g.sourceIn(nearest, ptr)
}
