// Package shrinkwrap makes a call of a math function, kept only because it may set errno, run only when it might.
//
//	call double @sqrt(double %x)    =>    if (%x < 0.0) call double @sqrt(double %x)
//
// This is conditional dead call elimination. C11 7.12 lists the domain and pole errors of each function. The limits
// for range errors are the whole numbers just inside those at which the result stops being a normal number.
package shrinkwrap

import (
	"math"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/libcalls"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the libcalls-shrinkwrap pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		if f.OptimizesForSize() || f.HasFnAttr(ir.AttrStrictFP) {
			return
		}
		var calls []*ir.Instr
		for in := range f.Instrs {
			hasKnownLimits := in.Type().IsFloat() && in.Type().Format() <= apfloat.X87
			if in.Is(ir.OpCall) && !in.HasUses() && hasKnownLimits && !in.IsConvergent() {
				calls = append(calls, in)
			}
		}
		for _, call := range slices.Backward(calls) { // Each split moves only the code up to the last one.
			if tests := errorTests(libcalls.Of(call), call.Type().Format()); tests != nil && edit.CanSplitBefore(call) {
				guard(call, tests)
			}
		}
	}
}

// test is the condition "argument pred limit".
type test struct {
	pred  ir.Predicate
	limit float64
}

// errorTests returns conditions of which one holds for each argument that fn reports as an error.
func errorTests(fn libcalls.Func, format apfloat.Format) []test {
	limit := func(single, double, extended float64) float64 {
		return [...]float64{apfloat.Single: single, apfloat.Double: double, apfloat.X87: extended}[format]
	}
	outside := func(low, high float64) []test { return []test{{ir.FloatOGT, high}, {ir.FloatOLT, low}} }
	switch fn {
	case libcalls.Acos, libcalls.Acosf, libcalls.Acosl, libcalls.Asin, libcalls.Asinf, libcalls.Asinl:
		return []test{{ir.FloatOLT, -1}, {ir.FloatOGT, 1}}
	case libcalls.Cos, libcalls.Cosf, libcalls.Cosl, libcalls.Sin, libcalls.Sinf, libcalls.Sinl:
		return []test{{ir.FloatOEQ, math.Inf(1)}, {ir.FloatOEQ, math.Inf(-1)}}
	case libcalls.Acosh, libcalls.Acoshf, libcalls.Acoshl:
		return []test{{ir.FloatOLT, 1}}
	case libcalls.Sqrt, libcalls.Sqrtf, libcalls.Sqrtl:
		return []test{{ir.FloatOLT, 0}}
	case libcalls.Atanh, libcalls.Atanhf, libcalls.Atanhl:
		return []test{{ir.FloatOLE, -1}, {ir.FloatOGE, 1}}
	case libcalls.Log, libcalls.Logf, libcalls.Logl, libcalls.Log2, libcalls.Log2f, libcalls.Log2l,
		libcalls.Log10, libcalls.Log10f, libcalls.Log10l, libcalls.Logb, libcalls.Logbf, libcalls.Logbl:
		return []test{{ir.FloatOLE, 0}}
	case libcalls.Log1p, libcalls.Log1pf, libcalls.Log1pl:
		return []test{{ir.FloatOLE, -1}}
	case libcalls.Cosh, libcalls.Coshf, libcalls.Coshl, libcalls.Sinh, libcalls.Sinhf, libcalls.Sinhl:
		return outside(-limit(89, 710, 11357), limit(89, 710, 11357))
	case libcalls.Exp, libcalls.Expf, libcalls.Expl:
		return outside(-limit(87, 708, 11355), limit(88, 709, 11356))
	case libcalls.Exp2, libcalls.Exp2f, libcalls.Exp2l:
		return outside(-limit(126, 1022, 16382), limit(127, 1023, 16383))
	case libcalls.Exp10, libcalls.Exp10f, libcalls.Exp10l:
		return outside(-limit(37, 307, 4931), limit(38, 308, 4932))
	case libcalls.Expm1, libcalls.Expm1f, libcalls.Expm1l:
		return []test{{ir.FloatOGT, limit(88, 709, 11356)}}
	}
	return nil
}

// guard moves a call into a block of its own, which runs if one of the tests holds.
func guard(call *ir.Instr, tests []test) {
	const likelyWeight = 1<<20 - 1
	b, x := ir.Before(call), call.Arg(0)
	if !facts.At(call).NotUndefOrPoison(x) {
		x = b.Freeze(x) // A branch on undef or poison is undefined.
	}
	var cond ir.Value
	for _, t := range slices.Backward(tests) {
		if holds := b.Cmp(t.pred, x, ir.Float(x.Type(), t.limit)); cond == nil {
			cond = holds
		} else {
			cond = b.Or(holds, cond)
		}
	}
	head := call.Block()
	guarded := call.SplitBefore("cdce.call")
	end := call.Next().SplitBefore("cdce.end")
	jump := head.Terminator()
	ir.Before(jump).CondBr(cond, guarded, end).SetBranchWeights([]uint64{1, likelyWeight})
	jump.Erase()
}
