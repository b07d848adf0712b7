package lint

import (
	"bytes"
	"context"
	"index/suffixarray"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/filecheck"
)

// judgeExclusions looks for each CHECK-NOT's pattern anywhere in the module, before and after the passes.
func (c *comparison) judgeExclusions(ctx context.Context, exclusions suspects) {
	both := newHaystack(slices.Concat(c.before.text, []byte("\n"), c.after.text), c.call.Options)
	for _, event := range c.result.Events {
		if d := event.Directive; d.Kind == filecheck.Not && !d.Implicit {
			// A variable holds a name from the output, which says nothing of the input.
			exclusions.note(lineOf(d), len(d.Variables()) == 0 && both.lacks(ctx, d), d.Name())
		}
	}
}

// haystack is a text that is searched for many patterns. An index of it keeps each search from reading all of it.
type haystack struct {
	text    []byte
	index   func() *suffixarray.Index
	options filecheck.Options
	lacked  map[string]bool // the answers so far, by directive
}

func newHaystack(text []byte, options filecheck.Options) *haystack {
	options.ImplicitNot = nil
	index := sync.OnceValue(func() *suffixarray.Index { return suffixarray.New(text) })
	return &haystack{text: text, index: index, options: options, lacked: map[string]bool{}}
}

// lacks reports whether the pattern of a CHECK-NOT matches nowhere.
func (h *haystack) lacks(ctx context.Context, d *filecheck.Directive) bool {
	key := d.Name() + d.Pattern.Text()
	if _, known := h.lacked[key]; !known {
		absentFrom := func(text []byte) bool { return passesAlone(ctx, h.options, []*filecheck.Directive{d}, text) }
		sample, complete := h.candidateLines(d)
		h.lacked[key] = absentFrom(sample) && (complete || absentFrom(h.text))
	}
	return h.lacked[key]
}

// notLiteral finds the parts of a pattern that are regular expressions or substitutions.
var notLiteral = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{.*\}\}|\[\[.*\]\]`) })

// candidateLines returns lines that have the rarest word of a pattern. If they are complete, no other can match.
func (h *haystack) candidateLines(d *filecheck.Directive) (lines []byte, complete bool) {
	const enough = 64 // With so many lines that have the word, one that matches is nearly always among them.
	maySpanLines := strings.Contains(d.Pattern.Text(), "[:space:]") || strings.Contains(d.Pattern.Text(), "[:cntrl:]")
	if h.options.IgnoreCase || maySpanLines {
		return nil, false
	}
	var rarest []int
	for i, word := range strings.Fields(notLiteral().ReplaceAllString(d.Pattern.Text(), " ")) {
		if found := h.index().Lookup([]byte(word), enough); i == 0 || len(found) < len(rarest) {
			rarest, complete = found, len(found) < enough
		}
	}
	for _, offset := range rarest {
		line, _, _ := bytes.Cut(h.text[bytes.LastIndexByte(h.text[:offset], '\n')+1:], []byte("\n"))
		lines = append(append(lines, line...), '\n')
	}
	return lines, complete
}
