// Package native writes checks in lithe's own format.
//
// Each RUN line's output is divided into units, mostly functions (checks.go). Each unit goes under the most widely
// shared prefixes that fit (prefixes.go), gets names for its variables (names.go), and is put in its place (layout.go).
package native

import (
	"bytes"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// Options is what the user asks for.
type Options struct {
	Force        bool // replace checks that a person wrote
	CheckGlobals bool // check variables, attribute groups and metadata too
}

// Generator is what the first line of a test in this format names.
const Generator = "lithe update"

const checkGlobalsFlag = "--check-globals"

// Rewrite replaces the generated checks in doc with those for inputs, which are what the test's calls were given.
func Rewrite(t *observe.Test, doc *document.Document, inputs [][]byte, options Options) error {
	oldNote := script.GeneratorNote(t.Source)
	options.CheckGlobals = options.CheckGlobals || strings.Contains(oldNote, checkGlobalsFlag)
	runs, reserved := classify(t, doc, inputs, options)
	if len(runs) == 0 {
		return observe.Errorf(t.Calls[0].Run.Line, "the output is empty, or a person wrote its checks")
	}
	if len(doc.Bodies) == 0 && len(mergedOrder(runs)) == 0 {
		return observe.Errorf(runs[0].line, "the module has no function, variable or metadata to check")
	}
	groups := groupsOf(runs, reserved)
	if err := removeChecks(doc, groups, options.Force); err != nil {
		return err
	}
	if err := newLayout(doc, runs, groups).place(); err != nil {
		return err
	}
	note := doc.Outer + " " + script.GeneratedBy + Generator
	if options.CheckGlobals {
		note += " " + checkGlobalsFlag
	}
	doc.Lines[0].Deleted = doc.Lines[0].Deleted || oldNote != ""
	doc.InsertFirst(0, strings.TrimSpace(note))
	return nil
}

// classify returns the calls that get checks, and the prefixes of those that keep theirs.
func classify(t *observe.Test, doc *document.Document, inputs [][]byte, o Options) (runs []run, reserved []string) {
	for i, call := range t.Calls {
		prefixes := call.Options.Prefixes
		byHand := func(l document.Line) bool { return !l.Fenced && slices.Contains(prefixes, l.Prefix) }
		switch output := irtext.Split(inputs[i]); {
		case call.Negated || len(bytes.TrimSpace(inputs[i])) == 0:
			reserved = append(reserved, prefixes...)
		case output.IsModule || len(output.Sections) > 0:
			onlyGlobals := len(doc.Bodies) == 0 && len(output.Sections) == 0
			expected := expect(output, o.CheckGlobals || onlyGlobals, call.Options.VariableScope)
			runs = append(runs, run{call.Run.Line, prefixes, expected})
		case !o.Force && slices.ContainsFunc(doc.Lines, byHand):
			reserved = append(reserved, prefixes...)
		default:
			runs = append(runs, run{call.Run.Line, prefixes, expectText(inputs[i], t.Path)})
		}
	}
	return runs, reserved
}

// removeChecks takes out the generated checks: those in a function's body or between fences.
func removeChecks(doc *document.Document, groups []group, force bool) error {
	for i, l := range doc.Lines {
		ours := slices.ContainsFunc(groups, func(g group) bool { return g.prefix == l.Prefix })
		isDeletion := l.Suffix == pattern.Not && strings.HasPrefix(l.Pattern, deletionPattern)
		generated := l.Function != "" && !l.AfterCode && (l.Suffix.IsLineByLine() || isDeletion)
		switch {
		case l.Fenced && l.Prefix == "" || force && strings.Contains(l.Text, document.UnusedNote):
			doc.Lines[i].Deleted = true
		case !ours:
		case force || l.Fenced || generated:
			doc.Remove(i)
		case l.Function != "":
			return document.ErrByHand(i)
		}
	}
	return nil
}
