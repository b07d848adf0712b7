package simplifycfg

import (
	"cmp"
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file has the rules that leave a switch a switch, or make it one branch.

func hasDefault(sw *ir.Instr) bool { return !sw.Succ(0).FirstNonPhi().Is(ir.OpUnreachable) }

// dropDefault gives a switch whose cases cover every value an unreachable default. The old one's phis are the caller's.
func dropDefault(sw *ir.Instr) {
	end := sw.Func().NewBlockBefore(sw.Block().Name()+".unreachabledefault", sw.Succ(0))
	ir.AtEnd(end).Unreachable()
	sw.SetSucc(0, end)
}

// dropImpossibleCases removes the cases, and the default, that known bits rule out.
func dropImpossibleCases(sw *ir.Instr) bool {
	const mostCountedBits = 30 // No switch has that many cases.
	q := query(sw)
	bits, significant := q.Bits(sw.Cond()), q.SignificantBits(sw.Cond())
	isImpossible := func(key *ir.ConstInt, _ *ir.Block) bool {
		k := key.Value()
		return k.Intersects(bits.Zero) || !bits.One.IsSubsetOf(k) || k.SignificantBits() > significant
	}
	if edit.RemoveCases(sw, edit.FoldPhis, isImpossible) {
		return true
	}
	unknown := bits.Zero.Or(bits.One).Not().OnesCount()
	if !hasDefault(sw) || unknown > mostCountedBits {
		return false
	}
	switch missing := 1<<unknown - sw.NumCases(); {
	case missing == 0:
		edit.RemoveEdge(sw.Block(), sw.Succ(0), edit.FoldPhis)
	case missing == 1 && unknown > 1 && sw.Layout().LargestLegalInt() >= sw.Cond().Type().Bits():
		addLastCase(sw)
	default:
		return false
	}
	dropDefault(sw)
	return true
}

// addLastCase makes a case of the one value that is left for the default. Among all the possible values each bit is
// set an even number of times, so that value is the xor of the others.
func addLastCase(sw *ir.Instr) {
	last := apint.Zero(sw.Cond().Type().Bits())
	for key := range sw.Cases {
		last = last.Xor(key.Value())
	}
	sw.AddCase(sw.Context().ConstInt(last), sw.Succ(0))
	if weights := sw.BranchWeights(); weights != nil {
		weights[0], weights[len(weights)-1] = 0, weights[0]
		sw.SetBranchWeights(weights)
	}
}

// consecutive returns the first of some keys that follow each other, perhaps around the end of their type.
func consecutive(keys []apint.Int) (first apint.Int, ok bool) {
	slices.SortFunc(keys, apint.Int.UCompare)
	gaps := 0
	for i, key := range keys {
		if previous := keys[(i+len(keys)-1)%len(keys)]; !previous.Inc().Eq(key) {
			first, gaps = key, gaps+1
		}
	}
	return first, gaps == 1
}

// rangeToCompare: switch x { 3, 4, 5: a; default: b } => x - 3 <u 3 ? a : b.
func rangeToCompare(sw *ir.Instr) bool {
	var targets []*ir.Block
	var keys [2][]apint.Int
	if hasDefault(sw) {
		targets = append(targets, sw.Succ(0))
	}
	for key, succ := range sw.Cases {
		i := slices.Index(targets, succ)
		if i < 0 {
			i, targets = len(targets), append(targets, succ)
		}
		if i >= len(keys) {
			return false
		}
		keys[i] = append(keys[i], key.Value())
	}
	for i, inside := range targets {
		first, ok := consecutive(keys[i])
		if !ok || len(targets) != 2 || inside == sw.Succ(0) { // The default has other values than its keys.
			continue
		}
		build, x := fold.Before(sw), sw.Cond()
		if !first.IsZero() {
			x = build.Name(x.Name()+".off").Add(x, ir.IntOf(x.Type(), first.Neg()))
		}
		test := build.Name("switch").Cmp(ir.IntULT, x, ir.Int(x.Type(), int64(len(keys[i]))))
		build.CondBr(test, inside, targets[1-i]).SetBranchWeights(weightsByTarget(sw, inside))
		retarget(sw, nil)
		return true
	}
	return false
}

// weightsByTarget returns the weight of going to a block and that of going elsewhere.
func weightsByTarget(sw *ir.Instr, succ *ir.Block) []uint64 {
	sums := make([]uint64, 2)
	for i, weight := range sw.BranchWeights() {
		if i < sw.NumSuccs() && sw.Succ(i) == succ {
			sums[0] += weight
		} else {
			sums[1] += weight
		}
	}
	return sums
}

// forwardCondition gives a phi the switch's own operand where it takes the key of the case that it comes from.
// That is worth it if it saves a constant on the switch's own edge, or makes two entries equal, so that cases merge.
func forwardCondition(sw *ir.Instr) bool {
	var uses []*ir.Use
	count, gains := map[*ir.Instr]int{}, map[*ir.Instr]bool{}
	for key, succ := range sw.Cases {
		from, join := sw.Block(), succ
		if succ.HasOneUse() && succ.First().IsJump() {
			from, join = succ, succ.Succ(0)
		}
		for phi := range join.Phis {
			i := phi.IncomingIndex(from)
			if phi.Operand(i) != ir.Value(key) || phi.NumIncomingFor(from) > 1 {
				continue // The entry is another value, or serves other keys too.
			}
			uses = append(uses, phi.Use(i))
			count[phi]++
			gains[phi] = count[phi] > 1 || from == sw.Block() || phi.OperandIndex(sw.Cond()) >= 0
		}
	}
	uses = slices.DeleteFunc(uses, func(use *ir.Use) bool { return !gains[use.User()] })
	for _, use := range uses {
		use.Set(sw.Cond())
	}
	return len(uses) > 0
}

// isDense reports whether cases fill enough of a range of values for a table.
func isDense(cases int, values uint64) bool {
	const leastPercent, mostValues = 40, 1 << 32
	return values < mostValues && 100*uint64(cases) >= leastPercent*values
}

// densify: switch x { 8, 16, 24, 32 } => switch rotr(x - 8, 3) { 0, 1, 2, 3 }.
// Subtraction and rotation are one-to-one, so no other value comes to match a case.
func (s *simplifier) densify(sw *ir.Instr) bool {
	const fewestCases = 4
	t := sw.Cond().Type()
	if sw.NumCases() < fewestCases || t.Bits() > min(64, s.layout.LargestLegalInt()) {
		return false
	}
	low, high := keyBounds(sw)
	shift := t.Bits()
	for key := range sw.Cases {
		shift = min(shift, key.Value().Sub(low).TrailingZeros())
	}
	valuesUpTo := func(last apint.Int) uint64 { return last.Limited(math.MaxUint64-1) + 1 }
	span := high.Sub(low)
	if isDense(sw.NumCases(), valuesUpTo(span)) || !isDense(sw.NumCases(), valuesUpTo(span.LShr(shift))) {
		return false
	}
	build := fold.Before(sw)
	moved := build.Sub(sw.Cond(), ir.IntOf(t, low))
	sw.SetOperand(0, build.CallIntrinsic(intrinsic.Fshl, []*ir.Type{t}, moved, moved, ir.Int(t, int64(t.Bits()-shift))))
	for i := range sw.NumCases() {
		key, _ := sw.Case(i)
		sw.SetCaseValue(i, sw.Context().ConstInt(key.Value().Sub(low).LShr(shift)))
	}
	return true
}

// keyBounds returns the least and greatest case value, as signed numbers.
func keyBounds(sw *ir.Instr) (low, high apint.Int) {
	first, _ := sw.Case(0)
	low, high = first.Value(), first.Value()
	for key := range sw.Cases {
		low, high = low.SMin(key.Value()), high.SMax(key.Value())
	}
	return low, high
}

// mergeEqualArms sends cases whose blocks only jump to the same place with the same values to one of those blocks.
func mergeEqualArms(sw *ir.Instr) bool {
	// An outcome is what an arm gives the first few phis of its join: the outcome for one phi less, which the first
	// arm to have it stands for, and one more value.
	type outcome struct {
		join, like *ir.Block
		phi        *ir.Instr
		value      ir.Value
	}
	firstWith, twins, merged := map[outcome]*ir.Block{}, map[*ir.Block]*ir.Block{}, false
	representative := func(o outcome, arm *ir.Block) *ir.Block {
		if firstWith[o] == nil {
			firstWith[o] = arm
		}
		return firstWith[o]
	}
	twinOf := func(arm *ir.Block) *ir.Block {
		if arm.UniquePred() == nil {
			return arm
		}
		join := arm.Succ(0)
		twin := representative(outcome{join: join}, arm)
		for phi := range join.Phis {
			twin = representative(outcome{join, twin, phi, phi.IncomingFor(arm)}, arm)
		}
		return twin
	}
	for i := range sw.NumSuccs() {
		arm := sw.Succ(i)
		if !arm.First().IsJump() {
			continue
		}
		if twins[arm] == nil { // Many cases may share the arm.
			twins[arm] = twinOf(arm)
		}
		if twins[arm] != arm {
			sw.SetSucc(i, twins[arm])
			merged = true
		}
	}
	return merged
}

// branchOnThreeWayCompare: switch ucmp(x, y) { -1: a; 0: a; 1: b } => x >u y ? b : a.
func branchOnThreeWayCompare(sw *ir.Instr) bool {
	v := match.OneUse(sw.Cond())
	compare := cmp.Or(match.Intrinsic(v, intrinsic.UCmp), match.Intrinsic(v, intrinsic.SCmp))
	if compare == nil || sw.NumCases() < 2 {
		return false
	}
	var targets [3]*ir.Block // for less, equal and greater
	for i := range targets {
		targets[i] = sw.TargetFor(ir.Int(compare.Type(), int64(i-1)).(*ir.ConstInt))
	}
	for i, p := range [...]ir.Predicate{ir.IntULT, ir.IntEQ, ir.IntUGT} {
		rest := targets[(i+1)%3]
		if rest != targets[(i+2)%3] || rest == targets[i] {
			continue
		}
		if compare.Intrinsic() == intrinsic.SCmp {
			p = p.Signed()
		}
		build := fold.Before(sw)
		branch := build.CondBr(build.Cmp(p, compare.Arg(0), compare.Arg(1)), targets[i], rest)
		edit.Inherit(branch, sw, edit.Odds)
		branch.SetBranchWeights(weightsByTarget(sw, targets[i]))
		retarget(sw, nil)
		return true
	}
	return false
}
