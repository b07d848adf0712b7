// Package loopsimplify gives each loop a preheader, one back edge and exit blocks of its own.
package loopsimplify

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-simplify pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) { loopform.Canonicalize(f) }
}
