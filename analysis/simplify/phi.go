package simplify

import "github.com/lithe/lithe/ir"

// mergesTwoValues is a quick test by which most phis are seen not to simplify.
func mergesTwoValues(phi *ir.Instr) bool {
	counts := func(v ir.Value) bool {
		_, isInt := v.(*ir.ConstInt)
		in, isInstr := v.(*ir.Instr)
		return isInt || isInstr && in != phi
	}
	if phi.NumIncoming() < 2 {
		return false
	}
	first, second := phi.Operand(0), phi.Operand(1)
	return counts(first) && counts(second) && first != second
}

// phi simplifies a phi whose incoming values are one value, apart from undef, poison and the phi itself.
func (s Simplifier) phi(phi *ir.Instr, incoming []ir.Value) ir.Value {
	var common ir.Value
	var sawUndef, sawPoison bool
	for _, v := range incoming {
		switch {
		case v == ir.Value(phi):
		case ir.IsPoison(v):
			sawPoison = true
		case s.isUndef(v):
			sawUndef = true
		case common != nil && v != common:
			return nil
		default:
			common = v
		}
	}
	if common == nil {
		return either(sawUndef, ir.Undef(phi.Type()), poisonLike(phi))
	}
	if !sawUndef && !sawPoison {
		return common
	}
	// The value must exist on the edges that do not bring it, and be no worse than undef.
	return when(s.precedes(common, phi) && (!sawUndef || s.q.NotPoison(common)), common)
}
