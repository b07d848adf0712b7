package reduce_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/optimizer/opt/faulty"
	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/reduce"
)

const faultyPass = "sext-to-zext"

// reduceWithFaultyO3 reduces a module that -O3 miscompiles, and returns the test that is written.
func reduceWithFaultyO3(ctx context.Context, t testing.TB, module []byte, log io.Writer) (status int, reduced string) {
	dir := t.TempDir()
	input := filepath.Join(dir, "big module.ll")
	if err := os.WriteFile(input, module, 0o666); err != nil {
		t.Fatal(err)
	}
	tools := testscript.Tools{"opt": opt.New(faulty.Backend{InLevels: []string{faultyPass}})}
	args := []string{"big module.ll", "--", "opt", "-O3", "-check-semantics", "-disable-output"}
	status = reduce.New(tools)(ctx, &tool.Call{Name: "reduce", Args: args, Dir: dir, Stdout: log, Stderr: log})
	if after, err := os.ReadFile(input); err != nil || !bytes.Equal(after, module) {
		t.Errorf("the input has changed (%v)", err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, "big module.reduced.ll"))
	return status, string(text)
}

func requireMinimal(t testing.TB, module []byte) {
	var log strings.Builder
	status, reduced := reduceWithFaultyO3(t.Context(), t, module, &log)
	t.Log(log.String(), reduced)
	if want := "; RUN: opt -passes=" + faultyPass + " -check-semantics -disable-output %s\n"; status != 0 ||
		!strings.HasPrefix(reduced, want) {
		t.Fatalf("status %d, and the test does not start with %q", status, want)
	}
	if lines := strings.Count(reduced, "\n"); lines >= 30 || !strings.Contains(reduced, " = sext ") {
		t.Errorf("the test has %d lines, or has lost the sext", lines)
	}
}

func program(t *testing.T) []byte {
	module, err := os.ReadFile(filepath.Join("testdata", "program.ll"))
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestFindsTheOnePassBehindO3(t *testing.T) { requireMinimal(t, program(t)) }

// interrupter cancels a run when it first shows progress.
type interrupter struct{ cancel context.CancelFunc }

func (i interrupter) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(" lines, ")) {
		i.cancel()
	}
	return len(line), nil
}

func TestInterruptKeepsTheBestResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	status, reduced := reduceWithFaultyO3(ctx, t, program(t), interrupter{cancel})
	if status != 130 || !strings.Contains(reduced, "-passes="+faultyPass) || !strings.Contains(reduced, "@main") {
		t.Errorf("status %d, with:\n%s", status, reduced)
	}
}

// BenchmarkCsmith needs csmith and clang-22.
func BenchmarkCsmith(b *testing.B) {
	generate := exec.Command("sh", "-c",
		"csmith --seed 3 | clang-22 -O3 -w -Xclang -disable-llvm-passes -I/usr/include/csmith -S -emit-llvm -xc - -o -")
	generate.Dir = b.TempDir()
	module, err := generate.Output()
	if err != nil || !bytes.Contains(module, []byte("@main")) {
		b.Skip("no Csmith module:", err)
	}
	b.ReportMetric(float64(bytes.Count(module, []byte("\n"))), "input-lines")
	for b.Loop() {
		requireMinimal(b, module)
	}
}
