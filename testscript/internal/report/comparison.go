package report

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/internal/engine"
)

// comparison is a check file beside its input, with what FileCheck made of each line.
type comparison struct{ Checks, Input []markedLine }

// mark is a line's class on the page. Of two, the greater wins.
type mark uint8

const (
	unmarked mark = iota
	searched      // where a missing pattern should have been
	matched
	missed
)

func (m mark) String() string { return [...]string{"", "searched", "matched", "missed"}[m] }

// markedLine is a line of either side. One with no number stands for lines that are left out.
type markedLine struct {
	Number             int
	Before, Hit, After string
	Mark               mark
	Partner            int    // the line on the other side that it matched
	Note               string // why it failed
}

// compare matches again, this time keeping the successes. It returns nil if there is nothing to show.
func compare(c *engine.Checked) *comparison {
	if c == nil {
		return nil
	}
	options := c.Options
	options.Trace = filecheck.TraceAll
	checks, err := filecheck.Compile(c.CheckFile, c.Checks, options)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	result, err := checks.Match(ctx, c.InputFile, c.Input)
	if err != nil || result.Passed() { // A pass means that `not` expected the failure of another.
		return nil
	}
	both := comparison{linesOf(c.Checks), linesOf(c.Input)}
	for _, event := range result.Events {
		both.add(&event)
	}
	return &comparison{excerpt(both.Checks), excerpt(both.Input)}
}

func linesOf(text []byte) (lines []markedLine) {
	for line := range strings.SplitSeq(strings.TrimSuffix(string(text), "\n"), "\n") {
		lines = append(lines, markedLine{Number: len(lines) + 1, Before: strings.TrimSuffix(line, "\r")})
	}
	return lines
}

func (c *comparison) add(event *filecheck.Event) {
	d, check := event.Directive, new(markedLine)
	if line := d.Pattern.Start().Line; !d.Implicit && d.Kind != filecheck.EOF && line <= len(c.Checks) {
		check = &c.Checks[line-1]
	} else if !event.Outcome.Failed() {
		return
	}
	verdict := matched
	if event.Outcome.Failed() {
		verdict = missed
	}
	if event.Outcome == filecheck.Discarded {
		return
	}
	check.Mark = max(check.Mark, verdict)
	if event.Outcome == filecheck.Absent {
		return
	}
	if event.Outcome == filecheck.Unsearched {
		check.Note = "could not be searched for"
		return
	}
	first, last := min(event.Input.Start().Line, len(c.Input)), min(event.Input.End().Line, len(c.Input))
	line := &c.Input[first-1]
	switch event.Outcome {
	case filecheck.Missing:
		check.Note = "not found"
		if first < last && d.Kind != filecheck.Same && line.Mark == matched {
			first++
		}
		for i := first - 1; i < last; i++ {
			c.Input[i].Mark = max(c.Input[i].Mark, searched)
		}
		c.Input[first-1].Note = "the search for " + d.Name() + " starts here"
		return
	case filecheck.Excluded:
		check.Note, line.Note = "found", "excluded by "+d.Name()
	case filecheck.WrongLine:
		check.Note, line.Note = "on the wrong line", d.Name()+" matches only here"
	}
	if check.Partner = first; verdict >= line.Mark {
		line.Mark, line.Partner = verdict, check.Number
		line.highlight(event.Input.Text())
	}
}

// highlight marks the first place with the text, in which FileCheck may have collapsed blanks.
func (l *markedLine) highlight(text string) {
	whole := l.Before + l.Hit + l.After
	l.Before, l.Hit, l.After = "", whole, ""
	if before, after, found := strings.Cut(whole, text); found {
		l.Before, l.Hit, l.After = before, text, after
	}
}

// excerpt keeps the lines near the first failures, so that a huge output cannot make a huge page.
func excerpt(lines []markedLine) (kept []markedLine) {
	const radius, maxFailures, maxWidth = 60, 20, 1000
	var centres []int
	for i, line := range lines {
		if line.Note != "" && len(centres) < maxFailures {
			centres = append(centres, i)
		}
	}
	if len(centres) == 0 {
		centres = []int{0}
	}
	for i, line := range lines {
		if slices.ContainsFunc(centres, func(centre int) bool { return max(i-centre, centre-i) <= radius }) {
			for _, text := range []*string{&line.Before, &line.Hit, &line.After} {
				if len(*text) > maxWidth {
					*text = strings.ToValidUTF8((*text)[:maxWidth], "") + "…"
				}
				*text = Plain(*text)
			}
			kept = append(kept, line)
		} else if len(kept) == 0 || kept[len(kept)-1].Number > 0 {
			kept = append(kept, markedLine{Before: "…"})
		}
	}
	return kept
}
