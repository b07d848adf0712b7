package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/lithe/lithe/testscript/internal/engine"
)

type order string

const (
	lexical order = "lexical"
	random  order = "random"
	smart   order = "smart"
)

// options is the command line.
type options struct {
	paths, params, searchPath []string
	engine                    engine.Engine

	workers, maxFailures, maxTests, repeat int
	maxTime                                time.Duration
	order                                  order
	filter, filterOut                      *regexp.Regexp
	filterFailed                           bool
	xfail, xfailNot                        []string
	numShards, runShard                    int

	quiet, succinct, verbose, showAll, noBar, timeTests bool
	color                                               string
	listed                                              [engine.NumCodes]bool
	jsonFile, junitFile, htmlFile                       string
	failuresOnly                                        bool

	showTests, showSuites, watch        bool
	allowEmpty, ignoreFail, skipHistory bool
	updateTests                         bool
	baselineFile                        string
	help, version                       bool
}

// flagSet is the flags in the order of the help, under headings.
type flagSet struct {
	*flag.FlagSet
	help strings.Builder
}

func newFlagSet() *flagSet {
	f := &flagSet{FlagSet: flag.NewFlagSet("", flag.ContinueOnError)}
	f.SetOutput(io.Discard)
	return f
}

func (f *flagSet) heading(text string) { f.help.WriteString("\n" + text + ":\n") }

// define takes a synopsis such as "-j, --workers N", which gives the names and whether there is a value.
func (f *flagSet) define(synopsis, usage string, set func(string) error) {
	fmt.Fprintf(&f.help, "  %-31s%s\n", synopsis, usage)
	words := strings.Fields(strings.ReplaceAll(synopsis, ", ", " "))
	register := f.BoolFunc
	if last := len(words) - 1; words[last][0] != '-' {
		words, register = words[:last], f.Func
	}
	for _, word := range words {
		register(strings.TrimLeft(word, "-"), usage, set)
	}
}

func (o *options) flags() *flagSet {
	f := newFlagSet()
	o.order, o.color = smart, "auto"
	o.selectionFlags(f)
	o.executionFlags(f)
	o.outputFlags(f)
	return f
}

func (o *options) selectionFlags(f *flagSet) {
	f.heading("Selection")
	f.define("--filter REGEX", "run only tests whose name matches", pattern(&o.filter))
	f.define("--filter-out REGEX", "leave out tests whose name matches", pattern(&o.filterOut))
	f.define("--filter-failed", "run only tests that failed when last run", on(&o.filterFailed))
	f.define("--xfail LIST", "expect these tests to fail; ';' separates them", testNames(&o.xfail))
	f.define("--xfail-not LIST", "expect these tests to pass, whatever XFAIL says", testNames(&o.xfailNot))
	f.define("--exclude-xfail", "leave out tests that are expected to fail", on(&o.engine.ExcludeXFail))
	f.define("--num-shards M", "split the tests into M shards", positive(&o.numShards))
	f.define("--run-shard N", "run shard N, from 1 to M", positive(&o.runShard))
	f.define("--max-tests N", "run at most N tests", positive(&o.maxTests))
	f.define("--order ORDER", "lexical, random or smart (failed, then slow, first; the default)",
		oneOf(&o.order, lexical, random, smart))
	f.define("--shuffle", "the same as --order=random", func(string) error { o.order = random; return nil })
	f.define("--allow-empty-runs", "succeed if the filters leave no test", on(&o.allowEmpty))
	f.define("--show-tests", "list the tests and exit", on(&o.showTests))
	f.define("--show-suites", "list the suites and exit", on(&o.showSuites))
}

// suiteFlags are those of every command that runs RUN lines.
func (o *options) suiteFlags(f *flagSet) {
	f.define("-j, --workers, --threads N", "run N tests at once", positive(&o.workers))
	f.define("-D, --param NAME[=VALUE]", "a parameter for lit.cfg.py; elsewhere a feature and %{NAME}", each(&o.params))
	f.define("--path FOLDER", "look here for programs, before PATH", each(&o.searchPath))
	f.define("--tool NAME=PROGRAM", "run an external program in place of a tool", func(value string) error {
		name, program, _ := strings.Cut(value, "=")
		if name == "" || program == "" {
			return errors.New("expected NAME=PROGRAM")
		}
		o.engine.External[name] = program
		return nil
	})
	f.define("--builtin NAMES", "run these tools in process in a lit suite; ',' separates them",
		commaList(&o.engine.Builtin))
	f.define("--timeout SECONDS", "stop a test after this long; 0 for never", func(value string) error {
		o.engine.Timeout = new(time.Duration)
		return duration(o.engine.Timeout)(value)
	})
}

