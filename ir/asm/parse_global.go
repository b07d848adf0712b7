package asm

// Variables, aliases, comdats, and the keywords that all globals have.

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
)

type comdat struct {
	ir.Comdat
	defined bool
}

func (p *parser) comdat(name string) *comdat {
	c := p.comdats[name]
	if c == nil {
		c = &comdat{Comdat: ir.Comdat{Name: name}}
		p.comdats[name] = c
	}
	return c
}

func (p *parser) parseComdatDefinition() {
	c := p.comdat(p.text)
	if c.defined {
		p.fail("redefinition of comdat '$%s'", c.Name)
	}
	p.next()
	p.expect('=')
	p.expectWord("comdat")
	kind := p.eatOneOf("any", "exactmatch", "largest", "nodeduplicate", "samesize")
	check(kind != 0, p.pos, "unknown selection kind")
	c.Kind, c.defined = ir.ComdatKind(kind-1), true
}

// parseComdatUse reads an optional comdat or comdat($name).
func (p *parser) parseComdatUse(name string) *ir.Comdat {
	pos := p.pos
	if !p.eatWord("comdat") {
		return nil
	}
	if p.eat('(') {
		name = p.take(tokComdat, "comdat variable")
		p.expect(')')
	} else {
		check(name != "", pos, "comdat cannot be unnamed")
	}
	c := p.comdat(name)
	if !c.defined {
		p.deferred = append(p.deferred, func() {
			if !c.defined {
				failAt(pos, "use of undefined comdat '$%s'", name)
			}
		})
	}
	return &c.Comdat
}

// parseLinkage reads the keywords that start every global.
func (p *parser) parseLinkage() (props ir.Props, hasLinkage bool) {
	pos := p.pos
	props.Linkage, hasLinkage = eatEnum(&p.lexer, ir.External, ir.NumLinkages-1)
	props.DSOLocal = p.eatOneOf("dso_local", "dso_preemptable") == 1
	props.Visibility = ir.Visibility(max(p.eatOneOf("default", "hidden", "protected"), 1) - 1)
	props.DLLStorage = ir.DLLStorage(p.eatOneOf("dllimport", "dllexport"))
	check(!props.DSOLocal || props.DLLStorage != ir.DLLImport, pos, "dso_location and DLL-StorageClass mismatch")
	if props.Linkage.IsLocal() {
		check(props.Visibility == ir.DefaultVisibility, pos, "symbol with local linkage must have default visibility")
		check(props.DLLStorage == ir.DefaultStorage, pos, "symbol with local linkage cannot have a DLL storage class")
	}
	return props, hasLinkage
}

func (p *parser) parseTLS() ir.TLSModel {
	if !p.eatWord("thread_local") {
		return ir.NotThreadLocal
	}
	if !p.eat('(') {
		return ir.GeneralDynamic
	}
	model := p.eatOneOf("localdynamic", "initialexec", "localexec")
	check(model != 0, p.pos, "expected localdynamic, initialexec or localexec")
	p.expect(')')
	return ir.GeneralDynamic + ir.TLSModel(model)
}

func (p *parser) parseUnnamedAddr() ir.UnnamedAddr {
	return ir.UnnamedAddr(p.eatOneOf("local_unnamed_addr", "unnamed_addr"))
}

// newGlobalRef reads the name of a global that is being defined.
func (p *parser) newGlobalRef() ref {
	check(p.kind == tokGlobal || p.kind == tokGlobalID, p.pos, "expected function name")
	r := p.globals.number(p.ref(), "global", "@")
	if !r.numbered && p.module.Lookup(r.name) != nil {
		failAt(r.pos, "redefinition of global '@%s'", r.name)
	}
	return r
}

func (p *parser) defineGlobal(r ref, g ir.Global, props ir.Props) {
	g.Sym().SetProps(props)
	p.notePosition(g, r.pos)
	if r.numbered {
		p.globals.set(r, g)
	}
}

func (p *parser) findGlobal(r ref) ir.Global {
	if r.numbered {
		return p.globals.get(r)
	}
	return p.module.Lookup(r.name)
}

func (p *parser) global(r ref) ir.Global {
	g := p.findGlobal(r)
	if g == nil {
		failAt(r.pos, "use of undefined value '@%s'", r.name)
	}
	return g
}

