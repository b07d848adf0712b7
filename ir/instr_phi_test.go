package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lithe/lithe/ir"
)

func TestWidePhiFindsItsEntriesThroughEdits(t *testing.T) {
	random, join := rand.New(rand.NewPCG(1, 2)), emptyBlock()
	f := join.Func()
	preds := make([]*ir.Block, 150)
	for i := range preds {
		preds[i] = f.NewBlock("")
	}
	anyPred := func() *ir.Block { return preds[random.IntN(len(preds))] }
	phi := join.NewPhi(f.Context().Int(32), "")
	for step := range 2000 {
		for phi.NumIncoming() < 300 {
			phi.AddIncoming(ir.Poison(phi.Type()), anyPred())
		}
		one, other := anyPred(), anyPred()
		switch random.IntN(6) {
		case 0:
			phi.RemoveIncoming(random.IntN(phi.NumIncoming()))
		case 1:
			phi.RemoveIncoming(phi.NumIncoming() - 1)
		case 2:
			phi.RemoveIncomingIf(func(pred *ir.Block) bool { return pred == one || pred == other })
		case 3:
			phi.SetIncomingBlock(random.IntN(phi.NumIncoming()), one)
		case 4:
			if join.ReplacePhiPred(one, other); one != other && slices.Contains(phi.IncomingBlocks(), one) {
				t.Fatalf("edit %d: an entry has kept its old block", step)
			}
		case 5:
			phi.Clone().RemoveIncoming(0)
		}
		counts := map[*ir.Block]int{}
		for _, pred := range phi.IncomingBlocks() {
			counts[pred]++
		}
		for _, pred := range preds {
			first, count := phi.IncomingIndex(pred), phi.NumIncomingFor(pred)
			if want := slices.Index(phi.IncomingBlocks(), pred); first != want || count != counts[pred] {
				t.Fatalf("edit %d: got %d entries from %d, want %d from %d", step, count, first, counts[pred], want)
			}
		}
	}
}
