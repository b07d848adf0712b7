package asm

// Instructions: the choice by opcode, flags, and those that only compute.

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
)

func (p *parser) parseInstr() *ir.Instr {
	pos, op := p.pos, p.keyword().op
	if op == ir.OpInvalid || op > ir.OpFreeze {
		tail := ir.TailKind(p.eatOneOf("tail", "musttail", "notail"))
		check(tail != ir.TailNone, pos, "expected instruction opcode")
		p.expectWord("call")
		return p.parseCall(ir.OpCall, tail)
	}
	p.next()
	if op.IsCall() {
		return p.parseCall(op, ir.TailNone)
	}
	flags := p.parseFlags(op)
	in := p.parseOperation(op)
	setFlags(in, flags, pos)
	return in
}

func setFlags(in *ir.Instr, flags ir.Flags, pos int) {
	if flags == 0 {
		return
	}
	if in.SetFlags(flags); in.Flags() == 0 {
		failAt(pos, "fast-math-flags specified for %s without floating-point scalar or vector return type", in.Op())
	}
}

func (p *parser) parseFlags(op ir.Opcode) (flags ir.Flags) {
	for allowed := op.AllowedFlags(); allowed != 0 && p.kind == tokWord; p.next() {
		flag := flagOfWord(p.text)
		if flag == 0 || !allowed.Has(flag) {
			break
		}
		flags |= flag
	}
	return flags
}

func flagOfWord(word string) ir.Flags {
	switch word {
	case "nuw":
		return ir.NUW
	case "nsw":
		return ir.NSW
	case "exact":
		return ir.Exact
	case "disjoint":
		return ir.Disjoint
	case "nneg":
		return ir.NonNeg
	case "samesign":
		return ir.SameSign
	case "inbounds":
		return ir.InBounds | ir.NUSW
	case "nusw":
		return ir.NUSW
	case "fast":
		return ir.FastMath
	case "reassoc":
		return ir.Reassoc
	case "nnan":
		return ir.NoNaNs
	case "ninf":
		return ir.NoInfs
	case "nsz":
		return ir.NoSignedZeros
	case "arcp":
		return ir.AllowReciprocal
	case "contract":
		return ir.AllowContract
	case "afn":
		return ir.ApproxFunc
	}
	return 0
}

// parseOperation reads what follows an instruction's opcode and flags.
func (p *parser) parseOperation(op ir.Opcode) *ir.Instr {
	switch op {
	case ir.OpLoad:
		return p.parseLoad()
	case ir.OpStore:
		return p.parseStore()
	case ir.OpGEP:
		return p.parseGEP()
	case ir.OpAlloca:
		return p.parseAlloca()
	case ir.OpFence:
		return p.parseFence()
	case ir.OpCmpXchg:
		return p.parseCmpXchg()
	case ir.OpAtomicRMW:
		return p.parseAtomicRMW()
	case ir.OpICmp, ir.OpFCmp:
		return p.parseCompare(op)
	case ir.OpPhi:
		return p.parsePhi()
	case ir.OpExtractValue, ir.OpInsertValue:
		return p.parseMemberAccess(op)
	case ir.OpRet:
		return p.parseRet()
	case ir.OpBr:
		return p.parseBr()
	case ir.OpSwitch:
		return p.parseSwitch()
	case ir.OpIndirectBr:
		return p.parseIndirectBr()
	case ir.OpUnreachable:
		return ir.NewInstr(op, p.ctx.Void())
	case ir.OpResume:
		return ir.NewInstr(op, p.ctx.Void(), p.parseTypedValue())
	case ir.OpLandingPad:
		return p.parseLandingPad()
	case ir.OpCatchPad, ir.OpCleanupPad:
		return p.parseFuncletPad(op)
	case ir.OpCatchSwitch:
		return p.parseCatchSwitch()
	case ir.OpCatchRet, ir.OpCleanupRet:
		return p.parseFuncletRet(op)
	}
	return p.parseComputation(op)
}

// parseComputation reads the instructions that start with a typed value.
func (p *parser) parseComputation(op ir.Opcode) *ir.Instr {
	pos := p.pos
	x := p.parseTypedValue()
	t := x.Type()
	switch {
	case op.IsBinary(), op == ir.OpFNeg:
		reading.CheckArithmetic(op, t, pos)
		if op == ir.OpFNeg {
			return ir.NewInstr(op, t, x)
		}
		p.expect(',')
		return ir.NewInstr(op, t, x, p.parseValue(t))
	case op.IsCast():
		p.expectWord("to")
		to := p.parseType()
		reading.CheckCast(op, t, to, pos)
		return ir.NewInstr(op, to, x)
	case op == ir.OpFreeze:
		check(t.Kind() != ir.LabelKind, pos, "invalid operand type for instruction")
		return ir.NewInstr(op, t, x)
	case op == ir.OpVAArg:
		p.expect(',')
		return ir.NewInstr(op, p.parseValueType(), x)
	}
	y := p.parseNextValue()
	if op == ir.OpExtractElement {
		return ir.NewInstr(op, reading.ExtractElementType(x, y, pos), x, y)
	}
	z := p.parseNextValue()
	switch op {
	case ir.OpInsertElement:
		return ir.NewInstr(op, reading.InsertElementType(x, y, z, pos), x, y, z)
	case ir.OpShuffleVector:
		result, mask := reading.ShuffleShape(x, y, z, pos)
		in := ir.NewInstr(op, result, x, y)
		in.SetMask(mask)
		return in
	}
	return ir.NewInstr(op, reading.SelectType(x, y, z, pos), x, y, z)
}

// parseValueType reads a type that an instruction can have.
func (p *parser) parseValueType() *ir.Type {
	pos := p.pos
	t := p.parseType()
	check(reading.CanBeValue(t), pos, "expected a first class type")
	return t
}

func (p *parser) parseCompare(op ir.Opcode) *ir.Instr {
	first, last := ir.IntEQ, ir.IntSLE
	if op == ir.OpFCmp {
		first, last = ir.FloatFalse, ir.FloatTrue
	}
	predicate, ok := eatEnum(&p.lexer, first, last)
	if !ok {
		p.fail("expected %s predicate", op)
	}
	pos := p.pos
	x := p.parseTypedValue()
	result := reading.CompareType(op, x.Type(), pos)
	p.expect(',')
	in := ir.NewInstr(op, result, x, p.parseValue(x.Type()))
	in.SetPredicate(predicate)
	return in
}

func (p *parser) parsePhi() *ir.Instr {
	t := p.parseValueType()
	phi := ir.NewInstr(ir.OpPhi, t)
	for more := p.kind == '['; more; more = p.moreOperands() {
		p.expect('[')
		v := p.parseValue(t)
		p.expect(',')
		phi.AddIncoming(v, p.parseBlockName())
		p.expect(']')
	}
	return phi
}

func (p *parser) parseMemberAccess(op ir.Opcode) *ir.Instr {
	pos := p.pos
	aggregate := p.parseTypedValue()
	var inserted ir.Value
	if op == ir.OpInsertValue {
		inserted = p.parseNextValue()
	}
	var indices []int
	for p.moreOperands() {
		indices = append(indices, int(p.unsigned(32)))
	}
	check(indices != nil, p.pos, "expected index")
	return reading.MemberAccess(aggregate, inserted, indices, pos)
}
