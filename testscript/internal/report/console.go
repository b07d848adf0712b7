package report

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/suite"
)

// Console prints results as they arrive, and a summary. It is not safe for concurrent use.
type Console struct {
	Out       io.Writer
	Total     int
	Color     bool
	Bar       bool                  // a progress bar, which needs a terminal
	EveryLine bool                  // a line for each test, and not only for failures
	Quiet     bool                  // no heading, and a summary of failures only
	Details   bool                  // say why each failure failed
	AllSteps  bool                  // with every RUN line, and not only the failing one
	ShowAll   bool                  // give details for passing tests too
	Listed    [engine.NumCodes]bool // codes whose tests the summary names, besides the failures
	// Reproduce and Update give the commands that run a test again and write its checks; "" for none.
	Reproduce, Update func(*suite.Test) string
	Known             func(*suite.Test) bool // whether the test failed in the baseline too
	// Workspace, if set, is the checkout of a GitHub Actions job, whose log takes annotations.
	Workspace string

	done, failed int
	drawn        time.Time
}

func (c *Console) print(format string, args ...any) {
	_, _ = fmt.Fprintf(c.Out, format, args...) // A closed console must not change the verdict.
}

// Start prints the heading.
func (c *Console) Start(workers int) {
	if !c.Quiet {
		c.print("-- Testing: %d tests, %d workers --\n", c.Total, workers)
	}
	c.drawBar()
}

// Add shows one result.
func (c *Console) Add(r *engine.Result) {
	c.done++
	failed := r.Code.IsFailure()
	if failed {
		c.failed++
	}
	if failed || c.EveryLine || c.ShowAll {
		c.clearBar()
		verdict := c.paint(r.Code, r.Code.String())
		text := fmt.Sprintf("%s: %s (%d of %d)\n", verdict, oneLine(r.Test.FullName()), c.done, c.Total)
		if c.ShowAll || failed && c.Details {
			text += c.details(r)
		}
		c.PrintUntrusted(text)
	}
	if failed && c.Workspace != "" && !c.Known(r.Test) {
		c.print("%s\n", Annotation(r, c.Workspace))
	}
	c.drawBar()
}

func (c *Console) details(r *engine.Result) string {
	text := Details(r, c.AllSteps)
	if r.Code.IsFailure() {
		text += "To reproduce: " + c.Reproduce(r.Test) + "\n"
	}
	if r.StaleChecks {
		if command := c.Update(r.Test); command != "" {
			text += "If the new output is right: " + command + "\n"
		}
	}
	if text == "" {
		return ""
	}
	if c.Color {
		return printable(text) + "\x1b[0m\n"
	}
	return Plain(text) + "\n"
}

// PrintUntrusted prints text from tests, in which GitHub must not look for workflow commands.
func (c *Console) PrintUntrusted(text string) {
	if c.Workspace != "" && (strings.Contains(text, "##[") || strings.Count(text, "\n") > 1) {
		token := rand.Text()
		text = "::stop-commands::" + token + "\n" + text + "::" + token + "::\n"
	}
	c.print("%s", text)
}

func (c *Console) paint(code engine.Code, text string) string {
	if !c.Color {
		return text
	}
	style := color.New(color.FgYellow)
	if code.IsFailure() {
		style = color.New(color.FgRed, color.Bold)
	} else if code == engine.Pass {
		style = color.New(color.FgGreen)
	}
	style.EnableColor()
	return style.Sprint(text)
}

func (c *Console) drawBar() {
	const width, interval = 30, 50 * time.Millisecond
	if !c.Bar || time.Since(c.drawn) < interval {
		return
	}
	filled, code, failures := width*c.done/max(1, c.Total), engine.Pass, ""
	if c.failed > 0 {
		code, failures = engine.Fail, fmt.Sprintf(", %d failed", c.failed)
	}
	bar := c.paint(code, strings.Repeat("=", filled)) + strings.Repeat(" ", width-filled)
	c.print("\r[%s] %d of %d%s", bar, c.done, c.Total, failures)
	c.drawn = time.Now()
}

func (c *Console) clearBar() {
	if c.Bar {
		c.print("\r\x1b[K")
		c.drawn = time.Time{}
	}
}

// Section prints a list of names under a title, unless it is empty.
func (c *Console) Section(title string, names []string) {
	if len(names) == 0 {
		return
	}
	c.clearBar()
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s (%d):\n", title, len(names))
	for _, name := range names {
		text.WriteString("  " + oneLine(name) + "\n")
	}
	c.PrintUntrusted(text.String())
}

// List prints the suites that the tests belong to, the tests, or both.
func (c *Console) List(tests []*suite.Test, showSuites, showTests bool) {
	var text strings.Builder
	if showSuites {
		text.WriteString("-- Test Suites --\n")
		counts := map[suite.Suite]int{}
		for _, test := range tests {
			counts[*test.Suite]++
		}
		for _, test := range tests {
			if s := *test.Suite; counts[s] > 0 {
				fmt.Fprintf(&text, "  %s - %d tests\n    Source Root: %s\n", oneLine(s.Name), counts[s],
					oneLine(s.Root))
				delete(counts, s)
			}
		}
	}
	if showTests {
		text.WriteString("-- Available Tests --\n")
		for _, test := range tests {
			text.WriteString("  " + oneLine(test.FullName()) + "\n")
		}
	}
	c.PrintUntrusted(text.String())
}

// Finish prints the summary.
func (c *Console) Finish(results []engine.Result, elapsed time.Duration) {
	c.clearBar()
	var counts [engine.NumCodes]int
	var names [engine.NumCodes][]string
	for _, r := range results {
		if counts[r.Code]++; r.Code.IsFailure() || c.Listed[r.Code] {
			names[r.Code] = append(names[r.Code], r.Test.FullName())
		}
	}
	for code := range engine.NumCodes {
		c.Section(code.Label()+" Tests", names[code])
	}
	if c.Quiet && c.failed == 0 {
		return
	}
	c.print("\nTesting Time: %.2fs\n\nTotal Discovered Tests: %d\n", elapsed.Seconds(), len(results))
	for code := range engine.NumCodes {
		if counts[code] > 0 {
			share := 100 * float64(counts[code]) / float64(len(results))
			c.print("  %s: %d (%.2f%%)\n", c.paint(code, code.Label()), counts[code], share)
		}
	}
}

// Slowest lists the tests that took longest.
func (c *Console) Slowest(results []engine.Result) {
	results = slices.DeleteFunc(slices.Clone(results), func(r engine.Result) bool { return r.Elapsed == 0 })
	slices.SortStableFunc(results, func(a, b engine.Result) int { return cmp.Compare(b.Elapsed, a.Elapsed) })
	text := "\nSlowest Tests:\n"
	for _, r := range results[:min(20, len(results))] {
		text += fmt.Sprintf("  %.3fs: %s\n", r.Elapsed.Seconds(), oneLine(r.Test.FullName()))
	}
	c.PrintUntrusted(text)
}
