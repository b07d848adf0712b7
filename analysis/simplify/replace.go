package simplify

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// Replaced returns the value of v for the case that old equals replacement, if that is simpler.
// Unless refine is set, the result is exactly as defined as v: it is poison or undef where v is, and nowhere else.
func (s Simplifier) Replaced(v, old, replacement ir.Value, refine bool) ir.Value {
	return s.replaced(v, substitution{old: old, replacement: replacement, refine: refine})
}

// ReplacedWithoutFlags is [Simplifier.Replaced] without refinement, on the condition that the caller drops
// the flags, metadata and attributes that can give poison from the instructions that it also returns.
func (s Simplifier) ReplacedWithoutFlags(v, old, replacement ir.Value) (ir.Value, []*ir.Instr) {
	var weaken []*ir.Instr
	result := s.replaced(v, substitution{old: old, replacement: replacement, weaken: &weaken})
	return result, weaken
}

// substitution replaces one value, or two at once.
type substitution struct {
	old, replacement           ir.Value
	otherOld, otherReplacement ir.Value
	refine                     bool
	weaken                     *[]*ir.Instr
}

// replaced is substitution followed by simplification, a few instructions deep.
func (s Simplifier) replaced(v ir.Value, sub substitution) ir.Value {
	switch {
	case ir.IsConstant(sub.old):
		return nil
	case match.HasUndef(sub.replacement):
		return nil // The comparison saw one value of undef, and each new use might see another.
	case v == sub.old:
		return sub.replacement
	case v == sub.otherOld:
		return sub.otherReplacement
	}
	in := match.Instr(v)
	if !s.nest() || in == nil || !sub.reachesInto(in) {
		return nil
	}
	if in.Is(ir.OpLoad) && !s.canSubstitute(sub.old, sub.replacement) {
		return nil // An equal pointer may belong to another object, and an offset then leads to other bytes.
	}
	s.noUndef = s.noUndef || !sub.refine
	var storage [8]ir.Value
	operands, changed := storage[:0], false
	for _, operand := range in.Operands {
		if simpler := s.replaced(operand, sub); simpler != nil && simpler != operand {
			operand, changed = simpler, true
		}
		if s.noUndef && (ir.IsPoison(operand) || match.HasUndef(operand)) {
			return nil
		}
		operands = append(operands, operand)
	}
	switch {
	case !changed:
		return nil
	case sub.refine:
		result := s.WithOperands(in, operands)
		return when(result != v, result)
	}
	if result := sub.exactIdentity(in, operands); result != nil {
		return result
	}
	return sub.exactConstant(s, in, operands)
}

// reachesInto reports whether in computes the same once an operand is exchanged for an equal one.
func (sub substitution) reachesInto(in *ir.Instr) bool {
	switch {
	case in.IsPhi():
		return false // It may bring a value from an iteration in which the equality did not hold.
	case in.Is(ir.OpFreeze):
		return false // All its users must see one choice, also those for which the equality does not hold.
	case in.Intrinsic() == intrinsic.IsConstant:
		return false // It asks about the operand, not about its value.
	}
	// Of vectors, only some elements may be equal.
	return !sub.old.Type().IsVector() || facts.IsLanewise(in)
}

// dropFlags reports whether in has nothing that can give poison, or the caller has agreed to drop it.
func (sub substitution) dropFlags(in *ir.Instr) bool {
	if !facts.HasPoisonAnnotations(in) {
		return true
	}
	if sub.weaken != nil {
		*sub.weaken = append(*sub.weaken, in)
	}
	return sub.weaken != nil
}

// exactIdentity applies the few identities that never make a value more defined.
func (sub substitution) exactIdentity(in *ir.Instr, operands []ir.Value) ir.Value {
	op := in.Op()
	if op == ir.OpGEP {
		return when(len(operands) == 2 && ir.IsZero(operands[1]) && operands[0].Type() == in.Type(), operands[0])
	}
	if !op.IsBinary() || op.AllowedFlags() == ir.FastMath {
		return nil
	}
	x, y := operands[0], operands[1]
	if op.IsCommutative() && ir.IsConstant(x) && !isNeutral(op, y) {
		x, y = y, x
	}
	switch {
	case isNeutral(op, y):
		// In i1, 1 is also -1, with which a signed product or quotient can overflow.
		mayOverflow := isBool(x) && (op == ir.OpSDiv || op == ir.OpMul && in.Has(ir.NSW))
		return when(!mayOverflow, x)
	case x == y && (op == ir.OpAnd || op == ir.OpOr):
		return when(sub.dropFlags(in), x)
	case x == y && x == sub.replacement && (op == ir.OpSub || op == ir.OpXor):
		return zeroLike(x) // The replacement was compared, so it is not poison.
	}
	// a & 0 is 0 unless it is poison, and then the comparison is poison too.
	for _, v := range operands {
		if isAbsorbing(op, v) && facts.ImpliesPoison(in, sub.old) {
			return v
		}
	}
	return nil
}

// isNeutral reports whether "x op v" is x.
func isNeutral(op ir.Opcode, v ir.Value) bool {
	n, ok := match.Int(v)
	switch {
	case !ok || op == ir.OpURem || op == ir.OpSRem:
		return false
	case op == ir.OpAnd:
		return n.IsAllOnes()
	case op == ir.OpMul || op == ir.OpUDiv || op == ir.OpSDiv:
		return n.IsOne()
	}
	return n.IsZero()
}

// isAbsorbing reports whether "x op v" is v.
func isAbsorbing(op ir.Opcode, v ir.Value) bool {
	n, ok := match.Int(v)
	if op == ir.OpOr {
		return ok && n.IsAllOnes()
	}
	return ok && (op == ir.OpAnd || op == ir.OpMul) && n.IsZero()
}

// exactConstant folds in where that cannot hide poison, which folding ignores.
func (sub substitution) exactConstant(s Simplifier, in *ir.Instr, operands []ir.Value) ir.Value {
	if facts.CanCreatePoison(in, sub.weaken == nil) {
		isAbs := in.Intrinsic() == intrinsic.Abs
		if !isAbs || !match.EveryInt(operands[0], func(n apint.Int) bool { return !n.IsSignedMin() }) {
			return nil
		}
	}
	if in.IsFloatOp() && in.Flags()&^ir.PoisonFlags != 0 {
		return nil // A licence such as nsz allows several results, of which folding gives one.
	}
	c := s.folded(in, operands)
	if n, ok := match.Float(c); c == nil || ok && n.IsNaN() {
		return nil // The payload of a NaN is not determined.
	}
	return when(sub.dropFlags(in), c)
}
