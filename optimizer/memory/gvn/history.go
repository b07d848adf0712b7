package gvn

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/internal/sideline"
)

// history says where the last round and this one have edited the function, so that a round can skip what cannot turn out differently.
// It errs only towards missing an improvement.
type history struct {
	// previous and current hold the function's count of edits on entering each block, by position less one, and at the end.
	previous, current []uint64
	failed            map[*ir.Instr]failedSearch
}

// failedSearch is the positions of a load's block, and of the first and the last one that its search has looked at in vain.
type failedSearch struct {
	address          ir.Value
	first, own, last int32
}

func (h *history) startRound() {
	h.previous, h.current = h.current, h.previous[:0]
}

func (h *history) enterBlock(f *ir.Function) { h.current = append(h.current, f.Edits()) }

// maySimplify reports whether an instruction or its operands may have changed since the last round began.
func (h *history) maySimplify(in *ir.Instr) bool {
	return len(h.previous) == 0 || sideline.IsDisturbed(in, h.previous[0])
}

// searchIsFutile reports whether the blocks in which a load's search has failed are still the same.
func (h *history) searchIsFutile(load *ir.Instr) bool {
	old, ok := h.failed[load]
	if !ok || old.address != load.Pointer() || int(old.first) > len(h.current) || h.current[old.first-1] != load.Func().Edits() {
		return false
	}
	// What the last round did above the load, that search has seen.
	return old.last < old.own || int(old.last) < len(h.previous) && h.previous[old.own-1] == h.previous[old.last]
}

func (g *numberer) noteFailedSearch(load *ir.Instr) {
	own := g.info(load.Block()).position
	if own == 0 {
		return
	}
	span := failedSearch{load.Pointer(), own, own, 0}
	for _, b := range g.search.work {
		if position := g.info(b).position; position != 0 {
			span.first, span.last = min(span.first, position), max(span.last, position)
		}
	}
	if g.history.failed == nil {
		g.history.failed = map[*ir.Instr]failedSearch{}
	}
	g.history.failed[load] = span
}
