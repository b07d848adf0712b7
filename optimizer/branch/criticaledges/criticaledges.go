// Package criticaledges puts a block on each critical edge: one that leaves a block with several successors for one
// with several predecessors. Code can then be placed on any edge alone.
//
//	A: br c, B, J;  B: br J        =>        A: br c, B, E;  E: br J;  B: br J
package criticaledges

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the break-crit-edges pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, run *pass.Run) {
	for b := range f.Blocks {
		for i := range b.NumSuccs() {
			if term := b.Last(); edit.IsCritical(term, i) && edit.CanSplitEdge(term, i) {
				edit.SplitEdge(term, i)
				run.Remark(pass.Passed, term, "EdgeSplit", "critical edge split")
			}
		}
	}
}
