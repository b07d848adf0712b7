package rewrite

import (
	"math/bits"
	"slices"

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
	signedMinShape
	signedMaxShape
	otherIntShape
	otherConstantShape // It may yet be any of those above: a splat, null, or an integer of one or two bits.

	numOpcodeShapes = 57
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
		case n.Width() <= 2:
		case n.IsZero():
			return zeroShape
		case n.IsOne():
			return oneShape
		case n.IsAllOnes():
			return allOnesShape
		case n.IsSignedMin():
			return signedMinShape
		case n.Inc().IsSignedMin():
			return signedMaxShape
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
	case n.kind == nodeComputed && n.args[0].isWord("SMIN"):
		return signedMinShape.alone() | otherConstantShape.alone()
	case n.kind == nodeComputed && n.args[0].isWord("SMAX"):
		return signedMaxShape.alone() | otherConstantShape.alone()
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
	ownUses
	numTraits
)

// The traits of the kind ownUses.
const (
	usedOnce  trait = iota
	usedAgain       // by the root, or by another of its operands
	usedOtherwise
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
		f[ownUses] = usedOnce.alone()
	}
	return f
}

// mentions reports whether each value that n matches is the variable in slot, or has it among its first operands.
func (n *node) mentions(slot int8) bool {
	switch {
	case n.slot == slot:
		return true
	case n.kind == nodeEither:
		return n.args[0].mentions(slot) && n.args[1].mentions(slot)
	case n.kind == nodeComputed:
		return false
	}
	return slices.ContainsFunc(n.firstOperands(), func(arg *node) bool { return arg.slot == slot })
}

func (n *node) firstOperands() []*node { return n.operands()[:min(len(n.operands()), indexedOperands)] }

// namesAgain reports whether operand i of the root n is a variable that another of its operands mentions.
func (n *node) namesAgain(i int) bool {
	if own := n.args[i]; own.slot != noSlot && !isConstantClass(own.class) {
		for j, other := range n.firstOperands() {
			if j != i && other.mentions(own.slot) {
				return true
			}
		}
	}
	return false
}

// isUsedAgain is [node.namesAgain] for an instruction.
func isUsedAgain(root *ir.Instr, i int) bool {
	v := root.Operand(i)
	for j := range min(root.NumOperands(), indexedOperands) {
		if j == i {
			continue
		}
		other := root.Operand(j)
		if other == v {
			return true
		}
		in, isInstr := other.(*ir.Instr)
		for k := 0; isInstr && k < min(in.NumOperands(), indexedOperands); k++ {
			if in.Operand(k) == v {
				return true
			}
		}
	}
	return false
}

// operandTraits describes an operand of the root.
type operandTraits [numTraits]trait

// describe fills in t, which must be zero, for operand i.
func (t *operandTraits) describe(root *ir.Instr, i int) {
	v := root.Operand(i)
	in, isInstr := v.(*ir.Instr)
	switch {
	case isInstr && in.HasOneUse(), !isInstr && v.HasOneUse():
		t[ownUses] = usedOnce
	case isUsedAgain(root, i):
		t[ownUses] = usedAgain
	default:
		t[ownUses] = usedOtherwise
	}
	if !isInstr {
		t[ownShape] = shapeOf(v)
		return
	}
	t[ownShape], t[ownVariety] = opShape(in.Op()), varietyOf(in)
	if in.NumOperands() > 0 {
		t[firstShape] = shapeOf(in.Operand(0))
	}
	if in.NumOperands() > 1 {
		t[secondShape] = shapeOf(in.Operand(1))
	}
}
