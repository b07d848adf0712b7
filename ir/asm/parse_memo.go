package asm

import (
	"hash/maphash"
	"strings"
)

// memo remembers what recent pieces of text meant. Compilers write the same few types, masks and
// attributes over and over, and comparing text is much cheaper than reading and interning it.
type memo[T any] struct {
	seed    maphash.Seed
	entries []memoEntry[T]
}

type memoEntry[T any] struct {
	text  string
	value T
}

// entry returns the one place for text, which may hold other text.
func (m *memo[T]) entry(text string, sourceBytes int) *memoEntry[T] {
	if m.entries == nil {
		size := 16
		for size < 2048 && size < sourceBytes/512 {
			size *= 2
		}
		m.seed, m.entries = maphash.MakeSeed(), make([]memoEntry[T], size)
	}
	return &m.entries[maphash.String(m.seed, text)&uint64(len(m.entries)-1)]
}

// textUpTo returns the source from the current token to the next closer, or "" if that is far away.
func (l *lexer) textUpTo(closer byte) string {
	const reach = 256
	rest := l.src[l.pos:min(len(l.src), l.pos+reach)]
	return rest[:strings.IndexByte(rest, closer)+1]
}
