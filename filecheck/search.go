package filecheck

import (
	"math/big"
	"slices"

	"github.com/lithe/lithe/filecheck/internal/numeric"
	"github.com/lithe/lithe/filecheck/internal/source"
)

// prepare assembles the pattern of d in m.regex with the variables' present values, and starts its event.
// It reports whether every value was available.
func (m *matcher) prepare(d *Directive) bool {
	m.event = Event{
		Directive: d, Repetition: 1, EndLabel: m.endLabel, Substitutions: m.event.Substitutions[:0],
		Captures: m.event.Captures[:0],
	}
	m.regex.Reset(m.checks.options.IgnoreCase)
	for i := range d.pieces {
		switch p := &d.pieces[i]; p.kind {
		case literalPiece:
			m.regex.Literal(p.text)
		case regexPiece:
			m.regex.Append(p.fragment)
		case openPiece:
			m.regex.Open()
		case closePiece:
			m.regex.Close(int(p.group))
		case backRefPiece:
			m.regex.BackRef(int(p.group))
		default:
			value, faults := m.substitute(p, d.locate(p))
			if faults != nil {
				m.event.Faults = append(m.event.Faults, newError(faults...).Diagnostics...)
				continue
			}
			m.regex.Literal(value)
			m.event.Substitutions = append(m.event.Substitutions, Substitution{p.text, value})
		}
	}
	return m.event.Faults == nil
}

func (m *matcher) substitute(p *piece, at source.Span) (string, []*source.Error) {
	if p.kind == stringPiece {
		if value, defined := m.strings[p.text]; defined {
			return value, nil
		}
		return "", []*source.Error{at.Fault("undefined variable: " + p.text)}
	}
	if value := p.number.Expr.Eval(m.numbers); value != nil {
		if text, fits := p.number.Format.Text(value); fits {
			return text, nil
		}
	}
	return "", explainNoValue(p.number, at, m.numbers)
}

func explainNoValue(block *numeric.Block, at source.Span, values map[string]*big.Int) []*source.Error {
	if faults := block.Expr.Undefined(values); faults != nil {
		return faults
	}
	return []*source.Error{at.Fault("unable to substitute variable or numeric expression: overflow error")}
}

// search looks for d in a range of the input, defines its variables, and leaves the details in m.event.
func (m *matcher) search(d *Directive, within source.Span) bool {
	m.prepare(d)
	return m.find(within, within.Start)
}

// find is search for a prepared pattern that is known not to match before from.
func (m *matcher) find(within source.Span, from int) bool {
	e, d := &m.event, m.event.Directive
	e.Input, e.Outcome = Span{within}, Unsearched
	if e.Faults != nil {
		return false
	}
	if d.Kind == EOF {
		e.Input.span.Start, e.Outcome = within.End, Matched
		return true
	}
	if !m.regex.Find(m.ctx, m.subject.Slice(within.Start, within.End), from-within.Start) {
		e.Outcome = Missing
		return false
	}
	group := func(n int32) Span {
		start, end := m.regex.Group(int(n))
		return Span{within.File.Span(within.Start+start, within.Start+end)}
	}
	e.Input, e.Outcome = group(0), Matched
	if d.Kind == Empty {
		e.Input.span.Eat("\n")
	}
	for i := range d.pieces {
		if p := &d.pieces[i]; p.defines() {
			m.capture(p, group(p.group))
		}
	}
	return true
}

func (m *matcher) capture(p *piece, text Span) {
	if p.number != nil {
		m.numbers[p.text] = p.number.Format.Value(text.Text())
	} else {
		m.strings[p.text] = text.Text()
	}
	m.event.Captures = append(m.event.Captures, Capture{p.text, text})
}

// record adds m.event to the result, if it is a failure or is being traced.
func (m *matcher) record() {
	e, needed := m.event, TraceAll
	if e.Outcome.Failed() {
		needed = TraceFailures
	} else if e.Outcome == Matched && e.Directive.Kind != EOF {
		needed = TraceMatches
	}
	if m.checks.options.Trace >= needed {
		e.Substitutions, e.Captures = slices.Clone(e.Substitutions), slices.Clone(e.Captures)
		m.Events = append(m.Events, e)
	}
}
