package optimizer

import (
	"github.com/lithe/lithe/optimizer/loop/indvars"
	"github.com/lithe/lithe/optimizer/loop/lcssa"
	"github.com/lithe/lithe/optimizer/loop/licm"
	"github.com/lithe/lithe/optimizer/loop/loopdeletion"
	"github.com/lithe/lithe/optimizer/loop/loopidiom"
	"github.com/lithe/lithe/optimizer/loop/loopsimplify"
	"github.com/lithe/lithe/optimizer/loop/rotate"
)

func loopPasses() []Definition {
	return []Definition{
		Define("lcssa", lcssa.New),
		Define("loop-simplify", loopsimplify.New),
		Define("licm", licm.New),
		Define("loop-rotate", rotate.New),
		Define("indvars", indvars.New),
		Define("loop-deletion", loopdeletion.New),
		Define("loop-idiom", loopidiom.New),
		// One line for each pass.
	}
}
