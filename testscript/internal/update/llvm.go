package update

import (
	"context"
	"slices"

	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/internal/update/internal/utc"
)

// scriptRuns collects what one of LLVM's formats needs to know of the RUN lines that it writes checks for.
func scriptRuns(ctx context.Context, t *observe.Test, format *utc.Options, inputs [][]byte) ([]utc.Run, error) {
	commands := make([][]string, len(t.Calls))
	for i, call := range t.Calls {
		if !call.Negated && inputs[i] != nil {
			commands[i] = format.Producer(call.Pipeline)
		}
	}
	trees := make([][]byte, len(t.Calls))
	if format.NeedsSyntaxTree() {
		var err error
		trees, err = t.Inputs(ctx, func(pipeline *shell.Pipeline, call int) {
			if call >= 0 && commands[call] != nil {
				printSyntaxTree(pipeline)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	var runs []utc.Run
	for i, call := range t.Calls {
		if commands[i] != nil {
			runs = append(runs, utc.Run{
				Line: call.Run.Line, Prefixes: call.Options.Prefixes,
				Command: commands[i], Output: inputs[i], SyntaxTree: trees[i],
			})
		}
	}
	if len(runs) == 0 {
		return nil, observe.Errorf(t.Calls[0].Run.Line,
			"no RUN line pipes %s into FileCheck, as the format of %s needs",
			format.Tool, format.Script)
	}
	return runs, nil
}

// printSyntaxTree makes a pipeline that starts with clang hand the syntax tree, and nothing else, to its last command.
func printSyntaxTree(pipeline *shell.Pipeline) {
	clang := pipeline.Commands[0]
	clang.Words = utc.SyntaxTreeCommand(clang.Words)
	clang.Redirects = slices.DeleteFunc(clang.Redirects, func(r shell.Redirect) bool { return r.Operator != "<" })
	pipeline.Commands = []shell.Command{clang, pipeline.Commands[len(pipeline.Commands)-1]}
}
