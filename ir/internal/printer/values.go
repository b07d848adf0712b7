package printer

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

func (p *Printer) typed(v ir.Value) {
	if v != nil {
		p.typ(v.Type())
		p.char(' ')
	}
	p.operand(v)
}

func (p *Printer) operand(v ir.Value) {
	switch v := v.(type) {
	case *ir.Instr:
		p.local(v.Name(), v.Func(), false, v.ID())
	case *ir.Arg:
		p.local(v.Name(), v.Func(), false, v.ID())
	case *ir.Block:
		p.blockName(v)
	case *ir.ConstInt:
		p.constInt(v.Value())
	case *ir.MetadataValue:
		p.metadata(v.Metadata())
	case *ir.InlineAsm:
		p.inlineAsm(v.Spec())
	case nil:
		p.str("<null operand!>")
	default:
		p.constant(v)
	}
}

func (p *Printer) blockName(b *ir.Block) {
	owner := b.Func()
	if b.Erased() {
		owner = nil
	}
	p.local(b.Name(), owner, true, b.ID())
}

func (p *Printer) constInt(n apint.Int) {
	switch {
	case n.Width() > 1:
		p.signed(n)
	case n.IsZero():
		p.str("false")
	default:
		p.str("true")
	}
}

func (p *Printer) signed(n apint.Int) {
	if n.Width() <= 64 {
		p.int(n.Int64())
	} else {
		p.buf = n.SignedBig().Append(p.buf, 10)
	}
}

func (p *Printer) inlineAsm(spec ir.AsmSpec) {
	p.str("asm ")
	p.strIf(spec.SideEffects, "sideeffect ")
	p.strIf(spec.AlignStack, "alignstack ")
	p.strIf(spec.IntelDialect, "inteldialect ")
	p.strIf(spec.Unwind, "unwind ")
	p.quoted(spec.Text)
	p.str(", ")
	p.quoted(spec.Constraints)
}

func (p *Printer) constant(v ir.Value) {
	switch c := v.(type) {
	case *ir.Function:
		p.globalName(c)
	case *ir.Variable:
		p.globalName(c)
	case *ir.Alias:
		p.globalName(c)
	case *ir.ConstFloat:
		p.float(c.Value())
	case *ir.ConstZero:
		p.zero(c.Type())
	case *ir.ConstUndef:
		p.str("undef")
	case *ir.ConstPoison:
		p.str("poison")
	case *ir.ConstBytes:
		p.char('c')
		p.quoted(c.Data())
	case *ir.ConstSplat:
		p.splat(c)
	case *ir.ConstAggregate:
		p.aggregate(c.Type(), c.Elems())
	case *ir.ConstExpr:
		p.expr(c.Expr())
	case *ir.BlockAddress:
		p.blockAddress(c)
	}
}

func (p *Printer) zero(t *ir.Type) {
	switch {
	case t.IsPtr():
		p.str("null")
	case t.IsToken():
		p.str("none")
	default:
		p.str("zeroinitializer")
	}
}

func (p *Printer) blockAddress(c *ir.BlockAddress) {
	if c.Block().Erased() {
		p.str("inttoptr (i32 1 to ")
		p.typ(c.Type())
	} else {
		p.str("blockaddress(")
		p.globalName(c.Block().Func())
		p.str(", ")
		p.blockName(c.Block())
	}
	p.char(')')
}

// splat uses the short form only for numbers, as LLVM does.
func (p *Printer) splat(c *ir.ConstSplat) {
	t := c.Type()
	switch c.Elem().(type) {
	case *ir.ConstInt, *ir.ConstFloat:
		p.str("splat (")
		p.typed(c.Elem())
		p.char(')')
		return
	}
	if t.IsFixedVector() {
		p.char('<')
		for i := range t.Len() {
			p.comma(i)
			p.typed(c.Elem())
			p.flushIfFull()
		}
		p.char('>')
		return
	}
	operands := []ir.Constant{ir.Poison(t), c.Elem(), t.Context().I64(0)}
	first := ir.NewExpr(ir.Expr{Op: ir.OpInsertElement, Type: t, Operands: operands})
	p.expr(ir.Expr{Op: ir.OpShuffleVector, Type: t, Operands: []ir.Constant{first, ir.Poison(t)}, Mask: []int{0}})
}

