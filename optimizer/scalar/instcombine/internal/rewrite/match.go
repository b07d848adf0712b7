package rewrite

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// match matches n and every node after it, and then tries the rule's results. On failure it undoes its bindings.
func (m *Machine) match(n *node) bool {
	if n == nil {
		return m.conclude()
	}
	v := m.inputs[n.input]
	if n.uses == oneUse && !v.HasOneUse() {
		return false
	}
	if n.slot == noSlot {
		return m.matchShape(n, v)
	}
	t, ok := capture(n.class, v)
	if !ok {
		return false
	}
	slot := &m.slots[n.slot]
	if slot.kind != termInvalid {
		return slot.value == t.value && slot.bits == t.bits && m.matchShape(n, v)
	}
	*slot = t
	if m.matchShape(n, v) {
		return true
	}
	slot.kind = termInvalid
	return false
}

func capture(class byte, v ir.Value) (term, bool) {
	switch class {
	case 'C', 'D':
		c, ok := splatOf(v, class == 'D').(*ir.ConstInt)
		if !ok {
			return term{}, false
		}
		return intTerm(v.Type(), c.Value()), true
	case 'K':
		return valueTerm(v), IsImmediate(v)
	}
	return valueTerm(v), true
}

func (m *Machine) matchShape(n *node, v ir.Value) bool {
	// A select can hide a poison lane that reusing the instruction would show.
	if _, varied := v.(*ir.ConstAggregate); varied && n.named && n.class != 'K' && n.isConstantPattern() && m.root.Op() == ir.OpSelect {
		return false
	}
	switch n.kind {
	case nodeAny, nodeName:
		return m.match(n.next)
	case nodeLiteral:
		// A literal above 1 means that positive number, which the narrowest types do not have.
		fits := n.literal.kind != termNumber || n.literal.num < 2 || n.literal.num>>max(v.Type().Bits()-1, 0) == 0
		return isConstant(v, n.literal) && fits && m.match(n.next)
	case nodeComputed:
		return m.isComputed(v, n.args[0]) && m.match(n.next)
	case nodeEither:
		m.inputs[n.args[0].input], m.inputs[n.args[1].input] = v, v
		return m.match(n.args[0]) || m.match(n.args[1])
	}
	in, ok := v.(*ir.Instr)
	if !ok || n.needed != 0 && !flagsOf(in).Has(n.needed) {
		return false
	}
	switch n.kind {
	case nodeAddLike:
		ok = in.Op() == ir.OpAdd || in.Has(ir.Disjoint)
	case nodeLogical:
		return m.matchLogical(n, in)
	case nodeCompare:
		return in.Op() == n.op && (m.matchCompare(n, in.Predicate(), in.Operand(0), in.Operand(1)) ||
			!n.ordered && m.matchCompare(n, in.Predicate().Swapped(), in.Operand(1), in.Operand(0)))
	case nodeIntrinsic:
		ok = in.Op() == ir.OpCall && in.Intrinsic() == n.id && !in.HasBundles()
	case nodeExtract:
		ok = in.Op() == n.op && len(in.Indices()) == 1 && in.Indices()[0] == int(n.index)
	default:
		ok = in.Op() == n.op
	}
	if !ok {
		return false
	}
	for i, arg := range n.args {
		m.inputs[arg.input] = in.Operand(i)
	}
	return m.match(n.next) || !n.ordered && in.IsCommutative() && m.matchPair(n, in.Operand(1), in.Operand(0))
}

func (m *Machine) matchPair(n *node, x, y ir.Value) bool {
	m.inputs[n.args[0].input], m.inputs[n.args[1].input] = x, y
	return m.match(n.next)
}

func (m *Machine) matchLogical(n *node, in *ir.Instr) bool {
	if t := in.Type(); !t.Scalar().IsBool() || in.Op() != n.op && (in.Op() != ir.OpSelect || in.Operand(0).Type() != t) {
		return false
	}
	x, y := in.Operand(0), in.Operand(1)
	if in.Op() == ir.OpSelect {
		fixed := in.Operand(2)
		if n.op == ir.OpOr {
			y, fixed = fixed, y
		}
		if fixed != ir.Bool(in.Type(), n.op == ir.OpOr) {
			return false
		}
	}
	return m.matchPair(n, x, y) || (in.Op() != ir.OpSelect || in == m.root) && m.matchPair(n, y, x)
}

func (m *Machine) matchCompare(n *node, p ir.Predicate, x, y ir.Value) bool {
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
	*slot = predicateTerm(p)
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

func (m *Machine) isComputed(v ir.Value, n *node) bool {
	if splatOf(v, true) == nil && !IsImmediate(v) {
		return false
	}
	outer := m.working
	m.working = v.Type()
	t := m.eval(n, v.Type())
	m.working = outer
	return isConstant(v, &t)
}

// isConstant reports whether each lane of v is t or poison.
func isConstant(v ir.Value, t *term) bool {
	if t.kind == termValue {
		return t.value == v
	}
	switch c := splatOf(v, true).(type) {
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
		return t.kind == termNumber && t.num == 0
	}
	return t.kind == termPoison && ir.IsPoison(v)
}
