package native

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// check is one directive whose prefix and variable names are still open. Its literal words are patterns already.
type check struct {
	suffix pattern.Suffix
	words  []irtext.Word
}

func patternCheck(s pattern.Suffix, text string) check { return check{s, []irtext.Word{{Text: text}}} }

func escapeWords(words []irtext.Word) []irtext.Word {
	words = slices.Clone(words)
	for i, word := range words {
		if word.Kind == irtext.Literal {
			words[i].Text = pattern.Escape(word.Text)
		}
	}
	return words
}

// scope gives variables their names, and defines each at its first use.
type scope struct {
	name    func(irtext.Word) string
	defined map[irtext.Word]bool
}

// regexFor returns what a variable matches.
func regexFor(kind irtext.Kind) string {
	return [...]string{
		irtext.Value: "%.*", irtext.Block: ".*", irtext.Metadata: "![0-9]+", irtext.Attributes: "[0-9]+",
		irtext.Register: "%[0-9]+",
	}[kind]
}

func (s *scope) pattern(words []irtext.Word) string {
	var text strings.Builder
	var onThisLine []irtext.Word
	for _, word := range words {
		regex := regexFor(word.Kind)
		switch {
		case word.Kind == irtext.Literal:
			text.WriteString(word.Text)
		case !s.defined[word]:
			s.defined[word], onThisLine = true, append(onThisLine, word)
			text.WriteString("[[" + s.name(word) + ":" + regex + "]]")
		case slices.Index(onThisLine, word) >= pattern.MaxBackReference:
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
		lines[i] = strings.TrimSpace(leader + " " + prefix + string(c.suffix) + ":" + c.suffix.Gap() +
			s.pattern(c.words))
	}
	return lines
}
