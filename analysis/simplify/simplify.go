// Package simplify finds a constant, or a value that already exists, that can replace an operation. It never
// adds or edits an instruction. Each function returns nil if it finds nothing.
//
//	(x | y) & y        =>  y
//	x == 0 ? 0 : x     =>  x
//	(x & 7) u< 8       =>  true
//
// A result refines the operation: where that gives poison or undef, the result may be any value, but never the other
// way round (LangRef, "Poison Values" and "Undefined Values"). Three kinds of rule need care for that.
//   - One that returns an operand of an operand is safe if the operations between pass poison on. A select, a phi
//     and an insertion do not, so their rules show that the result is poison only where the original is.
//   - One that chooses a value for undef must not leave another use of that undef behind, which could see another
//     value. A trial whose operands stay in use therefore runs [Simplifier.WithoutUndef].
//   - An identity of floats, such as x * 1.0 => x, fails where the function reads a denormal x as zero.
package simplify

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
)

// maxNesting bounds how often a simplification may try others,
// as when it regroups operands or tries both arms of a select.
const maxNesting = 3

// Simplifier simplifies operations that need not exist as instructions, as if they were at one point of a function.
type Simplifier struct {
	q       facts.Query
	nesting int8
	noUndef bool
}

// At returns the simplifier for the point just before in.
func At(in *ir.Instr) Simplifier { return With(facts.At(in)) }

// With returns the simplifier that takes what it knows from q.
func With(q facts.Query) Simplifier { return Simplifier{q: q} }

// WithoutUndef returns s so that it never chooses a value for undef, for a caller that uses an operand twice.
func (s Simplifier) WithoutUndef() Simplifier { s.noUndef = true; return s }

// Instruction returns a replacement for in, which must be in a block. The replacement is never in itself.
// A call may have a replacement and still be needed for its effects.
func Instruction(in *ir.Instr) ir.Value { return At(in).Instr(in) }

// Instr is [Instruction] at the simplifier's point, or at in if it has none.
func (s Simplifier) Instr(in *ir.Instr) ir.Value {
	if in.Type().IsVoid() || in.IsPhi() && mergesTwoValues(in) {
		return nil
	}
	var storage [8]ir.Value
	operands := storage[:0]
	for _, v := range in.Operands {
		operands = append(operands, v)
	}
	v := s.WithOperands(in, operands)
	if v == ir.Value(in) {
		return ir.Poison(in.Type()) // Only unreachable code can depend on itself.
	}
	if v == nil || alias.LosesThread(v, in) {
		return nil
	}
	return v
}

// WithOperands returns the value that in would have with other operands.
func (s Simplifier) WithOperands(in *ir.Instr, operands []ir.Value) ir.Value {
	if s.q.Point() == nil && in.Block() != nil {
		s.q = s.q.At(in)
	}
	switch op := in.Op(); op {
	case ir.OpFNeg:
		return s.fneg(operands[0])
	case ir.OpICmp, ir.OpFCmp:
		if c := s.folded(in, operands); c != nil {
			return c
		}
		return s.Compare(in.Predicate(), operands[0], operands[1], in.Flags())
	case ir.OpSelect:
		return s.selection(operands[0], operands[1], operands[2], in.Flags())
	case ir.OpGEP:
		return s.gep(in.SourceType(), operands[0], operands[1:], in.Flags())
	case ir.OpPhi:
		return s.phi(in, operands)
	case ir.OpCall:
		return s.call(in, operands[:in.NumArgs()], operands[len(operands)-1])
	case ir.OpLoad:
		return s.load(in, operands[0])
	case ir.OpFreeze:
		return when(s.q.NotUndefOrPoison(operands[0]), operands[0])
	case ir.OpExtractElement:
		return s.extractElement(operands[0], operands[1])
	case ir.OpInsertElement:
		return s.insertElement(operands[0], operands[1], operands[2])
	case ir.OpShuffleVector:
		return s.shuffle(operands[0], operands[1], in.Mask())
	case ir.OpExtractValue:
		return s.ExtractValue(operands[0], in.Indices())
	case ir.OpInsertValue:
		return s.insertValue(operands[0], operands[1], in.Indices())
	default:
		if op.IsCast() {
			return s.cast(op, operands[0], in.Type())
		}
		if !op.IsBinary() {
			return nil
		}
		if op.AllowedFlags() == ir.FastMath {
			if c := s.folded(in, operands); c != nil {
				return c
			}
		}
		return s.Binary(op, operands[0], operands[1], in.Flags())
	}
}

