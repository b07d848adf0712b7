package rewrite

import "strings"

// line is the text of one rule, with macros expanded and continuations joined.
type line struct {
	number, indent int
	text           string
}

func splitRules(source string) []line {
	var lines []line
	number := 0
	for raw := range strings.Lines(source) {
		number++
		raw, _, _ = strings.Cut(raw, "#")
		text := strings.TrimSpace(raw)
		switch {
		case text == "":
		case len(lines) > 0 && (strings.HasPrefix(text, "=>") || strings.HasPrefix(text, "~>") || strings.HasPrefix(text, "if ")):
			lines[len(lines)-1].text += " " + text
		default:
			lines = append(lines, line{number, strings.Index(raw, text), text})
		}
	}
	return expandLoops(lines)
}

func expandLoops(lines []line) []line {
	var rules []line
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
		names, groups, _ := strings.Cut(header, " in ")
		body := expandLoops(lines[i+1 : end])
		for group := range strings.SplitSeq(groups, ",") {
			rules = appendSubstituted(rules, body, strings.Fields(names), strings.Fields(group))
		}
		i = end
	}
	return rules
}

func appendSubstituted(rules, body []line, names, words []string) []line {
	for _, l := range body {
		for i, name := range names[:min(len(names), len(words))] {
			l.text = strings.ReplaceAll(l.text, name, words[i])
		}
		rules = append(rules, l)
	}
	return rules
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' }

// tokenLength measures the token at the start of text, which is not empty.
func tokenLength(text string) int {
	n := 1
	switch c := text[0]; {
	case (c == 'u' || c == 's') && len(text) > 1 && strings.IndexByte("<>/%", text[1]) >= 0:
		return 1 + tokenLength(text[1:])
	case isLetter(c):
		for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
			n++
		}
	case isDigit(c):
		for n < len(text) && (isDigit(text[n]) || text[n] == '.') {
			n++
		}
	case len(text) > 1:
		switch text[:2] {
		case "=>", "~>", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", ":=", "+|", "+.", "-.", "*.", "/.", "%.":
			n = 2
		}
	}
	return n
}
