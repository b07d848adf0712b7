package rewrite

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// input is the value that one node of the pattern must match.
type input struct {
	value ir.Value
	// hidden is set within the arm of a select, where poison need not reach the root.
	hidden bool
	// alternative says which side of an either is being matched.
	alternative uint8
}

// operand returns the input for operand i of in, which is this input's value.
func (outer input) operand(in *ir.Instr, i int) input {
	return input{value: in.Operand(i), hidden: outer.hidden || i > 0 && in.Op() == ir.OpSelect}
}

// match matches n and every node after it, and then tries the rule's results. On failure it undoes its bindings.
func (m *Machine) match(n *node) bool {
	if n == nil {
		return m.conclude()
	}
	at := m.inputs[n.input]
	if n.uses == oneUse && !at.value.HasOneUse() {
		return false
	}
	if n.slot == noSlot {
		return m.matchShape(n, at)
	}
	value, bits := at.value, apint.Int{}
	if isConstantClass(n.class) {
		var ok bool
		if value, bits, ok = captureConstant(n.class, at); !ok {
			return false
		}
	}
	slot := &m.slots[n.slot]
	if slot.kind != termInvalid {
		return slot.value == value && slot.bits == bits && m.matchShape(n, at)
	}
	slot.kind, slot.num, slot.typ, slot.value, slot.bits = termValue, 0, at.value.Type(), value, bits
	if value == nil {
		slot.kind = termInt
	}
	if m.matchShape(n, at) {
		return true
	}
	slot.kind = termInvalid
	return false
}

// captureConstant returns what a name of this class is bound to. C and D are bound to a number, so they bring no poison
// lane into the result. K is bound to the constant itself, whose poison lanes are harmless only where the root has them
// too.
func captureConstant(class byte, at input) (value ir.Value, bits apint.Int, ok bool) {
	switch {
	case class == 'C':
		bits, ok = match.Int(at.value)
	case class == 'D':
		bits, ok = match.IntOrPoison(at.value)
	case !match.IsDefinite(at.value):
	case at.hidden:
		value = match.Solid(at.value)
	default:
		value = at.value
	}
	return value, bits, ok || value != nil
}

func (m *Machine) matchShape(n *node, at input) bool {
	v := at.value
	if at.hidden && n.reusable && n.isConstantPattern() && match.Solid(v) != v {
		return false // The result may use the instruction around this constant, and so show its poison lane.
	}
	switch n.kind {
	case nodeAny, nodeName:
		return m.match(n.next)
	case nodeLiteral:
		return isLiteral(v, n.literal) && m.match(n.next)
	case nodeComputed:
		return m.isComputed(v, n.args[0]) && m.match(n.next)
	case nodeEither:
		return m.matchEither(n, at)
	}
	in, ok := v.(*ir.Instr)
	if !ok || n.needed != 0 && !flagsOf(in).Has(n.needed) {
		return false
	}
	switch {
	case n.kind == nodeLogical:
		return m.matchLogical(n, at, in)
	case !hasOperation(in, n), n.op == ir.OpFPExt && ExtendsIntoFlushing(in):
		return false
	case n.kind == nodeCompare:
		p, x, y := in.Predicate(), at.operand(in, 0), at.operand(in, 1)
		return m.matchCompare(n, p, x, y) || !n.ordered && m.matchCompare(n, p.Swapped(), y, x)
	}
	for i, arg := range n.args {
		m.inputs[arg.input] = at.operand(in, i)
	}
	return m.match(n.next) || !n.ordered && in.IsCommutative() && m.matchPair(n, at.operand(in, 1), at.operand(in, 0))
}

func (m *Machine) matchEither(n *node, at input) bool {
	for i, alternative := range n.args {
		m.inputs[n.input].alternative, m.inputs[alternative.input] = uint8(i), at
		if m.match(alternative) {
			return true
		}
	}
	return false
}

func hasOperation(in *ir.Instr, n *node) bool {
	switch n.kind {
	case nodeAddLike:
		return in.Op() == ir.OpAdd || in.Has(ir.Disjoint)
	case nodeIntrinsic:
		return in.Op() == ir.OpCall && in.Intrinsic() == n.id && !in.HasBundles()
	case nodeExtract:
		return in.Op() == n.op && len(in.Indices()) == 1 && in.Indices()[0] == int(n.index)
	}
	return in.Op() == n.op
}

