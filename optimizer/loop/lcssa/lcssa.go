// Package lcssa makes each value that is used after its loop leave through a phi in an exit block.
package lcssa

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the lcssa pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) { loopform.LCSSA(loops.Of(f).Top()...) }
}
