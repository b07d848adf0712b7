package edit_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/lithe/lithe/analysis/cfgtest"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// The value that Variable gives each block must be, along any path, the last one that was defined.
func TestVariableFollowsEveryPath(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := cfgtest.Random(random)
		variable := edit.NewVariable(f.Context().Int(32), "v")
		defined, onEntry := map[*ir.Block]ir.Value{}, map[*ir.Block]ir.Value{}
		for b := range f.Blocks {
			if random.IntN(3) == 0 {
				defined[b] = f.Context().I32(b.ID())
				variable.Define(b, defined[b])
			}
		}
		for b := range f.Blocks {
			onEntry[b] = variable.AtStart(b)
		}
		phis, want := map[ir.Value]ir.Value{}, variable.Initial
		now := func(v ir.Value) ir.Value { return cmp.Or(phis[v], v) }
		for b, steps := f.Entry(), 0; steps < 40 && b.NumSuccs() > 0; steps++ {
			next, arriving := b.Succ(random.IntN(b.NumSuccs())), map[ir.Value]ir.Value{}
			for phi := range next.Phis {
				arriving[phi] = now(phi.IncomingFor(b))
			}
			maps.Copy(phis, arriving)
			if want, b = cmp.Or(defined[b], want), next; now(onEntry[b]) != want {
				t.Fatalf("seed %d: the wrong definition reaches %%%s", seed, b.Name())
			}
		}
	}
}
