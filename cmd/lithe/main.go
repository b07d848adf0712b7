// Lithe optimizes LLVM IR and runs tests that carry RUN and CHECK lines. Run `lithe --help` for its commands.
package main

import (
	"os"

	"github.com/lithe/lithe/internal/heap"
	"github.com/lithe/lithe/tools/toolbox"
)

func main() {
	selected, call := toolbox.Select(toolbox.ProcessCall())
	switch {
	case os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "":
	case selected.ManyJobs:
		heap.Tune(heap.ManyJobs)
	default:
		heap.Tune(heap.OneJob)
	}
	selected.RunAndExit(call)
}
