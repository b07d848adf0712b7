package lattice

import (
	"testing"

	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// The solver of sccp ends, and gives one answer in any order of visits, only if Join obeys the laws of a lattice.
func TestJoinIsIdempotentCommutativeAndAnUpperBound(t *testing.T) {
	c := ir.NewContext()
	i8 := c.Int(8)
	pair := c.Vector(i8, 2)
	between := func(low, high uint64) Value { return Within(ranges.Inclusive(apint.New(8, low), apint.New(8, high))) }
	elements := []Value{
		{}, Of(ir.Undef(pair)), Of(ir.Int(pair, 3)), between(2, 9), between(7, 20), NonZero(pair), Anything(),
		Of(ir.Vector(ir.Int(i8, 1), ir.Int(i8, 4))), Of(ir.Vector(ir.Int(i8, 1), ir.Poison(i8))),
	}
	for i, v := range elements {
		for j, w := range elements {
			joined := v.Join(w)
			if joined != w.Join(v) || i == j && joined != v || joined.Join(v) != joined {
				t.Errorf("elements %d and %d join to %+v", i, j, joined)
			}
		}
	}
}

func TestPoisonCannotStandForUndef(t *testing.T) {
	i8 := ir.NewContext().Int(8)
	holed, whole := ir.Vector(ir.Int(i8, 1), ir.Poison(i8)), ir.Vector(ir.Int(i8, 1), ir.Int(i8, 2))
	undef := Of(ir.Undef(whole.Type()))
	if undef.Join(Of(holed)).Constant(whole.Type()) != nil || undef.Join(Of(whole)).Constant(whole.Type()) != whole {
		t.Error("undef may become a constant, but only one without poison")
	}
}
