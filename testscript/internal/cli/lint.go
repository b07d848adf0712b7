package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/lithe/lithe/testscript/internal/lint"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

const lintUsage = `Usage: %[1]s [FLAGS] PATH...

Finds the mistakes that let a test pass while it checks nothing. Only --vacuous and --prove run the tests.
A comment with NOLINT(rule) excuses the next line, and one with NOLINT-FILE(rule) the whole test.

Examples:
  %[1]s tests                              read a suite
  %[1]s --vacuous tests                    also run it with and without its passes
  %[1]s --prove tests                      also find the tests that expect a miscompile
  %[1]s --disable unused-prefix llvm/test  leave out a rule
%[2]s
The exit status is 0 if nothing is found, 1 if something is, and 2 if the run cannot start.
`

// Lint examines the tests that the call's arguments select.
func Lint(ctx context.Context, call *tool.Call, tools map[string]tool.Func) int {
	var linter lint.Linter
	c, tests, status := startBatch(ctx, call, tools, lintUsage, func(f *flagSet) {
		f.define("--vacuous", "run each test without its passes, and report checks that do not notice",
			on(&linter.Vacuous))
		f.define("--prove", "prove what the passes of each test do, and report checks that accept a miscompile",
			on(&linter.Prove))
		f.define("--disable RULES", "leave out these rules; ',' separates them", func(names string) error {
			for name := range strings.SplitSeq(names, ",") {
				rule, err := lint.ParseRule(name)
				if err != nil {
					return err
				}
				linter.Disabled = append(linter.Disabled, rule)
			}
			return nil
		})
	})
	defer c.close()
	if len(tests) == 0 {
		return status
	}
	if linter.Engine = &c.engine; linter.Prove && !observe.HasProver(linter.Engine) {
		return c.fail(observe.ErrNoProver)
	}
	console, count, covered := c.console(0), 0, map[lint.Coverage]int{}
	c.inOrder(ctx, tests, func(test *suite.Test) func() {
		findings, coverage := linter.Examine(ctx, test)
		return func() {
			for _, finding := range findings {
				console.Finding(test.Path, c.shown(test.Path), report.Finding{
					Line: finding.Line, Column: finding.Column, Source: finding.Source,
					Rule: string(finding.Rule), Message: finding.Message, Fix: finding.Fix,
				})
			}
			count += len(findings)
			covered[coverage]++
		}
	})
	c.print("%s in %s%s\n", counted(count, "finding"), counted(len(tests), "test"), leftUnjudged(&linter, covered))
	return batchStatus(ctx, count > 0)
}

// leftUnjudged tells of the tests that the rules which run them could not judge.
func leftUnjudged(linter *lint.Linter, covered map[lint.Coverage]int) (text string) {
	flag := "--prove"
	if linter.Vacuous {
		flag = "--vacuous"
	}
	if n := covered[lint.NotRun]; n > 0 && (linter.Vacuous || linter.Prove) {
		text = fmt.Sprintf("; %s could not judge %d, since they fail or are unsupported", flag, n)
	}
	if n := covered[lint.Undecided]; n > 0 {
		text += fmt.Sprintf("; --prove left %d undecided", n)
	}
	return text
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
