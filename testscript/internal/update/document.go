package update

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/script"
)

const byteOrderMark = "\ufeff"

// document is the text of a test, to take checks out of and put checks into.
type document struct {
	mark    string // the byte order mark, if there is one
	newline string
	leader  string // what starts a comment
	lines   []line
	bodies  []body
}

type line struct {
	text     string // with its ending
	function string // the function whose body holds it
	fenced   bool   // in a block of generated checks outside the functions, fences included
	deleted  bool

	// These are set if the line has a directive.
	prefix, pattern string
	suffix          suffix
	start           int // of the comment
}

// body is a function of the test. Its checks go in front of the line at index anchor.
type body struct {
	name          string
	first, anchor int
}

func newlineOf(text string) string {
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

func parseDocument(source []byte, firstRun script.Directive, prefixes []string) *document {
	text, marked := strings.CutPrefix(string(source), byteOrderMark)
	d := &document{newline: newlineOf(text)}
	if marked {
		d.mark = byteOrderMark
	}
	for text := range strings.Lines(text) {
		d.lines = append(d.lines, line{text: text})
	}
	if before, _, found := strings.Cut(d.lines[firstRun.Line-1].text, string(script.Run)); found {
		d.leader, _, _ = strings.Cut(strings.TrimSpace(before), " ")
	}
	if strings.HasPrefix(d.leader, ";") {
		d.leader = ";"
	}
	d.findDirectives(prefixes)
	d.findFences()
	d.findBodies()
	return d
}

func (d *document) findDirectives(prefixes []string) {
	quoted := make([]string, len(prefixes))
	for i, prefix := range prefixes {
		quoted[i] = regexp.QuoteMeta(prefix)
	}
	leader := "^"
	if d.leader != "" {
		leader = "(?:" + regexp.QuoteMeta(d.leader) + ")+"
	}
	directive := regexp.MustCompile(`[ \t]*` + leader + `[ \t]*(` + strings.Join(quoted, "|") + `)(-NEXT|-SAME|-EMPTY|-NOT|-DAG|-LABEL|-COUNT-\d+)?(?:\{LITERAL\})?:(.*)`)
	for i := range d.lines {
		l := &d.lines[i]
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.Contains(l.text, prefix) }) {
			continue
		}
		m := directive.FindStringSubmatch(l.text)
		if m == nil {
			continue
		}
		// A directive in a string or after other words of a comment is not ours to touch.
		if start := strings.Index(l.text, m[0]); d.leader != ";" || len(irtext.Code(l.text)) == start {
			l.start, l.prefix, l.suffix, l.pattern = start, m[1], suffix(m[2]), strings.TrimSpace(m[3])
		}
	}
}

func (d *document) fence() string { return d.leader + "." }

// findFences marks the runs of directives that stand between two fences.
func (d *document) findFences() {
	open := -1
	for i, l := range d.lines {
		switch text := strings.TrimSpace(l.text); {
		case text == d.fence():
			for j := open; open >= 0 && j <= i; j++ {
				d.lines[j].fenced = true
			}
			open = i
		case l.prefix == "" && text != d.leader:
			open = -1
		}
	}
}

func (d *document) findBodies() {
	for i := 0; i < len(d.lines); i++ {
		name, found := irtext.Defined(d.lines[i].text)
		if !found {
			continue
		}
		b := body{name: name, first: i}
		for closed := false; i < len(d.lines) && !closed; i++ {
			code := irtext.Code(d.lines[i].text)
			closed = strings.HasSuffix(code, "}") && (b.anchor > 0 && !strings.Contains(code, "{") || b.anchor == 0 && strings.Contains(code, ")") && strings.Contains(code, "{"))
			if b.anchor == 0 && (closed || strings.HasSuffix(code, "{")) {
				b.anchor = i + 1
			}
			if _, another := irtext.Defined(code); another && i > b.first {
				break
			}
			d.lines[i].function = name
		}
		if b.anchor == 0 {
			b.anchor = b.first + 1
		}
		// The checks of a function on one line follow it.
		for oneLine := i == b.anchor; oneLine && i < len(d.lines) && d.lines[i].prefix != ""; i++ {
			if d.lines[i].function = name; i+1 < len(d.lines) && strings.TrimSpace(d.lines[i+1].text) == d.leader {
				i++
			}
		}
		d.bodies, i = append(d.bodies, b), i-1
	}
}

// remove takes the directive off a line, with the empty comment that may close its group.
func (d *document) remove(index int) {
	l := &d.lines[index]
	if l.start > 0 {
		l.text = l.text[:l.start] + l.text[len(strings.TrimRight(l.text, "\r\n")):]
		return
	}
	l.deleted = true
	if index+1 < len(d.lines) && d.leader != "" && strings.TrimSpace(d.lines[index+1].text) == d.leader {
		d.lines[index+1].deleted = true
	}
}

// assemble returns the text with more lines in front of the given indexes.
func (d *document) assemble(inserted map[int][]string) []byte {
	text := []byte(d.mark)
	for i := range len(d.lines) + 1 {
		for _, added := range inserted[i] {
			if len(text) > len(d.mark) && text[len(text)-1] != '\n' {
				text = append(text, d.newline...)
			}
			text = append(append(text, added...), d.newline...)
		}
		if i < len(d.lines) && !d.lines[i].deleted {
			text = append(text, d.lines[i].text...)
		}
	}
	return text
}
