package asm

// Instructions that allocate, address or access memory.

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
)

func (p *parser) parsePointer(op ir.Opcode) ir.Value {
	pos := p.pos
	v := p.parseTypedValue()
	if !v.Type().IsPtr() {
		failAt(pos, "%s operand must be a pointer", op)
	}
	return v
}

func (p *parser) parseAlloca() *ir.Instr {
	inAlloca, swiftError := p.eatWord("inalloca"), p.eatWord("swifterror")
	pos := p.pos
	t := p.parseType()
	check(reading.CanBeElement(t), pos, "invalid type for alloca")
	var count ir.Value = p.ctx.I32(1)
	align, space := int64(0), 0
	more := p.moreOperands()
	if more && !p.is("align") && !p.is("addrspace") {
		countPos := p.pos
		count = p.parseTypedValue()
		check(count.Type().IsInt(), countPos, "element count must have integer type")
		more = p.moreOperands()
	}
	if more && p.is("align") {
		align = p.parseAlign()
		more = p.moreOperands()
	}
	if more {
		check(p.is("addrspace"), p.pos, "expected metadata, 'align' or 'addrspace'")
		space = p.parseAddrSpace(0)
	}
	if align == 0 {
		check(t.IsSized(), pos, "cannot allocate unsized type")
		align = p.layout.PreferredAlign(t)
	}
	in := ir.NewInstr(ir.OpAlloca, p.ctx.Ptr(space), count)
	in.SetAllocatedType(t)
	in.SetAlign(align)
	in.SetMark(ir.MarkInAlloca, inAlloca)
	in.SetMark(ir.MarkSwiftError, swiftError)
	return in
}

func (p *parser) parseGEP() *ir.Instr {
	source := p.parseType()
	p.expect(',')
	pos := p.pos
	p.operands = append(p.operands[:0], p.parseTypedValue())
	for p.moreOperands() {
		p.operands = append(p.operands, p.parseTypedValue())
	}
	in := ir.NewInstr(ir.OpGEP, reading.GEPType(source, p.operands, pos), p.operands...)
	in.SetSourceType(source)
	return in
}

func (p *parser) parseLoad() *ir.Instr {
	atomic, volatile := p.eatWord("atomic"), p.eatWord("volatile")
	pos := p.pos
	t := p.parseValueType()
	p.expect(',')
	in := ir.NewInstr(ir.OpLoad, t, p.parsePointer(ir.OpLoad))
	p.parseAccess(in, atomic, volatile, ir.Release, pos)
	return in
}

func (p *parser) parseStore() *ir.Instr {
	atomic, volatile := p.eatWord("atomic"), p.eatWord("volatile")
	pos := p.pos
	v := p.parseValue(p.parseValueType())
	p.expect(',')
	in := ir.NewInstr(ir.OpStore, p.ctx.Void(), v, p.parsePointer(ir.OpStore))
	p.parseAccess(in, atomic, volatile, ir.Acquire, pos)
	return in
}

// parseAccess reads what follows the address of a load or a store.
func (p *parser) parseAccess(in *ir.Instr, atomic, volatile bool, forbidden ir.Ordering, pos int) {
	in.SetMark(ir.MarkVolatile, volatile)
	if atomic {
		p.parseScopeAndOrdering(in)
		if o := in.Ordering(); o == forbidden || o == ir.AcquireRelease {
			failAt(pos, "atomic %s cannot use %s ordering", in.Op(), o)
		}
	}
	align := p.parseTrailingAlign()
	if align == 0 {
		check(!atomic, pos, "an atomic load or store must have explicit non-zero alignment")
		check(in.AccessType().IsSized(), pos, "loading or storing unsized types is not allowed")
		align = p.layout.Align(in.AccessType())
	}
	in.SetAlign(align)
}

func (p *parser) parseTrailingAlign() (align int64) {
	for p.moreOperands() {
		check(p.is("align"), p.pos, "expected metadata or 'align'")
		align = p.parseAlign()
	}
	return align
}

