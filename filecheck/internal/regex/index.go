package regex

import (
	"index/suffixarray"
	"strings"
)

// Index speeds up many searches that each start near the beginning of one subject.
type Index struct {
	text     string
	suffixes *suffixarray.Index
}

// NewIndex indexes s, in linear time.
func NewIndex(s Subject) *Index {
	return &Index{s.folded, suffixarray.New([]byte(s.folded))}
}

// Skip returns an offset, from or later, before which no match of r starts. It uses the literals of r
// that are rare in the subject.
func (x *Index) Skip(r *Regex, from int) int {
	const rare = 32
	latest := from
	for _, n := range r.firstLine() {
		if n.op != opLiteral {
			continue
		}
		places := x.suffixes.Lookup([]byte(n.text), rare+1)
		if len(places) > rare {
			continue
		}
		earliest := len(x.text)
		for _, at := range places {
			if at >= from {
				earliest = min(earliest, at)
			}
		}
		latest = max(latest, earliest)
	}
	return from + strings.LastIndexByte(x.text[from:latest], '\n') + 1
}
