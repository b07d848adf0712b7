// Shiftadd is lithe with one more pass. It has all of lithe's subcommands: try `go run . opt -O2 -S
// testdata/levels.ll`.
package main

import (
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/tools/toolbox"
)

var plugin = optimizer.Plugin{
	Definitions: []optimizer.Definition{optimizer.Define("shift-add", newShiftAdd)},
	// Any earlier, and instcombine would put the multiplication together again.
	At: map[optimizer.Point][]string{optimizer.PipelineEnd: {"shift-add"}},
}

func main() { toolbox.Main(plugin) }
