package libcall

import (
	"strings"

	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// output has the functions of stdio.h. Where the replacement returns something else, the result must be unused.
func (s *site) output() ir.Value {
	switch s.fn {
	case libcalls.Printf:
		return s.printf()
	case libcalls.Sprintf:
		return s.sprintf()
	case libcalls.Snprintf:
		return s.snprintf()
	case libcalls.Fprintf:
		s.coldOnStderr(0)
		return s.fprintf()
	case libcalls.Puts:
		s.accesses(1, 0)
		if text, ok := s.text(0); ok && text == "" && !s.HasUses() {
			return s.emit(libcalls.Putchar, nil, s.int('\n'))
		}
	case libcalls.Fputs:
		s.coldOnStderr(1)
		if n, ok := s.length(s.Arg(0)); ok && !s.HasUses() && !s.Func().OptimizesForSize() {
			return s.emit(libcalls.Fwrite, nil, s.Arg(0), s.size(n), s.size(1), s.Arg(1))
		}
	case libcalls.Fwrite:
		s.coldOnStderr(3)
		return s.fwrite()
	case libcalls.Fputc:
		s.coldOnStderr(1)
	case libcalls.Vfprintf:
		s.coldOnStderr(0)
	case libcalls.Perror:
		s.markCold()
	case libcalls.Exit:
		if status, ok := s.number(0); ok && status != 0 {
			s.markCold()
		}
	}
	return nil
}

func (s *site) markCold() {
	if !s.HasFnAttr(ir.AttrCold) {
		s.AddAttrs(ir.FnSlot, ir.AttrCold.Attr())
	}
}

// coldOnStderr takes a write to stderr for the report of an error, which is rare.
func (s *site) coldOnStderr(stream int) {
	if ptr, ok := match.Unary(s.Arg(stream), ir.OpLoad); ok {
		if v, ok := ptr.(*ir.Variable); ok && v.IsDeclaration() && v.Name() == "stderr" {
			s.markCold()
		}
	}
}

// printf becomes putchar or puts.
func (s *site) printf() ir.Value {
	text, known := s.text(0)
	if known && text == "" {
		return s.int(0)
	}
	literal := !strings.Contains(text, "%")
	if text == "%s" && s.NumArgs() > 1 {
		text, known = s.text(1)
		literal = true
	} else if text == "%%" {
		text, literal = "%", true
	}
	var v ir.Value
	switch {
	case !known || s.HasUses():
	case literal && text == "":
		v = s.int(0)
	case literal && len(text) == 1:
		v = s.emit(libcalls.Putchar, nil, s.int(int(text[0])))
	case literal && strings.HasSuffix(text, "\n") && s.plan(libcalls.Puts) != nil:
		v = s.emit(libcalls.Puts, nil, s.newString(text[:len(text)-1]))
	case literal:
	case text == "%c" && s.takes(1, (*ir.Type).IsInt):
		v = s.emit(libcalls.Putchar, nil, s.b.IntCast(s.Arg(1), s.Type(), false))
	case text == "%s\n" && s.takes(1, (*ir.Type).IsPtr):
		v = s.emit(libcalls.Puts, nil, s.Arg(1))
	}
	if v == nil {
		s.accesses(1, 0)
	}
	return v
}

// writeChar writes the one character of the format "%c".
func (s *site) writeChar(arg int) ir.Value {
	s.b.Store(s.b.IntCast(s.Arg(arg), s.Context().Int(8), false), s.Arg(0), 1)
	s.storeByte(0, s.advance(s.Arg(0), 1))
	return s.int(1)
}

func (s *site) sprintf() ir.Value {
	to := s.Arg(0)
	switch format, known := s.text(1); {
	case !known:
	case s.NumArgs() == 2 && !strings.Contains(format, "%"):
		s.transfer(intrinsic.Memcpy, to, s.Arg(1), s.size(len(format)+1))
		return s.int(len(format))
	case format == "%c" && s.takes(2, (*ir.Type).IsInt):
		return s.writeChar(2)
	case format == "%s" && s.takes(2, (*ir.Type).IsPtr):
		if !s.HasUses() {
			return s.emit(libcalls.Strcpy, nil, to, s.Arg(2))
		}
		if n, ok := s.length(s.Arg(2)); ok {
			s.transfer(intrinsic.Memcpy, to, s.Arg(2), s.size(n+1))
			return s.int(n)
		}
		if end := s.emit(libcalls.Stpcpy, nil, to, s.Arg(2)); end != nil {
			t := s.size(0).Type()
			written := s.b.Sub(s.b.Cast(ir.OpPtrToInt, end, t), s.b.Cast(ir.OpPtrToInt, to, t))
			return s.b.IntCast(written, s.Type(), false)
		}
	}
	s.accesses(1, 0, 1)
	return nil
}

// snprintf writes as much of a constant as there is room for, and returns the whole length.
func (s *site) snprintf() ir.Value {
	room, fixed := s.number(1)
	text, known := s.text(2)
	from := s.Arg(2)
	switch {
	case !fixed || !known || uint64(room) >= 1<<(s.Type().Bits()-1):
		known = false // POSIX makes room beyond INT_MAX an error.
	case text == "%c" && s.NumArgs() == 4 && s.takes(3, (*ir.Type).IsInt):
		if room > 1 {
			return s.writeChar(3)
		}
		text = "?" // Only its length matters, since there is no room for it.
	case text == "%s" && s.NumArgs() == 4:
		from = s.Arg(3)
		text, known = s.text(3)
	default:
		known = s.NumArgs() == 3 && !strings.Contains(text, "%")
	}
	switch {
	case !known:
		if s.q.IsNonZero(s.Arg(1)) {
			s.accesses(1, 0)
		}
		return nil
	case room > len(text):
		s.transfer(intrinsic.Memcpy, s.Arg(0), from, s.size(len(text)+1))
	case room > 0:
		s.transfer(intrinsic.Memcpy, s.Arg(0), from, s.size(room-1))
		s.storeByte(0, s.advance(s.Arg(0), room-1))
	}
	return s.int(len(text))
}

func (s *site) fprintf() ir.Value {
	switch format, known := s.text(1); {
	case !known || s.HasUses():
	case s.NumArgs() == 2 && !strings.Contains(format, "%"):
		return s.emit(libcalls.Fwrite, nil, s.Arg(1), s.size(len(format)), s.size(1), s.Arg(0))
	case format == "%c" && s.takes(2, (*ir.Type).IsInt):
		return s.emit(libcalls.Fputc, nil, s.b.IntCast(s.Arg(2), s.Type(), true), s.Arg(0))
	case format == "%s" && s.takes(2, (*ir.Type).IsPtr):
		return s.emit(libcalls.Fputs, nil, s.Arg(2), s.Arg(0))
	}
	return nil
}

// fwrite of nothing does nothing, and of one byte is fputc.
func (s *site) fwrite() ir.Value {
	size, ok := s.number(1)
	n, alsoOK := s.number(2)
	switch {
	case !ok || !alsoOK:
	case size == 0 || n == 0:
		return s.int(0)
	case size == 1 && n == 1 && !s.HasUses() && s.plan(libcalls.Fputc) != nil:
		return s.emit(libcalls.Fputc, nil, s.b.SExt(s.firstByte(s.Arg(0)), s.intType()), s.Arg(3))
	}
	return nil
}
