package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (m *Machine) compareExchange(o *op, ptr, expected, replacement Value) Value {
	t := o.in.AccessType()
	m.access(ptr, o.size, o.in.Align(), ir.ModRef)
	old := m.load(ptr, t, o.size, 1)
	equal := m.comparePointers(ir.IntEQ, 0, old, expected)
	if m.number(equal, "the comparison").IsOne() {
		m.store(ptr, replacement, t, o.size, 1)
	}
	return Aggregate([]Value{old, equal})
}

func (m *Machine) readModifyWrite(f *frame, o *op, ptr, operand Value) Value {
	old := m.load(ptr, o.typ, o.size, o.in.Align())
	updated := m.modified(f, o.in.RMWOp(), old.lane(0), operand.lane(0), o.typ.Scalar())
	if o.typ.IsVector() {
		updated = generate(m.length(o.typ), func(i int) Value {
			return m.modified(f, o.in.RMWOp(), old.lane(i), operand.lane(i), o.typ.Elem())
		})
	}
	m.store(ptr, updated, o.typ, o.size, 1)
	return old
}

func (m *Machine) modified(f *frame, operation ir.RMWOp, old, v Value, t *ir.Type) Value {
	binary := func(opcode ir.Opcode, x, y Value) Value { return m.intBinary(opcode, 0, x, y) }
	when := func(p ir.Predicate, x, y, then, otherwise Value) Value {
		return m.choose(m.compareInts(p, 0, x.asNumber(), y.asNumber()), then, otherwise, t)
	}
	zero, one := Int(apint.Zero(t.Bits())), Int(apint.One(t.Bits()))
	switch operation {
	case ir.RMWXchg:
		return v
	case ir.RMWAdd, ir.RMWSub, ir.RMWAnd, ir.RMWOr, ir.RMWXor:
		opcodes := [...]ir.Opcode{
			ir.RMWAdd: ir.OpAdd, ir.RMWSub: ir.OpSub, ir.RMWAnd: ir.OpAnd, ir.RMWOr: ir.OpOr, ir.RMWXor: ir.OpXor,
		}
		return binary(opcodes[operation], old, v)
	case ir.RMWNand:
		return binary(ir.OpXor, binary(ir.OpAnd, old, v), Int(apint.AllOnes(t.Bits())))
	case ir.RMWFAdd:
		return m.floatBinary(f, &op{opcode: ir.OpFAdd}, old, v, t)
	case ir.RMWFSub:
		return m.floatBinary(f, &op{opcode: ir.OpFSub}, old, v, t)
	case ir.RMWUIncWrap:
		return when(ir.IntUGE, old, v, zero, binary(ir.OpAdd, old, one))
	case ir.RMWUDecWrap:
		lower := binary(ir.OpSub, old, one)
		return when(ir.IntUGE, lower, v, v, lower)
	case ir.RMWUSubCond:
		return when(ir.IntUGE, old, v, binary(ir.OpSub, old, v), old)
	}
	id := [...]intrinsic.ID{
		ir.RMWMax: intrinsic.SMax, ir.RMWMin: intrinsic.SMin, ir.RMWUMax: intrinsic.UMax, ir.RMWUMin: intrinsic.UMin,
		ir.RMWFMax: intrinsic.MaxNum, ir.RMWFMin: intrinsic.MinNum,
		ir.RMWFMaximum: intrinsic.Maximum, ir.RMWFMinimum: intrinsic.Minimum,
		ir.RMWUSubSat: intrinsic.USubSat,
	}[operation]
	call := kernelCall{m: m, f: f, id: id, kernel: arith.Intrinsic(id), params: []*ir.Type{t, t}}
	return call.lane([]Value{old, v}, t)
}
