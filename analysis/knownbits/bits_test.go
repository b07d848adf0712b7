package knownbits_test

import (
	"testing"

	"github.com/lithe/lithe/analysis/knownbits"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/fold"
)

const width = 3

// everyDescription returns all that is not in conflict, each with the numbers that it allows.
func everyDescription() map[knownbits.Bits][]apint.Int {
	all := map[knownbits.Bits][]apint.Int{}
	for mask := range uint64(1 << width) {
		for n := range uint64(1 << width) {
			known := knownbits.Bits{Zero: apint.New(width, mask&^n), One: apint.New(width, mask&n)}
			all[known] = append(all[known], apint.New(width, n))
		}
	}
	return all
}

// The tests of package ranges show that no answer is wrong. This one shows that none is missed.
func TestCompareKnowsAllThatTheBitsDecide(t *testing.T) {
	all := everyDescription()
	for b, xs := range all {
		for c, ys := range all {
			for pred := ir.IntEQ; pred <= ir.IntSLE; pred++ {
				outcomes := map[bool]bool{}
				for _, x := range xs {
					for _, y := range ys {
						outcomes[fold.IntCompare(pred, x, y)] = true
					}
				}
				if result, known := b.Compare(pred, c); known != (len(outcomes) == 1) || known && !outcomes[result] {
					t.Fatalf("%s %s %s: got %t, known: %t; possible are %v", b, pred, c, result, known, outcomes)
				}
			}
		}
	}
}
