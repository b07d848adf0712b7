package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/script"
)

// checkKeywords finds the comments that look like the runner's keywords and that it passes over.
func (f *file) checkKeywords() {
	end := slices.IndexFunc(f.lines, script.IsEnd)
	if end >= 0 {
		f.checkEnd(end)
	}
	prefixes := f.namedPrefixes()
	for line, h := range f.headings {
		if end >= 0 && line > end {
			return
		}
		hasKeywordLength := len("RUN") <= len(h.word) && len(h.word) <= len(script.AllowRetries)
		if !hasKeywordLength || h.rest == "" || h.colon && slices.Contains(prefixes, h.word) {
			continue
		}
		for _, keyword := range script.Keywords() {
			if strings.Contains(f.lines[line-1], string(keyword)) {
				break
			}
			if isAttemptAt(keyword, h) && !strings.Contains(h.rest, string(script.Run)) {
				f.report(misspeltKeyword, line, h.word,
					fmt.Sprintf("the runner ignores '%s'", h.written()), fmt.Sprintf("write '%s'", keyword))
			}
		}
	}
}

// checkEnd finds an END. that is only the tail of some other text, and that hides RUN lines.
func (f *file) checkEnd(index int) {
	endsSentence := strings.ContainsFunc(strings.TrimSuffix(f.lines[index], script.End), unicode.IsLetter)
	isRunLine := func(line string) bool { return strings.Contains(line, string(script.Run)) }
	if endsSentence && slices.ContainsFunc(f.lines[index+1:], isRunLine) {
		f.report(misspeltKeyword, index+1, script.End,
			"this line ends in 'END.', so the runner ignores the RUN lines below",
			"reword it, or give 'END.' a line of its own")
	}
}

func isAttemptAt(keyword script.Keyword, h heading) bool {
	name := strings.TrimSuffix(string(keyword), ":")
	isCommand := strings.Contains(h.rest, "%s") || strings.Contains(h.rest, "%t") ||
		strings.Contains(h.rest, "FileCheck")
	switch {
	case keyword == script.Define || keyword == script.Redefine:
		return h.word == name && strings.HasPrefix(h.rest, "%{")
	case h.word == name:
		isSentence := isProse(h.rest) || strings.HasPrefix(h.rest, "line")
		return h.colon || isCommand || !isSentence || strings.ContainsAny(h.rest, "&|")
	case !h.colon:
		return false
	case keyword == script.Run: // RUNX and the like switch a line off on purpose.
		word := strings.ToUpper(h.word)
		return isCommand && len(word) == len(name) && word[0] == name[0] && suggest.Distance(word, name) <= 1
	}
	wrongCase := strings.EqualFold(h.word, name) && !isProse(h.rest)
	// "REQUIRED: the loop must stay" is a remark.
	wrongLetter := isUpper(h.word) && h.word[0] == name[0] && suggest.Distance(h.word, name) == 1
	return wrongCase || wrongLetter && (!isProse(h.rest) || strings.ContainsAny(h.rest, ",&"))
}
