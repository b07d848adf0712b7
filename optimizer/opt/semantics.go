package opt

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/bitcode"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer"
)

// semanticsMode is the value of -check-semantics. Its words add up, so a RUN line can add to what its suite asks for.
type semanticsMode struct{ on, proves, verbose bool }

func (mode *semanticsMode) parse(value string) error {
	for word := range strings.SplitSeq(value, ",") {
		switch mode.on = true; word {
		case "", "true", "1":
		case "prove":
			mode.proves = true
		case "verbose":
			mode.verbose = true
		case "false", "0":
			*mode = semanticsMode{}
		default:
			return errors.New("expected 'prove', 'verbose', 'prove,verbose', 'false' or no value")
		}
	}
	return nil
}

// semanticsHook is translation validation: it compares what each pass leaves with what it was given. It needs one job.
func (c *command) semanticsHook() optimizer.Hook {
	var checker *interp.Checker
	var prover stepProver
	return func(step *optimizer.Step, run func()) {
		if checker == nil {
			checker = interp.NewChecker(step.Module)
		}
		if c.checkSemantics.proves {
			prover.remember(step)
		}
		before := stateOf(step)
		if run(); stateOf(step) == before {
			return
		}
		if step.ChangesBehaviour { // What it has made is the program that later passes must preserve.
			checker, prover = nil, stepProver{}
			return
		}
		checks := sampled(sampleStep(checker, step))
		if c.checkSemantics.proves {
			checks = prover.prove(step, checks)
		}
		c.semantics.add(checks, " after "+step.Pass)
		if step.Poll(); len(c.semantics.differences) > 0 {
			step.Fail("%w", c.semantics.differences[0])
		}
	}
}

// sampleStep verifies the IR first, because only valid IR has a meaning.
func sampleStep(checker *interp.Checker, step *optimizer.Step) []interp.Verdict {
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

// editState is equal at two moments if nothing has changed between them.
type editState struct {
	edits [2]uint64
	attrs *ir.AttrList
}

func functionState(f *ir.Function) editState {
	return editState{[2]uint64{f.Edits()}, f.PromisedAttrs()}
}

// stateOf covers what a step can change.
func stateOf(step *optimizer.Step) editState {
	if step.Unit >= optimizer.FunctionUnit {
		return functionState(step.Functions[0])
	}
	return editState{edits: edits(step.Module)}
}

// concludeSemantics carries out -refines, and reports the counts.
func (c *command) concludeSemantics(ctx context.Context, m *ir.Module) error {
	t, refines := &c.semantics, c.original != ""
	if refines {
		if err := c.compareWithOriginal(ctx, m); err != nil {
			return err
		}
	}
	checkedNothing := t.count(unchecked) > 0 && t.count(unchecked) == len(t.functions)
	if refines || c.checkSemantics.verbose {
		for _, note := range t.notes {
			c.call.Say("note: %s", note)
		}
	}
	if refines || c.checkSemantics.verbose || c.checkSemantics.proves || t.count(unchecked) > 0 {
		c.call.Say("semantics: %s", t.summary(c.checkSemantics.proves))
	}
	switch {
	case len(t.differences) > 0 || ctx.Err() != nil:
		return errors.Join(append(t.differences, ctx.Err())...)
	case checkedNothing && refines: // The status is all that -refines is run for.
		return errors.New("no function could be checked")
	case checkedNothing: // A suite asks this of all its tests, and some hold nothing that can be run.
		c.call.Say("warning: no change could be checked; -check-semantics=verbose says why")
	}
	return nil
}

func (c *command) compareWithOriginal(ctx context.Context, m *ir.Module) error {
	source, err := c.call.ReadFile(c.original)
	if err != nil {
		return err
	}
	options := asm.Options{Triple: c.triple, DataLayout: c.dataLayout, Verify: true}
	original, err := bitcode.Load(c.original, source, options)
	if err != nil {
		return err
	}
	if original.Layout().String() != m.Layout().String() {
		return fmt.Errorf("%s and %s have different data layouts", c.original, c.inputName())
	}
	t := &c.semantics
	for _, f := range original.Definitions() {
		mustStay := f.Name() != "" && !f.Linkage().IsDiscardable()
		if now := m.Function(f.Name()); mustStay && (now == nil || now.IsDeclaration()) {
			t.differences = append(t.differences, fmt.Errorf("@%s is missing from the result", f.Name()))
		}
	}
	checks := sampled(interp.Compare(ctx, original, m))
	if c.checkSemantics.proves {
		checks = proveModule(ctx, original, m, checks)
	}
	t.add(checks, "")
	return nil
}
