// Package cfgtest makes random control flow, and answers questions about it the slow way, for tests of analyses.
package cfgtest

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/lithe/lithe/ir"
)

// Random returns a function of a few empty blocks with arbitrary edges: irreducible, endless and unreachable parts are
// common.
func Random(random *rand.Rand) *ir.Function {
	m := ir.NewModule("random")
	c := m.Context()
	f := m.NewFunction("f", c.Func(c.Void(), []*ir.Type{c.Bool()}, false))
	blocks := make([]*ir.Block, 2+random.IntN(10))
	for i := range blocks {
		blocks[i] = f.NewBlock("b" + strconv.Itoa(i))
	}
	pick := func() *ir.Block { return blocks[1+random.IntN(len(blocks)-1)] }
	for _, b := range blocks {
		switch build := ir.AtEnd(b); random.IntN(8) {
		case 0:
			build.Ret(nil)
		case 1, 2, 3:
			build.Br(pick())
		default:
			build.CondBr(f.Arg(0), pick(), pick())
		}
	}
	return f
}

// Reshape makes one of the edits that dominators and loops follow in place.
func Reshape(f *ir.Function, random *rand.Rand) {
	blocks := slices.Collect(f.Blocks)
	b := blocks[random.IntN(len(blocks))]
	edges := slices.DeleteFunc(slices.Collect(b.Uses()), func(*ir.Use) bool { return random.IntN(3) == 0 })
	switch choice := random.IntN(3); {
	case choice == 0 && onlyFollows(b):
		b.MergeIntoPred()
	case choice == 1 && len(edges) > 0:
		b.JoinEdges(edges, "joint")
	default:
		b.Last().SplitBefore("tail")
	}
}

// onlyFollows reports whether b is entered from one other block, by an unconditional branch.
func onlyFollows(b *ir.Block) bool {
	pred := b.UniquePred()
	return pred != nil && pred != b && pred.Last().NumSuccs() == 1
}

// Reaches reports whether a path leads from one block to another without touching avoid, which may be nil.
func Reaches(from, to, avoid *ir.Block) bool {
	reached := []*ir.Block{from}
	for i := 0; i < len(reached) && from != avoid; i++ {
		if reached[i] == to {
			return true
		}
		for succ := range reached[i].Succs {
			if succ != avoid && !slices.Contains(reached, succ) {
				reached = append(reached, succ)
			}
		}
	}
	return false
}
