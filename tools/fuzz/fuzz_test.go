package fuzz_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/opt/faulty"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/toolbox"
)

// The test passes as it stands: only a negative dividend shows that the shift rounds the wrong way.
const harmlessTest = `; RUN: opt < %s -passes=sdiv-to-shift -S | FileCheck %s
define i8 @other(i8 %x) {
  ret i8 %x
}
define i8 @halve(i8 %x, i8 %y) {
  %sum = add i8 %x, %y
  %positive = and i8 %sum, 127
  %r = sdiv i8 %positive, 2
  ret i8 %r
}
`

func lithe(t *testing.T, dir string, args ...string) (output string, status int) {
	var out strings.Builder
	tools := toolbox.InProcess(optimizer.Plugin{Definitions: faulty.Backend{}.Passes()})
	call := &tool.Call{Name: "lithe", Args: args, Dir: dir, Env: os.Environ(), Stdout: &out, Stderr: &out}
	status = tools["lithe"](t.Context(), call)
	return out.String(), status
}

func TestAFaultIsFoundAndWrittenAsASmallFailingTest(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a test.ll"), []byte(harmlessTest), 0o666); err != nil {
		t.Fatal(err)
	}
	output, status := lithe(t, dir, "fuzz", "--mutants=200", "-j1", "a test.ll")
	if status != 1 || !strings.Contains(output, "has changed its meaning (a mutant of @halve)") {
		t.Fatalf("status %d:\n%s", status, output)
	}
	found, _ := filepath.Glob(filepath.Join(dir, "fuzz-findings", "a test-*.ll"))
	if len(found) != 1 {
		t.Fatalf("the findings are %q", found)
	}
	test, err := os.ReadFile(found[0])
	if err != nil || !strings.Contains(string(test), "sdiv") || strings.Contains(string(test), " add ") {
		t.Errorf("the test is not reduced to the division (%v):\n%s", err, test)
	}
	if output, status := lithe(t, dir, "test", found[0]); status != 1 || !strings.Contains(output, "its meaning") {
		t.Errorf("the test does not show the fault: status %d\n%s", status, output)
	}
	if again, _ := lithe(t, dir, "fuzz", "--mutants=200", "-j1", "a test.ll"); again != output {
		t.Errorf("the same seed gives\n%s\nand then\n%s", output, again)
	}
}
