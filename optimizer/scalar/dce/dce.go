// Package dce erases instructions that are unused and have no effect.
package dce

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the dce pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		for in := range f.Instrs {
			edit.EraseIfDead(in)
		}
	}
}
