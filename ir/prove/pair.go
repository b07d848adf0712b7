package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/prove/internal/encode"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
	"github.com/lithe/lithe/ir/prove/internal/solve"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// maxTerms bounds the memory of one query: a term costs about 400 bytes.
const maxTerms = 600_000

// unrollings are the bounds on loops that are tried in turn.
var unrollings = [...]int{2, 9, 33}

var errTooLarge = errors.New("the formula is too large")

// pair is the search for one function's verdict.
type pair struct {
	before, after *ir.Function
	options       Options
	solver        solve.Solver
	result        Result
	isFinished    bool
	isSampled     bool
	// definedInputs is the mode in which the pair has been proved for inputs that are not undef, or nil.
	definedInputs *encode.Mode
	// ranOut says that more budget might have decided some query of this round.
	ranOut bool
}

func newPair(before, after *ir.Function, options Options) *pair {
	p := &pair{before: before, after: after, options: options, isSampled: options.NoSampling}
	p.result.Function = nameOf(before)
	p.solver.Work = cmp.Or(options.Work, solve.Unlimited)
	if options.Solver != nil {
		p.solver.Program = &options.Solver.program
	}
	return p
}

// advance searches with at most that much work for each query.
func (p *pair) advance(ctx context.Context, work int) {
	p.solver.Context, p.ranOut = ctx, false
	if work != solve.Unlimited && fingerprint.Function(p.before) == fingerprint.Function(p.after) {
		p.result.Verdict, p.isFinished = Proved, true
		return
	}
	if p.definedInputs == nil {
		p.searchDefinedInputs(work)
	}
	if p.definedInputs != nil {
		p.searchUndefInputs(work)
	}
	if p.result.Verdict == Undecided && !p.isSampled {
		p.sample(ctx)
	}
	if p.isFinished = p.result.Verdict != Undecided || !p.ranOut; p.result.Verdict != Undecided {
		p.result.Reason, p.result.Samples = "", 0
	}
}

// answer is what came of one query.
type answer struct {
	*encode.Encoding // nil if the functions could not be encoded
	model            *term.Model
	err              error
}

func (a answer) isProof() bool { return a.err == nil && a.model == nil }

func (p *pair) ask(mode encode.Mode, work int) (a answer) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case term.Exhausted:
			if a.err = errTooLarge; p.solver.Context.Err() != nil {
				a.err = solve.ErrBudget
			}
		default:
			panic(r)
		}
		p.ranOut = p.ranOut || errors.Is(a.err, solve.ErrBudget)
	}()
	if p.solver.IsSpent() {
		return answer{err: solve.ErrBudget}
	}
	terms := term.NewBuilder(p.solver.Context, maxTerms)
	defer p.solver.Charge(terms)
	if a.Encoding, a.err = encode.Pair(terms, p.before, p.after, mode); a.err != nil {
		return a
	}
	if mode.Undef == encode.AnySet && !a.ReusesInput {
		return a // This query would be the one without undef, which has no model.
	}
	p.solver.Within(work, func() { a.model, a.err = p.solver.Search(a.Query) })
	isExact := mode.Undef == encode.NoUndef && !a.IsInexact
	if a.model != nil && (mode.Refuting || isExact) {
		p.refute(a.Describe(a.model))
	}
	return a
}

// searchDefinedInputs looks for a proof, and where that fails for a counterexample. It then unrolls loops further.
func (p *pair) searchDefinedInputs(work int) {
	for _, unroll := range unrollings {
		mode := encode.Mode{Unroll: unroll}
		proof := p.ask(mode, work)
		if !proof.isProof() && p.result.Verdict == Undecided && (proof.Encoding == nil || proof.CallsBodies) {
			inlined := encode.Mode{Unroll: unroll, Inline: true}
			if a := p.ask(inlined, work); a.isProof() || a.Encoding != nil && a.Unrolled {
				mode, proof = inlined, a
			}
		}
		if proof.isProof() {
			p.definedInputs = &mode
		}
		if proof.isProof() || p.result.Verdict == Refuted {
			return
		}
		if unroll == unrollings[0] || proof.model != nil {
			p.result.Reason = p.explain(proof, mode)
		}
		hasLoop := proof.Encoding != nil && proof.Unrolled
		if proof.Encoding == nil || proof.IsInexact {
			refutation := p.ask(encode.Mode{Refuting: true, Unroll: unroll, Inline: true}, work)
			hasLoop = hasLoop || refutation.Encoding != nil && refutation.Unrolled
		}
		if !hasLoop || p.result.Verdict == Refuted {
			return
		}
	}
}

// searchUndefInputs extends a proof to inputs that depend on undef.
func (p *pair) searchUndefInputs(work int) {
	mode := *p.definedInputs
	mode.Undef = encode.AnySet
	proof := p.ask(mode, work)
	if proof.isProof() {
		p.result.Verdict = Proved
		return
	}
	p.result.Reason = "it is right unless an input depends on undef, for which there is no proof"
	if proof.err != nil {
		p.result.Reason += ": " + p.explain(proof, mode)
	}
	p.ask(encode.Mode{Refuting: true, Undef: encode.WhollyUndef, Unroll: mode.Unroll, Inline: true}, work)
}

func (p *pair) explain(proof answer, mode encode.Mode) string {
	switch {
	case errors.Is(proof.err, solve.ErrBudget) && p.solver.Work > 0 && p.options.Work == 0:
		return "the time ran out"
	case errors.Is(proof.err, solve.ErrInstances):
		return "the search among the old function's choices does not end"
	case proof.err != nil:
		return proof.err.Error()
	case proof.IsCutOff(proof.model):
		return fmt.Sprintf("a loop may go round more than %d times", mode.Unroll)
	}
	return "it may depend on " + proof.Obstacle(proof.model) + ", which is modelled only in part"
}

func (p *pair) refute(c encode.Counterexample) {
	p.result.Verdict = Refuted
	p.result.Counterexample = &interp.Difference{Input: c.Input, Before: c.Before, After: c.After}
	if c.Args == nil {
		return
	}
	if seen := interp.Replay(p.solver.Context, p.before, p.after, c.Args); seen != nil {
		p.result.Counterexample, p.result.Replayed = seen, true
	}
}

func (p *pair) sample(ctx context.Context) {
	verdict := interp.CompareFunctions(ctx, p.before, p.after)
	if p.isSampled, p.result.Samples = ctx.Err() == nil, verdict.Inputs; verdict.Difference != nil {
		p.result.Verdict, p.result.Counterexample, p.result.Replayed = Refuted, verdict.Difference, true
	}
}
