package reassociate

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// simplify shortens the list of leaves as far as it can. If one value is all that is left, it returns that.
func (r *reassociator) simplify(t *tree) ir.Value {
	for {
		t.foldConstants()
		before := len(t.leaves)
		if before == 1 {
			return t.leaves[0]
		}
		switch t.root.Op() {
		case ir.OpAnd, ir.OpOr:
			t.dropRepeatedBits()
		case ir.OpXor:
			t.cancelEqual()
			r.mergeMasks(t)
		case ir.OpAdd, ir.OpFAdd:
			r.simplifySum(t)
		case ir.OpMul, ir.OpFMul:
			r.squareRepeatedFactors(t)
		}
		if len(t.leaves) == before {
			return nil
		}
		if len(t.leaves) == 0 {
			return identity(t.root)
		}
	}
}

func identity(root *ir.Instr) ir.Constant {
	switch root.Op() {
	case ir.OpMul, ir.OpFMul:
		return number(root.Type(), 1)
	case ir.OpAnd:
		return ir.AllOnes(root.Type())
	}
	return ir.Zero(root.Type())
}

// absorber returns the operand that decides the result alone, or nil.
func absorber(root *ir.Instr) ir.Constant {
	switch root.Op() {
	case ir.OpMul, ir.OpAnd:
		return ir.Zero(root.Type())
	case ir.OpOr:
		return ir.AllOnes(root.Type())
	}
	return nil
}

// foldConstants makes one constant of those at the end of the list, and drops it if it changes nothing.
func (t *tree) foldConstants() {
	var total ir.Constant
	for len(t.leaves) > 0 {
		c, ok := t.leaves[len(t.leaves)-1].(ir.Constant)
		if ok && total != nil {
			c, t.foldedConstants = fold.Binary(t.root.Layout(), t.root.Op(), c, total), true
		}
		if c == nil {
			break
		}
		total, t.leaves = c, t.leaves[:len(t.leaves)-1]
	}
	neutral := identity(t.root)
	if t.root.Is(ir.OpFAdd) {
		neutral = fold.FNeg(neutral) // -0 + +0 is +0, so only -0 changes nothing.
	}
	switch {
	case total == nil:
	case total == absorber(t.root) || len(t.leaves) == 0:
		t.leaves = []ir.Value{total}
	case total != neutral:
		t.leaves = append(t.leaves, total)
	}
}

func (t *tree) leafSet() map[ir.Value]bool {
	set := make(map[ir.Value]bool, len(t.leaves))
	for _, leaf := range t.leaves {
		set[leaf] = true
	}
	return set
}

// dropRepeatedBits applies x & x => x and x & ~x => 0, and their duals.
func (t *tree) dropRepeatedBits() {
	t.leaves = slices.Compact(t.leaves)
	present := t.leafSet()
	for _, leaf := range t.leaves {
		if x, ok := match.Not(leaf); ok && present[x] {
			t.leaves = []ir.Value{absorber(t.root)}
			return
		}
	}
}

// cancelEqual applies x ^ x => 0.
func (t *tree) cancelEqual() {
	kept := t.leaves[:0]
	for _, leaf := range t.leaves {
		if len(kept) > 0 && kept[len(kept)-1] == leaf {
			kept = kept[:len(kept)-1]
		} else {
			kept = append(kept, leaf)
		}
	}
	t.leaves = kept
}

// runAt counts the leaves from i on that equal leaf i.
func (t *tree) runAt(i int) int {
	n := 1
	for i+n < len(t.leaves) && t.leaves[i+n] == t.leaves[i] {
		n++
	}
	return n
}

type power struct {
	base     ir.Value
	exponent int
}

// squareRepeatedFactors computes x*x*x*x as (x*x) squared, once that saves a multiplication.
func (r *reassociator) squareRepeatedFactors(t *tree) {
	const fewestRepeats = 4 // x*x*x takes two multiplications either way.
	var powers []power
	var rest []ir.Value
	repeated := 0
	for i := 0; i < len(t.leaves); i += t.runAt(i) {
		n := t.runAt(i)
		if n > 1 {
			repeated += n
			powers = append(powers, power{t.leaves[i], n &^ 1})
		}
		if n%2 == 1 {
			rest = append(rest, t.leaves[i])
		}
	}
	if repeated < fewestRepeats {
		return
	}
	slices.SortStableFunc(powers, func(a, b power) int { return b.exponent - a.exponent })
	t.leaves = slices.Insert(rest, 0, r.raise(t.builder(), powers))
	r.sortByRank(t.leaves)
}

// raise multiplies powers, which are sorted by falling exponent, by repeated squaring.
func (r *reassociator) raise(b *ir.Builder, powers []power) ir.Value {
	var halves []power
	var factors []ir.Value
	for len(powers) > 0 {
		exponent := powers[0].exponent
		var bases []ir.Value
		for ; len(powers) > 0 && powers[0].exponent == exponent; powers = powers[1:] {
			bases = append(bases, powers[0].base)
		}
		base := product(b, bases)
		if len(bases) > 1 {
			r.revisit(base)
		}
		if exponent%2 == 1 {
			factors = append(factors, base)
		}
		if exponent > 1 {
			halves = append(halves, power{base, exponent / 2})
		}
	}
	if len(halves) > 0 {
		root := r.raise(b, halves)
		factors = append(factors, root, root)
	}
	return product(b, factors)
}

func product(b *ir.Builder, factors []ir.Value) ir.Value {
	result := factors[len(factors)-1]
	for _, factor := range slices.Backward(factors[:len(factors)-1]) {
		result = b.Binary(opsFor(factor.Type()).mul, result, factor)
	}
	return result
}
