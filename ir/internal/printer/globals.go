package printer

import "github.com/lithe/lithe/ir"

func (p *Printer) global(g ir.Global) {
	switch g := g.(type) {
	case *ir.Function:
		p.function(g)
	case *ir.Variable:
		p.variable(g)
	case *ir.Alias:
		p.alias(g)
	}
	p.char('\n')
}

var (
	visibilityWords = [...]string{ir.Hidden: " hidden", ir.Protected: " protected"}
	storageWords    = [...]string{ir.DLLImport: " dllimport", ir.DLLExport: " dllexport"}
	addressWords    = [...]string{ir.LocalUnnamedAddr: " local_unnamed_addr", ir.GlobalUnnamedAddr: " unnamed_addr"}
	threadWords     = [...]string{
		ir.GeneralDynamic: " thread_local", ir.LocalDynamic: " thread_local(localdynamic)",
		ir.InitialExec: " thread_local(initialexec)", ir.LocalExec: " thread_local(localexec)",
	}
)

func (p *Printer) linkage(props *ir.Props, evenExternal bool) {
	if props.Linkage != ir.External || evenExternal {
		p.char(' ')
		p.str(props.Linkage.String())
	}
	p.strIf(props.DSOLocal && !props.ImpliesDSOLocal(), " dso_local")
	p.str(visibilityWords[props.Visibility])
}

func (p *Printer) storage(props *ir.Props) {
	p.str(storageWords[props.DLLStorage])
	p.str(threadWords[props.TLS])
	p.str(addressWords[props.UnnamedAddr])
}

func (p *Printer) comdatAndAlign(g ir.Global, props *ir.Props, separator string) {
	if c := props.Comdat; c != nil {
		p.str(separator)
		p.str("comdat")
		if c.Name != g.Name() {
			p.str("($")
			p.name(c.Name)
			p.char(')')
		}
	}
	if props.Align != 0 {
		p.str(separator)
		p.str("align ")
		p.int(props.Align)
	}
}

func (p *Printer) variable(v *ir.Variable) {
	props := v.Props()
	p.globalName(v)
	p.str(" =")
	p.linkage(&props, v.IsDeclaration())
	p.storage(&props)
	p.addrSpace(v.Type().AddrSpace(), false)
	p.strIf(props.ExternallyInitialized, " externally_initialized")
	if v.IsConstant() {
		p.str(" constant ")
	} else {
		p.str(" global ")
	}
	p.typ(v.ValueType())
	if !v.IsDeclaration() {
		p.char(' ')
		p.operand(v.Init())
	}
	p.quotedAfter(", section ", props.Section)
	p.quotedAfter(", partition ", props.Partition)
	p.quotedAfter(", code_model ", props.CodeModel)
	p.strIf(props.Sanitizers&ir.NoSanitizeAddress != 0, ", no_sanitize_address")
	p.strIf(props.Sanitizers&ir.NoSanitizeHWAddress != 0, ", no_sanitize_hwaddress")
	p.strIf(props.Sanitizers&ir.SanitizeMemTag != 0, ", sanitize_memtag")
	p.strIf(props.Sanitizers&ir.SanitizeAddressDynInit != 0, ", sanitize_address_dyninit")
	p.comdatAndAlign(v, &props, ", ")
	p.attachments(v.Attachments(), ", ")
	p.groupRef(v.Attrs())
}

func (p *Printer) alias(a *ir.Alias) {
	props := a.Props()
	p.globalName(a)
	p.str(" =")
	p.linkage(&props, false)
	if a.IsIFunc() {
		p.str(" ifunc ")
	} else {
		p.storage(&props)
		p.str(" alias ")
	}
	p.typ(a.ValueType())
	p.str(", ")
	// The type of an operation on constants goes without saying here.
	if expr, ok := a.Target().(*ir.ConstExpr); ok && expr.Op() < ir.OpDSOLocalEquivalent {
		p.operand(expr)
	} else {
		p.typed(a.Target())
	}
	p.quotedAfter(", partition ", props.Partition)
	p.attachments(a.Attachments(), ", ")
}
