// Package update writes a test's CHECK lines from the real output of its RUN lines.
package update

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/shell"
	"github.com/lithe/lithe/testscript/internal/suite"
)

// Options is what the user asks for.
type Options struct {
	Force        bool     // replace checks that a person wrote
	CheckGlobals bool     // check variables, attribute groups and metadata too; the test remembers it
	Passes       string   // the pipeline for the RUN line of a file that has none
	OptArgs      []string // more arguments for that line
}

// Change is the outcome for one test.
type Change struct {
	Path     string
	Old, New []byte
	Skipped  string // why the test is left alone; empty if it is not
}

// Changed reports whether the test is out of date.
func (c *Change) Changed() bool { return c.Skipped == "" && !bytes.Equal(c.Old, c.New) }

// Apply replaces the file, unless someone has edited it meanwhile.
func (c *Change) Apply() error {
	current, err := os.ReadFile(c.Path)
	if err != nil {
		return err
	}
	if !bytes.Equal(current, c.Old) {
		return errors.New("the file changed while its RUN lines ran")
	}
	return atomicfile.Write(c.Path, c.New)
}

const checkGlobalsFlag = "--check-globals"

// Plan works out the new text of a test, and verifies it. It changes no file.
func Plan(ctx context.Context, e *engine.Engine, test *suite.Test, options Options) (change Change, err error) {
	change = Change{Path: test.Path}
	if test.IsTxtar() {
		change.Skipped = "an archive has no RUN lines"
		return change, nil
	}
	if change.Old, err = os.ReadFile(test.Path); err != nil {
		return change, err
	}
	source := change.Old
	if options.Passes != "" {
		if source, err = withRunLine(source, options); err != nil {
			return change, err
		}
	}
	t, err := observe.Read(e, test, source)
	if err != nil {
		return change, err
	}
	if change.Skipped = reasonToSkip(t); change.Skipped != "" {
		return change, nil
	}
	doc := parseDocument(source, t.Lines[0].Directive, t.Prefixes())
	note := script.GeneratorNote(source)
	if !options.Force && (note == "" && hasChecks(t) || bytes.Contains(source, []byte("UTC_ARGS: --disable"))) {
		change.Skipped = "a person wrote its checks; --force replaces them"
		return change, nil
	}
	inputs, err := t.Inputs(ctx, nil)
	if err != nil {
		return change, err
	}
	options.CheckGlobals = options.CheckGlobals || checkedGlobals(doc, note)
	if change.New, err = rewrite(t, doc, inputs, options); err != nil {
		return change, err
	}
	return change, verify(ctx, t, change.New, inputs)
}

func withRunLine(source []byte, options Options) ([]byte, error) {
	command := "opt -passes=" + shell.Quote(options.Passes)
	if len(options.OptArgs) > 0 {
		command += " " + shell.Quote(options.OptArgs...)
	}
	output := " -S %s"
	if strings.Contains(options.Passes, "print<") || strings.Contains(options.Passes, "aa-eval") {
		output = " -disable-output %s 2>&1"
	}
	run := "; RUN: " + strings.ReplaceAll(command, "%", "%%") + output + " | FileCheck %s"
	if strings.ContainsAny(run, "\r\n") {
		return nil, errors.New("a RUN line cannot hold a line break")
	}
	if bytes.Contains(source, []byte(run)) {
		return source, nil
	}
	if before, _, found := bytes.Cut(source, []byte(script.Run)); found {
		return nil, observe.Errorf(1+bytes.Count(before, []byte("\n")), "the file has another RUN line; edit that, and leave out -passes")
	}
	text := strings.TrimPrefix(string(source), byteOrderMark)
	newline := newlineOf(text)
	if strings.HasPrefix(text, newline) {
		return slices.Concat(source[:len(source)-len(text)], []byte(run+newline+text)), nil
	}
	return slices.Concat(source[:len(source)-len(text)], []byte(run+newline+newline+text)), nil
}

func reasonToSkip(t *observe.Test) string {
	switch {
	case t.Conditions.Unsupported != "":
		return "it is unsupported here: " + t.Conditions.Unsupported
	case t.Conditions.ExpectFail:
		return "it is expected to fail, so its output is not the right one"
	case !slices.ContainsFunc(t.Calls, func(c observe.Call) bool { return !c.Negated }):
		return "no RUN line ends in 'FileCheck %s'"
	}
	return ""
}

// hasChecks asks FileCheck itself, which also sees directives in the middle of a comment.
func hasChecks(t *observe.Test) bool {
	const probe = "LITHE-PROBE" // Without any directive, compiling would fail.
	options := filecheck.Options{Prefixes: append(t.Prefixes(), probe), AllowUnusedPrefixes: true}
	checks, err := filecheck.Compile(t.Path, slices.Concat(t.Source, []byte("\n"+probe+": x\n")), options)
	return err != nil || slices.ContainsFunc(checks.Directives(), func(d *filecheck.Directive) bool {
		return d.Kind != filecheck.EOF && d.Prefix != probe
	})
}

