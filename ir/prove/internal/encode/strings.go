package encode

import "github.com/lithe/lithe/ir/prove/internal/term"

// The models here read as little as C allows, so each is one of the things that the function may do. That is all a
// proof needs of the old function, but too little for the new one, and for a counterexample. They are tried only
// after the call as an unknown one has given no proof, since a string of unknown length would be a loop.

// foldedModels returns the functions whose calls an optimizer computes or expands.
func foldedModels() map[string]libraryFunction {
	return map[string]libraryFunction{
		"memchr":  {"ppiz", false, (*side).memchr},
		"memrchr": {"ppiz", false, (*side).memchr},
		"strchr":  {"ppi", false, (*side).strchr},
		"strrchr": {"ppi", false, (*side).strchr},
		"strcmp":  {"ipp", false, (*side).strcmp},
		"strncmp": {"ippz", false, (*side).strcmp},
		"strnlen": {"zpz", false, (*side).strnlen},
		"strcpy":  {"ppp", true, (*side).strcpy},
		"stpcpy":  {"ppp", true, (*side).strcpy},
		"mempcpy": {"pppz", true, (*side).mempcpy},
		"isdigit": {"ii", false, isAmong('0', '9')},
		"isascii": {"ii", false, isAmong(0, maxASCII)},
		"toascii": {"ii", false, (*side).toascii},
	}
}

const maxASCII = 127

func (s *side) character(ptr scalar, offset int64) *term.Term {
	return s.requireDefined(value{s.byteAt(ptr, offset)})[0].bits
}

func (x scalar) advanced(offset *term.Term) scalar {
	x.bits = x.bits.Add(offset)
	return x
}

// memchr is memrchr too, which starts at the end.
func (s *side) memchr(c *site) value {
	ptr, wanted, n := s.definedArg(c, 0), s.definedArg(c, 1).bits.Trunc(8), s.definedArg(c, 2).bits
	found, direction := s.zero(c.in.Type()), int64(1)
	if c.callee.Name() == "memrchr" {
		ptr, direction = ptr.advanced(n.Plus(-1)), -1
	}
	s.scan(n.NonZero(), func(i int64) *term.Term {
		matches := s.character(ptr, direction*i).Eq(wanted)
		found = choose(s.reached.And(matches), ptr.advanced(n.Int(direction*i)), found)
		return matches.Not().And(n.Int(i + 1).Ult(n))
	})
	return value{found}
}

// strchr is strrchr too. The terminator can be what is looked for.
func (s *side) strchr(c *site) value {
	ptr, wanted, found := s.definedArg(c, 0), s.definedArg(c, 1).bits.Trunc(8), s.zero(c.in.Type())
	s.scan(s.yes, func(i int64) *term.Term {
		x := s.character(ptr, i)
		found = choose(s.reached.And(x.Eq(wanted)), ptr.advanced(ptr.bits.Int(i)), found)
		return x.NonZero().And(s.Bool(c.callee.Name() == "strchr").And(x.Eq(wanted)).Not())
	})
	return value{found}
}

// strcmp is strncmp too.
func (s *side) strcmp(c *site) value {
	left, right := s.definedArg(c, 0), s.definedArg(c, 1)
	limit := left.bits.Int(-1)
	if len(c.args) > 2 {
		limit = s.definedArg(c, 2).bits
	}
	isLess, differs := s.no, s.no
	s.scan(limit.NonZero(), func(i int64) *term.Term {
		x, y := s.character(left, i), s.character(right, i)
		isLess, differs = s.reached.Ite(x.Ult(y), isLess), s.reached.Ite(x.Ne(y), differs)
		return x.Eq(y).And(x.NonZero(), limit.Int(i+1).Ult(limit))
	})
	return value{s.plain(s.order(c.in.Type().Bits(), differs, isLess))}
}

func (s *side) strnlen(c *site) value {
	ptr, limit := s.definedArg(c, 0), s.definedArg(c, 1).bits
	length := limit
	s.scan(limit.NonZero(), func(i int64) *term.Term {
		ends := s.character(ptr, i).IsZero()
		length = s.reached.And(ends).Ite(limit.Int(i), length)
		return ends.Not().And(limit.Int(i + 1).Ult(limit))
	})
	return value{s.plain(length)}
}

// strcpy is stpcpy too, which returns the end of the copy.
func (s *side) strcpy(c *site) value {
	to, from := s.definedArg(c, 0), s.definedArg(c, 1)
	length := s.stringLength(from)
	if s.copyBytes(to, from, s.plain(length.Plus(1)), false); c.callee.Name() == "stpcpy" {
		return value{to.advanced(length)}
	}
	return value{to}
}

func (s *side) mempcpy(c *site) value {
	to, n := s.definedArg(c, 0), s.definedArg(c, 2)
	s.copyBytes(to, c.args[1][0], n, false)
	return value{to.advanced(n.bits)}
}

func isAmong(first, last int64) model {
	return func(s *side, c *site) value {
		x := s.definedArg(c, 0).bits
		return value{s.plain(x.Plus(-first).Ule(x.Int(last - first)).ZExt(c.in.Type().Bits()))}
	}
}

func (s *side) toascii(c *site) value {
	x := s.definedArg(c, 0).bits
	return value{s.plain(x.And(x.Int(maxASCII)).ZExt(c.in.Type().Bits()))}
}
