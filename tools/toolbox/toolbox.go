// Package toolbox is the one table of lithe's tools. The program and the test suite both read it.
package toolbox

import (
	"context"
	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/target/amdgpu"
	"github.com/lithe/lithe/tools/fuzz"

	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/testscript/utility"
	"github.com/lithe/lithe/tools/reduce"
	"github.com/lithe/lithe/tools/run"
)

// Tool is one command of the program.
type Tool struct {
	Command string // the subcommand: `lithe Command`
	Link    string // the name that LLVM gives it, for RUN lines and links to the program; may be empty
	Summary string
	Run     tool.Func
	// CleansUp makes an interrupt cancel the tool's context instead of ending the process.
	CleansUp bool
	// ManyJobs marks a tool that does many small jobs in one run, and so collects its garbage sooner.
	ManyJobs bool
}

// All lists the tools in the order of `lithe --help`.
func All() []Tool {
	return []Tool{
		{Command: "filecheck", Link: "FileCheck", Summary: "Verify a text against CHECK lines", Run: filecheck.Main},
		{Command: "test", Link: "lit", Summary: "Run tests that carry RUN lines", Run: withTools(testscript.Command), CleansUp: true, ManyJobs: true},
		{Command: "update", Summary: "Write CHECK lines from the output of RUN lines", Run: withTools(testscript.UpdateCommand), CleansUp: true, ManyJobs: true},
		{Command: "lint", Summary: "Find checks that check nothing", Run: withTools(testscript.LintCommand), CleansUp: true, ManyJobs: true},
		{Command: "opt", Link: "opt", Summary: "Optimize or analyze LLVM IR", Run: opt.New(amdgpu.Backend{})},
		{Command: "run", Summary: "Execute LLVM IR", Run: run.New(amdgpu.Backend{})},
		{Command: "reduce", Summary: "Shrink a failing module or test", Run: reduce.New(InProcess), CleansUp: true, ManyJobs: true},
		{Command: "fuzz", Summary: "Mutate tests until the optimizer fails", Run: fuzz.New(InProcess), CleansUp: true, ManyJobs: true},
		{Command: "not", Link: "not", Summary: "Run a command and invert its exit status", Run: utility.Not},
		{Command: "count", Link: "count", Summary: "Check the number of lines of the input", Run: utility.Count},
		{Command: "split-file", Link: "split-file", Summary: "Split one file into several", Run: utility.SplitFile},
		{Command: "link", Summary: "Put links named FileCheck, opt, lit and so on into a folder", Run: installLinks},
	}
}

// InProcess returns the tools by the names that RUN lines use.
func InProcess() testscript.Tools {
	tools := testscript.Tools{programName: Main}
	for _, t := range All() {
		if t.Link != "" {
			tools[t.Link] = t.Run
		}
	}
	return tools
}

// withTools makes the table of tools only when the command runs, since that table holds the command.
func withTools(command func(testscript.Tools) tool.Func) tool.Func {
	return func(ctx context.Context, call *tool.Call) int { return command(InProcess())(ctx, call) }
}
