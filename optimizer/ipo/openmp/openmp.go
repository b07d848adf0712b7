// Package openmp optimizes the calls of the OpenMP runtime in host code, from what the OpenMP API specification says
// of its routines and of the internal control variables.
//
//	call void @__kmpc_fork_call(ptr @place, i32 0, ptr @only_reads)
//	call void @omp_set_num_threads(i32 4)                                call void @omp_set_num_threads(i32 4)
//	%n = call i32 @omp_get_max_threads()                           =>    ; %n is 4
//	%a = call i32 @omp_get_level()                                       %a = call i32 @omp_get_level()
//	call void @unknown()                                                 call void @unknown()
//	%b = call i32 @omp_get_level()                                       ; %b is %a
//
// It gives the routines their attributes (runtime.go), deletes parallel regions that have no effect (regions.go),
// merges repeated queries (queries.go), and forwards the values of control variables (variables.go).
//
// A module for a device is left as it is: its runtime has other rules, and its threads run in lockstep.
package openmp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the openmp-opt pass.
func New(p *pass.Params) pass.Module {
	applies := condition(p)
	return func(m *ir.Module, run *pass.Run) {
		if !applies(m) {
			return
		}
		for _, f := range m.Functions() {
			annotate(f)
		}
		for _, f := range m.Definitions() {
			optimize(f, run)
		}
	}
}

// NewSCC returns the openmp-opt-cgscc pass. It does the same during the walk of the call graph, when inlining has
// brought calls together and the attributes of regions are known.
func NewSCC(p *pass.Params) pass.SCC {
	applies := condition(p)
	return func(unit *pass.SCCUnit) {
		if !applies(unit.Functions[0].Module()) {
			return
		}
		for _, f := range unit.Functions {
			for in := range f.Instrs {
				annotate(in.CalledFunction())
			}
			optimize(f, unit.Run)
			unit.References.Update(f)
		}
	}
}

// condition returns the test for the modules to work on. Without the module flag, a name such as omp_get_level means
// nothing.
func condition(p *pass.Params) func(*ir.Module) bool {
	disabled := p.Switch("disable", "openmp-opt-disable", false, "Leave the calls of the OpenMP runtime as they are")
	return func(m *ir.Module) bool { return !disabled && m.Flag("openmp") != nil && m.Flag("openmp-device") == nil }
}

func optimize(f *ir.Function, run *pass.Run) {
	if f.HasFnAttr(ir.AttrOptNone) || !callsRuntime(f) {
		return
	}
	deleteIdleRegions(f, run)
	mergeQueries(f, run)
	forwardAnswers(f, run)
}

func callsRuntime(f *ir.Function) bool {
	for in := range f.Instrs {
		if routineOf(in.CalledFunction()).kind != unknown {
			return true
		}
	}
	return false
}
