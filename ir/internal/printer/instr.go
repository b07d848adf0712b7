package printer

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

var tailWords = [...]string{ir.Tail: "tail ", ir.MustTail: "musttail ", ir.NoTail: "notail "}

func (p *Printer) instr(in *ir.Instr) {
	p.str("  ")
	if !in.Type().IsVoid() {
		p.local(in.Name(), in.Func(), false, in.ID())
		p.str(" = ")
	}
	op := in.Op()
	p.str(tailWords[in.TailKind()])
	p.str(op.String())
	p.flags(in.Flags())
	switch {
	case op.IsCall():
		p.call(in)
	case op.IsBinary(), op.IsCompare():
		p.binary(in)
	case op >= ir.OpAlloca && op <= ir.OpAtomicRMW:
		p.memoryInstr(in)
	case op.IsTerminator():
		p.terminator(in)
	default:
		p.otherInstr(in)
	}
	if loc := in.Loc(); loc != nil {
		p.str(", !dbg ")
		p.nodeRef(loc)
	}
	p.attachments(in.Attachments(), ", ")
	if op == ir.OpCall && in.Intrinsic() == intrinsic.GCRelocate {
		p.relocationComment(in)
	}
}

// operands writes a space and then the typed operands from first up to end.
func (p *Printer) operands(in *ir.Instr, first, end int) {
	p.strIf(first < end, " ")
	p.operandList(in, first, end)
}

func (p *Printer) operandList(in *ir.Instr, first, end int) {
	for i := first; i < end; i++ {
		p.comma(i - first)
		p.typed(in.Operand(i))
	}
}

func (p *Printer) allOperands(in *ir.Instr) { p.operands(in, 0, in.NumOperands()) }

func (p *Printer) binary(in *ir.Instr) {
	if in.Op().IsCompare() {
		p.char(' ')
		p.str(in.Predicate().String())
	}
	x, y := in.Operand(0), in.Operand(1)
	p.char(' ')
	p.typed(x)
	p.str(", ")
	if x != nil && y != nil && x.Type() != y.Type() {
		p.typed(y)
	} else {
		p.operand(y)
	}
}

func (p *Printer) memoryInstr(in *ir.Instr) {
	op := in.Op()
	p.strIf(in.IsAtomic() && (op == ir.OpLoad || op == ir.OpStore), " atomic")
	p.strIf(in.Marked(ir.MarkWeak), " weak")
	p.strIf(in.Marked(ir.MarkVolatile), " volatile")
	switch op {
	case ir.OpAlloca:
		p.alloca(in)
		return
	case ir.OpGEP:
		p.leadingType(in.SourceType())
	case ir.OpLoad:
		p.leadingType(in.Type())
	case ir.OpAtomicRMW:
		p.char(' ')
		p.str(in.RMWOp().String())
	}
	p.allOperands(in)
	if in.IsAtomic() {
		p.quotedAfter(" syncscope(", in.SyncScope())
		p.strIf(in.SyncScope() != "", ")")
		p.char(' ')
		p.str(in.Ordering().String())
	}
	if op == ir.OpCmpXchg {
		p.char(' ')
		p.str(in.FailureOrdering().String())
	}
	if op != ir.OpGEP && op != ir.OpFence {
		p.str(", align ")
		p.int(in.Align())
	}
}

func (p *Printer) leadingType(t *ir.Type) {
	p.char(' ')
	p.typ(t)
	p.char(',')
}

func (p *Printer) alloca(in *ir.Instr) {
	p.strIf(in.Marked(ir.MarkInAlloca), " inalloca")
	p.strIf(in.Marked(ir.MarkSwiftError), " swifterror")
	p.char(' ')
	p.typ(in.AllocatedType())
	if count, ok := in.Operand(0).(*ir.ConstInt); !ok || !count.Value().IsOne() || count.Type().Bits() != 32 {
		p.str(", ")
		p.typed(in.Operand(0))
	}
	p.str(", align ")
	p.int(in.Align())
	p.strIf(in.Type().AddrSpace() != 0, ",")
	p.addrSpace(in.Type().AddrSpace(), false)
}

func (p *Printer) terminator(in *ir.Instr) {
	n := in.NumOperands()
	switch in.Op() {
	case ir.OpSwitch:
		p.operands(in, 0, 2)
		p.str(" [")
		for i := 2; i < n; i += 2 {
			p.str("\n   ")
			p.operands(in, i, i+2)
		}
		p.str("\n  ]")
	case ir.OpIndirectBr:
		p.operands(in, 0, 1)
		p.char(',')
		p.bracketed(in, 1, n)
	case ir.OpCatchRet:
		p.operandAfter(" from ", in.Operand(0))
		p.str(" to")
		p.operands(in, 1, 2)
	case ir.OpCleanupRet:
		p.operandAfter(" from ", in.Operand(0))
		p.unwindDest(in)
	case ir.OpCatchSwitch:
		p.operandAfter(" within ", in.Operand(0))
		if in.Marked(ir.MarkUnwinds) {
			p.bracketed(in, 2, n)
		} else {
			p.bracketed(in, 1, n)
		}
		p.unwindDest(in)
	default:
		p.strIf(in.Op() == ir.OpRet && n == 0, " void")
		p.allOperands(in)
	}
}

func (p *Printer) operandAfter(keyword string, v ir.Value) {
	p.str(keyword)
	p.operand(v)
}

func (p *Printer) bracketed(in *ir.Instr, first, end int) {
	p.str(" [")
	p.operandList(in, first, end)
	p.char(']')
}

func (p *Printer) unwindDest(in *ir.Instr) {
	if dest := in.UnwindDest(); dest != nil {
		p.operandAfter(" unwind label ", dest)
	} else {
		p.str(" unwind to caller")
	}
}

func (p *Printer) otherInstr(in *ir.Instr) {
	op, n := in.Op(), in.NumOperands()
	switch op {
	case ir.OpPhi:
		p.phi(in)
	case ir.OpLandingPad:
		p.landingPad(in)
	case ir.OpCatchPad, ir.OpCleanupPad:
		p.operandAfter(" within ", in.Operand(n-1))
		p.bracketed(in, 0, n-1)
	default:
		p.allOperands(in)
	}
	switch {
	case op.IsCast():
		p.str(" to ")
		p.typ(in.Type())
	case op == ir.OpVAArg:
		p.str(", ")
		p.typ(in.Type())
	case op == ir.OpShuffleVector:
		p.mask(in.Type(), in.Mask())
	case op == ir.OpExtractValue, op == ir.OpInsertValue:
		for _, index := range in.Indices() {
			p.str(", ")
			p.int(int64(index))
		}
	}
}

func (p *Printer) phi(in *ir.Instr) {
	p.char(' ')
	p.typ(in.Type())
	p.char(' ')
	for i, pred := range in.IncomingBlocks() {
		p.comma(i)
		p.operandAfter("[ ", in.Operand(i))
		p.str(", ")
		p.blockName(pred)
		p.str(" ]")
	}
}

// continuation starts a further line of an instruction.
const continuation = "\n          "

func (p *Printer) landingPad(in *ir.Instr) {
	p.char(' ')
	p.typ(in.Type())
	p.strIf(in.Marked(ir.MarkCleanup), continuation+"cleanup")
	for _, clause := range in.Operands {
		if clause.Type().IsArray() {
			p.str(continuation + "filter ")
		} else {
			p.str(continuation + "catch ")
		}
		p.typed(clause)
	}
}
