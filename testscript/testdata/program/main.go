// Program is a user's own runner, whose one tool breaks the rules.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
)

func main() {
	fmt.Println("setting up")
	run := testscript.Command(testscript.Tools{"exit": func(context.Context, *tool.Call) int {
		os.Exit(0)
		return 0
	}})
	call := &tool.Call{Name: "program", Args: os.Args[1:], Stdout: os.Stdout, Stderr: os.Stderr, Env: os.Environ()}
	os.Exit(run(context.Background(), call))
}
