package asm

// The lexer. It makes no token objects, and can start again at any offset.

import (
	"math"
	"strings"
)

// tokenKind is a punctuation character, or one of the constants below.
type tokenKind uint8

const (
	tokEOF      tokenKind = 128 + iota
	tokWord               // keyword
	tokIntType            // i32
	tokLabel              // name:
	tokLabelID            // 1:
	tokLocal              // %name
	tokLocalID            // %1
	tokGlobal             // @name
	tokGlobalID           // @1
	tokComdat             // $name
	tokMDName             // !name
	tokMDID               // !1
	tokGroupID            // #1
	tokRecord             // #dbg_value
	tokInt                // 1, -1
	tokHexInt             // u0x1F, s0x1F
	tokFloat              // 1.0
	tokHexFloat           // 0x3FF0000000000000, 0xH3C00
	tokString             // "text"
)

// lexer holds one token of the source at a time.
type lexer struct {
	src     string
	kind    tokenKind
	pos     int    // where the token starts
	end     int    // where it ends
	prevEnd int    // where the token before it ended
	text    string // without sigil, quotes or escapes
	num     uint64 // an ID, a width or the magnitude of an integer; tooBig if it has over 18 digits
}

const tooBig = math.MaxUint64

const (
	classDigit   = 1 << iota
	classKeyword // letters, digits and _
	className    // those, and - $ .
	classSpace
	classNesting // what matters to skipBracketed
)

var charClass = [256]uint8{
	0: classSpace, ' ': classSpace, '\t': classSpace, '\n': classSpace, '\r': classSpace,
	'(': classNesting, ')': classNesting, '[': classNesting, ']': classNesting, '{': classNesting, '}': classNesting,
	'<': classNesting, '>': classNesting, '"': classNesting, ';': classNesting, '/': classNesting,
	'-': className, '$': className, '.': className,
	'0': digit, digit, digit, digit, digit, digit, digit, digit, digit, digit,
	'A': letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	'_': letter,
	'a': letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
	letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter, letter,
}

const (
	letter = classKeyword | className
	digit  = letter | classDigit
)

// span returns the end of the run of characters of a class that starts at i.
func (l *lexer) span(i int, class uint8) int {
	src := l.src
	for uint(i) < uint(len(src)) && charClass[src[i]]&class != 0 {
		i++
	}
	return i
}

// at returns the character at i, or 0 past the end.
func (l *lexer) at(i int) byte {
	if uint(i) < uint(len(l.src)) {
		return l.src[i]
	}
	return 0
}

// seek makes the token at pos the current one.
func (l *lexer) seek(pos int) {
	l.end = pos
	l.next()
}

func (l *lexer) next() {
	l.prevEnd = l.end
	for i := l.end; ; {
		if i = l.span(i, classSpace); i >= len(l.src) {
			l.kind, l.pos, l.end = tokEOF, i, i
			return
		}
		l.pos = i
		switch c := l.src[i]; c {
		case ',', '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', ':', '^':
			l.kind, l.end = tokenKind(c), i+1
		case '%':
			l.lexName(tokLocal, tokLocalID)
		case '@':
			l.lexName(tokGlobal, tokGlobalID)
		case '!':
			l.lexMetadata()
		case ';', '/':
			i = l.commentEnd(i)
			continue
		case '"':
			l.lexString()
		case '#':
			l.lexHash()
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '+':
			l.lexNumber()
		default:
			l.lexWord()
		}
		return
	}
}

func (l *lexer) commentEnd(i int) int {
	rest := l.src[i:]
	if rest[0] == ';' {
		if n := strings.IndexByte(rest[:min(len(rest), 256)], '\n'); n >= 0 && strings.IndexByte(rest[:n], '\r') < 0 {
			return i + n
		}
		if n := strings.IndexAny(rest, "\r\n"); n >= 0 {
			return i + n
		}
		return len(l.src)
	}
	if !strings.HasPrefix(rest, "/*") {
		failAt(i, "unexpected character '/'")
	}
	n := strings.Index(rest[2:], "*/")
	if n < 0 {
		failAt(i, "unterminated comment")
	}
	return i + n + len("/**/")
}

