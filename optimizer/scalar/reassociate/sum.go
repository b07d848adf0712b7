package reassociate

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// simplifySum makes one kind of progress, if it can. The list is shorter afterwards.
func (r *reassociator) simplifySum(t *tree) {
	if !r.collectTerms(t) {
		r.factorOutAll(t)
	}
}

// collectTerms applies x + x => x * 2, x + -x => 0 and x + ~x => -1.
func (r *reassociator) collectTerms(t *tree) bool {
	before, typ := len(t.leaves), t.root.Type()
	var wasLeaf map[ir.Value]bool // It saves most searches.
	for i := 0; i < len(t.leaves); i++ {
		term := t.leaves[i]
		if n := t.runAt(i); n > 1 {
			multiple := t.builder().Name("factor").Binary(opsFor(typ).mul, term, number(typ, n))
			r.revisit(multiple)
			t.leaves = slices.Insert(slices.Delete(t.leaves, i, i+n), 0, multiple)
			continue
		}
		opposite, isNot := match.Not(term)
		if !isNot {
			opposite = negated(term)
		}
		// For an infinity or a NaN, x + -x is a NaN.
		if opposite == nil || t.root.IsFloatOp() && !t.noNaNs {
			continue
		}
		if wasLeaf == nil {
			wasLeaf = t.leafSet()
		}
		if !wasLeaf[opposite] {
			continue
		}
		if j := slices.Index(t.leaves, opposite); j >= 0 {
			t.leaves = slices.Delete(slices.Delete(t.leaves, max(i, j), max(i, j)+1), min(i, j), min(i, j)+1)
			i = min(i, j) - 1
			if isNot {
				t.leaves = append(t.leaves, ir.AllOnes(typ))
			}
		}
	}
	return len(t.leaves) < before
}

func factorsOf(v ir.Value, found []ir.Value) []ir.Value {
	if node := inner(v, opsFor(v.Type()).mul); node != nil {
		return factorsOf(node.Operand(0), factorsOf(node.Operand(1), found))
	}
	return append(found, v)
}

// magnitude returns -c for a negative scalar constant that has a positive counterpart, or nil.
func magnitude(v ir.Value) ir.Value {
	switch c := v.(type) {
	case *ir.ConstInt:
		if n := c.Value(); n.IsNegative() && !n.IsSignedMin() {
			return ir.IntOf(c.Type(), n.Neg())
		}
	case *ir.ConstFloat:
		if c.Value().IsNegative() {
			return ir.FloatOf(c.Type(), c.Value().Neg())
		}
	}
	return nil
}

// sharedFactor is a factor with the places of the terms that have it. A term with -c also has c.
type sharedFactor struct {
	value ir.Value
	terms []int
}

// sharedFactors returns the factors that several terms have, the commonest first.
func sharedFactors(t *tree) []*sharedFactor {
	byValue := map[ir.Value]*sharedFactor{}
	var shared []*sharedFactor
	note := func(v ir.Value, term int) {
		switch f := byValue[v]; {
		case v == nil:
		case f == nil:
			byValue[v] = &sharedFactor{v, []int{term}}
		case f.last() != term:
			if f.terms = append(f.terms, term); len(f.terms) == 2 {
				shared = append(shared, f)
			}
		}
	}
	for i, term := range t.leaves {
		if inner(term, opsFor(term.Type()).mul) == nil {
			continue
		}
		for _, factor := range factorsOf(term, nil) {
			note(factor, i)
			note(magnitude(factor), i)
		}
	}
	slices.SortStableFunc(shared, func(a, b *sharedFactor) int {
		return cmp.Or(len(b.terms)-len(a.terms), a.last()-b.last())
	})
	return shared
}

func (f *sharedFactor) last() int { return f.terms[len(f.terms)-1] }

// factorOutAll applies a*b + a*c => a * (b + c) for one factor after another. Each term gives up one factor at most.
func (r *reassociator) factorOutAll(t *tree) {
	var products []ir.Value
	isTaken := func(term int) bool { return t.leaves[term] == nil }
	for _, factor := range sharedFactors(t) {
		if factor.terms = slices.DeleteFunc(factor.terms, isTaken); len(factor.terms) < 2 {
			continue
		}
		if whole := r.factorOut(t, factor); whole != nil {
			products = append(products, whole)
		}
	}
	if products != nil {
		slices.Reverse(products)
		t.leaves = append(products, slices.DeleteFunc(t.leaves, func(v ir.Value) bool { return v == nil })...)
		t.flags &^= ir.NUW | ir.NSW // They were proved for other leaves.
	}
}

// factorOut returns the sum of a factor's terms as a product, or nil. It leaves nil in the places of those terms.
func (r *reassociator) factorOut(t *tree, factor *sharedFactor) ir.Value {
	ops := opsFor(t.root.Type())
	// The factor loses a use in each term. These two keep it from looking like an inner node meanwhile.
	pin := ir.NewInstr(ops.add, t.root.Type(), factor.value, factor.value)
	var quotients []ir.Value
	b := t.builder()
	for _, term := range factor.terms {
		if quotient, flags := r.divide(t.leaves[term], factor.value); quotient != nil {
			quotients, t.leaves[term] = append(quotients, quotient), nil
			b.FastMath &= flags // The new operations do the work of the products too.
		}
	}
	if pin.Erase(); len(quotients) == 0 {
		return nil
	}
	sum := quotients[0]
	for _, quotient := range quotients[1:] {
		sum = b.Name("reass.add").Binary(ops.add, sum, quotient)
	}
	r.revisit(sum)
	whole := b.Name("reass.mul").Binary(ops.mul, sum, factor.value)
	r.revisit(whole)
	return whole
}

// divide takes one factor out of a product that only the sum uses, and returns what is left, with the flags of the
// product's tree. It returns nil if the factor is not there.
func (r *reassociator) divide(term, factor ir.Value) (ir.Value, ir.Flags) {
	root := inner(term, opsFor(term.Type()).mul)
	if root == nil {
		return nil, 0
	}
	t := r.flatten(root)
	at := slices.IndexFunc(t.leaves, func(v ir.Value) bool { return v == factor || magnitude(v) == factor })
	if at < 0 {
		r.rebuild(t)
		return nil, 0
	}
	opposite := t.leaves[at] != factor
	t.leaves = slices.Delete(t.leaves, at, at+1)
	var quotient ir.Value = root
	if len(t.leaves) == 1 {
		quotient = t.leaves[0]
		r.revisit(root)
	} else {
		r.rebuild(t)
		forgetDebugValue(root)
		// Without a factor that may be zero, the rest may wrap.
		isLeaf := t.leafSet()
		for node := root; node != nil && !isLeaf[node]; node = match.Instr(node.Operand(0)) {
			edit.Restate(node, t.flags)
		}
	}
	if opposite {
		quotient = newNegation(ir.Before(root.Next()).Name("neg"), quotient, t.flags)
	}
	return quotient, t.flags
}
