package irtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var attributeGroup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` #\d+\b`) })

// Digest is the same for two stretches of a module that differ only in local names, numbers and attribute groups.
func (o *Output) Digest(stretch []string) string {
	lines := make([]string, len(stretch))
	for i, line := range stretch {
		lines[i] = attributeGroup().ReplaceAllString(line, "")
	}
	var text strings.Builder
	numbers := map[Word]int{}
	for _, words := range o.Words(lines) {
		for _, word := range words {
			if word.Kind == Literal {
				text.WriteString(word.Text)
				continue
			}
			if numbers[word] == 0 {
				numbers[word] = len(numbers) + 1
			}
			text.WriteString("%" + strconv.Itoa(numbers[word]))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

var annotation = sync.OnceValue(func() *regexp.Regexp {
	const (
		flags      = `nuw|nsw|nusw|exact|disjoint|nneg|samesign|inbounds|tail`
		attributes = `nonnull|noundef|(?:dereferenceable(?:_or_null)?|range|nofpclass)\([^)]*\)`
	)
	return regexp.MustCompile(` (?:(?:` + flags + `)\b|` + attributes + `)`)
})

// WithoutAnnotations returns a function without the flags and attributes that passes infer for its instructions
// in passing, and says how many there were.
func WithoutAnnotations(lines []string) (rest []string, count int) {
	rest = slices.Clone(lines)
	for i := 1; i < len(rest); i++ {
		rest[i] = annotation().ReplaceAllStringFunc(rest[i], func(string) string { count++; return "" })
	}
	return rest, count
}
