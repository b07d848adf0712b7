// Package aggressivecombine holds the rewrites of whole expressions that are too rare or too costly for instcombine.
//
//   - narrow.go computes a truncated expression in a narrower type:
//     trunc(zext a + zext b) => a + b.
//   - idioms.go recognises bit tricks, most of them from Warren's "Hacker's Delight":
//     n == 0 ? x : x << n | x >> (32 - n) => fshl(x, x, n).
//   - loads.go merges the loads that put an integer together:
//     zext(p[0]) | zext(p[1]) << 8 => load i16 p.
//   - tables.go folds loads from constant tables at variable indices:
//     table[(x & -x) * deBruijn >> 27] => cttz(x).
package aggressivecombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the aggressive-instcombine pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		narrowTruncations(f)
		if recogniseIdioms(f) {
			cleanUp(f)
		}
	}
}

// recogniseIdioms goes backwards through each block, so that it meets the end of a chain before its parts.
func recogniseIdioms(f *ir.Function) (changed bool) {
	tree := dom.Of(f)
	for b := range f.Blocks {
		if !tree.Reachable(b) {
			continue
		}
		for in := range b.Backward {
			if v := idiom(in); v != nil {
				in.ReplaceAllUsesWith(v)
				changed = true
			}
		}
	}
	return changed
}

// idiom returns a replacement for the expression that ends in in, or nil.
func idiom(in *ir.Instr) ir.Value {
	switch in.Op() {
	case ir.OpAnd:
		return bitTests(in)
	case ir.OpOr:
		return mergeLoads(in)
	case ir.OpICmp:
		return zeroTestOfShifts(in)
	case ir.OpPhi:
		return guardedFunnelShift(in)
	case ir.OpLShr:
		return populationCount(in)
	case ir.OpLoad:
		if !in.IsSimple() {
			return nil
		}
		if v := trailingZerosTable(in); v != nil {
			return v
		}
		return repeatingTable(in)
	}
	return nil
}

// cleanUp erases the expressions that have been replaced.
func cleanUp(f *ir.Function) {
	for in := range f.Instrs {
		if in.HasUses() {
			if v := simplify.Instruction(in); v != nil {
				in.ReplaceAllUsesWith(v)
			}
		}
	}
	for _, in := range slices.Collect(f.Instrs) {
		edit.EraseIfDead(in)
	}
}
