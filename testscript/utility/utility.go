// Package utility holds the small commands that RUN lines use, as in-process tools.
package utility

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/lithe/lithe/testscript/tool"
)

// Lookup returns the utility with the given name, or nil.
func Lookup(name string) tool.Func {
	switch name {
	case "cat":
		return cat
	case "count":
		return Count
	case "diff":
		return diff
	case "echo", "@echo":
		return echo
	case "mkdir":
		return mkdir
	case "rm":
		return remove
	case "split-file":
		return SplitFile
	case ":", "true":
		return func(context.Context, *tool.Call) int { return 0 }
	case "false":
		return func(context.Context, *tool.Call) int { return 1 }
	}
	return nil
}

// fail prints an error and returns status.
func fail(call *tool.Call, status int, format string, args ...any) int {
	call.Say("error: "+format, args...)
	return status
}

// write prints text and returns the exit status of having done so.
func write(call *tool.Call, text string) int {
	if _, err := io.WriteString(call.Stdout, text); err != nil {
		return fail(call, 1, "%v", err)
	}
	return 0
}

func wantsHelp(call *tool.Call) bool {
	return len(call.Args) == 1 && (call.Args[0] == "--help" || call.Args[0] == "-help" || call.Args[0] == "-h")
}

// readOperand reads a file, or standard input for "-".
func readOperand(call *tool.Call, name string) ([]byte, error) {
	if name == "-" {
		return io.ReadAll(call.Stdin)
	}
	return call.ReadFile(name)
}

// letterFlags separates clustered one-letter flags, such as -rf, from the operands.
func letterFlags(args []string, allowed string) (letters string, operands []string, err error) {
	for i, arg := range args {
		switch {
		case arg == "--":
			return letters, append(operands, args[i+1:]...), nil
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		case strings.Trim(arg[1:], allowed) != "":
			return "", nil, fmt.Errorf("unknown option '%s'", arg)
		default:
			letters += arg[1:]
		}
	}
	return letters, operands, nil
}
