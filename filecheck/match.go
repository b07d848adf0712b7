package filecheck

import (
	"context"
	"slices"

	"github.com/lithe/lithe/filecheck/internal/regex"
	"github.com/lithe/lithe/filecheck/internal/source"
)

// matcher is the state of one call of Match.
type matcher struct {
	*Result
	variables
	ctx      context.Context
	subject  regex.Subject
	regex    regex.Regex
	event    Event // the latest search
	endLabel *Directive
}

// Match judges an input, which messages call name. The error is that of ctx, if it ends first.
func (c *Checks) Match(ctx context.Context, name string, input []byte) (*Result, error) {
	file := source.NewFile(name, input, c.options.StrictWhitespace)
	m := matcher{
		Result:    &Result{checks: c, input: file},
		ctx:       ctx,
		subject:   regex.NewSubject(file.Text, c.options.IgnoreCase),
		variables: c.initialVariables(),
	}
	m.blocks()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return m.Result, nil
}

// blocks cuts the input at each CHECK-LABEL and checks the parts separately, so that one failure does not
// hide the next.
func (m *matcher) blocks() {
	rest := m.input.Span(0, len(m.input.Text))
	for steps := m.checks.steps; len(steps) > 0; {
		block, count := rest, len(steps)
		m.endLabel = nil
		if i := slices.IndexFunc(steps, func(s step) bool { return s.directive.Kind == Label }); i >= 0 {
			found := m.search(steps[i].directive, rest)
			if m.record(); !found {
				return
			}
			block, count = rest.Take(m.event.Input.span.End-rest.Start), i+1
			m.endLabel = steps[i].directive
		}
		if m.checks.options.VariableScope && len(steps) < len(m.checks.steps) {
			m.forgetLocals()
		}
		for _, s := range steps[:count] {
			if !m.step(s, &block) {
				break
			}
		}
		steps = steps[count:]
	}
}

// step checks s at the front of rest, and consumes the input through its match.
func (m *matcher) step(s step, rest *source.Span) bool {
	excluded, ok := m.unordered(s.before, rest)
	if !ok {
		return false
	}
	d, gap := s.directive, *rest
	for repetition := 1; repetition <= d.Count; repetition++ {
		found := m.ctx.Err() == nil && m.search(d, *rest)
		m.event.Repetition = repetition
		if found && repetition == 1 {
			gap.End = m.event.Input.span.Start
			if !d.Kind.allowsGap(gap) {
				m.event.Outcome, m.event.rival, found = WrongLine, gap.File.Span(gap.Start, gap.Start), false
			}
		}
		if m.record(); !found {
			return false
		}
		if m.event.Input.span.End == rest.Start && len(m.event.Captures) == 0 {
			break // an empty match would only repeat itself
		}
		rest.Start = m.event.Input.span.End
	}
	return m.exclude(excluded, gap)
}

// allowsGap reports whether a match may lie that far from the previous one.
func (k Kind) allowsGap(gap source.Span) bool {
	switch k {
	case Next, Empty:
		return lineBreaks(gap) == 1
	case Same:
		return lineBreaks(gap) == 0
	}
	return true
}

// takeThroughBreak removes the text through the next LF, CR or pair of both, and reports whether there was one.
func takeThroughBreak(text *source.Span) bool {
	text.TakeWhile(func(c byte) bool { return c != '\n' && c != '\r' })
	return text.Eat("\n\r") || text.Eat("\r\n") || text.Eat("\n") || text.Eat("\r")
}

func lineBreaks(text source.Span) (count int) {
	for takeThroughBreak(&text) {
		count++
	}
	return count
}

// exclude reports whether none of the CHECK-NOTs matches in gap.
func (m *matcher) exclude(directives []*Directive, gap source.Span) bool {
	clean := true
	for _, d := range directives {
		if m.search(d, gap) {
			m.event.Outcome = Excluded
		} else if m.event.Outcome == Missing {
			m.event.Outcome = Absent
		}
		clean = clean && m.event.Outcome == Absent
		m.record()
	}
	return clean
}

// unordered checks the groups of CHECK-DAGs among directives and the CHECK-NOTs before each, and consumes
// the input through them. It returns the CHECK-NOTs that follow the last group.
func (m *matcher) unordered(directives []*Directive, rest *source.Span) (trailing []*Directive, ok bool) {
	for {
		first := slices.IndexFunc(directives, func(d *Directive) bool { return d.Kind == DAG })
		if first < 0 {
			return directives, true
		}
		end := first
		for end < len(directives) && directives[end].Kind == DAG {
			end++
		}
		extent, ok := m.dagGroup(directives[first:end], *rest)
		if !ok || !m.exclude(directives[:first], rest.File.Span(rest.Start, extent.Start)) {
			return nil, false
		}
		rest.Start, directives = extent.End, directives[end:]
	}
}
