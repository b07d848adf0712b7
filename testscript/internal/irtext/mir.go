package irtext

import (
	"regexp"
	"strings"
	"sync"
)

var machineWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\d+\b|"[^"]*"`) })

// StartsMachineBody reports whether a line of a MIR file opens the instructions of a function.
func StartsMachineBody(line string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(line, " "), "body:")
	return found && strings.HasPrefix(strings.TrimSpace(rest), "|")
}

// MachineFunctions reads MIR: YAML documents, each with a function's name and body. A section starts at the name,
// its heading ends with the key "body", and its Lines are those of the document from that key on.
func MachineFunctions(lines []string) (sections []Section) {
	var open Section
	closeAt := func(last int) {
		if open.Name != "" && open.HeadingEnd > 0 {
			open.Lines, open.Last = lines[open.HeadingEnd-1:last], last
			sections = append(sections, open)
		}
		open = Section{}
	}
	for i, line := range lines {
		name, named := strings.CutPrefix(strings.TrimLeft(line, " "), "name:")
		switch {
		case strings.HasPrefix(line, "---") || strings.HasPrefix(line, "..."):
			closeAt(i)
		case named && open.Name == "":
			open.Name, open.First = strings.Trim(name, " \t'\""), i+1
		case open.HeadingEnd == 0 && StartsMachineBody(line):
			open.HeadingEnd = i + 1
		}
	}
	closeAt(len(lines))
	return sections
}

// machineWords divides a line of MIR. Blocks and stack slots keep their numbers.
func machineWords(line string) (words []Word) {
	code, done := Code(line), 0
	if code == "" {
		return nil
	}
	for _, at := range machineWord().FindAllStringIndex(code, -1) {
		if code[at[0]] == '%' {
			words, done = append(words, Word{Literal, code[done:at[0]]}, Word{Register, code[at[0]:at[1]]}), at[1]
		}
	}
	return append(words, Word{Literal, code[done:]})
}
