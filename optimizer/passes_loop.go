package optimizer

import (
	"github.com/lithe/lithe/optimizer/loop/loopdeletion"
	"github.com/lithe/lithe/optimizer/loop/indvars"
	"github.com/lithe/lithe/optimizer/loop/lcssa"
	"github.com/lithe/lithe/optimizer/loop/loopsimplify"
)

func loopPasses() []Definition {
	return []Definition{
		Define("lcssa", lcssa.New),
		Define("loop-simplify", loopsimplify.New),
		Define("indvars", indvars.New),
		Define("loop-deletion", loopdeletion.New),
		// One line for each pass.
	}
}
