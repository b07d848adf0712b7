package filecheck

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"
)

// marker is how the input dump draws an outcome.
type marker struct {
	lead    byte
	color   color.Attribute
	note    string
	isError bool
}

func (o Outcome) marker() marker {
	return [...]marker{
		Matched:    {'^', color.FgGreen, "", false},
		Absent:     {'X', color.FgGreen, "", false},
		Discarded:  {'!', color.FgCyan, "discard: overlaps earlier match", false},
		Missing:    {'X', color.FgRed, "error: no match found", true},
		Excluded:   {'!', color.FgRed, "error: no match expected", true},
		WrongLine:  {'!', color.FgRed, "error: match on wrong line", true},
		Unsearched: {'X', color.FgRed, "error: match failed for invalid pattern", true},
	}[o]
}

// mark is one thing that the dump says about a range of the input.
type mark struct {
	marker
	directive *Directive
	input     Span
}

// annotation is the part of a mark on one line.
type annotation struct {
	marker
	label            string
	line, start, end int // start and end are columns
	continued        bool
}

func (r *Result) marks() []mark {
	var marks []mark
	for i := range r.Events {
		e := &r.Events[i]
		base := e.Outcome.marker()
		marks = append(marks, mark{base, e.Directive, e.Input})
		if e.Outcome == WrongLine && r.checks.options.Trace == TraceFailures {
			continue
		}
		for _, fault := range e.Faults {
			marks = append(marks, mark{
				marker{' ', base.color, fault.Message, true}, e.Directive, Span{startOf(e.Input.span)},
			})
		}
		for _, n := range e.notes() {
			style := base
			if style.note = n.Message; strings.HasPrefix(n.Message, guessNote) {
				style = marker{'?', color.FgMagenta, guessNote, true}
			} else if n.At.span.Empty() {
				style.lead = ' '
			}
			marks = append(marks, mark{style, e.Directive, n.At})
		}
	}
	return marks
}

func (c *Checks) dumpLabel(d *Directive) string {
	kind := strings.ToLower(d.Kind.String())
	if d.Count > 1 {
		kind = "count"
	}
	if d.Implicit {
		return kind + ":imp" + strconv.Itoa(slices.Index(c.implicit, d)+1)
	}
	return kind + ":" + strconv.Itoa(d.Pattern.Start().Line)
}

// annotations returns the marks cut into lines, in the order of the dump.
func (r *Result) annotations() []annotation {
	marks := r.marks()
	total, seen := map[*Directive]int{}, map[*Directive]int{}
	for _, m := range marks {
		total[m.directive]++
	}
	var list []annotation
	for _, m := range marks {
		start, end := m.input.Start(), m.input.End()
		a := annotation{
			marker: m.marker, label: r.checks.dumpLabel(m.directive), line: start.Line, start: start.Column,
			end: math.MaxInt,
		}
		if total[m.directive] > 1 {
			a.label += fmt.Sprintf("'%d", seen[m.directive])
			seen[m.directive]++
		}
		for ; a.line < end.Line; a.line++ {
			list = append(list, a)
			a.lead, a.note, a.start, a.continued = '~', "", 1, true
		}
		if a.end = max(end.Column, a.start+1); !a.continued || end.Column > 1 {
			list = append(list, a)
		}
	}
	slices.SortStableFunc(list, func(a, b annotation) int { return cmp.Compare(a.line, b.line) })
	return list
}
