package cmdline

import (
	"fmt"
	"strings"
)

// helpRequest stops parsing at --help.
type helpRequest struct{ hidden bool }

func (helpRequest) Error() string { return "help requested" }

const helpColumn = 32

func (s *Set) help(toolName string, hidden bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "USAGE: %s %s\n\n%s\n\nOPTIONS:\n", toolName, s.Usage, s.Summary)
	for _, f := range s.flags {
		if f.hidden && !hidden {
			continue
		}
		names := f.names()
		for i, name := range names {
			names[i] = dashed(name)
		}
		head := "  " + strings.Join(names, ", ")
		if f.attached {
			head += "<" + f.valueName + ">"
		} else if !f.boolean {
			head += " <" + f.valueName + ">"
		}
		if len(head)+2 > helpColumn {
			b.WriteString(head + "\n")
			head = ""
		}
		fmt.Fprintf(&b, "%-*s%s\n", helpColumn, head,
			strings.ReplaceAll(f.help, "\n", "\n"+strings.Repeat(" ", helpColumn)))
	}
	fmt.Fprintf(&b, "%-*s%s\n", helpColumn, "  -h, --help", "Show this help (--help-hidden shows every flag)")
	if len(s.Examples) > 0 {
		b.WriteString("\nEXAMPLES:\n  " + strings.Join(s.Examples, "\n  ") + "\n")
	}
	return b.String()
}
