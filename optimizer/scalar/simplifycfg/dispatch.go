package simplifycfg

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file combines terminators in a row that compare one value with constants:
//
//	if (x == 1) a; else if (x == 2) b; else c;   =>   switch (x) { 1: a; 2: b; default: c }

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
		return unfrozenOperand(term)
	}
	if term.IsCondBr() {
		if p, x, _, ok := match.ICmpInt(match.OneUse(term.Cond())); ok && p.IsEquality() {
			return x
		}
	}
	return nil
}

// unfrozenOperand looks through a freeze that serves only a switch. That may choose whatever suits another test of
// the same value, and the other test may as well see its choice.
func unfrozenOperand(sw *ir.Instr) ir.Value {
	if freeze := match.Op(match.OneUse(sw.Cond()), ir.OpFreeze); freeze != nil && freeze.Block() == sw.Block() {
		return freeze.Operand(0)
	}
	return sw.Cond()
}

// dispatchOf is for a terminator that has a [testedValue].
func dispatchOf(term *ir.Instr) dispatch {
	if term.Is(ir.OpSwitch) {
		d := dispatch{term: term, value: unfrozenOperand(term), otherwise: term.Succ(0)}
		for key, succ := range term.Cases {
			d.cases = append(d.cases, switchCase{key, succ})
		}
		return d
	}
	compare, equal, otherwise := match.Instr(term.Cond()), term.Succ(0), term.Succ(1)
	if compare.Predicate() == ir.IntNE {
		equal, otherwise = otherwise, equal
	}
	return dispatch{term, compare.Operand(0), []switchCase{{compare.Operand(1).(*ir.ConstInt), equal}}, otherwise}
}

func (d dispatch) targets() map[*ir.ConstInt]*ir.Block {
	targets := make(map[*ir.ConstInt]*ir.Block, len(d.cases))
	for _, c := range d.cases {
		targets[c.key] = c.target
	}
	return targets
}

// onlyDispatches reports whether a dispatch is all that its block does.
func onlyDispatches(term *ir.Instr) bool {
	first := term.Block().First()
	preparesOperand := ir.Value(first) == term.Cond() && (term.IsCondBr() || unfrozenOperand(term) != term.Cond())
	return first == term || preparesOperand && first.Next() == term
}

// combineDispatches uses, or merges into, predecessors that compare the same value with constants.
func (s *simplifier) combineDispatches(term *ir.Instr) bool {
	b, value := term.Block(), testedValue(term)
	if value == nil {
		return false
	}
	if pred := b.UniquePred(); pred != nil && testedValue(pred.Last()) == value {
		if narrowBy(dispatchOf(pred.Last()), dispatchOf(term)) {
			return true
		}
	}
	if !onlyDispatches(term) {
		return false
	}
	for pred := range b.Preds {
		if pred != b && testedValue(pred.Last()) == value {
			if !s.mayThreadPast(b) {
				return false
			}
			mergeDispatch(pred.Last(), term)
			return true
		}
	}
	return false
}

// narrowBy drops the cases of lower that its only predecessor has ruled out.
func narrowBy(upper, lower dispatch) bool {
	b := lower.term.Block()
	if upper.otherwise != b {
		// Only cases lead here. If that is one, the value is known.
		arriving := slices.DeleteFunc(upper.cases, func(c switchCase) bool { return c.target != b })
		if len(arriving) != 1 {
			return false
		}
		edit.JumpTo(b, cmp.Or(lower.targets()[arriving[0].key], lower.otherwise), edit.FoldPhis)
		return true
	}
	taken := upper.targets()
	wentElsewhere := func(key *ir.ConstInt, _ *ir.Block) bool { return taken[key] != nil && taken[key] != b }
	if lower.term.Is(ir.OpSwitch) {
		return edit.RemoveCases(lower.term, edit.FoldPhis, wentElsewhere)
	}
	if !wentElsewhere(lower.cases[0].key, nil) {
		return false
	}
	edit.JumpTo(b, lower.otherwise, edit.FoldPhis)
	return true
}

