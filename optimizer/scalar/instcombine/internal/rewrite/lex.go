package rewrite

import (
	"slices"
	"strings"
)

// line is the text of one rule, one "given" or one "for", with its continuation lines joined.
type line struct {
	number, indent int
	name           string // of a rule
	text           string
	rounds         []string // for each loop around a rule, the words that tell its round from the others
}

// splitRules returns the rules and the "given" lines of a file, with its loops expanded.
func splitRules(source string) []line {
	lines := make([]line, 0, strings.Count(source, "\n"))
	number := 0
	for raw := range strings.Lines(source) {
		number++
		raw, _, _ = strings.Cut(raw, "#")
		text := strings.TrimSpace(raw)
		if text == "" {
			continue
		}
		indent := strings.Index(raw, text)
		first, rest, _ := strings.Cut(text, " ")
		name, isRule := strings.CutSuffix(first, ":")
		switch {
		case isRule && name != "":
			lines = append(lines, line{number: number, indent: indent, name: name, text: rest})
		case first == "for" || first == "given" || len(lines) == 0 || indent <= lines[len(lines)-1].indent:
			lines = append(lines, line{number: number, indent: indent, text: text})
		default:
			lines[len(lines)-1].text += " " + text
		}
	}
	return expandLoops(lines)
}

// expandLoops repeats the indented lines under each "for $a $b in p q, r s" for every group of words.
func expandLoops(lines []line) []line {
	rules := make([]line, 0, len(lines))
	for i := 0; i < len(lines); {
		head, end := lines[i], i+1
		header, isLoop := strings.CutPrefix(head.text, "for ")
		if !isLoop {
			rules, i = append(rules, head), end
			continue
		}
		for end < len(lines) && lines[end].indent > head.indent {
			end++
		}
		names, list, _ := strings.Cut(header, " in ")
		variables := strings.Fields(names)
		var groups [][]string
		for group := range strings.SplitSeq(list, ",") {
			groups = append(groups, strings.Fields(group))
		}
		body, telling := expandLoops(lines[i+1:end]), tellingWords(groups)
		rules = slices.Grow(rules, len(groups)*len(body))
		for _, words := range groups {
			round := slices.Clip(words[:min(telling, len(words))])
			for _, l := range body {
				l.text, l.rounds = substitute(l.text, variables, words), append(round, l.rounds...)
				rules = append(rules, l)
			}
		}
		i = end
	}
	return rules
}

// tellingWords returns how many words, from the left, it takes to tell the groups apart.
func tellingWords(groups [][]string) int {
	needed := 1
	for i, a := range groups {
		for _, b := range groups[:i] {
			for needed < min(len(a), len(b)) && slices.Equal(a[:needed], b[:needed]) {
				needed++
			}
		}
	}
	return needed
}

func substitute(text string, names, words []string) string {
	for i, name := range names[:min(len(names), len(words))] {
		text = strings.ReplaceAll(text, name, words[i])
	}
	return text
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' }

// tokenLength measures the token at the start of text, which is not empty.
func tokenLength(text string) int {
	n := 1
	switch c := text[0]; {
	case (c == 'u' || c == 's') && len(text) > 1 && strings.IndexByte("<>/%", text[1]) >= 0:
		return 1 + tokenLength(text[1:]) // an unsigned or signed operator, such as u>>
	case isLetter(c):
		for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
			n++
		}
	case isDigit(c):
		for n < len(text) && (isDigit(text[n]) || text[n] == '.') {
			n++
		}
	case len(text) > 1 && text[1] != ' ':
		switch text[:2] {
		case "=>", "~>", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", ":=", "+|", "+.", "-.", "*.", "/.", "%.":
			n = 2
		}
	}
	return n
}
