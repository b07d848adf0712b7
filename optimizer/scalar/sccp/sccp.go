// Package sccp is sparse conditional constant propagation. It assumes that no block runs and no value varies
// until it finds otherwise, and so finds constants and ranges that hold around loops.
package sccp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the sccp pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		s := &solver{run: run}
		u := s.newUnit(f)
		u.enterFromOutside()
		s.solve([]*unit{u})
		u.rewrite()
	}
}