func (p *parser) parseGlobal() {
	r := p.newGlobalRef()
	p.expect('=')
	props, hasLinkage := p.parseLinkage()
	props.TLS = p.parseTLS()
	props.UnnamedAddr = p.parseUnnamedAddr()
	if kind := p.eatOneOf("alias", "ifunc"); kind != 0 {
		p.parseAlias(r, props, kind == 2)
		return
	}
	space := p.parseAddrSpace(0)
	props.ExternallyInitialized = p.eatWord("externally_initialized")
	kind := p.eatOneOf("global", "constant")
	check(kind != 0, p.pos, "expected 'global' or 'constant'")
	pos := p.pos
	t := p.parseType()
	check(reading.CanBeElement(t), pos, "invalid type for global variable")
	v := p.module.NewVariable(r.valueName(), t, space)
	v.SetConstant(kind == 2)
	if !hasLinkage || props.Linkage != ir.External && props.Linkage != ir.ExternWeak {
		p.later(func() { v.SetInit(p.parseConstant(t)) })
		p.skipConstant()
	}
	for p.eat(',') {
		p.parseVariableProperty(v, &props)
	}
	if attrs := p.parseFnAttrs(); !attrs.isEmpty() {
		p.deferred = append(p.deferred, func() { v.SetAttrs(p.resolveAttrs(attrs)) })
	}
	p.defineGlobal(r, v, props)
}

func (p *parser) parseVariableProperty(v *ir.Variable, props *ir.Props) {
	switch {
	case p.is("align"):
		props.Align = p.parseAlign()
	case p.kind == tokMDName:
		p.skipGlobalAttachment(v)
	case p.is("comdat"):
		props.Comdat = p.parseComdatUse(v.Name())
	case p.eatWord("section"):
		props.Section = p.stringLiteral()
	case p.eatWord("partition"):
		props.Partition = p.stringLiteral()
	case p.eatWord("code_model"):
		models := []string{"tiny", "small", "kernel", "medium", "large"}
		check(slices.Contains(models, p.text), p.pos, "expected global code model string")
		props.CodeModel = p.stringLiteral()
	default:
		n := p.eatOneOf("no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit")
		check(n != 0, p.pos, "unknown global variable property")
		props.Sanitizers |= 1 << (n - 1)
	}
}

func (p *parser) parseAlias(r ref, props ir.Props, ifunc bool) {
	l := props.Linkage
	check(ifunc || l != ir.Appending && l != ir.ExternWeak && l != ir.Common, r.pos, "invalid linkage type for alias")
	valueType := p.parseType()
	p.expect(',')
	pos := p.pos
	var pointer *ir.Type
	if op := p.keyword().op; op == ir.OpBitCast || op == ir.OpGEP || op == ir.OpAddrSpaceCast || op == ir.OpIntToPtr {
		pointer = p.peekExprType()
	} else {
		pointer = p.parseType()
	}
	check(pointer.IsPtr(), pos, "an alias or ifunc must have pointer type")
	alias := p.module.NewAlias(r.valueName(), valueType, pointer.AddrSpace(), ifunc)
	p.later(func() { alias.SetTarget(p.parseConstant(pointer)) })
	p.skipConstant()
	for p.eat(',') {
		if ifunc && p.kind == tokMDName {
			p.skipGlobalAttachment(alias)
			continue
		}
		check(p.eatWord("partition"), p.pos, "unknown alias or ifunc property")
		props.Partition = p.stringLiteral()
	}
	p.defineGlobal(r, alias, props)
}

// peekExprType finds the type of the cast or getelementptr that starts here, without reading its operands.
func (p *parser) peekExprType() *ir.Type {
	defer p.seek(p.pos)
	op := p.keyword().op
	p.skipToOperands()
	p.expect('(')
	p.parseType()
	if op == ir.OpGEP {
		p.expect(',')
	} else {
		p.skipConstant()
		p.expectWord("to")
	}
	return p.parseType()
}

// skipToOperands moves past the keywords that start a constant.
func (p *parser) skipToOperands() {
	for p.kind == tokWord {
		inRange := p.text == "inrange"
		if p.next(); inRange && p.kind == '(' {
			p.skipBracketed()
		}
	}
}

func (p *parser) skipConstant() {
	if p.eatOneOf("zeroinitializer", "null", "undef", "poison", "true", "false", "none") != 0 {
		return
	}
	if p.kind == tokWord && p.keyword().op == ir.OpInvalid && !p.is("c") && !p.is("splat") && !p.is("blockaddress") {
		p.fail("expected a constant")
	}
	switch p.skipToOperands(); p.kind {
	case '(', '[', '{', '<':
		p.skipBracketed()
	case tokGlobal, tokGlobalID, tokInt, tokHexInt, tokFloat, tokHexFloat, tokString:
		p.next()
	default:
		p.fail("expected a constant")
	}
}
