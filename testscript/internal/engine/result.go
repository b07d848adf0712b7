package engine

import (
	"time"

	"github.com/lithe/lithe/testscript/internal/suite"
)

// Code is a test's verdict. The codes are lit's, in the order of its summary.
type Code uint8

// The verdicts. Those from Unresolved on are failures.
const (
	Excluded Code = iota
	Skipped
	Unsupported
	Pass
	FlakyPass
	XFail
	Unresolved
	Timeout
	Fail
	XPass
	NumCodes
)

func (c Code) String() string {
	return [...]string{"EXCLUDED", "SKIPPED", "UNSUPPORTED", "PASS", "FLAKYPASS", "XFAIL",
		"UNRESOLVED", "TIMEOUT", "FAIL", "XPASS"}[c]
}

// Label is the code's name in a summary.
func (c Code) Label() string {
	return [...]string{"Excluded", "Skipped", "Unsupported", "Passed", "Passed With Retry", "Expectedly Failed",
		"Unresolved", "Timed Out", "Failed", "Unexpectedly Passed"}[c]
}

// IsFailure reports whether the code makes the run fail.
func (c Code) IsFailure() bool { return c >= Unresolved }

// Result is the outcome of one test.
type Result struct {
	Test    *suite.Test
	Code    Code
	Elapsed time.Duration
	// Message says why the test did not pass, and Line and Column say where in it. They are zero if nowhere.
	Message      string
	Line, Column int
	Steps        []Step   // the RUN lines that started; a failure is in the last
	KeptTemp     string   // the temporary folder, if it was kept
	Mismatch     *Checked // the FileCheck call that failed, with [Engine.KeepMismatch]
	Flakiness    string   // how many runs of [Engine.Repeat] failed, if only some did
	// StaleChecks says that a tool wrote the test's checks, and that FileCheck alone failed on them.
	StaleChecks bool
	Rewrite     *Rewrite // what would satisfy the diff that failed, with [Engine.ProposeRewrites]
	Programs    []string // the files that its commands name, with [Engine.ListPrograms]
}

// Step is one RUN line that was run.
type Step struct {
	Line    int
	Command string // after substitution
	Output  string // standard output and error, shortened in the middle if long
}
