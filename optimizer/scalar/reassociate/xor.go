package reassociate

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// masked is an operand of a xor, seen as (base & mask) ^ offset. x | c is (x & ~c) ^ c.
type masked struct {
	value, base  ir.Value
	mask, offset apint.Int
}

func maskedOf(v ir.Value) *masked {
	width := v.Type().Scalar().Bits()
	for _, op := range [...]ir.Opcode{ir.OpAnd, ir.OpOr} {
		for x, y := range match.Commuted(v, op) {
			if c, ok := match.Int(y); ok && op == ir.OpAnd {
				return &masked{v, x, c, apint.Zero(width)}
			} else if ok {
				return &masked{v, x, c.Not(), c}
			}
		}
	}
	return &masked{v, v, apint.AllOnes(width), apint.Zero(width)}
}

// mergeMasks applies (x & a) ^ (x & b) => x & (a ^ b) and (x | c) ^ c => x & ~c, where that adds no instruction.
func (r *reassociator) mergeMasks(t *tree) {
	if len(t.leaves) < 2 {
		return
	}
	typ := t.root.Type()
	constant := apint.Zero(typ.Scalar().Bits())
	var terms []*masked
	for _, leaf := range t.leaves {
		if c, ok := match.Int(leaf); ok {
			constant = constant.Xor(c)
		} else {
			terms = append(terms, maskedOf(leaf))
		}
	}
	byBase := slices.Clone(terms) // Terms with one base have one rank, and so come together.
	slices.SortStableFunc(byBase, func(a, b *masked) int { return cmp.Compare(r.ranks.of(a.base), r.ranks.of(b.base)) })
	changed := false
	var previous *masked
	for _, term := range byBase {
		if !constant.IsZero() && term.offset.Eq(constant) && term.value.HasOneUse() {
			constant, changed = constant.Xor(term.offset), true
			r.remask(t, term, term.mask)
		}
		sameBase := term.value != nil && previous != nil && previous.base == term.base
		if sameBase && mergingPays(previous, term, constant) {
			constant, changed = constant.Xor(term.offset).Xor(previous.offset), true
			r.revisit(previous.value)
			previous.value = nil
			r.remask(t, term, term.mask.Xor(previous.mask))
		}
		if previous = term; term.value == nil {
			previous = nil
		}
	}
	if !changed {
		return
	}
	t.leaves = t.leaves[:0]
	for _, term := range terms {
		if term.value != nil {
			t.leaves = append(t.leaves, term.value)
		}
	}
	if !constant.IsZero() {
		t.leaves = append(t.leaves, ir.IntOf(typ, constant))
	}
}

// mergingPays is false if merging would add an and and a constant, while both old terms stay for other uses.
func mergingPays(a, b *masked, constant apint.Int) bool {
	mask := a.mask.Xor(b.mask)
	needsConstant := constant.IsZero() && (match.Opcode(a.value) != ir.OpAnd || match.Opcode(b.value) != ir.OpAnd)
	return mask.IsZero() || mask.IsAllOnes() || !needsConstant || a.value.HasOneUse() || b.value.HasOneUse()
}

// remask makes a term stand for base & mask. Its value is nil if that is zero.
func (r *reassociator) remask(t *tree, term *masked, mask apint.Int) {
	r.revisit(term.value)
	switch {
	case mask.IsZero():
		term.value = nil
	case mask.IsAllOnes():
		*term = *maskedOf(term.base)
	default:
		*term = *maskedOf(t.builder().Name("and.ra").And(term.base, ir.IntOf(t.root.Type(), mask)))
	}
}