func (p *parser) parseOrdering() ir.Ordering {
	ordering, ok := eatEnum(&p.lexer, ir.Unordered, ir.SequentiallyConsistent)
	check(ok, p.pos, "expected ordering on atomic instruction")
	return ordering
}

func (p *parser) parseScopeAndOrdering(in *ir.Instr) {
	if p.eatWord("syncscope") {
		p.expect('(')
		in.SetSyncScope(p.stringLiteral())
		p.expect(')')
	}
	in.SetOrdering(p.parseOrdering())
}

func (p *parser) parseFence() *ir.Instr {
	pos, in := p.pos, ir.NewInstr(ir.OpFence, p.ctx.Void())
	if p.parseScopeAndOrdering(in); in.Ordering() <= ir.Monotonic {
		failAt(pos, "fence cannot be %s", in.Ordering())
	}
	return in
}

// parseAtomicAlign reads the alignment of a cmpxchg or atomicrmw, which by default is the size of its value.
func (p *parser) parseAtomicAlign(in *ir.Instr, pos int) {
	t := in.AccessType()
	check(t.IsSized() && !t.IsScalable(), pos, "an atomic operand must have a fixed size")
	align, size := p.parseTrailingAlign(), p.layout.StoreSize(t)
	check(size > 0 && size <= 1<<32 && size&(size-1) == 0, pos,
		"the size of an atomic operand must be a power of two bytes")
	if align == 0 {
		align = size
	}
	in.SetAlign(align)
}

func (p *parser) parseCmpXchg() *ir.Instr {
	weak, volatile := p.eatWord("weak"), p.eatWord("volatile")
	pointer := p.parsePointer(ir.OpCmpXchg)
	pos := p.pos
	expected := p.parseNextValue()
	replacement := p.parseNextValue()
	check(expected.Type() == replacement.Type(), pos, "compare value and new value type do not match")
	in := ir.NewInstr(ir.OpCmpXchg, p.ctx.Struct(expected.Type(), p.ctx.Bool()), pointer, expected, replacement)
	in.SetMark(ir.MarkWeak, weak)
	in.SetMark(ir.MarkVolatile, volatile)
	orderingPos := p.pos
	p.parseScopeAndOrdering(in)
	failure := p.parseOrdering()
	check(in.Ordering() != ir.Unordered, orderingPos, "invalid cmpxchg success ordering")
	check(failure != ir.Unordered && failure != ir.Release && failure != ir.AcquireRelease, orderingPos,
		"invalid cmpxchg failure ordering")
	in.SetFailureOrdering(failure)
	p.parseAtomicAlign(in, pos)
	return in
}

func (p *parser) parseAtomicRMW() *ir.Instr {
	volatile := p.eatWord("volatile")
	op, ok := eatEnum(&p.lexer, ir.RMWXchg, ir.NumRMWOps-1)
	check(ok, p.pos, "expected binary operation in atomicrmw")
	pointer := p.parsePointer(ir.OpAtomicRMW)
	p.expect(',')
	pos := p.pos
	v := p.parseTypedValue()
	switch t := v.Type(); {
	case op == ir.RMWXchg:
		check(t.IsInt() || t.IsFloat() || t.IsPtr(), pos,
			"atomicrmw xchg operand must be an integer, floating point, or pointer type")
	case op.IsFloat() && !t.Scalar().IsFloat():
		failAt(pos, "atomicrmw %s operand must be a floating point type", op)
	case !op.IsFloat() && !t.IsInt():
		failAt(pos, "atomicrmw %s operand must be an integer", op)
	}
	in := ir.NewInstr(ir.OpAtomicRMW, v.Type(), pointer, v)
	in.SetRMWOp(op)
	in.SetMark(ir.MarkVolatile, volatile)
	p.parseScopeAndOrdering(in)
	check(in.Ordering() != ir.Unordered, pos, "atomicrmw cannot be unordered")
	p.parseAtomicAlign(in, pos)
	return in
}
