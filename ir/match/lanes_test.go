package match_test

import (
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

func TestLanes(t *testing.T) {
	m := ir.NewModule("")
	i8 := m.Context().Int(8)
	triple := m.Context().Vector(i8, 3)
	one, two, poison, undef := ir.Int(i8, 1), ir.Int(i8, 2), ir.Poison(i8), ir.Undef(i8)
	f := m.NewFunction("f", m.Context().Func(triple, []*ir.Type{triple}, false))
	b := ir.AtEnd(f.NewBlock(""))

	ones, varied := ir.Int(triple, 1), ir.Vector(one, two, one)
	sum := b.Add(f.Arg(0), varied)
	for _, c := range []struct {
		name                    string
		v, solid                ir.Value
		isOne, definite, undefs bool
	}{
		{"a scalar", one, one, true, true, false},
		{"a splat", ones, ones, true, true, false},
		{"a splat with a poison lane", ir.Vector(poison, one, one), ones, true, true, false},
		{"a splat with an undef lane", ir.Vector(undef, one, one), nil, false, false, true},
		{"only undef and poison", ir.Vector(undef, poison, undef), nil, false, false, true},
		{"different lanes", varied, varied, false, true, false},
		{"different lanes and poison", ir.Vector(one, two, poison), nil, false, true, false},
		{"a sum", sum, sum, false, false, false},
		{"a sum with a poison lane", b.Not(b.Add(f.Arg(0), ir.Vector(one, one, poison))), nil, false, false, false},
		{"nothing", nil, nil, false, false, false},
	} {
		if got := match.Solid(c.v); got != c.solid {
			t.Errorf("%s: Solid gives %v, want %v", c.name, got, c.solid)
		}
		if match.IsOne(c.v) != c.isOne || match.IsDefinite(c.v) != c.definite || match.HasUndef(c.v) != c.undefs {
			t.Errorf("%s: IsOne, IsDefinite and HasUndef give %v, %v and %v",
				c.name, match.IsOne(c.v), match.IsDefinite(c.v), match.HasUndef(c.v))
		}
	}
}
