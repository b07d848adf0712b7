package filecheck

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// Severity is how much a diagnostic matters.
type Severity uint8

// The severities.
const (
	SeverityError Severity = iota
	SeverityRemark
	SeverityNote
)

func (s Severity) String() string { return [...]string{"error", "remark", "note"}[s] }

// Diagnostic is one message.
type Diagnostic struct {
	Severity Severity
	Message  string
	At       Span // the zero Span if the message is about no particular place
}

// Error says why a check file or its options cannot be used.
type Error struct{ Diagnostics []Diagnostic }

// Error returns the diagnostics as FileCheck prints them.
func (e *Error) Error() string {
	var p printer
	p.diagnostics(e.Diagnostics)
	return strings.TrimSuffix(p.String(), "\n")
}

func newError(faults ...*source.Error) *Error {
	e := new(Error)
	for _, fault := range faults {
		e.Diagnostics = append(e.Diagnostics, Diagnostic{SeverityError, fault.Message, Span{fault.At}})
	}
	return e
}

func plainError(message string) *Error { return &Error{[]Diagnostic{{Message: message}}} }

// printer collects a report, in colour or not.
type printer struct {
	strings.Builder
	colored bool
}

func (p *printer) paint(text string, style ...color.Attribute) {
	if p.colored && text != "" {
		c := color.New(style...)
		c.EnableColor()
		text = c.Sprint(text)
	}
	p.WriteString(text)
}

func (p *printer) headline(d Diagnostic) {
	if d.At != (Span{}) {
		p.paint(d.At.Start().String()+": ", color.Bold)
	}
	p.paint(d.Severity.String()+": ", color.Bold,
		[...]color.Attribute{color.FgRed, color.FgBlue, color.FgCyan}[d.Severity])
	p.paint(d.Message, color.Bold)
	p.WriteString("\n")
}

func (p *printer) diagnostics(list []Diagnostic) {
	for _, d := range list {
		p.headline(d)
		at := d.At.span
		if d.Severity == SeverityError {
			at = startOf(at) // LLVM marks only the start of an error, and suites test that
		}
		if at.File != nil {
			p.excerpt(at)
		}
	}
}

// excerpt shows the line where a span starts, and marks the span under it.
func (p *printer) excerpt(at source.Span) {
	const tabStop = 8
	text := at.File.Text
	var line, marks []byte
	ascii := true
	for i := strings.LastIndexAny(text[:at.Start], "\r\n") + 1; ; i++ {
		mark, filler := byte(' '), byte(' ')
		if at.Start <= i && i < at.End {
			mark, filler = '~', '~'
		}
		if i == at.Start {
			mark = '^'
		}
		if i == len(text) || text[i] == '\n' || text[i] == '\r' {
			if i == at.Start {
				marks = append(marks, mark)
			}
			break
		}
		ascii = ascii && text[i] < 0x80
		line, marks = append(line, text[i]), append(marks, mark)
		if text[i] == '\t' {
			for line[len(line)-1] = ' '; len(line)%tabStop != 0; {
				line, marks = append(line, ' '), append(marks, filler)
			}
		}
	}
	p.WriteString(string(line) + "\n")
	if ascii { // other characters take an unknown width
		p.paint(strings.TrimRight(string(marks), " "), color.Bold, color.FgGreen)
		p.WriteString("\n")
	}
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }
