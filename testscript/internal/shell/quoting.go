package shell

import (
	"iter"
	"slices"
	"strings"
)

// quoting is what keeps a byte of a line from being syntax to bash.
type quoting uint8

const (
	bare quoting = iota
	inDoubleQuotes
	inSingleQuotes
	afterBackslash
)

// place is where a byte of a line stands.
type place struct {
	quoting     quoting
	inBackticks bool
}

// places yields the offset of each byte of a line, and how bash sees it quoted. A command substitution starts
// afresh, even within double quotes.
func places(line string) iter.Seq2[int, place] {
	return func(yield func(int, place) bool) {
		closers := []byte{0} // of the line, and of each quote and parenthesis that is open
		for i := 0; i < len(line); i++ {
			c, closer, state := line[i], closers[len(closers)-1], bare
			switch closer {
			case '"':
				state = inDoubleQuotes
			case '\'':
				state = inSingleQuotes
			}
			inBackticks := slices.Contains(closers, '`')
			if !yield(i, place{state, inBackticks}) {
				return
			}
			switch {
			case c == closer && len(closers) > 1:
				closers = closers[:len(closers)-1]
			case state == inSingleQuotes:
			case c == '\\':
				if i++; i == len(line) || !yield(i, place{afterBackslash, inBackticks}) {
					return
				}
			case c == '(' && (state == bare || line[i-1] == '$'):
				closers = append(closers, ')')
			case c == '`', state == bare && (c == '"' || c == '\''):
				closers = append(closers, c)
			}
		}
	}
}

// RevealToBash is [Reveal] for a line that bash will read. It quotes each protected byte to suit its place.
func RevealToBash(line string) string {
	var out strings.Builder
	next := 0
	for i, at := range places(line) {
		switch {
		case i < next:
		case line[i] == marker && i+protectedLength <= len(line):
			next = i + protectedLength
			quoted := quoteForBash(Reveal(line[i:next]), at.quoting)
			if at.inBackticks { // They take off one level of backslashes.
				quoted = strings.NewReplacer(`\`, `\\`, "`", "\\`").Replace(quoted)
			}
			out.WriteString(quoted)
		default:
			out.WriteByte(line[i])
		}
	}
	return out.String()
}

func quoteForBash(char string, state quoting) string {
	switch {
	case char == "%": // It comes from %%, which must also serve in $((a %% b)).
	case state == inSingleQuotes && char == "'":
		return `'\''`
	case state == bare && char == "\n":
		return "'\n'"
	case state == bare, state == inDoubleQuotes && strings.ContainsAny(char, "\"\\$`"):
		return `\` + char
	}
	return char
}

// NeedsBash reports whether a line has an expansion, a subshell or a comment, which this shell would take for text.
func NeedsBash(line string) bool {
	for i, at := range places(line) {
		if at.quoting != bare && at.quoting != inDoubleQuotes {
			continue
		}
		c := line[i]
		startsWord := i == 0 || strings.IndexByte(separators, line[i-1]) >= 0
		expands := c == '`' || c == '$' && i+1 < len(line) && strings.IndexByte(spaces+`"/|\)`, line[i+1]) < 0
		specialIfBare := c == '(' || startsWord && (c == '#' || c == '~')
		if expands || at.quoting == bare && specialIfBare {
			return true
		}
	}
	return false
}
