package asm

// call, invoke and callbr.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
	"github.com/lithe/lithe/ir/intrinsic"
)

// callee is what a call names, before its signature is known.
type callee struct {
	value    ir.Value
	asm      *ir.AsmSpec
	implicit ref // an intrinsic that the module does not declare
}

// implicitCall is a call of an intrinsic that the module does not declare.
type implicitCall struct {
	name ref
	call *ir.Instr
}

func (p *parser) parseCall(op ir.Opcode, tail ir.TailKind) *ir.Instr {
	pos, flags := p.pos, p.parseFlags(op)
	spec := ir.CallSpec{Op: op, Tail: tail, CallConv: p.parseCallConv()}
	resultAttrs := p.parseValueAttrs(ir.RetSlot)
	space := p.parseAddrSpace(p.layout.ProgramAddrSpace())
	typePos := p.pos
	written := p.parseResultType()
	calleePos := p.pos
	target := p.parseCallee(p.ctx.Ptr(space))
	spec.Args = p.parseArgs(tail)
	spec.Signature = p.callSignature(written, target.value, spec.Args, typePos)
	spec.Attrs = p.ctx.AttrList(p.resolveAttrs(p.parseFnAttrs()), resultAttrs, p.argAttrs...)
	spec.Bundles = p.parseBundles()
	spec.Targets = p.parseCallTargets(op)
	if spec.Callee = target.value; target.asm != nil {
		target.asm.Signature = spec.Signature
		reading.CheckConstraints(*target.asm, calleePos)
		spec.Callee = p.ctx.InlineAsm(*target.asm)
	}
	in := ir.NewCall(spec)
	setFlags(in, flags, pos)
	if f, ok := spec.Callee.(*ir.Function); ok && f.IsIntrinsic() {
		p.intrinsicCalls = append(p.intrinsicCalls, in)
	} else if target.implicit.name != "" {
		p.implicitCalls = append(p.implicitCalls, implicitCall{target.implicit, in})
	}
	return in
}

func (p *parser) parseCallee(pointer *ir.Type) callee {
	if p.kind == tokGlobal && strings.HasPrefix(p.text, "llvm.dbg.") {
		p.debugCall, p.sawDebugInfo = p.pos, true
	}
	switch {
	case p.kind == tokGlobal && strings.HasPrefix(p.text, intrinsic.Prefix) && p.module.Lookup(p.text) == nil:
		return callee{value: ir.Poison(pointer), implicit: p.ref()}
	case p.eatWord("asm"):
		spec := &ir.AsmSpec{}
		spec.SideEffects, spec.AlignStack = p.eatWord("sideeffect"), p.eatWord("alignstack")
		spec.IntelDialect, spec.Unwind = p.eatWord("inteldialect"), p.eatWord("unwind")
		spec.Text = p.stringLiteral()
		p.expect(',')
		spec.Constraints = p.stringLiteral()
		return callee{asm: spec}
	}
	return callee{value: p.parseValue(pointer)}
}

// parseArgs leaves the arguments' attributes in argAttrs.
func (p *parser) parseArgs(tail ir.TailKind) []ir.Value {
	p.operands, p.argAttrs = p.operands[:0], p.argAttrs[:0]
	forwardsRest := tail == ir.MustTail && p.fn.Signature().IsVariadic()
	p.expect('(')
	for i := 0; p.another(i, ')'); i++ {
		if p.is("...") {
			check(forwardsRest, p.pos, "unexpected ellipsis: only a musttail call in a varargs function may have one")
			p.next()
			p.expect(')')
			return p.operands
		}
		t := p.parseParamType()
		p.argAttrs = append(p.argAttrs, p.parseValueAttrs(0))
		p.operands = append(p.operands, p.parseArgument(t))
	}
	check(!forwardsRest, p.prevEnd-1, "expected '...' at end of argument list for musttail call in varargs function")
	return p.operands
}

// callSignature takes the type written in a call, which is the whole signature or just its result.
func (p *parser) callSignature(written *ir.Type, callee ir.Value, args []ir.Value, pos int) *ir.Type {
	if !written.IsFunc() {
		reading.CheckResultType(written, pos)
		base := len(p.typeStack)
		for _, arg := range args {
			p.typeStack = append(p.typeStack, arg.Type())
		}
		params := p.popTypes(base)
		// Nearly every call has its callee's type, which saves looking it up.
		if f, direct := callee.(*ir.Function); direct {
			if t := f.Signature(); t.Result() == written && !t.IsVariadic() && slices.Equal(t.Params(), params) {
				return t
			}
		}
		return p.ctx.Func(written, params, false)
	}
	params := written.Params()
	check(len(args) >= len(params), pos, "not enough parameters specified for call")
	check(len(args) == len(params) || written.IsVariadic(), pos, "too many arguments specified")
	for i, t := range params {
		if args[i].Type() != t {
			failAt(pos, "argument %d is not of expected type '%s'", i+1, TypeString(t))
		}
	}
	return written
}

func (p *parser) parseBundles() (bundles []ir.Bundle) {
	pos := p.pos
	if !p.eat('[') {
		return nil
	}
	for i := 0; p.another(i, ']'); i++ {
		bundle := ir.Bundle{Tag: p.stringLiteral()}
		p.expect('(')
		for j := 0; p.another(j, ')'); j++ {
			bundle.Inputs = append(bundle.Inputs, p.parseArgument(p.parseParamType()))
		}
		bundles = append(bundles, bundle)
	}
	check(bundles != nil, pos, "operand bundle set must not be empty")
	return bundles
}

func (p *parser) parseCallTargets(op ir.Opcode) []*ir.Block {
	if op == ir.OpCall {
		return nil
	}
	p.expectWord("to")
	p.blocks = append(p.blocks[:0], p.parseLabel())
	if op == ir.OpCallBr {
		return append(p.blocks, p.parseLabelList()...)
	}
	p.expectWord("unwind")
	p.blocks = append(p.blocks, p.parseLabel())
	return p.blocks
}

// declareImplicitIntrinsics adds declarations in LLVM's order: by the name as written, and the last call first.
func (p *parser) declareImplicitIntrinsics() {
	slices.Reverse(p.implicitCalls)
	slices.SortStableFunc(p.implicitCalls, func(a, b implicitCall) int { return cmp.Compare(a.name.name, b.name.name) })
	for _, c := range p.implicitCalls {
		p.poll.Step()
		if err := upgrade.ImplicitCall(p.module, c.name.name, c.call); err != nil {
			failAt(c.name.pos, "%v", err)
		}
	}
}
