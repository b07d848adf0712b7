package dom_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lithe/lithe/analysis/cfgtest"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// frontier lists the blocks with a neighbour that b dominates, and that b does not strictly dominate themselves.
func frontier(b *ir.Block, neighbours func(*ir.Block) []*ir.Block, dominates func(a, b *ir.Block) bool) []*ir.Block {
	return slices.DeleteFunc(slices.Collect(b.Func().Blocks), func(join *ir.Block) bool {
		reaches := slices.ContainsFunc(neighbours(join), func(from *ir.Block) bool { return dominates(b, from) })
		return !reaches || b != join && dominates(b, join)
	})
}

func TestFrontiersMatchTheirDefinition(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := cfgtest.Random(random)
		tree := dom.Of(f)
		for range 3 {
			cfgtest.Reshape(f, random)
		}
		dominates := func(a, b *ir.Block) bool { return tree.Reachable(b) && tree.Dominates(a, b) }
		frontiers := dom.FrontiersOf(f)
		for b := range f.Blocks {
			if !slices.Equal(frontiers.Of(b), frontier(b, (*ir.Block).PredList, dominates)) {
				t.Fatalf("seed %d: wrong frontier of %%%s", seed, b.Name())
			}
			closure := []*ir.Block{b, f.Entry().Next()}
			closure = slices.DeleteFunc(closure, func(def *ir.Block) bool { return def == nil })
			defs := len(closure)
			for i := 0; i < len(closure); i++ {
				for _, join := range frontier(closure[i], (*ir.Block).PredList, dominates) {
					if !slices.Contains(closure[defs:], join) {
						closure = append(closure, join)
					}
				}
			}
			if !slices.Equal(frontiers.Iterated(closure[:defs], nil), closure[defs:]) {
				t.Fatalf("seed %d: wrong iterated frontier of %%%s", seed, b.Name())
			}
		}
	}
}

func TestControlDependenceMatchesItsDefinition(t *testing.T) {
	for seed := range uint64(300) {
		f := cfgtest.Random(rand.New(rand.NewPCG(seed, 0)))
		deciders := dom.ControlDependence(f)
		gather, got, want := deciders.Union(), map[*ir.Block]bool{}, map[*ir.Block]bool{}
		for b := range f.Blocks {
			own := frontier(b, (*ir.Block).SuccList, dom.PostOf(f).Dominates)
			for _, decider := range own {
				want[decider] = true
			}
			for _, decider := range gather(b) {
				got[decider] = true
			}
			if !slices.Equal(deciders.Of(b), own) || !maps.Equal(got, want) {
				t.Fatalf("seed %d: wrong deciders of %%%s", seed, b.Name())
			}
		}
	}
}
