package filecheck

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"golang.org/x/term"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/testscript/tool"
)

// dumpMode says when the input is dumped. Of several flags the greatest wins, so that FILECHECK_OPTS can
// ask for more than a test does.
type dumpMode int

const (
	dumpUnset dumpMode = iota
	dumpNever
	dumpOnFailure
	dumpAlways
	dumpLegend
)

// command is one call of the tool.
type command struct {
	call                 *tool.Call
	options              Options
	checkFile, inputFile string
	allowEmpty, diff     bool
	dump                 dumpMode
	dumpFilter           dumpFilter
	dumpContext          int
	report               printer
}

// parseFlags fills in c. If done is true the tool has nothing more to do.
func (c *command) parseFlags() (status int, done bool) {
	flags := cmdline.Set{
		Usage:   "[options] <check-file>",
		Summary: "Verify that standard input holds the patterns listed in <check-file>.",
		Examples: []string{
			"lithe opt -S -passes=dce test.ll | lithe filecheck test.ll",
			"lithe filecheck test.ll --input-file out.ll --check-prefixes=CHECK,GFX9 -DWIDTH=64 --diff",
		},
	}
	var version, verbose, veryVerbose bool
	c.declareMatchFlags(&flags)
	c.declareReportFlags(&flags)
	declareGenericFlags(&flags)
	flags.Bool(&verbose, "v", "Report each match")
	flags.Bool(&veryVerbose, "vv", "Report each search, whatever its outcome")
	flags.Bool(&version, "version", "Show the version of FileCheck that this tool follows")

	call := *c.call
	call.Args = slices.Concat(cmdline.Split(call.Getenv("FILECHECK_OPTS")), call.Args)
	files, status, done := flags.Parse(call.Name, call.Args, call.ReadFile, call.Stdout, call.Stderr)
	switch {
	case done:
		return status, true
	case len(files) > 1:
		_, _ = fmt.Fprintf(call.Stderr,
			"%s: Too many positional arguments specified: '%s' follows the check file '%s'\n", call.Name,
			files[1], files[0])
		return exitFailed, true
	case version:
		_, _ = fmt.Fprintln(call.Stdout, "lithe FileCheck, compatible with LLVM version 22")
		return exitPassed, true
	case c.dump == dumpLegend:
		_, _ = fmt.Fprint(call.Stdout, dumpHelp)
		return exitPassed, true
	case len(files) == 0:
		_, _ = fmt.Fprintln(call.Stderr, "<check-file> not specified")
		return exitUnusable, true
	case veryVerbose:
		c.options.Trace = TraceAll
	case verbose:
		c.options.Trace = TraceMatches
	}
	c.checkFile = files[0]
	c.applyDumpDefaults()
	return 0, false
}

func (c *command) declareMatchFlags(flags *cmdline.Set) {
	o := &c.options
	c.inputFile = "-"
	flags.String(&c.inputFile, "input-file", "file", "Read the input from a file")
	flags.List(&o.Prefixes, "check-prefix", "prefix", "Start directives with this word instead of CHECK; may repeat")
	flags.CommaList(&o.Prefixes, "check-prefixes", "a,b", "Start directives with any of these words")
	flags.CommaList(&o.CommentPrefixes, "comment-prefixes", "a,b",
		"Start comments with these words instead of COM and RUN")
	flags.List(&o.Defines, "D", "NAME=text", "Define a variable; -D#NAME=expression defines a number").Attached()
	flags.List(&o.ImplicitNot, "implicit-check-not", "pattern", "Exclude a pattern wherever no directive matches it")
	flags.Bool(&c.allowEmpty, "allow-empty", "Accept an empty input")
	flags.Bool(&o.AllowUnusedPrefixes, "allow-unused-prefixes", "Accept a prefix that starts no directive")
	flags.Bool(&o.AllowDAGOverlap, "allow-deprecated-dag-overlap", "Let the matches of a CHECK-DAG group overlap")
	flags.Bool(&o.VariableScope, "enable-var-scope", "Forget variables without a '$' at each CHECK-LABEL")
	flags.Bool(&o.IgnoreCase, "ignore-case", "Ignore the case of ASCII letters")
	flags.Bool(&o.MatchFullLines, "match-full-lines", "Make each positive pattern cover a whole line")
	flags.Bool(&o.StrictWhitespace, "strict-whitespace", "Do not collapse runs of spaces and tabs")
}

func (c *command) declareReportFlags(flags *cmdline.Set) {
	view := c.call.Getenv("LITHE_FILECHECK_VIEW")
	stderr, isFile := c.call.Stderr.(*os.File)
	c.diff = view == "diff" || view == "diff-color"
	onTerminal := isFile && term.IsTerminal(int(stderr.Fd()))
	c.report.colored = view == "diff-color" || onTerminal && c.call.Getenv("NO_COLOR") == ""
	c.dumpFilter, c.dumpContext = -1, -1

	flags.Bool(&c.diff, "diff", "Show each failure as the directive beside the closest input line")
	flags.Bool(&c.report.colored, "color", "Use colour (the default on a terminal)")
	modes := []string{"never", "fail", "always", "help"}
	flags.Enum("dump-input", modes, "When to print the annotated input (default fail)", func(i int) {
		c.dump = max(c.dump, dumpNever+dumpMode(i))
	})
	filters := []string{"error", "annotation", "annotation-full", "all"}
	flags.Enum("dump-input-filter", filters, "Which lines to print", func(i int) {
		c.dumpFilter = max(c.dumpFilter, dumpFilter(i))
	})
	flags.Func("dump-input-context", "N", "Lines to print around each of those (default 5)", func(value string) error {
		n, err := strconv.ParseUint(value, 0, 32)
		if err != nil {
			return fmt.Errorf("'%s' value invalid for uint argument!", value) //nolint:staticcheck // LLVM's wording
		}
		c.dumpContext = max(c.dumpContext, int(min(n, 1<<30)))
		return nil
	})
}

// declareGenericFlags accepts the flags that every LLVM tool has. They change no verdict there either.
func declareGenericFlags(flags *cmdline.Set) {
	const help = "Accepted for compatibility; has no effect"
	for _, name := range [...]string{"debug-counter-break-on-last", "disable-symbolication", "print-debug-counter",
		"print-debug-counter-queries", "sort-timers", "stats", "stats-json", "track-memory", "print-options",
		"print-all-options"} {
		flags.Bool(new(bool), name, help).Hidden()
	}
	for _, name := range [...]string{"crash-diagnostics-dir", "debug-counter", "info-output-file", "rng-seed"} {
		flags.String(new(string), name, "value", help).Hidden()
	}
}

func (c *command) applyDumpDefaults() {
	if c.dump == dumpUnset && (!c.diff || c.options.Trace > TraceFailures) {
		c.dump = dumpOnFailure
	}
	if c.dumpContext < 0 {
		c.dumpContext = 5
	}
	if c.dumpFilter < 0 {
		if c.dumpFilter = filterErrors; c.dump == dumpAlways {
			c.dumpFilter = filterNothing
		}
	}
}