func (p *Printer) aggregate(t *ir.Type, elems []ir.Constant) {
	opening, closing := "{ ", " }"
	switch {
	case t.IsArray():
		opening, closing = "[", "]"
	case t.IsVector():
		opening, closing = "<", ">"
	case t.IsPacked():
		opening, closing = "<{ ", " }>"
	}
	p.str(opening)
	p.typedConstants(elems)
	p.str(closing)
}

func (p *Printer) typedConstants(list []ir.Constant) {
	for i, c := range list {
		p.comma(i)
		p.typed(c)
	}
}

func (p *Printer) expr(e ir.Expr) {
	p.str(e.Op.String())
	operands := e.Operands
	switch e.Op {
	case ir.OpDSOLocalEquivalent, ir.OpNoCFI:
		p.char(' ')
		p.operand(operands[0])
		return
	case ir.OpPtrAuth:
		for len(operands) > 2 && ir.IsZero(operands[len(operands)-1]) {
			operands = operands[:len(operands)-1]
		}
	}
	p.flags(e.Flags)
	if e.InRange != nil {
		p.str(" inrange(")
		p.interval(*e.InRange)
		p.char(')')
	}
	p.str(" (")
	if e.Op == ir.OpGEP {
		p.typ(e.SourceType)
		p.str(", ")
	}
	p.typedConstants(operands)
	if e.Op.IsCast() {
		p.str(" to ")
		p.typ(e.Type)
	} else if e.Op == ir.OpShuffleVector {
		p.mask(e.Type, e.Mask)
	}
	p.char(')')
}

func (p *Printer) interval(r ir.Interval) {
	p.signed(r.Lower)
	p.str(", ")
	p.signed(r.Upper)
}

func (p *Printer) mask(result *ir.Type, mask []int) {
	p.str(", <")
	p.strIf(result.IsScalable(), "vscale x ")
	p.uint(result.Count())
	p.str(" x i32> ")
	switch {
	case !slices.ContainsFunc(mask, func(lane int) bool { return lane != 0 }):
		p.str("zeroinitializer")
	case slices.Max(mask) == ir.PoisonLane:
		p.str("poison")
	default:
		p.char('<')
		for i, lane := range mask {
			p.comma(i)
			if p.str("i32 "); lane == ir.PoisonLane {
				p.str("poison")
			} else {
				p.int(int64(lane))
			}
		}
		p.char('>')
	}
}

// Of two entries that overlap, the wider comes first.
var flagWords = [...]struct {
	flags ir.Flags
	word  string
}{
	{ir.InBounds, " inbounds"}, {ir.NUSW, " nusw"}, {ir.NUW, " nuw"}, {ir.NSW, " nsw"},
	{ir.Exact, " exact"}, {ir.Disjoint, " disjoint"}, {ir.NonNeg, " nneg"}, {ir.SameSign, " samesign"},
	{ir.FastMath, " fast"}, {ir.Reassoc, " reassoc"}, {ir.NoNaNs, " nnan"}, {ir.NoInfs, " ninf"},
	{ir.NoSignedZeros, " nsz"}, {ir.AllowReciprocal, " arcp"}, {ir.AllowContract, " contract"}, {ir.ApproxFunc, " afn"},
}

func (p *Printer) flags(flags ir.Flags) {
	flags &^= ir.NUSW.If(flags.Has(ir.InBounds))
	for i := 0; flags != 0 && i < len(flagWords); i++ {
		if entry := &flagWords[i]; flags.Has(entry.flags) {
			p.str(entry.word)
			flags &^= entry.flags
		}
	}
}