// checkedGlobals reports whether the test checks globals already. LLVM's script may do so without a flag.
func checkedGlobals(doc *document, note string) bool {
	return strings.Contains(note, checkGlobalsFlag) && !strings.Contains(note, checkGlobalsFlag+" none") ||
		note != "" && !strings.HasPrefix(note, "lithe") && slices.ContainsFunc(doc.lines, func(l line) bool { return l.fenced })
}

func rewrite(t *observe.Test, doc *document, inputs [][]byte, options Options) ([]byte, error) {
	runs, reserved := classify(t, doc, inputs, options)
	if len(runs) == 0 {
		return nil, observe.Errorf(t.Calls[0].Run.Line, "the output is empty, or a person wrote its checks")
	}
	if len(doc.bodies) == 0 && len(mergedOrder(runs)) == 0 {
		return nil, observe.Errorf(runs[0].line, "the module has no function, variable or metadata to check")
	}
	if err := removeChecks(doc, groupsOf(runs, reserved), options.Force); err != nil {
		return nil, err
	}
	l := newLayout(doc, runs, reserved)
	if err := l.place(); err != nil {
		return nil, err
	}
	note := doc.leader + " " + script.GeneratedBy + "lithe update"
	if options.CheckGlobals {
		note += " " + checkGlobalsFlag
	}
	doc.lines[0].deleted = doc.lines[0].deleted || script.GeneratorNote(t.Source) != ""
	l.inserted[0] = slices.Insert(l.inserted[0], 0, strings.TrimSpace(note))
	return doc.assemble(l.inserted), nil
}

// classify returns the calls that get checks, and the prefixes of those that keep theirs.
func classify(t *observe.Test, doc *document, inputs [][]byte, options Options) (runs []run, reserved []string) {
	for i, call := range t.Calls {
		prefixes := call.Options.Prefixes
		written := !options.Force && slices.ContainsFunc(doc.lines, func(l line) bool { return !l.fenced && slices.Contains(prefixes, l.prefix) })
		switch output := irtext.Split(inputs[i]); {
		case call.Negated || len(bytes.TrimSpace(inputs[i])) == 0:
			reserved = append(reserved, prefixes...)
		case output.IsModule || len(output.Sections) > 0:
			withGlobals := options.CheckGlobals || len(doc.bodies) == 0 && len(output.Sections) == 0 // There is nothing else.
			runs = append(runs, run{call.Run.Line, prefixes, expect(output, withGlobals, call.Options.VariableScope)})
		case written:
			reserved = append(reserved, prefixes...)
		default:
			runs = append(runs, run{call.Run.Line, prefixes, expectText(inputs[i], t.Path)})
		}
	}
	return runs, reserved
}

// removeChecks takes out the generated checks: those in a function's body or between fences.
func removeChecks(doc *document, groups []group, force bool) error {
	inUnusedList := false // LLVM's script ends a file with one
	for i, l := range doc.lines {
		startsList := strings.Contains(l.text, "NOTE: These prefixes are unused")
		inUnusedList = inUnusedList || startsList
		ours := slices.ContainsFunc(groups, func(g group) bool { return g.prefix == l.prefix })
		generated := slices.Contains([]suffix{plain, label, next, same, empty}, l.suffix) || l.suffix == not && strings.HasPrefix(l.pattern, deletionPattern)
		switch {
		case startsList || l.fenced && l.prefix == "":
			doc.lines[i].deleted = true
		case !ours:
		case force || l.fenced || inUnusedList && l.pattern == "{{.*}}" || l.function != "" && generated && l.start == 0:
			doc.remove(i)
		case l.function != "":
			return observe.Errorf(i+1, "a person wrote this check among generated ones; move it out of the function, or let --force drop it")
		}
	}
	return nil
}

// verify has FileCheck judge the recorded inputs by the new text.
func verify(ctx context.Context, t *observe.Test, text []byte, inputs [][]byte) error {
	for i, call := range t.Calls {
		if inputs[i] == nil {
			continue
		}
		problem := ""
		if checks, err := filecheck.Compile("<new text>", text, call.Options); err != nil {
			problem = err.Error()
		} else if result, err := checks.Match(ctx, "<output>", inputs[i]); err != nil {
			return err
		} else {
			problem = result.Explain(false)
		}
		if (problem != "") != call.Negated {
			return call.Run.Wrap(fmt.Errorf("this RUN line would fail with the new checks, so the file is unchanged\n%s", strings.TrimSpace(problem)))
		}
	}
	return nil
}
