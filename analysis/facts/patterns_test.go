package facts

import (
	"testing"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

func TestSignTestFindsEachOrderingThatSplitsTheSigns(t *testing.T) {
	for width := 1; width <= 4; width++ {
		negatives := ranges.ExactRegion(ir.IntSLT, apint.Zero(width))
		for pred := ir.IntUGT; pred <= ir.IntSLE; pred++ {
			for bits := range uint64(1) << width {
				n := apint.New(width, bits)
				region := ranges.ExactRegion(pred, n)
				ifNegative, ok := SignTest(pred, n)
				if ifNegative != (region == negatives) || ok != (ifNegative || region == negatives.Inverse()) {
					t.Errorf("i%d x %v %v: got %v, %v", width, pred, n, ifNegative, ok)
				}
			}
		}
	}
}
