// Minigo is a small compiler built on github.com/llir/llvm, and shows how such a compiler optimizes
// and tests its output with lithe. It reads Go functions over one type, int64, from standard input,
// and prints LLVM IR.
//
// Usage:
//
//	minigo [pipeline] < program.go
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/llir"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/testscript/tool"
)

func main() {
	call := &tool.Call{Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(run(context.Background(), call))
}

// run is a [tool.Func], so tests call it without starting a process.
func run(ctx context.Context, call *tool.Call) int {
	if err := build(ctx, call); err != nil {
		_, _ = fmt.Fprintln(call.Stderr, err)
		return 1
	}
	return 0
}

func build(ctx context.Context, call *tool.Call) error {
	const name = "<stdin>"
	src, err := io.ReadAll(call.Stdin)
	if err != nil {
		return err
	}
	built, err := compile(name, src)
	if err != nil {
		return err
	}
	m, err := llir.Convert(name, built)
	if err != nil {
		return err
	}
	if len(call.Args) > 0 {
		pipeline, err := new(optimizer.Builder).Parse(strings.Join(call.Args, ","))
		if err != nil {
			return err
		}
		if err := pipeline.Run(ctx, m, optimizer.Config{}); err != nil {
			return err
		}
	}
	return asm.Print(call.Stdout, m)
}
