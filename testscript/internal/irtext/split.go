// Package irtext divides the printed output of opt into functions and words. It reads only as much syntax as that
// takes, so it serves any version of LLVM and links no part of the optimizer.
package irtext

import (
	"regexp"
	"strings"
	"sync"
)

// Output is a printed module, the reports of analysis printers, or both.
type Output struct {
	Sections []Section
	Globals  []string // the variables, aliases and the like, which precede the functions
	Trailer  []string // the attribute groups and metadata, which follow them
	Types    map[string]bool
	IsModule bool
}

// Section is the definition of one function, or a printer's report on one.
type Section struct {
	Name        string
	IsReport    bool
	Attributes  string   // the comment that spells out the function's attributes
	Lines       []string // from the heading; without the closing brace
	First, Last int      // line numbers in the output
}

var (
	reportHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[A-Za-z].* for function:? (?:'(.*)':?|(\S+?):?)|Function: (.*): \d+ pointers.*)$`)
	})
	definedName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*define\b[^@]*@(?:"([^"]*)"|([-\w$.]+))`)
	})
)

// Defined returns the name of the function that a line starts to define.
func Defined(line string) (name string, found bool) {
	if !strings.Contains(line, "define") {
		return "", false
	}
	if m := definedName().FindStringSubmatch(line); m != nil {
		return m[1] + m[2], true
	}
	return "", false
}

func reportedOn(line string) (name string, found bool) {
	if !strings.Contains(line, "unction") {
		return "", false
	}
	if m := reportHeading().FindStringSubmatch(line); m != nil {
		return m[1] + m[2] + m[3], true
	}
	return "", false
}

// Split reads what opt printed.
func Split(text []byte) *Output {
	out := &Output{Types: map[string]bool{}}
	var open *Section
	attributes, number := "", 0
	start := func(section Section) {
		out.Sections = append(out.Sections, section)
		open = &out.Sections[len(out.Sections)-1]
	}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		number++
		if name, found := reportedOn(line); found && (open == nil || open.Name != name) {
			start(Section{Name: name, IsReport: true, First: number})
		} else if name, found := Defined(line); found && open == nil {
			start(Section{Name: name, Attributes: attributes, First: number})
			out.IsModule = true
		}
		switch {
		case strings.HasPrefix(line, "; ModuleID = ") || strings.HasPrefix(line, "source_filename = "):
			open, out.IsModule = nil, true
		case open == nil:
			out.addTopLevel(line)
		case line == "}" && !open.IsReport:
			open.Last, open = number, nil
		default:
			open.Lines, open.Last = append(open.Lines, line), number
		}
		if attributes = ""; strings.HasPrefix(line, "; Function Attrs: ") {
			attributes = line[len("; "):]
		}
	}
	return out
}

func (o *Output) addTopLevel(line string) {
	name, value, found := strings.Cut(line, " = ")
	switch {
	case !found:
	case strings.HasPrefix(name, "%") && strings.HasPrefix(value, "type "):
		o.Types[name] = true
	case strings.HasPrefix(name, "@"):
		o.Globals = append(o.Globals, line)
	case strings.HasPrefix(name, "attributes #") || strings.HasPrefix(name, "!"):
		o.Trailer = append(o.Trailer, line)
	}
}

// Code returns a line without its comment and trailing blanks.
func Code(line string) string {
	quoted := false
	for i := range len(line) {
		if line[i] == '"' {
			quoted = !quoted
		} else if line[i] == ';' && !quoted {
			line = line[:i]
			break
		}
	}
	return strings.TrimRight(line, " \t\r\n")
}
