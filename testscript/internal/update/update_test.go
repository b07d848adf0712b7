package update_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/internal/update"
	"github.com/lithe/lithe/testscript/tool"
)

// TestRecordedOutputs runs the archives in testdata, whose compilers only play back the files named *.out.
//
// In an archive's tests, a line that starts with + is one that the update must add, and one with - must go.
// In its comment, a line "$ ..." is the command, by default "update .". What that prints must have each line "> ...".
func TestRecordedOutputs(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) { play(t, archive, func(text string) string { return text }) })
		t.Run(filepath.Base(path)+" from Windows", func(t *testing.T) {
			play(t, archive, func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") })
		})
	}
}

func play(t *testing.T, archive *txtar.Archive, saved func(string) string) {
	dir, wanted := t.TempDir(), map[string]string{}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("lithe.toml", `suffixes = [".ll", ".c", ".mir", ".mlir"]`)
	for _, file := range archive.Files {
		text := string(file.Data)
		if !strings.HasSuffix(file.Name, ".out") {
			text, wanted[file.Name] = saved(version(text, '-')), saved(version(text, '+'))
		}
		write(file.Name, text)
	}
	command := []string{"update", "."}
	var messages []string
	for line := range strings.SplitSeq(string(archive.Comment), "\n") {
		if text, found := strings.CutPrefix(line, "$ "); found {
			command = strings.Fields(text)
		} else if text, found := strings.CutPrefix(line, "> "); found {
			messages = append(messages, text)
		}
	}
	printed := run(t, dir, command)
	if len(messages) == 0 {
		messages = []string{"0 left alone, 0 failed"}
	}
	for _, message := range messages {
		if !strings.Contains(printed, message) {
			t.Errorf("%q is missing from:\n%s", message, printed)
		}
	}
	compareFiles(t, dir, wanted, "first")
	run(t, dir, command)
	compareFiles(t, dir, wanted, "second")
}

// version returns the text before the update for '-', and after it for '+'. The lines of YAML's "---" are not marks.
func version(text string, mark byte) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if isMarked := line[0] == '+' || line[0] == '-' && !strings.HasPrefix(line, "---"); !isMarked {
			kept.WriteString(line)
		} else if line[0] == mark {
			kept.WriteString(line[1:])
		}
	}
	return kept.String()
}

func compareFiles(t *testing.T, dir string, wanted map[string]string, round string) {
	t.Helper()
	for name, want := range wanted {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		} else if string(got) != want {
			t.Fatalf("after the %s run:\n%s", round, udiff.Unified("want/"+name, "got/"+name, want, string(got)))
		}
	}
}

func run(t *testing.T, dir string, command []string) string {
	tools := testscript.Tools{"opt": playBack, "llc": playBack, "mlir-opt": playBack, "clang": clang, "lithe": prover}
	main := testscript.UpdateCommand(tools)
	if command[0] == "lint" {
		main = testscript.LintCommand(tools)
	}
	var printed bytes.Buffer
	main(t.Context(), &tool.Call{Name: command[0], Args: command[1:], Dir: dir, Stdout: &printed, Stderr: &printed})
	return printed.String()
}

// playBack prints the last file named *.out among its arguments, which may follow "-passes=".
func playBack(_ context.Context, call *tool.Call) int {
	for _, arg := range slices.Backward(call.Args) {
		if text, err := call.ReadFile(strings.TrimPrefix(arg, "-passes=")); err == nil &&
			strings.HasSuffix(arg, ".out") {
			_, _ = call.Stdout.Write(text)
			return 0
		}
	}
	return 1
}

// clang is playBack, but can also tell where in its last argument the functions are.
func clang(ctx context.Context, call *tool.Call) int {
	if !slices.Contains(call.Args, "-ast-dump=json") {
		return playBack(ctx, call)
	}
	isDriver := !slices.Contains(call.Args, "-cc1")
	if slices.Contains(call.Args, "-emit-llvm") || isDriver != slices.Contains(call.Args, "-fsyntax-only") {
		return 1 // Clang takes only one action.
	}
	source, _ := call.ReadFile(call.Args[slices.IndexFunc(call.Args, func(arg string) bool {
		return strings.HasSuffix(arg, ".c")
	})])
	const body = `"inner": [{"kind": "CompoundStmt"}]`
	nodes := []string{`{"mangledName": "inHeader", "loc": {"offset": 0, "includedFrom": {}}, ` + body + `}`}
	for _, at := range regexp.MustCompile(`(?m)^(?:int |(MACRO)\()(\w+)[()]`).FindAllSubmatchIndex(source, -1) {
		location := fmt.Sprintf(`{"offset": %d}`, at[4])
		if at[2] >= 0 {
			location = `{"spellingLoc": {"offset": 0}, "expansionLoc": ` + location + `}`
		}
		nodes = append(nodes, fmt.Sprintf(`{"mangledName": "%s", "loc": %s, %s}`, source[at[4]:at[5]], location, body))
	}
	_, _ = fmt.Fprintf(call.Stdout, `{"inner": [{"kind": "NamespaceDecl", "inner": [%s]}]}`, strings.Join(nodes, ","))
	return 0
}

// prover refutes a module that returns 13, and cannot decide one that returns 99.
func prover(_ context.Context, call *tool.Call) int {
	before, _ := call.ReadFile(call.Args[len(call.Args)-2])
	after, _ := call.ReadFile(call.Args[len(call.Args)-1])
	switch {
	case call.Args[0] != "prove" || !bytes.Contains(before, []byte("ret i32 0")):
		return 2
	case bytes.Contains(after, []byte("ret i32 13")):
		_, _ = fmt.Fprintln(call.Stdout, "@f returns 13, not 0")
		return 1
	case bytes.Contains(after, []byte("ret i32 99")):
		return 3
	}
	return 0
}

func TestHelpsOnlyWhereTheFormatIsBuilt(t *testing.T) {
	const note = "; NOTE: Assertions have been autogenerated by "
	for firstLine, want := range map[string]bool{
		"; RUN: opt":                         false,
		note + "lithe update":                true,
		note + "utils/update_test_checks.py": true,
		note + "utils/update_test_checks.py UTC_ARGS: --no-such-option": false,
		note + "utils/update_mca_test_checks.py":                        false,
	} {
		if got := update.Helps([]byte(firstLine + "\n")); got != want {
			t.Errorf("Helps(%q) = %v", firstLine, got)
		}
	}
}
