package asm

// Function headers.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
)

// prototype is a function's result and parameters.
type prototype struct {
	signature *ir.Type
	params    []ref
	attrs     []*ir.AttrSet
}

func (p *parser) parseFunction() {
	define := p.is("define")
	p.next()
	attachments := p.pos
	for !define && p.eat(tokMDName) {
		p.skipNode()
	}
	linkagePos := p.pos
	props, _ := p.parseLinkage()
	checkFunctionLinkage(props.Linkage, define, linkagePos)
	callConv := p.parseCallConv()
	resultAttrs := p.parseValueAttrs(ir.RetSlot)
	resultPos := p.pos
	result := p.parseResultType()
	reading.CheckResultType(result, resultPos)
	r := p.newGlobalRef()
	proto := p.parsePrototype(result)
	returnsInMemory := len(proto.attrs) > 0 && proto.attrs[0].Has(ir.AttrSRet)
	check(result.IsVoid() || !returnsInMemory, resultPos, "functions with 'sret' argument must return void")
	props.UnnamedAddr = p.parseUnnamedAddr()
	f := p.module.NewFunctionIn(p.parseAddrSpace(p.layout.ProgramAddrSpace()), r.valueName(), proto.signature)
	f.SetCallConv(callConv)
	f.TrustNames(define)
	attrsPos := p.pos
	fnAttrs := p.parseFnAttrs()
	p.parseFunctionProperties(f, &props)
	p.defineGlobal(r, f, props)
	p.deferred = append(p.deferred, func() { p.setFunctionAttrs(f, fnAttrs, attrsPos, resultAttrs, proto.attrs) })
	if !define {
		p.finishDeclaration(f, proto.params, attachments)
		return
	}
	for p.kind == tokMDName {
		p.skipGlobalAttachment(f)
	}
	check(p.kind == '{', p.pos, "expected '{' in function body")
	start := p.pos
	p.skipBracketed()
	p.bodies = append(p.bodies, body{f, proto.params, start, p.prevEnd})
}

func checkFunctionLinkage(l ir.Linkage, define bool, pos int) {
	switch l {
	case ir.External:
	case ir.Appending, ir.Common:
		failAt(pos, "invalid function linkage type")
	case ir.ExternWeak:
		check(!define, pos, "invalid linkage for function definition")
	default:
		check(define, pos, "invalid linkage for function declaration")
	}
}

func (p *parser) finishDeclaration(f *ir.Function, params []ref, attachments int) {
	for i, r := range params {
		if f.Arg(i).SetName(r.valueName()); f.Arg(i).Name() != r.valueName() {
			failAt(r.pos, "redefinition of argument '%%%s'", r.name)
		}
	}
	if p.src[attachments] == '!' {
		p.deferred = append(p.deferred, func() {
			for p.seek(attachments); p.kind == tokMDName; {
				f.AddMetadata(p.parseAttachment())
			}
		})
	}
}

func (p *parser) setFunctionAttrs(
	f *ir.Function, attrs pendingAttrs, pos int, result *ir.AttrSet, params []*ir.AttrSet,
) {
	check(!slices.ContainsFunc(f.Signature().Params(), (*ir.Type).IsOpaque), pos, "invalid type for function argument")
	set := p.resolveAttrs(attrs)
	check(len(attrs.groups) > 0 || !set.Has(ir.AttrBuiltin), pos, "'builtin' attribute not valid on function")
	if set.Has(ir.AttrAlign) {
		props := f.Props()
		props.Align = int64(set.Int(ir.AttrAlign))
		f.SetProps(props)
		set = set.Remove(ir.AttrAlign)
	}
	f.SetAttrs(p.ctx.AttrList(set, result, params...))
}

func (p *parser) parsePrototype(result *ir.Type) prototype {
	const usualParams = 4
	proto := prototype{attrs: make([]*ir.AttrSet, 0, usualParams), params: make([]ref, 0, usualParams)}
	var numbers scope[bool]
	proto.signature = p.parseParamList(result, func() {
		proto.attrs = append(proto.attrs, p.parseValueAttrs(0))
		r := ref{pos: p.pos}
		if p.kind == tokLocal || p.kind == tokLocalID {
			r = p.ref()
		}
		proto.params = append(proto.params, numbers.number(r, "argument", "%"))
	})
	return proto
}

func (p *parser) parseFunctionProperties(f *ir.Function, props *ir.Props) {
	if p.eatWord("section") {
		props.Section = p.stringLiteral()
	}
	if p.eatWord("partition") {
		props.Partition = p.stringLiteral()
	}
	props.Comdat = p.parseComdatUse(f.Name())
	if p.is("align") {
		props.Align = p.parseAlign()
	}
	if p.eatWord("gc") {
		f.SetExtras(ir.FunctionExtras{GC: p.stringLiteral()})
	}
	for i, word := range [...]string{"prefix", "prologue", "personality"} {
		if !p.eatWord(word) {
			continue
		}
		t := p.parseType()
		p.later(func() {
			extras := f.Extras()
			*[...]*ir.Constant{&extras.Prefix, &extras.Prologue, &extras.Personality}[i] = p.parseConstant(t)
			f.SetExtras(extras)
		})
		p.skipConstant()
	}
}

func (p *parser) parseCallConv() ir.CallConv {
	if cc := p.keyword().callConv; cc != ir.CallConvC {
		p.next()
		return cc
	}
	switch {
	case p.kind != tokWord, p.eatWord("ccc"):
	case p.eatWord("riscv_vls_cc"):
		pos, length := p.pos, uint64(128)
		if p.kind == '(' {
			length = p.parenthesizedUnsigned(32)
		}
		cc, ok := ir.LookupCallConv("riscv_vls_cc(" + strconv.FormatUint(length, 10) + ")")
		check(ok, pos, "unknown RISC-V ABI VLEN")
		return cc
	case strings.HasPrefix(p.text, "cc"):
		p.seek(p.pos + len("cc"))
		pos := p.pos
		n := p.unsigned(32)
		check(n <= reading.MaxCallConv, pos, "calling convention number is too large")
		return ir.CallConv(n)
	}
	return ir.CallConvC
}
