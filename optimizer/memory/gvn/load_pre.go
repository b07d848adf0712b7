package gvn

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// Load PRE adds a load to the one predecessor that lacks its value, after which the original is fully redundant.
// No path gets more loads than it had.
//
//	a:    store v, p            a:    store v, p
//	b:                    =>    b:    w = load p
//	join: x = load p            join: x = phi v, w

// availability says whether the loaded value is known at the end of a searched block, on all paths.
type availability uint8

const (
	undecided availability = iota // the block passes on what its predecessors have
	available
	unavailable
)

// spreadUnavailability marks the blocks that a path from an opaque one reaches without meeting a source.
func (g *numberer) spreadUnavailability() {
	for work := slices.Clone(g.search.opaque); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		for succ := range b.Succs {
			if info := g.info(succ); info.searched == g.search.serial && info.status == undecided {
				info.status = unavailable
				work = append(work, succ)
			}
		}
	}
}

// joinForMove returns the only block that [numberer.joinAbove] can find, or nil, before the search is made.
func (g *numberer) joinForMove(load *ir.Instr) *ir.Block {
	if !g.pre || !g.loadPRE {
		return nil
	}
	join := load.Block()
	for pred, n := join.SinglePred(), 0; pred != nil; pred, n = join.SinglePred(), n+1 {
		if n > g.maxBlocksInSearch || pred.NumSuccs() != 1 || join.HasPhis() {
			return nil
		}
		join = pred
	}
	return join
}

// rulesOutMove notes that the value is unknown on a path through a predecessor of the join, and reports whether the
// search is now in vain.
func (g *numberer) rulesOutMove(pred *ir.Block) bool {
	s := &g.search
	switch {
	case s.join == nil || pred == nil:
		return true
	case pred == s.lacking || pred.NumSuccs() > 1 || g.tree.Dominates(s.join, pred):
		return false // A twin or a reload in the loop may still help.
	case s.lacking == nil:
		s.lacking = pred
		return false
	}
	return true
}

// joinAbove returns the nearest block with several predecessors from which control goes straight to a load, or nil.
// It also reports whether the load may fail to be reached from there.
func (g *numberer) joinAbove(load *ir.Instr) (join *ir.Block, mayBeSkipped bool) {
	join, mayBeSkipped = load.Block(), g.mayBeSkipped(load)
	for pred := join.SinglePred(); pred != nil; pred = join.SinglePred() {
		// A load above a branch would run on paths that had none.
		info := g.info(pred)
		isTransparent := info.searched == g.search.serial && info.status == undecided
		if pred == load.Block() || pred.NumSuccs() != 1 || !isTransparent || join.HasPhis() {
			return nil, false
		}
		join, mayBeSkipped = pred, mayBeSkipped || g.barrierIn(pred) != nil
	}
	return join, mayBeSkipped
}

// predsWithout sorts the predecessors of a join that lack a load's value. A twin is the same load at the start of a
// predecessor's other successor: it can move up at no cost. One predecessor at most may be left lacking.
func (g *numberer) predsWithout(
	load *ir.Instr, join *ir.Block, mayBeSkipped bool,
) (lacking *ir.Block, twins []*ir.Instr, ok bool) {
	g.spreadUnavailability()
	for pred := range join.Preds {
		if pred.Last().IsPad() {
			return nil, nil, false // A catchswitch has no room before it.
		}
		if g.info(pred).status != unavailable {
			continue
		}
		// Splitting a back edge would undo the loop's rotation.
		mustStayWhole := join.IsPad() || !g.splitBackEdges && g.tree.Dominates(join, pred)
		if pred.NumSuccs() > 1 && mustStayWhole {
			return nil, nil, false
		}
		twin := g.twinBeside(pred, join, load)
		switch {
		case twin != nil && (!mayBeSkipped || facts.At(pred.Last()).CanSpeculate(load)):
			twins = append(twins, twin)
		case lacking == nil:
			lacking = pred
		default:
			return nil, nil, false
		}
	}
	return lacking, twins, true
}

// loadInPreds makes a load fully redundant by copying it into the predecessors that lack its value, and reports
// whether it did.
func (g *numberer) loadInPreds(load *ir.Instr) bool {
	join, mayBeSkipped := g.joinAbove(load)
	if join == nil || !edit.CanMove(load) || !g.canComputeIn(load.Pointer(), join, maxTranslationDepth) {
		return false
	}
	lacking, twins, ok := g.predsWithout(load, join, mayBeSkipped)
	if !ok {
		return false
	}
	if lacking != nil {
		if mayBeSkipped && !facts.At(join.FirstNonPhi()).CanSpeculate(load) {
			return false // A call before the load may not return, and the address may be invalid just then.
		}
		if lacking.NumSuccs() > 1 {
			lacking = g.splitEdge(lacking, join)
		}
		if lacking == nil || lacking.Last().MayAccessMemory() {
			return false // There is no place on the edge that comes after all writes.
		}
		g.loadAtEnd(lacking, load, g.computeIn(load.Pointer(), join, lacking), mayBeSkipped)
	}
	for _, twin := range twins {
		added := g.loadAtEnd(twin.Block().SinglePred(), load, twin.Pointer(), mayBeSkipped)
		edit.Merge(added, twin)
		for i := range g.search.found {
			g.search.found[i].replace(twin, added)
		}
		twin.ReplaceAndErase(added)
	}
	return true
}

