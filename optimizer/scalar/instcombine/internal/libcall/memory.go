package libcall

import (
	"cmp"
	"strings"

	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func (s *site) memory() ir.Value {
	switch s.fn {
	case libcalls.Memcpy, libcalls.Mempcpy, libcalls.Memmove, libcalls.Memset:
		AnnotateAccessed(s.Instr, s.Arg(2), 1+count(s.fn != libcalls.Memset))
		return s.asIntrinsic(s.fn)
	case libcalls.Bcopy:
		return s.transfer(intrinsic.Memmove, s.Arg(1), s.Arg(0), s.Arg(2))
	case libcalls.Memcmp, libcalls.Bcmp:
		return s.memcmp()
	case libcalls.Memchr:
		return s.memchr()
	case libcalls.Memrchr:
		return s.memrchr()
	case libcalls.Memccpy:
		return s.memccpy()
	case libcalls.Realloc:
		if ir.IsZero(s.Arg(0)) {
			return s.emit(libcalls.Malloc, s.Type(), s.Arg(1))
		}
	}
	return nil
}

func (s *site) asIntrinsic(fn libcalls.Func) ir.Value {
	switch fn {
	case libcalls.Memset:
		s.transfer(intrinsic.Memset, s.Arg(0), s.char(1), s.Arg(2))
	case libcalls.Memmove:
		s.transfer(intrinsic.Memmove, s.Arg(0), s.Arg(1), s.Arg(2))
	default:
		s.transfer(intrinsic.Memcpy, s.Arg(0), s.Arg(1), s.Arg(2))
	}
	if fn == libcalls.Mempcpy {
		return s.b.PtrAdd(s.Arg(0), s.Arg(2), ir.InBounds)
	}
	return s.Arg(0)
}

// fortified drops the check of a __*_chk function if the object's size is unknown or large enough.
func (s *site) fortified() ir.Value {
	room := s.NumArgs() - 1
	fits := func(size ir.Value) bool {
		n, ok := match.Int(size)
		limit, fixed := match.Int(s.Arg(room))
		return size == s.Arg(room) || fixed && (limit.IsAllOnes() || ok && n.Ule(limit))
	}
	stringFits := func(i int) bool {
		n, ok := s.length(s.Arg(i))
		return match.IsAllOnes(s.Arg(room)) || ok && fits(ir.Int(s.Arg(room).Type(), int64(n+1)))
	}
	var plain libcalls.Func
	switch s.fn {
	case libcalls.MemcpyChk, libcalls.MemmoveChk, libcalls.MemsetChk, libcalls.MempcpyChk:
		if fits(s.Arg(2)) {
			return s.asIntrinsic(unchecked(s.fn))
		}
	case libcalls.StrncpyChk, libcalls.StpncpyChk:
		if fits(s.Arg(2)) {
			plain = unchecked(s.fn)
		}
	case libcalls.StrcpyChk, libcalls.StpcpyChk, libcalls.StrlenChk:
		if stringFits(room - 1) {
			plain = unchecked(s.fn)
		}
	}
	if plain == libcalls.None {
		return nil
	}
	return s.emit(plain, s.Type(), s.Args()[:room]...)
}

func unchecked(fn libcalls.Func) libcalls.Func {
	return libcalls.Lookup(strings.TrimSuffix(strings.TrimPrefix(fn.String(), "__"), "_chk"))
}

func (s *site) compareFirstBytes() ir.Value {
	left := s.b.ZExt(s.firstByte(s.Arg(0)), s.Type())
	return s.b.Sub(left, s.b.ZExt(s.firstByte(s.Arg(1)), s.Type()))
}

// compareConstants compares two constant arrays for any length: the result depends on whether it reaches their first difference.
func (s *site) compareConstants(stopsAtZero bool) ir.Value {
	if s.Arg(0) == s.Arg(1) {
		return s.int(0)
	}
	a, ok := s.bytes(0)
	b, alsoOK := s.bytes(1)
	if !ok || !alsoOK {
		return nil
	}
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return s.b.Select(s.b.Cmp(ir.IntULE, s.Arg(2), ir.Int(s.Arg(2).Type(), int64(i))), s.int(0), s.int(cmp.Compare(a[i], b[i])))
		}
		if stopsAtZero && a[i] == 0 {
			break
		}
	}
	return s.int(0)
}

func (s *site) memcmp() ir.Value {
	AnnotateAccessed(s.Instr, s.Arg(2), 2)
	if v := s.compareConstants(false); v != nil {
		return v
	}
	onlyEquality := s.fn == libcalls.Bcmp || s.isOnlyComparedWith(s.int(0))
	switch n, fixed := s.number(2); {
	case !fixed:
	case n == 0:
		return s.int(0)
	case n == 1:
		return s.compareFirstBytes()
	case n <= 64 && s.Layout().IsLegalInt(8*n) && s.isOnlyComparedWith(s.int(0)):
		if v := s.compareAsIntegers(s.Context().Int(8 * n)); v != nil {
			return v
		}
	}
	if onlyEquality && s.fn == libcalls.Memcmp {
		return s.emit(libcalls.Bcmp, s.Type(), s.Args()...)
	}
	return nil
}

