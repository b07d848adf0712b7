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
		if n > maxBlocksInSearch || pred.NumSuccs() != 1 || join.HasPhis() {
			return nil
		}
		join = pred
	}
	return join
}

// rulesOutMove notes that the value is unknown on a path through a predecessor of the join, and reports whether the search is now in vain.
func (g *numberer) rulesOutMove(pred *ir.Block) bool {
	s := &g.search
	switch {
	case s.join == nil || pred == nil:
		return true
	case pred == s.lacking || pred.NumSuccs() > 1 || g.tree.Dominates(s.join, pred): // A twin or a reload in the loop may still help.
		return false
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
		if info := g.info(pred); pred == load.Block() || pred.NumSuccs() != 1 || info.searched != g.search.serial || info.status != undecided {
			return nil, false
		}
		if join.HasPhis() {
			return nil, false
		}
		join, mayBeSkipped = pred, mayBeSkipped || g.barrierIn(pred) != nil
	}
	return join, mayBeSkipped
}

// loadInPreds makes a load fully redundant by moving it into the one predecessor that lacks its value, and reports whether it did.
// Further predecessors may lack it if their other successor starts with the same load, which then moves up.
func (g *numberer) loadInPreds(load *ir.Instr) bool {
	join, mayBeSkipped := g.joinAbove(load)
	if join == nil || !g.canComputeIn(load.Pointer(), join, maxTranslationDepth) {
		return false
	}
	g.spreadUnavailability()
	var lacking *ir.Block
	var twins []*ir.Instr
	for pred := range join.Preds {
		switch {
		case pred.Last().IsPad():
			return false
		case g.info(pred).status != unavailable:
			continue
		case pred.NumSuccs() > 1 && (join.IsPad() || !g.splitBackEdges && g.tree.Dominates(join, pred)):
			return false
		}
		if twin := g.twinBeside(pred, join, load); twin != nil && (!mayBeSkipped || facts.At(pred.Last()).CanSpeculate(load)) {
			twins = append(twins, twin)
		} else if lacking != nil {
			return false
		} else {
			lacking = pred
		}
	}
	if lacking != nil {
		if mayBeSkipped && !facts.At(join.FirstNonPhi()).CanSpeculate(load) || lacking.NumSuccs() == 1 && !lacking.Last().IsJump() && lacking.Last().MayAccessMemory() {
			return false
		}
		if lacking.NumSuccs() > 1 {
			if lacking = g.splitEdge(lacking, join); lacking == nil {
				return false
			}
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

// twinBeside returns a load like the given one that is sure to run, with nothing written first, when pred does not go to join.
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
	loc := alias.LocationOf(load)
	for in, n := beside.First(), 0; in != nil && n < maxAccessesInBlock && facts.TransfersExecution(in); in, n = in.Next(), n+1 {
		if in != load && in.SameComputation(load) {
			return in
		}
		if g.aa.ModRef(in, loc).Writes() {
			break
		}
	}
	return nil
}

// loadAtEnd adds a copy of the load to a block, as one of the search's sources.
func (g *numberer) loadAtEnd(b *ir.Block, load *ir.Instr, address ir.Value, speculative bool) *ir.Instr {
	added := ir.Before(b.Last()).WithLoc(load.Loc()).Name(load.Name()+".pre").Load(load.Type(), address, load.Align())
	added.SetOrdering(load.Ordering())
	added.SetSyncScope(load.SyncScope())
	added.CopyMetadata(load, ir.MDTBAA, ir.MDTBAAStruct, ir.MDAliasScope, ir.MDNoAlias, ir.MDNoAliasAddrSpace, ir.MDInvariantLoad, ir.MDInvariantGroup, ir.MDRange)
	if load.Metadata(ir.MDAccessGroup) != nil && loops.Of(g.f).For(b) == loops.Of(g.f).For(load.Block()) {
		added.CopyMetadata(load, ir.MDAccessGroup)
	}
	if speculative {
		edit.DropUndefinedPromises(added, ir.MDTBAA)
	}
	g.search.found = append(g.search.found, source{block: b, value: added})
	return added
}

// reloadInLoop keeps the value of a load in a loop's header in a phi, if only one block that does not always run may change it.
// It loads before the loop and after that block, and reports whether it did.
func (g *numberer) reloadInLoop(load *ir.Instr) bool {
	if !g.aa.Varies(load) || g.mayBeSkipped(load) || g.canBeFreed(load.Pointer()) {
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
		if rare != nil || forest.For(b) != loop || g.tree.Dominates(b, loop.Latch()) || b.Last().MayWriteMemory() || b.Last().IsPad() {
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
	inCallersFrame := arg.Attrs().Has(ir.AttrByVal) || arg.Attrs().Has(ir.AttrByRef) || arg.Attrs().Has(ir.AttrSRet)
	return !inCallersFrame && (!g.f.HasFnAttr(ir.AttrNoFree) || !g.f.HasFnAttr(ir.AttrNoSync))
}
