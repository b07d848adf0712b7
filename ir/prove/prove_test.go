package prove_test

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/prove"
)

// proofOnly keeps the interpreter from refuting what the encoding should.
var proofOnly = prove.Options{Work: 5000, NoSampling: true}

func parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := asm.Parse("test.ll", []byte(text), asm.Options{Verify: true})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return m
}

// example is a pair from the tests of lithe prove.
type example struct {
	file     string
	src, tgt *ir.Function
	verdict  prove.Verdict
}

func examples(t testing.TB, topics string) (list []example) {
	for _, verdict := range []prove.Verdict{prove.Proved, prove.Refuted} {
		folder := map[prove.Verdict]string{prove.Proved: "right", prove.Refuted: "wrong"}[verdict]
		files, _ := filepath.Glob(filepath.Join("../../tests/Tools/prove", folder, topics+".ll"))
		if len(files) == 0 {
			t.Fatalf("there are no %s pairs for %s", folder, topics)
		}
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			m := parse(t, string(text))
			for _, src := range m.Definitions() {
				if suffix, ok := strings.CutPrefix(src.Name(), "src"); ok {
					list = append(list, example{file, src, m.Function("tgt" + suffix), verdict})
				}
			}
		}
	}
	return list
}

func (e example) check(t testing.TB, options prove.Options) {
	if r := prove.Functions(t.Context(), e.src, e.tgt, options); r.Verdict != e.verdict {
		t.Errorf("%s: @%s is %v, not %v: %s\n%v", e.file, r.Function, r.Verdict, e.verdict, r.Reason, r.Counterexample)
	}
}

func TestTheEncodingAloneDecidesTheExamples(t *testing.T) {
	for _, e := range examples(t, "*") {
		e.check(t, proofOnly)
	}
}

var everyPair = flag.Bool("every-pair", false, "give the other solvers all pairs, not a quarter")

func TestOtherSolversAgree(t *testing.T) {
	for _, name := range []string{"z3", "cvc5"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			solver, err := prove.FindSolver(name)
			if err != nil {
				t.Skip(err)
			}
			options := prove.Options{Work: 100, Solver: solver, NoSampling: true}
			all, decided := examples(t, "*"), 0
			if !*everyPair {
				isLeftOut := func(e example) bool { return crc32.ChecksumIEEE([]byte(e.src.Name()))%4 != 0 }
				all = slices.DeleteFunc(all, isLeftOut)
			}
			for _, e := range all {
				r := prove.Functions(t.Context(), e.src, e.tgt, options)
				if r.Verdict == e.verdict {
					decided++
				} else if r.Verdict != prove.Undecided {
					t.Errorf("%s: @%s is %v", e.file, r.Function, r.Verdict)
				}
			}
			if decided < len(all)*3/4 {
				t.Errorf("it decides only %d pairs of %d", decided, len(all))
			}
		})
	}
}

func TestAnEndedContextLeavesAPairUndecided(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, e := range examples(t, "integers") {
		if r := prove.Functions(ctx, e.src, e.tgt, prove.Options{}); r.Verdict != prove.Undecided {
			t.Errorf("@%s is %v", r.Function, r.Verdict)
		}
	}
}

// Without a limit on the circuit, these multipliers would take tens of gigabytes.
func TestAHugeFormulaIsRefused(t *testing.T) {
	m := parse(t, `
define i8000 @src(i8000 noundef %x, i8000 noundef %y) {
  %r = mul i8000 %x, %y
  ret i8000 %r
}
define i8000 @tgt(i8000 noundef %x, i8000 noundef %y) {
  %both = and i8000 %x, %y
  %either = or i8000 %x, %y
  %onlyX = xor i8000 %x, %both
  %onlyY = xor i8000 %y, %both
  %p = mul i8000 %both, %either
  %q = mul i8000 %onlyX, %onlyY
  %r = add i8000 %p, %q
  ret i8000 %r
}`)
	r := prove.Functions(t.Context(), m.Function("src"), m.Function("tgt"), prove.Options{NoSampling: true})
	if r.Verdict != prove.Undecided || r.Reason != "the formula is too large" {
		t.Errorf("it is %v: %s", r.Verdict, r.Reason)
	}
}

func BenchmarkExamples(b *testing.B) {
	for topic := range strings.FieldsSeq("integers undef floats vectors control-flow memory calls library") {
		b.Run(topic, func(b *testing.B) {
			list := examples(b, topic)
			for b.Loop() {
				for _, e := range list {
					e.check(b, proofOnly)
				}
			}
			b.ReportMetric(float64(b.N*len(list))/b.Elapsed().Seconds(), "pairs/s")
		})
	}
}

func ExampleFunctions() {
	m, _ := asm.Parse("halve.ll", []byte(`
define i8 @divide(i8 %x) {
  %r = sdiv exact i8 %x, 2
  ret i8 %r
}
define i8 @shift(i8 %x) {
  %r = ashr i8 %x, 1
  ret i8 %r
}`), asm.Options{Verify: true})
	divide, shift, budget := m.Function("divide"), m.Function("shift"), prove.Options{Work: 1000}
	fmt.Println(prove.Functions(context.Background(), divide, shift, budget).Verdict)
	fmt.Println(prove.Functions(context.Background(), shift, divide, budget).Verdict)
	// Output:
	// proved
	// refuted
}
