package testscript_test

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lithe/lithe/testscript"
	"github.com/lithe/lithe/testscript/tool"
)

// project is a suite in a temporary folder whose name holds what a shell would trip over.
type project struct {
	*testing.T
	dir   string
	tools testscript.Tools
	env   []string
	out   console
}

type console struct {
	sync.Mutex
	text bytes.Buffer
}

func (c *console) Write(p []byte) (int, error) {
	c.Lock()
	defer c.Unlock()
	return c.text.Write(p)
}

func (c *console) String() string {
	c.Lock()
	defer c.Unlock()
	return c.text.String()
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Parallel()
	p := &project{T: t, dir: filepath.Join(t.TempDir(), "it's é %s; [a] & b")}
	for name, text := range files {
		p.write(name, text)
	}
	return p
}

func (p *project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	p.check(os.MkdirAll(filepath.Dir(path), 0o777))
	p.check(os.WriteFile(path, []byte(text), 0o666))
}

func (p *project) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	p.check(err)
	return data
}

func (p *project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatalf("%v\n%s", err, &p.out)
	}
}

func (p *project) run(ctx context.Context, args ...string) int {
	return testscript.Command(p.tools)(ctx, &tool.Call{
		Name: "lit", Args: append([]string{".", "-o", ".results.json", "--skip-test-time-recording"}, args...),
		Stdout: &p.out, Stderr: &p.out, Dir: p.dir,
		Env: append([]string{"PATH=" + os.Getenv("PATH"), "TMPDIR=" + p.dir}, p.env...),
	})
}

// codes reads the last run's verdicts, by each test's path in its suite.
func (p *project) codes() map[string]string {
	var report struct{ Tests []struct{ Name, Code string } }
	p.check(json.Unmarshal(p.read(".results.json"), &report))
	codes := map[string]string{}
	for _, test := range report.Tests {
		_, name, _ := strings.Cut(test.Name, " :: ")
		codes[name] = test.Code
	}
	return codes
}

func (p *project) expect(want map[string]string, output ...string) {
	p.Helper()
	if got := p.codes(); !maps.Equal(got, want) {
		p.Errorf("got %v, want %v\n%s", got, want, &p.out)
	}
	for _, text := range output {
		if !strings.Contains(p.out.String(), text) {
			p.Errorf("the output lacks %q:\n%s", text, &p.out)
		}
	}
}

func (p *project) await(text string, times int) {
	for deadline := time.Now().Add(time.Minute); strings.Count(p.out.String(),
		text) < times; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("the output lacks %q:\n%s", text, &p.out)
		}
	}
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a Unix shell and file names")
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	p := newProject(t, map[string]string{
		"crlf.test":     "\ufeffRUN: echo a \\\r\nRUN: b > %t\r\nRUN: echo a b | diff - %t",
		"quoted.test":   `RUN: cat "%s" > '%t' && diff %s %t && cat %S/quot*.test | diff - "%t"`,
		"utf16.test":    "\xff\xfeR\x00U\x00N\x00:\x00",
		"failing.txtar": "# comment\n\ncount 1 < empty\n-- empty --\n",
		"skipped.txtar": "skip\n",
	})
	p.run(t.Context())
	p.expect(map[string]string{
		"crlf.test": "PASS", "quoted.test": "PASS", "utf16.test": "UNRESOLVED", "failing.txtar": "FAIL",
		"skipped.txtar": "UNSUPPORTED",
	},
		"the file is UTF-16", "failing.txtar:3:1: error:")
	if left, _ := os.ReadDir(p.dir); len(left) != 6 {
		t.Errorf("temporary folders were left behind: %v", left)
	}
}

