package optimizer

import (
	"github.com/lithe/lithe/optimizer/ipo/inferattrs"
	"github.com/lithe/lithe/optimizer/scalar/sccp"
)

func ipoPasses() []Definition {
	return []Definition{
		Define("ipsccp", sccp.NewInterprocedural),
		Define("inferattrs", inferattrs.New),
		// One line for each pass.
	}
}