// twinBeside returns a load like the given one that is sure to run, with nothing written first, when pred does not
// go to join.
func (g *numberer) twinBeside(pred, join *ir.Block, load *ir.Instr) *ir.Instr {
	if !pred.Last().IsCondBr() || !g.tree.Available(load.Pointer(), join.First()) {
		return nil
	}
	beside := pred.Succ(0)
	if beside == join {
		beside = pred.Succ(1)
	}
	if beside.SinglePred() == nil {
		return nil
	}
	// The load's tags hold where it runs, and on this path it does not.
	loc := alias.LocationOf(load)
	loc.Tags = alias.Tags{}
	for in, n := beside.First(), 0; in != nil && n < g.maxAccessesInBlock; in, n = in.Next(), n+1 {
		if in != load && in.SameComputation(load) && edit.CanMerge(in, load) {
			return in
		}
		if !facts.TransfersExecution(in) || g.aa.ModRef(in, loc).Writes() {
			break
		}
	}
	return nil
}

// loadAtEnd adds a copy of the load to a block, as one of the search's sources.
func (g *numberer) loadAtEnd(b *ir.Block, load *ir.Instr, address ir.Value, speculative bool) *ir.Instr {
	builder := ir.Before(b.Last()).WithLoc(load.Loc()).Name(load.Name() + ".pre")
	added := builder.Load(load.Type(), address, load.Align())
	added.SetOrdering(load.Ordering())
	added.SetSyncScope(load.SyncScope())
	// What the result points to may not exist yet, so only such promises about it stay as make it poison.
	edit.Inherit(added, load, edit.Result)
	edit.DropUndefinedPromises(added)
	if !speculative {
		edit.Inherit(added, load, edit.AliasTags|edit.AccessHints|edit.Extent)
		if load.Metadata(ir.MDAccessGroup) != nil && loops.Of(g.f).For(b) == loops.Of(g.f).For(load.Block()) {
			edit.Inherit(added, load, edit.ParallelAccess)
		}
	}
	if g.search.leftScope {
		edit.LeaveRound(added)
	}
	g.search.found = append(g.search.found, source{block: b, value: added})
	return added
}

// reloadInLoop keeps the value of a load in a loop's header in a phi, if only one block that does not always run may
// change it. It loads before the loop and after that block, and reports whether it did.
// The second load may be followed by an exit, but it cannot trap: the header has loaded, and nothing frees.
func (g *numberer) reloadInLoop(load *ir.Instr) bool {
	if !g.aa.Varies(load) || g.mayBeSkipped(load) || g.canBeFreed(load.Pointer()) || !edit.CanMove(load) {
		return false
	}
	forest := loops.Of(g.f)
	loop := forest.HeadedBy(load.Block())
	if loop == nil || loop.Preheader() == nil || loop.Latch() == nil || !loop.IsInvariant(load.Pointer()) {
		return false
	}
	var rare *ir.Block
	for _, b := range g.search.opaque {
		if !loop.Contains(b) {
			continue
		}
		runsLessOften := forest.For(b) == loop && !g.tree.Dominates(b, loop.Latch())
		hasRoomAtEnd := !b.Last().MayWriteMemory() && !b.Last().IsPad()
		if rare != nil || !runsLessOften || !hasRoomAtEnd {
			return false
		}
		rare = b
	}
	if rare == nil {
		return false
	}
	g.loadAtEnd(rare, load, load.Pointer(), true)
	if g.info(loop.Preheader()).status != available {
		g.loadAtEnd(loop.Preheader(), load, load.Pointer(), false)
	}
	return true
}

func (g *numberer) canBeFreed(ptr ir.Value) bool {
	arg, ok := ptr.(*ir.Arg)
	if !ok {
		return !ir.IsConstant(ptr) && !match.Instr(ptr).IsStaticAlloca()
	}
	inCallersFrame := slices.ContainsFunc([]ir.AttrKind{ir.AttrByVal, ir.AttrByRef, ir.AttrSRet}, arg.Attrs().Has)
	return !inCallersFrame && (!g.f.HasFnAttr(ir.AttrNoFree) || !g.f.HasFnAttr(ir.AttrNoSync))
}
