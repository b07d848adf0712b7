package optimizer

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/globals"
	"github.com/lithe/lithe/ir"
)

// globals-aa is the one analysis that reads other functions, so only the pass manager can compute it. Three words of
// pipeline text switch it on and off for the passes that follow them. They leave no result behind: each of those passes
// gets a snapshot of its own input.

// globalsSwitch is what a stage does to the use of globals-aa.
type globalsSwitch uint8

const (
	globalsOn globalsSwitch = iota + 1
	globalsOff
)

// globalsSwitchOf returns what an element of pipeline text switches, or 0.
func globalsSwitchOf(e Element) globalsSwitch {
	switch e.Head() {
	case "require<globals-aa>", "recompute-globalsaa":
		return globalsOn
	case "invalidate<globals-aa>":
		return globalsOff
	}
	return 0
}

// withGlobals runs one pass, or one walk of the call graph, with a fresh snapshot if globals-aa is on.
func (r *runner) withGlobals(work func() *Failure) *Failure {
	if !r.usesGlobals() {
		return work()
	}
	slot, ok := ir.Setting[*alias.GlobalsSlot](r.module)
	if !ok {
		slot = &alias.GlobalsSlot{}
		ir.Configure(r.module, slot)
	}
	hand := func(snapshot *globals.Snapshot) {
		if r.snapshot, slot.Globals = snapshot, nil; snapshot != nil {
			slot.Globals = snapshot
		}
		for _, f := range r.module.Functions() {
			f.DropAnalyses() // They may rest on the answers of alias analysis.
		}
	}
	hand(globals.Take(r.module))
	defer hand(nil)
	return work()
}

func (r *runner) usesGlobals() bool { return r.wantsGlobals && globals.MayHelp(r.module) }

// modulePass gives globals-aa only to a printer. A pass that may edit anything could make the snapshot false.
func (r *runner) modulePass(s *stage) *Failure {
	work := func() *Failure { return r.perform(r.step(s), func() { s.body.module(r.module, r.run) }) }
	if s.edits() {
		return work()
	}
	return r.withGlobals(work)
}

// functionPipeline runs function passes on the whole module. With globals-aa, what one does to any function can change
// what the next knows, so each then finishes before the next starts.
func (r *runner) functionPipeline(stages []*stage) (failure *Failure) {
	if !r.usesGlobals() {
		return r.allFunctions(stages)
	}
	for _, s := range stages {
		if s.def == nil && s.unit == FunctionUnit {
			failure = r.functionPipeline(s.children)
		} else {
			if s.edits() {
				r.module.Normalize()
			}
			failure = r.withGlobals(func() *Failure { return r.allFunctions([]*stage{s}) })
		}
		if failure != nil {
			return failure
		}
	}
	return nil
}

// keepingGlobalsTrue runs an SCC pass, and lets the walk's snapshot see the functions that it has edited or added.
func (r *runner) keepingGlobalsTrue(functions []*ir.Function, work func()) {
	if r.snapshot == nil {
		work()
		return
	}
	edits, count := make([]uint64, len(functions)), len(r.module.Functions())
	for i, f := range functions {
		edits[i] = f.Edits()
	}
	work()
	for i, f := range functions {
		if f.Edits() != edits[i] {
			r.snapshot.Recheck(f)
		}
	}
	for _, f := range r.module.Functions()[count:] { // None is erased before the walk ends.
		r.snapshot.Recheck(f)
	}
}
