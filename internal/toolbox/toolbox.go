// Package toolbox is the one table of lithe's tools. The program and the test suite both read it.
package toolbox

import (
	"github.com/lithe/lithe/testscript/tool"
)

// Tool is one command of the program.
type Tool struct {
	Command string // the subcommand: `lithe Command`
	Link    string // the name that LLVM gives it, for RUN lines and links to the program; may be empty
	Summary string
	Run     tool.Func
	// CleansUp makes an interrupt cancel the tool's context instead of ending the process.
	CleansUp bool
}

// All lists the tools in the order of `lithe --help`.
func All() []Tool {
	return []Tool{
		// One line for each tool.
	}
}

// InProcess returns the tools by the names that RUN lines use.
func InProcess() map[string]tool.Func {
	tools := map[string]tool.Func{programName: Main}
	for _, t := range All() {
		if t.Link != "" {
			tools[t.Link] = t.Run
		}
	}
	return tools
}
