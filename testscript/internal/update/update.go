// Package update writes a test's CHECK lines from the real output of its RUN lines.
//
// The first line of a test says in which format: lithe's own (internal/native), or that of one of LLVM's scripts
// (internal/utc). In either, FileCheck judges the new text before it replaces the old.
package update

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/internal/atomicfile"
	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/script"
	"github.com/lithe/lithe/testscript/internal/suite"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
	"github.com/lithe/lithe/testscript/internal/update/internal/native"
	"github.com/lithe/lithe/testscript/internal/update/internal/utc"
)

// Options is what the user asks for.
type Options struct {
	Force        bool     // replace checks that a person wrote
	CheckGlobals bool     // check variables, attribute groups and metadata too; the test remembers it
	NoProof      bool     // record an output without asking the prover
	Passes       string   // the pipeline for the RUN line of a file that has none
	OptArgs      []string // more arguments for that line
}

// Change is the outcome for one test.
type Change struct {
	Path     string
	Old, New []byte
	Skipped  string  // why the test is left alone; empty if it is not
	Warnings []error // about what the new text leaves unchecked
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

// Helps reports whether updating could mend a test with this text that fails in FileCheck:
// its checks are generated, in a format that is built.
func Helps(source []byte) bool {
	_, err := scriptFormat(source, Options{})
	return script.GeneratorNote(source) != "" && err == nil
}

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
	if change.Skipped = reasonToSkip(t, options); change.Skipped != "" {
		return change, nil
	}
	err = change.write(ctx, t, options)
	return change, err
}

// write sets the new text.
func (c *Change) write(ctx context.Context, t *observe.Test, options Options) error {
	format, err := scriptFormat(t.Source, options)
	if err != nil {
		return err
	}
	firstRun := t.Lines[0].Directive
	doc := document.Parse(t.Source, firstRun, t.Prefixes())
	if doc.InBlockComment(firstRun.Line - 1) {
		return firstRun.Wrap(errors.New("checks are written in line comments only; put the RUN line in one"))
	}
	inputs, err := t.Inputs(ctx, nil)
	if err != nil {
		return err
	}
	if format == nil {
		err = native.Rewrite(t, doc, inputs, native.Options{Force: options.Force, CheckGlobals: options.CheckGlobals})
	} else {
		var runs []utc.Run
		if runs, err = scriptRuns(ctx, t, format, inputs); err == nil {
			c.Warnings, err = format.Rewrite(doc, t.Source, runs, options.Force)
		}
	}
	if err != nil {
		return err
	}
	c.New = doc.Bytes()
	if err := verify(ctx, t, c.New, inputs); err != nil || !c.Changed() || options.NoProof {
		return err
	}
	return refuseMiscompile(ctx, t, inputs)
}

// refuseMiscompile fails if the prover refutes an output. One that it cannot decide is recorded.
func refuseMiscompile(ctx context.Context, t *observe.Test, inputs [][]byte) error {
	if t.ExpectsMiscompile() {
		return nil
	}
	// Most wrong rewrites are refuted at once. It is proofs that take long, and they would change nothing here.
	const budget = 2 * time.Second
	refutations, _, err := t.Prove(ctx, inputs, budget)
	if errors.Is(err, observe.ErrNoProver) {
		return nil // A program that embeds the runner need not link the prover.
	}
	problems := []error{err}
	for _, r := range refutations {
		problems = append(problems,
			r.Call.Run.Wrap(fmt.Errorf("the output is a miscompile, so the file is unchanged\n%s\n"+
				"if the passes may change what the module does, write NOLINT-FILE(miscompile) in a comment",
				r.Counterexample)))
	}
	return errors.Join(problems...)
}

// scriptFormat returns the format of the script of LLVM's that a test's first line names, or nil if it names none.
func scriptFormat(source []byte, options Options) (*utc.Options, error) {
	note := script.GeneratorNote(source)
	if !utc.NamesScript(note) {
		if note != "" && !strings.HasPrefix(note, native.Generator) && !options.Force {
			return nil, fmt.Errorf("'%s' wrote its checks; --force replaces them", note)
		}
		return nil, nil
	}
	if options.CheckGlobals {
		return nil,
			errors.New("this test takes its options from its first line; write --check-globals after UTC_ARGS: there")
	}
	return utc.ParseNote(note)
}

func reasonToSkip(t *observe.Test, options Options) string {
	firstLine, _, _ := bytes.Cut(t.Source, []byte("\n"))
	switch {
	case bytes.Contains(firstLine, []byte("NOTE: Do not autogenerate")):
		return "its first line says not to"
	case t.Conditions.Unsupported != "":
		return "it is unsupported here: " + t.Conditions.Unsupported
	case t.Conditions.ExpectFail:
		return "it is expected to fail, so its output is not the right one"
	case !slices.ContainsFunc(t.Calls, func(c observe.Call) bool { return !c.Negated }):
		return "no RUN line ends in 'FileCheck %s'"
	case !options.Force && script.GeneratorNote(t.Source) == "" && hasChecks(t):
		return "a person wrote its checks; --force replaces them"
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

// verify has FileCheck judge the recorded inputs by the new text.
func verify(ctx context.Context, t *observe.Test, text []byte, inputs [][]byte) error {
	for i, call := range t.Calls {
		if inputs[i] == nil {
			continue
		}
		problem := ""
		if len(inputs[i]) == 0 && !call.AllowEmpty {
			problem = "the input of FileCheck is empty"
		} else if checks, err := filecheck.Compile("<new text>", text, call.Options); err != nil {
			problem = err.Error()
		} else if result, err := checks.Match(ctx, "<output>", inputs[i]); err != nil {
			return err
		} else {
			problem = result.Explain(false)
		}
		if (problem != "") != call.Negated {
			return call.Run.Wrap(fmt.Errorf(
				"this RUN line would fail with the new checks, so the file is unchanged\n%s",
				strings.TrimSpace(problem)))
		}
	}
	return nil
}
