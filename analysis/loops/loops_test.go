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

// TestReshapedRegionsEqualFreshAnalyses swaps the arms of the branches in a loop, which changes the order in which a
// search comes to its exits, and lets the preheader skip the loop.
func TestReshapedRegionsEqualFreshAnalyses(t *testing.T) {
	followed := 0
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := cfgtest.Random(random)
		for _, l := range loops.Of(f).Preorder() {
			joinEdges(l.Header(), func(from *ir.Block) bool { return !l.Contains(from) })
			for _, exit := range l.Exits() {
				joinEdges(exit, l.Contains)
			}
		}
		info := loops.Of(f)
		for _, l := range info.Postorder() {
			if l.Preheader() == nil || !l.HasDedicatedExits() || len(l.Exits()) < 2 {
				continue
			}
			preheader, blocks, exits := l.Preheader(), l.Blocks(), l.Exits()
			f.ReshapeRegion(preheader, exits, func() {
				for _, b := range blocks {
					if b.Last().IsCondBr() {
						b.Last().SwapArms()
					}
				}
				preheader.Last().Erase()
				ir.AtEnd(preheader).CondBr(f.Context().True(), blocks[0], exits[random.IntN(len(exits))])
			})
			if loops.Of(f) == info {
				followed++
			}
			break
		}
		tree, freshTree := dom.Of(f), dom.Build(f.CFG())
		updated, fresh := loops.Of(f), loops.Build(f.CFG(), freshTree)
		for b := range f.Blocks {
			for other := range f.Blocks {
				if tree.Idom(b) != freshTree.Idom(b) || tree.Dominates(b, other) != freshTree.Dominates(b, other) {
					t.Fatalf("seed %d: the dominators of %%%s differ from fresh ones", seed, b.Name())
				}
			}
		}
		isSame := func(l, other *loops.Loop) bool {
			return l.Depth() == other.Depth() && slices.Equal(l.Blocks(), other.Blocks())
		}
		if !slices.EqualFunc(updated.Preorder(), fresh.Preorder(), isSame) {
			t.Fatalf("seed %d: the updated loops differ from fresh ones", seed)
		}
	}
	if followed < 10 {
		t.Errorf("only %d edits were followed in place", followed)
	}
}

func joinEdges(to *ir.Block, chosen func(from *ir.Block) bool) {
	edges := slices.DeleteFunc(slices.Collect(to.Uses()),
		func(edge *ir.Use) bool { return !chosen(edge.User().Block()) })
	to.JoinEdges(edges, "joint")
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
