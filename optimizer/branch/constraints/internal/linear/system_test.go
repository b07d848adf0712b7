package linear

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestChainAndItsScope(t *testing.T) {
	var s System
	x, y, z := Of(0), Of(1), Of(2)
	s.Push(x.Minus(y).Offset(1))
	s.Push(y.Minus(z))
	if !s.Implies(x.Minus(z).Offset(1)) || s.Implies(x.Minus(z).Offset(2)) {
		t.Error("x < y <= z must give x < z and no more")
	}
	if s.Truncate(1); s.Implies(x.Minus(z)) {
		t.Error("a dropped inequality still counts")
	}
}

func TestOverflowProvesNothing(t *testing.T) {
	var s System
	huge := Constant(math.MaxInt64).Offset(2)
	if !huge.Overflowed() || s.Implies(huge) || !Of(0).Times(1<<62).Times(2).Overflowed() {
		t.Error("a wrapped number was trusted")
	}
}

func TestImpliedGoalsHoldAtEverySolution(t *testing.T) {
	random, proved := rand.New(rand.NewPCG(1, 2)), 0
	newSum := func() Sum {
		s := Constant(random.Int64N(9) - 4)
		for v := range Variable(3) {
			s = s.Plus(Of(v).Times(random.Int64N(5) - 2))
		}
		return s
	}
	for range 2000 {
		s := System{NonNegative: true}
		for range 3 {
			s.Push(newSum())
		}
		goal := newSum()
		if !s.Implies(goal) {
			continue
		}
		proved++
		for point := range int64(512) {
			violated := func(row Sum) bool {
				return row.constant+row.factorOf(0)*(point&7)+row.factorOf(1)*(point>>3&7)+
					row.factorOf(2)*(point>>6) > 0
			}
			if violated(goal) && !slices.ContainsFunc(s.rows, violated) {
				t.Fatalf("%v does not follow from %v: see point %o", goal, s.rows, point)
			}
		}
	}
	if proved < 200 {
		t.Errorf("only %d goals were proved", proved)
	}
}
