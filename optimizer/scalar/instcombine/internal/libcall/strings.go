package libcall

import (
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func (s *site) strings() ir.Value {
	switch s.fn {
	case libcalls.Strlen:
		return s.strlen()
	case libcalls.Strnlen:
		return s.strnlen()
	case libcalls.Strchr, libcalls.Strrchr:
		return s.strchr()
	case libcalls.Strcmp:
		return s.strcmp(noLimit)
	case libcalls.Strncmp:
		return s.strncmp()
	case libcalls.Strcpy, libcalls.Stpcpy:
		return s.strcpy(s.fn == libcalls.Stpcpy)
	case libcalls.Strncpy, libcalls.Stpncpy:
		return s.strncpy(s.fn == libcalls.Stpncpy)
	case libcalls.Strcat, libcalls.Strncat:
		return s.strcat()
	case libcalls.Strpbrk, libcalls.Strspn, libcalls.Strcspn:
		return s.span()
	case libcalls.Strstr:
		return s.strstr()
	case libcalls.Strndup:
		n, ok := s.length(s.Arg(0))
		if limit, fixed := s.number(1); ok && fixed && n <= limit {
			return s.emit(libcalls.Strdup, s.Type(), s.Arg(0))
		}
	}
	return nil
}

func (s *site) strlen() ir.Value {
	ptr := s.Arg(0)
	if n, ok := s.length(ptr); ok {
		return s.int(n)
	}
	if s.isOnlyComparedWith(s.int(0)) {
		return s.b.ZExt(s.firstByte(ptr), s.Type()) // That is zero just when the length is.
	}
	if v := s.variableLength(); v != nil {
		return v
	}
	s.accesses(1, 0)
	return nil
}

// variableLength gives the length of a choice of two constant strings, or of a tail of one.
func (s *site) variableLength() ir.Value {
	if cond, x, y, ok := match.Select(s.Arg(0)); ok {
		a, ok := s.length(x)
		if b, alsoOK := s.length(y); ok && alsoOK {
			return s.b.Select(cond, s.int(a), s.int(b))
		}
	}
	gep := match.Op(s.Arg(0), ir.OpGEP)
	if gep == nil || gep.NumOperands() != 2 || gep.SourceType() != s.Context().Int(8) {
		return nil
	}
	text, ok := facts.ConstantString(s.Layout(), gep.Operand(0))
	if !ok {
		return nil
	}
	// The offset must stay within the text. It does if the text is all of its object, or the call is undefined.
	whole, complete := facts.ConstantBytes(s.Layout(), gep.Operand(0))
	_, isStart := gep.Operand(0).(*ir.Variable)
	fillsObject := isStart && complete && len(whole) == len(text)+1
	offset := gep.Operand(1)
	known := s.q.Bits(offset)
	if !fillsObject && (!known.IsNonNegative() || known.UMax().Limited(noLimit) > uint64(len(text))) {
		return nil
	}
	return s.b.Sub(s.int(len(text)), s.b.IntCast(offset, s.Type(), true))
}

func (s *site) strnlen() ir.Value {
	limit, fixed := s.number(1)
	nonZero := s.q.IsNonZero(s.Arg(1))
	if n, ok := s.length(s.Arg(0)); ok {
		return s.intrinsic(intrinsic.UMin, s.int(n), s.Arg(1))
	}
	switch {
	case fixed && limit == 0:
		return s.int(0)
	case nonZero && s.isOnlyComparedWith(s.int(0)):
		return s.b.ZExt(s.firstByte(s.Arg(0)), s.Type())
	case fixed && limit == 1:
		first := s.firstByte(s.Arg(0))
		return s.b.ZExt(s.b.Cmp(ir.IntNE, first, ir.Zero(first.Type())), s.Type())
	case nonZero:
		s.accesses(1, 0)
	}
	return nil
}

func (s *site) strchr() ir.Value {
	ptr, last := s.Arg(0), s.fn == libcalls.Strrchr
	s.accesses(1, 0)
	text, known := s.text(0)
	c, fixed := match.Int(s.Arg(1))
	switch {
	case !last && s.isOnlyComparedWith(ptr): // Any match but at the first byte is as good as none.
		return s.b.Select(s.b.Cmp(ir.IntEQ, s.firstByte(ptr), s.char(1)), ptr, s.null())
	case known && fixed && last:
		return s.found(strings.LastIndexByte(text+"\x00", byte(c.Uint64())))
	case known && fixed:
		return s.found(strings.IndexByte(text+"\x00", byte(c.Uint64())))
	case known && last:
		return s.emit(libcalls.Memrchr, s.Type(), ptr, s.Arg(1), s.size(len(text)+1))
	case known:
		return s.emit(libcalls.Memchr, s.Type(), ptr, s.Arg(1), s.size(len(text)+1))
	case !fixed || byte(c.Uint64()) != 0:
	case s.isOnlyComparedWith(s.null()): // The terminator is always found.
		return s.b.Cast(ir.OpIntToPtr, s.size(1), s.Type())
	default:
		if n := s.emit(libcalls.Strlen, nil, ptr); n != nil {
			return s.b.PtrAdd(ptr, n, ir.InBounds)
		}
	}
	return nil
}

func (s *site) strncmp() ir.Value {
	if s.q.IsNonZero(s.Arg(2)) {
		s.accesses(1, 0, 1)
	}
	switch n, fixed := s.number(2); {
	case !fixed:
		return s.compareConstants(true)
	case n == 0:
		return s.int(0)
	case n == 1:
		return s.compareFirstBytes()
	default:
		return s.strcmp(n)
	}
}

// strcmp compares at most limit bytes, which is more than one.
func (s *site) strcmp(limit int) ir.Value {
	if s.Arg(0) == s.Arg(1) {
		return s.int(0)
	}
	a, knowsA := s.text(0)
	b, knowsB := s.text(1)
	switch {
	case knowsA && knowsB:
		return s.int(strings.Compare(a[:min(limit, len(a))], b[:min(limit, len(b))]))
	case knowsA && a == "":
		return s.b.Neg(s.b.ZExt(s.firstByte(s.Arg(1)), s.Type()))
	case knowsB && b == "":
		return s.b.ZExt(s.firstByte(s.Arg(0)), s.Type())
	}
	s.accesses(1, 0, 1)
	for i := range 2 {
		n, ok := s.length(s.Arg(i))
		if !ok {
			continue
		}
		s.accesses(n+1, i)
		n = min(n+1, limit)
		// memcmp may read on past the end of the other string, so those bytes must exist, and no sanitizer watch them.
		mayReadAll := s.q.Dereferenceable(s.Arg(1-i), int64(n), 1) && !s.Func().HasFnAttr(ir.AttrSanitizeMemory)
		if mayReadAll && match.IsOnlyComparedWithZero(s.Instr) {
			return s.emit(libcalls.Memcmp, s.Type(), s.Arg(0), s.Arg(1), s.size(n))
		}
	}
	return nil
}

// strcpy is for stpcpy too, which returns the end of the copy.
func (s *site) strcpy(returnsEnd bool) ir.Value {
	to, from := s.Arg(0), s.Arg(1)
	if to == from && !returnsEnd {
		return to
	}
	if returnsEnd && !s.HasUses() {
		return s.emit(libcalls.Strcpy, s.Type(), to, from)
	}
	n, ok := s.length(from)
	if !returnsEnd {
		s.accesses(1, 0, 1)
	}
	if !ok {
		return nil
	}
	s.accesses(n+1, 1)
	end := s.advance(to, n*btoi(returnsEnd))
	s.transfer(intrinsic.Memcpy, to, from, s.size(n+1))
	return end
}

// btoi is 1 for true and 0 for false.
func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// strncpy is for stpncpy too. Both write exactly as many bytes as they are told, and pad with zeros.
func (s *site) strncpy(returnsEnd bool) ir.Value {
	const maxPadded = 128 // the longest constant that is made for it
	to, from := s.Arg(0), s.Arg(1)
	if s.q.IsNonZero(s.Arg(2)) {
		s.accesses(1, 0, 1)
	}
	size, fixed := s.number(2)
	text, known := s.text(1)
	switch {
	case fixed && size == 0:
		return to
	case fixed && size == 1:
		first := s.firstByte(from)
		if s.b.Store(first, to, 1); returnsEnd {
			return s.b.Select(s.b.Cmp(ir.IntEQ, first, ir.Zero(first.Type())), to, s.advance(to, 1))
		}
		return to
	case !known:
		return nil
	}
	s.accesses(len(text)+1, 1)
	switch {
	case text == "":
		s.transfer(intrinsic.Memset, to, ir.Zero(s.Context().Int(8)), s.Arg(2))
		return to
	case !fixed || size > len(text)+1 && size > maxPadded:
		return nil
	case size > len(text)+1:
		from = s.newString(text + strings.Repeat("\x00", size-len(text)))
	}
	s.transfer(intrinsic.Memcpy, to, from, s.size(size))
	return s.advance(to, min(len(text), size)*btoi(returnsEnd))
}

// strcat appends a constant with strlen and memcpy. So does strncat, if its limit cuts nothing off.
func (s *site) strcat() ir.Value {
	to, from := s.Arg(0), s.Arg(1)
	limit, fixed := noLimit, true
	if s.fn == libcalls.Strncat {
		limit, fixed = s.number(2)
	}
	if s.accesses(1, 0); s.fn == libcalls.Strcat || s.q.IsNonZero(s.Arg(2)) {
		s.accesses(1, 1)
	}
	n, known := s.length(from)
	switch {
	case fixed && limit == 0, known && fixed && n == 0:
		return to
	case !fixed || !known:
		return nil
	case limit < n:
		s.accesses(n+1, 1)
		return nil
	}
	used := s.emit(libcalls.Strlen, nil, to)
	if used == nil {
		return nil
	}
	s.transfer(intrinsic.Memcpy, s.b.Name("endptr").PtrAdd(to, used, ir.InBounds), from, s.size(n+1))
	return to
}

// span is for strpbrk, strspn and strcspn.
func (s *site) span() ir.Value {
	text, knowsText := s.text(0)
	set, knowsSet := s.text(1)
	switch {
	case knowsText && (knowsSet || text == ""):
		end := 0
		for end < len(text) && (strings.IndexByte(set, text[end]) >= 0) == (s.fn == libcalls.Strspn) {
			end++
		}
		if s.fn != libcalls.Strpbrk {
			return s.int(end)
		} else if end < len(text) {
			return s.found(end)
		}
		return s.null()
	case knowsSet && set == "" && s.fn == libcalls.Strcspn:
		return s.emit(libcalls.Strlen, s.Type(), s.Arg(0))
	case knowsSet && set == "":
		return s.null()
	case knowsSet && len(set) == 1 && s.fn == libcalls.Strpbrk:
		return s.findChar(set[0])
	}
	return nil
}

func (s *site) findChar(c byte) ir.Value {
	return s.emit(libcalls.Strchr, s.Type(), s.Arg(0), ir.Int(s.intType(), int64(c)))
}

func (s *site) strstr() ir.Value {
	text, knowsText := s.text(0)
	part, knowsPart := s.text(1)
	switch {
	case s.Arg(0) == s.Arg(1), knowsPart && part == "":
		return s.Arg(0)
	case knowsText && knowsPart:
		return s.found(strings.Index(text, part))
	case knowsPart && len(part) == 1:
		return s.findChar(part[0])
	}
	s.accesses(1, 0, 1)
	return nil
}
