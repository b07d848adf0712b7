package unswitch

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

const reloadedOption = "llvm.loop.unswitch.partial"

// reloadedCandidate finds a header that tests memory which only one of its two paths can change.
// Once an iteration takes the other path, so do all the rest.
func reloadedCandidate(l *loops.Loop) (candidate, bool) {
	header := l.Header()
	branch := header.Last()
	if !branch.IsCondBr() || header.UniqueSucc() != nil || l.Enabled(reloadedOption+".disable") {
		return candidate{}, false
	}
	cond := match.Instr(branch.Cond())
	if cond == nil || cond.Block() != header || !cond.Op().IsCompare() && !cond.Is(ir.OpTrunc) {
		return candidate{}, false
	}
	chain := reloadedOperands(l, cond)
	// The chain is copied into the preheader, so the header must be sure to run all of it.
	if chain == nil || !facts.BlockTransfersExecution(header) {
		return candidate{}, false
	}
	for i, decides := range [...]bool{true, false} {
		if to := header.Succ(i); l.Contains(to) && to != header && !pathWrites(l, to, chain) {
			return candidate{test: test{decides: decides}, user: branch, reloaded: chain}, true
		}
	}
	return candidate{}, false
}

// reloadedOperands returns the loads and addresses from which the header computes cond, and cond, or nil if there is
// anything else.
func reloadedOperands(l *loops.Loop, cond *ir.Instr) []*ir.Instr {
	const longest = 16
	chain := []*ir.Instr{cond}
	for i := 0; i < len(chain); i++ {
		for _, v := range chain[i].Operands {
			in := match.Instr(v)
			if l.IsInvariant(v) || slices.Contains(chain, in) {
				continue
			}
			if len(chain) == longest || !in.Is(ir.OpGEP) && (!in.Is(ir.OpLoad) || !in.IsSimple()) {
				return nil
			}
			chain = append(chain, in)
		}
	}
	slices.SortFunc(chain, func(a, b *ir.Instr) int {
		if a.ComesBefore(b) {
			return -1
		}
		return 1
	})
	return chain
}

// pathWrites reports whether an iteration that goes from the header to start may change what the chain loads.
func pathWrites(l *loops.Loop, start *ir.Block, chain []*ir.Instr) bool {
	const mostWriters = 100
	aa, writers := alias.New(l.Func()), 0
	seen := map[*ir.Block]bool{l.Header(): true, start: true}
	for pending := []*ir.Block{l.Header(), start}; len(pending) > 0; pending = pending[1:] {
		for in := range pending[0].Instrs {
			if !in.MayWriteMemory() {
				continue
			}
			changes := func(load *ir.Instr) bool {
				return load.Is(ir.OpLoad) && aa.ModRef(in, aa.AcrossIterations(alias.LocationOf(load), true)).Writes()
			}
			if writers++; writers > mostWriters || slices.ContainsFunc(chain, changes) {
				return true
			}
		}
		for succ := range pending[0].Succs {
			if pending[0] != l.Header() && l.Contains(succ) && !seen[succ] {
				seen[succ], pending = true, append(pending, succ)
			}
		}
	}
	return false
}
