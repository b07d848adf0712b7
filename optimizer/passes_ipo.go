package optimizer

import (
	"github.com/lithe/lithe/optimizer/ipo/argpromotion"
	"github.com/lithe/lithe/optimizer/ipo/constmerge"
	"github.com/lithe/lithe/optimizer/ipo/deadargelim"
	"github.com/lithe/lithe/optimizer/ipo/elimavailextern"
	"github.com/lithe/lithe/optimizer/ipo/functionattrs"
	"github.com/lithe/lithe/optimizer/ipo/globaldce"
	"github.com/lithe/lithe/optimizer/ipo/globalopt"
	"github.com/lithe/lithe/optimizer/ipo/inferattrs"
	"github.com/lithe/lithe/optimizer/ipo/inline"
	"github.com/lithe/lithe/optimizer/ipo/openmp"
	"github.com/lithe/lithe/optimizer/scalar/sccp"
)

func ipoPasses() []Definition {
	return []Definition{
		Define("ipsccp", sccp.NewInterprocedural),
		Define("inferattrs", inferattrs.New),
		Define("inline", inline.New),
		Define("always-inline", inline.NewAlways),
		Define("globaldce", globaldce.New),
		Define("globalopt", globalopt.New),
		Define("constmerge", constmerge.New),
		Define("elim-avail-extern", elimavailextern.New),
		Define("deadargelim", deadargelim.New),
		Define("function-attrs", functionattrs.New),
		Define("rpo-function-attrs", functionattrs.NewTopDown),
		Define("argpromotion", argpromotion.New),
		Define("openmp-opt", openmp.New),
		Define("openmp-opt-cgscc", openmp.NewSCC),
		// One line for each pass.
	}
}