func TestMisbehavingToolsFailAlone(t *testing.T) {
	p := newProject(t, map[string]string{
		"panic.test": "RUN: not panic", "crash.test": "RUN: not --crash panic", "goexit.test": "RUN: goexit",
		"recovered.test": "RUN: not recovered", "flood.test": "RUN: flood", "pass.test": "RUN: true",
		"panic.txtar":     "! panic\n",
		"slow/lithe.toml": "timeout = 1", "slow/hang.test": "RUN: hang", "slow/hang.txtar": "hang\n",
	})
	p.tools = testscript.Tools{
		"panic":     func(context.Context, *tool.Call) int { panic("broken tool") },
		"recovered": func(context.Context, *tool.Call) int { return tool.Crashed },
		"goexit":    func(context.Context, *tool.Call) int { runtime.Goexit(); return 0 },
		"hang":      func(context.Context, *tool.Call) int { <-t.Context().Done(); return 0 },
		"flood": func(_ context.Context, call *tool.Call) int {
			for chunk := bytes.Repeat([]byte("flood\n"), 1<<20); ; {
				if _, err := call.Stdout.Write(chunk); err != nil {
					return 0
				}
			}
		},
	}
	if status := p.run(t.Context(), "-j8"); status != 1 {
		t.Errorf("exit status %d", status)
	}
	p.expect(map[string]string{
		"panic.test": "FAIL", "crash.test": "PASS", "goexit.test": "FAIL", "recovered.test": "FAIL",
		"flood.test": "FAIL", "pass.test": "PASS",
		"panic.txtar": "FAIL", "slow/hang.test": "TIMEOUT", "slow/hang.txtar": "TIMEOUT",
	}, "panic: broken tool", "more than 256 MiB", "bytes left out", "hang.test:1:1: error: timed out after 1s")
	if size := len(p.out.String()); size > 100<<10 {
		t.Errorf("the output has %d bytes", size)
	}
}

func TestKilledProgramsAndTheirChildren(t *testing.T) {
	needUnix(t)
	p := newProject(t, map[string]string{
		"killed.test":        "RUN: sh -c 'kill -KILL $$'",
		"slow/lithe.toml":    "timeout = 1",
		"slow/children.test": "RUN: sh -c '(sleep 2; echo > survivor) & wait' | cat",
	})
	p.run(t.Context())
	p.expect(map[string]string{"killed.test": "FAIL", "slow/children.test": "TIMEOUT"}, "signal: killed")
	time.Sleep(1500 * time.Millisecond)
	if _, err := os.Stat(filepath.Join(p.dir, "slow", "survivor")); err == nil {
		t.Error("a grandchild outlived the timeout")
	}
}

func TestInterruptPrintsTheSummary(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: true", "b.test": "RUN: interrupt", "c.test": "RUN: true"})
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	p.tools = testscript.Tools{"interrupt": func(context.Context, *tool.Call) int { interrupt(); return 1 }}
	if status := p.run(ctx, "-j1"); status != 130 {
		t.Errorf("exit status %d", status)
	}
	p.expect(map[string]string{"a.test": "PASS"}, "Skipped: 2", "Passed: 1")
}

func TestShardsAreDisjointAndComplete(t *testing.T) {
	files := map[string]string{}
	for i := range 11 {
		files[fmt.Sprintf("%d/%d.test", i%3, i)] = "RUN: true"
	}
	p := newProject(t, files)
	for _, shards := range []int{1, 4, 13} {
		runs := map[string]int{}
		for shard := range shards {
			if status := p.run(t.Context(), "--shuffle", fmt.Sprint("--num-shards=", shards),
				fmt.Sprint("--run-shard=", shard+1)); status != 0 {
				t.Fatalf("exit status %d:\n%s", status, &p.out)
			}
			for name := range p.codes() {
				runs[name]++
			}
		}
		for name := range files {
			if runs[name] != 1 {
				t.Errorf("%s ran %d times in %d shards", name, runs[name], shards)
			}
		}
	}
}

