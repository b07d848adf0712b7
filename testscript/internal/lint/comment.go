package lint

import (
	"regexp"
	"strings"
	"sync"
)

// heading is the first word of a comment, read as if it were a directive or a keyword.
type heading struct {
	word     string // CHECK-NEXT
	modifier string // {LITERAL}
	gap      string // the blanks that follow
	colon    bool
	rest     string
}

// written returns the heading as it stands in the test.
func (h heading) written() string {
	if h.colon {
		return h.word + h.modifier + h.gap + ":"
	}
	return h.word + h.modifier
}

var headingPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[;#]|//|/\*|--|%|@|!|\*)*[ \t]*([A-Za-z][\w-]*)(\{[^{}:]*\}?)?([ \t]*)(:?)(.*)`)
})

// headingOf reads a line's comment. In a file whose RUN lines are not comments, a line needs no comment sign.
func headingOf(line string, bare bool) (h heading, found bool) {
	text := strings.TrimLeft(line, " \t")
	if !bare {
		start := strings.IndexAny(text, ";#/")
		if start < 0 || strings.Contains(text[:start], `"`) {
			return h, false
		}
		// After code, # and / are more often operators or parts of a name.
		if start > 0 && text[start] != ';' && !strings.HasPrefix(text[start:], "//") {
			return h, false
		}
		text = text[start:]
	}
	m := headingPattern().FindStringSubmatch(text)
	if m == nil {
		return h, false
	}
	return heading{m[1], m[2], m[3], m[4] != "", strings.TrimSpace(m[5])}, true
}

// headings yields the line number and heading of each comment.
func (f *file) headings(yield func(int, heading) bool) {
	bare := false
	for _, line := range f.lines {
		if before, _, found := strings.Cut(line, "RUN:"); found {
			bare = !strings.ContainsAny(before, ";#/")
			break
		}
	}
	for i, line := range f.lines {
		if h, found := headingOf(line, bare); found && !yield(i+1, h) {
			return
		}
	}
}

func isUpper(word string) bool { return word == strings.ToUpper(word) }

// isProse tells a sentence from a pattern or a command.
func isProse(text string) bool {
	return len(strings.Fields(text)) >= 3 && !strings.ContainsAny(text, "%@={[|")
}

// looksLikeCode is true only of text that no sentence would start with.
func looksLikeCode(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	isAssignment := strings.ContainsAny(first, "%@") && strings.Contains(text, " = ")
	hasSubstitution := strings.Contains(text, "[[") || strings.Contains(text, "{{")
	isDefinition := first == "define" && strings.Contains(text, "@")
	return isAssignment || hasSubstitution || isDefinition || strings.HasPrefix(text, "ret ")
}
