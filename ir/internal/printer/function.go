package printer

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (p *Printer) function(f *ir.Function) {
	p.enter(f)
	p.walk()
	p.functionComments(f)
	if f.IsDeclaration() {
		p.str("declare")
		p.attachments(f.Attachments(), " ")
		p.prototype(f)
		return
	}
	p.str("define")
	p.prototype(f)
	p.attachments(f.Attachments(), " ")
	p.str(" {")
	for b := f.Entry(); b != nil; b = b.Next() {
		p.block(b)
	}
	p.char('}')
}

func (p *Printer) functionComments(f *ir.Function) {
	if attrs := f.Attrs().Fn().All(); len(attrs) > 0 && attrs[0].Kind != ir.AttrString {
		p.str("; Function Attrs:")
		for i := 0; i < len(attrs) && attrs[i].Kind != ir.AttrString; i++ {
			p.char(' ')
			p.attr(attrs[i], false)
		}
		p.char('\n')
	}
	isUnknown := f.IsIntrinsic() && f.Intrinsic() == intrinsic.None && !intrinsic.IsForeign(f.Name())
	p.strIf(isUnknown, "; Unknown intrinsic\n")
}

func (p *Printer) prototype(f *ir.Function) {
	props, attrs := f.Props(), f.Attrs()
	p.linkage(&props, false)
	p.str(storageWords[props.DLLStorage])
	p.callConv(f.CallConv())
	p.attrs(attrs.Ret())
	p.char(' ')
	p.typ(f.ReturnType())
	p.char(' ')
	p.globalName(f)
	p.char('(')
	for i, arg := range f.Args() {
		p.comma(i)
		p.typ(arg.Type())
		p.attrs(attrs.Param(i))
		if !f.IsDeclaration() {
			p.char(' ')
			p.operand(arg)
		}
	}
	p.closeParams(f.Signature())
	p.str(addressWords[props.UnnamedAddr])
	p.codeAddrSpace(f)
	p.groupRef(attrs.Fn())
	p.quotedAfter(" section ", props.Section)
	p.quotedAfter(" partition ", props.Partition)
	p.comdatAndAlign(f, &props, " ")
	extras := f.Extras()
	p.quotedAfter(" gc ", extras.GC)
	p.constantAfter(" prefix ", extras.Prefix)
	p.constantAfter(" prologue ", extras.Prologue)
	p.constantAfter(" personality ", extras.Personality)
}

func (p *Printer) constantAfter(keyword string, c ir.Constant) {
	if c != nil {
		p.str(keyword)
		p.typed(c)
	}
}

func (p *Printer) callConv(cc ir.CallConv) {
	if cc != ir.CallConvC {
		p.char(' ')
		p.str(cc.String())
	}
}

// codeAddrSpace spells out even space 0 where the layout has another for code.
func (p *Printer) codeAddrSpace(callee ir.Value) {
	p.addrSpace(callee.Type().AddrSpace(), p.module.Layout().ProgramAddrSpace() != 0)
}

func (p *Printer) block(b *ir.Block) {
	if b.Name() != "" || !b.IsEntry() {
		p.char('\n')
		start := len(p.buf)
		if p.blockName(b); p.buf[start] == '%' {
			p.buf = append(p.buf[:start], p.buf[start+1:]...)
		}
		p.char(':')
		if !b.IsEntry() {
			p.predecessors(b, len(p.buf)-start)
		}
	}
	p.char('\n')
	for in := b.First(); in != nil && p.err == nil; in = in.Next() {
		for _, r := range in.DebugRecords() {
			p.str("    ")
			p.record(r)
			p.char('\n')
			if p.flushIfFull(); p.err != nil {
				return
			}
		}
		p.instr(in)
		p.char('\n')
		p.flushIfFull()
	}
}

func (p *Printer) predecessors(b *ir.Block, column int) {
	const padding = "                                                  "
	p.str(padding[min(column, len(padding)-1):])
	n := 0
	for pred := range b.Preds {
		p.strIf(n == 0, "; preds = ")
		p.comma(n)
		p.blockName(pred)
		n++
	}
	p.strIf(n == 0, "; No predecessors!")
}
