package asm

// The steps that every production takes over tokens, and the table of keywords.

import (
	"math/big"
	"math/bits"
	"strconv"
	"sync"

	"github.com/lithe/lithe/ir"
)

func (l *lexer) fail(format string, args ...any) { failAt(l.pos, format, args...) }

func (l *lexer) is(word string) bool { return l.kind == tokWord && l.text == word }

func (l *lexer) eat(kind tokenKind) bool {
	if l.kind != kind {
		return false
	}
	l.next()
	return true
}

func (l *lexer) eatWord(word string) bool {
	if !l.is(word) {
		return false
	}
	l.next()
	return true
}

// eatOneOf consumes one of the words and returns its position among them, from 1. It returns 0 for any other token.
func (l *lexer) eatOneOf(words ...string) uint8 {
	if l.kind != tokWord {
		return 0
	}
	for i, word := range words {
		if l.text == word {
			l.next()
			return uint8(i + 1)
		}
	}
	return 0
}

func (l *lexer) expect(punctuation tokenKind) {
	if l.kind != punctuation {
		l.fail("expected '%c'", rune(punctuation))
	}
	l.next()
}

func (l *lexer) expectWord(word string) {
	if !l.eatWord(word) {
		l.fail("expected '%s'", word)
	}
}

// another steps through a list of items between commas: for i := 0; l.another(i, ')'); i++.
func (l *lexer) another(index int, closer tokenKind) bool {
	if l.eat(closer) {
		return false
	}
	if index > 0 && !l.eat(',') {
		l.fail("expected ',' or '%c'", rune(closer))
	}
	return true
}

// take returns the text of a token of that kind, and consumes it.
func (l *lexer) take(kind tokenKind, what string) string {
	text := l.text
	if !l.eat(kind) {
		l.fail("expected %s", what)
	}
	return text
}

func (l *lexer) stringLiteral() string { return l.take(tokString, "string constant") }

func (l *lexer) isInt() bool { return l.kind == tokInt || l.kind == tokHexInt }

// bigInt returns the value of the current integer token.
func (l *lexer) bigInt() *big.Int {
	if len(l.text) > maxIntDigits {
		l.fail("an integer has more than the limit of %d digits", maxIntDigits)
	}
	if l.kind == tokInt {
		n, _ := new(big.Int).SetString(l.text, 10)
		return n
	}
	digits := l.text[len("u0x"):]
	n, ok := new(big.Int).SetString(digits, 16)
	check(ok, l.pos, "malformed hexadecimal integer")
	if l.text[0] == 's' && n.Sign() != 0 { // The highest bit that is set is the sign.
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
	}
	return n
}

// unsigned reads an integer of at most that many bits.
func (l *lexer) unsigned(width int) uint64 {
	check(l.isInt() && l.text[0] != '-' && l.text[0] != 's', l.pos, "expected unsigned integer")
	n, fits := l.num, true
	if l.kind == tokHexInt || n == tooBig {
		wide := l.bigInt()
		n, fits = wide.Uint64(), wide.IsUint64()
	}
	if !fits || bits.Len64(n) > width {
		l.fail("expected %d-bit integer (too large)", width)
	}
	l.next()
	return n
}

func (l *lexer) signed(width int) int64 {
	check(l.isInt(), l.pos, "expected integer")
	text := l.text
	if l.kind == tokHexInt {
		text = l.bigInt().String()
	}
	n, err := strconv.ParseInt(text, 10, width)
	if err != nil {
		l.fail("expected %d-bit signed integer (too large)", width)
	}
	l.next()
	return n
}

func (l *lexer) parenthesizedUnsigned(width int) uint64 {
	l.expect('(')
	n := l.unsigned(width)
	l.expect(')')
	return n
}

// keyword is what a word means, in each place where it may stand.
type keyword struct {
	op       ir.Opcode
	attr     ir.AttrKind
	callConv ir.CallConv // 0 if it is none: ccc is handled apart
}

// keywordTable is an open-addressed hash table. Most words are looked up, and a map costs three times as much.
type keywordTable [1024]struct {
	word string
	keyword
}

// slot returns where a word of two or more letters is, or the free place where it would go.
func (t *keywordTable) slot(word string) uint {
	n := uint(len(word))
	i := (uint(word[0])*521 + uint(word[1])*67 + uint(word[n/2])*13 + uint(word[n-1])*157 + n*31) % uint(len(t))
	for t[i].word != word && t[i].word != "" {
		i = (i + 1) % uint(len(t))
	}
	return i
}

var keywords = sync.OnceValue(func() *keywordTable {
	const lastNamedCallConv = 127
	t := &keywordTable{}
	add := func(word string, meaning keyword) {
		entry := &t[t.slot(word)]
		entry.word, entry.keyword = word, meaning
	}
	for op := ir.OpRet; op < ir.NumOpcodes; op++ {
		add(op.String(), keyword{op: op})
	}
	for kind := ir.AttrNone + 1; kind < ir.AttrString; kind++ {
		add(kind.String(), keyword{attr: kind})
	}
	for cc := ir.CallConv(1); cc <= lastNamedCallConv; cc++ {
		add(cc.String(), keyword{callConv: cc})
	}
	return t
})

// keyword looks up the current token.
func (p *parser) keyword() keyword {
	if p.kind != tokWord || len(p.text) < 2 {
		return keyword{}
	}
	return p.keywords[p.keywords.slot(p.text)].keyword
}

// eatEnum consumes the keyword of one of the values from first to last.
func eatEnum[T interface {
	~uint8
	String() string
}](l *lexer, first, last T) (T, bool) {
	for v := first; v <= last && l.kind == tokWord; v++ {
		if l.text == v.String() {
			l.next()
			return v, true
		}
	}
	return 0, false
}
