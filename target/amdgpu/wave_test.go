package amdgpu_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/target"
	"github.com/lithe/lithe/target/amdgpu"
)

var kernelCount = flag.Uint64("kernels", 120, "how many random kernels each property runs")

const (
	optimize    = "default<O3>"
	structurize = "mem2reg,lower-switch,fix-irreducible,unify-loop-exits,structurizecfg"
)

func optimized(t *testing.T, source, passes string) *ir.Function {
	t.Helper()
	m, err := asm.Parse("kernel.ll", []byte(source), asm.Options{Verify: true})
	if err != nil {
		t.Fatal(err)
	}
	backend := amdgpu.Backend{}
	machine, err := backend.Target(m.Triple(), "gfx90a", "")
	if err != nil {
		t.Fatal(err)
	}
	target.Set(m, machine)
	builder := optimizer.Builder{Extra: backend.Passes(), Extend: backend.Extend}
	pipeline, err := builder.Parse(passes)
	if err != nil {
		t.Fatal(err)
	}
	config := optimizer.Config{Jobs: 1, Hooks: []optimizer.Hook{optimizer.VerifyEach}}
	if err := pipeline.Run(t.Context(), m, config); err != nil {
		t.Fatalf("%s: %v\n%s", passes, err, source)
	}
	return m.Function("kernel")
}

// stored runs a kernel as a wave for a few inputs and returns what it stores.
// No value that is called uniform may differ on the way.
func stored(t *testing.T, f *ir.Function) string {
	t.Helper()
	u, c, names := uniformity.Of(f), f.Context(), asm.NewPrinter(f.Module())
	check := func(err error) {
		if err != nil {
			t.Fatalf("%v\n%s", err, names.Function(f))
		}
	}
	observe := func(in *ir.Instr, active uint64, lanes []interp.Value) {
		if u.IsDivergent(in) || !in.Type().IsInt() {
			return
		}
		seen := map[string]bool{}
		for lane, v := range lanes {
			if active>>lane&1 != 0 && v.IsDefined() {
				seen[v.Bits().String()] = true
			}
		}
		if len(seen) > 1 {
			check(fmt.Errorf("lanes disagree on the uniform %s", names.Instr(in)))
		}
	}
	var results strings.Builder
	for _, n := range []uint64{0, 2, 5} {
		machine := interp.New(f.Module(), interp.Options{MaxSteps: 1_000_000, ObserveWave: observe})
		out, err := machine.Alloc(f.Arg(0).Type(), make([]byte, 4*variables*waveLanes))
		check(err)
		args := make([][]interp.Value, waveLanes)
		for lane := range args {
			args[lane] = []interp.Value{out, interp.Int(apint.New(32, n))}
		}
		_, err = machine.CallWave(t.Context(), f, args)
		check(err)
		all, err := machine.Load(c.Int(32*variables*waveLanes), out)
		check(err)
		fmt.Fprintln(&results, all.IsDefined(), all.Bits())
	}
	return results.String()
}

func TestWavesKeepTheirResults(t *testing.T) {
	for _, passes := range []string{optimize, structurize, structurize + ",si-annotate-control-flow,lcssa"} {
		t.Run(passes, func(t *testing.T) {
			t.Parallel()
			irreducible := 0
			for seed := range *kernelCount {
				crossLane := seed%2 == 1
				source := randomKernel(seed, crossLane)
				before, after := optimized(t, source, "mem2reg"), optimized(t, source, passes)
				want, got := stored(t, before), stored(t, after)
				info := cycles.Of(before)
				if !info.IsReducible() {
					irreducible++
				}
				// Which lanes meet in an irreducible cycle is the implementation's choice. So is it after
				// -O3 has removed an edge that is never taken, and with it a part of a loop.
				if crossLane && (!info.IsReducible() || passes == optimize && len(info.All()) > 0) {
					continue
				}
				if got != want {
					names := asm.NewPrinter(before.Module())
					t.Fatalf("seed %d: this kernel\n%s\nstores something else as\n%s",
						seed, names.Function(before), asm.NewPrinter(after.Module()).Function(after))
				}
			}
			if irreducible == 0 {
				t.Error("no kernel was irreducible")
			}
		})
	}
}
