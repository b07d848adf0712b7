package update

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/irtext"
)

// suffix is what follows the prefix in a directive.
type suffix string

const (
	plain suffix = ""
	label suffix = "-LABEL"
	next  suffix = "-NEXT"
	same  suffix = "-SAME"
	empty suffix = "-EMPTY"
	not   suffix = "-NOT"
)

// check is one directive whose prefix and variable names are still open. Its literal words are patterns already.
type check struct {
	suffix suffix
	words  []irtext.Word
}

func patternCheck(s suffix, pattern string) check { return check{s, []irtext.Word{{Text: pattern}}} }

// special finds the text that FileCheck or the runner would take for its own syntax.
var special = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\[{]*(?:\[\[|\{\{)[\[{]*|\{*(?:RUN|DEFINE|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES):|\{*END\.$|\r`)
})

// escape returns the pattern that matches text.
func escape(text string) string {
	return special().ReplaceAllStringFunc(text, func(found string) string {
		switch last := len(found) - 1; found[last] {
		case ':', '.':
			return "{{" + regexp.QuoteMeta(found[:last]) + "}}" + found[last:]
		case '\r':
			return "{{.}}"
		}
		return "{{" + regexp.QuoteMeta(found) + "}}"
	})
}

func escapeWords(words []irtext.Word) []irtext.Word {
	words = slices.Clone(words)
	for i, word := range words {
		if word.Kind == irtext.Literal {
			words[i].Text = escape(word.Text)
		}
	}
	return words
}

// scope gives variables their names, and defines each at its first use.
type scope struct {
	name    func(irtext.Word) string
	defined map[irtext.Word]bool
}

// maxBackReference is the last variable of a line that FileCheck can match again on that line.
const maxBackReference = 9

func (s *scope) pattern(words []irtext.Word) string {
	var text strings.Builder
	var onThisLine []irtext.Word
	for _, word := range words {
		regex := [...]string{irtext.Value: "%.*", irtext.Block: ".*", irtext.Metadata: "![0-9]+", irtext.Attributes: "[0-9]+"}[word.Kind]
		switch {
		case word.Kind == irtext.Literal:
			text.WriteString(word.Text)
		case !s.defined[word]:
			s.defined[word], onThisLine = true, append(onThisLine, word)
			text.WriteString("[[" + s.name(word) + ":" + regex + "]]")
		case slices.Index(onThisLine, word) >= maxBackReference:
			text.WriteString("{{" + regex + "}}")
		default:
			text.WriteString("[[" + s.name(word) + "]]")
		}
	}
	return text.String()
}

// shape is the same for two lists of checks that differ only in their variables' names.
func shape(checks []check) string {
	numbers := map[irtext.Word]int{}
	s := scope{defined: map[irtext.Word]bool{}, name: func(word irtext.Word) string {
		if numbers[word] == 0 {
			numbers[word] = len(numbers) + 1
		}
		return strconv.Itoa(numbers[word])
	}}
	var text strings.Builder
	for _, c := range checks {
		text.WriteString(string(c.suffix) + ":" + s.pattern(c.words) + "\n")
	}
	return text.String()
}

// render writes the checks as comment lines, with their patterns aligned.
func render(leader, prefix string, checks []check, names map[irtext.Word]string) []string {
	s := scope{defined: map[irtext.Word]bool{}, name: func(word irtext.Word) string { return names[word] }}
	lines := make([]string, len(checks))
	for i, c := range checks {
		gap := " "
		if c.suffix == plain || c.suffix == next {
			gap = strings.Repeat(" ", 1+len(label)-len(c.suffix))
		}
		lines[i] = strings.TrimSpace(leader + " " + prefix + string(c.suffix) + ":" + gap + s.pattern(c.words))
	}
	return lines
}
