package libcall

import (
	"math/big"
	"strings"

	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

func (s *site) integers() ir.Value {
	b, yes := s.b, s.Context().True()
	like := func(n int64) ir.Value { return ir.Int(s.Arg(0).Type(), n) }
	switch s.fn {
	case libcalls.Abs, libcalls.Labs, libcalls.Llabs:
		if s.Arg(0).Type() == s.Type() {
			return s.intrinsic(intrinsic.Abs, s.Arg(0), yes) // In C, that of the least value is undefined.
		}
	case libcalls.Ffs, libcalls.Ffsl, libcalls.Ffsll:
		position := b.IntCast(b.Add(s.intrinsic(intrinsic.Cttz, s.Arg(0), yes), like(1)), s.Type(), false)
		return b.Select(b.Cmp(ir.IntNE, s.Arg(0), like(0)), position, s.int(0))
	case libcalls.Fls:
		zeros := s.intrinsic(intrinsic.Ctlz, s.Arg(0), s.Context().False())
		return b.IntCast(b.Sub(like(int64(zeros.Type().Bits())), zeros), s.Type(), false)
	case libcalls.Isdigit:
		return b.ZExt(b.Cmp(ir.IntULT, b.Sub(s.Arg(0), like('0')), like(10)), s.Type())
	case libcalls.Isascii:
		return b.ZExt(b.Cmp(ir.IntULT, s.Arg(0), like(128)), s.Type())
	case libcalls.Toascii:
		return b.And(s.Arg(0), like(0x7f))
	case libcalls.Atoi, libcalls.Atol, libcalls.Atoll:
		return s.parsed(10, true)
	case libcalls.Strtol, libcalls.Strtoll, libcalls.Strtoul, libcalls.Strtoull:
		return s.strtol()
	}
	return nil
}

// keepsNoPointer notes that a conversion with no end pointer does not capture its string.
func (s *site) keepsNoPointer() {
	if ir.IsZero(s.Arg(1)) {
		s.AddAttrs(0, ir.CapturesAttr(ir.Captures{}))
	}
}

func (s *site) strtol() ir.Value {
	s.keepsNoPointer()
	base, fixed := s.number(2)
	end := s.Arg(1)
	if !fixed || !ir.IsZero(end) && !s.q.IsNonZero(end) {
		return nil // Whether the end is stored must be known.
	}
	v := s.parsed(base, s.fn == libcalls.Strtol || s.fn == libcalls.Strtoll)
	if text, _ := s.text(0); v != nil && !ir.IsZero(end) {
		s.b.Store(s.advance(s.Arg(0), len(text)), end, 0)
	}
	return v
}

// parsed converts a constant string that is all one number, within the range of the result.
func (s *site) parsed(base int, signed bool) ir.Value {
	text, ok := s.text(0)
	if !ok || base == 1 || base > 36 {
		return nil
	}
	text, negative := strings.CutPrefix(strings.TrimLeft(text, " \t\n\v\f\r"), "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	switch {
	case (base == 0 || base == 16) && strings.HasPrefix(strings.ToLower(text), "0x"):
		base, text = 16, text[2:]
	case base == 0 && strings.HasPrefix(text, "0"):
		base = 8
	case base == 0:
		base = 10
	}
	n, ok := new(big.Int).SetString(text, base)
	if !ok || text[0] == '+' || text[0] == '-' {
		return nil
	}
	width := s.Type().Bits()
	result := apint.FromBig(width, n)
	if negative {
		result = result.Neg()
	}
	if n.BitLen() > width || signed && !result.IsZero() && result.IsNegative() != negative {
		return nil // It would set errno.
	}
	return ir.IntOf(s.Type(), result)
}
