package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/lithe/lithe/tools/toolbox"
)

// The benchmark starts programs, so this test's own program stands in for lithe.
const asLithe = "LITHE_BENCH_TEST_AS_LITHE"

func TestMain(m *testing.M) {
	if os.Getenv(asLithe) != "" {
		toolbox.Main()
	}
	m.Run()
}

func TestEveryJobRuns(t *testing.T) {
	t.Setenv(asLithe, "1")
	var report strings.Builder
	b := bench{lithe: os.Args[0], suffix: "-absent", rounds: 1, percent: 1, only: regexp.MustCompile(""), out: &report}
	if err := b.run(); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{`5 small tests .*s +- +-`, `as bitcode .*s`, `prove, .*s`, `ring .*s .*s .*x`} {
		if !regexp.MustCompile(line).MatchString(report.String()) {
			t.Errorf("no line matches %q:\n%s", line, &report)
		}
	}
}
