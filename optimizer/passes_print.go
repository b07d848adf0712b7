package optimizer

import (
	"github.com/lithe/lithe/optimizer/printers"
)

func printerPasses() []Definition {
	return []Definition{
		DefinePrinter("print", printers.Function),
		DefinePrinter("print<domtree>", printers.DomTree),
		DefinePrinter("print<loops>", printers.Loops),
		DefinePrinter("print<postdomtree>", printers.PostDomTree),
		DefinePrinter("print<scalar-evolution>", printers.ScalarEvolution),
		DefinePrinter("aa-eval", printers.AliasEvaluation),
		DefinePrinter("print<cycles>", printers.Cycles),
		DefinePrinter("print<uniformity>", printers.Uniformity),
		DefinePrinter("print<uniformity-why>", printers.UniformityWhy),
		DefinePrinter("dot-cfg", printers.DotCFG),
		DefinePrinter("print<memoryssa>", printers.MemorySSA),
		// One line for each pass.
	}
}
