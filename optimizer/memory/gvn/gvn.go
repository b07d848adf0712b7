// Package gvn is global value numbering with partial redundancy elimination (PRE).
//
// It walks the blocks in reverse postorder and gives each value a number, by hashing its operation and the numbers of
// its operands. Values with one number are equal, so a value is replaced by a leader: one of its class that dominates
// it. This is the dominator-based method of Briggs, Cooper and Simpson, "Value Numbering" (1997).
//
//	a = x + y; store a, p             a = x + y; store a, p
//	b = y + x; c = load p       =>
//	ret b - c                         ret 0
//
// The files add to that in turn:
//
//   - table.go: the numbers and the leaders.
//   - equality.go: values that a branch or an assumption shows to be equal. dead_edges.go: constant branches.
//   - load.go: a load gets the value that an earlier access has left in memory. dependence.go finds that access,
//     address.go follows the address through phis, and source.go and convert.go extract the value.
//   - scalar_pre.go, load_pre.go: what all predecessors but one have already is computed in that one too.
package gvn

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
	"github.com/lithe/lithe/optimizer/pass"
)

type options struct {
	loads                                        bool // are given values at all
	pre, loadPRE, loadPREInLoops, splitBackEdges bool
	maxAccessesInBlock, maxBlocksInSearch        int
	toFixpoint                                   bool
}

// maxRounds bounds the walks over a function. Each can use what the one before has found on back edges.
const maxRounds = 8

// New returns the gvn pass.
func New(params *pass.Params) pass.Function {
	o := options{
		pre: params.Switch("pre", "enable-pre", true,
			"Complete a computation or a load that is missing on one edge into its block"),
		loadPRE: params.Switch("load-pre", "enable-load-pre", true,
			"Complete a load that is missing on one edge, if pre is on"),
		loadPREInLoops: params.Switch("load-in-loop-pre", "enable-load-in-loop-pre", true,
			"Let load-pre complete loads in cycles too"),
		splitBackEdges: params.Switch("split-backedge-load-pre", "enable-split-backedge-in-load-pre", false,
			"Put a block on a back edge to hold a load that load-pre adds"),
		maxAccessesInBlock: params.Threshold("block-scan-limit", "memdep-block-scan-limit", 100,
			"The most accesses of one block that the search for a load's value passes"),
		maxBlocksInSearch: params.Threshold("block-number-limit", "memdep-block-number-limit", 200,
			"The most blocks that the search for a load's value visits"),
	}
	// The first walk makes nearly all changes, and a further one costs as much.
	o.toFixpoint = params.Bool("fixpoint", true)
	// lithe has one way of finding what a load depends on, which either parameter asks for.
	byScanning, byMemorySSA := params.Bool("memdep", true), params.Bool("memoryssa", false)
	o.loads = byScanning || byMemorySSA
	return func(f *ir.Function, run *pass.Run) {
		for b := range f.Blocks {
			edit.MergeIntoPred(b)
		}
		g := numberers.Get()
		*g = numberer{
			options: o, run: run, f: f, layout: f.Layout(), tree: dom.Of(f), aa: alias.New(f),
			promised: map[*ir.Instr]ir.Flags{}, table: g.table, blocks: g.blocks[:0],
		}
		g.keys = exprkey.Table{}
		for round, again := 0, true; again && round < maxRounds; round++ {
			again = g.round()
		}
		for round, again := 0, o.pre; again && round < maxRounds; round++ {
			run.Poll()
			again = g.completePartialRedundancies()
		}
		numberers.Put(g)
	}
}

var numberers scratch.Pool[numberer]

// numberer is the state of the pass in one function.
type numberer struct {
	options
	run    *pass.Run
	f      *ir.Function
	layout *ir.DataLayout
	tree   *dom.Tree // follows the only edit of control flow here, which is splitting an edge
	aa     *alias.Analysis
	table

	blocks []blockInfo // by ID
	// promised holds the flags that the inputs of a phi may have, if the phi has replaced a computation.
	promised map[*ir.Instr]ir.Flags
	search   loadSearch
	// foundDeadCode says that this round has cut a block off, which may clear the way for loads that it has passed.
	foundDeadCode bool
}

