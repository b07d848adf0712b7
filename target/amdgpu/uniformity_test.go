package amdgpu_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
)

// longLoop has a divergent exit in each of its blocks, and counts the iterations uniformly.
func longLoop(blocks int) string {
	var text strings.Builder
	text.WriteString(`target triple = "amdgcn--"
define i32 @kernel(i1 %stop) {
entry:
  br label %head
head:
  %n = phi i32 [ 0, %entry ], [ %next, %latch ]
  br label %b0
`)
	var ways []string
	for i := range blocks {
		fmt.Fprintf(&text, "b%d:\n  br i1 %%stop, label %%out%[1]d, label %%b%d\nout%[1]d:\n  br label %%done\n",
			i, i+1)
		ways = append(ways, fmt.Sprintf("[ %d, %%out%[1]d ]", i))
	}
	fmt.Fprintf(&text, "b%d:\n  br label %%latch\nlatch:\n  %%next = add i32 %%n, 1\n  br label %%head\n", blocks)
	text.WriteString("done:\n  %way = phi i32 " + strings.Join(ways, ", "))
	return text.String() + "\n  %count = add i32 %n, 1\n  ret i32 %count\n}\n"
}

func TestLargeCycleHasTheAnswersOfASmallOne(t *testing.T) {
	for _, blocks := range []int{3, 1000} {
		f := optimized(t, longLoop(blocks), "verify")
		for in := range f.Instrs {
			want := in.Name() == "way" || in.Name() == "count"
			if got := uniformity.Of(f).IsDivergent(in); in.Name() != "" && got != want {
				t.Errorf("%d blocks: %%%s is divergent: %t, want %t", blocks, in.Name(), got, want)
			}
		}
	}
}

func TestResultHeldAcrossAnEditPanics(t *testing.T) {
	f := optimized(t, longLoop(2), "verify")
	held := uniformity.Of(f)
	snapshot, ret := held.Snapshot(), f.LastBlock().Last()
	ret.SetOperand(0, f.Context().I32(0))
	if !snapshot.IsDivergent(ret) || uniformity.Of(f).IsDivergent(ret) {
		t.Error("the snapshot must keep the old answer, and a new query must see the edit")
	}
	defer func() {
		if _, isStale := recover().(ir.StaleError); !isStale {
			t.Error("a stale result has answered")
		}
	}()
	held.IsDivergentUse(ret.Use(0))
}
