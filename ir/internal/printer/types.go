package printer

import "github.com/lithe/lithe/ir"

func (p *Printer) typ(t *ir.Type) {
	switch t.Kind() {
	case ir.IntKind:
		p.char('i')
		p.int(int64(t.Bits()))
	case ir.PtrKind:
		p.str("ptr")
		p.addrSpace(t.AddrSpace(), false)
	case ir.FloatKind:
		p.str(t.Format().String())
	case ir.VectorKind:
		p.char('<')
		p.strIf(t.IsScalable(), "vscale x ")
		p.countAndElem(t)
		p.char('>')
	case ir.ArrayKind:
		p.char('[')
		p.countAndElem(t)
		p.char(']')
	case ir.StructKind:
		if t.IsIdentified() {
			p.structName(t)
		} else {
			p.structBody(t)
		}
	case ir.FuncKind:
		p.typ(t.Result())
		p.str(" (")
		p.types(t.Params())
		p.closeParams(t)
	case ir.TargetKind:
		p.targetType(t)
	default:
		p.str(simpleTypes[t.Kind()])
	}
}

var simpleTypes = [...]string{
	ir.VoidKind: "void", ir.LabelKind: "label", ir.MetadataKind: "metadata", ir.TokenKind: "token",
	ir.AMXKind: "x86_amx",
}

func (p *Printer) addrSpace(space int, evenZero bool) {
	if space != 0 || evenZero {
		p.str(" addrspace(")
		p.int(int64(space))
		p.char(')')
	}
}

func (p *Printer) countAndElem(t *ir.Type) {
	p.uint(t.Count())
	p.str(" x ")
	p.typ(t.Elem())
}

func (p *Printer) types(list []*ir.Type) {
	for i, t := range list {
		p.comma(i)
		p.typ(t)
	}
}

func (p *Printer) closeParams(signature *ir.Type) {
	if signature.IsVariadic() {
		p.comma(len(signature.Params()))
		p.str("...")
	}
	p.char(')')
}

func (p *Printer) structName(t *ir.Type) {
	p.char('%')
	if t.Name() != "" {
		p.name(t.Name())
		return
	}
	if p.structSlots == nil && p.module != nil {
		p.findStructs()
	}
	if slot, ok := p.structSlots[t]; ok {
		p.int(int64(slot))
	} else {
		p.char('?')
	}
}

func (p *Printer) structBody(t *ir.Type) {
	if t.IsOpaque() {
		p.str("opaque")
		return
	}
	p.strIf(t.IsPacked(), "<")
	if t.Len() == 0 {
		p.str("{}")
	} else {
		p.str("{ ")
		p.types(t.Fields())
		p.str(" }")
	}
	p.strIf(t.IsPacked(), ">")
}

func (p *Printer) targetType(t *ir.Type) {
	p.str("target(")
	p.quoted(t.Name())
	for _, param := range t.Params() {
		p.str(", ")
		p.typ(param)
	}
	for _, n := range t.IntParams() {
		p.str(", ")
		p.uint(uint64(n))
	}
	p.char(')')
}
