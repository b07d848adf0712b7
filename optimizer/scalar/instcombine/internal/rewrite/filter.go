package rewrite

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// This file rejects most rules at once, from an instruction's predicate and the kinds of its operands.

// shapes is a set of opcodes, folded into opcodeBits, and of four kinds of constant.
type shapes uint64

const opcodeBits = 60

const (
	zeroShape shapes = 1 << (opcodeBits + iota)
	oneShape
	allOnesShape
	otherConstantShape

	constantShape = zeroShape | oneShape | allOnesShape | otherConstantShape
	anyShape      = ^shapes(0)
)

func opShape(op ir.Opcode) shapes { return 1 << (op % opcodeBits) }

func shapeOf(v ir.Value) shapes {
	switch v := v.(type) {
	case *ir.Instr:
		return opShape(v.Op())
	case *ir.Arg:
		return opShape(ir.OpInvalid)
	case *ir.ConstInt:
		switch n := v.Value(); {
		case n.Width() == 1: // true is both 1 and -1
		case n.IsZero():
			return zeroShape
		case n.IsOne():
			return oneShape
		case n.IsAllOnes():
			return allOnesShape
		default:
			return otherConstantShape
		}
	}
	return constantShape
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

func (n *node) shapes() shapes {
	if n.kind == nodeLiteral && n.literal.kind == termNumber && n.literal.num >= -1 && n.literal.num <= 1 {
		return [...]shapes{allOnesShape, zeroShape, oneShape}[n.literal.num+1]
	}
	if n.isConstantPattern() {
		return constantShape
	}
	if n.kind == nodeEither {
		return n.args[0].shapes() | n.args[1].shapes()
	}
	var set shapes
	for _, op := range n.opcodes() {
		set |= opShape(op)
	}
	if set == 0 {
		return anyShape
	}
	return set
}

// predicates is a set with a bit for each.
type predicates uint64

const anyPredicate = ^predicates(0)

func (n *node) predicates() (set predicates) {
	if n.kind != nodeCompare {
		return anyPredicate
	}
	wanted := n.args[2]
	if wanted.kind == nodeLiteral {
		return 1 << wanted.literal.predicate()
	}
	for p := ir.FloatFalse; p <= ir.IntSLE; p++ {
		if inPredicateClass(p, wanted.class) {
			set |= 1 << p
		}
	}
	return set
}

// entry holds what can be checked of a rule without following a pointer.
type entry struct {
	operands   [3]shapes
	predicates predicates
	id         intrinsic.ID
	rule       *Rule
}

func newEntry(r *Rule, op ir.Opcode) entry {
	root := r.pattern
	e := entry{[3]shapes{anyShape, anyShape, anyShape}, root.predicates(), root.id, r}
	for i, arg := range root.args[:min(len(root.args), 3)] {
		if root.kind != nodeCompare || i < 2 {
			e.operands[i] = arg.shapes()
		}
	}
	if root.kind == nodeLogical && op == ir.OpSelect { // x ? y : false, or x ? true : y, with x and y in either order
		both := e.operands[0] | e.operands[1]
		e.operands = [3]shapes{both, both, constantShape}
		if root.op == ir.OpOr {
			e.operands = [3]shapes{both, constantShape, both}
		}
	}
	return e
}

// outline is what an entry is checked against.
type outline struct {
	operands [3]shapes
	// straight is the predicate, and swapped the one for exchanged operands. That is empty if they do not commute.
	straight, swapped predicates
	id                intrinsic.ID
}

func outlineOf(in *ir.Instr) outline {
	o := outline{operands: [3]shapes{anyShape, anyShape, anyShape}, straight: anyPredicate, id: in.Intrinsic()}
	for i := range min(in.NumOperands(), len(o.operands)) {
		o.operands[i] = shapeOf(in.Operand(i))
	}
	if in.Op().IsCompare() {
		o.straight, o.swapped = 1<<in.Predicate(), 1<<in.Predicate().Swapped()
	} else if in.IsCommutative() {
		o.swapped = anyPredicate
	}
	return o
}

func (e *entry) admits(o *outline) bool {
	straight := e.operands[0]&o.operands[0] != 0 && e.operands[1]&o.operands[1] != 0 && e.predicates&o.straight != 0
	swapped := e.predicates&o.swapped != 0 && e.operands[0]&o.operands[1] != 0 && e.operands[1]&o.operands[0] != 0
	return (straight || swapped) && e.id == o.id && e.operands[2]&o.operands[2] != 0
}
