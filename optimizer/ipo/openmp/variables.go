package openmp

import (
	"maps"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// answers holds the results that the runtime would give at some point, by the name of the routine.
type answers map[string]ir.Value

// forwardAnswers replaces a call by what an earlier one has read or written, where nothing between can have changed
// that. It tracks the control variables, and the queries that mergeQueries has had to leave. This is available
// expressions in one sweep: nothing is known at the header of a loop.
func forwardAnswers(f *ir.Function, run *pass.Run) {
	atEnd := map[*ir.Block]answers{}
	for _, b := range f.ReversePostorder() {
		known := commonAnswers(b, atEnd)
		for in := range b.Instrs {
			if in.IsCall() {
				known.pass(in, run)
			}
		}
		atEnd[b] = known
	}
}

// commonAnswers returns what all predecessors of b agree on. A value that reaches b from all sides dominates it.
func commonAnswers(b *ir.Block, atEnd map[*ir.Block]answers) (common answers) {
	for pred := range b.Preds {
		if common == nil {
			common = answers{}
			maps.Copy(common, atEnd[pred])
		}
		maps.DeleteFunc(common, func(name string, v ir.Value) bool { return atEnd[pred][name] != v })
	}
	if common == nil {
		return answers{}
	}
	return common
}

// pass goes past a call, which it replaces if its answer is known.
func (known answers) pass(call *ir.Instr, run *pass.Run) {
	switch k := kindOf(call); {
	case (k == query || k == getter) && call.NumArgs() == 0:
		if name := call.CalledFunction().Name(); isPlainCall(call) && known[name] != nil {
			replace(call, known[name], run)
		} else if isPlainCall(call) {
			known[name] = call
		}
	case k == boundary || alias.Suspends(call):
		clear(known) // It is another task from here on.
	case k == setter:
		known.set(call)
	case k == unknown && call.MemoryEffects().On(ir.InaccessibleMem).Writes():
		known.forgetVariables() // It may call a setter. The runtime's own routines run user code in other tasks only.
	}
}

func (known answers) forgetVariables() {
	maps.DeleteFunc(known, func(name string, _ ir.Value) bool { return routines[name].kind == getter })
}

// mostThreads is a number of threads that no runtime cuts down.
const mostThreads = 256

// set follows a setter. The specification lets a runtime ignore or limit some values, so only the others are known to
// be read back.
func (known answers) set(call *ir.Instr) {
	n, isConstant := call.Arg(0).(*ir.ConstInt)
	switch call.CalledFunction().Name() {
	case "omp_set_num_threads":
		delete(known, "omp_get_max_threads")
		if isConstant && n.Value().Int64() >= 1 && n.Value().Int64() <= mostThreads {
			known["omp_get_max_threads"] = n
		}
	case "omp_set_dynamic":
		if delete(known, "omp_get_dynamic"); isConstant && ir.IsZero(n) {
			known["omp_get_dynamic"] = n
		}
	default: // Both of the other setters write max-active-levels-var, which both getters read.
		delete(known, "omp_get_nested")
		delete(known, "omp_get_max_active_levels")
	}
}
