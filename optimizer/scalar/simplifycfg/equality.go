package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// dispatch is a switch, or a branch on x == k seen as a switch with one case.
type dispatch struct {
	term      *ir.Instr
	value     ir.Value
	cases     []switchCase
	otherwise *ir.Block
}

type switchCase struct {
	key    *ir.ConstInt
	target *ir.Block
}

// testedValue returns the value that a terminator compares with constants, or nil.
func testedValue(term *ir.Instr) ir.Value {
	const mostEdgePairs = 128 // Copying a large switch into many predecessors is quadratic.
	if term.Is(ir.OpSwitch) && !term.Block().HasMoreUsesThan(max(1, mostEdgePairs/term.NumSuccs())) {
		return term.Cond()
	}
	if term.IsCondBr() {
		if p, x, _, ok := match.ICmpInt(match.OneUse(term.Cond())); ok && p.IsEquality() {
			return x
		}
	}
	return nil
}

func dispatchOf(term *ir.Instr) dispatch {
	d := dispatch{term: term, value: testedValue(term), otherwise: term.Succ(0)}
	if term.Is(ir.OpSwitch) {
		for key, target := range term.Cases {
			d.cases = append(d.cases, switchCase{key, target})
		}
		return d
	}
	compare, equal := match.Instr(term.Cond()), term.Succ(1)
	if compare.Predicate() == ir.IntEQ {
		equal, d.otherwise = d.otherwise, equal
	}
	d.cases = []switchCase{{compare.Operand(1).(*ir.ConstInt), equal}}
	return d
}

func (d dispatch) targets() map[*ir.ConstInt]*ir.Block {
	targets := make(map[*ir.ConstInt]*ir.Block, len(d.cases))
	for _, c := range d.cases {
		targets[c.key] = c.target
	}
	return targets
}

// equalityTest uses, or merges into, predecessors that compare the same value with constants.
func (s *simplifier) equalityTest(term *ir.Instr) bool {
	b, value := term.Block(), testedValue(term)
	if value == nil {
		return false
	}
	if pred := b.UniquePred(); pred != nil && testedValue(pred.Last()) == value && narrowBy(dispatchOf(pred.Last()), dispatchOf(term)) {
		return true
	}
	if first := b.First(); first != term && (term.Is(ir.OpSwitch) || ir.Value(first) != term.Cond() || first.Next() != term) {
		return false
	}
	for pred := range b.Preds {
		if pred != b && testedValue(pred.Last()) == value {
			mergeDispatch(dispatchOf(pred.Last()), dispatchOf(term))
			return true
		}
	}
	return false
}

// narrowBy drops the cases of lower that its only predecessor has ruled out.
func narrowBy(upper, lower dispatch) bool {
	b, taken := lower.term.Block(), upper.targets()
	possible := func(key *ir.ConstInt) bool { return taken[key] == b || taken[key] == nil && upper.otherwise == b }
	if upper.otherwise != b {
		arriving := slices.DeleteFunc(upper.cases, func(c switchCase) bool { return c.target != b })
		if len(arriving) != 1 {
			return false
		}
		target := lower.targets()[arriving[0].key]
		if target == nil {
			target = lower.otherwise
		}
		edit.JumpTo(b, target, edit.FoldPhis)
		return true
	}
	if lower.term.Is(ir.OpSwitch) {
		return removeCases(lower.term, func(key *ir.ConstInt, _ *ir.Block) bool { return !possible(key) })
	}
	if possible(lower.cases[0].key) {
		return false
	}
	edit.JumpTo(b, lower.otherwise, edit.FoldPhis)
	return true
}

// mergeDispatch replaces upper by one switch that also does the work of lower, whose block does nothing else.
func mergeDispatch(upper, lower dispatch) {
	pred, b := upper.term.Block(), lower.term.Block()
	for _, succ := range b.SuccList() {
		if succ.HasPhis() && succ.First().IncomingIndex(pred) >= 0 && !phisAgree(succ, pred, b) {
			edit.SplitPreds(succ, []*ir.Block{b}, ".fold.split", edit.FoldPhis)
		}
	}
	lower = dispatchOf(lower.term)
	taken, next := upper.targets(), lower.targets()
	var kept, added []switchCase
	for _, c := range upper.cases {
		if c.target != b {
			kept = append(kept, c)
		} else if upper.otherwise != b && next[c.key] == nil {
			added = append(added, switchCase{c.key, lower.otherwise})
		}
	}
	for _, c := range lower.cases {
		if taken[c.key] == b || taken[c.key] == nil && upper.otherwise == b && c.target != lower.otherwise {
			kept = append(kept, c)
		}
	}
	if upper.otherwise == b {
		upper.otherwise = lower.otherwise
	}
	var endless *ir.Block // A value that leads from b back to b does so for ever.
	final := func(target *ir.Block) *ir.Block {
		if target != b {
			return target
		}
		if endless == nil {
			endless = b.Func().NewBlock("infloop")
			ir.AtEnd(endless).Br(endless)
		}
		return endless
	}
	sw := ir.Before(upper.term).Switch(upper.value, final(upper.otherwise))
	for _, c := range append(kept, added...) {
		sw.AddCase(c.key, final(c.target))
	}
	retarget(upper.term, b)
}

