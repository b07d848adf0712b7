package report

import (
	"io"
	"strings"
	"testing"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/suite"
)

func TestTerminalKeepsColourButNoOtherControl(t *testing.T) {
	var out strings.Builder
	console := Console{Out: &out, Total: 2, Color: true, Bar: true, Details: true}
	console.Reproduce = func(*suite.Test) string { return "again" }
	test := &suite.Test{Suite: &suite.Suite{Name: "s"}, Name: "a"}
	console.Start(1)
	steps := []engine.Step{{Output: "\x1b[31mred\x1b[0m\x1b[2J"}}
	console.Add(&engine.Result{Test: test, Code: engine.Fail, Steps: steps})
	for _, want := range []string{
		"] 0 of 2\r\x1b[K\x1b[31;1mFAIL", "\x1b[31mred\x1b[0m\\x1b[2J", strings.Repeat("=", 15) + "\x1b",
		"1 of 2, 1 failed",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is missing from %q", want, &out)
		}
	}
}

func TestWithoutCommands(t *testing.T) {
	const text = "::error::a\n \u00a0::b\rsuite :: test\rx ##[group]\n:::c"
	const want = ": :error::a\n \u00a0: :b\rsuite :: test\rx ## [group]\n: : :c"
	var out strings.Builder
	w := WithoutCommands(&out)
	for i := range len(text) {
		_, _ = io.WriteString(w, text[i:i+1])
	}
	if out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
