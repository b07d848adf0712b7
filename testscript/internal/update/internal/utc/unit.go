package utc

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// unit is a piece of one RUN line's output that is checked under one prefix: a function, or one kind of global.
type unit struct {
	checks []check
	// identity is equal for two units if the checks of one serve the other.
	identity string
	// loose, if set, is a vaguer form that more RUN lines may share.
	loose *unit
	// separated says that an empty comment closes the checks. Otherwise one stands only between two prefixes.
	separated bool
}

// check is a directive whose prefix and variable names are still open.
type check struct {
	suffix pattern.Suffix
	gap    string // the blanks after the colon
	pieces []piece
}

// piece is a stretch of a pattern: finished text, or a variable.
type piece struct {
	text     string
	variable variable
	name     string // the name that the variable gets if it is first met here
	regex    string // what it matches if it is first met here
	again    bool   // it is defined here even if it has been met
}

// variable is something that the output names or numbers. The zero value stands for none.
type variable struct {
	spelling string // as in the output, with its sign
	global   bool   // it keeps its meaning from one function to the next
}

func (p piece) isVariable() bool { return p.variable != variable{} }

// literal returns the piece that matches text.
func literal(text string) piece { return piece{text: pattern.Escape(text)} }

func newCheck(suffix pattern.Suffix, pieces ...piece) check {
	return check{suffix: suffix, gap: suffix.Gap(), pieces: pieces}
}

// filteredGap follows the colon of a check that --filter has picked.
const filteredGap = "  "

// lineChecks matches each line right after the one before. A nil line is a blank one.
func (o *Options) lineChecks(first pattern.Suffix, lines [][]piece) (checks []check) {
	for _, pieces := range lines {
		switch {
		case len(o.filters) > 0 && pieces != nil:
			checks = append(checks, check{pattern.Plain, filteredGap, pieces})
		case len(o.filters) > 0:
		case pieces == nil:
			checks = append(checks, check{suffix: pattern.Empty})
		case len(checks) == 0:
			checks = append(checks, newCheck(first, pieces...))
		default:
			checks = append(checks, newCheck(pattern.Next, pieces...))
		}
	}
	return checks
}

type filterAction uint8

const (
	keep     filterAction = iota // --filter
	drop                         // --filter-out
	dropRest                     // --filter-out-after
)

type filter struct {
	regex  *regexp.Regexp
	action filterAction
}

// filtered returns the lines of a body that the filters let through. The first filter that matches a line decides;
// one that none matches stays unless there is a --filter.
func (o *Options) filtered(lines []string) (kept []string) {
	picksLines := slices.ContainsFunc(o.filters, func(f filter) bool { return f.action == keep })
	for _, line := range lines {
		wanted, isLast := !picksLines, false
		for _, f := range slices.Backward(o.filters) {
			if f.regex.MatchString(line) {
				if f.action == dropRest {
					isLast = true
				} else {
					wanted = f.action == keep
				}
			}
		}
		if wanted {
			kept = append(kept, line)
		}
		if isLast {
			break
		}
	}
	return kept
}

// squeeze keeps the indentation of a line, and turns every other run of blanks into one space.
func squeeze(line string) string {
	words := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
	if len(words) == 0 {
		return ""
	}
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return strings.ReplaceAll(indent, "\t", "  ") + strings.Join(words, " ")
}

func squeezeAll(lines []string) []string {
	squeezed := make([]string, len(lines))
	for i, line := range lines {
		squeezed[i] = squeeze(line)
	}
	return squeezed
}

// trimBlankLines drops the blank lines at both ends.
func trimBlankLines(lines []string) []string {
	for len(lines) > 0 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// split divides text at the matches of a regex. It calls convert with the offsets of each match and its groups;
// where that returns nil, the match stays text.
func split(text string, regex *regexp.Regexp, convert func(at []int) []piece) (pieces []piece) {
	done := 0
	for _, at := range regex.FindAllStringSubmatchIndex(text, -1) {
		if converted := convert(at); converted != nil {
			pieces, done = append(append(pieces, literal(text[done:at[0]])), converted...), at[1]
		}
	}
	return append(pieces, literal(text[done:]))
}

// identityOf is the identity of a unit that must be spelt alike.
func identityOf(checks []check) string {
	var text strings.Builder
	for _, c := range checks {
		for _, p := range c.pieces {
			text.WriteString(p.text + p.variable.spelling)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