// addCaseForCompare handles a block of a switch on x that only computes x == k for a phi: k becomes a case of its own.
func addCaseForCompare(compare *ir.Instr) bool {
	b := compare.Block()
	p, x, _, ok := match.ICmpInt(compare)
	if !ok || !p.IsEquality() || b.HasPhis() || !b.HasOneUse() || !compare.HasOneUse() {
		return false
	}
	sw := b.FirstUse().User()
	if !sw.Is(ir.OpSwitch) || sw.Cond() != x {
		return false
	}
	key, join := compare.Operand(1).(*ir.ConstInt), b.Succ(0)
	outcome := func(equal bool) ir.Value { return ir.Bool(compare.Type(), equal == (p == ir.IntEQ)) }
	if sw.Succ(0) != b || sw.TargetFor(key) != b {
		compare.ReplaceAndErase(outcome(sw.TargetFor(key) == b))
		return true
	}
	phi := compare.SoleUser()
	if phi != join.First() || !phi.IsPhi() || phi.Next().IsPhi() {
		return false
	}
	compare.ReplaceAndErase(outcome(false))
	edge := b.Func().NewBlockBefore("switch.edge", b)
	ir.AtEnd(edge).WithLoc(sw.Loc()).Br(join)
	sw.AddCase(key, edge)
	phi.AddIncoming(outcome(true), edge)
	return true
}

// chain is a condition x == k1 || x == k2 || ... || extra, or its negation with != and &&.
type chain struct {
	negated  bool
	value    ir.Value
	keys     []apint.Int
	compares int
	extra    ir.Value
	seen     []ir.Value
}

func (c *chain) gather(cond ir.Value) bool {
	const longest = 1024
	if slices.Contains(c.seen, cond) {
		return true
	}
	c.seen = append(c.seen, cond)
	split := match.LogicalOr
	if c.negated {
		split = match.LogicalAnd
	}
	if x, y, ok := split(cond); ok && len(c.seen) < longest {
		return c.gather(x) && c.gather(y)
	}
	if c.addCompare(cond) {
		return true
	}
	first := c.extra == nil
	c.extra = cond
	return first
}

func (c *chain) addCompare(cond ir.Value) bool {
	const widestRange = 8
	p, x, k, ok := match.ICmpInt(cond)
	if !ok {
		return false
	}
	if c.negated {
		p = p.Inverse()
	}
	var keys []apint.Int
	if inner, mask, ok := match.BinaryInt(x, ir.OpAnd); ok && p == ir.IntEQ && mask.Not().IsPowerOf2() && k.IsSubsetOf(mask) {
		x, keys = inner, []apint.Int{k, k.Or(mask.Not())}
	} else {
		region := ranges.ExactRegion(p, k)
		if inner, offset, ok := match.BinaryInt(x, ir.OpAdd); ok && p != ir.IntEQ {
			x, region = inner, region.Offset(offset.Neg())
		}
		if region.IsEmpty() || region.IsFull() || region.HasMoreThan(widestRange) {
			return false
		}
		for key := region.Lower(); !key.Eq(region.Upper()); key = key.Inc() {
			keys = append(keys, key)
		}
	}
	if c.value != nil && c.value != x {
		return false
	}
	c.value, c.keys, c.compares = x, append(c.keys, keys...), c.compares+1
	return true
}

// compareChainToSwitch: if (x == 1 || x == 5) => switch (x).
func compareChainToSwitch(branch *ir.Instr) bool {
	_, _, isOr := match.LogicalOr(branch.Cond())
	_, _, isAnd := match.LogicalAnd(branch.Cond())
	c := chain{negated: !isOr}
	if !isOr && !isAnd || !c.gather(branch.Cond()) || c.compares < 2 {
		return false
	}
	slices.SortFunc(c.keys, func(a, b apint.Int) int { return b.UCompare(a) })
	if c.keys = slices.Compact(c.keys); c.extra != nil && len(c.keys) < 2 {
		return false
	}
	matched, otherwise := branch.Succ(0), branch.Succ(1)
	if c.negated {
		matched, otherwise = otherwise, matched
	}
	if c.extra != nil {
		c.testExtraFirst(branch, matched)
	}
	sw := ir.Before(branch).Switch(c.value, otherwise)
	for _, key := range c.keys {
		sw.AddCase(branch.Context().ConstInt(key), matched)
	}
	retarget(branch, nil)
	return true
}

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
