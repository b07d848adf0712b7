package filecheck

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// scanner finds the directives of a check file.
type scanner struct {
	rest     source.Span
	prefixes []prefixSearch
}

type prefixSearch struct {
	text    string
	comment bool
	next    int // the offset of its next occurrence, or the end of the file
}

func newScanner(file *source.File, checks, comments []string) *scanner {
	s := &scanner{rest: file.Span(0, len(file.Text))}
	for _, text := range checks {
		s.prefixes = append(s.prefixes, prefixSearch{text: text, next: -1})
	}
	for _, text := range comments {
		s.prefixes = append(s.prefixes, prefixSearch{text: text, comment: true, next: -1})
	}
	return s
}

func isPrefixByte(c byte) bool { return source.IsNameByte(c) || c == '-' }

// nearestPrefix returns the prefix that occurs first, and the longest of those, or nil.
func (s *scanner) nearestPrefix() *prefixSearch {
	var nearest *prefixSearch
	for i := range s.prefixes {
		p := &s.prefixes[i]
		if p.next < s.rest.Start {
			p.next = s.rest.End
			if skip := s.rest.Index(p.text); skip >= 0 {
				p.next = s.rest.Start + skip
			}
		}
		if p.next < s.rest.End && (nearest == nil || p.precedes(nearest)) {
			nearest = p
		}
	}
	return nearest
}

func (p *prefixSearch) precedes(other *prefixSearch) bool {
	return p.next < other.next || p.next == other.next && len(p.text) > len(other.text)
}

// next fills in d, with its pattern not yet trimmed or parsed, and returns the place of its prefix.
// It finds none at the end of the file, or at an error.
func (s *scanner) next(d *Directive) (at source.Span, found bool, err *source.Error) {
	for p := s.nearestPrefix(); p != nil; p = s.nearestPrefix() {
		startsWord := p.next == 0 || !isPrefixByte(s.rest.File.Text[p.next-1])
		s.rest.Start = p.next + len(p.text)
		at, after := s.rest.File.Span(p.next, p.next), s.rest
		if startsWord && p.comment && after.Sees(":") {
			s.takeLine()
		} else if startsWord && !p.comment {
			*d = Directive{Prefix: p.text, Count: 1}
			if found, err := readSuffix(d, at, &after); err != nil {
				return at, false, err
			} else if found {
				s.rest = after
				d.Pattern.span = s.takeLine()
				return at, true, nil
			}
		}
		s.rest.TakeWhile(isPrefixByte)
	}
	return s.rest, false, nil
}

func (s *scanner) takeLine() source.Span {
	return s.rest.TakeWhile(func(c byte) bool { return c != '\n' && c != '\r' })
}

// readSuffix reads from the end of the prefix to the colon, and reports whether that makes a directive.
func readSuffix(d *Directive, at source.Span, rest *source.Span) (found bool, err *source.Error) {
	underscore := rest.Eat("_")
	if underscore || rest.Eat("-") {
		found, err = readKind(d, rest)
		found = found && err == nil && readModifiers(d, rest)
	} else {
		found = readModifiers(d, rest)
	}
	if underscore && (found || err != nil) {
		return false, at.Fault("misspelled directive '" + at.File.Text[at.Start:rest.Start] + "'")
	}
	return found, err
}

// notCombinations look like directives, so they are refused and not passed over.
var notCombinations = [...]string{
	"DAG-NOT:", "NOT-DAG:", "NEXT-NOT:", "NOT-NEXT:", "SAME-NOT:", "NOT-SAME:", "EMPTY-NOT:", "NOT-EMPTY:",
}

func readKind(d *Directive, rest *source.Span) (bool, *source.Error) {
	if rest.Eat("COUNT-") {
		number := *rest
		number.Eat("-")
		number.TakeWhile(source.IsDigit)
		count, err := strconv.ParseInt(rest.File.Text[rest.Start:number.Start], 10, 64)
		if err == nil {
			*rest = number
		}
		inRange, ended := count >= 1 && count <= math.MaxInt32, rest.Sees(":") || rest.Sees("{")
		if err != nil || !inRange || !ended {
			return false, rest.Fault("invalid count in -COUNT specification on prefix '" + d.Prefix + "'")
		}
		d.Count = int(count)
		return true, nil
	}
	after := *rest
	suffix := after.TakeWhile(isPrefixByte).String()
	for kind := Next; kind <= Label; kind++ {
		if suffix == kind.String() {
			d.Kind, *rest = kind, after
			return true, nil
		}
	}
	if slices.ContainsFunc(notCombinations[:], rest.Sees) {
		return false, rest.Fault("unsupported -NOT combo on prefix '" + d.Prefix + "'")
	}
	return false, nil
}

func readModifiers(d *Directive, rest *source.Span) bool {
	if !rest.Eat("{") {
		return rest.Eat(":")
	}
	isSpace := func(c byte) bool { return strings.IndexByte(" \t\n\v\f\r", c) >= 0 }
	for more := true; more; more = rest.Eat(",") {
		if rest.TakeWhile(isSpace); !rest.Eat("LITERAL") {
			return false
		}
		rest.TakeWhile(isSpace)
	}
	d.Literal = true
	return rest.Eat("}:")
}
