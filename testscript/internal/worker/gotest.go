package worker

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/lithe/lithe/testscript/tool"
)

// poolsMade counts the calls of ForTest, since one test may run several suites with different tools.
var poolsMade struct {
	sync.Mutex
	by map[*testing.T]int
}

// ForTest returns a pool that lasts until t and its subtests end. Its workers run the test binary as far as this call.
//
// In such a worker it does not return. In a worker that is on its way to a later call it returns nil, and the caller
// must then do nothing.
func ForTest(t *testing.T, tools map[string]tool.Func) *Pool {
	launch := newLaunch(placeOf(t), testArguments(t))
	switch self.place {
	case launch.place:
		serve(launch, tools)
	case "":
	default:
		return nil
	}
	pool := &Pool{tools: tools, launch: launch, log: t.Output(), inProcess: os.Getenv(InProcessVariable) != ""}
	// A worker exits without the test's clean-up, which might remove what the test itself still uses.
	// So its temporary files go into a folder that is removed for it.
	var err error
	if pool.tempDir, err = os.MkdirTemp("", "lithe-"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		pool.Stop()
		replayAccessLogs(pool.tempDir)
		_ = os.RemoveAll(pool.tempDir) // What stays behind changes no verdict.
	})
	return pool
}

func placeOf(t *testing.T) string {
	poolsMade.Lock()
	defer poolsMade.Unlock()
	if poolsMade.by == nil {
		poolsMade.by = map[*testing.T]int{}
	}
	poolsMade.by[t]++
	return fmt.Sprintf("call %d in %s", poolsMade.by[t], t.Name())
}

// Selector returns the value of `go test -run` that selects t alone.
func Selector(t *testing.T) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
}

// testArguments returns a command line that runs t alone, with the user's own flags.
func testArguments(t *testing.T) []string {
	args := []string{os.Args[0], "-test.run=" + Selector(t), fmt.Sprint("-test.short=", testing.Short())}
	for i := 1; i < len(os.Args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(os.Args[i], "-"), "=")
		known := flag.Lookup(name)
		if known == nil || !strings.HasPrefix(name, "test.") {
			args = append(args, os.Args[i])
		} else if _, isSwitch := known.Value.(interface{ IsBoolFlag() bool }); !isSwitch && !hasValue {
			i++
		}
	}
	return args
}

// `go test` caches a passing result until a file or a variable that the test used has changed. It learns of those
// from a log that the test binary keeps. Each worker keeps such a log, and the pool repeats its entries at the end.
const (
	accessLogFlag   = "test.testlogfile"
	accessLogSuffix = ".accesses"
	// accessLogBuffer is more than the testing package holds back before it writes to the log.
	accessLogBuffer = 16 << 10
)

// testSettings returns the flags and variables through which worker number n shares in the pool's test.
// Coverage needs none: a test binary that exits writes its counters to GOCOVERDIR, where `go test` collects them.
func (p *Pool) testSettings(n int) (flags, env []string) {
	if p.tempDir == "" {
		return nil, nil
	}
	log := filepath.Join(p.tempDir, fmt.Sprint(n, accessLogSuffix))
	return []string{"-" + accessLogFlag + "=" + log}, []string{"TMPDIR=" + p.tempDir}
}

// flushAccessLog pushes the log's entries out with a long one that means nothing.
func flushAccessLog() {
	if testing.Testing() {
		os.Getenv(strings.Repeat("_", accessLogBuffer))
	}
}

func replayAccessLogs(dir string) {
	entries, _ := os.ReadDir(dir) // The pool made it.
	seen := map[string]bool{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), accessLogSuffix) {
			continue
		}
		log, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // The same.
		for line := range strings.SplitSeq(string(log), "\n") {
			if seen[line] {
				continue
			}
			seen[line] = true
			switch access, name, _ := strings.Cut(line, " "); access {
			case "getenv":
				os.Getenv(name)
			case "open", "stat":
				_, _ = os.Stat(name) // It is the asking that is logged.
			}
		}
	}
}