type blockInfo struct {
	position int32 // in reverse postorder, from 1; 0 for a block that this round has made
	dead     bool  // a constant condition cuts it off
	// barrier is the first instruction that may not pass control on.
	barrier      *ir.Instr
	barrierKnown bool
	// merged is what the loads that have gone from the block found in memory at its start.
	merged []mergedLoad

	// These belong to one load's search.
	searched uint32
	address  ir.Value
	status   availability
	via      *ir.Block // the predecessor of the join through which the search came here, or nil
}

func (g *numberer) info(b *ir.Block) *blockInfo {
	for len(g.blocks) <= b.ID() {
		g.blocks = append(g.blocks, blockInfo{})
	}
	return &g.blocks[b.ID()]
}

func (g *numberer) order() []*ir.Block {
	order := g.f.ReversePostorder()
	g.blocks = slices.Grow(g.blocks, max(0, g.f.NumBlockIDs()-len(g.blocks)))
	for i, b := range order {
		g.info(b).position = int32(i + 1)
	}
	return order
}

// round visits every block once, and reports whether another round may find more.
func (g *numberer) round() bool {
	edits := g.f.Edits()
	g.reset()
	g.foundDeadCode = false
	for _, b := range g.order() {
		g.run.Poll()
		if g.info(b).dead {
			continue
		}
		edit.MergeDuplicatePhis(b)
		for in := range b.Instrs {
			g.visit(in)
		}
	}
	return g.f.Edits() != edits && (g.toFixpoint || g.foundDeadCode)
}

func (g *numberer) visit(in *ir.Instr) {
	if edit.SimplifyAway(in) {
		return
	}
	switch {
	case in.IsCondBr():
		g.visitBranch(in)
	case in.Is(ir.OpSwitch):
		g.visitSwitch(in)
	case in.Intrinsic() == intrinsic.Assume:
		g.visitAssume(in)
	case in.Type().IsVoid():
	case in.Is(ir.OpLoad) && g.eliminateLoad(in):
	case in.Intrinsic() == intrinsic.MaskedLoad && g.forwardMaskedStore(in):
	default:
		g.replaceByLeader(in)
	}
}

// replaceByLeader replaces in by an equal value that dominates it, or else makes it the leader of its class.
func (g *numberer) replaceByLeader(in *ir.Instr) {
	n := g.numberOf(in)
	switch leader := g.leader(n, in.Block()); {
	case leader == nil:
		g.addLeader(n, in, in.Block())
	case leader == ir.Value(in):
	case canStandFor(leader, in):
		g.weaken(leader, in)
		edit.WeakenRoute(match.Instr(leader), in)
		in.ReplaceAndErase(leader)
	default:
		// Both stay, each with its own promises, so one may be poison where the other is not. With one number,
		// their users would be merged all the same.
		n = g.newClass(class{})
		g.setNumber(in.ID(), n)
		g.addLeader(n, in, in.Block())
	}
}

// canStandFor reports whether a value with in's number may take its place.
func canStandFor(leader ir.Value, in *ir.Instr) bool {
	if !in.IsCall() {
		return !in.MayHaveSideEffects()
	}
	earlier := match.Instr(leader)
	return exprkey.IsRepeatable(in) && (earlier == nil || !earlier.IsCall() || edit.CanMerge(earlier, in))
}

// barrierIn returns the first instruction of b that may not pass control on, or nil.
func (g *numberer) barrierIn(b *ir.Block) *ir.Instr {
	info := g.info(b)
	if !info.barrierKnown || info.barrier != nil && info.barrier.Erased() {
		info.barrier, info.barrierKnown = b.First(), true
		for info.barrier != nil && facts.TransfersExecution(info.barrier) {
			info.barrier = info.barrier.Next()
		}
	}
	return info.barrier
}

// mayBeSkipped reports whether in's block can start and never get to it.
func (g *numberer) mayBeSkipped(in *ir.Instr) bool {
	barrier := g.barrierIn(in.Block())
	return barrier != nil && barrier.ComesBefore(in)
}

// splitEdge puts a block on the first edge from one block to another, and returns it, or nil if that cannot be done.
func (g *numberer) splitEdge(from, to *ir.Block) *ir.Block {
	for i := range from.NumSuccs() {
		if from.Succ(i) == to && edit.CanSplitEdge(from.Last(), i) {
			middle := edit.SplitEdge(from.Last(), i)
			g.tree = dom.Of(g.f)
			dead := g.info(from).dead
			g.info(middle).dead = dead
			return middle
		}
	}
	return nil
}
