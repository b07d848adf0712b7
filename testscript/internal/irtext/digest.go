package irtext

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var attributeGroup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` #\d+\b`) })

// BodyDigest is the same for two functions that differ only in names, numbers and attribute groups.
func (o *Output) BodyDigest(section Section) string {
	lines := make([]string, len(section.Lines))
	for i, line := range section.Lines {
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

// Digest is the same for two modules whose variables and definitions differ only in local names and numbers.
func (o *Output) Digest() string {
	parts := []string{o.BodyDigest(Section{Lines: o.Globals})}
	for _, section := range o.Sections {
		parts = append(append(parts, section.Preamble...), o.BodyDigest(section))
	}
	return strings.Join(parts, "\n")
}
