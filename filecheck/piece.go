package filecheck

import (
	"github.com/lithe/lithe/filecheck/internal/numeric"
	"github.com/lithe/lithe/filecheck/internal/regex"
	"github.com/lithe/lithe/filecheck/internal/source"
)

type pieceKind uint8

// The kinds of piece, and what the operand of each is.
const (
	literalPiece    pieceKind = iota // text that matches itself
	regexPiece                       // an index into operands.regexes
	openPiece                        // starts group
	openStringPiece                  // starts group, which the string variable in that slot captures
	openNumberPiece                  // starts group, which the variable of that block in operands.numbers captures
	closePiece                       // ends group
	backRefPiece                     // repeats group, which a string variable captured on this line
	stringPiece                      // the value of the string variable in that slot
	numberPiece                      // the value of that block in operands.numbers, written as text
)

// piece is one element of a pattern. A long check file has hundreds of thousands, so a piece is small and holds no
// pointer for the garbage collector to follow.
type piece struct {
	kind           pieceKind
	group, operand int32
	offset, length int32 // where the pattern spells it out; a length of 0 if it does not
}

// operands holds what the pieces of one check file refer to.
type operands struct {
	regexes []parsedRegex
	numbers []*numeric.Block
}

type parsedRegex struct {
	text     string
	fragment *regex.Fragment
}

func (p piece) substitutes() bool { return p.kind == stringPiece || p.kind == numberPiece }

// locate returns where the pattern spells out p: its literal text, its regex, its expression or its variable's name.
func (d *Directive) locate(p piece) source.Span {
	start := d.Pattern.span.Start + int(p.offset)
	return d.Pattern.span.File.Span(start, start+int(p.length))
}

func (d *Directive) text(p piece) string { return d.locate(p).String() }

func (d *Directive) regex(p piece) parsedRegex { return d.operands.regexes[p.operand] }

func (d *Directive) number(p piece) *numeric.Block { return d.operands.numbers[p.operand] }

// slab cuts many short slices out of a few allocations.
type slab[T any] struct {
	spare []T
	taken int
}

// clone returns a copy of items. Allocations double up to a limit, so that a short check file wastes little.
func (s *slab[T]) clone(items ...T) []T {
	const smallest, largest = 8, 4096
	n := len(items)
	if len(s.spare) < n {
		s.spare = make([]T, max(n, smallest, min(s.taken, largest)))
	}
	cloned := s.spare[:n:n]
	s.spare, s.taken = s.spare[n:], s.taken+n
	copy(cloned, items)
	return cloned
}
