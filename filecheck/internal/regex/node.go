package regex

import "strings"

type op uint8

const (
	opLiteral op = iota // text
	opClass             // min to max bytes of set
	opLineStart
	opLineEnd
	opWordStart
	opWordEnd
	opOpen     // the start of group
	opClose    // the end of group
	opBackRef  // the text of group
	opChoice   // one of branches
	opOptional // branches[0] or nothing
	opLoop     // branches[0], at least min (0 or 1) times
)

const unbounded = 1<<31 - 1

// node is one element of a sequence. Parentheses are two nodes in the sequence around them, not a
// level of the tree, so most patterns are flat.
type node struct {
	op       op
	multi    bool // may consume a newline
	min, max int32
	group    int32
	offset   int32 // added to the number of every group opened in or under this node
	text     string
	set      *byteSet
	branches [][]node
}

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }
func (s *byteSet) add(c byte)      { s[c>>6] |= 1 << (c & 63) }

func (s *byteSet) addAll(other *byteSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *byteSet) addRange(low, high byte) {
	for c := low; c != high; c++ {
		s.add(c)
	}
	s.add(high)
}

// invert complements the set, leaving newline out as POSIX's newline mode requires.
func (s *byteSet) invert() {
	s.add('\n')
	for i := range s {
		s[i] = ^s[i]
	}
}

func (s *byteSet) addOtherCase() {
	for c := byte('a'); c <= 'z'; c++ {
		if upper := c - 'a' + 'A'; s.has(c) || s.has(upper) {
			s.add(c)
			s.add(upper)
		}
	}
}

func literal(text string) node {
	return node{op: opLiteral, text: text, multi: strings.IndexByte(text, '\n') >= 0}
}

func class(set *byteSet) node {
	return node{op: opClass, set: set, min: 1, max: 1, multi: set.has('\n')}
}

func compound(kind op, branches ...[]node) node {
	n := node{op: kind, branches: branches}
	for _, branch := range branches {
		for i := range branch {
			n.multi = n.multi || branch[i].multi
		}
	}
	return n
}

// holds reports whether a zero-width assertion is true before text[at].
func holds(assertion op, text string, at int) bool {
	switch assertion {
	case opLineStart:
		return at == 0 || text[at-1] == '\n'
	case opLineEnd:
		return at == len(text) || text[at] == '\n'
	}
	before, after := at > 0 && isWord(text[at-1]), at < len(text) && isWord(text[at])
	return before != after && after == (assertion == opWordStart)
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c byte) bool   { return isLetter(c) || isDigit(c) || c == '_' }

// Lower maps ASCII letters to lower case and keeps every other byte.
func Lower(text string) string {
	lowered := []byte(text)
	for i, c := range lowered {
		if isLetter(c) {
			lowered[i] = c | 0x20
		}
	}
	return string(lowered)
}
