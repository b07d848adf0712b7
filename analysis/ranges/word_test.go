package ranges

import (
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

func TestArcsAgreeWithRegions(t *testing.T) {
	for _, width := range widths {
		for _, r := range allRanges(width) {
			for _, s := range allRanges(width) {
				inside := members(width, func(n apint.Int) bool { return s.Contains(n) && r.Contains(n) })
				if want := len(inside) == len(members(width, s.Contains)); r.ContainsRange(s) != want {
					t.Fatalf("%v contains %v: want %v", r, s, want)
				}
				for pred := ir.IntEQ; pred <= ir.IntSLE; pred++ {
					if want := satisfyingRegion(pred, s).ContainsRange(r); r.Always(pred, s) != want {
						t.Fatalf("%v %v %v: want %v", r, pred, s, want)
					}
				}
			}
		}
	}
}
