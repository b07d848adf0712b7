// Package unroll is loop unrolling and peeling.
//
//	full      for i < 3: f(i)    =>  f(0); f(1); f(2)
//	partial   for i < n: f(i)    =>  for i + 1 < n: f(i); f(i + 1), and a remainder loop
//	peeling   for i < n: f(i)    =>  f(0); for 1 <= i < n: f(i)
//
// Given the parameters of settings.go, budget.go says how far a loop may grow, and plan.go chooses within that, with
// rehearse.go to estimate what folds in the copies. The sizes are on the scale of LLVM's thresholds. repeat.go,
// remainder.go and peel.go make the copies. Every copy starts with all the exit tests, so copying is right for any
// loop; a test is then removed only where scalar evolution shows that it cannot leave.
package unroll

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/loopform"
	"github.com/lithe/lithe/optimizer/loop/internal/body"
	"github.com/lithe/lithe/optimizer/pass"
)

const optionPrefix = "llvm.loop.unroll."

// NewFull returns the loop-unroll-full pass, which only removes loops and peels them.
func NewFull(params *pass.Params) pass.Loop {
	s := commonSettings(params)
	s.onlyFull = true
	never := overridden(false, true)
	s.partial, s.runtime, s.upperBound = never, never, never
	return func(unit *pass.LoopUnit) { s.apply(unit.Loop(), unit.Run) }
}

// New returns the loop-unroll pass.
func New(params *pass.Params) pass.Function {
	s := commonSettings(params)
	s.declarePartial(params)
	return func(f *ir.Function, run *pass.Run) {
		loopform.Canonicalize(f, run)
		loopform.CloseAll(f, run)
		var headers []*ir.Block
		for _, l := range loops.Of(f).Postorder() {
			headers = append(headers, l.Header())
		}
		for _, header := range headers {
			if l := loops.Of(f).HeadedBy(header); l != nil {
				run.Poll()
				loopform.Keep(l, run.NoShortcuts, func() { s.apply(l, run) })
			}
		}
	}
}

func (s *settings) apply(l *loops.Loop, run *pass.Run) {
	if l.Enabled(optionPrefix + "disable") {
		return
	}
	var p plan
	if canRepeat(l) {
		p = s.plan(l)
	}
	at := l.Header().Last()
	switch {
	case p.peel > 0:
		run.Remark(pass.Passed, at, "Peeled", "peeled loop by {PeelCount} iterations", strconv.Itoa(p.peel))
		peel(l, p.peel, !s.onlyFull, run)
	case p.count > 0 && (!s.onlyFull || p.complete):
		p.repeat(l, run)
	case !s.onlyFull && pragmaOf(l).isRequest():
		run.Remark(pass.Missed, at, "NotUnrolledAsDirected", "unable to unroll loop as directed by unroll pragma")
	}
}

// canRepeat reports whether copies of the loop's body can be chained.
func canRepeat(l *loops.Loop) bool {
	if !l.IsSimplified() {
		return false
	}
	if branch := l.Latch().Last(); !branch.Is(ir.OpBr) || branch.IsCondBr() && !l.IsRotated() {
		return false
	}
	// A convergent call may be repeated: the lanes that met in an iteration meet in its copy. A convergence token
	// counts the iterations, and a loop can hold only one that does.
	isUnique := func(in *ir.Instr) bool { return edit.MustBeUnique(in) || in.Type().IsToken() && in.IsConvergent() }
	return !body.Has(l.Blocks(), isUnique) && !body.LeaksToken(l) &&
		!slices.ContainsFunc(l.Blocks(), (*ir.Block).AddressTaken)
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

// copyIteration copies the loop's blocks before another block. The copy's header has no phis: it takes the values
// that start gives. Its latch still leads to its own header.
func (s *shape) copyIteration(
	suffix string, before *ir.Block, start func(phi *ir.Instr) ir.Value,
) (edit.Mapping, []*ir.Block) {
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