func TestReportsKeepHostileTextAsText(t *testing.T) {
	needUnix(t)
	p := newProject(t,
		map[string]string{"<a>]]>\n::error::b.test": `RUN: echo -e '<b>]]>\n::error::x\000\033[2J\377' && false`})
	p.env = []string{"GITHUB_ACTIONS=true"}
	p.run(t.Context(), "--xunit-xml-output=out.xml")
	p.expect(map[string]string{"<a>]]>\n::error::b.test": "FAIL"})
	var report struct {
		Case struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	p.check(xml.Unmarshal(p.read("out.xml"), &report))
	if report.Case.Name != `<a>]]>\x0a::error::b.test` ||
		!strings.Contains(report.Case.Failure, "<b>]]>\n"+`::error::x\x00\x1b[2J\xff`) {
		t.Errorf("JUnit holds %q", report.Case)
	}
	commands, resume := 0, ""
	for line := range strings.SplitSeq(p.out.String(), "\n") {
		switch token, stops := strings.CutPrefix(line, "::stop-commands::"); {
		case resume != "":
			if line == resume {
				resume = ""
			}
		case stops:
			resume = "::" + token + "::"
		case strings.HasPrefix(strings.TrimSpace(line), "::"):
			commands++
		}
	}
	if commands != 1 {
		t.Errorf("GitHub would see %d commands:\n%s", commands, &p.out)
	}
}

func TestWatchRerunsWhatChanged(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: true", "b.test": "RUN: true"})
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { p.run(ctx, "--watch") })
	replace := func(name, text string) {
		p.write(".new", text)
		p.check(os.Rename(filepath.Join(p.dir, ".new"), filepath.Join(p.dir, name)))
	}
	p.await("Watching", 1)
	replace("b.test", "RUN: false")
	p.await("Watching", 2)
	p.expect(map[string]string{"b.test": "FAIL"})
	replace("helper.h", "")
	p.await("Watching", 3)
	p.expect(map[string]string{"a.test": "PASS", "b.test": "FAIL"})
}

func TestWatchSeesARebuiltTool(t *testing.T) {
	needUnix(t)
	p := newProject(t, map[string]string{"a.test": "RUN: mycc"})
	bin := t.TempDir()
	build := func(status string) {
		p.check(os.WriteFile(filepath.Join(bin, "new"), []byte("#!/bin/sh\nexit "+status), 0o777))
		p.check(os.Rename(filepath.Join(bin, "new"), filepath.Join(bin, "mycc")))
	}
	build("10")
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { p.run(ctx, "--watch", "--path", bin) })
	p.await("Watching", 1)
	p.expect(map[string]string{"a.test": "FAIL"})
	build("0")
	p.await("Watching", 2)
	p.expect(map[string]string{"a.test": "PASS"})
}

func TestOverlappingRunsKeepBothRecords(t *testing.T) {
	p := newProject(t, map[string]string{"a.test": "RUN: other-run", "b.test": "RUN: false", "c.test": "RUN: true"})
	p.env = []string{"LITHE_CACHE_DIR=" + t.TempDir(), "LIT_OPTS=--skip-test-time-recording=false"}
	p.tools = testscript.Tools{"other-run": func(ctx context.Context, _ *tool.Call) int {
		return p.run(ctx, "--filter=:: b.test")
	}}
	p.run(t.Context(), "--filter=:: a.test")
	p.run(t.Context(), "--filter-failed")
	p.expect(map[string]string{"a.test": "FAIL", "b.test": "FAIL"})
}

func TestProbeRunsVariantsUnderTheTestsConfiguration(t *testing.T) {
	p := newProject(t, map[string]string{
		"lithe.toml": "[substitutions]\n'%say' = 'echo'", "a.test": "RUN: true", "b.test": "RUN: true",
		".variant": "RUN: true\nRUN: %say hello && false",
	})
	call := &tool.Call{Dir: p.dir}
	for _, path := range []string{".", "missing.test"} {
		if _, err := testscript.NewProbe(t.Context(), call, path, nil); err == nil {
			t.Errorf("%s is taken for one test", path)
		}
	}
	probe, err := testscript.NewProbe(t.Context(), call, "a.test", nil)
	p.check(err)
	defer probe.Close()
	got := probe.Run(t.Context(), filepath.Join(p.dir, ".variant"), p.dir, time.Minute)
	if !got.Failed || got.Line != 2 || got.Output != "hello\n" {
		t.Errorf("got %+v", got)
	}
}
