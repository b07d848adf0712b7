// Package body answers what several loop passes ask about the blocks of a loop.
package body

import (
	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/ir"
)

// Size estimates the machine instructions in some blocks.
func Size(blocks ...*ir.Block) int {
	size := 0
	for _, b := range blocks {
		for in := range b.Instrs {
			if !cost.OnlyFeedsAssume(in) {
				size += cost.Size(in)
			}
		}
	}
	return size
}

// Has reports whether an instruction in the blocks passes a test.
func Has(blocks []*ir.Block, test func(*ir.Instr) bool) bool {
	for _, b := range blocks {
		for in := range b.Instrs {
			if test(in) {
				return true
			}
		}
	}
	return false
}
