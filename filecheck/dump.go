package filecheck

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fatih/color"
)

// dumpFilter selects the lines of the input dump. Each shows more than the one before.
type dumpFilter int

const (
	filterErrors dumpFilter = iota
	filterAnnotationStarts
	filterAnnotations
	filterNothing
)

func (f dumpFilter) selects(a *annotation) bool {
	return f >= filterAnnotations || !a.continued && (f == filterAnnotationStarts || a.isError)
}

// dump prints the input with the events marked in it, as --dump-input does.
func (p *printer) dump(r *Result, filter dumpFilter, context int) {
	const ellipsis = 3
	annotations := r.annotations()
	last := r.input.Lines()
	width := len(strconv.Itoa(last))
	for _, a := range annotations {
		width, last = max(width, len(a.label)), max(last, a.line)
	}
	width += 3
	shown := shownLines(annotations, last, filter, min(context, last))

	p.WriteString("Input was:\n<<<<<<\n")
	for line := 1; line <= last; {
		end, height, count := line, 0, 0 // a run of lines that are all shown or all hidden
		for ; end <= last && shown[end] == shown[line]; end++ {
			for height++; count < len(annotations) && annotations[count].line == end; count++ {
				height++
			}
		}
		if !shown[line] && height > ellipsis {
			p.WriteString(strings.Repeat(fmt.Sprintf("%*s\n", width, "."), ellipsis))
			line, annotations = end, annotations[count:]
		}
		for ; line < end; line++ {
			text := strings.Replace(r.input.Line(line).String(), "\n", " ", 1)
			p.paint(fmt.Sprintf("%*d: ", width, line), color.Bold)
			p.WriteString(text + "\n")
			for ; len(annotations) > 0 && annotations[0].line == line; annotations = annotations[1:] {
				p.annotation(&annotations[0], width, len(text))
			}
		}
	}
	p.WriteString(">>>>>>\n")
}

func shownLines(annotations []annotation, last int, filter dumpFilter, context int) []bool {
	shown, next := make([]bool, last+1), 1
	showAround := func(line, radius int) {
		for next = max(next, line-radius); next <= min(line+radius, last); next++ {
			shown[next] = true
		}
	}
	if filter == filterNothing {
		showAround(1, last)
	}
	for i := range annotations {
		if filter.selects(&annotations[i]) {
			showAround(annotations[i].line, context)
		}
	}
	return shown
}

func (p *printer) annotation(a *annotation, labelWidth, lineWidth int) {
	marks := strings.Repeat(" ", a.start-1) + string(rune(a.lead)) + strings.Repeat("~",
		max(min(a.end-1, lineWidth)-a.start, 0))
	if a.note != "" {
		marks += strings.Repeat(" ", max(lineWidth-len(marks), 0)) + " " + a.note
	}
	p.paint(fmt.Sprintf("%-*s  %s", labelWidth, a.label, marks), color.Bold, a.color)
	p.WriteString("\n")
}

const dumpHelp = `The following description was requested by -dump-input=help.

The dump shows the input with the result of each search drawn under it.
-dump-input says when it is printed, -dump-input-filter and -dump-input-context
choose its lines, and -v and -vv add the searches that succeeded. FILECHECK_OPTS
can hold any of these:

  FILECHECK_OPTS='-dump-input-filter=all -vv' lithe test tests

How to read it:

  - L:     line L of the input; a trailing space stands for its newline
  - T:L    the result for the directive of type T on line L of the check file
  - T:impI the result for the I-th -implicit-check-not
  - T:L'N  result N, from 0, of a directive that has several
  - ^~~    a match that was wanted
  - !~~    a match that was not: excluded, on the wrong line, or overlapping
  - X~~    a range searched in vain, which is a success for CHECK-NOT
  - ?      the text most like a pattern that was not found
  - ...    lines left out
  - colors green success, red error, magenta guess, cyan discarded match
`
