package indvars_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/analysis/scev/randomloops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/testscript/tool"
)

var (
	nests     = flag.Uint64("nests", 200, "the number of random loop nests to optimize")
	firstNest = flag.Uint64("first-nest", 0, "the seed of the first nest")
)

func TestRandomNestsKeepTheirMeaning(t *testing.T) {
	compared := uint64(0)
	for seed := *firstNest; seed < *firstNest+*nests; seed++ {
		text := randomloops.Module(seed, randomloops.Options{Counted: seed%5 == 0, Calls: seed%3 == 0,
			Stores: seed%3 == 1})
		var optimized, messages strings.Builder
		call := &tool.Call{
			Args: []string{"-passes=loop(loop-idiom,indvars,loop-deletion),loop(loop-idiom,indvars)", "-verify-each",
				"-S"},
			Stdin: strings.NewReader(text), Stdout: &optimized, Stderr: &messages,
		}
		if opt.New()(t.Context(), call) != 0 {
			t.Fatalf("seed %d: %s\n%s", seed, &messages, text)
		}
		before, after := parse(t, text), parse(t, optimized.String())
		rng := rand.New(rand.NewPCG(seed, 1))
		for range 16 {
			var args [3]interp.Value
			for i := range args {
				args[i] = interp.Int(apint.NewSigned(8,
					[]int64{rng.Int64N(256), rng.Int64N(12) - 3, 125 + rng.Int64N(6)}[rng.IntN(3)]))
			}
			want, err := outcome(t, before, args, 3000)
			if err != nil {
				continue
			}
			compared++
			if got, err := outcome(t, after, args, 30000); err != nil || !slices.EqualFunc(want, got, allows) {
				t.Fatalf("seed %d, arguments %v %v %v: the results differ (%v)\n%s\n%s", seed, args[0].Bits(),
					args[1].Bits(), args[2].Bits(), err, text, &optimized)
			}
		}
	}
	if compared < *nests {
		t.Errorf("only %d runs were compared", compared)
	}
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := asm.Parse("nest.ll", []byte(text), asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// outcome returns the result of a run, and then the values of the globals.
func outcome(t *testing.T, m *ir.Module, args [3]interp.Value, maxSteps int64) ([]interp.Value, error) {
	machine := interp.New(m, interp.Options{MaxSteps: maxSteps})
	result, err := machine.Call(t.Context(), m.Function("nest"), args[:]...)
	values := []interp.Value{result}
	for _, global := range m.Variables() {
		var v interp.Value
		if err == nil {
			v, err = machine.Constant(global)
		}
		if err == nil {
			v, err = machine.Load(global.ValueType(), v)
		}
		values = append(values, v)
	}
	return values, err
}

func allows(want, got interp.Value) bool {
	if want.Elems() != nil {
		return slices.EqualFunc(want.Elems(), got.Elems(), allows)
	}
	return !want.IsDefined() || got.IsDefined() && want.Bits() == got.Bits()
}