func (l *lexer) lexWord() {
	start := l.pos
	end := l.span(start, classKeyword)
	if c := l.at(end); c == ':' || charClass[c]&className != 0 {
		if l.lexLabel(end) {
			return
		}
	}
	if end == start {
		l.lexOddity()
		return
	}
	text := l.src[start:end]
	l.kind, l.text, l.end = tokWord, text, end
	if len(text) < 2 || charClass[text[1]]&classDigit == 0 {
		return
	}
	if text[0] == 'i' {
		l.kind, l.end = tokIntType, l.digits(start+1)
	} else if strings.HasPrefix(text, "u0x") || strings.HasPrefix(text, "s0x") {
		l.kind = tokHexInt
	}
}

// lexLabel reads a label, if the name that reaches at least to i ends in a colon.
func (l *lexer) lexLabel(i int) bool {
	if i = l.span(i, className); l.at(i) != ':' {
		return false
	}
	l.kind, l.text, l.end = tokLabel, l.src[l.pos:i], i+1
	return true
}

func (l *lexer) lexOddity() {
	switch rest := l.src[l.pos:]; {
	case rest[0] == '$':
		l.lexName(tokComdat, tokEOF)
		if l.kind == tokEOF {
			failAt(l.pos, "a comdat's name cannot start with a digit")
		}
	case strings.HasPrefix(rest, "..."):
		l.kind, l.text, l.end = tokWord, "...", l.pos+3
	default:
		for _, r := range rest {
			failAt(l.pos, "unexpected character %q", r)
		}
	}
}

// digits reads a decimal number into num, and returns its end.
func (l *lexer) digits(start int) int {
	src, i, n := l.src, start, uint64(0)
	for ; uint(i) < uint(len(src)) && src[i]-'0' <= 9; i++ {
		n = n*10 + uint64(src[i]-'0')
	}
	if i-start > 18 {
		n = tooBig
	}
	l.num = n
	return i
}

func (l *lexer) lexID(kind tokenKind, start int) {
	l.kind, l.end = kind, l.digits(start)
	if l.text = l.src[start:l.end]; l.num >= math.MaxUint32 {
		failAt(l.pos, "invalid value number (too large)")
	}
}

func (l *lexer) lexName(named, numbered tokenKind) {
	start := l.pos + 1
	switch c := l.at(start); {
	case c-'0' <= 9:
		l.lexID(numbered, start)
	case c == '"':
		l.kind = named
		l.lexQuoted(start)
		l.refuseNUL()
	default:
		l.kind, l.end = named, l.span(start, className)
		if l.text = l.src[start:l.end]; l.text == "" {
			failAt(l.pos, "expected a name after '%c'", l.src[l.pos])
		}
	}
}

func (l *lexer) refuseNUL() {
	if strings.IndexByte(l.text, 0) >= 0 {
		failAt(l.pos, "NUL character is not allowed in names")
	}
}

func (l *lexer) closingQuote(open int) int {
	n := strings.IndexByte(l.src[open+1:], '"')
	if n < 0 {
		failAt(open, "end of file in string constant")
	}
	return open + 1 + n
}

func (l *lexer) lexQuoted(open int) {
	end := l.closingQuote(open)
	l.text, l.end = unescape(l.src[open+1:end]), end+1
}

func (l *lexer) lexString() {
	l.kind = tokString
	if l.lexQuoted(l.pos); l.at(l.end) == ':' {
		l.kind = tokLabel
		l.end++
		l.refuseNUL()
	}
}

