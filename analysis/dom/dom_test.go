package dom_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lithe/lithe/analysis/cfgtest"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

func TestDominanceMatchesItsDefinitionThroughEdits(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := cfgtest.Random(random)
		tree := dom.Of(f)
		for step := range 12 {
			for a := range f.Blocks {
				for b := range f.Blocks {
					if want := !cfgtest.Reaches(f.Entry(), b, a); tree.Dominates(a, b) != want {
						t.Fatalf("seed %d, edit %d: %%%s dominates %%%s: got %v", seed, step, a.Name(), b.Name(), !want)
					}
				}
			}
			cfgtest.Reshape(f, random)
		}
		if !slices.Equal(tree.Preorder(), dom.Build(f.CFG()).Preorder()) {
			t.Fatalf("seed %d: the updated tree has another order than a fresh one", seed)
		}
	}
}

func TestPostDominanceMatchesItsDefinition(t *testing.T) {
	for seed := range uint64(300) {
		f := cfgtest.Random(rand.New(rand.NewPCG(seed, 0)))
		tree := dom.PostOf(f)
		for a := range f.Blocks {
			for b := range f.Blocks {
				escapes := slices.ContainsFunc(tree.Roots(), func(root *ir.Block) bool {
					return cfgtest.Reaches(b, root, a)
				})
				if tree.Dominates(a, b) == escapes {
					t.Fatalf("seed %d: %%%s post-dominates %%%s: got %v", seed, a.Name(), b.Name(), escapes)
				}
			}
		}
	}
}

func TestManySplitsAtOnePlaceExhaustNoNumbers(t *testing.T) {
	f := cfgtest.Random(rand.New(rand.NewPCG(1, 0)))
	tree, last := dom.Of(f), f.Entry()
	for range 200 {
		next := last.Last().SplitBefore("")
		if !tree.Dominates(last, next) || tree.Dominates(next, last) {
			t.Fatalf("wrong after %d splits", f.NumBlocks())
		}
		last = next
	}
}

func TestStaleTreeCannotBeRead(t *testing.T) {
	f := cfgtest.Random(rand.New(rand.NewPCG(1, 0)))
	tree := dom.Of(f)
	ir.Before(f.Entry().Last()).Not(f.Arg(0))
	if dom.Of(f) != tree {
		t.Error("an edit that leaves control flow alone dropped the tree")
	}
	ir.AtEnd(f.NewBlock("extra")).Ret(nil)
	defer func() {
		if _, stale := recover().(ir.StaleError); !stale {
			t.Error("a tree held across an edit of control flow answered a query")
		}
	}()
	tree.Reachable(f.Entry())
}
