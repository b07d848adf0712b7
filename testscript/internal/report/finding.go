package report

import "fmt"

// Finding is a mistake in a test.
type Finding struct {
	Line, Column       int
	Rule, Message, Fix string
	Source             string // the text of the line
}

// Finding shows a mistake in the file at path, which the user knows as shown.
func (c *Console) Finding(path, shown string, f Finding) {
	c.PrintUntrusted(Plain(fmt.Sprintf("%s:%d:%d: error: %s [%s]\n  | %s\n  fix: %s\n",
		oneLine(shown), f.Line, f.Column, f.Message, f.Rule, f.Source, f.Fix)))
	if c.Workspace != "" {
		c.print("%s\n", Annotate(c.Workspace, path, f.Line, f.Column, f.Rule, f.Message+"\nfix: "+f.Fix))
	}
}
