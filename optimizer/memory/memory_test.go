package memory_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer"
)

var programs = flag.Uint64("programs", 200, "how many random programs to optimize")

// TestPassesKeepResults runs random programs full of overlapping accesses before and after random sequences of the
// passes.
func TestPassesKeepResults(t *testing.T) {
	names := []string{"early-cse", "early-cse<memssa>", "gvn", "gvn", "dse", "memcpyopt", "mldst-motion",
		"simplifycfg", "instsimplify"}
	removed := 0
	for seed := range *programs {
		text := generate(seed)
		m, err := asm.Parse("random.ll", []byte(text), asm.Options{})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		random := rand.New(rand.NewPCG(seed, 2))
		want, err := results(t, m)
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		removed += m.Function("f").NumInstrs()
		var done []string
		for range 5 {
			name := names[random.IntN(len(names))]
			done = append(done, name)
			if err := optimize(t, m, name); err != nil {
				t.Fatalf("seed %d, -passes=%s: %v\n%s", seed, strings.Join(done, ","), err, text)
			}
			if got, err := results(t, m); !slices.Equal(got, want) {
				t.Fatalf("seed %d, -passes=%s: got %v (%v), want %v\n%s", seed, strings.Join(done, ","), got, err,
					want, text)
			}
		}
		removed -= m.Function("f").NumInstrs()
	}
	if removed <= 0 {
		t.Error("the passes removed nothing")
	}
}

func optimize(t *testing.T, m *ir.Module, passes string) error {
	pipeline, err := new(optimizer.Builder).Parse(passes)
	if err != nil {
		return err
	}
	if err := pipeline.Run(t.Context(), m, optimizer.Config{}); err != nil {
		return err
	}
	return verify.Module(m)
}

func results(t *testing.T, m *ir.Module) (all []string, err error) {
	main := m.Function("main")
	for _, x := range []uint64{0, 1, 2, 5, 7, 9, 14} {
		v, err := interp.New(m, interp.Options{}).Call(t.Context(), main, interp.Int(apint.New(64, x)))
		if err != nil {
			return nil, err
		}
		all = append(all, v.Text(main.ReturnType()))
	}
	return all, nil
}