// mergeDispatch replaces a dispatch by one switch that also does the work of the next, whose block does nothing else.
func mergeDispatch(upperTerm, lowerTerm *ir.Instr) {
	pred, b := upperTerm.Block(), lowerTerm.Block()
	// Edges from one block must bring the same values. Where they would not, b's edge gets a block of its own.
	for _, succ := range b.SuccList() {
		if tellsApart(succ, pred, b) {
			edit.SplitPreds(succ, []*ir.Block{b}, ".fold.split", edit.FoldPhis)
		}
	}
	upper := dispatchOf(upperTerm)
	lower, links := followChain(dispatchOf(lowerTerm), pred)
	cases, otherwise := mergedCases(upper, lower)

	var endless *ir.Block // A value that leads from b back to b does so for ever.
	final := func(succ *ir.Block) *ir.Block {
		if succ != b {
			return succ
		}
		if endless == nil {
			endless = b.Func().NewBlock("infloop")
			ir.AtEnd(endless).Br(endless)
		}
		return endless
	}
	operand := upperTerm.Cond()
	if upperTerm.IsCondBr() {
		operand = switchOperand(upper.value, upperTerm)
	}
	sw := ir.Before(upperTerm).Switch(operand, final(otherwise))
	for _, c := range cases {
		sw.AddCase(c.key, final(c.target))
	}
	retarget(upperTerm, b)
	if links != nil {
		edit.EraseDeadBlocks(append(links, b), edit.FoldPhis)
	}
}

// followChain adds to a dispatch those that only its default leads to, and returns their blocks. Merged one at a
// time, an else-if chain would have its switch built again for each link.
func followChain(d dispatch, pred *ir.Block) (whole dispatch, links []*ir.Block) {
	if !d.term.Block().HasOneUse() {
		return d, nil // The chain stays for the other predecessors.
	}
	seen := d.targets()
	for {
		link := d.otherwise
		if link == pred || !link.HasOneUse() || testedValue(link.Last()) != d.value || !onlyDispatches(link.Last()) {
			return d, links
		}
		// All edges will leave one block, so a phi can tell this one apart only by a block of its own. Other rules
		// remove those that turn out to be needless.
		for _, succ := range link.SuccList() {
			if succ.HasPhis() {
				edit.SplitPreds(succ, []*ir.Block{link}, ".fold.split", edit.FoldPhis)
			}
		}
		next := dispatchOf(link.Last())
		for _, c := range next.cases {
			if seen[c.key] == nil {
				seen[c.key], d.cases = c.target, append(d.cases, c)
			}
		}
		d.otherwise, links = next.otherwise, append(links, link)
	}
}

// mergedCases says where each value ends up after upper and, if it is sent there, after lower.
func mergedCases(upper, lower dispatch) (cases []switchCase, otherwise *ir.Block) {
	b := lower.term.Block()
	first, second, byDefault := upper.targets(), lower.targets(), upper.otherwise == b
	var unmatched []switchCase // the keys that upper sends to b, and lower to its default
	for _, c := range upper.cases {
		if c.target != b {
			cases = append(cases, c)
		} else if !byDefault && second[c.key] == nil {
			unmatched = append(unmatched, switchCase{c.key, lower.otherwise})
		}
	}
	for _, c := range lower.cases {
		arrivesByDefault := byDefault && first[c.key] == nil
		if first[c.key] == b || arrivesByDefault && c.target != lower.otherwise {
			cases = append(cases, c)
		}
	}
	if byDefault {
		return cases, lower.otherwise
	}
	return append(cases, unmatched...), upper.otherwise
}

// addCaseForCompare handles an arm of a switch on x that only computes x == k and jumps on. Either the switch has
// decided that already, or k becomes a case of its own.
func addCaseForCompare(compare *ir.Instr) {
	b := compare.Block()
	p, x, _, ok := match.ICmpInt(compare)
	if !ok || !p.IsEquality() || b.HasPhis() || !b.HasOneUse() {
		return
	}
	sw := b.FirstUse().User()
	if !sw.Is(ir.OpSwitch) || sw.Cond() != x || !compare.HasOneUse() {
		return
	}
	key, join := compare.Operand(1).(*ir.ConstInt), b.Succ(0)
	outcome := func(equal bool) ir.Value { return ir.Bool(compare.Type(), equal == (p == ir.IntEQ)) }
	if sw.Succ(0) != b || sw.TargetFor(key) != b {
		compare.ReplaceAndErase(outcome(sw.TargetFor(key) == b))
		return
	}
	phi := compare.SoleUser()
	if phi != join.First() || !phi.IsPhi() || phi.Next().IsPhi() {
		return // The new edge would need values for the other phis.
	}
	if phi.IncomingFor(b) != ir.Value(compare) {
		return // It reaches the phi only later, round a loop.
	}
	compare.ReplaceAndErase(outcome(false))
	edge := b.Func().NewBlockBefore("switch.edge", b)
	ir.AtEnd(edge).WithLoc(sw.Loc()).Br(join)
	sw.AddCase(key, edge)
	phi.AddIncoming(outcome(true), edge)
}
