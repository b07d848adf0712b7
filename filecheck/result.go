package filecheck

import "github.com/lithe/lithe/filecheck/internal/source"

// Result is the verdict on one input.
type Result struct {
	// Events lists the failures, and the successes that [Options.Trace] asks for, in the order in which
	// they were found.
	Events []Event
	checks *Checks
	input  *source.File
}

// Passed reports whether the input satisfied every directive.
func (r *Result) Passed() bool {
	for i := range r.Events {
		if r.Events[i].Outcome.Failed() {
			return false
		}
	}
	return true
}

// Outcome is what came of one search for a pattern.
type Outcome uint8

// The outcomes of a search.
const (
	Matched    Outcome = iota // an expected pattern was found
	Absent                    // an excluded pattern was not found
	Discarded                 // a CHECK-DAG match overlapped an earlier one, and the search went on
	Missing                   // an expected pattern was not found
	Excluded                  // an excluded pattern was found
	WrongLine                 // a CHECK-NEXT, -SAME or -EMPTY was found on another line
	Unsearched                // the pattern could not be searched for; see [Event.Faults]
)

// Failed reports whether the outcome fails the input.
func (o Outcome) Failed() bool { return o >= Missing }

func (o Outcome) found() bool { return o != Absent && o != Missing && o != Unsearched }

// Event is one search for a directive's pattern.
type Event struct {
	Directive     *Directive
	Outcome       Outcome
	Repetition    int            // which match of a CHECK-COUNT this is, from 1
	Input         Span           // the match, or the range searched if there was none
	Substitutions []Substitution // the values put into the pattern
	Captures      []Capture      // the variables that the match defined
	Faults        []Diagnostic   // why the outcome is Unsearched
	EndLabel      *Directive     // the CHECK-LABEL that ended the range, or nil
	rival         source.Span    // for WrongLine the end of the previous match; for Discarded the earlier match
}

// Substitution is the value that a [[...]] block stood for.
type Substitution struct {
	Expression string // a variable's name or a numeric expression
	Value      string
}

// Capture is the text that a variable took.
type Capture struct {
	Name  string
	Input Span
}
