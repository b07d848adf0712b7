// Package toolbox is the one table of lithe's tools. The program and the test suite both read it.
//
// It also makes a lithe with passes of your own, which has every subcommand:
//
//	func main() { toolbox.Main(myPlugin) }
//
//	func Test(t *testing.T) { testscript.Run(t, "testdata", toolbox.InProcess(myPlugin)) }
package toolbox

import (
	"context"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/target/amdgpu"
	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/testscript/utility"
	"github.com/lithe/lithe/tools/convert"
	"github.com/lithe/lithe/tools/fuzz"
	"github.com/lithe/lithe/tools/prove"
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

// box is the tools for one set of extensions.
type box []optimizer.Extension

// all lists the tools in the order of `lithe --help`.
func (b box) all() []Tool {
	optimize := opt.New(append([]optimizer.Extension{amdgpu.Backend{}}, b...)...)
	return []Tool{
		simple("filecheck", "FileCheck", "Verify a text against CHECK lines", filecheck.Main),
		b.driver("test", "lit", "Run tests that carry RUN lines", testscript.Command),
		b.driver("update", "", "Write CHECK lines from the output of RUN lines", testscript.UpdateCommand),
		b.driver("lint", "", "Find checks that check nothing", testscript.LintCommand),
		simple("opt", "opt", "Optimize or analyze LLVM IR", optimize),
		simple("run", "", "Execute LLVM IR", run.New(amdgpu.Backend{})),
		simple("prove", "", "Prove that a rewrite of LLVM IR is right, or refute it", prove.Main),
		b.driver("fuzz", "", "Mutate tests until the optimizer fails", fuzz.New),
		b.driver("reduce", "", "Shrink a failing module or test", reduce.New),
		simple("llvm-as", "llvm-as", "Turn textual IR into bitcode", convert.Assemble),
		simple("llvm-dis", "llvm-dis", "Turn bitcode into textual IR", convert.Disassemble),
		simple("not", "not", "Run a command and invert its exit status", utility.Not),
		simple("count", "count", "Check the number of lines of the input", utility.Count),
		simple("split-file", "split-file", "Split one file into several", utility.SplitFile),
		simple("link", "", "Put links named FileCheck, opt, lit and so on into a folder", installLinks),
	}
}

func simple(command, link, summary string, run tool.Func) Tool {
	return Tool{Command: command, Link: link, Summary: summary, Run: run}
}

// driver is a tool that runs the others. Their table is made only when it runs, since that table holds the driver.
func (b box) driver(command, link, summary string, with func(testscript.Tools) tool.Func) Tool {
	run := func(ctx context.Context, call *tool.Call) int { return with(InProcess(b...))(ctx, call) }
	return Tool{Command: command, Link: link, Summary: summary, Run: run, CleansUp: true, ManyJobs: true}
}

// InProcess returns the tools by the names that RUN lines use. opt has the given extensions besides AMDGPU.
func InProcess(extensions ...optimizer.Extension) testscript.Tools {
	tools := testscript.Tools{programName: func(ctx context.Context, call *tool.Call) int {
		selected, rest := Select(call, extensions...)
		return selected.Run(ctx, rest)
	}}
	for _, t := range box(extensions).all() {
		if t.Link != "" {
			tools[t.Link] = t.Run
		}
	}
	return tools
}
