// Package dce is dead code elimination: it erases the instructions that are unused and have no effect, and then those
// that only they used.
//
//	%a = add i32 %x, 1
//	%b = mul i32 %a, 2      =>      ret i32 %x
//	ret i32 %x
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
