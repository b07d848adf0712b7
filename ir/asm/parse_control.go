package asm

// Terminators and exception pads.

import "github.com/lithe/lithe/ir"

func (p *parser) parseRet() *ir.Instr {
	pos := p.pos
	t := p.parseResultType()
	if t != p.fn.ReturnType() {
		failAt(pos, "value doesn't match function result type '%s'", TypeString(p.fn.ReturnType()))
	}
	if t.IsVoid() {
		return ir.NewInstr(ir.OpRet, t)
	}
	return ir.NewInstr(ir.OpRet, p.ctx.Void(), p.parseValue(t))
}

func (p *parser) parseBr() *ir.Instr {
	if p.is("label") {
		return ir.NewInstr(ir.OpBr, p.ctx.Void(), p.parseLabel())
	}
	pos := p.pos
	cond := p.parseTypedValue()
	check(cond.Type().IsBool(), pos, "branch condition must have 'i1' type")
	p.expect(',')
	then := p.parseLabel()
	p.expect(',')
	return ir.NewInstr(ir.OpBr, p.ctx.Void(), cond, then, p.parseLabel())
}

func (p *parser) parseSwitch() *ir.Instr {
	pos := p.pos
	cond := p.parseTypedValue()
	check(cond.Type().IsInt(), pos, "switch condition must have integer type")
	p.expect(',')
	operands := append(p.operands[:0], cond, p.parseLabel())
	seen := map[*ir.ConstInt]bool{}
	for p.expect('['); !p.eat(']'); {
		pos := p.pos
		value, ok := p.parseElement(cond.Type()).(*ir.ConstInt)
		check(ok, pos, "case value is not a constant integer")
		check(!seen[value], pos, "duplicate case value in switch")
		seen[value] = true
		p.expect(',')
		operands = append(operands, value, p.parseLabel())
	}
	p.operands = operands
	return ir.NewInstr(ir.OpSwitch, p.ctx.Void(), operands...)
}

// parseLabelList reads [label %a, label %b].
func (p *parser) parseLabelList() (blocks []*ir.Block) {
	p.expect('[')
	for i := 0; p.another(i, ']'); i++ {
		blocks = append(blocks, p.parseLabel())
	}
	return blocks
}

func (p *parser) parseIndirectBr() *ir.Instr {
	in := ir.NewInstr(ir.OpIndirectBr, p.ctx.Void(), p.parsePointer(ir.OpIndirectBr))
	p.expect(',')
	for _, target := range p.parseLabelList() {
		in.AppendOperand(target)
	}
	return in
}

func (p *parser) parseLandingPad() *ir.Instr {
	in := ir.NewInstr(ir.OpLandingPad, p.parseValueType())
	in.SetMark(ir.MarkCleanup, p.eatWord("cleanup"))
	for p.is("catch") || p.is("filter") {
		pos, word := p.pos, p.text
		p.next()
		clause := p.parseTypedConstant()
		if clause.Type().IsArray() != (word == "filter") {
			failAt(pos, "'%s' clause has an invalid type", word)
		}
		in.AppendOperand(clause)
	}
	return in
}

func (p *parser) parseParentPad(mayBeNone bool) ir.Value {
	p.expectWord("within")
	check(p.kind == tokLocal || p.kind == tokLocalID || mayBeNone && p.is("none"), p.pos, "expected scope value")
	return p.parseValue(p.ctx.Token())
}

func (p *parser) parseFuncletPad(op ir.Opcode) *ir.Instr {
	parent := p.parseParentPad(op == ir.OpCleanupPad)
	var operands []ir.Value
	p.expect('[')
	for i := 0; p.another(i, ']'); i++ {
		operands = append(operands, p.parseArgument(p.parseType()))
	}
	return ir.NewInstr(op, p.ctx.Token(), append(operands, parent)...)
}

// parseUnwind appends the target of "unwind label %a", and nothing for "unwind to caller".
func (p *parser) parseUnwind(in *ir.Instr) {
	p.expectWord("unwind")
	if p.eatWord("to") {
		p.expectWord("caller")
	} else {
		in.AppendOperand(p.parseLabel())
	}
}

func (p *parser) parseCatchSwitch() *ir.Instr {
	in := ir.NewInstr(ir.OpCatchSwitch, p.ctx.Token(), p.parseParentPad(true))
	pos := p.pos
	handlers := p.parseLabelList()
	check(handlers != nil, pos, "a catchswitch needs at least one handler")
	p.parseUnwind(in)
	in.SetMark(ir.MarkUnwinds, in.NumOperands() > 1)
	for _, handler := range handlers {
		in.AppendOperand(handler)
	}
	return in
}

func (p *parser) parseFuncletRet(op ir.Opcode) *ir.Instr {
	p.expectWord("from")
	in := ir.NewInstr(op, p.ctx.Void(), p.parseValue(p.ctx.Token()))
	if op == ir.OpCleanupRet {
		p.parseUnwind(in)
	} else {
		p.expectWord("to")
		in.AppendOperand(p.parseLabel())
	}
	return in
}
