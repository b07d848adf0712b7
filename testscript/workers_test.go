//go:build unix

package testscript_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
)

// unruly returns tools that break every rule, and a runner that has the same tools.
func unruly() testscript.Tools {
	return testscript.Tools{
		"FileCheck": filecheck.Main,
		"runner":    func(ctx context.Context, call *tool.Call) int { return testscript.Command(unruly())(ctx, call) },
		"updater": func(ctx context.Context, call *tool.Call) int {
			return testscript.UpdateCommand(unruly())(ctx, call)
		},
		"misbehave": misbehave,
		"by-path":   copyByPath,
		"unreadable": func(ctx context.Context, call *tool.Call) int {
			tools, stop := testscript.Isolate(call, unruly())
			defer stop()
			call.Stdin = iotest.ErrReader(errors.New("the disk is gone"))
			return tools["FileCheck"](ctx, call)
		},
		"isolated": func(ctx context.Context, call *tool.Call) int {
			tools, stop := testscript.Isolate(call, unruly())
			defer stop()
			_, _ = fmt.Fprintln(call.Stdout, "status", tools["misbehave"](ctx, call))
			return 0
		},
	}
}

func misbehave(ctx context.Context, call *tool.Call) int {
	switch call.Args[0] {
	case "exit":
		_, _ = fmt.Fprintln(call.Stderr, "leaving")
		os.Exit(0)
	case "recurse":
		debug.SetMaxStack(1 << 20) // The default takes seconds to fill.
		return 1 + misbehave(ctx, call)
	case "allocate":
		for held := [][]byte{}; ; time.Sleep(time.Millisecond) {
			held = append(held, make([]byte, 16<<20)) //nolint:staticcheck // Holding it is the point.
		}
	case "spin":
		for range time.Tick(5 * time.Millisecond) {
			_ = call.WriteFile(call.Args[1], nil)
		}
	case "panic-elsewhere":
		go func() { panic("in a goroutine") }()
	case "leave-goroutine":
		go func() {
			for range time.Tick(time.Millisecond) {
				if _, err := call.ReadFile(call.Args[1]); err == nil {
					panic("much later")
				}
			}
		}()
	case "pid":
		_, _ = fmt.Fprint(call.Stdout, os.Getpid())
	case "background":
		go func() { select {} }()
		_, _ = fmt.Fprintln(call.Stdout, os.Getpid())
	case "panic":
		panic("broken tool")
	case "goexit":
		runtime.Goexit()
	case "print":
		fmt.Println("::error::stray text")
	case "wait":
		time.Sleep(300 * time.Millisecond)
	case "flood":
		for chunk := make([]byte, 1<<20); ; {
			_, _ = call.Stdout.Write(chunk)
		}
	}
	return 0
}

// copyByPath opens its files itself, as a tool may that knows only [tool.Call.Path].
func copyByPath(_ context.Context, call *tool.Call) int {
	data, err := os.ReadFile(call.Path(call.Args[0]))
	if err != nil || os.WriteFile(call.Path(call.Args[1]), data, 0o666) != nil {
		return 1
	}
	return 0
}

func TestWorkers(t *testing.T) {
	t.Parallel()
	testscript.Run(t, "testdata/workers", unruly())
}

func printer(text string) testscript.Tools {
	return testscript.Tools{"print": func(_ context.Context, call *tool.Call) int {
		_, _ = io.WriteString(call.Stdout, text+"\n")
		return 0
	}}
}

func TestEachSuiteGetsItsOwnTools(t *testing.T) {
	p := newProject(t, map[string]string{
		"one/a.test": "RUN: print > %t && echo one | diff - %t",
		"two/a.test": "RUN: print > %t && echo two | diff - %t",
	})
	for _, name := range []string{"one", "two"} {
		testscript.Run(t, filepath.Join(p.dir, name), printer(name))
	}
}

var innerSuite = flag.String("inner-suite", "", "the folder that TestInner runs")

// TestInner is run by other tests, which look at how it fails.
func TestInner(t *testing.T) {
	if *innerSuite == "" {
		t.Skip("no -inner-suite")
	}
	if lock := os.Getenv("INNER_LOCK"); lock != "" && os.Mkdir(lock, 0o777) != nil {
		t.Fatal("this set-up cannot be repeated")
	}
	testscript.Run(t, *innerSuite, unruly())
}

func (p *project) goTest(args ...string) string {
	args = append([]string{"-test.v", "-test.run", "^TestInner$", "-inner-suite", p.dir}, args...)
	if testing.CoverMode() != "" {
		args = append(args, "-test.gocoverdir="+os.Getenv("GOCOVERDIR"))
	}
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), p.env...)
	output, _ := cmd.CombinedOutput() // The output tells how it ended.
	return string(output)
}

func expectText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestGoTestSurvivesATool(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: misbehave exit", "b.test": "RUN: misbehave not"})
	expectText(t, p.goTest(), "--- FAIL: TestInner/a.test", "--- PASS: TestInner/b.test", "ended its process",
		"To reproduce")
}

func TestGoTestIssuesNoWorkflowCommand(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": `RUN: echo -e '\x3a:error::forged' && false`})
	p.env = []string{"GITHUB_ACTIONS=true"}
	expectText(t, p.goTest(), ": :error::forged")
}

func TestGoTestLearnsWhatWorkersRead(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: by-path Inputs/data %t", "Inputs/data": ""})
	expectText(t, p.goTest("-test.testlogfile="+filepath.Join(p.dir, "log")), "--- PASS: TestInner/a.test")
	expectText(t, string(p.read("log")), filepath.Join(p.dir, "Inputs", "data")+"\n")
}

func TestSetUpThatCannotBeRepeated(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: echo text | by-path /dev/stdin /dev/stdout | count 1"})
	p.env = []string{"INNER_LOCK=" + filepath.Join(p.dir, "lock")}
	expectText(t, p.goTest(), "--- PASS: TestInner/a.test", "no worker starts", "cannot be repeated")
}

func TestGoTestReportsEachVerdict(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "REQUIRES: missing\nRUN: true", "b.test": "XFAIL: *\nRUN: true"})
	expectText(t, p.goTest(), "--- SKIP: TestInner/a.test", "--- FAIL: TestInner/b.test", "XPASS")
	p.write("lithe.toml", "unknown = 1")
	expectText(t, p.goTest(), "--- FAIL: TestInner ", "unknown key")
}

func TestProgramOfAUsersOwn(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: exit", "b.test": "RUN: true"})
	cmd := exec.Command("go", "run", "./testdata/program", "--skip-test-time-recording", p.dir)
	output, _ := cmd.CombinedOutput() // The output tells how it ended.
	expectText(t, string(output), "the tool ended its process", "Passed: 1", "Failed: 1", "exit status 1")
	if count := strings.Count(string(output), "setting up"); count != 1 {
		t.Errorf("the set-up shows %d times:\n%s", count, output)
	}
}

func TestToolsInProcessOnRequest(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: misbehave print"})
	p.env = []string{"LITHE_IN_PROCESS=1"}
	expectText(t, p.goTest(), "\n::error::stray text\n") // A worker's would be indented, in the test's log.
}
