package scev

import (
	"math/bits"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/match"
)

// valueFacts is what the IR says about a value by itself.
type valueFacts struct {
	known    knownbits.Bits
	signBits int
}

func (a *Analysis) factsOf(v ir.Value) *valueFacts {
	in, ok := v.(*ir.Instr)
	if !ok {
		return a.current().opaque.get(v, func() *valueFacts { return a.findFacts(v, facts.In(a.fn)) })
	}
	known := a.notesAbout(in)
	if known.facts == nil {
		known.facts = a.findFacts(in, facts.At(in))
	}
	return known.facts
}

func (a *Analysis) findFacts(v ir.Value, q facts.Query) *valueFacts {
	known := q.Bits(v)
	switch {
	case !v.Type().IsInt():
		return &valueFacts{known.Trunc(a.widthOf(v.Type())), 1}
	case known.MinLeadingZeros() > 1: // A second search would seldom find more.
		return &valueFacts{known, known.MinLeadingZeros()}
	case match.Op(v, ir.OpPhi) != nil: // The ranges of its entries tell as much: see boundUnknown.
		return &valueFacts{known, known.MinSignBits()}
	}
	return &valueFacts{known, q.SignBits(v)}
}

// maxMergedValues bounds the entries of a phi whose ranges are united.
const maxMergedValues = 16

func (a *Analysis) boundUnknown(e *Expr, signed bool, narrow func(ranges.Range)) {
	if e.typ.IsInt() {
		narrow(facts.DeclaredRange(e.value))
	}
	phi, _ := e.value.(*ir.Instr)
	if phi != nil && (!phi.IsPhi() || a.below == nil || !e.typ.IsInt()) {
		phi = nil
	}
	if phi != nil {
		narrow(a.rangeOfShifts(phi))
	}
	about := a.factsOf(e.value)
	if !about.known.HasConflict() {
		known := about.known
		if signs := apint.HighBits(e.width, about.signBits); known.Zero.Intersects(signs) {
			known = known.WithZeros(signs)
		} else if known.One.Intersects(signs) {
			known = known.WithOnes(signs)
		}
		narrow(ranges.Inclusive(known.UMin(), known.UMax()))
		copies := about.signBits - 1
		narrow(ranges.Inclusive(apint.SignedMin(e.width).AShr(copies), apint.SignedMax(e.width).AShr(copies)))
	}
	if e.typ.IsPtr() && !signed {
		narrow(a.rangeOfObject(e))
	}
	if phi != nil && phi.NumIncoming() <= maxMergedValues {
		merged := ranges.Empty(e.width)
		for _, v := range phi.Incoming {
			if merged = merged.Union(a.below.Range(a.below.Of(v), signed)); merged.IsFull() {
				break
			}
		}
		narrow(merged)
	}
}

// rangeOfObject leaves room between a pointer and the end of the address space for the bytes that it points to.
func (a *Analysis) rangeOfObject(e *Expr) ranges.Range {
	size, _ := facts.DereferenceableBytes(a.layout, e.value)
	if size <= 1 || bits.Len64(uint64(size)) > e.width || a.layout.PointerBits(e.typ.AddrSpace()) != e.width {
		return ranges.Full(e.width)
	}
	align := apint.OneBit(e.width, min(a.TrailingZeros(e), e.width-1))
	top := apint.NewSigned(e.width, size).Not().And(align.Neg())
	if facts.In(a.fn).IsNonZero(e.value) {
		return ranges.Inclusive(align, top)
	}
	return ranges.Inclusive(apint.Zero(e.width), top)
}

// rangeOfShifts bounds a phi that is shifted in each of a bounded number of iterations.
func (a *Analysis) rangeOfShifts(phi *ir.Instr) ranges.Range {
	width := phi.Type().Bits()
	full := ranges.Full(width)
	l := a.loopOf(phi.Block())
	shift, start := a.shiftRecurrence(phi, l)
	if shift == nil {
		return full
	}
	count, ok := a.boundOnCount(l)
	if !ok || count.Limited(uint64(width)) >= uint64(width-1) {
		return full
	}
	first := a.factsOf(start).known
	total, overflow := a.factsOf(shift.Operand(1)).known.UMax().UMulOverflow(count.ZExtOrTrunc(width))
	distance := min(total.ShiftAmount(), width)
	switch {
	case overflow:
	case shift.Is(ir.OpShl):
		if distance < first.MinLeadingZeros() {
			return ranges.Inclusive(first.UMin(), first.UMax().Shl(distance))
		}
	case shift.Is(ir.OpLShr) || first.IsNonNegative():
		return ranges.Inclusive(first.UMin().LShr(distance), first.UMax())
	case first.IsNegative():
		return ranges.Inclusive(first.UMin(), first.UMax().AShr(distance))
	}
	return full
}

// shiftRecurrence returns the shift that gives a header phi of l its next value, and the first value; or nil.
func (a *Analysis) shiftRecurrence(phi *ir.Instr, l *loops.Loop) (shift *ir.Instr, start ir.Value) {
	if l == nil || !phi.IsPhi() || phi.Block() != l.Header() || phi.NumIncoming() != 2 || l.Latch() == nil {
		return nil, nil
	}
	back := phi.IncomingIndex(l.Latch())
	if shift, ok := phi.Operand(back).(*ir.Instr); ok && shift.Op().IsShift() && shift.Operand(0) == phi {
		return shift, phi.Operand(1 - back)
	}
	return nil, nil
}
