package lint

import (
	"context"
	"slices"
	"time"
)

// Coverage says how far the rules that run a test could judge it.
type Coverage uint8

// The degrees of coverage.
const (
	Judged    Coverage = iota
	NotRun             // the test fails, is unsupported or cannot be read
	Undecided          // the prover neither proved nor refuted some RUN line
)

// checkByRunning applies the rules that need the outputs of the RUN lines.
func (l *Linter) checkByRunning(ctx context.Context, f *file) Coverage {
	wanted := l.Vacuous || l.Prove
	if !wanted || len(f.Calls) == 0 || len(f.Passes()) == 0 || f.Conditions.ExpectFail {
		return Judged
	}
	outputs, passed := f.run(ctx)
	if !passed || l.Vacuous && !f.checkVacuity(ctx, outputs) {
		return NotRun
	}
	if l.Prove && !slices.Contains(l.Disabled, miscompile) && !f.ExpectsMiscompile() {
		return f.checkRefinement(ctx, outputs)
	}
	return Judged
}

// run returns what each call of FileCheck is given, and whether the test passes.
func (f *file) run(ctx context.Context) (outputs [][]byte, passed bool) {
	if f.Conditions.Unsupported != "" {
		return nil, false
	}
	outputs, err := f.Inputs(ctx, nil)
	if err != nil {
		return nil, false
	}
	for i, call := range f.Calls {
		if outputs[i] == nil {
			continue
		}
		if accepts := f.compiled[i] != nil && passes(ctx, f.compiled[i], outputs[i]); accepts == call.Negated {
			return nil, false
		}
	}
	return outputs, true
}

// checkRefinement finds the RUN lines whose output the checks accept although the prover refutes it.
func (f *file) checkRefinement(ctx context.Context, outputs [][]byte) Coverage {
	const budget = 10 * time.Second
	refutations, complete, err := f.Prove(ctx, outputs, budget)
	for _, r := range refutations {
		f.report(miscompile, r.Call.Run.Line, "RUN:", "the checks accept an output that is a miscompile",
			"mend the pass, or write NOLINT-FILE(miscompile) if it may change what the module does\n"+r.Counterexample)
	}
	if err != nil || !complete {
		return Undecided
	}
	return Judged
}
