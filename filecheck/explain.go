package filecheck

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/fatih/color"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// The limits that keep an explanation short.
const (
	explainedFailures = 5
	contextLines      = 2
	shownWidth        = 200 // bytes of one line
	shownValues       = 12
)

// Explain describes the failures for a person: each directive beside the closest input line, with the
// differences marked. The first line is "file:line:col: error: ...". It is empty if the input passed.
func (r *Result) Explain(colored bool) string {
	p := printer{colored: colored}
	p.explain(r)
	return p.String()
}

func (p *printer) explain(r *Result) {
	failures := 0
	for i := range r.Events {
		e := &r.Events[i]
		if !e.Outcome.Failed() {
			continue
		}
		if failures++; failures <= explainedFailures {
			if failures > 1 {
				p.WriteString("\n")
			}
			p.explainEvent(r, e)
		}
	}
	if failures > explainedFailures {
		p.printf("\n... and %d more\n", failures-explainedFailures)
	}
	p.encodingHint(r)
}

func (p *printer) explainEvent(r *Result, e *Event) {
	p.headline(e.headline())
	focus := e.Input.Start().Line
	switch e.Outcome {
	case Unsearched:
		p.markedSpan("pattern", e.Directive.Pattern.span, e.Faults[0].At.span, color.FgRed)
	case Excluded:
		p.field("excluded", clip(e.Directive.Pattern.Text()))
		p.markedSpan(fmt.Sprint("line ", focus), r.input.Line(focus), e.Input.span, color.FgRed)
	default:
		focus = p.comparison(r, e)
	}
	for _, s := range e.Substitutions[:min(len(e.Substitutions), shownValues)] {
		p.field("with", clip(s.Expression+" = "+quoteValue(s.Value)))
	}
	switch e.Outcome {
	case WrongLine:
		p.field("found", fmt.Sprintf("on line %d; the previous match ended on line %d", e.Input.Start().Line,
			Span{e.rival}.Start().Line))
	case Missing:
		p.field("searched", searchedRange(r, e))
	}
	p.context(r.input, focus)
}

func searchedRange(r *Result, e *Event) string {
	last := min(e.Input.End().Line, max(r.input.Lines(), 1))
	text := fmt.Sprintf("lines %d to %d of %s", min(e.Input.Start().Line, last), last, r.input.Name)
	if label := e.EndLabel; label != nil {
		text += fmt.Sprintf(", up to %s: %s (check line %d)", label.Name(), clip(label.Pattern.Text()),
			label.Pattern.Start().Line)
	}
	return text
}

// comparison prints the pattern over the input line that should have matched it, and returns that line.
func (p *printer) comparison(r *Result, e *Event) int {
	want := patternWords(e, r.checks.options.IgnoreCase)
	line, role := intendedLine(r.input, e, want)
	got := inputWords(line)
	wantKept, gotKept := align(want, got, r.checks.options.MatchFullLines)
	if e.Directive.Kind == Empty {
		p.field("expected", "an empty line")
	} else {
		p.markedWords("expected", wordTexts(want), wantKept, color.FgGreen)
	}
	if line.Start == len(r.input.Text) {
		p.field(role, "(the end of the input)")
	} else {
		p.markedWords(role, got, gotKept, color.FgRed)
	}
	return Span{line}.Start().Line
}

const fieldFormat = "  %9s  "

func (p *printer) field(name, text string) {
	p.paint(fmt.Sprintf(fieldFormat, name), color.Faint)
	p.WriteString(text + "\n")
}

// stretch is a part of a shown line.
type stretch struct {
	text   string
	marked bool
}

func (p *printer) markedSpan(name string, line, at source.Span, hue color.Attribute) {
	text := strings.TrimSuffix(line.String(), "\n")
	start, end := min(at.Start-line.Start, len(text)), min(at.End-line.Start, len(text))
	p.marked(name, []stretch{{text[:start], false}, {text[start:end], true}, {text[end:], false}}, hue)
}

func (p *printer) markedWords(name string, words []string, kept []bool, hue color.Attribute) {
	line := []stretch{{}}
	for i, word := range words {
		if i > 0 {
			line[len(line)-1].text += " "
		}
		if kept[i] {
			line[len(line)-1].text += word
		} else {
			line = append(line, stretch{word, true}, stretch{})
		}
	}
	p.marked(name, line, hue)
}

// marked prints a line, whose first stretch is unmarked, with carets under the marked stretches.
func (p *printer) marked(name string, line []stretch, hue color.Attribute) {
	if lead := &line[0].text; len(line) > 1 && len(*lead) > shownWidth/2 {
		*lead = "..." + strings.ToValidUTF8((*lead)[len(*lead)-shownWidth/2:], "")
	}
	p.paint(fmt.Sprintf(fieldFormat, name), color.Faint)
	carets := ""
	for _, s := range line {
		if len(carets) > shownWidth {
			p.WriteString("...")
			break
		}
		text, under := clip(s.text), " "
		if s.marked {
			p.paint(text, color.Bold, hue)
			under = "^"
		} else {
			p.WriteString(text)
		}
		carets += strings.Repeat(under, len([]rune(text)))
	}
	p.WriteString("\n")
	if carets = strings.TrimRight(carets, " "); carets != "" {
		p.printf(fieldFormat, "")
		p.paint(carets, hue)
		p.WriteString("\n")
	}
}

func (p *printer) context(input *source.File, focus int) {
	for n := max(focus-contextLines, 1); n <= min(focus+contextLines, input.Lines()); n++ {
		pointer := ""
		if n == focus {
			pointer = "> "
		}
		p.paint(fmt.Sprintf("  %9s | ", fmt.Sprint(pointer, n)), color.Faint)
		p.WriteString(clip(strings.TrimSuffix(input.Line(n).String(), "\n")) + "\n")
	}
}

// clip shortens text to fit a line, and keeps its control characters from reaching a terminal.
func clip(text string) string {
	if len(text) > shownWidth {
		text = text[:shownWidth] + "..."
	}
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return '→'
		} else if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
