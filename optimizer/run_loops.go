package optimizer

import (
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

// loopWalk visits a function's loops from the inside out. It knows them by their headers, and
// looks at the function again when its control flow changes, so no pass reports what it did.
type loopWalk struct {
	*runner
	function *ir.Function
	done     map[*ir.Block]bool
	// finished counts the outermost loops of info that are done.
	info     *loops.Info
	finished int
	// pending is what was left of the next outermost loop's postorder when the control flow was as flow says.
	flow    ir.Stamp
	pending []*loops.Loop
}

func (r *runner) walkLoops(s *stage, f *ir.Function) *Failure {
	if len(loops.Of(f).Top()) == 0 {
		return nil
	}
	form := func(name string, work func()) *Failure {
		return r.perform(&Step{
			Run: r.run, Pass: name, Text: name, Unit: FunctionUnit, Required: true, Module: r.module,
			Functions: []*ir.Function{f},
		}, work)
	}
	if failure := form("loop-simplify", func() { loopform.Canonicalize(f) }); failure != nil {
		return failure
	}
	if failure := form("lcssa", func() { loopform.LCSSA(loops.Of(f).Top()...) }); failure != nil {
		return failure
	}
	w := &loopWalk{runner: r, function: f, done: map[*ir.Block]bool{}}
	for header := w.next(); header != nil; header = w.next() {
		unit := &pass.LoopUnit{Run: r.run, Func: f, Header: header}
		if failure := w.stages(s.children, unit); failure != nil {
			return failure
		}
		if w.done[unit.Header] = !unit.Revisit; unit.Revisit {
			w.pending = nil
		}
	}
	return nil
}

func (w *loopWalk) next() *ir.Block {
	if info := loops.Of(w.function); info != w.info {
		w.info, w.finished, w.pending = info, 0, nil
	}
	for ; w.finished < len(w.info.Top()); w.finished++ {
		if w.pending == nil || !w.flow.Fresh() {
			w.flow, w.pending = w.function.CFGStamp(), w.info.Top()[w.finished].Postorder()
		}
		for len(w.pending) > 0 {
			header := w.pending[0].Header()
			if w.pending = w.pending[1:]; !w.done[header] {
				return header
			}
		}
		w.pending = nil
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
			failure = w.perform(step, func() { loopform.Keep(unit.Loop(), unit.NoShortcuts, func() { s.body.loop(unit) }) })
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}
