package rewrite

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// conclude runs once the whole pattern has matched, and reports whether it made a result.
func (m *Machine) conclude() bool {
	r := m.rule
	hasOneUse := func(i uint8) bool { return m.inputs[i].value.HasOneUse() }
	if len(r.marked) > 0 && !slices.ContainsFunc(r.marked, hasOneUse) {
		return false // None of the marked instructions would go away.
	}
	body := r.body()
	m.unbind(len(r.names), body.slots)
	m.slots[rootSlot] = valueTerm(m.root)
	if !m.holds(body.shared) {
		return false
	}
	for i := range body.outcomes {
		o := &body.outcomes[i]
		if !m.holds(o.conditions) || !m.keepsPoisonOut(o) || m.showsHiddenPromise(o, r.pattern, false) {
			continue
		}
		mark := m.Host.Checkpoint()
		m.building = true
		m.result = m.build(o)
		m.building = false
		if m.result != nil {
			m.Host.Applied(r, i)
			return true
		}
		m.Host.Rollback(mark)
	}
	return false
}

func (m *Machine) holds(conditions []*node) bool {
	for _, condition := range conditions {
		if !m.eval(condition, m.working).isTrue() {
			return false
		}
	}
	return true
}

// keepsPoisonOut checks that the result of a && or || in select form does not depend on what the select hides.
func (m *Machine) keepsPoisonOut(o *outcome) bool {
	if m.rule.pattern.kind != nodeLogical || m.root.Op() != ir.OpSelect {
		return true
	}
	for i := range m.rule.body().slots {
		if t := &m.slots[i]; o.reads&(1<<i) != 0 && t.kind == termValue && m.isHiddenBySelect(t.value) {
			return false
		}
	}
	return true
}

// showsHiddenPromise reports whether the result reuses a call from the arm of a select, matched at or below n, that has
// an attribute such as range. That had to hold only where the arm was chosen, and rules are proved for plain calls.
// With reused, the result reads an instruction above n.
func (m *Machine) showsHiddenPromise(o *outcome, n *node, reused bool) bool {
	at := &m.inputs[n.input]
	reused = reused || n.slot != noSlot && o.reads&(1<<n.slot) != 0
	switch {
	case n.kind == nodeComputed:
		return false
	case n.kind == nodeEither:
		return m.showsHiddenPromise(o, n.args[at.alternative], reused)
	case n.kind == nodeIntrinsic && reused && at.hidden && facts.HasPoisonAnnotations(at.value.(*ir.Instr)):
		return true
	}
	return slices.ContainsFunc(n.args, func(arg *node) bool { return m.showsHiddenPromise(o, arg, reused) })
}

// isHiddenBySelect reports whether v can be poison while the condition of the root is not.
func (m *Machine) isHiddenBySelect(v ir.Value) bool {
	return !facts.ImpliesPoison(v, m.root.Operand(0)) && !m.Facts.NotPoison(v)
}

// build returns the result of an outcome, or nil if that is ill-typed or needs something impossible.
func (m *Machine) build(o *outcome) ir.Value {
	if !m.holds(o.lets) {
		return nil
	}
	if o.inPlace {
		return m.changeRoot(o.result)
	}
	t := m.root.Type()
	v := m.eval(o.result, t).asValue(t)
	if v == nil || v.Type() != t || v == ir.Value(m.root) {
		return nil
	}
	return v
}

// changeRoot gives the root the operands of n, which has the same operation. It keeps the flags unless n has some.
func (m *Machine) changeRoot(n *node) ir.Value {
	root := m.root
	var operands [4]ir.Value
	args := n.args
	flags := m.flags(n, root.Flags())
	if n.kind == nodeCompare {
		args, flags = args[:2], m.flags(n, root.Flags()&ir.FastMath) // samesign spoke of the old operands
	}
	for i, arg := range args {
		t := root.Operand(i).Type()
		if operands[i] = m.eval(arg, t).asValue(t); operands[i] == nil || operands[i].Type() != t {
			return nil
		}
	}
	if n.kind == nodeCompare {
		root.SetPredicate(m.eval(n.args[2], nil).predicate())
	}
	if n.kind == nodeSelect && operands[0] != root.Operand(0) {
		edit.Forget(root, edit.Odds) // They were those of the old condition.
	}
	for i := range args {
		if operands[i] != root.Operand(i) {
			m.Host.SetOperand(root, i, operands[i])
		}
	}
	edit.Restate(root, m.afterRegrouping(n, flags))
	return root
}
