package rewrite

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file keeps every rule from giving an instruction a fast-math flag that the old code did not grant.

const (
	// licences are the flags that allow an expression to be rewritten (LangRef, "Rewrite-based flags").
	// An expression has one only if each of its operations that rounds has it.
	licences = ir.Reassoc | ir.AllowContract | ir.AllowReciprocal | ir.ApproxFunc
	// sharedLicences are those that are about several operations at once. A pattern that asks for them at its root
	// needs them wherever it rounds.
	sharedLicences = ir.Reassoc | ir.AllowContract
)

func (n *node) spreadLicences(flags ir.Flags) {
	if flags == 0 || n.kind == nodeComputed {
		return
	}
	if n.rounds() {
		n.needed |= flags
	}
	for _, arg := range n.args {
		arg.spreadLicences(flags)
	}
}

// rounds reports whether n is floating-point arithmetic, as opposed to a change of sign or a choice.
func (n *node) rounds() bool {
	if n.kind == nodeIntrinsic {
		return !isIntegerIntrinsic(n.id) && n.id != intrinsic.Fabs && n.id != intrinsic.CopySign
	}
	return n.kind == nodeBinary && n.op.AllowedFlags() == ir.FastMath
}

// commonFastMath returns the flags that all the arithmetic has which a part of the pattern has matched.
func (m *Machine) commonFastMath(n *node) ir.Flags {
	at, flags := m.inputs[n.input], ir.FastMath
	switch {
	case n.kind == nodeComputed:
		return flags
	case n.kind == nodeEither:
		return m.commonFastMath(n.args[at.alternative])
	case n.rounds():
		flags &= at.value.(*ir.Instr).Flags()
	}
	for _, arg := range n.args {
		flags &= m.commonFastMath(arg)
	}
	return flags
}

// newFlags returns the flags of the instruction that a node of a result makes.
func (m *Machine) newFlags(n *node) ir.Flags {
	flags := m.flags(n, m.root.Flags()&ir.FastMath)
	switch {
	case flags&ir.FastMath == 0:
		return flags
	case n.flags == nil:
		// The root's flags say nothing of the operands further in: x / inf is finite, and pow(1, NaN) is a number.
		flags &= m.commonFastMath(m.rule.pattern)
	case n.rounds():
		flags &^= licences &^ m.commonFastMath(m.rule.pattern)
	}
	return m.afterRegrouping(n, flags)
}

// afterRegrouping returns what is left of the flags of a node of a result, if the rule relies on reassoc.
func (m *Machine) afterRegrouping(n *node, flags ir.Flags) ir.Flags {
	if m.rule.pattern.needed.Has(ir.Reassoc) && n.rounds() {
		return edit.Regrouped(flags)
	}
	return flags
}
