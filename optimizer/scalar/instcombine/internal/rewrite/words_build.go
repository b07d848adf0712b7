package rewrite

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file has the words that make or change instructions, and so belong in results.

func buildingWords() vocabulary {
	making := func(build func(m *Machine, x, y ir.Value) ir.Value) *word {
		return ofValues(func(m *Machine, x, y ir.Value) term { return valueTerm(build(m, x, y)) }).keepingType()
	}
	frozenUnless := func(isSafe func(facts.Query, ir.Value) bool) *word {
		return making(func(m *Machine, x, _ ir.Value) ir.Value { return m.freezeUnless(isSafe(m.Facts, x), x) })
	}
	return vocabulary{
		"inv":        making(func(m *Machine, x, _ ir.Value) ir.Value { return m.Host.Invert(x) }),
		"lg":         making(func(m *Machine, x, _ ir.Value) ir.Value { return m.Host.Log2(x, false) }),
		"lgnz":       making(func(m *Machine, x, _ ir.Value) ir.Value { return m.Host.Log2(x, true) }),
		"stable":     frozenUnless(facts.Query.NotUndef),
		"unpoisoned": frozenUnless(facts.Query.NotPoison),
		"refrozen":   making((*Machine).freezeOperand),
		"unpromised": making((*Machine).dropPromises).weakening(),
		"countall":   making((*Machine).defineForZero).weakening(),
		"tobool": ofValues(func(m *Machine, x, _ ir.Value) term {
			return valueTerm(m.Builder.Trunc(x, x.Type().WithBits(1)))
		}),
	}
}

func (m *Machine) freezeUnless(safe bool, v ir.Value) ir.Value {
	if safe {
		return v
	}
	if v.Name() != "" {
		m.Builder.Name(v.Name() + ".fr")
	}
	return m.Builder.Freeze(v)
}

// freezeOperand makes an instruction use a frozen operand. That only removes outcomes, so its other users can stay.
func (m *Machine) freezeOperand(user, operand ir.Value) ir.Value {
	in := user.(*ir.Instr)
	m.Host.SetOperand(in, in.OperandIndex(operand), m.Builder.MoveBefore(in).Freeze(operand))
	m.Builder.MoveBefore(m.root)
	return in
}

func (m *Machine) dropPromises(v, _ ir.Value) ir.Value {
	in := v.(*ir.Instr)
	edit.DropPoisonPromises(in)
	m.Host.Revisit(in)
	return in
}

// defineForZero makes a ctlz or a cttz give the width, and not poison, for zero. Its range then no longer holds.
func (m *Machine) defineForZero(count, _ ir.Value) ir.Value {
	m.Host.SetOperand(count.(*ir.Instr), 1, count.Type().Context().False())
	return m.dropPromises(count, nil)
}
