package bitcode

// The records of terminators and exception pads.

import "github.com/lithe/lithe/ir"

func (r *reader) readBranch() *ir.Instr {
	void := r.ctx.Void()
	switch r.Code {
	case instrRet:
		if r.fn.ReturnType().IsVoid() && !r.more() {
			return ir.NewInstr(ir.OpRet, void)
		}
		v := r.nextOperand()
		r.check(v.Type() == r.fn.ReturnType(), "value doesn't match function result type")
		return ir.NewInstr(ir.OpRet, void, v)
	case instrBr:
		then := r.nextBlock()
		if !r.more() {
			return ir.NewInstr(ir.OpBr, void, then)
		}
		otherwise := r.nextBlock()
		return ir.NewInstr(ir.OpBr, void, r.nextValue(r.ctx.Bool()), then, otherwise)
	case instrSwitch:
		return r.readSwitch()
	case instrIndirectBr:
		in := ir.NewInstr(ir.OpIndirectBr, void, r.nextValue(r.nextValueType()))
		for r.more() {
			in.AppendOperand(r.nextBlock())
		}
		return in
	}
	return ir.NewInstr(ir.OpUnreachable, void)
}

func (r *reader) readSwitch() *ir.Instr {
	t := r.nextType()
	r.check(t.IsInt(), "switch condition must have integer type")
	r.operands = append(r.operands[:0], r.nextValue(t), r.nextBlock())
	for r.more() {
		value, ok := r.rawValue(r.next(), t).(*ir.ConstInt)
		r.check(ok, "case value is not a constant integer")
		r.operands = append(r.operands, value, r.nextBlock())
	}
	return ir.NewInstr(ir.OpSwitch, r.ctx.Void(), r.operands...)
}

func (r *reader) readExceptionInstr() *ir.Instr {
	void, token := r.ctx.Void(), r.ctx.Token()
	switch r.Code {
	case instrResume:
		return ir.NewInstr(ir.OpResume, void, r.nextOperand())
	case instrLandingPad:
		return r.readLandingPad()
	case instrCatchRet:
		return ir.NewInstr(ir.OpCatchRet, void, r.nextValue(token), r.nextBlock())
	case instrCleanupRet:
		in := ir.NewInstr(ir.OpCleanupRet, void, r.nextValue(token))
		if r.more() {
			in.AppendOperand(r.nextBlock())
		}
		return in
	case instrCatchSwitch:
		return r.readCatchSwitch()
	}
	op, parent := ir.OpCleanupPad, r.nextValue(token)
	if r.Code == instrCatchPad {
		op = ir.OpCatchPad
	}
	r.operands = r.operands[:0]
	for range r.next() {
		r.operands = append(r.operands, r.nextOperand())
	}
	return ir.NewInstr(op, token, append(r.operands, parent)...)
}

func (r *reader) readLandingPad() *ir.Instr {
	in := ir.NewInstr(ir.OpLandingPad, r.nextValueType())
	in.SetMark(ir.MarkCleanup, r.next() != 0)
	for range r.next() {
		isFilter, clause := r.next() != 0, r.asConstant(r.nextRawOperand())
		r.check(isFilter == clause.Type().IsArray(), "a clause of a landingpad has an invalid type")
		in.AppendOperand(clause)
	}
	return in
}

func (r *reader) nextBlocks(blocks []*ir.Block) []*ir.Block {
	for range r.next() {
		blocks = append(blocks, r.nextBlock())
	}
	return blocks
}

func (r *reader) readCatchSwitch() *ir.Instr {
	in := ir.NewInstr(ir.OpCatchSwitch, r.ctx.Token(), r.nextValue(r.ctx.Token()))
	handlers := r.nextBlocks(nil)
	r.check(handlers != nil, "a catchswitch needs at least one handler")
	if r.more() {
		in.SetMark(ir.MarkUnwinds, true)
		in.AppendOperand(r.nextBlock())
	}
	for _, handler := range handlers {
		in.AppendOperand(handler)
	}
	return in
}
