package rewrite

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/ir/verify"
)

var trials = flag.Int("trials", 24, "random instances to try for each rule")

// TestRulesRefine applies each rule to random instances of its pattern, and runs the code before and after.
func TestRulesRefine(t *testing.T) {
	files, _ := filepath.Glob("../../rules/*.rules")
	if len(files) == 0 {
		t.Fatal("no rules")
	}
	for _, path := range files {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for i, r := range Parse(filepath.Base(path), string(source)).rules {
				if problem := findMiscompile(t, r, uint64(i)<<32, *trials); problem != "" {
					t.Errorf("%s %s", r, problem)
				}
			}
		})
	}
}

func TestWrongRulesAreCaught(t *testing.T) {
	for _, wrong := range []string{
		"x + y => x | y",
		"x + y => x +[nsw] y",
		"(x == 0) && (y == 0) => x | frozen(y) != 0",
		"c ? x : false => c & x",
		"x +. 0.0 => x",
	} {
		if findMiscompile(t, Parse("wrong", wrong).rules[0], 0, 200) == "" {
			t.Errorf("%s was accepted", wrong)
		}
	}
}

func findMiscompile(t *testing.T, r *rule, firstSeed uint64, trials int) string {
	m := ir.NewModule("")
	for trial, fired := 0, 0; trial < trials && fired < (trials/24+2)*len(r.outcomes); trial++ {
		seed := firstSeed + uint64(trial)
		root, args := newInstance(m, r, seed)
		if root == nil {
			continue
		}
		after := root.Func()
		if !rewriteInstance(r, root) {
			continue
		}
		fired++
		original, _ := newInstance(m, r, seed)
		before, problem := original.Func(), ""
		if err := verify.Function(after); err != nil {
			problem = err.Error()
		} else {
			problem = findDifference(t, before, after, args, seed)
		}
		if problem != "" {
			p := asm.NewPrinter(m)
			return problem + "\n" + p.Function(before) + p.Function(after)
		}
		m = ir.NewModule("")
	}
	return ""
}

func rewriteInstance(r *rule, root *ir.Instr) bool {
	h := &plainHost{b: ir.Before(root)}
	h.b.Fold, h.b.Inserted = fold.Value, func(in *ir.Instr) { h.built = append(h.built, in) }
	m := Machine{Host: h, Builder: h.b, Facts: facts.At(root)}
	v := m.try(r, root)
	if v != nil && v != ir.Value(root) {
		root.ReplaceAndErase(v)
	}
	return v != nil
}

func findDifference(t *testing.T, before, after *ir.Function, used int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 2))
	machine := interp.New(before.Module(), interp.Options{})
	args := make([]interp.Value, instanceArgs)
	for range min(16<<(2*used), 64+*trials/4) {
		for i := range args {
			args[i] = randomArgument(random, args[max(i-1, 0)], i > 0)
		}
		want, err := machine.Call(t.Context(), before, args...)
		if err != nil || !want.IsDefined() {
			continue
		}
		got, err := machine.Call(t.Context(), after, args...)
		if result := before.ReturnType(); err != nil || !sameResult(result, want, got) {
			text := ""
			for _, arg := range args[:used] {
				text += " " + arg.Text(before.Arg(0).Type())
			}
			if err != nil {
				return fmt.Sprintf("on%s: %v", text, err)
			}
			return fmt.Sprintf("on%s gives %s for %s", text, got.Text(result), want.Text(result))
		}
	}
	return ""
}

func randomArgument(random *rand.Rand, previous interp.Value, mayRepeat bool) interp.Value {
	edges := [...]uint64{0, 1, 2, 7, 8, 0x7f, 0x80, 0x3c00, 0x7c00, 0x7e00, 0x7fff, 0x8000, 0xfc00, 0x3f800000, 0x7f800000, 0x7fc00000, 0x80000000, 0xff800000, 0xffffffff}
	switch n := random.IntN(16); {
	case n == 0:
		return interp.Poison(32)
	case n == 1 && mayRepeat:
		return previous
	case n < 7:
		return interp.Int(apint.New(32, edges[random.IntN(len(edges))]))
	case n < 9:
		return interp.Int(apint.New(32, random.Uint64N(8)))
	}
	return interp.Int(apint.New(32, random.Uint64()))
}

func sameResult(t *ir.Type, want, got interp.Value) bool {
	isNaN := func(v interp.Value) bool { return apfloat.FromBits(t.Format(), v.Bits()).IsNaN() }
	return got.IsDefined() && (want.Text(t) == got.Text(t) || t.IsFloat() && isNaN(want) && isNaN(got))
}

// plainHost is a pass that can invert only nots and constants, and take the logarithm only of constants.
type plainHost struct {
	b     *ir.Builder
	built []*ir.Instr
}

func (h *plainHost) Checkpoint() int                            { return len(h.built) }
func (h *plainHost) SetOperand(in *ir.Instr, i int, v ir.Value) { in.SetOperand(i, v) }
func (h *plainHost) Revisit(*ir.Instr)                          {}
func (h *plainHost) ShouldResize(_, _ *ir.Type) bool            { return true }

func (h *plainHost) Rollback(mark int) {
	for ; len(h.built) > mark; h.built = h.built[:len(h.built)-1] {
		h.built[len(h.built)-1].Erase()
	}
}

func (h *plainHost) CanInvert(v ir.Value) bool {
	_, isNot := match.Not(v)
	return isNot || IsImmediate(v)
}

func (h *plainHost) Invert(v ir.Value) ir.Value { return h.b.Not(v) }

func (h *plainHost) Log2(v ir.Value, _ bool) ir.Value {
	if n, ok := match.Int(v); ok && n.IsPowerOf2() {
		return ir.Int(v.Type(), int64(n.Log2()))
	}
	return nil
}
