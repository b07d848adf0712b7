package process

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/lithe/lithe/testscript/tool"
)

// Invoke runs an in-process tool as if it were a program: a panic is a crash, and /dev/stdout is the call's.
func Invoke(ctx context.Context, run tool.Func, call *tool.Call) (status Status) {
	files := streamFiles{call: call}
	call.StreamFile = files.path
	defer func() {
		if problem := recover(); problem != nil {
			_, _ = fmt.Fprintf(call.Stderr, "%s: panic: %v\n\n%s", call.Name, problem, debug.Stack())
			status = Status{Code: tool.Crashed, Crash: call.Name + " panicked"}
		}
		if err := files.deliver(); err != nil {
			_, _ = fmt.Fprintf(call.Stderr, "%s: error: %v\n", call.Name, err)
			status = Status{Code: tool.Crashed, Crash: call.Name + " lost its output"}
		}
	}()
	if status.Code = run(ctx, call); status.Code == tool.Crashed {
		status.Crash = call.Name + " crashed"
	}
	return status
}