// folded evaluates in if all of these operands are constants.
func (s Simplifier) folded(in *ir.Instr, operands []ir.Value) ir.Value {
	if constants := asConstants(operands); constants != nil && in.Block() != nil && s.mayFold(operands...) {
		return fold.WithOperands(in, constants)
	}
	return nil
}

// mayFold reports whether these constants may go to package fold, which chooses a value for each undef lane.
func (s Simplifier) mayFold(constants ...ir.Value) bool {
	return !s.noUndef || !slices.ContainsFunc(constants, match.HasUndef)
}

// foldable returns x and y if both are constants that may be folded.
func (s Simplifier) foldable(x, y ir.Value) (a, b ir.Constant, ok bool) {
	a, b, ok = bothConstant(x, y)
	return a, b, ok && s.mayFold(x, y)
}

// asConstants returns nil unless every value is a constant.
func asConstants(values []ir.Value) []ir.Constant {
	for _, v := range values {
		if !ir.IsConstant(v) {
			return nil
		}
	}
	constants := make([]ir.Constant, len(values))
	for i, v := range values {
		constants[i] = v.(ir.Constant)
	}
	return constants
}

func bothConstant(x, y ir.Value) (a, b ir.Constant, ok bool) {
	if !ir.IsConstant(x) || !ir.IsConstant(y) {
		return nil, nil, false
	}
	return x.(ir.Constant), y.(ir.Constant), true
}

// nest makes s the simplifier for a trial inside another, and reports whether one more is allowed.
// It works in place, because to copy a struct this large just after a write to it stalls the processor.
func (s *Simplifier) nest() bool { s.nesting++; return s.nesting <= maxNesting }

// isUndef reports whether any value may be chosen for v.
func (s Simplifier) isUndef(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.ConstPoison:
		return true
	case *ir.ConstUndef:
		return !s.noUndef
	case *ir.ConstAggregate:
		return !s.noUndef && isAllUndef(v)
	}
	return false
}

func isAllUndef(c ir.Constant) bool {
	if parts, ok := c.(*ir.ConstAggregate); ok {
		return !slices.ContainsFunc(parts.Elems(), func(part ir.Constant) bool { return !isAllUndef(part) })
	}
	return ir.IsUndefOrPoison(c)
}

// when returns v if cond holds, and nil otherwise.
func when(cond bool, v ir.Value) ir.Value {
	if cond {
		return v
	}
	return nil
}

// either is "first ? x : y".
func either(first bool, x, y ir.Value) ir.Value { return choose(first, x, y) }

func zeroLike(v ir.Value) ir.Value   { return ir.Zero(v.Type()) }
func onesLike(v ir.Value) ir.Value   { return ir.AllOnes(v.Type()) }
func poisonLike(v ir.Value) ir.Value { return ir.Poison(v.Type()) }
func isBool(v ir.Value) bool         { return v.Type().Scalar().IsBool() }

// boolFor returns the type of a comparison of v.
func boolFor(v ir.Value) *ir.Type { return v.Type().WithScalar(v.Type().Context().Bool()) }

// verdict returns the result of a comparison of operand, if it is known.
func verdict(operand ir.Value, result, known bool) ir.Value {
	if known {
		return ir.Bool(boolFor(operand), result)
	}
	return nil
}

// isPair reports whether a and b are x and y, in either order.
func isPair(a, b, x, y ir.Value) bool { return a == x && b == y || a == y && b == x }

// hasOperand reports whether v is the commutative operation op with x as an operand.
func hasOperand(v ir.Value, op ir.Opcode, x ir.Value) bool { _, ok := match.Other(v, op, x); return ok }

// choose is [either] for any type.
func choose[T any](first bool, x, y T) T {
	if first {
		return x
	}
	return y
}
