package optimizer

import (
	"github.com/lithe/lithe/optimizer/branch/constraints"
	"github.com/lithe/lithe/optimizer/branch/correlated"
	"github.com/lithe/lithe/optimizer/branch/jumptable"
	"github.com/lithe/lithe/optimizer/branch/jumpthreading"
	"github.com/lithe/lithe/optimizer/branch/speculate"
	"github.com/lithe/lithe/optimizer/branch/statemachine"
	"github.com/lithe/lithe/optimizer/branch/tailcall"
	"github.com/lithe/lithe/optimizer/structure"
)

func branchPasses() []Definition {
	return []Definition{
		Define("correlated-propagation", correlated.New).informingCallers(),
		Define("tailcallelim", tailcall.New),
		Define("jump-threading", jumpthreading.New),
		Define("fix-irreducible", structure.FixIrreducible),
		Define("unify-loop-exits", structure.UnifyLoopExits),
		Define("structurizecfg", structure.Structurize),
		Define("constraint-elimination", constraints.New),
		Define("speculative-execution", speculate.New),
		Define("jump-table-to-switch", jumptable.New),
		Define("dfa-jump-threading", statemachine.New),
		// One line for each pass.
	}
}
