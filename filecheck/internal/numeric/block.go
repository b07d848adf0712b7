package numeric

import "github.com/lithe/lithe/filecheck/internal/source"

// Block is the content of [[#...]].
type Block struct {
	Format  Format
	Defines string // the variable that takes the matched value, if any
	Expr    *Expr  // the value to match; nil matches any
}

// Scope is the variables that a check file has mentioned so far. A name is either a string or a number.
type Scope struct {
	strings map[string]int32 // the slot of each, counted from 0
	defined []bool           // by slot: whether the string has had a definition, and not only uses
	numbers map[string]declaration
}

type declaration struct {
	format Format
	line   int // of the first definition, if that was the first mention
}

// NewScope returns a scope with no variables, and room for so many strings.
func NewScope(strings int) *Scope {
	return &Scope{strings: make(map[string]int32, strings), numbers: map[string]declaration{}}
}

// StringSlot returns the number of a string variable, by which a match finds its value without hashing its name.
func (s *Scope) StringSlot(name string) int32 {
	slot, known := s.strings[name]
	if !known {
		slot = int32(len(s.defined))
		s.strings[name], s.defined = slot, append(s.defined, false)
	}
	return slot
}

// StringSlots returns how many slots have been given out.
func (s *Scope) StringSlots() int { return len(s.defined) }

// DeclareString records the definition of a string variable, and returns its slot.
func (s *Scope) DeclareString(name source.Span) (int32, *source.Error) {
	if _, taken := s.numbers[name.String()]; taken {
		return 0, name.Fault("numeric variable with name '" + name.String() + "' already exists")
	}
	slot := s.StringSlot(name.String())
	s.defined[slot] = true
	return slot, nil
}

func (s *Scope) definesString(name string) bool {
	slot, known := s.strings[name]
	return known && s.defined[slot]
}

// ParseLegacy reads the content of [[@LINE]], [[@LINE+n]] or [[@LINE-n]].
func (s *Scope) ParseLegacy(text source.Span, line int) (*Block, *source.Error) {
	p := parser{scope: s, rest: text, line: line}
	e, err := p.legacy()
	return &Block{Format: Format{verb: 'u'}, Expr: e}, err
}

// Parse reads what follows "[[#" on a line of the check file. Line 0 stands for the command line.
func (s *Scope) Parse(text source.Span, line int) (*Block, *source.Error) {
	var b Block
	var err *source.Error
	if comma, paren := text.Index(","), text.Index("("); comma >= 0 && (paren < 0 || comma < paren) {
		if b.Format, err = parseFormat(text.Take(comma)); err != nil {
			return nil, err
		}
		text.Eat(",")
	}
	var definition source.Span
	colon := text.Index(":")
	if colon >= 0 {
		definition = text.Take(colon)
		text.Eat(":")
	}
	p := parser{scope: s, rest: text, line: line}
	if b.Expr, err = p.constraint(); err != nil {
		return nil, err
	}
	if b.Format.verb == 0 && b.Expr != nil {
		implicit, err := b.Expr.implicitFormat()
		if err != nil {
			return nil, err
		} else if implicit.verb != 0 {
			b.Format = implicit
		}
	}
	if b.Format.verb == 0 {
		b.Format.verb = 'u'
	}
	if colon >= 0 {
		b.Defines, err = s.declareNumber(definition, b.Format, line)
	}
	return &b, err
}

func (s *Scope) declareNumber(text source.Span, format Format, line int) (string, *source.Error) {
	text.SkipBlanks()
	at, err := text.TakeVariable()
	if err != nil {
		return "", err
	}
	text.SkipBlanks()
	name := at.String()
	previous, known := s.numbers[name]
	switch {
	case at.Sees("@"):
		return "", at.Fault("definition of pseudo numeric variable unsupported")
	case s.definesString(name):
		return "", at.Fault("string variable with name '" + name + "' already exists")
	case !text.Empty():
		return "", text.Fault("unexpected characters after numeric variable name")
	case !known:
		s.numbers[name] = declaration{format, line}
	case previous.format != format:
		return "", text.Fault("format different from previous variable definition")
	}
	return name, nil
}
