package libcall

import (
	"cmp"
	"strings"

	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

func (s *site) memory() ir.Value {
	switch s.fn {
	case libcalls.Memcpy, libcalls.Mempcpy, libcalls.Memmove, libcalls.Memset:
		AnnotateAccessed(s.Instr, s.Arg(2), 1+btoi(s.fn != libcalls.Memset))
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

// asIntrinsic does the work of memcpy, mempcpy, memmove or memset with the intrinsic that other passes know.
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
		isUnknown := fixed && limit.IsAllOnes() // So llvm.objectsize says.
		return size == s.Arg(room) || isUnknown || fixed && ok && n.Ule(limit)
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

// unchecked returns memcpy for __memcpy_chk.
func unchecked(fn libcalls.Func) libcalls.Func {
	return libcalls.Lookup(strings.TrimSuffix(strings.TrimPrefix(fn.String(), "__"), "_chk"))
}

func (s *site) compareFirstBytes() ir.Value {
	left := s.b.ZExt(s.firstByte(s.Arg(0)), s.Type())
	return s.b.Sub(left, s.b.ZExt(s.firstByte(s.Arg(1)), s.Type()))
}

// compareConstants compares two constant arrays for any length: the result depends on whether it reaches their first
// difference.
func (s *site) compareConstants(stopsAtZero bool) ir.Value {
	if s.Arg(0) == s.Arg(1) {
		return s.int(0)
	}
	a, isAllOfA := s.bytes(0, 2)
	b, isAllOfB := s.bytes(1, 2)
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return s.b.Select(s.stopsBefore(i), s.int(0), s.int(cmp.Compare(a[i], b[i])))
		}
		if stopsAtZero && a[i] == 0 {
			return s.int(0)
		}
	}
	// They agree as far as both are known, which is enough if the call can read no further in one of them.
	if isAllOfA && len(a) <= len(b) || isAllOfB && len(b) <= len(a) {
		return s.int(0)
	}
	return nil
}

func (s *site) memcmp() ir.Value {
	const widestIntegerBytes = 64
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
	case n <= widestIntegerBytes && s.Layout().IsLegalInt(8*n) && s.isOnlyComparedWith(s.int(0)):
		if v := s.compareAsIntegers(s.Context().Int(8 * n)); v != nil {
			return v
		}
	}
	if onlyEquality && s.fn == libcalls.Memcmp {
		return s.emit(libcalls.Bcmp, s.Type(), s.Args()...) // It need not find out which is greater.
	}
	return nil
}

// compareAsIntegers tests for equality with one load from each side, if those are aligned or constant.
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
