package observe

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/tool"
)

const (
	// proverTool is the name under which the runner is handed the program whose subcommand proves.
	proverTool = "lithe"

	proverProved  = 0
	proverRefuted = 1
)

// ErrNoProver says that the runner was not handed the prover.
var ErrNoProver = errors.New("this program has no prover: its tools lack '" + proverTool + "'")

// Refutation shows that the module which a call is given does not refine the one that the passes started from.
type Refutation struct {
	Call           Call
	Counterexample string // as the prover prints it
}

// HasProver reports whether the runner was handed the prover.
func HasProver(e *engine.Engine) bool { return e.Tools[proverTool] != nil }

// Prove validates the passes of each RUN line that prints a module of IR; inputs is what Inputs returned.
// The old module is what the same line prints without its passes, so the tool may be anyone's.
// The result is complete if each such line is either proved or refuted within the budget, which is for one line.
func (t *Test) Prove(
	ctx context.Context, inputs [][]byte, budget time.Duration,
) (refutations []Refutation, complete bool, err error) {
	if !HasProver(t.engine) {
		return nil, false, ErrNoProver
	}
	var originals [][]byte
	complete = true
	seen := map[[2]string]bool{}
	for i, call := range t.Calls {
		if call.Negated || !isIR(inputs[i]) || len(t.Passes()) == 0 {
			continue
		}
		if originals == nil {
			// A line that fails without its passes prints no module, which leaves it undecided.
			if originals, err = t.InputsWithoutPasses(ctx); originals == nil {
				return nil, false, err
			}
		}
		pair := [2]string{string(originals[i]), string(inputs[i])}
		if seen[pair] || pair[0] == pair[1] {
			continue
		}
		if seen[pair] = true; !isIR(originals[i]) {
			complete = false
			continue
		}
		status, printed, err := t.runProver(ctx, originals[i], inputs[i], budget)
		switch {
		case err != nil:
			return nil, false, err
		case status == proverRefuted:
			refutations = append(refutations, Refutation{call, printed})
		case status != proverProved:
			complete = false
		}
	}
	return refutations, complete, context.Cause(ctx)
}

func isIR(text []byte) bool {
	output := irtext.Split(text)
	return output.IsModule && output.Language == irtext.IR && len(output.Sections) > 0
}

func (t *Test) runProver(
	ctx context.Context, before, after []byte, budget time.Duration,
) (status int, printed string, err error) {
	dir, err := os.MkdirTemp(t.engine.TempDir, "lithe-")
	if err != nil {
		return 0, "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	const input, output = "input.ll", "output.ll"
	for name, module := range map[string][]byte{input: before, output: after} {
		if err := os.WriteFile(filepath.Join(dir, name), module, 0o600); err != nil {
			return 0, "", err
		}
	}
	var text bytes.Buffer
	prover := t.engine.Tools[proverTool]
	if workers := t.engine.Workers; workers != nil { // There a proof that exhausts memory is only undecided.
		prover = workers.Tool(proverTool, t.Config.MemoryLimit)
	}
	status = prover(ctx, &tool.Call{
		Name: proverTool, Args: []string{"prove", "--timeout", budget.String(), input, output},
		Stdin: strings.NewReader(""), Stdout: &text, Stderr: &text, Dir: dir, Env: t.Config.Env,
	})
	return status, strings.TrimSpace(text.String()), nil
}

// ExpectsMiscompile reports whether the test says, with NOLINT-FILE(miscompile), that its passes may change what
// the module does: they instrument it, or the test records a known bug.
func (t *Test) ExpectsMiscompile() bool {
	return regexp.MustCompile(`\bNOLINT-FILE\([^)]*\bmiscompile\b`).Match(t.Source)
}
