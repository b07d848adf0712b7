package opt

import (
	"context"
	"errors"
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer"
)

type semanticsMode uint8

const (
	semanticsOff semanticsMode = iota
	semanticsQuiet
	semanticsVerbose
)

func (mode *semanticsMode) parse(value string) error {
	switch value {
	case "", "true", "1":
		*mode = max(*mode, semanticsQuiet)
	case "verbose":
		*mode = semanticsVerbose
	case "false", "0":
		*mode = semanticsOff
	default:
		return errors.New("expected 'verbose', 'false' or no value")
	}
	return nil
}

// semanticsTally counts the checks of one run of the tool.
type semanticsTally struct {
	checked     int
	notRun      []string
	differences []error
}

func (t *semanticsTally) add(v interp.Verdict, when string) {
	switch {
	case v.Difference != nil:
		t.differences = append(t.differences, fmt.Errorf("@%s has changed its meaning\n%v", v.Function, v.Difference))
	case v.Inputs > 0:
		t.checked++
	default:
		t.notRun = append(t.notRun, fmt.Sprintf("@%s was not checked%s: %s", v.Function, when, v.Reason))
	}
}

// hook returns the hook of -check-semantics, which needs one job.
func (t *semanticsTally) hook() optimizer.Hook {
	var checker *interp.Checker
	return func(step *optimizer.Step, run func()) {
		if checker == nil {
			checker = interp.NewChecker(step.Module)
		}
		before := stepEdits(step)
		if run(); stepEdits(step) == before {
			return
		}
		for _, v := range checkStep(checker, step) {
			t.add(v, " after "+step.Pass)
		}
		if step.Poll(); len(t.differences) > 0 {
			step.Fail("%w", t.differences[0])
		}
	}
}

// checkStep verifies the IR first, because only valid IR has a meaning.
func checkStep(checker *interp.Checker, step *optimizer.Step) []interp.Verdict {
	if step.Unit >= optimizer.FunctionUnit {
		if err := verify.Function(step.Functions[0]); err != nil {
			step.Fail("the function is no longer valid:\n%w", err)
		}
		if v, edited := checker.Function(step.Context, step.Functions[0]); edited {
			return []interp.Verdict{v}
		}
		return nil
	}
	if optimizer.VerifyEach(step, func() {}); step.Unit == optimizer.SCCUnit {
		return checker.Functions(step.Context)
	}
	return checker.Module(step.Context)
}

// stepEdits counts the edits of what a step can change.
func stepEdits(step *optimizer.Step) [2]uint64 {
	if step.Unit >= optimizer.FunctionUnit {
		return [2]uint64{step.Functions[0].Edits()}
	}
	return edits(step.Module)
}

// concludeSemantics carries out -refines, and reports the counts.
func (c *command) concludeSemantics(ctx context.Context, m *ir.Module) error {
	t := &c.semantics
	if c.original != "" {
		source, err := c.call.ReadFile(c.original)
		if err != nil {
			return err
		}
		original, err := bitcode.Load(c.original, source, asm.Options{Triple: c.triple, DataLayout: c.dataLayout, Verify: true})
		if err != nil {
			return err
		}
		if original.Layout().String() != m.Layout().String() {
			return fmt.Errorf("%s and %s have different data layouts", c.original, c.inputName())
		}
		for _, f := range original.Definitions() {
			if now := m.Function(f.Name()); f.Name() != "" && !f.Linkage().IsDiscardable() && (now == nil || now.IsDeclaration()) {
				t.differences = append(t.differences, fmt.Errorf("@%s is missing from the result", f.Name()))
			}
		}
		for _, v := range interp.Compare(ctx, original, m) {
			t.add(v, "")
		}
	}
	if c.original != "" || c.checkSemantics == semanticsVerbose {
		for _, line := range t.notRun {
			c.say("note: %s", line)
		}
		c.say("semantics: %d checked, %d could not be run, %d wrong", t.checked, len(t.notRun), len(t.differences))
	}
	return errors.Join(append(t.differences, ctx.Err())...)
}
