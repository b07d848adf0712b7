package filecheck

import (
	"context"
	"slices"
	"strings"

	"github.com/lithe/lithe/filecheck/internal/regex"
	"github.com/lithe/lithe/filecheck/internal/source"
	"github.com/lithe/lithe/internal/suggest"
)

// The limits on the search for the closest line.
const (
	comparedWords = 200
	comparedPairs = 2_000_000
)

// patternWord is the part of a pattern between two literal spaces.
type patternWord struct {
	text       string // as shown: with values in place of variables
	regex      regex.Regex
	ignoreCase bool
	wild       bool // holds a regular expression, which may span several words of the input
}

// patternWords cuts the event's pattern into words.
func patternWords(e *Event, ignoreCase bool) []*patternWord {
	var words []*patternWord
	var word *patternWord
	extend := func(shown string) *patternWord {
		if word == nil {
			word = &patternWord{ignoreCase: ignoreCase}
			word.regex.Reset(ignoreCase)
			words = append(words, word)
		}
		word.text += shown
		return word
	}
	anything, _ := regex.Parse(".*", false)
	d, values := e.Directive, e.Substitutions
	for _, p := range d.pieces {
		switch text := d.text(p); {
		case p.kind == regexPiece:
			parsed := d.regex(p)
			if writtenOrNumeric := p.length > 0 || strings.Contains(parsed.text, "0-9"); !writtenOrNumeric {
				continue
			}
			if extend("{{" + parsed.text + "}}").wild = true; parsed.fragment.HasBackRefs() {
				parsed.fragment = anything // its back-references count from the start of the whole pattern
			}
			word.regex.Append(parsed.fragment)
		case p.kind == backRefPiece:
			extend("[[" + text + "]]").regex.Append(anything)
		case p.kind == literalPiece || p.substitutes():
			if p.substitutes() {
				text, values = values[0].Value, values[1:]
			}
			for i, part := range strings.Split(text, " ") {
				if i > 0 {
					word = nil
				}
				if part != "" {
					extend(part).regex.Literal(part)
				}
			}
		}
	}
	return words[:min(len(words), comparedWords)]
}

// matches reports whether the word matches text, reaching each end that is not open.
func (w *patternWord) matches(text string, openStart, openEnd bool) bool {
	// A word has no back-references, so its search is short.
	if !w.regex.Find(context.Background(), regex.NewSubject(text, w.ignoreCase), 0) {
		return false
	}
	start, end := w.regex.Group(0)
	return (openStart || start == 0) && (openEnd || end == len(text))
}

func wordTexts(words []*patternWord) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return texts
}

func inputWords(line source.Span) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(line.String(), func(r rune) bool { return r == ' ' || r == '\n' }) {
		if words = append(words, word); len(words) == comparedWords {
			break
		}
	}
	return words
}

// align finds a longest common subsequence of the two lists of words, and says which words need no mark.
func align(want []*patternWord, got []string, fullLine bool) (wantKept, gotKept []bool) {
	matches := func(i int, text string) bool {
		return want[i].matches(text, i == 0 && !fullLine, i == len(want)-1 && !fullLine)
	}
	stride := len(got) + 1
	common := make([]int, (len(want)+1)*stride) // for the lists from i and j on
	for i := len(want) - 1; i >= 0; i-- {
		for j := len(got) - 1; j >= 0; j-- {
			at := i*stride + j
			if common[at] = max(common[at+1], common[at+stride]); matches(i, got[j]) {
				common[at] = 1 + common[at+stride+1]
			}
		}
	}
	wantKept, gotKept = make([]bool, len(want)), make([]bool, len(got))
	for i, j := 0, 0; i < len(want) && j < len(got); {
		switch at := i*stride + j; {
		case matches(i, got[j]):
			end := j + 1
			// A regular expression takes the following words that nothing else needs.
			isSpare := func(word int) bool { return word < len(got) && common[(i+1)*stride+word+1] == common[at]-1 }
			for want[i].wild && isSpare(end) && matches(i, strings.Join(got[j:end+1], " ")) {
				end++
			}
			for wantKept[i] = true; j < end; j++ {
				gotKept[j] = true
			}
			i++
		case common[at+1] >= common[at+stride]:
			j++
		default:
			i++
		}
	}
	if !fullLine {
		keepMargins(wantKept, gotKept)
	}
	return wantKept, gotKept
}

// keepMargins unmarks the input before the pattern's first word and after its last, if those matched.
func keepMargins(wantKept, gotKept []bool) {
	if !slices.Contains(gotKept, true) {
		return
	}
	for j := 0; wantKept[0] && !gotKept[j]; j++ {
		gotKept[j] = true
	}
	for j := len(gotKept) - 1; wantKept[len(wantKept)-1] && !gotKept[j]; j-- {
		gotKept[j] = true
	}
}

// intendedLine returns the input where a pattern should have matched, and what to call it.
func intendedLine(input *source.File, e *Event, want []*patternWord) (line source.Span, role string) {
	searched := e.Input.span
	if e.Outcome == WrongLine {
		searched.Start = e.rival.Start
	}
	first, _ := input.Locate(searched.Start)
	switch e.Directive.Kind {
	case Next, Empty:
		return input.Line(first + 1), "next line"
	case Same:
		return input.Span(searched.Start, input.Line(first).End), "same line"
	}
	best, bestScore, budget := input.Line(first), -1, comparedPairs
	for n := first; budget > 0 && input.Line(n).Start < searched.End; n++ {
		line := input.Span(max(input.Line(n).Start, searched.Start), input.Line(n).End)
		got := inputWords(line)
		if score := likeness(want, got); score > bestScore && len(got) > 0 {
			best, bestScore = line, score
		}
		budget -= len(want) * (line.End - line.Start)
	}
	return best, "closest"
}

// likeness scores how much of the pattern's fixed text a line has, counting near misses.
func likeness(want []*patternWord, got []string) (score int) {
	for i, w := range want {
		best := 0
		for _, word := range got {
			switch {
			case w.matches(word, i == 0, i == len(want)-1):
				if best = 2 * len(w.text); w.wild {
					best = 2
				}
			case !w.wild && max(len(word), len(w.text)) < shownWidth/2:
				best = max(best, len(w.text)-suggest.Distance(w.text, word))
			}
		}
		score += best
	}
	return score
}
