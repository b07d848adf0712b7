package optimizer

import (
	"github.com/lithe/lithe/optimizer/scalar/adce"
	"github.com/lithe/lithe/optimizer/scalar/aggressivecombine"
	"github.com/lithe/lithe/optimizer/scalar/bdce"
	"github.com/lithe/lithe/optimizer/scalar/dce"
	"github.com/lithe/lithe/optimizer/scalar/divrempairs"
	"github.com/lithe/lithe/optimizer/scalar/earlycse"
	"github.com/lithe/lithe/optimizer/scalar/inferalignment"
	"github.com/lithe/lithe/optimizer/scalar/instcombine"
	"github.com/lithe/lithe/optimizer/scalar/instsimplify"
	"github.com/lithe/lithe/optimizer/scalar/lowerconstant"
	"github.com/lithe/lithe/optimizer/scalar/lowerexpect"
	"github.com/lithe/lithe/optimizer/scalar/lowerswitch"
	"github.com/lithe/lithe/optimizer/scalar/mem2reg"
	"github.com/lithe/lithe/optimizer/scalar/reassociate"
	"github.com/lithe/lithe/optimizer/scalar/sccp"
	"github.com/lithe/lithe/optimizer/scalar/shrinkwrap"
	"github.com/lithe/lithe/optimizer/scalar/simplifycfg"
	"github.com/lithe/lithe/optimizer/scalar/sroa"
	"github.com/lithe/lithe/optimizer/scalar/vectorcombine"
)

func scalarPasses() []Definition {
	return []Definition{
		Define("libcalls-shrinkwrap", shrinkwrap.New),
		Define("vector-combine", vectorcombine.New),
		Define("aggressive-instcombine", aggressivecombine.New),
		Define("lower-constant-intrinsics", lowerconstant.New),
		Define("lower-expect", lowerexpect.New),
		Define("sccp", sccp.New),
		Define("bdce", bdce.New),
		Define("instsimplify", instsimplify.New),
		Define("dce", dce.New),
		Define("mem2reg", mem2reg.New),
		Define("sroa", sroa.New),
		Define("simplifycfg", simplifycfg.New),
		Define("infer-alignment", inferalignment.New),
		Define("div-rem-pairs", divrempairs.New),
		Define("instcombine", instcombine.New),
		Define("reassociate", reassociate.New),
		Define("early-cse", earlycse.New),
		Define("adce", adce.New),
		Define("lower-switch", lowerswitch.New),
		// One line for each pass.
	}
}
