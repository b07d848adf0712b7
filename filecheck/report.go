package filecheck

import (
	"fmt"
	"strings"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// Diagnostics returns the messages that FileCheck prints for the event: an error or a remark, then notes.
func (e *Event) Diagnostics() []Diagnostic {
	switch e.Outcome {
	case WrongLine:
		return e.wrongLineDiagnostics()
	case Discarded:
		return append(e.asMatched().Diagnostics(), note(e.rival, "match discarded, overlaps earlier DAG match here"))
	case Unsearched:
		return append(e.Faults[:len(e.Faults):len(e.Faults)], e.notes()...)
	}
	where := note(e.Input.span, "found here")
	if !e.Outcome.found() {
		where = note(startOf(e.Input.span), "scanning from here")
	}
	return append([]Diagnostic{e.headline(), where}, e.notes()...)
}

func (e *Event) asMatched() *Event {
	matched := *e
	matched.Outcome = Matched
	return &matched
}

func note(at source.Span, message string) Diagnostic {
	return Diagnostic{SeverityNote, message, Span{at}}
}

func startOf(s source.Span) source.Span { return s.Take(0) }

// gap returns the input between the previous match and one on the wrong line.
func (e *Event) gap() source.Span { return e.rival.File.Span(e.rival.Start, e.Input.span.Start) }

// headline states the outcome, at the directive.
func (e *Event) headline() Diagnostic {
	d, severity := e.Directive, SeverityRemark
	if e.Outcome.Failed() {
		severity = SeverityError
	}
	var verdict string
	switch {
	case e.Outcome == Unsearched:
		return e.Faults[0]
	case e.Outcome == Absent:
		verdict = "excluded string not found in input"
	case e.Outcome == Missing:
		verdict = "expected string not found in input"
	case e.Outcome == Excluded:
		verdict = "excluded string found in input"
	case e.Outcome != WrongLine:
		verdict = "expected string found in input"
	case d.Kind == Same:
		verdict = "is not on the same line as the previous match"
	case lineBreaks(e.gap()) == 0:
		verdict = "is on the same line as previous match"
	default:
		verdict = "is not on the line after the previous match"
	}
	if d.Count > 1 {
		verdict += fmt.Sprintf(" (%d out of %d)", e.Repetition, d.Count)
	}
	name := d.Name()
	if e.Outcome == WrongLine {
		name = d.Prefix + "-" + d.Kind.String()
	}
	return Diagnostic{severity, name + ": " + verdict, Span{startOf(d.Pattern.span)}}
}

func (e *Event) wrongLineDiagnostics() []Diagnostic {
	list := []Diagnostic{
		e.headline(), note(startOf(e.Input.span), "'next' match was here"), note(e.rival, "previous match ended here"),
	}
	if gap := e.gap(); e.Directive.Kind != Same && takeThroughBreak(&gap) {
		list = append(list, note(startOf(gap), "non-matching line after previous match is here"))
	}
	return list
}

const guessNote = "possible intended match"

// notes gives the values substituted and captured, and a guess at what a failed search was meant to find.
func (e *Event) notes() []Diagnostic {
	var list []Diagnostic
	for _, s := range e.Substitutions {
		list = append(list, note(startOf(e.Input.span),
			`with "`+escape(s.Expression)+`" equal to `+quoteValue(s.Value)))
	}
	for _, c := range e.Captures {
		list = append(list, note(c.Input.span, `captured var "`+c.Name+`"`))
	}
	if e.Outcome.Failed() && !e.Outcome.found() && e.Directive.Kind != Not {
		if at, ok := guessMatch(e.Directive, e.Input.span); ok {
			list = append(list, note(at, guessNote+" here"))
		}
	}
	return list
}

func quoteValue(value string) string {
	if strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' || r == '"' }) {
		return `"` + escape(value) + `" (escaped value)`
	}
	return `"` + value + `"`
}

func escape(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		if i := strings.IndexByte("\\\"\t\n", c); i >= 0 {
			b.WriteString(`\` + `\"tn`[i:i+1])
		} else if c < ' ' || c > '~' {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// events prints the failures in LLVM's format, and if asked the traced successes.
func (p *printer) events(r *Result, successes bool) {
	for i := range r.Events {
		e := &r.Events[i]
		if successes && e.Outcome == WrongLine && r.checks.options.Trace > TraceFailures {
			p.diagnostics(e.asMatched().Diagnostics())
		}
		if successes || e.Outcome.Failed() {
			p.diagnostics(e.Diagnostics())
		}
	}
	p.encodingHint(r)
}

// encodingHint names a cause of failure that cannot be seen in the input.
func (p *printer) encodingHint(r *Result) {
	switch {
	case r.Passed():
	case isUTF16(r.input):
		p.headline(Diagnostic{
			Severity: SeverityNote, Message: r.input.Name + " is encoded as UTF-16; save it as UTF-8",
		})
	case strings.HasPrefix(r.input.Text, "\ufeff"):
		p.headline(Diagnostic{
			Severity: SeverityNote,
			Message:  r.input.Name + " starts with a byte-order mark, which counts as text of its first line",
		})
	}
}
