package optimizer

import (
	"github.com/lithe/lithe/optimizer/loop/indvars"
	"github.com/lithe/lithe/optimizer/loop/lcssa"
	"github.com/lithe/lithe/optimizer/loop/licm"
	"github.com/lithe/lithe/optimizer/loop/loopdeletion"
	"github.com/lithe/lithe/optimizer/loop/loopidiom"
	"github.com/lithe/lithe/optimizer/loop/loopinstsimplify"
	"github.com/lithe/lithe/optimizer/loop/loopsimplify"
	"github.com/lithe/lithe/optimizer/loop/loopsimplifycfg"
	"github.com/lithe/lithe/optimizer/loop/rotate"
	"github.com/lithe/lithe/optimizer/loop/unroll"
	"github.com/lithe/lithe/optimizer/loop/unswitch"
)

func loopPasses() []Definition {
	return []Definition{
		Define("lcssa", lcssa.New),
		Define("loop-simplify", loopsimplify.New),
		Define("loop-simplifycfg", loopsimplifycfg.New),
		Define("loop-instsimplify", loopinstsimplify.New),
		Define("extra-simple-loop-unswitch-passes", unswitch.NewExtra),
		Define("simple-loop-unswitch", unswitch.New),
		Define("loop-unroll-full", unroll.NewFull),
		Define("loop-unroll", unroll.New),
		Define("licm", licm.New),
		Define("loop-rotate", rotate.New),
		Define("indvars", indvars.New),
		Define("loop-deletion", loopdeletion.New),
		Define("loop-idiom", loopidiom.New),
		// One line for each pass.
	}
}
