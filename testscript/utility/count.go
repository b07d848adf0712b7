package utility

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/lithe/lithe/testscript/tool"
)

// Count succeeds if standard input has the number of lines that its argument gives.
func Count(_ context.Context, call *tool.Call) int {
	if wantsHelp(call) {
		return write(call, "Usage: "+call.Name+" N\n\nSucceeds if standard input has exactly N lines.\n\n"+
			"Example:\n  grep define module.ll | "+call.Name+" 2\n")
	}
	if len(call.Args) != 1 {
		return fail(call, 2, "expected one argument, the number of lines")
	}
	want, err := strconv.Atoi(call.Args[0])
	if err != nil {
		return fail(call, 2, "invalid count argument '%s'", call.Args[0])
	}
	var got lineCounter
	if _, err := io.Copy(&got, call.Stdin); err != nil {
		return fail(call, 3, "%v", err)
	}
	if int(got) != want {
		_, _ = fmt.Fprintf(call.Stderr, "Expected %d lines, got %d.\n", want, got)
		return 1
	}
	return 0
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}
