package optimizer

import (
	"github.com/lithe/lithe/optimizer/branch/correlated"
	"github.com/lithe/lithe/optimizer/branch/jumpthreading"
	"github.com/lithe/lithe/optimizer/branch/tailcall"
)

func branchPasses() []Definition {
	return []Definition{
		Define("correlated-propagation", correlated.New),
		Define("tailcallelim", tailcall.New),
		Define("jump-threading", jumpthreading.New),
		// One line for each pass.
	}
}
