package libcall

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// This file has the functions that search memory for a byte: memchr, memrchr and memccpy.

// searchFirstByte is a search that looks at no other byte.
func (s *site) searchFirstByte() ir.Value {
	return s.b.Select(s.b.Cmp(ir.IntEQ, s.firstByte(s.Arg(0)), s.char(1)), s.Arg(0), s.null())
}

// stopsBefore and reaches test whether the length, which is argument 2, takes in byte i.
func (s *site) stopsBefore(i int) ir.Value {
	return s.b.Cmp(ir.IntULE, s.Arg(2), ir.Int(s.Arg(2).Type(), int64(i)))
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
	data, known := s.bytes(0, 2)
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
		return s.b.Select(s.stopsBefore(i), s.null(), s.found(i))
	}
	if v := s.searchTwoRuns(data); v != nil {
		return v
	}
	if fixed && s.isOnlyComparedWith(s.null()) && !s.Func().OptimizesForSize() {
		return s.memberOf(data)
	}
	return nil
}

// searchTwoRuns handles data with at most two runs of equal bytes, in which only the start of each can be found.
func (s *site) searchTwoRuns(data string) ir.Value {
	second := 1
	for second < len(data) && data[second] == data[0] {
		second++
	}
	if strings.Count(data[second:], data[len(data)-1:]) != len(data)-second {
		return nil
	}
	c, otherwise := s.char(1), s.null()
	if second < len(data) {
		otherwise = s.b.Select(s.b.And(s.isChar(c, data[second]), s.reaches(second)), s.found(second), otherwise)
	}
	matches := s.isChar(c, data[0])
	return s.b.Select(s.b.And(s.reaches(0), matches), s.Arg(0), otherwise)
}

// memberOf tests whether the character is in a set, which must fit the bits of one register.
// The result is 1 or null, which will do where it is only compared with null.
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
	data, known := s.bytes(0, 2)
	switch {
	case fixed && n == 0, known && data == "":
		return s.null()
	case fixed && n == 1:
		return s.searchFirstByte()
	case !known || fixed && n > len(data):
		return nil
	}
	if c, ok := match.Int(s.Arg(1)); ok {
		i := strings.LastIndexByte(data, byte(c.Uint64()))
		if i < 0 || fixed {
			return s.found(i)
		}
		if isOnlyMatch := strings.IndexByte(data, data[i]) == i; isOnlyMatch {
			return s.b.Select(s.stopsBefore(i), s.null(), s.found(i))
		}
	}
	// Among equal bytes, a match is the last one.
	if strings.Count(data, data[:1]) != len(data) {
		return nil
	}
	found := s.b.LogicalAnd(s.reaches(0), s.isChar(s.char(1), data[0]))
	last := s.b.PtrAdd(s.Arg(0), s.b.Sub(s.Arg(2), ir.Int(s.Arg(2).Type(), 1)), ir.InBounds)
	return s.b.Select(found, last, s.null())
}

// memccpy copies a constant up to and including the byte at which it stops.
func (s *site) memccpy() ir.Value {
	n, fixed := s.number(3)
	data, known := s.bytes(1, 3)
	stop, knowsStop := match.Int(s.Arg(2))
	if fixed && n == 0 || !s.HasUses() && s.Arg(0) == s.Arg(1) {
		return s.null()
	}
	if !fixed || !known || !knowsStop {
		return nil
	}
	end := strings.IndexByte(data, byte(stop.Uint64())) + 1
	if end > 0 {
		s.transfer(intrinsic.Memcpy, s.Arg(0), s.Arg(1), ir.Int(s.Arg(3).Type(), int64(end)))
		return s.found(end)
	}
	if n > len(data) {
		return nil
	}
	s.transfer(intrinsic.Memcpy, s.Arg(0), s.Arg(1), s.Arg(3))
	return s.null()
}
