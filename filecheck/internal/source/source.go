// Package source holds the texts that FileCheck reads, and pieces of them that know where they lie.
package source

import (
	"slices"
	"strings"
	"sync"
)

// File is a named text. It is safe for concurrent use.
type File struct {
	Name, Text string
	once       sync.Once
	starts     []int
}

// NewFile returns text as FileCheck sees it: CRLF becomes LF and, unless strict, each run of spaces and
// tabs becomes one space.
func NewFile(name string, text []byte, strict bool) *File {
	var b strings.Builder
	b.Grow(len(text))
	copied := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c > ' ':
		case c == '\r' && i+1 < len(text) && text[i+1] == '\n':
			b.Write(text[copied:i])
			copied = i + 1
		case !strict && (c == '\t' || c == ' ' && i+1 < len(text) && IsBlank(text[i+1])):
			b.Write(text[copied:i])
			b.WriteByte(' ')
			for i+1 < len(text) && IsBlank(text[i+1]) {
				i++
			}
			copied = i + 1
		}
	}
	b.Write(text[copied:])
	return &File{Name: name, Text: b.String()}
}

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

func (f *File) lineStarts() []int {
	f.once.Do(func() {
		f.starts = append(f.starts, 0)
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.starts = append(f.starts, i+1)
			}
		}
	})
	return f.starts
}

// Locate returns the line and byte column of an offset, both counted from 1.
func (f *File) Locate(offset int) (line, column int) {
	starts := f.lineStarts()
	line, _ = slices.BinarySearch(starts, offset+1)
	return line, offset - starts[line-1] + 1
}

// Lines counts the lines, with or without a final newline.
func (f *File) Lines() int {
	line, _ := f.Locate(max(len(f.Text)-1, 0))
	return min(line, len(f.Text))
}

// Line returns line n with its newline. Lines past the end are empty.
func (f *File) Line(n int) Span {
	starts := f.lineStarts()
	offset := func(i int) int {
		if i < len(starts) {
			return starts[i]
		}
		return len(f.Text)
	}
	return f.Span(offset(n-1), offset(n))
}

// Span returns the text between two offsets.
func (f *File) Span(start, end int) Span { return Span{f, start, end} }

// Span is a piece of a file. Parsers consume one from the front.
type Span struct {
	File       *File
	Start, End int
}

func (s Span) String() string { return s.File.Text[s.Start:s.End] }

// Empty reports whether s has no bytes.
func (s Span) Empty() bool { return s.Start == s.End }

// Sees reports whether s starts with prefix.
func (s Span) Sees(prefix string) bool { return strings.HasPrefix(s.String(), prefix) }

// Index returns the offset in s of the first sub, or -1.
func (s Span) Index(sub string) int { return strings.Index(s.String(), sub) }

// Eat removes prefix, and reports whether it was there.
func (s *Span) Eat(prefix string) bool {
	found := s.Sees(prefix)
	if found {
		s.Start += len(prefix)
	}
	return found
}

// Take removes and returns the first n bytes.
func (s *Span) Take(n int) Span {
	s.Start += n
	return Span{s.File, s.Start - n, s.Start}
}

// TakeWhile removes and returns the leading bytes that satisfy wanted.
func (s *Span) TakeWhile(wanted func(byte) bool) Span {
	start, end := s.Start, s.Start
	for text := s.File.Text[:s.End]; end < len(text) && wanted(text[end]); {
		end++
	}
	s.Start = end
	return Span{s.File, start, end}
}

// SkipBlanks removes leading spaces and tabs.
func (s *Span) SkipBlanks() { s.TakeWhile(IsBlank) }

// Trim removes spaces and tabs from both ends.
func (s *Span) Trim() {
	s.SkipBlanks()
	s.TrimEnd()
}

// TrimEnd removes trailing spaces and tabs.
func (s *Span) TrimEnd() {
	for !s.Empty() && IsBlank(s.File.Text[s.End-1]) {
		s.End--
	}
}

// Error is a fault at a place in a file.
type Error struct {
	At      Span
	Message string
}

func (e *Error) Error() string { return e.Message }

// Fault returns an error about the text of s.
func (s Span) Fault(message string) *Error { return &Error{s, message} }
