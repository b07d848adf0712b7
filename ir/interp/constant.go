package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// length returns the number of elements in a value of type t.
func (m *Machine) length(t *ir.Type) int {
	n := t.Len()
	if t.IsVector() && t.IsScalable() {
		n *= m.vscale
	}
	if n > maxElems {
		m.stop(Limit, "a value has more than %d elements", maxElems)
	}
	m.spend(int64(n / 4))
	return n
}

// fill returns the value of type t whose scalars come from scalar.
func (m *Machine) fill(t *ir.Type, scalar func(t *ir.Type) Value) Value {
	if t.IsVector() || t.IsAggregate() {
		return generate(m.length(t), func(i int) Value { return m.fill(t.At(i), scalar) })
	}
	return scalar(t)
}

func (m *Machine) poison(t *ir.Type) Value {
	return m.fill(t, func(t *ir.Type) Value { return Poison(m.layout.ScalarBits(t)) })
}

func (m *Machine) constant(c ir.Constant) Value {
	switch c := c.(type) {
	case *ir.ConstInt:
		return Int(c.Value())
	case *ir.ConstFloat:
		return Float(c.Value())
	case *ir.ConstZero:
		return m.fill(c.Type(), func(t *ir.Type) Value { return Int(apint.Zero(m.layout.ScalarBits(t))) })
	case *ir.ConstUndef:
		return m.fill(c.Type(), func(t *ir.Type) Value { return m.undef(m.layout.ScalarBits(t)) })
	case *ir.ConstPoison:
		return m.poison(c.Type())
	case *ir.ConstSplat:
		elem := m.constant(c.Elem())
		return generate(m.length(c.Type()), func(int) Value { return elem })
	case *ir.ConstExpr:
		return m.expression(c)
	case *ir.Alias:
		if target := m.program.aliasee(c); target != nil {
			return m.constant(target)
		}
		m.stop(Unsupported, "ifunc")
	case *ir.Variable, *ir.Function, *ir.BlockAddress:
		return m.pointerTo(m.global(c), c.Type())
	}
	return generate(m.length(c.Type()), func(i int) Value { return m.constant(ir.Element(c, i)) })
}

func (m *Machine) expression(c *ir.ConstExpr) Value {
	e := c.Expr()
	switch e.Op {
	case ir.OpDSOLocalEquivalent, ir.OpNoCFI:
		return m.constant(e.Operands[0])
	case ir.OpPtrAuth:
		m.stop(Unsupported, "ptrauth")
	}
	o := op{opcode: e.Op, flags: e.Flags, typ: e.Type}
	operands, values := make([]ir.Value, len(e.Operands)), make([]Value, len(e.Operands))
	for i, operand := range e.Operands {
		operands[i], values[i], o.args = operand, m.constant(operand), append(o.args, int32(i))
	}
	o.in = ir.NewInstr(e.Op, e.Type, operands...)
	switch e.Op {
	case ir.OpGEP:
		o.steps = gepSteps(m.layout, c)
	case ir.OpShuffleVector:
		o.in.SetMask(e.Mask)
	}
	return m.compute(&frame{regs: values, body: &body{}}, &o)
}

// global returns the object of a variable, a function or a block.
func (m *Machine) global(c ir.Constant) *object {
	if o := m.globals[c]; o != nil {
		return o
	}
	var o *object
	switch c := c.(type) {
	case *ir.Variable:
		o = m.variableObject(c)
	case *ir.Function:
		o = m.functionObject(c)
	case *ir.BlockAddress:
		o = m.place(&object{kind: codeObject, name: "a block", align: 1, label: c.Block(), movable: true}, c.Type())
	}
	if m.globals == nil {
		m.globals = map[ir.Constant]*object{}
	}
	m.globals[c] = o
	return o
}

func (m *Machine) variableObject(c *ir.Variable) *object {
	v := m.program.variable(c)
	if m.wave != nil {
		if o := m.wave.localVariable(c, v); o != nil {
			return o
		}
	}
	if v.local && !v.definitive {
		m.doubt() // It can be split or renamed, and its parts would not get the same made-up contents.
	}
	if m.trial != nil && (!v.definitive || !v.readOnly && !v.local) {
		return m.trial.world.symbol(m, c, v.newObject())
	}
	o := v.newObject()
	o.variable, o.movable = v, true
	return m.place(o, c.Type())
}

func (m *Machine) functionObject(c *ir.Function) *object {
	fn := m.program.function(c)
	o := &object{kind: codeObject, name: "@" + fn.name, align: maxNaturalAlign, readOnly: true}
	if m.trial != nil {
		proposed := o
		if o = m.trial.world.symbol(m, c, proposed); o == proposed {
			o.shared.effects = fn.attrs.Fn().MemoryEffects()
		}
	} else {
		m.place(o, c.Type())
	}
	o.function = fn
	return o
}

// initialize writes a constant into fresh memory, without spelling out its zeros.
func (m *Machine) initialize(into *contents, at int64, c ir.Constant) {
	switch c := c.(type) {
	case *ir.ConstZero:
		clear(into.cells[at : at+m.storeSize(c.Type())])
	case *ir.ConstUndef:
	case *ir.ConstBytes:
		for i := range len(c.Data()) {
			into.cells[at+int64(i)] = cell{data: c.Data()[i]}
		}
	case *ir.ConstAggregate:
		if c.Type().IsVector() {
			m.encode(into, at, m.constant(c), c.Type())
			return
		}
		for i, elem := range c.Elems() {
			m.initialize(into, at+m.elementOffset(c.Type(), i), elem)
		}
	default:
		m.encode(into, at, m.constant(c), c.Type())
	}
}

func (v *variable) newObject() *object {
	return &object{kind: globalObject, name: "@" + v.name, size: v.size, align: v.align, readOnly: v.readOnly}
}
