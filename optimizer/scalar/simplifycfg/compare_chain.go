package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// compareChainToSwitch: if (x == 1 || x == 5) => switch (x).
func compareChainToSwitch(branch *ir.Instr) bool {
	_, _, isOr := match.LogicalOr(branch.Cond())
	_, _, isAnd := match.LogicalAnd(branch.Cond())
	c := chain{negated: !isOr}
	if !isOr && !isAnd || !c.gather(branch.Cond()) || c.compares < 2 {
		return false
	}
	slices.SortFunc(c.keys, func(a, b apint.Int) int { return b.UCompare(a) })
	c.keys = slices.CompactFunc(c.keys, apint.Int.Eq)
	if c.extra != nil && len(c.keys) < 2 {
		return false // A switch with one case becomes a branch, which would be merged with the extra test again.
	}
	matched, otherwise := branch.Succ(0), branch.Succ(1)
	if c.negated {
		matched, otherwise = otherwise, matched
	}
	if c.extra != nil {
		c.testExtraFirst(branch, matched)
	}
	sw := ir.Before(branch).Switch(switchOperand(c.value, branch), otherwise)
	for _, key := range c.keys {
		sw.AddCase(branch.Context().ConstInt(key), matched)
	}
	retarget(branch, nil)
	return true
}

// switchOperand returns x in a form that a switch may take the place of a branch on comparisons of it. Those can be
// defined although some bits of x are undef, but a switch on such a value is undefined behaviour.
func switchOperand(x ir.Value, branch *ir.Instr) ir.Value {
	if query(branch).NotUndef(x) {
		return x
	}
	return ir.Before(branch).Name(x.Name() + ".fr").Freeze(x)
}

// chain is a condition x == k1 || x == k2 || ... || extra, or its negation with != and &&.
type chain struct {
	negated  bool
	value    ir.Value
	keys     []apint.Int
	compares int
	extra    ir.Value // the one term, if any, that is no test of value
	seen     []ir.Value
}

// gather adds the terms of cond, and reports whether they fit.
func (c *chain) gather(cond ir.Value) bool {
	const mostTerms = 1024
	if slices.Contains(c.seen, cond) {
		return true
	}
	c.seen = append(c.seen, cond)
	split := match.LogicalOr
	if c.negated {
		split = match.LogicalAnd
	}
	if x, y, ok := split(cond); ok && len(c.seen) < mostTerms {
		return c.gather(x) && c.gather(y)
	}
	if x, keys := c.keysOf(cond); keys != nil && (c.value == nil || c.value == x) {
		c.value, c.keys, c.compares = x, append(c.keys, keys...), c.compares+1
		return true
	}
	first := c.extra == nil
	c.extra = cond
	return first
}

// keysOf returns the few values of some x for which a term decides the chain, or nil.
func (c *chain) keysOf(cond ir.Value) (x ir.Value, keys []apint.Int) {
	const widestRange = 8
	p, x, k, ok := match.ICmpInt(cond)
	if !ok {
		return nil, nil
	}
	if c.negated {
		p = p.Inverse()
	}
	// instcombine writes x == 4 || x == 6 as x & ~2 == 4, and 3 <= x < 6 as x - 3 <u 3.
	if inner, mask, ok := match.BinaryInt(x, ir.OpAnd); ok && p == ir.IntEQ {
		if ignored := mask.Not(); ignored.IsPowerOf2() && k.IsSubsetOf(mask) {
			return inner, []apint.Int{k, k.Or(ignored)}
		}
	}
	region := ranges.ExactRegion(p, k)
	if inner, offset, ok := match.BinaryInt(x, ir.OpAdd); ok && p != ir.IntEQ {
		x, region = inner, region.Offset(offset.Neg())
	}
	if region.IsEmpty() || region.IsFull() || region.HasMoreThan(widestRange) {
		return nil, nil
	}
	for key := region.Lower(); !key.Eq(region.Upper()); key = key.Inc() {
		keys = append(keys, key)
	}
	return x, keys
}

// testExtraFirst branches on the extra term before the rest. Where another term decided the chain, that one could be
// poison, so it is frozen.
func (c *chain) testExtraFirst(branch *ir.Instr, matched *ir.Block) {
	head := branch.Block()
	tail := branch.SplitBefore("switch.early.test")
	jump, extra := head.Last(), c.extra
	build := fold.Before(jump)
	if !query(jump).NotUndefOrPoison(extra) {
		extra = build.Freeze(extra)
	}
	if early := build.CondBr(extra, matched, tail); c.negated {
		early.SwapArms()
	}
	jump.Erase()
	matched.CopyPhiEdge(head, tail)
}
