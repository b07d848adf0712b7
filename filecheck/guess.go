package filecheck

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// guessMatch returns the place near the start of a failed search whose text is fewest edits from the
// pattern. Suites test this note, so its limits are LLVM's.
func guessMatch(d *Directive, within source.Span) (at source.Span, ok bool) {
	const window, hopeless, editCost = 4096, 50, 100 // a line of distance costs 1
	example, text := d.exampleText(), within.String()
	best, bestCost, lines := 0, hopeless*editCost, 0
	row := make([]int, len(example)+1)
	for i := range min(len(text), window) {
		if text[i] == '\n' {
			lines++
		} else if text[i] == ' ' || text[i] == '\t' {
			continue
		}
		candidate, _, _ := strings.Cut(text[i:min(i+len(example), len(text))], "\n")
		if cost := editCost*editsUpTo(candidate, example, bestCost/editCost, row) + lines; cost < bestCost {
			best, bestCost = i, cost
		}
	}
	within.Take(best)
	return startOf(within), best > 0
}

// exampleText returns the pattern as one regular expression without its substitutions, or as written if
// it is a fixed string.
func (d *Directive) exampleText() string {
	if !slices.ContainsFunc(d.pieces, func(p piece) bool { return p.kind != literalPiece }) {
		return d.Pattern.Text()
	}
	var text []byte
	for _, p := range d.pieces {
		switch p.kind {
		case literalPiece:
			for _, c := range []byte(d.text(p)) {
				if strings.IndexByte(`()^$|*+?.[]\{}`, c) >= 0 {
					text = append(text, '\\')
				}
				text = append(text, c)
			}
		case regexPiece:
			text = append(text, d.regex(p).text...)
		case openPiece, openStringPiece, openNumberPiece:
			text = append(text, '(')
		case closePiece:
			text = append(text, ')')
		case backRefPiece:
			text = append(text, '\\', '0'+byte(p.group%10))
		}
	}
	return string(text)
}

// editsUpTo returns the Levenshtein distance from a to b, or something above limit. b is no shorter than a.
func editsUpTo(a, b string, limit int, row []int) int {
	if len(b)-len(a) > limit {
		return limit + 1
	}
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal = 1 + min(diagonal, row[j], row[j+1])
			}
			row[j+1], diagonal = diagonal, row[j+1]
		}
		// The distance never falls along the diagonal that ends in the last cell.
		if row[len(b)-len(a)+i+1] > limit {
			return limit + 1
		}
	}
	return row[len(b)]
}
