// Package lcssa builds loop-closed SSA form: each value that is used after its loop leaves through a phi in an exit
// block. A pass that copies the loop then has only those phis to update.
//
//	loop: x = ...; br c, loop, out          loop: x = ...; br c, loop, out
//	out:  ret x                       =>    out:  x.lcssa = phi x; ret x.lcssa
//
// The form is that of LLVM's "Loop Terminology". The work is done in optimizer/internal/loopform.
package lcssa

import (
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the lcssa pass.
func New(*pass.Params) pass.Function {
	return loopform.CloseAll
}
