package opt

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/prove"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/edit"
)

// proofBudget is for one change of one function: about a second. It counts work, not time, so that a test has the
// same result on every machine. The interpreter has already had its turn.
var proofBudget = prove.Options{Work: 500, NoSampling: true}

// stepProver keeps what a pass is given, since the prover needs both versions as IR. A function pass leaves the rest
// of the module alone, so a copy of its function is enough. For any other pass it keeps the module's text.
type stepProver struct {
	original, copied *ir.Function
	copiedAt         editState

	text      bytes.Buffer
	printedAt editState
}

// remember is for the moment before a step. Most steps change nothing, and then the next one needs no new copy.
func (p *stepProver) remember(step *optimizer.Step) {
	now := stateOf(step)
	if step.Unit >= optimizer.FunctionUnit {
		if f := step.Functions[0]; f != p.original || now != p.copiedAt {
			p.original, p.copied, p.copiedAt = f, detachedCopy(f), now
		}
	} else if p.text.Len() == 0 || now != p.printedAt {
		p.text.Reset()
		_ = asm.Print(&p.text, step.Module) // A Buffer takes every write.
		p.printedAt = now
	}
}

func detachedCopy(f *ir.Function) *ir.Function {
	twin, mapping := f.DetachedHeader(), edit.Mapping{}
	for i, arg := range f.Args() {
		mapping[arg] = twin.Args()[i]
	}
	mapping.CloneBlocks(slices.Collect(f.Blocks), "", twin, nil)
	return twin
}

// prove improves on what sampling has said about the changes of a step.
func (p *stepProver) prove(step *optimizer.Step, checks []check) []check {
	isIdle := len(checks) == 0 && step.Unit >= optimizer.FunctionUnit
	if isIdle || slices.ContainsFunc(checks, func(c check) bool { return c.assurance == wrong }) {
		return checks
	}
	if step.Unit >= optimizer.FunctionUnit {
		before := p.copied
		p.remember(step)
		return []check{checks[0].with(prove.Functions(step.Context, before, p.copied, proofBudget))}
	}
	before, err := asm.Parse("the module before the pass", p.text.Bytes(), asm.Options{})
	if err != nil {
		step.Fail("%w", err)
	}
	if step.Unit == optimizer.ModuleUnit {
		return proveModule(step.Context, before, step.Module, checks)
	}
	return withProofs(checks, before, proveEach(step.Context, before, step.Module))
}

// proveEach is for a call-graph pass. Unlike [prove.Modules], it can refute an internal function.
func proveEach(ctx context.Context, before, after *ir.Module) (results []prove.Result) {
	for _, old := range before.Definitions() {
		now := after.Function(old.Name())
		if now == nil || now.IsDeclaration() {
			if !old.Linkage().IsDiscardable() || old.Name() == "" {
				results = append(results, prove.Result{Function: old.Name(), Reason: "it cannot be found again"})
			}
			continue
		}
		results = append(results, prove.Functions(ctx, old, now, proofBudget))
	}
	return results
}

// proveModule improves on what sampling has said about the exported functions of a module.
func proveModule(ctx context.Context, before, after *ir.Module, checks []check) []check {
	return withProofs(checks, before, prove.Modules(ctx, before, after, proofBudget))
}

// withProofs merges the verdicts on all functions of a module into the checks of those that have been sampled.
func withProofs(checks []check, before *ir.Module, all []prove.Result) []check {
	isSampled := map[string]bool{}
	for _, c := range checks {
		isSampled[c.function] = true
	}
	// The proof of a caller takes its callees to be right, so each that is not proved must show in the counts: an
	// exported one by a check of its own, and any other by keeping all from being proved.
	results := map[string]prove.Result{}
	var gap *prove.Result
	for _, r := range all {
		results[r.Function] = r
		if isSampled[r.Function] || r.Verdict == prove.Proved {
			continue
		}
		if f := before.Function(r.Function); f != nil && !f.Linkage().IsLocal() {
			checks = append(checks, check{function: r.Function, assurance: unchecked, whyNotRun: r.Reason})
		} else if gap == nil {
			gap = &r
		}
	}
	for i, c := range checks {
		r := results[c.function]
		if r.Verdict == prove.Proved && gap != nil {
			r = prove.Result{Reason: fmt.Sprintf("it may depend on @%s, which is not proved", gap.Function)}
		}
		checks[i] = c.with(r)
	}
	return checks
}

func (c check) with(r prove.Result) check {
	switch {
	case c.assurance == wrong:
	case r.Verdict == prove.Refuted:
		c.assurance, c.difference = wrong, r.Counterexample
	case r.Verdict == prove.Proved:
		c.assurance = proved
	default:
		c.whyNotProved = r.Reason
	}
	return c
}
