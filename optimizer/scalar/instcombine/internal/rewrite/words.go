package rewrite

import (
	"maps"
	"sync"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// word is a function that rules can call. docs/rules.md says what each one means.
type word struct {
	// call gets the evaluated arguments, none of them invalid.
	call func(m *Machine, a arguments) term

	keepsType bool // the result has the type of the first argument
	namesType bool // the result has a type of its own, and computing it builds nothing
	weakens   bool // the result is its argument, made to be poison only if its operands are
	constant  bool // it is written without parentheses
}

// arguments are those of one call. The ones that were not given are invalid.
type arguments struct {
	x, y, z term
	want    *ir.Type // the type that the surroundings ask for
}

type vocabulary map[string]*word

var allWords = sync.OnceValue(func() vocabulary {
	all := vocabulary{}
	for _, part := range []vocabulary{
		integerWords(), numberWords(), predicateWords(), shapeWords(), typeWords(), factWords(), logicWords(),
		floatWords(), formatWords(), buildingWords(),
	} {
		maps.Copy(all, part)
	}
	return all
})

func (m *Machine) evalWord(n *node, want *ir.Type) term {
	inner := want
	if !n.word.keepsType {
		inner = m.working
	}
	inner = m.firstType(n.args, inner)
	a := arguments{want: want}
	for i, arg := range n.args {
		t := [...]*term{&a.x, &a.y, &a.z}[i]
		if *t = m.eval(arg, inner); t.kind == termInvalid {
			return term{}
		}
	}
	return n.word.call(m, a)
}

// literalType returns the type that a literal among the arguments takes: that of the other one, if it has any.
func (m *Machine) literalType(a arguments) *ir.Type {
	switch {
	case a.x.typ != nil:
		return a.x.typ
	case a.y.typ != nil:
		return a.y.typ
	}
	return m.working
}

// ofTerms makes a word that takes its arguments as they are.
func ofTerms(call func(m *Machine, a arguments) term) *word { return &word{call: call} }

// ofInts makes a word on one or two integer constants.
func ofInts(compute func(t *ir.Type, x, y apint.Int) term) *word {
	return ofTerms(func(m *Machine, a arguments) term {
		t := m.literalType(a)
		x, y := a.x.as(t), a.y.as(t)
		if x.kind != termInt || a.y.kind != termInvalid && (y.kind != termInt || y.typ != x.typ) {
			return term{}
		}
		return compute(t, x.bits, y.bits)
	})
}

// ofValues makes a word on one or two values.
func ofValues(compute func(m *Machine, x, y ir.Value) term) *word {
	return ofTerms(func(m *Machine, a arguments) term {
		t := m.literalType(a)
		x, y := a.x.asValue(t), a.y.asValue(t)
		if x == nil || y == nil && a.y.kind != termInvalid {
			return term{}
		}
		return compute(m, x, y)
	})
}

// property makes a condition on one value.
func property(holds func(v ir.Value) bool) *word {
	return ofValues(func(_ *Machine, x, _ ir.Value) term { return boolTerm(holds(x)) })
}

// relation makes a condition on one or two values that may ask the machine.
func relation(holds func(m *Machine, x, y ir.Value) bool) *word {
	return ofValues(func(m *Machine, x, y ir.Value) term { return boolTerm(holds(m, x, y)) })
}

func (w *word) keepingType() *word { w.keepsType = true; return w }
func (w *word) namingType() *word  { w.namesType = true; return w }
func (w *word) weakening() *word   { w.weakens = true; return w }
func (w *word) asConstant() *word  { w.constant = true; return w }
