// Package transformwarning warns of each loop that still asks for a transformation, as with #pragma unroll. A pass that
// carries one out removes the request, so at the end of a pipeline those that are left have not been served.
//
//	br ..., !llvm.loop !{!"llvm.loop.unroll.enable"}       =>       warning: a.c:3:5: loop not unrolled: ...
//
// See LLVM's "Code Transformation Metadata".
package transformwarning

import (
	"cmp"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// transformations says for each how to tell that a loop insists on it.
var transformations = [...]struct {
	participle, remark string
	isRequested        func(*loops.Loop) bool
}{
	{"unrolled", "FailedRequestedUnrolling", func(l *loops.Loop) bool { return asksToUnroll(l, "llvm.loop.unroll.") }},
	{"unroll-and-jammed", "FailedRequestedUnrollAndJamming", func(l *loops.Loop) bool {
		return asksToUnroll(l, "llvm.loop.unroll_and_jam.")
	}},
	{"vectorized", "FailedRequestedVectorization", func(l *loops.Loop) bool {
		return asksVectorizer(l) && !isOne(l, "llvm.loop.vectorize.width")
	}},
	{"interleaved", "FailedRequestedInterleaving", func(l *loops.Loop) bool {
		return asksVectorizer(l) && isOne(l, "llvm.loop.vectorize.width") && !isOne(l, "llvm.loop.interleave.count")
	}},
	{"distributed", "FailedRequestedDistribution", func(l *loops.Loop) bool {
		return l.Enabled("llvm.loop.distribute.enable")
	}},
}

func asksToUnroll(l *loops.Loop, prefix string) bool {
	if l.Enabled(prefix+"disable") || isOne(l, prefix+"count") {
		return false
	}
	return l.Enabled(prefix+"enable") || l.Enabled(prefix+"full") || l.Enabled(prefix+"count")
}

func asksVectorizer(l *loops.Loop) bool {
	return l.Enabled("llvm.loop.vectorize.enable") && !l.Enabled("llvm.loop.isvectorized")
}

func isOne(l *loops.Loop, option string) bool { return l.Option(option).IntAt(1) == 1 }

// New returns the transform-warning pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, run *pass.Run) {
	const reason = ": the transformation that it asks for is disabled, not built, or not legal here"
	for _, l := range loops.Of(f).Preorder() {
		for _, t := range transformations {
			if t.isRequested(l) {
				at := l.Header().Last()
				place := pass.PlaceOf(cmp.Or(startOf(l), at.Loc()))
				run.Printf("warning: %s: loop not %s%s\n", place, t.participle, reason)
				run.Remark(pass.Missed, at, t.remark, "loop not "+t.participle+reason)
			}
		}
	}
}

// startOf returns the source location that a loop's ID starts with, or nil.
func startOf(l *loops.Loop) *ir.MDNode {
	if first := l.ID().NodeAt(1); first != nil && first.Kind() == ir.DILocation {
		return first
	}
	return nil
}
