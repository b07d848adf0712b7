// Package filecheck verifies that a text holds the patterns listed in a check file, as LLVM 22's
// FileCheck does. It needs nothing else of lithe.
//
// [Compile] reads the check file once; [Checks.Match] then judges any number of inputs. [Main] is the
// command-line tool, and package filechecktest has helpers for Go tests.
package filecheck

import (
	"math/big"

	"github.com/lithe/lithe/filecheck/internal/source"
)

// Options are FileCheck's flags. The zero value gives its defaults.
type Options struct {
	Prefixes            []string // the words that start a directive; CHECK if empty
	CommentPrefixes     []string // the words that hide the rest of a line; COM and RUN if empty
	Defines             []string // NAME=text or #NAME=expression, as after -D
	ImplicitNot         []string // patterns to exclude between all directives
	AllowUnusedPrefixes bool     // accept a prefix that starts no directive
	AllowDAGOverlap     bool     // let the matches of a CHECK-DAG group overlap
	IgnoreCase          bool     // ignore the case of ASCII letters
	MatchFullLines      bool     // make each positive pattern cover a whole line
	StrictWhitespace    bool     // do not collapse runs of spaces and tabs
	VariableScope       bool     // forget variables without a "$" at each CHECK-LABEL
	Trace               Trace    // what a Result records besides failures
}

// Trace selects the events that a [Result] keeps.
type Trace uint8

// The levels of tracing.
const (
	TraceFailures Trace = iota // only failures
	TraceMatches               // also each match, as with -v
	TraceAll                   // also absent CHECK-NOTs and discarded CHECK-DAG matches, as with -vv
)

// Checks is a compiled check file. It is safe for concurrent use.
type Checks struct {
	options     Options
	directives  []*Directive
	implicit    []*Directive
	steps       []step
	stringSlots int // how many string variables it mentions
	// The variables of the command line.
	strings []stringDefinition
	numbers map[string]*big.Int
}

// step is a directive that matches in order, with the CHECK-DAGs and CHECK-NOTs before it.
type step struct {
	before    []*Directive
	directive *Directive
}

// Compile reads the check file text, which messages call name. Any error is an [*Error].
func Compile(name string, text []byte, options Options) (*Checks, error) {
	file := source.NewFile(name, text, options.StrictWhitespace)
	c := newCompiler(file, options)
	if err := c.compile(file); err != nil {
		return nil, err
	}
	return c.Checks, nil
}

// Directives lists the directives of the check file in order. The caller must not change them.
func (c *Checks) Directives() []*Directive { return c.directives }
