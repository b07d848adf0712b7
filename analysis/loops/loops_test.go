package loops_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lithe/lithe/analysis/cfgtest"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
)

func TestLoopsMatchTheirDefinition(t *testing.T) {
	for seed := range uint64(300) {
		f := cfgtest.Random(rand.New(rand.NewPCG(seed, 0)))
		info, tree := loops.Of(f), dom.Of(f)
		for header := range f.Blocks {
			latches := slices.DeleteFunc(header.PredList(), func(p *ir.Block) bool {
				return !tree.Reachable(p) || !tree.Dominates(header, p)
			})
			l := info.HeadedBy(header)
			if (l != nil) != (len(latches) > 0) {
				t.Fatalf("seed %d: %%%s has %d back edges, but its loop is %v", seed, header.Name(), len(latches), l)
			}
			for b := range f.Blocks {
				leadsBack := func(latch *ir.Block) bool { return cfgtest.Reaches(b, latch, header) }
				if want := b == header ||
					tree.Reachable(b) && slices.ContainsFunc(latches, leadsBack); l != nil && l.Contains(b) != want {
					t.Fatalf("seed %d: loop %%%s holds %%%s: got %v", seed, header.Name(), b.Name(), !want)
				}
			}
		}
	}
}

func TestUpdatedLoopsEqualFreshOnes(t *testing.T) {
	describe := func(info *loops.Info) (blocks [][]*ir.Block) {
		for _, l := range info.Preorder() {
			blocks = append(blocks, l.Blocks())
		}
		return blocks
	}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := cfgtest.Random(random)
		for step := range 20 {
			describe(loops.Of(f))
			cfgtest.Reshape(f, random)
			if !slices.EqualFunc(describe(loops.Of(f)), describe(loops.Build(f.CFG(), dom.Build(f.CFG()))),
				slices.Equal) {
				t.Fatalf("seed %d, edit %d: the updated loops differ from fresh ones", seed, step)
			}
		}
	}
}
