// Package loopsimplify gives each loop a preheader, one back edge and exit blocks of its own, so that the other
// loop passes have one place to hoist to, one latch to look at, and places to sink to that only the loop reaches.
//
//	a: br h                     a: br pre
//	b: br h             =>      b: br pre
//	h: br c, h, out             pre: br h
//	                            h: br c, h, out
//
// The form is that of LLVM's "Loop Terminology". The work is done in optimizer/internal/loopform, because the loop
// pass manager needs it too.
package loopsimplify

import (
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the loop-simplify pass.
func New(*pass.Params) pass.Function {
	return loopform.Canonicalize
}
