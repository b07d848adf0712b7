package filechecktest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/filecheck/filechecktest"
)

func TestCommand(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"filecheck": filechecktest.Command},
	})
}

// printingTest stands in for a test's *testing.T.
type printingTest struct{ testing.TB }

func (printingTest) Helper()           {}
func (printingTest) Error(args ...any) { fmt.Print(args...) }

func ExampleCheck() {
	t := printingTest{}
	filechecktest.Check(t, "CHECK: took [[#]] ms", "took 12 ms\n", filecheck.Options{})
	filechecktest.Check(t, "CHECK: took [[#]] ms", "took 12 s\n", filecheck.Options{})
	// Output:
	// checks:1:8: error: CHECK: expected string not found in input
	//    expected  took {{[0-9]+}} ms
	//                              ^^
	//     closest  took 12 s
	//                      ^
	//    searched  lines 1 to 1 of input
	//         > 1 | took 12 s
}

func ExampleCheck_malformed() {
	filechecktest.Check(printingTest{}, "CHECK-NEXT: a", "a\n", filecheck.Options{})
	// Output:
	// checks:1:1: error: found 'CHECK-NEXT' without previous 'CHECK: line
	// CHECK-NEXT: a
	// ^
}

// failingScript stands in for the test of a script, and keeps its log.
type failingScript struct {
	*testing.T
	log *strings.Builder
}

func (s failingScript) Run(_ string, body func(testscript.T)) {
	var running sync.WaitGroup
	running.Go(func() { body(s) })
	running.Wait()
}

func (s failingScript) Log(args ...any) { _, _ = fmt.Fprint(s.log, args...) }
func (failingScript) FailNow()          { runtime.Goexit() }
func (failingScript) Parallel()         {}
func (failingScript) Verbose() bool     { return false }

func TestCommandFails(t *testing.T) {
	for line, want := range map[string]string{
		"filecheck right":                    "usage: filecheck",
		"filecheck wrong checks":             "expected string not found",
		"! filecheck right checks":           "unexpectedly satisfies",
		"! filecheck wrong checks --unknown": "Unknown command line argument",
	} {
		file := filepath.Join(t.TempDir(), "script.txtar")
		script := line + "\n-- checks --\nCHECK: a\n-- right --\na\n-- wrong --\nb\n"
		if err := os.WriteFile(file, []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
		var log strings.Builder
		testscript.RunT(failingScript{t, &log}, testscript.Params{
			Files: []string{file},
			Cmds:  map[string]func(*testscript.TestScript, bool, []string){"filecheck": filechecktest.Command},
		})
		if _, failure, _ := strings.Cut(log.String(), "FAIL"); !strings.Contains(failure, want) {
			t.Errorf("%s: the log lacks %q:\n%s", line, want, &log)
		}
	}
}
