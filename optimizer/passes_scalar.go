package optimizer

import (
	"github.com/lithe/lithe/optimizer/scalar/dce"
)

func scalarPasses() []Definition {
	return []Definition{
		Define("dce", dce.New),
		// One line for each pass.
	}
}