func (s *site) compareAsIntegers(t *ir.Type) ir.Value {
	var sides [2]ir.Value
	for i := range sides {
		if k, ok := s.Arg(i).(ir.Constant); ok {
			sides[i] = fold.Load(s.Layout(), t, k)
		}
		if sides[i] == nil && s.q.Align(s.Arg(i)) < s.Layout().PreferredAlign(t) {
			return nil
		}
	}
	for i := range sides {
		if sides[i] == nil {
			sides[i] = s.b.Load(t, s.Arg(i), 0)
		}
	}
	return s.b.ZExt(s.b.Cmp(ir.IntNE, sides[0], sides[1]), s.Type())
}

// searchFirstByte is a search that looks at no other byte.
func (s *site) searchFirstByte() ir.Value {
	return s.b.Select(s.b.Cmp(ir.IntEQ, s.firstByte(s.Arg(0)), s.char(1)), s.Arg(0), s.null())
}

func (s *site) reaches(i int) ir.Value {
	return s.b.Cmp(ir.IntUGT, s.Arg(2), ir.Int(s.Arg(2).Type(), int64(i)))
}

func (s *site) isChar(v ir.Value, c byte) ir.Value {
	return s.b.Cmp(ir.IntEQ, v, ir.Int(v.Type(), int64(c)))
}

func (s *site) memchr() ir.Value {
	nonZero := s.q.IsNonZero(s.Arg(2))
	if nonZero {
		s.accesses(1, 0)
	}
	n, fixed := s.number(2)
	data, known := s.bytes(0)
	c, knowsChar := match.Int(s.Arg(1))
	switch {
	case fixed && n == 0, known && data == "":
		return s.null()
	case fixed && n == 1, nonZero && s.isOnlyComparedWith(s.Arg(0)):
		return s.searchFirstByte()
	case !known:
		return nil
	case knowsChar:
		i := strings.IndexByte(data, byte(c.Uint64()))
		if i < 0 {
			return s.null()
		}
		return s.b.Select(s.b.Not(s.reaches(i)), s.null(), s.found(i))
	case fixed:
		data = data[:min(n, len(data))]
	}
	// With at most two runs of equal bytes, only the start of each can be found.
	second := 1
	for second < len(data) && data[second] == data[0] {
		second++
	}
	if strings.Count(data[second:], data[len(data)-1:]) == len(data)-second {
		c, otherwise := s.char(1), s.null()
		if second < len(data) {
			otherwise = s.b.Select(s.b.And(s.isChar(c, data[second]), s.reaches(second)), s.found(second), otherwise)
		}
		matches := s.isChar(c, data[0])
		return s.b.Select(s.b.And(s.reaches(0), matches), s.Arg(0), otherwise)
	}
	if fixed && s.isOnlyComparedWith(s.null()) && !s.Func().OptimizesForSize() {
		return s.memberOf(data)
	}
	return nil
}

// memberOf tests whether the character is in a set, which must fit the bits of one register.
func (s *site) memberOf(set string) ir.Value {
	width := 8
	for i := range len(set) {
		for int(set[i]) >= width {
			width *= 2
		}
	}
	if width > s.Layout().LargestLegalInt() {
		return nil
	}
	t, members := s.Context().Int(width), apint.Zero(width)
	for i := range len(set) {
		members = members.SetBit(int(set[i]))
	}
	c := s.b.And(s.b.IntCast(s.Arg(1), t, false), ir.Int(t, 0xff))
	within := s.b.Cmp(ir.IntULT, c, ir.Int(t, int64(width)))
	isMember := s.b.Cmp(ir.IntNE, s.b.And(s.b.Shl(ir.Int(t, 1), c), ir.IntOf(t, members)), ir.Zero(t))
	return s.b.Cast(ir.OpIntToPtr, s.b.LogicalAnd(within, isMember), s.Type())
}

func (s *site) memrchr() ir.Value {
	AnnotateAccessed(s.Instr, s.Arg(2), 1)
	n, fixed := s.number(2)
	data, known := s.bytes(0)
	switch {
	case fixed && n == 0, known && data == "":
		return s.null()
	case fixed && n == 1:
		return s.searchFirstByte()
	case !known || fixed && n > len(data):
		return nil
	case fixed:
		data = data[:n]
	}
	if c, ok := match.Int(s.Arg(1)); ok {
		i := strings.LastIndexByte(data, byte(c.Uint64()))
		if i < 0 || fixed {
			return s.found(i)
		}
		if strings.IndexByte(data, data[i]) == i {
			return s.b.Select(s.b.Not(s.reaches(i)), s.null(), s.found(i))
		}
	}
	if strings.Count(data, data[:1]) != len(data) {
		return nil
	}
	found := s.b.LogicalAnd(s.reaches(0), s.isChar(s.char(1), data[0]))
	return s.b.Select(found, s.b.PtrAdd(s.Arg(0), s.b.Sub(s.Arg(2), ir.Int(s.Arg(2).Type(), 1)), ir.InBounds), s.null())
}

func (s *site) memccpy() ir.Value {
	n, fixed := s.number(3)
	data, known := s.bytes(1)
	stop, knowsStop := match.Int(s.Arg(2))
	if fixed && n == 0 || !s.HasUses() && s.Arg(0) == s.Arg(1) {
		return s.null()
	}
	if !fixed || !known || !knowsStop {
		return nil
	}
	end := strings.IndexByte(data, byte(stop.Uint64())) + 1
	if end > 0 && end <= n {
		s.transfer(intrinsic.Memcpy, s.Arg(0), s.Arg(1), ir.Int(s.Arg(3).Type(), int64(end)))
		return s.found(end)
	}
	if n > len(data) {
		return nil
	}
	s.transfer(intrinsic.Memcpy, s.Arg(0), s.Arg(1), s.Arg(3))
	return s.null()
}
