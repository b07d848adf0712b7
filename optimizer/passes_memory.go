package optimizer

import (
	"github.com/lithe/lithe/optimizer/memory/gvn"
)

func memoryPasses() []Definition {
	return []Definition{
		Define("gvn", gvn.New),
		// One line for each pass.
	}
}
