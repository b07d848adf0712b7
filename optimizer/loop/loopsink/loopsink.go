// Package loopsink moves instructions from a loop's preheader into the blocks that use them, if a profile shows that
// those together run less often than the preheader. It undoes the hoisting that has not paid.
//
//	preheader:  %x = mul %a, %b                  preheader:
//	loop:       br %rare, cold, latch     =>     loop:       br %rare, cold, latch
//	cold:       use %x                           cold:       %x = mul %a, %b; use %x
//
// The places are a cheapest cut of the dominator tree between the header and the uses, as in the placement of Click's
// "Global Code Motion / Global Value Numbering" (1995), but with a copy in each. Without a profile it does nothing.
package loopsink

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/frequency"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	// maxBlocks bounds the blocks that are weighed for one instruction.
	maxBlocks = 200
	// maxWrites bounds the writes that a load is compared with.
	maxWrites = 100
)

type sinker struct {
	run                  *pass.Run
	maxUses, copyPercent int
	tree                 *dom.Tree
	aa                   *alias.Analysis
	// runs holds the frequency of each block by ID. Moving instructions does not change it.
	runs []float64
}

// New returns the loop-sink pass.
func New(params *pass.Params) pass.Function {
	maxUses := params.Threshold("max-uses", "max-uses-for-sinking", 30, "An instruction with more uses stays")
	copyPercent := params.Threshold("copy-percent", "sink-freq-percent-threshold", 90,
		"Several copies must together run less than this percentage as often as one would")
	return func(f *ir.Function, run *pass.Run) {
		if !frequency.IsProfiled(f) {
			return
		}
		s := sinker{run, maxUses, copyPercent, dom.Of(f), alias.New(f), make([]float64, f.NumBlockIDs())}
		estimates := frequency.Of(f)
		for b := range f.Blocks {
			s.runs[b.ID()] = estimates.Block(b)
		}
		for _, l := range loops.Of(f).Postorder() {
			if l.Preheader() != nil {
				s.sinkInto(l)
			}
		}
	}
}

func (s *sinker) sinkInto(l *loops.Loop) {
	var writes []*ir.Instr // all that can run between the instruction in hand and a place in the loop
	for in := range l.Instrs {
		if in.MayWriteMemory() {
			writes = append(writes, in)
		}
	}
	// Users come first, so that their operands can follow them.
	for in := range l.Preheader().Backward {
		if in.MayWriteMemory() {
			writes = append(writes, in)
		} else if s.canRepeat(in, writes) {
			s.move(in, s.placesFor(in, l))
		}
	}
}

// canRepeat reports whether in gives the same result whenever it runs later, and need not run at all.
func (s *sinker) canRepeat(in *ir.Instr, writes []*ir.Instr) bool {
	// Each run of a freeze may choose another value, and each run of a call may allocate another object.
	if !edit.CanMove(in) || in.MayHaveSideEffects() || in.Is(ir.OpFreeze) || alias.IsFreshCall(in) {
		return false
	}
	if facts.PromisesLiveMemory(in) && (len(writes) > maxWrites || slices.ContainsFunc(writes, alias.MayFree)) {
		return false
	}
	if !in.Is(ir.OpLoad) {
		return !in.MayReadMemory() && !alias.CopiesArgs(in)
	}
	changesIt := func(write *ir.Instr) bool { return s.aa.ModRef(write, loadedBy(in)).Writes() }
	return in.IsSimple() && len(writes) <= maxWrites && !slices.ContainsFunc(writes, changesIt)
}

func loadedBy(load *ir.Instr) alias.Location {
	loc := alias.LocationOf(load).Postponed()
	loc.OtherIteration = true
	return loc
}

// placesFor returns blocks that between them dominate all uses of in and run less often than it, or nil.
func (s *sinker) placesFor(in *ir.Instr, l *loops.Loop) []*ir.Block {
	if !in.HasUses() || in.HasMoreUsesThan(s.maxUses) {
		return nil
	}
	// below is the part of the dominator tree that leads from the preheader to the uses.
	below, isUsedIn := map[*ir.Block][]*ir.Block{}, map[*ir.Block]bool{}
	for use := range in.Uses() {
		b := use.Block()
		if !l.Contains(b) || use.User().IsPad() {
			return nil
		}
		for isUsedIn[b] = true; b != in.Block() && !slices.Contains(below[s.tree.Idom(b)], b); b = s.tree.Idom(b) {
			if below[s.tree.Idom(b)] = append(below[s.tree.Idom(b)], b); len(below) > maxBlocks {
				return nil
			}
		}
	}
	var cheapest func(b *ir.Block) []*ir.Block
	cheapest = func(b *ir.Block) (places []*ir.Block) {
		for _, child := range below[b] {
			places = append(places, cheapest(child)...)
		}
		if isUsedIn[b] || !s.isColder(places, b) {
			return []*ir.Block{b}
		}
		return places
	}
	places := cheapest(in.Block())
	isUnfit := func(b *ir.Block) bool {
		return b == in.Block() || b.InsertionPoint() == nil || body.NeedsBundle(in, b)
	}
	if slices.ContainsFunc(places, isUnfit) || len(places) > 1 && !edit.CanDuplicate(in) {
		return nil
	}
	return places
}

// isColder reports whether a copy in each of some places runs less often than one in b.
func (s *sinker) isColder(places []*ir.Block, b *ir.Block) bool {
	total, limit := 0.0, s.runs[b.ID()]
	for _, place := range places {
		total += s.runs[place.ID()]
	}
	if len(places) > 1 {
		limit *= float64(s.copyPercent) / 100
	}
	return total < limit
}

func (s *sinker) move(in *ir.Instr, places []*ir.Block) {
	if len(places) == 0 {
		return
	}
	s.run.Remark(pass.Passed, in, "Sunk", "sinking {Inst} into the loop", in.Op().String())
	edit.LeaveRound(in) // It now stands among the accesses of other rounds.
	slices.SortFunc(places, func(a, b *ir.Block) int { return a.ID() - b.ID() })
	for _, b := range places[1:] {
		clone := in.Clone()
		clone.SetName(in.Name())
		clone.MoveBefore(b.InsertionPoint())
		in.ReplaceUsesIf(clone, func(use *ir.Use) bool { return s.tree.Dominates(b, use.Block()) })
	}
	in.MoveBefore(places[0].InsertionPoint())
}
