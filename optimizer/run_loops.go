package optimizer

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// loopWalk visits a function's loops from the inside out. It knows them by their headers, so no pass reports what it
// did to them.
type loopWalk struct {
	*runner
	function *ir.Function
	pending  []*ir.Block // a stack
	done     map[*ir.Block]bool
}

func (r *runner) walkLoops(s *stage, f *ir.Function) *Failure {
	if loops.Of(f).IsEmpty() {
		return nil
	}
	form := func(name string, work func()) *Failure {
		return r.perform(&Step{
			Run: r.run, Pass: name, Text: name, Unit: FunctionUnit, Required: true, Module: r.module,
			Functions: []*ir.Function{f},
		}, work)
	}
	if failure := form("loop-simplify", func() { loopform.Canonicalize(f, r.run) }); failure != nil {
		return failure
	}
	if failure := form("lcssa", func() { loopform.CloseAll(f, r.run) }); failure != nil {
		return failure
	}
	w := &loopWalk{runner: r, function: f, done: map[*ir.Block]bool{}}
	// An old block can come to head a loop too, as when a cycle loses its second entry.
	for w.pushUnvisited() {
		if failure := w.visitPending(s.children); failure != nil {
			return failure
		}
	}
	return nil
}

// pushUnvisited reports whether any loop is left.
func (w *loopWalk) pushUnvisited() bool {
	for _, l := range slices.Backward(loops.Of(w.function).Postorder()) {
		if !w.done[l.Header()] {
			w.pending = append(w.pending, l.Header())
		}
	}
	return len(w.pending) > 0
}

// pushNew puts the loops that a pass has made next in line, the innermost first.
func (w *loopWalk) pushNew(headers []*ir.Block) {
	info := loops.Of(w.function)
	slices.Reverse(headers)
	slices.SortStableFunc(headers, func(a, b *ir.Block) int { return info.Depth(a) - info.Depth(b) })
	w.pending = append(w.pending, headers...)
}

func (w *loopWalk) visitPending(stages []*stage) *Failure {
	for len(w.pending) > 0 {
		header := w.pending[len(w.pending)-1]
		if w.pending = w.pending[:len(w.pending)-1]; w.done[header] {
			continue
		}
		unit := &pass.LoopUnit{Run: w.run, Func: w.function, Header: header}
		if failure := w.stages(stages, unit); failure != nil {
			return failure
		}
		if unit.Revisit {
			w.pending = append(w.pending, unit.Header)
		} else {
			w.done[unit.Header] = unit.Loop() != nil
		}
	}
	return nil
}

func (w *loopWalk) stages(stages []*stage, unit *pass.LoopUnit) (failure *Failure) {
	for _, s := range stages {
		if unit.Revisit || unit.Loop() == nil || w.function.HasFnAttr(ir.AttrOptNone) && !s.observes() {
			continue
		}
		if s.def == nil {
			failure = w.stages(s.children, unit)
		} else {
			step := w.step(s, w.function)
			step.Header = unit.Header
			failure = w.perform(step, func() {
				w.pushNew(loopform.Keep(unit.Loop(), unit.NoShortcuts, func() { s.body.loop(unit) }))
			})
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}
