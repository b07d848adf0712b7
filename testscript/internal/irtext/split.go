// Package irtext divides printed IR, MIR and MLIR into functions and words. It reads only as much syntax as that
// takes, so it serves any version of LLVM and links no part of the optimizer.
package irtext

import (
	"regexp"
	"strings"
	"sync"
)

// Language is the notation of a module.
type Language uint8

// The languages.
const (
	IR Language = iota
	MIR
	MLIR
)

// Output is a printed module, the reports of analysis printers, or both.
type Output struct {
	Sections []Section
	Globals  []string // the variables, aliases and the like, which precede the functions
	Trailer  []string // the attribute groups and metadata, which follow them
	Types    map[string]bool
	IsModule bool
	Language Language
}

// Section is the definition of one function, or a printer's report on one.
type Section struct {
	Name        string
	IsReport    bool
	Preamble    []string // the lines before it that belong to it, such as the comment that spells out its attributes
	Lines       []string // from the heading; in LLVM's IR, without the closing brace
	First, Last int      // line numbers in the output
	HeadingEnd  int      // in MIR and MLIR, the number of the line that opens the body
}

var (
	reportHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`^(?:[A-Za-z].* for function:? (?:'(.*)':?|(\S+?):?)|Function: (.*): \d+ pointers.*)$`)
	})
	definedName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*define\b[^@]*@(?:"([^"]*)"|([-\w$.]+))`)
	})
)

// Defined returns the name, without quotes and escapes, of the function that a line starts to define.
func Defined(line string) (name string, found bool) {
	if !strings.Contains(line, "define") {
		return "", false
	}
	if m := definedName().FindStringSubmatch(line); m != nil {
		return Unescape(m[1]) + m[2], true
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

// Lines returns the lines of a text without their endings.
func Lines(text []byte) (lines []string) {
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

// Split reads what opt, llc -stop-after or a tool of MLIR printed.
func Split(text []byte) *Output {
	lines := Lines(text)
	if sections := MachineFunctions(lines); len(sections) > 0 { // It comes first, since MIR embeds a module of IR.
		return &Output{Sections: sections, IsModule: true, Language: MIR}
	}
	out := splitIR(lines)
	if !out.IsModule && len(out.Sections) == 0 {
		if sections := MLIRFunctions(lines); len(sections) > 0 {
			return &Output{Sections: sections, IsModule: true, Language: MLIR}
		}
	}
	return out
}

func splitIR(lines []string) *Output {
	out := &Output{Types: map[string]bool{}}
	var open *Section
	start := func(section Section) {
		out.Sections = append(out.Sections, section)
		open = &out.Sections[len(out.Sections)-1]
	}
	for i, line := range lines {
		number := i + 1
		if name, found := reportedOn(line); found && (open == nil || open.Name != name) {
			start(Section{Name: name, IsReport: true, First: number})
		} else if name, found := Defined(line); found && open == nil {
			start(Section{Name: name, First: number})
			out.IsModule = true
			if i > 0 && strings.HasPrefix(lines[i-1], "; "+AttributesHeading) {
				open.Preamble = []string{lines[i-1][len("; "):]}
			}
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
	}
	return out
}

// AttributesHeading starts the comment that spells out the attributes of the function below it.
const AttributesHeading = "Function Attrs:"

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
func Code(line string) string { return withoutComment(line, ";") }

func withoutComment(line, leader string) string {
	quoted := false
	for i := range len(line) {
		if line[i] == '"' {
			quoted = !quoted
		} else if !quoted && strings.HasPrefix(line[i:], leader) {
			line = line[:i]
			break
		}
	}
	return strings.TrimRight(line, " \t\r\n")
}
