package asm

// ref is the name or number of a value, type or block, and where it was written.
type ref struct {
	name     string // the digits, if it is numbered
	id       uint32
	numbered bool
	pos      int
}

// ref returns the current token as a reference, and consumes it.
func (l *lexer) ref() ref {
	r := ref{name: l.text, pos: l.pos}
	if l.kind == tokLocalID || l.kind == tokGlobalID || l.kind == tokLabelID || l.kind == tokMDID {
		r.id, r.numbered = uint32(l.num), true
	}
	l.next()
	return r
}

// scope finds things by name or number. Numbers may have gaps.
type scope[T comparable] struct {
	named  map[string]T
	dense  []T
	sparse map[uint32]T
	limit  uint32 // numbers from here on are sparse, so that one large number costs no large table
	nextID uint32
}

func (s *scope[T]) get(r ref) T {
	switch {
	case !r.numbered:
		return s.named[r.name]
	case int(r.id) < len(s.dense):
		return s.dense[r.id]
	}
	return s.sparse[r.id]
}

func (s *scope[T]) set(r ref, v T) {
	switch {
	case !r.numbered:
		if s.named == nil {
			s.named = map[string]T{}
		}
		s.named[r.name] = v
	case r.id >= s.limit:
		if s.sparse == nil {
			s.sparse = map[uint32]T{}
		}
		s.sparse[r.id] = v
	case int(r.id) < len(s.dense):
		s.dense[r.id] = v
	default:
		s.dense = append(append(s.dense, make([]T, int(r.id)-len(s.dense))...), v)
	}
}

// number gives a definition without a name the next number, and checks that numbers rise.
func (s *scope[T]) number(r ref, what, sigil string) ref {
	if !r.numbered {
		if r.name != "" {
			return r
		}
		r.id, r.numbered = s.nextID, true
	}
	if r.id < s.nextID {
		failAt(r.pos, "%s expected to be numbered '%s%d' or greater", what, sigil, s.nextID)
	}
	s.nextID = r.id + 1
	return r
}

// reset empties the scope, in time proportional to what it held.
func (s *scope[T]) reset(limit int) {
	const worthKeeping = 256
	if len(s.named) > worthKeeping {
		s.named = nil
	}
	clear(s.named)
	s.dense, s.sparse, s.limit, s.nextID = s.dense[:0], nil, uint32(limit), 0
}

// valueName returns the name that the IR keeps: none for a numbered value.
func (r ref) valueName() string {
	if r.numbered {
		return ""
	}
	return r.name
}
