// Package reach answers whether execution can get from one point of a function to another. A "yes" may be wrong,
// a "no" never.
package reach

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// maxSearch bounds the blocks that one query looks at.
const maxSearch = 32

// Info ranks the blocks of a function so that no edge leads to a lower rank. The blocks of a cycle share one.
type Info struct {
	stamp ir.Stamp
	rank  []int32 // by block ID; 0 for an unreachable block
	loops []bool  // by rank
}

// Of returns the ranks of f's blocks. They follow the same edits as the dominator tree.
func Of(f *ir.Function) *Info { return ir.CachedCFG(f, build) }

// build finds strongly connected components by Kosaraju's algorithm, which meets them in topological order.
func build(g *ir.CFG) *Info {
	const unranked = -1
	info := &Info{stamp: g.Stamp(), rank: make([]int32, g.Len()), loops: []bool{true}}
	for _, id := range g.Postorder() {
		info.rank[id] = unranked
	}
	var work []int32
	for _, root := range slices.Backward(g.Postorder()) {
		if info.rank[root] != unranked {
			continue
		}
		rank, loops := int32(len(info.loops)), false
		info.rank[root] = rank
		for work = append(work, root); len(work) > 0; {
			id := work[len(work)-1]
			work = work[:len(work)-1]
			for _, pred := range g.Preds(id) {
				if info.rank[pred] == unranked {
					info.rank[pred] = rank
					work = append(work, pred)
				}
				loops = loops || info.rank[pred] == rank
			}
		}
		info.loops = append(info.loops, loops)
	}
	return info
}

func (info *Info) rankOf(b *ir.Block) int32 {
	info.stamp.Check("reachability")
	if b.ID() >= len(info.rank) {
		return 0
	}
	return info.rank[b.ID()]
}

// InCycle reports whether b may run more than once in one call of the function. It is true for an unreachable block.
func (info *Info) InCycle(b *ir.Block) bool { return info.loops[info.rankOf(b)] }

// Block reports whether a path that can run, perhaps an empty one, may lead from one block to another.
func (info *Info) Block(from, to *ir.Block) bool {
	start, goal := info.rankOf(from), info.rankOf(to)
	if start == 0 || start >= goal {
		return start == goal
	}
	seen := append(make([]*ir.Block, 0, maxSearch), from)
	for i := 0; i < len(seen); i++ {
		for n := range seen[i].NumSuccs() {
			switch succ := seen[i].Succ(n); {
			case info.rankOf(succ) == goal || len(seen) == maxSearch:
				return true
			case info.rankOf(succ) < goal && !slices.Contains(seen, succ):
				seen = append(seen, succ)
			}
		}
	}
	return false
}

// After reports whether later may start after earlier has run. They may be one instruction, in a cycle.
func (info *Info) After(earlier, later *ir.Instr) bool {
	if b := earlier.Block(); b == later.Block() {
		return info.InCycle(b) || earlier.ComesBefore(later)
	}
	return info.Block(earlier.Block(), later.Block())
}

func (info *Info) rankLike(b, model *ir.Block) {
	for len(info.rank) <= max(b.ID(), model.ID()) {
		info.rank = append(info.rank, 0)
	}
	info.rank[b.ID()] = info.rank[model.ID()]
}

// BlockSplit implements [ir.ShapeObserver].
func (info *Info) BlockSplit(head, tail *ir.Block) { info.rankLike(tail, head) }

// EdgesJoined implements [ir.ShapeObserver].
func (info *Info) EdgesJoined(joint *ir.Block) bool {
	info.rankLike(joint, joint.Succ(0))
	return true
}

// BlocksMerged implements [ir.ShapeObserver].
func (info *Info) BlocksMerged(_, _ *ir.Block) {}

// Restamp implements [ir.ShapeObserver].
func (info *Info) Restamp(stamp ir.Stamp) { info.stamp = stamp }

// RegionReshaped implements [ir.ShapeObserver].
func (info *Info) RegionReshaped(*ir.Region) bool { return false }

// EdgesSwapped implements [ir.ShapeObserver].
func (info *Info) EdgesSwapped() bool { return false }
