// Package lint finds the mistakes that let a test pass while it checks nothing.
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/suite"
)

// Rule is a kind of mistake. Tests name rules in NOLINT comments, so the names never change.
type Rule string

const (
	malformed         Rule = "malformed"
	misspeltDirective Rule = "misspelt-directive"
	unusedPrefix      Rule = "unused-prefix"
	ambiguousPrefix   Rule = "ambiguous-prefix"
	perlEscape        Rule = "perl-escape"
	literalBrackets   Rule = "literal-brackets"
	leakedVariable    Rule = "leaked-variable"
	deadNot           Rule = "dead-not"
	misspeltKeyword   Rule = "misspelt-keyword"
	unknownFeature    Rule = "unknown-feature"
	staleTemp         Rule = "stale-temp"
	vacuous           Rule = "vacuous"
	miscompile        Rule = "miscompile"
)

// ParseRule returns the rule with a name.
func ParseRule(name string) (Rule, error) {
	var names []string
	for _, rule := range []Rule{malformed, misspeltDirective, unusedPrefix, ambiguousPrefix, perlEscape,
		literalBrackets,
		leakedVariable, deadNot, misspeltKeyword, unknownFeature, staleTemp, vacuous, miscompile} {
		names = append(names, string(rule))
	}
	if slices.Contains(names, name) {
		return Rule(name), nil
	}
	if nearest, near := suggest.Nearest(name, names); near {
		return "", fmt.Errorf("no rule is named '%s'; did you mean '%s'?", name, nearest)
	}
	return "", fmt.Errorf("no rule is named '%s'; the rules are %s", name, strings.Join(names, ", "))
}

// Finding is one mistake.
type Finding struct {
	Rule         Rule
	Line, Column int
	Message, Fix string
	Source       string // the text of the line
}

// Linter holds the settings of a run. It is safe for concurrent use.
type Linter struct {
	Engine   *engine.Engine
	Vacuous  bool // also run each test with and without its passes
	Prove    bool // also prove that its passes are right
	Disabled []Rule

	configurations sync.Map // the text of lit's configuration files, by folder
}

// file is a test under examination.
type file struct {
	*observe.Test
	lines     []string
	functions map[string]bool     // those that the test defines in IR
	compiled  []*filecheck.Checks // for each call; nil if FileCheck rejects it
	symbols   func() symbols
	findings  []Finding
	reported  map[place]bool
}

// place is where a rule applies.
type place struct {
	rule Rule
	line int // zero for the whole file
}

func newFile(source []byte) *file {
	f := &file{functions: map[string]bool{}, reported: map[place]bool{}}
	f.symbols = sync.OnceValue(f.readSymbols)
	for line := range strings.SplitSeq(strings.TrimPrefix(string(source), "\ufeff"), "\n") {
		f.lines = append(f.lines, strings.TrimRight(line, " \t\r"))
		if name, found := irtext.Defined(line); found {
			f.functions[name] = true
		}
	}
	return f
}

// Examine returns the mistakes in a test, in the order of their lines.
func (l *Linter) Examine(ctx context.Context, test *suite.Test) ([]Finding, Coverage) {
	if test.IsTxtar() || test.Config.Lit != nil && test.Config.Lit.Format != "" {
		return nil, Judged
	}
	source, err := os.ReadFile(test.Path)
	f := newFile(source)
	if err == nil {
		f.Test, err = observe.Read(l.Engine, test, source)
	}
	f.checkKeywords()
	if err != nil {
		f.reportUnreadable(test, err)
		return f.result(l.Disabled), NotRun
	}
	for _, call := range f.Calls {
		// An error fails the test, which is loud enough.
		checks, _ := filecheck.Compile(test.Path, source, call.Options)
		f.compiled = append(f.compiled, checks)
	}
	f.checkDirectives()
	f.checkPrefixes()
	f.checkPatterns()
	f.checkTemporaries()
	l.checkFeatures(f)
	coverage := l.checkByRunning(ctx, f)
	return f.result(l.Disabled), coverage
}

func (f *file) reportUnreadable(test *suite.Test, err error) {
	if lit := test.Config.Lit; lit != nil && (lit.Unsupported || lit.ExternalShell) {
		return // Its commands are not for this shell.
	}
	line := 1
	if placed, ok := errors.AsType[*script.Error](err); ok {
		line, err = placed.Line, placed.Err
	}
	f.report(malformed, line, "", err.Error(), "correct the test, or move it to a folder named Inputs if it is not one")
}

// report records a finding at the first occurrence of word in a line.
func (f *file) report(rule Rule, line int, word, message, fix string) {
	if f.reported[place{rule, line}] {
		return
	}
	f.reported[place{rule, line}] = true
	source := f.lines[min(line, len(f.lines))-1]
	f.findings = append(f.findings, Finding{rule, line, 1 + max(0, strings.Index(source, word)), message, fix, source})
}

// reportIn is report for a keyword, which may continue over several lines.
func (f *file) reportIn(rule Rule, d script.Directive, word, message, fix string) {
	offset := slices.IndexFunc(f.lines[d.Line-1:d.LastLine], func(line string) bool {
		return strings.Contains(line, word)
	})
	f.report(rule, d.Line+max(0, offset), word, message, fix)
}

var optOut = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bNOLINT(-FILE)?\(([^)]*)\)`) })

// result drops the findings that the test or the user has opted out of.
func (f *file) result(disabled []Rule) []Finding {
	excused := map[place]bool{}
	for i, line := range f.lines {
		if !strings.Contains(line, "NOLINT") {
			continue
		}
		for _, m := range optOut().FindAllStringSubmatch(line, -1) {
			for name := range strings.SplitSeq(m[2], ",") {
				if rule, err := ParseRule(strings.TrimSpace(name)); err != nil {
					continue // It may be meant for another linter.
				} else if m[1] != "" {
					excused[place{rule, 0}] = true
				} else {
					excused[place{rule, i + 2}] = true
				}
			}
		}
	}
	slices.SortStableFunc(f.findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	return slices.DeleteFunc(f.findings, func(x Finding) bool {
		return slices.Contains(disabled, x.Rule) || excused[place{x.Rule, 0}] || excused[place{x.Rule, x.Line}]
	})
}

// directivesOf lists the directives that stand in the check file.
func directivesOf(checks *filecheck.Checks) []*filecheck.Directive {
	if checks == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(checks.Directives()), func(d *filecheck.Directive) bool {
		return d.Implicit || d.Kind == filecheck.EOF
	})
}

func lineOf(d *filecheck.Directive) int { return d.Pattern.Start().Line }
