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
	for _, p := range d.pieces {
		switch p.kind {
		case literalPiece:
			m.regex.Literal(d.text(p))
		case regexPiece:
			m.regex.Append(d.regex(p).fragment)
		case openPiece, openStringPiece, openNumberPiece:
			m.regex.Open()
		case closePiece:
			m.regex.Close(int(p.group))
		case backRefPiece:
			m.regex.BackRef(int(p.group))
		default:
			value, faults := m.substitute(d, p)
			if faults != nil {
				m.event.Faults = append(m.event.Faults, newError(faults...).Diagnostics...)
				continue
			}
			m.regex.Literal(value)
			m.event.Substitutions = append(m.event.Substitutions, Substitution{d.text(p), value})
		}
	}
	return m.event.Faults == nil
}

func (m *matcher) substitute(d *Directive, p piece) (string, []*source.Error) {
	if p.kind == stringPiece {
		if value := m.strings[p.operand]; value.defined {
			return value.text, nil
		}
		return "", []*source.Error{d.locate(p).Fault("undefined variable: " + d.text(p))}
	}
	block := d.number(p)
	if value := block.Expr.Eval(m.numbers); value != nil {
		if text, fits := block.Format.Text(value); fits {
			return text, nil
		}
	}
	return "", explainNoValue(block, d.locate(p), m.numbers)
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
	if m.isBlank(d) || !m.regex.Find(m.ctx, m.subject.Slice(within.Start, within.End), from-within.Start) {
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
	for _, p := range d.pieces {
		if p.kind == openStringPiece || p.kind == openNumberPiece {
			m.capture(d, p, group(p.group))
		}
	}
	return true
}

// isBlank reports whether the pattern of d is nothing but variables whose values are empty. It then matches nowhere,
// as in LLVM, so that a value which was lost cannot satisfy a check.
func (m *matcher) isBlank(d *Directive) bool {
	hasText := func(p piece) bool { return p.kind != stringPiece || m.strings[p.operand].text != "" }
	return len(d.pieces) > 0 && !slices.ContainsFunc(d.pieces, hasText)
}

func (m *matcher) capture(d *Directive, p piece, text Span) {
	name := d.text(p)
	if p.kind == openNumberPiece {
		block := d.number(p)
		name = block.Defines
		m.numbers[name] = block.Format.Value(text.Text())
	} else {
		m.setString(stringDefinition{p.operand, name, text.Text()})
	}
	m.event.Captures = append(m.event.Captures, Capture{name, text})
}

// record adds m.event to the result, if it is a failure or is being traced.
func (m *matcher) record() {
	needed := TraceAll
	if outcome := m.event.Outcome; outcome.Failed() {
		needed = TraceFailures
	} else if outcome == Matched && m.event.Directive.Kind != EOF {
		needed = TraceMatches
	}
	if m.checks.options.Trace >= needed {
		e := m.event
		e.Substitutions, e.Captures = slices.Clone(e.Substitutions), slices.Clone(e.Captures)
		m.Events = append(m.Events, e)
	}
}