func (l *lexer) lexMetadata() {
	start := l.pos + 1
	if l.at(start)-'0' <= 9 {
		l.lexID(tokMDID, start)
		return
	}
	end := l.span(start, className)
	l.kind, l.text = tokMDName, l.src[start:end]
	if l.at(end) == '\\' {
		for l.at(end) == '\\' {
			end = l.span(end+1, className)
		}
		l.text = unescape(l.src[start:end])
	}
	if l.end = end; end == start {
		l.kind = '!'
	}
}

func (l *lexer) lexHash() {
	start := l.pos + 1
	if l.at(start)-'0' <= 9 {
		l.lexID(tokGroupID, start)
		return
	}
	l.kind, l.end = tokRecord, l.span(start, classKeyword)
	l.text = l.src[start:l.end]
}

func (l *lexer) lexNumber() {
	start := l.pos
	first := start
	if l.src[start] < '0' {
		first++
	}
	end := l.digits(first)
	l.kind = tokInt
	switch c := l.at(end); {
	case c == ':' && first == start:
		l.lexID(tokLabelID, start)
		l.end++
		return
	case (c == ':' || charClass[c]&className != 0) && l.src[start] != '+' && l.lexLabel(end):
		return
	case end == first || c != '.' && l.src[start] == '+':
		failAt(start, "malformed number")
	case c == 'x' && l.src[start:end] == "0":
		l.kind, end = tokHexFloat, l.span(end, classKeyword)
	case c == '.':
		l.kind, end = tokFloat, l.exponentEnd(l.span(end+1, classDigit))
	}
	l.text, l.end = l.src[start:end], end
}

func (l *lexer) exponentEnd(i int) int {
	if l.at(i)|0x20 != 'e' {
		return i
	}
	first := i + 1
	if c := l.at(first); c == '+' || c == '-' {
		first++
	}
	if end := l.span(first, classDigit); end > first {
		return end
	}
	return i
}

// skipBracketed moves past the current opening bracket and all up to the one that closes it, without making tokens.
func (l *lexer) skipBracketed() {
	src, open := l.src, l.src[l.pos]
	closer := ")]}>"[strings.IndexByte("([{<", open)]
	if end := l.plainGroupEnd(open, closer); end > 0 {
		l.seek(end)
		return
	}
	for i, depth := l.pos, 0; uint(i) < uint(len(src)); i++ {
		c := src[i]
		if charClass[c] != classNesting {
			continue
		}
		switch c {
		case open:
			depth++
		case closer:
			if depth--; depth == 0 {
				l.seek(i + 1)
				return
			}
		case '"':
			i = l.closingQuote(i)
		case ';', '/':
			i = l.commentEnd(i) - 1
		}
	}
	failAt(l.pos, "this '%c' is never closed", open)
}

// plainGroupEnd returns the end of the commonest kind of body, found by vectorized searches, or 0: one
// that has no inner braces, strings or block comments, and whose closer starts a line, so is in no comment.
func (l *lexer) plainGroupEnd(open, closer byte) int {
	inside := l.src[l.pos+1:]
	n := strings.IndexByte(inside, closer)
	if n < 1 || inside[n-1] != '\n' {
		return 0
	}
	for _, special := range [...]byte{open, '"', '/'} {
		if strings.IndexByte(inside[:n], special) >= 0 {
			return 0
		}
	}
	return l.pos + 1 + n + 1
}

// unescape decodes \\ and \XX. Any other backslash stands for itself.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) && s[i+1] == '\\' {
			i++
		} else if c == '\\' && i+2 < len(s) && hexValue(s[i+1])|hexValue(s[i+2]) >= 0 {
			c = byte(hexValue(s[i+1])<<4 | hexValue(s[i+2]))
			i += 2
		}
		out.WriteByte(c)
	}
	return out.String()
}

// hexValue returns the value of a hexadecimal digit, or -1.
func hexValue(c byte) int {
	switch {
	case c-'0' <= 9:
		return int(c - '0')
	case (c|0x20)-'a' < 6:
		return int((c|0x20)-'a') + 10
	}
	return -1
}
