package jumpthreading

import (
	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file is a small partial redundancy elimination for the load that a branch tests. Where a predecessor has just
// stored or loaded the value, a phi shows it, and the branch may then be threaded.

// maxScanned bounds the instructions searched for an earlier access, on each path.
const maxScanned = 6

// search looks backwards for the value that a load would give.
type search struct {
	*threader
	load   *ir.Instr
	loc    alias.Location
	budget int
}

// from scans last and what precedes it in its block. It returns the access that has the value, or else whether nothing
// has changed it.
func (s *search) from(last *ir.Instr) (source *ir.Instr, intact bool) {
	for in := last; in != nil; in = in.Prev() {
		if s.budget--; s.budget < 0 {
			return nil, false
		}
		if (in.Is(ir.OpLoad) || in.Is(ir.OpStore)) && in.Pointer() == s.loc.Ptr && in.AccessType() == s.load.Type() {
			if in.IsVolatile() || s.load.IsAtomic() && !in.IsAtomic() {
				return nil, false // A plain access may tear, so its value cannot stand for an atomic one.
			}
			return in, false
		}
		if in.MayWriteMemory() && s.aliases.ModRef(in, s.loc).Writes() {
			return nil, false
		}
	}
	return nil, true
}

// above goes on through blocks that have one predecessor.
func (s *search) above(b *ir.Block) *ir.Instr {
	for b != nil {
		source, intact := s.from(b.Last())
		if !intact {
			return source
		}
		b = b.SinglePred()
	}
	return nil
}

// valueOf returns what an access reads or writes, fit to stand for load.
func (t *threader) valueOf(source, load *ir.Instr) ir.Value {
	if source.Is(ir.OpStore) {
		return source.Operand(0)
	}
	edits := t.fn.Edits()
	if edit.Weaken(source, load); t.fn.Edits() != edits {
		t.values.Reset() // What was known may have rested on the metadata that has gone.
	}
	return source
}

// reuseLoad replaces a load that a branch tests by a phi, if some predecessors have its value.
func (t *threader) reuseLoad(load *ir.Instr) bool {
	b, ptr := load.Block(), match.Instr(load.Pointer())
	if !load.IsUnordered() || load.Type().IsTokenLike() {
		return false // A volatile or ordered load must reach memory itself.
	}
	if b.HasOneUse() || b.IsPad() {
		return false // There is nothing to merge, or no edge on which a load could be put.
	}
	if ptr != nil && ptr.Block() == b && !ptr.IsPhi() {
		return false // The predecessors do not have the address yet.
	}
	local := search{t, load, alias.LocationOf(load), maxScanned}
	if source, intact := local.from(load.Prev()); source != nil {
		load.ReplaceAndErase(t.valueOf(source, load))
		return true
	} else if !intact {
		return false
	}
	sources := map[*ir.Block]*ir.Instr{}
	var lacking []*ir.Block
	for _, pred := range b.PredList() {
		s := search{t, load, local.loc, maxScanned}
		s.loc.Ptr = match.OnEdge(s.loc.Ptr, b, pred)
		if t.headers[b] {
			// The search may enter the previous iteration, of which the load's alias scopes say nothing.
			s.loc = t.aliases.AcrossIterations(s.loc, true)
		}
		if source := s.above(pred); source != nil {
			sources[pred] = source
		} else {
			lacking = append(lacking, pred)
		}
	}
	if len(sources) == 0 {
		return false
	}
	var reload *ir.Instr // One load serves all the others, so no path gets longer.
	if lacking != nil {
		if reload = reloadFor(lacking, load, t.headers[b]); reload == nil {
			return false
		}
	}
	phi := b.NewPhi(load.Type(), "")
	phi.SetLoc(load.Loc())
	for pred := range b.Preds {
		if source := sources[pred]; source != nil {
			phi.AddIncoming(t.valueOf(source, load), pred)
		} else {
			phi.AddIncoming(reload, pred)
		}
	}
	ir.TakeName(phi, load)
	load.ReplaceAndErase(phi)
	return true
}

// reloadFor puts a copy of a load on the way from some predecessors of its block, or returns nil if that is not safe.
func reloadFor(preds []*ir.Block, load *ir.Instr, inHeader bool) *ir.Instr {
	b, pred := load.Block(), preds[0]
	if !facts.Reaches(b.FirstNonPhi(), load, maxScanned+1) {
		return nil // The copy could trap on a path on which the load never ran.
	}
	if len(preds) > 1 || !pred.Last().IsJump() {
		if pred = edit.SplitPreds(b, preds, "thread-pre-split", edit.FoldPhis); pred == nil {
			return nil
		}
	}
	build := ir.Before(pred.Last()).WithLoc(load.Loc()).Name(load.Name() + ".pr")
	reload := build.Load(load.Type(), match.OnEdge(load.Pointer(), b, pred), load.Align())
	reload.SetOrdering(load.Ordering())
	reload.SetSyncScope(load.SyncScope())
	edit.Inherit(reload, load, edit.AliasTags)
	if inHeader || declaresScope(b) {
		edit.LeaveRound(reload)
	}
	return reload
}

// declaresScope reports whether an alias scope starts in b. What is moved above that point is outside the scope.
func declaresScope(b *ir.Block) bool {
	for in := range b.Instrs {
		if edit.DeclaredScopes(in) != nil {
			return true
		}
	}
	return false
}
