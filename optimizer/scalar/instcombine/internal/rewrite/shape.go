package rewrite

import (
	"math/bits"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// This file sums up a value, and what a node of a pattern can match, in a few small numbers. index.go compares them.
// Two different things may get the same number: that only lets a rule through to the matcher.

// trait is a number below maxTraits, and traits is a set of those.
type (
	trait  uint8
	traits uint64
)

const (
	maxTraits = 64
	anyTrait  = ^traits(0)
)

func (t trait) alone() traits { return 1 << t }

func (set traits) each(yield func(trait) bool) {
	for set != 0 && yield(trait(bits.TrailingZeros64(uint64(set)))) {
		set &= set - 1
	}
}

// The shape of a value is its opcode, folded into numOpcodeShapes, or one of these.
const (
	zeroShape trait = numOpcodeShapes + iota
	oneShape
	allOnesShape
	otherIntShape
	otherConstantShape // It may yet be any of the four above: a splat, null, or true.

	numOpcodeShapes = 59
	constantShapes  = anyTrait &^ (1<<numOpcodeShapes - 1)
)

func opShape(op ir.Opcode) trait { return trait(op % numOpcodeShapes) }

func shapeOf(v ir.Value) trait {
	switch v := v.(type) {
	case *ir.Instr:
		return opShape(v.Op())
	case *ir.Arg:
		return opShape(ir.OpInvalid)
	case *ir.ConstInt:
		switch n := v.Value(); {
		case n.Width() == 1:
		case n.IsZero():
			return zeroShape
		case n.IsOne():
			return oneShape
		case n.IsAllOnes():
			return allOnesShape
		default:
			return otherIntShape
		}
	}
	return otherConstantShape
}

// opcodes lists the instructions that a pattern can match, or nothing if it is a leaf.
func (n *node) opcodes() []ir.Opcode {
	switch n.kind {
	case nodeAddLike:
		return []ir.Opcode{ir.OpAdd, ir.OpOr}
	case nodeLogical:
		return []ir.Opcode{n.op, ir.OpSelect}
	case nodeBinary, nodeCompare, nodeSelect, nodeUnary, nodeIntrinsic, nodeExtract:
		return []ir.Opcode{n.op}
	}
	return nil
}

// shapes returns those of the values that n can match.
func (n *node) shapes() (set traits) {
	isNumber := n.kind == nodeLiteral && n.literal.kind == termNumber
	switch {
	case isNumber && n.literal.num >= -1 && n.literal.num <= 1:
		return [...]trait{allOnesShape, zeroShape, oneShape}[n.literal.num+1].alone() | otherConstantShape.alone()
	case n.isConstantPattern():
		return constantShapes
	case n.kind == nodeEither:
		return n.args[0].shapes() | n.args[1].shapes()
	case n.kind == nodeAny, n.kind == nodeName:
		return anyTrait
	}
	for _, op := range n.opcodes() {
		set |= opShape(op).alone()
	}
	return set
}

func intrinsicVariety(id intrinsic.ID) trait { return trait(id % maxTraits) }

// varietyOf tells instructions of one opcode apart: comparisons by their predicate, and calls by their intrinsic.
func varietyOf(in *ir.Instr) trait {
	switch in.Op() {
	case ir.OpICmp, ir.OpFCmp:
		return trait(in.Predicate())
	case ir.OpCall:
		return intrinsicVariety(in.Intrinsic())
	}
	return 0
}

// varieties returns those of the instructions that n can match, with their operands in order or swapped.
func (n *node) varieties(swapped bool) (set traits) {
	if n.kind == nodeIntrinsic {
		return intrinsicVariety(n.id).alone()
	}
	if n.kind != nodeCompare {
		return anyTrait
	}
	wanted := n.args[2]
	for p := ir.FloatFalse; p <= ir.IntSLE; p++ {
		if wanted.kind == nodeLiteral && p != wanted.literal.predicate() || !inPredicateClass(p, wanted.class) {
			continue
		}
		if swapped {
			set |= trait(p.Swapped()).alone()
		} else {
			set |= trait(p).alone()
		}
	}
	return set
}

// mayCommute reports whether the matcher may try the first two operands of n the other way round.
func (n *node) mayCommute() bool {
	switch n.kind {
	case nodeLogical:
		return true
	case nodeCompare, nodeIntrinsic:
		return !n.ordered
	}
	return !n.ordered && n.op.IsCommutative()
}

// The kinds of trait by which one operand of the root is known. Those that rule out most come first.
const (
	ownShape = iota
	secondShape
	firstShape
	ownVariety
	ownUses // 1 for a single use
	numTraits
)

// operandFilter holds the traits that an operand of the root may have.
type operandFilter [numTraits]traits

var anyOperand = operandFilter{anyTrait, anyTrait, anyTrait, anyTrait, anyTrait}

func (f operandFilter) or(g operandFilter) operandFilter {
	for i := range f {
		f[i] |= g[i]
	}
	return f
}

// filter returns the traits of the operands that n can match.
func (n *node) filter() operandFilter {
	f := anyOperand
	switch n.kind {
	case nodeEither:
		f = n.args[0].filter().or(n.args[1].filter())
	case nodeBinary, nodeAddLike, nodeCompare, nodeSelect, nodeUnary, nodeIntrinsic, nodeExtract:
		f[ownVariety], f[firstShape] = n.varieties(false), n.args[0].shapes()
		if len(n.args) > 1 {
			f[secondShape] = n.args[1].shapes()
		}
		if n.mayCommute() {
			either := f[firstShape] | f[secondShape]
			f[ownVariety], f[firstShape], f[secondShape] = f[ownVariety]|n.varieties(true), either, either
		}
	}
	f[ownShape] = n.shapes()
	if n.uses == oneUse {
		f[ownUses] = trait(1).alone()
	}
	return f
}

// traitsOf describes an operand of the root.
func traitsOf(v ir.Value) (t [numTraits]trait) {
	if v.HasOneUse() {
		t[ownUses] = 1
	}
	in, isInstr := v.(*ir.Instr)
	if !isInstr {
		t[ownShape] = shapeOf(v)
		return t
	}
	t[ownShape], t[ownVariety] = opShape(in.Op()), varietyOf(in)
	if in.NumOperands() > 0 {
		t[firstShape] = shapeOf(in.Operand(0))
	}
	if in.NumOperands() > 1 {
		t[secondShape] = shapeOf(in.Operand(1))
	}
	return t
}