func (m *Machine) matchPair(n *node, x, y input) bool {
	m.inputs[n.args[0].input], m.inputs[n.args[1].input] = x, y
	return m.match(n.next)
}

// matchLogical matches a && or a ||, as a bitwise operation or as a select.
func (m *Machine) matchLogical(n *node, at input, in *ir.Instr) bool {
	if !in.Type().Scalar().IsBool() {
		return false
	}
	if in.Op() == n.op {
		x, y := at.operand(in, 0), at.operand(in, 1)
		return m.matchPair(n, x, y) || m.matchPair(n, y, x)
	}
	if in.Op() != ir.OpSelect || in.Cond().Type() != in.Type() {
		return false
	}
	second, decided := 1, 2 // x ? y : false
	if n.op == ir.OpOr {
		second, decided = 2, 1 // x ? true : y
	}
	if in.Operand(decided) != ir.Bool(in.Type(), n.op == ir.OpOr) {
		return false
	}
	// A select does not commute, as it hides poison in y. At the root, keepsPoisonOut makes up for that.
	x, y := at.operand(in, 0), at.operand(in, second)
	return m.matchPair(n, x, y) || in == m.root && m.matchPair(n, y, x)
}

func (m *Machine) matchCompare(n *node, p ir.Predicate, x, y input) bool {
	wanted := n.args[2]
	if wanted.kind == nodeLiteral {
		return wanted.literal.predicate() == p && m.matchPair(n, x, y)
	}
	slot := &m.slots[wanted.slot]
	if slot.kind != termInvalid {
		return slot.predicate() == p && m.matchPair(n, x, y)
	}
	if !inPredicateClass(p, wanted.class) {
		return false
	}
	slot.kind, slot.num, slot.typ, slot.value, slot.bits = termPredicate, int64(p), nil, nil, apint.Int{}
	if m.matchPair(n, x, y) {
		return true
	}
	slot.kind = termInvalid
	return false
}

func inPredicateClass(p ir.Predicate, class byte) bool {
	switch class {
	case 'E':
		return p.IsEquality()
	case 'U':
		return p.IsUnsigned()
	case 'S':
		return p.IsSigned()
	case 'R':
		return !p.IsEquality()
	}
	return true
}

// isComputed reports whether v is the constant that n evaluates to, with W as the width of v.
func (m *Machine) isComputed(v ir.Value, n *node) bool {
	if !match.IsDefinite(v) {
		return false
	}
	outer := m.working
	m.working = v.Type()
	t := m.eval(n, v.Type())
	m.working = outer
	return isConstant(v, &t)
}

// isLiteral is isConstant, but a literal above 1 means that positive number, which the narrowest types do not have.
func isLiteral(v ir.Value, t *term) bool {
	if t.kind == termNumber && t.num > 1 && t.num>>max(v.Type().Bits()-1, 0) != 0 {
		return false
	}
	return isConstant(v, t)
}

// isConstant reports whether each lane of v is t or poison.
func isConstant(v ir.Value, t *term) bool {
	if t.kind == termValue {
		return t.value == v
	}
	lane := v
	if _, isInt := v.(*ir.ConstInt); !isInt {
		lane = match.Splat(v)
	}
	switch c := lane.(type) {
	case *ir.ConstInt:
		n := c.Value()
		if t.kind == termNumber || t.kind == termBool {
			fits := t.num < 0 || n.Width() >= 63 || t.num>>n.Width() == 0
			return fits && n == apint.NewSigned(n.Width(), t.num)
		}
		return t.kind == termInt && n == t.bits
	case *ir.ConstFloat:
		return t.kind == termReal && c.Value().IsExactly(t.real()) || t.kind == termAnyZero && c.Value().IsZero()
	case *ir.ConstZero:
		return t.kind == termNumber && t.num == 0 // a null pointer
	}
	return t.kind == termPoison && ir.IsPoison(v)
}
