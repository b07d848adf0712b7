package filecheck

import (
	"fmt"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// Kind is the sort of a directive.
type Kind uint8

// The kinds of directive.
const (
	Plain Kind = iota // CHECK and CHECK-COUNT-n
	Next
	Same
	Empty
	Not
	DAG
	Label
	EOF // the end of the input, which closes a trailing CHECK-DAG or CHECK-NOT
)

// String returns the kind's suffix without its hyphen, such as "NEXT", or "CHECK" for [Plain].
func (k Kind) String() string { return kindNames[k] }

var kindNames = [...]string{"CHECK", "NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL", "EOF"}

func (k Kind) matchesInOrder() bool { return k != DAG && k != Not }

// Position is a place in a file. Lines and columns count from 1, and columns count bytes after runs of
// blanks have been collapsed, as in LLVM.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Span is a piece of a check file or of an input.
type Span struct{ span source.Span }

// Text returns the span's bytes.
func (s Span) Text() string { return s.span.String() }

// Start returns the position of the first byte.
func (s Span) Start() Position { return position(s.span.File, s.span.Start) }

// End returns the position after the last byte.
func (s Span) End() Position { return position(s.span.File, s.span.End) }

func position(f *source.File, offset int) Position {
	line, column := f.Locate(offset)
	return Position{f.Name, line, column}
}

// Directive is one line of a check file, or one implicit CHECK-NOT.
type Directive struct {
	Kind     Kind
	Literal  bool // has the {LITERAL} modifier
	Implicit bool // comes from [Options.ImplicitNot]
	Count    int  // the n of CHECK-COUNT-n, else 1
	Prefix   string
	Pattern  Span // the text after the colon
	pieces   []piece
	operands *operands
}

// Name returns the directive as messages call it, such as "CHECK-NEXT".
func (d *Directive) Name() string {
	name := d.Prefix
	switch {
	case d.Kind == EOF:
		return "implicit EOF"
	case d.Count > 1:
		name += "-COUNT"
	case d.Kind != Plain:
		name += "-" + d.Kind.String()
	}
	if d.Literal {
		name += "{LITERAL}"
	}
	return name
}

// Variable is a mention of a variable in a pattern.
type Variable struct {
	Name    string
	Defines bool // takes its value from the match; otherwise the pattern reads it
	Numeric bool
}

// Variables lists the variables that the pattern defines or reads, from left to right.
func (d *Directive) Variables() []Variable {
	var variables []Variable
	for _, p := range d.pieces {
		switch p.kind {
		case openStringPiece, stringPiece, backRefPiece:
			variables = append(variables, Variable{Name: d.text(p), Defines: p.kind == openStringPiece})
		case openNumberPiece:
			variables = append(variables, Variable{Name: d.number(p).Defines, Defines: true, Numeric: true})
		case numberPiece:
			for _, name := range d.number(p).Expr.Variables(nil) {
				variables = append(variables, Variable{Name: name.String(), Numeric: true})
			}
		}
	}
	return variables
}

// Regexes lists the regular expressions written in the pattern, in {{...}} and [[NAME:...]].
func (d *Directive) Regexes() []Span {
	var regexes []Span
	for _, p := range d.pieces {
		if p.kind == regexPiece && p.length > 0 {
			regexes = append(regexes, Span{d.locate(p)})
		}
	}
	return regexes
}
