package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/lithe/lithe/testscript/internal/lint"
	"github.com/lithe/lithe/testscript/internal/report"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/tool"
)

const lintUsage = `Usage: %[1]s [FLAGS] PATH...

Finds the mistakes that let a test pass while it checks nothing. Only --vacuous runs the tests.
A comment with NOLINT(rule) excuses the next line, and one with NOLINT-FILE(rule) the whole test.

Examples:
  %[1]s tests                              read a suite
  %[1]s --vacuous tests                    also run it with and without its passes
  %[1]s --disable unused-prefix llvm/test  leave out a rule
%[2]s
The exit status is 0 if nothing is found, 1 if something is, and 2 if the run cannot start.
`

// Lint examines the tests that the call's arguments select.
func Lint(ctx context.Context, call *tool.Call, tools map[string]tool.Func) int {
	var linter lint.Linter
	c, tests, status := startBatch(ctx, call, tools, lintUsage, func(f *flagSet) {
		f.define("--vacuous", "run each test without its passes, and report checks that do not notice", on(&linter.Vacuous))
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
	linter.Engine = &c.engine
	console, count, notRun := c.console(0), 0, 0
	c.inOrder(ctx, tests, func(test *suite.Test) func() {
		findings, ran := linter.Examine(ctx, test)
		return func() {
			for _, finding := range findings {
				console.Finding(test.Path, c.shown(test.Path), report.Finding{
					Line: finding.Line, Column: finding.Column, Rule: string(finding.Rule), Message: finding.Message, Source: finding.Source, Fix: finding.Fix,
				})
			}
			if count += len(findings); !ran {
				notRun++
			}
		}
	})
	summary := fmt.Sprintf("%s in %s", counted(count, "finding"), counted(len(tests), "test"))
	if linter.Vacuous && notRun > 0 {
		summary += fmt.Sprintf("; --vacuous could not judge %d, since they fail or are unsupported", notRun)
	}
	c.print("%s\n", summary)
	return batchStatus(ctx, count > 0)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
