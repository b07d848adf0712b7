package testscript

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lithe/lithe/internal/shellwords"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/filename"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/internal/update"
	"github.com/lithe/lithe/testscript/internal/worker"
)

// Run runs each test under dir as a parallel subtest, named by its path below dir, so `go test -run` selects a file
// or a folder. An expected failure passes, an unexpected pass fails, and an unsupported test is skipped.
//
// The tools run in workers, so that one which crashes fails its own test alone. A worker is the test binary, started
// again for t alone: it repeats whatever leads up to this call, and then serves the tools until the subtests end.
func Run(t *testing.T, dir string, tools Tools) {
	t.Helper()
	// A file with RUN lines cannot be a testscript script, so each runs as the one command of this one.
	driver := filepath.Join(t.TempDir(), "test.txtar")
	if err := os.WriteFile(driver, []byte("run\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	forEach(t, dir, tools, func(t *testing.T, e engine.Engine, test *suite.Test, workingDir string) {
		conclude(t, runInScript(t, driver, e, test), workingDir)
	})
}

// Update writes the CHECK lines of each generated test under dir again, from the output of its RUN lines. It skips
// tests whose checks a person wrote. Call it in place of [Run] when a flag such as -update is set.
func Update(t *testing.T, dir string, tools Tools) {
	t.Helper()
	forEach(t, dir, tools, func(t *testing.T, e engine.Engine, test *suite.Test, _ string) {
		change, err := update.Plan(t.Context(), &e, test, update.Options{})
		if err == nil && change.Changed() {
			write(t, "updating "+test.Path+"\n")
			err = change.Apply()
		}
		if err != nil {
			write(t, report.Problems(test.Path, err))
			t.Fail()
		} else if change.Skipped != "" {
			t.Skip(change.Skipped)
		}
	})
}

// subtest is the work on one test.
type subtest func(t *testing.T, e engine.Engine, test *suite.Test, workingDir string)

// forEach starts a parallel subtest for each test under dir.
func forEach(t *testing.T, dir string, tools Tools, body subtest) {
	t.Helper()
	workers := worker.ForTest(t, engine.WorkerTools(tools))
	if workers == nil {
		return
	}
	workingDir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	options := suite.Options{Dir: workingDir, Env: os.Environ(), Warnings: output(t)}
	tests, release, err := suite.Discover(t.Context(), []string{dir}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	if len(tests) == 0 {
		t.Fatalf("no tests in %s", dir)
	}
	dir = filename.Absolute(workingDir, dir)
	for _, test := range tests {
		name := test.Name
		if relative, err := filepath.Rel(dir, test.Path); err == nil && filepath.IsLocal(relative) && relative != "." {
			name = filepath.ToSlash(relative)
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			body(t, engine.Engine{Tools: tools, Workers: workers}, test, workingDir)
		})
	}
}

// runInScript lets testscript own the temporary folder, so that its -testwork flag keeps it.
func runInScript(t *testing.T, driver string, e engine.Engine, test *suite.Test) (result engine.Result) {
	run := func(ts *testscript.TestScript, _ bool, _ []string) {
		e.TempDir, e.KeepTemp = ts.Getenv("WORK"), true
		result = e.Run(t.Context(), test)
	}
	testscript.RunT(inlineT{t}, testscript.Params{
		Files: []string{driver},
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"run": run},
	})
	if _, err := os.Stat(result.KeptTemp); err != nil {
		result.KeptTemp = ""
	}
	return result
}

func conclude(t *testing.T, result engine.Result, packageDir string) {
	switch {
	case result.Code.IsFailure():
		reproduce := shellwords.Quote("go", "test", "-C", packageDir, "-v", "-run", worker.Selector(t))
		write(t, result.Code.String()+"\n"+report.Details(&result, testing.Verbose()))
		write(t, "To reproduce: "+reproduce+"\n")
		if result.StaleChecks && flag.Lookup("update") != nil {
			write(t, "If the new output is right: "+reproduce+" -update\n")
		}
		t.Fail()
	case result.Code == engine.Unsupported || result.Code == engine.Skipped:
		t.Skip(result.Message)
	case testing.Verbose():
		write(t, report.Details(&result, true))
	}
}

// write logs text without the Go source position that t.Log would put in front of the test's own.
func write(t *testing.T, text string) {
	_, _ = io.WriteString(output(t), report.Plain(text))
}

// output returns the log of t, through which no text becomes a command to GitHub Actions.
func output(t *testing.T) io.Writer {
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		return report.WithoutCommands(t.Output())
	}
	return t.Output()
}

// inlineT runs the driver script in the subtest that already bears the test's name, and keeps its log quiet.
type inlineT struct{ *testing.T }

func (t inlineT) Run(_ string, body func(testscript.T)) { body(t) }
func (t inlineT) Parallel()                             {}
func (t inlineT) Log(...any)                            {}
func (t inlineT) Verbose() bool                         { return false }
