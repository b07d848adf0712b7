package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
)

// switchToSelect replaces a switch that picks among two or three constants by selects.
func switchToSelect(sw *ir.Instr) bool {
	const mostCases = 16
	if sw.NumCases() > mostCases {
		return false
	}
	r, ok := resultsOf(sw)
	if !ok || len(r.phis) != 1 || r.otherwise == nil && hasDefault(sw) {
		return false
	}
	build := fold.Before(sw)
	chosen := r.choose(build, sw)
	if chosen == nil {
		return false
	}
	b, phi := sw.Block(), r.phis[0]
	phi.RemoveIncomingIf(func(pred *ir.Block) bool { return pred == b })
	for succ := range b.Succs {
		if succ != r.join {
			succ.RemovePhiEdge(b)
		}
	}
	phi.AddIncoming(chosen, b)
	build.Br(r.join)
	edit.EraseWithOperands(sw)
	return true
}

// choose computes the value of the only phi, or builds nothing and returns nil.
func (r results) choose(build *ir.Builder, sw *ir.Instr) ir.Value {
	first := r.cases[0][0]
	if !slices.ContainsFunc(r.cases, func(picked []ir.Constant) bool { return picked[0] != first }) {
		if r.otherwise == nil {
			return nil // There is nothing to choose: mergeEqualArms removes the switch.
		}
		if test := isAnyCase(build, sw); test != nil {
			return build.Select(test, first, r.otherwise[0])
		}
		return nil
	}
	if sw.NumCases() != 2 {
		return nil
	}
	ifCase := func(i int, otherwise ir.Value) ir.Value {
		key, _ := sw.Case(i)
		test := build.Name("switch.selectcmp").Cmp(ir.IntEQ, sw.Cond(), key)
		return build.Name("switch.select").Select(test, r.cases[i][0], otherwise)
	}
	if r.otherwise == nil {
		return ifCase(0, r.cases[1][0]) // The default is never taken.
	}
	return ifCase(0, ifCase(1, r.otherwise[0]))
}

// isAnyCase makes a cheap test of whether a switch takes one of its cases, or returns nil.
func isAnyCase(build *ir.Builder, sw *ir.Instr) ir.Value {
	x, t := sw.Cond(), sw.Cond().Type()
	low, _ := keyBounds(sw)
	varying := apint.Zero(t.Bits())
	for key := range sw.Cases {
		varying = varying.Or(key.Value().Sub(low))
	}
	// 2^n distinct keys that differ from the lowest in n bits are all the combinations of those bits.
	if n := varying.OnesCount(); n > 0 && 1<<n == sw.NumCases() {
		if !low.IsZero() {
			x = build.Sub(x, ir.IntOf(t, low))
		}
		rest := build.Name("switch.and").And(x, ir.IntOf(t, varying.Not()))
		return build.Name("switch.selectcmp").Cmp(ir.IntEQ, rest, ir.Zero(t))
	}
	if sw.NumCases() != 2 {
		return nil
	}
	one, _ := sw.Case(0)
	other, _ := sw.Case(1)
	first := build.Name("switch.selectcmp.case1").Cmp(ir.IntEQ, x, one)
	second := build.Name("switch.selectcmp.case2").Cmp(ir.IntEQ, x, other)
	return build.Name("switch.selectcmp").Or(first, second)
}
