package printer

import (
	"math"

	"github.com/lithe/lithe/ir"
)

// attrs writes each attribute after a space.
func (p *Printer) attrs(set *ir.AttrSet) {
	if set == nil {
		return
	}
	if text, ok := p.attrTexts[set]; ok {
		p.str(text)
		return
	}
	start := len(p.buf)
	for _, a := range set.All() {
		p.char(' ')
		p.attr(a, false)
	}
	if p.attrTexts == nil {
		p.attrTexts = map[*ir.AttrSet]string{}
	}
	p.attrTexts[set] = string(p.buf[start:])
}

func (p *Printer) groupRef(set *ir.AttrSet) {
	if set != nil {
		p.walk()
		p.str(" #")
		p.int(int64(p.numberGroup(set)))
	}
}

func (p *Printer) attr(a ir.Attr, inGroup bool) {
	const asyncUnwindTable = 2
	if a.Kind == ir.AttrString {
		p.quoted(a.Key)
		p.quotedAfter("=", a.Value)
		return
	}
	p.str(a.Kind.String())
	switch {
	case a.Kind < ir.AttrByRef, a.Kind == ir.AttrUWTable && a.Int == asyncUnwindTable:
	case inGroup && (a.Kind == ir.AttrAlign || a.Kind == ir.AttrAlignStack):
		p.char('=')
		p.uint(a.Int)
	case a.Kind == ir.AttrAlign:
		p.char(' ')
		p.uint(a.Int)
	default:
		p.char('(')
		p.attrArguments(a)
		p.char(')')
	}
}

func (p *Printer) attrArguments(a ir.Attr) {
	switch a.Kind {
	case ir.AttrAllocKind:
		p.char('"')
		p.bitWords(a.Int, allocKindWords[:], ",")
		p.char('"')
	case ir.AttrAllocSize, ir.AttrVScaleRange:
		p.uint(a.Int >> 32)
		if second := uint32(a.Int); a.Kind == ir.AttrVScaleRange || second != math.MaxUint32 {
			p.char(',')
			p.uint(uint64(second))
		}
	case ir.AttrCaptures:
		p.captures(a.Captures())
	case ir.AttrMemory:
		p.memory(ir.MemoryEffects(a.Int))
	case ir.AttrNoFPClass:
		p.bitWords(a.Int, floatClassWords[:], " ")
	case ir.AttrUWTable:
		p.str("sync")
	case ir.AttrRange:
		p.char('i')
		p.int(int64(a.Ranges[0].Lower.Width()))
		p.char(' ')
		p.interval(a.Ranges[0])
	case ir.AttrInitializes:
		for i, r := range a.Ranges {
			p.comma(i)
			p.char('(')
			p.interval(r)
			p.char(')')
		}
	default:
		if a.Type != nil {
			p.typ(a.Type)
		} else {
			p.uint(a.Int)
		}
	}
}

// bitWord names a set of bits. In a list, a set comes before its parts.
type bitWord struct {
	bits uint64
	word string
}

var allocKindWords = [...]bitWord{
	{1, "alloc"}, {2, "realloc"}, {4, "free"}, {8, "uninitialized"}, {16, "zeroed"}, {32, "aligned"},
}

var floatClassWords = [...]bitWord{
	{uint64(ir.FPAll), "all"},
	{uint64(ir.FPNaN), "nan"}, {uint64(ir.FPSignalingNaN), "snan"}, {uint64(ir.FPQuietNaN), "qnan"},
	{uint64(ir.FPInf), "inf"}, {uint64(ir.FPNegInf), "ninf"}, {uint64(ir.FPPosInf), "pinf"},
	{uint64(ir.FPZero), "zero"}, {uint64(ir.FPNegZero), "nzero"}, {uint64(ir.FPPosZero), "pzero"},
	{uint64(ir.FPSubnormal), "sub"}, {uint64(ir.FPNegSubnormal), "nsub"}, {uint64(ir.FPPosSubnormal), "psub"},
	{uint64(ir.FPNormal), "norm"}, {uint64(ir.FPNegNormal), "nnorm"}, {uint64(ir.FPPosNormal), "pnorm"},
}

var captureWords = [...]bitWord{
	{uint64(ir.CaptureAddress), "address"}, {uint64(ir.CaptureAddressIsNull), "address_is_null"},
	{uint64(ir.CaptureProvenance), "provenance"}, {uint64(ir.CaptureReadProvenance), "read_provenance"},
}

func (p *Printer) bitWords(set uint64, words []bitWord, separator string) {
	left := set
	for _, w := range words {
		if left&w.bits == w.bits {
			p.strIf(left != set, separator)
			p.str(w.word)
			left &^= w.bits
		}
	}
}

func (p *Printer) captures(c ir.Captures) {
	parts := func(c ir.Capture) {
		p.strIf(c == ir.CaptureNone, "none")
		p.bitWords(uint64(c), captureWords[:], ", ")
	}
	if c.Other == c.Ret {
		parts(c.Other)
		return
	}
	if c.Other != ir.CaptureNone {
		parts(c.Other)
		p.str(", ")
	}
	p.str("ret: ")
	parts(c.Ret)
}

func (p *Printer) memory(e ir.MemoryEffects) {
	accesses := [...]string{ir.NoAccess: "none", ir.Ref: "read", ir.Mod: "write", ir.ModRef: "readwrite"}
	kinds := [...]string{
		ir.ArgMem: "argmem: ", ir.InaccessibleMem: "inaccessiblemem: ", ir.ErrnoMem: "errnomem: ",
		ir.TargetMem0: "target_mem0: ", ir.TargetMem1: "target_mem1: ",
	}
	start, other := len(p.buf), e.On(ir.OtherMem)
	p.strIf(other != ir.NoAccess || e == 0, accesses[other])
	for kind := range ir.NumMemoryKinds {
		if access := e.On(kind); access != other {
			p.comma(len(p.buf) - start)
			p.str(kinds[kind])
			p.str(accesses[access])
		}
	}
}
