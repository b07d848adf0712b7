// Package sccp is sparse conditional constant propagation, after Wegman and Zadeck, "Constant Propagation with
// Conditional Branches" (1991). It assumes that no block runs and no value varies until it finds otherwise, and so
// finds constants and ranges that hold around loops:
//
//	loop:                                          loop:
//	  %x = phi i32 [ 1, %entry ], [ %y, %loop ]      br i1 %again, label %loop, label %done
//	  %y = mul i32 %x, %x                     =>   done:
//	  br i1 %again, label %loop, label %done         ret i32 1
//	done:
//	  ret i32 %y
//
// The pass has three steps:
//  1. guards.go gives a value a new name wherever a branch says more about it.
//  2. solver.go finds the least fixed point over package lattice, with the transfer functions of transfer.go.
//  3. rewrite.go puts in the constants, removes the edges that are never taken, and adds the flags that ranges prove.
//
// interprocedural.go solves all functions of a module together.
package sccp

import (
	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the sccp pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		s := &solver{run: run}
		u := spareUnits.Get()
		u.start(s, f)
		u.enterFromOutside()
		s.solve()
		u.rewrite()
		spareUnits.Put(u)
	}
}

var spareUnits scratch.Pool[unit]