func (o *options) executionFlags(f *flagSet) {
	f.heading("Execution")
	o.suiteFlags(f)
	f.define("--max-time SECONDS", "stop the run after this long", duration(&o.maxTime))
	f.define("--max-failures N", "stop the run after N failures", positive(&o.maxFailures))
	f.define("--max-retries-per-test N", "retry a failing test N times", positive(&o.engine.Retries))
	f.define("--repeat N", "run each test N times, and fail it if any run fails", positive(&o.repeat))
	f.define("--baseline FILE", "accept the failures that this earlier result of -o holds", text(&o.baselineFile))
	f.define("--update-tests", "write the expected output of failing tests again, where possible", on(&o.updateTests))
	f.define("--ignore-fail", "exit with 0 even if tests fail", on(&o.ignoreFail))
	f.define("--no-execute", "read the tests but run nothing", on(&o.engine.NoExecute))
	f.define("--keep-temp", "keep each test's temporary folder", on(&o.engine.KeepTemp))
	f.define("--skip-test-time-recording", "do not record times and failures for the next run", on(&o.skipHistory))
	f.define("--watch", "run tests again whenever their files or tools change", on(&o.watch))
}

func (o *options) outputFlags(f *flagSet) {
	f.heading("Output")
	f.define("-q, --quiet", "only name the failures", on(&o.quiet))
	f.define("-s, --succinct", "no line for a test that passes", on(&o.succinct))
	f.define("-v, -vv, --verbose", "show every RUN line of a failing test", on(&o.verbose))
	f.define("-a, --show-all", "show every RUN line of every test", on(&o.showAll))
	f.define("--no-progress-bar", "print lines, even on a terminal", on(&o.noBar))
	f.define("--color WHEN", "auto, always or never", oneOf(&o.color, "auto", "always", "never"))
	for code := range engine.XFail + 1 {
		name := code.String()
		f.define("--show-"+strings.ToLower(name), "name the "+name+" tests in the summary", on(&o.listed[code]))
	}
	f.define("--time-tests", "list the slowest tests", on(&o.timeTests))
	f.define("-o, --output FILE", "write the results as lit's JSON", text(&o.jsonFile))
	f.define("--xunit-xml-output FILE", "write the results as JUnit XML", text(&o.junitFile))
	f.define("--html FILE", "write the results as one web page", text(&o.htmlFile))
	f.define("--report-failures-only", "put only failures in those files", on(&o.failuresOnly))
	f.define("--version", "print the version", on(&o.version))
	f.define("-h, --help", "print this help", on(&o.help))
}

func on(target *bool) func(string) error {
	return func(value string) (err error) {
		if *target, err = strconv.ParseBool(value); err != nil {
			return errors.New("expected true or false")
		}
		return nil
	}
}

func text(target *string) func(string) error {
	return func(value string) error { *target = value; return nil }
}

func each(target *[]string) func(string) error {
	return func(value string) error { *target = append(*target, value); return nil }
}

func commaList(target *[]string) func(string) error {
	return func(value string) error { *target = append(*target, strings.Split(value, ",")...); return nil }
}

// testNames replaces an earlier list, as lit does, so that a flag can withdraw what the environment excuses.
func testNames(target *[]string) func(string) error {
	return func(value string) error { *target = strings.Split(value, ";"); return nil }
}

func positive(target *int) func(string) error {
	return func(value string) (err error) {
		if *target, err = strconv.Atoi(value); err != nil || *target <= 0 {
			return errors.New("expected a positive number")
		}
		return nil
	}
}

func duration(target *time.Duration) func(string) error {
	return func(value string) (err error) {
		if *target, err = time.ParseDuration(value + "s"); err != nil || strings.Trim(value, "0123456789.") != "" {
			return errors.New("expected a number of seconds")
		}
		return nil
	}
}

// pattern ignores case, as lit's filters do.
func pattern(target **regexp.Regexp) func(string) error {
	return func(value string) (err error) {
		*target, err = regexp.Compile("(?i)" + value)
		return err
	}
}

func oneOf[T ~string](target *T, choices ...T) func(string) error {
	return func(value string) error {
		for _, choice := range choices {
			if T(value) == choice {
				*target = choice
				return nil
			}
		}
		return fmt.Errorf("expected one of %v", choices)
	}
}
