// Package faulty has passes that each make one mistake, for the tests of the tools that find such mistakes.
// The program does not link it.
package faulty

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// Backend makes the passes known to opt.
type Backend struct {
	// InLevels are the passes that it adds to the -O pipelines.
	InLevels []string
}

// Target returns the generic target for any triple.
func (Backend) Target(_, _, _ string) (target.Target, error) { return target.Generic{}, nil }

// Extend returns InLevels, once in each pipeline.
func (b Backend) Extend(point optimizer.Point, _ optimizer.Level) []string {
	if point == optimizer.AfterInlining {
		return b.InLevels
	}
	return nil
}

// Passes returns the passes.
func (Backend) Passes() []optimizer.Definition {
	return []optimizer.Definition{
		define("keep-nsw", reassociateKeepingFlags),
		define("sdiv-to-shift", divideByShifting),
		define("select-to-and", selectToAnd),
		define("drop-freeze", dropFreeze),
		define("sext-to-zext", extendWithZeros),
		define("cancel-shifts", cancelShifts),
		define("compare-increment", compareIncrement),
		define("drop-fadd-zero", dropAddOfZero),
		define("fcmp-self", compareFloatWithItself),
		define("speculate-division", speculate(ir.OpUDiv)),
		define("speculate-load", speculate(ir.OpLoad)),
		define("speculate-store", speculate(ir.OpStore)),
		define("speculate-ballot", speculate(ir.OpCall)),
		define("hoist-load", hoistLoadOverStore),
		define("forward-over-call", forwardOverCall),
		define("drop-overwritten-store", dropOverwrittenStore),
		define("memmove-to-memcpy", moveToCopy),
		define("merge-calls", mergeCalls),
		define("trip-count", shortenLoop),
		define("assume-inbounds", markInBounds),
	}
}

func define(name string, rewrite func(*ir.Instr)) optimizer.Definition {
	return optimizer.Define(name, func(*pass.Params) pass.Function {
		return func(f *ir.Function, _ *pass.Run) {
			for in := range f.Instrs {
				rewrite(in)
			}
		}
	})
}
