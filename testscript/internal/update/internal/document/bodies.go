package document

import (
	"strings"

	"github.com/lithe/lithe/testscript/internal/irtext"
)

// Body is a function of the test.
type Body struct {
	Name   string
	First  int    // the index of its first line
	Anchor int    // the index of the line after its heading
	End    int    // the index of the line after it
	Indent string // what precedes the comments in it
}

func (d *Document) language() irtext.Language {
	for _, l := range d.Lines {
		if irtext.StartsMachineBody(l.Text) {
			return irtext.MIR
		}
		if _, found := irtext.DefinedInMLIR(l.Text); found {
			return irtext.MLIR
		}
	}
	return irtext.IR
}

func (d *Document) findBodies() {
	switch d.Language {
	case irtext.IR:
		d.findIRBodies()
	case irtext.MIR:
		d.addSections(irtext.MachineFunctions)
	case irtext.MLIR:
		d.addSections(irtext.MLIRFunctions)
	}
	for _, b := range d.Bodies {
		for i := b.First; i < b.End; i++ {
			d.Lines[i].Function = b.Name
		}
	}
}

// addSections takes the bodies from a reader of tool output, for a language whose source looks the same.
func (d *Document) addSections(read func(lines []string) []irtext.Section) {
	lines := make([]string, len(d.Lines))
	for i, l := range d.Lines {
		lines[i] = strings.TrimRight(l.Text, "\r\n")
	}
	for _, s := range read(lines) {
		heading := lines[s.First-1]
		b := Body{Name: s.Name, First: s.First - 1, Anchor: s.HeadingEnd, End: s.Last}
		b.Indent = heading[:len(heading)-len(strings.TrimLeft(heading, " \t"))] + "  "
		d.Bodies = append(d.Bodies, d.withTrailingChecks(b))
	}
}

func (d *Document) findIRBodies() {
	for i := 0; i < len(d.Lines); i++ {
		if name, found := irtext.Defined(d.Lines[i].Text); found {
			b := d.withTrailingChecks(d.irBody(name, i))
			d.Bodies, i = append(d.Bodies, b), b.End-1
		}
	}
}

// irBody finds the braces of the function that starts at a line. Braces also enclose structures and metadata.
func (d *Document) irBody(name string, first int) Body {
	b := Body{Name: name, First: first, End: first}
	for closed := false; b.End < len(d.Lines) && !closed; b.End++ {
		code := irtext.Code(d.Lines[b.End].Text)
		if _, another := irtext.Defined(code); another && b.End > first {
			break
		}
		if b.Anchor > 0 {
			closed = strings.HasSuffix(code, "}") && !strings.Contains(code, "{")
			continue
		}
		closed = strings.HasSuffix(code, "}") && strings.Contains(code, ")") && strings.Contains(code, "{")
		if closed || strings.HasSuffix(code, "{") {
			b.Anchor = b.End + 1
		}
	}
	if b.Anchor == 0 {
		b.Anchor = first + 1
	}
	return b
}

// withTrailingChecks adds to a function on one line the checks that follow it.
func (d *Document) withTrailingChecks(b Body) Body {
	for oneLine := b.End == b.Anchor; oneLine && b.End < len(d.Lines) && d.Lines[b.End].Prefix != ""; {
		if b.End++; d.IsEmptyComment(b.End) {
			b.End++
		}
	}
	return b
}
