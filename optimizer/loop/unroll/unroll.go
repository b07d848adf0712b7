// Package unroll repeats the body of a loop: as often as it runs, so that no loop is left, or a few times, so that fewer
// tests run. It also peels off first iterations that differ from the rest.
package unroll

import (
	"slices"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/pass"
)

const optionPrefix = "llvm.loop.unroll."

// NewFull returns the loop-unroll-full pass, which only removes loops and peels them.
func NewFull(params *pass.Params) pass.Loop {
	s := settings{level: parseLevel(params), onlyFull: true, peeling: true, partial: off, runtime: off, upperBound: off, mostCopies: mostCopies}
	return func(unit *pass.LoopUnit) { s.apply(unit.Loop()) }
}

// New returns the loop-unroll pass.
func New(params *pass.Params) pass.Function {
	s := settings{
		level: parseLevel(params), peeling: params.Bool("peeling", true), mostCopies: params.Int("full-unroll-max", mostCopies),
		partial: parseChoice(params, "partial"), runtime: parseChoice(params, "runtime"), upperBound: parseChoice(params, "upperbound"),
	}
	if params.Bool("profile-peeling", false) {
		params.Reject("profile-peeling is not supported: lithe does not peel by profile")
	}
	return func(f *ir.Function, run *pass.Run) {
		loopform.Canonicalize(f)
		loopform.LCSSA(loops.Of(f).Top()...)
		var headers []*ir.Block
		for _, l := range loops.Of(f).Postorder() {
			headers = append(headers, l.Header())
		}
		for _, header := range headers {
			if l := loops.Of(f).HeadedBy(header); l != nil {
				run.Poll()
				loopform.Keep(l, func() { s.apply(l) })
			}
		}
	}
}

func (s settings) apply(l *loops.Loop) {
	if !canRepeat(l) || l.Enabled(optionPrefix+"disable") {
		return
	}
	p := s.plan(l)
	switch {
	case p.peel > 0:
		peel(l, p.peel, !s.onlyFull)
	case p.count > 0 && (!s.onlyFull || p.complete):
		p.repeat(l)
	}
}

func canRepeat(l *loops.Loop) bool {
	if !l.IsSimplified() || !l.Latch().Last().Is(ir.OpBr) || l.Latch().Last().IsCondBr() && !l.IsRotated() {
		return false
	}
	for in := range l.Instrs {
		// A convergent call may be repeated: the lanes that met in an iteration meet in its copy.
		if edit.MustBeUnique(in) {
			return false
		}
		if in.Type().IsToken() && (in.IsConvergent() || slices.ContainsFunc(ir.UserList(in), func(user *ir.Instr) bool { return !l.Contains(user.Block()) })) {
			return false
		}
	}
	return !slices.ContainsFunc(l.Blocks(), (*ir.Block).AddressTaken)
}

// shape is what copying needs to know about a loop, in a form that outlives edits.
type shape struct {
	preheader, header, latch *ir.Block
	blocks                   []*ir.Block
	// exitEdges has the source and target of each edge that leaves the loop.
	exitEdges [][2]*ir.Block
}

func shapeOf(l *loops.Loop) shape {
	s := shape{preheader: l.Preheader(), header: l.Header(), latch: l.Latch(), blocks: l.Blocks()}
	for _, b := range s.blocks {
		for succ := range b.Succs {
			if !l.Contains(succ) {
				s.exitEdges = append(s.exitEdges, [2]*ir.Block{b, succ})
			}
		}
	}
	return s
}

// copyIteration copies the loop's blocks before another block. The copy's header has no phis: it takes the values that start gives.
// Its latch still leads to its own header.
func (s *shape) copyIteration(suffix string, before *ir.Block, start func(phi *ir.Instr) ir.Value) (edit.Mapping, []*ir.Block) {
	copied := edit.Mapping{}
	blocks := copied.CloneBlocks(s.blocks, suffix, s.header.Func(), before)
	edit.RenewScopes(blocks)
	for phi := range s.header.Phis {
		v := start(phi)
		copied[phi].(*ir.Instr).ReplaceAndErase(v)
		copied[phi] = v
	}
	for _, edge := range s.exitEdges {
		for phi := range edge[1].Phis {
			phi.AddIncoming(copied.Value(phi.IncomingFor(edge[0])), copied.Block(edge[0]))
		}
	}
	return copied, blocks
}

// disable marks a loop as unrolled enough.
func disable(l *loops.Loop) {
	c := l.Func().Context()
	l.ReplaceOptions(optionPrefix, c.Tuple(c.MDString(optionPrefix+"disable")))
}
