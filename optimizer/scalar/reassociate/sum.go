package reassociate

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// simplifySum makes one kind of progress, if it can. The list is shorter afterwards.
func (r *reassociator) simplifySum(t *tree) {
	if !r.collectTerms(t) {
		if factor := commonFactor(t); factor != nil {
			r.factorOut(t, factor)
		}
	}
}

// collectTerms applies x + x => x * 2, x + -x => 0 and x + ~x => -1.
func (r *reassociator) collectTerms(t *tree) bool {
	before, typ := len(t.leaves), t.root.Type()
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
		if opposite == nil || t.root.IsFloatOp() && !t.flags.Has(ir.NoNaNs) {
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

// commonFactor returns the factor that most terms have, if that is more than one. A term with -c also has c.
func commonFactor(t *tree) ir.Value {
	type tally struct{ terms, lastTerm int }
	tallies := map[ir.Value]tally{}
	var best ir.Value
	most := 1
	for i, term := range t.leaves {
		if inner(term, opsFor(term.Type()).mul) == nil {
			continue
		}
		for _, factor := range factorsOf(term, nil) {
			for _, v := range [...]ir.Value{factor, magnitude(factor)} {
				if old := tallies[v]; v != nil && old.lastTerm != i+1 {
					tallies[v] = tally{old.terms + 1, i + 1}
					if old.terms+1 > most {
						best, most = v, old.terms+1
					}
				}
			}
		}
	}
	return best
}

// factorOut applies a*b + a*c => a * (b + c).
func (r *reassociator) factorOut(t *tree, factor ir.Value) {
	ops := opsFor(t.root.Type())
	// The factor loses a use in each term. These two keep it from looking like an inner node meanwhile.
	pin := ir.NewInstr(ops.add, factor.Type(), factor, factor)
	var quotients, rest []ir.Value
	for _, term := range t.leaves {
		if quotient := r.divide(term, factor); quotient != nil {
			quotients = append(quotients, quotient)
		} else {
			rest = append(rest, term)
		}
	}
	pin.Erase()
	if len(quotients) == 0 {
		return
	}
	b, sum := t.builder(), quotients[0]
	for _, quotient := range quotients[1:] {
		sum = b.Name("reass.add").Binary(ops.add, sum, quotient)
	}
	r.revisit(sum)
	whole := b.Name("reass.mul").Binary(ops.mul, sum, factor)
	r.revisit(whole)
	t.leaves = slices.Insert(rest, 0, whole)
	t.flags &^= ir.NUW | ir.NSW // They were proved for other leaves.
}

// divide takes one factor out of a product that only the sum uses, and returns what is left. It returns nil if the
// factor is not there.
func (r *reassociator) divide(term, factor ir.Value) ir.Value {
	root := inner(term, opsFor(term.Type()).mul)
	if root == nil {
		return nil
	}
	t := r.flatten(root)
	at := slices.IndexFunc(t.leaves, func(v ir.Value) bool { return v == factor || magnitude(v) == factor })
	if at < 0 {
		r.rebuild(t)
		return nil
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
		return newNegation(ir.Before(root.Next()).Name("neg"), quotient, t.flags)
	}
	return quotient
}
