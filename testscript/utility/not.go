package utility

import (
	"context"

	"github.com/lithe/lithe/testscript/internal/process"
	"github.com/lithe/lithe/testscript/tool"
)

// Not runs an external program and succeeds if it fails. In a RUN line the shell does this itself.
func Not(ctx context.Context, call *tool.Call) int {
	if wantsHelp(call) {
		return write(call, "Usage: "+call.Name+" [--crash] COMMAND [ARGUMENTS]\n\n"+
			"Succeeds if COMMAND exits with a status other than 0; with --crash, if a signal ends it.\n"+
			"Statuses 126 and 127 mean that a program could not start, and satisfy neither.\n\n"+
			"Example:\n  "+call.Name+" lithe opt -disable-output invalid.ll\n")
	}
	args := call.Args
	expectCrash := len(args) > 0 && args[0] == "--crash"
	if expectCrash {
		args = args[1:]
	}
	if len(args) == 0 {
		return fail(call, 1, "a command is required")
	}
	child := *call
	child.Name, child.Args = args[0], args[1:]
	path, err := process.Find(&child)
	if err != nil {
		return fail(call, 1, "%v", err)
	}
	status, err := process.Run(ctx, path, &child)
	if err != nil {
		return fail(call, 1, "%v", err)
	}
	if status.CouldNotRun() {
		return fail(call, 1, "%s could not run: %s", child.Name, status)
	}
	if status = status.Negate(expectCrash); status.Crash != "" {
		return fail(call, 1, "%s", status)
	}
	return status.Code
}
