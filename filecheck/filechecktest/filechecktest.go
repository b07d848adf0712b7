// Package filechecktest brings FileCheck to Go tests and to testscript scripts.
package filechecktest

import (
	"context"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/tool"
)

// Check fails the test, with an explanation, unless input satisfies the directives in checks.
func Check(tb testing.TB, checks, input string, options filecheck.Options) {
	tb.Helper()
	compiled, err := filecheck.Compile("checks", []byte(checks), options)
	if err != nil {
		tb.Error(err)
		return
	}
	result, err := compiled.Match(context.Background(), "input", []byte(input))
	if err != nil {
		tb.Error(err)
	} else if !result.Passed() {
		tb.Error(result.Explain(false))
	}
}

// Command is a command for [testscript.Params.Cmds]. Its arguments are the input (a file, or stdout or
// stderr of the previous command), the check file and any of FileCheck's flags:
//
//	exec mytool
//	filecheck stdout want.txt --check-prefix=FAST
//
// After "!" the input must fail the checks; a check file that cannot be used is still an error.
func Command(ts *testscript.TestScript, neg bool, args []string) {
	if len(args) < 2 {
		ts.Fatalf("usage: filecheck input check-file [flags]")
	}
	var report strings.Builder
	status := filecheck.Main(context.Background(), &tool.Call{
		Name:   "filecheck",
		Args:   append([]string{"--diff"}, args[1:]...),
		Stdin:  strings.NewReader(ts.ReadFile(args[0])),
		Stdout: &report,
		Stderr: &report,
		Dir:    ts.MkAbs("."),
	})
	// A bad flag also gives status 1, but its message starts with the tool's name.
	mismatch := status == 1 && !strings.HasPrefix(report.String(), "filecheck: ")
	switch {
	case status == 0 && neg:
		ts.Fatalf("%s unexpectedly satisfies %s", args[0], args[1])
	case status != 0 && (!neg || !mismatch):
		ts.Fatalf("%s", &report)
	}
}
