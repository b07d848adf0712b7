// Package prove decides whether one version of a function refines another: whether, on every input on which the old
// version is defined, the new one does only what the old one could have done.
//
//	result := prove.Functions(ctx, before, after, prove.Options{Work: 1000})
//
// The answer is a proof, a counterexample, or neither. docs/proving.md says what a proof covers.
package prove

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
	"github.com/lithe/lithe/ir/prove/internal/smtlib"
	"github.com/lithe/lithe/ir/prove/internal/solve"
)

// Verdict is the answer for one function.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	Proved
	Refuted
)

func (v Verdict) String() string { return [...]string{"undecided", "proved", "refuted"}[v] }

// Result is what is known about one function.
type Result struct {
	Function string
	Verdict  Verdict
	// Reason says why it is undecided.
	Reason string
	// Counterexample is set if it is refuted.
	Counterexample *interp.Difference
	// Replayed says that the interpreter has run both versions on the counterexample, and seen the difference.
	Replayed bool
	// Samples counts the inputs on which the interpreter has seen no difference, if it is undecided.
	Samples int
}

// Options give the budget for one call. With the zero value only the context ends the search.
type Options struct {
	// Work limits the search for each function, with the same result on every machine.
	// A unit is 20,000 propagations of the SAT solver, or a few milliseconds.
	Work int
	// Timeout limits the time of the whole call.
	Timeout time.Duration
	// Solver takes the place of the built-in SAT solver. Work then only bounds the time of each of its runs.
	Solver *Solver
	// NoSampling leaves out the interpreter's search for a counterexample to what is undecided.
	NoSampling bool
}

// Solver is an SMT solver that runs as another program.
type Solver struct{ program smtlib.Program }

// FindSolver looks for z3 or cvc5 on the PATH.
func FindSolver(name string) (*Solver, error) {
	args, ok := map[string][]string{"z3": {"-in", "-smt2", "-memory:2048"}, "cvc5": {"--lang=smt2"}}[name]
	if !ok {
		return nil, fmt.Errorf("unknown solver %q: expected z3 or cvc5", name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, err
	}
	return &Solver{smtlib.Program{Path: path, Args: args}}, nil
}

func (o Options) deadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Timeout > 0 {
		return context.WithTimeout(ctx, o.Timeout)
	}
	return context.WithCancel(ctx)
}

// Functions decides whether after refines before. Both must be valid and have bodies. They may be in one module, or
// in two whose globals correspond by name. A function that both call is taken to be refined by its own new version.
// It only reads the modules, so calls can run at once.
func Functions(ctx context.Context, before, after *ir.Function, options Options) Result {
	return Pairs(ctx, [][2]*ir.Function{{before, after}}, options)[0]
}

// efforts are the rounds of a search. A short one comes first, so that what is easy never waits for what is hard.
var efforts = [...]int{100, solve.Unlimited}

// Pairs is [Functions] for several pairs of an old and a new function, which share the time.
func Pairs(ctx context.Context, functions [][2]*ir.Function, options Options) []Result {
	ctx, cancel := options.deadline(ctx)
	defer cancel()
	pairs, results := make([]*pair, len(functions)), make([]Result, len(functions))
	for i, versions := range functions {
		pairs[i] = newPair(versions[0], versions[1], options)
	}
	for _, work := range efforts {
		for i, p := range pairs {
			if !p.isFinished {
				share, cancel := shareOf(ctx, unfinished(pairs[i:]), work)
				p.advance(share, work)
				cancel()
			}
			results[i] = p.result
		}
	}
	return results
}

// Modules decides whether each function that before defines is refined by the one of that name in after. It leaves out
// those that after need not keep and has dropped, and any other that after does not define is undecided.
func Modules(ctx context.Context, before, after *ir.Module, options Options) []Result {
	var pairs [][2]*ir.Function
	var missing []Result
	for _, old := range before.Definitions() {
		if now, _ := fingerprint.Counterpart(old, after).(*ir.Function); now != nil && !now.IsDeclaration() {
			pairs = append(pairs, [2]*ir.Function{old, now})
		} else if !old.Linkage().IsDiscardable() {
			missing = append(missing, Result{Function: nameOf(old), Reason: "the new module does not define it"})
		}
	}
	results := Pairs(ctx, pairs, options)
	for i, r := range results {
		// An internal function may have been fitted to its callers, so a counterexample to it alone shows nothing.
		if old := pairs[i][0]; r.Verdict == Refuted && old.Linkage().IsLocal() && isMentioned(old) {
			const reason = "it differs on some input, but is internal and may never get that one"
			results[i] = Result{Function: r.Function, Reason: reason}
		}
	}
	return append(results, missing...)
}

func nameOf(f *ir.Function) string { return strings.TrimPrefix(fingerprint.Name(f), "@") }

func unfinished(pairs []*pair) (n int) {
	for _, p := range pairs {
		if !p.isFinished {
			n++
		}
	}
	return n
}

// shareOf gives one of n searches that have no limit of work its part of the remaining time.
func shareOf(ctx context.Context, n, work int) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok && n > 1 && work == solve.Unlimited {
		return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(n))
	}
	return context.WithCancel(ctx)
}

func isMentioned(f *ir.Function) bool {
	for _, other := range f.Module().Definitions() {
		for in := range other.Instrs {
			if other != f && in.OperandIndex(f) >= 0 {
				return true
			}
		}
	}
	return false
}
