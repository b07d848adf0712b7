package printer

import "github.com/lithe/lithe/ir"

func (p *Printer) call(in *ir.Instr) {
	attrs, args := in.Attrs(), in.NumArgs()
	p.callConv(in.CallConv())
	p.attrs(attrs.Ret())
	if in.Op() != ir.OpCallBr && in.Callee() != nil {
		p.codeAddrSpace(in.Callee())
	}
	p.char(' ')
	if signature := in.Signature(); signature.IsVariadic() {
		p.typ(signature)
	} else {
		p.typ(signature.Result())
	}
	p.operandAfter(" ", in.Callee())
	p.char('(')
	for i := range args {
		p.comma(i)
		arg := in.Arg(i)
		if arg != nil {
			p.typ(arg.Type())
		}
		p.attrs(attrs.Param(i))
		p.operandAfter(" ", arg)
	}
	if f := in.Func(); in.TailKind() == ir.MustTail && f != nil && f.Signature().IsVariadic() {
		p.comma(args)
		p.str("...")
	}
	p.char(')')
	p.groupRef(attrs.Fn())
	if in.HasBundles() {
		p.bundles(in.Bundles())
	}
	if in.Op() == ir.OpCall {
		return
	}
	p.operandAfter(continuation+"to label ", in.Succ(0))
	if callee := in.NumOperands() - 1; in.Op() == ir.OpCallBr {
		p.bracketed(in, callee-in.NumSuccs()+1, callee)
	} else {
		p.unwindDest(in)
	}
}

func (p *Printer) bundles(bundles []ir.Bundle) {
	p.str(" [ ")
	for i, bundle := range bundles {
		p.comma(i)
		p.quoted(bundle.Tag)
		p.char('(')
		for j, input := range bundle.Inputs {
			p.comma(j)
			p.typed(input)
		}
		p.char(')')
	}
	p.str(" ]")
}

// relocationComment names the base and the derived pointer that a gc.relocate selects by position.
func (p *Printer) relocationComment(in *ir.Instr) {
	statepoint, _ := in.Arg(0).(*ir.Instr)
	if statepoint.Is(ir.OpLandingPad) && statepoint.Block().UniquePred() != nil {
		statepoint = statepoint.Block().UniquePred().Terminator()
	}
	var live []ir.Value
	if statepoint != nil && statepoint.IsCall() {
		var bundled bool
		if live, bundled = statepoint.Bundle("gc-live"); !bundled {
			live = statepoint.Args()
		}
	}
	p.str(" ; (")
	for i := range min(2, in.NumArgs()-1) {
		p.comma(i)
		if index, ok := in.Arg(i + 1).(*ir.ConstInt); ok && index.Value().Uint64() < uint64(len(live)) {
			p.operand(live[index.Value().Uint64()])
		} else {
			p.str("undef")
		}
	}
	p.char(')')
}
