// Package loadelim keeps in a register what one round of a loop stores and the next one loads.
//
//	for (i = 0; i < n; i++)               t = a[0];
//	    a[i+1] = a[i] + b[i];      =>     for (i = 0; i < n; i++)
//	                                          a[i+1] = t = t + b[i];
//
// It is the scalar replacement of Callahan, Carr and Kennedy, "Improving Register Allocation for Subscripted Variables"
// (1990), for a distance of one round. If another store may come between the two, the loop is versioned on a check
// that it does not.
package loadelim

import (
	"github.com/lithe/lithe/analysis/dependence"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/expand"
	"github.com/lithe/lithe/optimizer/loop/internal/versioning"
	"github.com/lithe/lithe/optimizer/pass"
)

// fallbackOption marks the copy of a loop that runs when the check fails, so that it is not versioned again.
const fallbackOption = "llvm.loop.load_elim.fallback"

// New returns the loop-load-elim pass.
func New(params *pass.Params) pass.Loop {
	checksPerLoad := params.Threshold("checks-per-load", "runtime-check-per-loop-load-elim", 1,
		"The run-time checks that may be added for each load that goes")
	return func(unit *pass.LoopUnit) {
		l := unit.Loop()
		if !loadsAndStores(l) {
			return
		}
		info, err := dependence.Of(l)
		if err != nil {
			return
		}
		mayVersion := !unit.Func.OptimizesForSize() && !l.Enabled(fallbackOption)
		pairs, checks := findPairs(l, info, mayVersion)
		if checks.Len() > checksPerLoad*len(pairs) || !checks.CanEmit() {
			pairs, checks = findPairs(l, info, false)
		}
		if len(pairs) > 0 {
			forward(l, pairs, checks, unit.Run)
		}
	}
}

// loadsAndStores spares most loops the analysis. It reports whether the header loads from an object that the loop
// stores to, both at addresses that vary.
func loadsAndStores(l *loops.Loop) bool {
	if len(l.Children()) > 0 {
		return false
	}
	type content struct {
		object ir.Value
		t      *ir.Type
	}
	loaded, stored := map[content]bool{}, map[content]bool{}
	for in := range l.Instrs {
		isStore, isHeaderLoad := in.Is(ir.OpStore), in.Is(ir.OpLoad) && in.Block() == l.Header()
		if !isStore && !isHeaderLoad || l.IsInvariant(in.Pointer()) {
			continue
		}
		c := content{facts.UnderlyingObject(in.Pointer()), in.AccessType()}
		if !l.IsInvariant(c.object) {
			c.object = nil // It is a pointer that walks, and two of those may walk the same object.
		}
		if isStore {
			stored[c] = true
		} else {
			loaded[c] = true
		}
		if loaded[c] && stored[c] {
			return true
		}
	}
	return false
}

// pair is a load that reads what a store has written in the round before.
type pair struct{ store, load *dependence.Access }

func findPairs(l *loops.Loop, info *dependence.Info, mayVersion bool) (pairs []pair, checks *versioning.Checks) {
	checks = versioning.NewChecks(l, info)
	for _, load := range info.Accesses {
		// A load in the header is sure to run in the first round, so its first value may be read before the loop.
		if load.IsStore() || load.Block() != l.Header() {
			continue
		}
		store := lastSource(info, load)
		if store == nil || !expand.New(l.Func()).CanExpand(load.Address.Start(), l.Preheader().Last()) {
			continue
		}
		if doubtful, ok := interveningStores(info, pair{store, load}); ok && (mayVersion || doubtful == nil) {
			pairs = append(pairs, pair{store, load})
			for _, other := range doubtful {
				checks.Add(other, load)
			}
		}
	}
	return pairs, checks
}

// lastSource returns the last store that, in every round, writes all that the load reads in the next, or nil.
func lastSource(info *dependence.Info, load *dependence.Access) (source *dependence.Access) {
	nextRound := dependence.Dependence{Kind: dependence.Constant, Distance: 1}
	for _, a := range info.Accesses {
		if a.InEveryRound && a.AccessType() == load.Type() && info.Between(a, load) == nextRound {
			source = a
		}
	}
	return source
}

// interveningStores looks at the stores that run after the pair's store or before its load. It fails if one may change
// the value on its way, and returns those of which only a check can tell.
func interveningStores(info *dependence.Info, p pair) (doubtful []*dependence.Access, ok bool) {
	for _, other := range info.Accesses {
		endsRound, startsRound := other.Order > p.store.Order, other.Order < p.load.Order
		if !endsRound && !startsRound {
			continue
		}
		switch d := info.Between(other, p.load); d.Kind {
		case dependence.Constant:
			if endsRound && d.Distance == 1 || startsRound && d.Distance == 0 {
				return nil, false
			}
		case dependence.Checkable:
			doubtful = append(doubtful, other)
		case dependence.Unknown:
			return nil, false
		}
	}
	return doubtful, true
}

func forward(l *loops.Loop, pairs []pair, checks *versioning.Checks, run *pass.Run) {
	x, at := expand.New(l.Func()), l.Preheader().Last()
	initial := make([]*ir.Instr, len(pairs))
	for i, p := range pairs {
		run.Remark(pass.Passed, p.load.Instr, "LoadEliminated", "load replaced by what the round before has stored")
		address := x.Before(p.load.Address.Start(), at)
		initial[i] = ir.Before(at).Name("load_initial").Load(p.load.Type(), address, p.load.Align())
	}
	conflict := checks.Emit(x)
	if x.Finish(); conflict != nil {
		var fallback *loops.Loop
		l, fallback = versioning.Fork(l, conflict)
		c := conflict.Type().Context()
		fallback.ReplaceOptions(fallbackOption, c.Tuple(c.MDString(fallbackOption)))
	}
	for i, p := range pairs {
		phi := l.Header().NewPhi(p.load.Type(), "store_forwarded")
		phi.AddIncoming(initial[i], l.Preheader())
		phi.AddIncoming(p.store.Operand(0), l.Latch())
		p.load.ReplaceAllUsesWith(phi)
	}
	for _, p := range pairs {
		edit.EraseIfDead(p.load.Instr)
	}
}
