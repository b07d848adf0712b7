package scev

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// inductionChain says how a header phi's value for the next iteration comes about. It is found from the IR
// alone, so that no expression is ever built on a guess about the phi.
type inductionChain struct {
	start, next ir.Value
	links       []link    // what is added on the way from the phi to next
	increment   *ir.Instr // next, if it is one addition to the phi
	independent bool      // next does not depend on the phi at all
}

// link adds a value, subtracts one, or adds the offset of a getelementptr.
type link struct {
	op    ir.Opcode
	value ir.Value
}

func (a *Analysis) describePhi(phi *ir.Instr) *Expr {
	if v := a.forwardedValue(phi); v != nil {
		return a.Of(v)
	}
	if l := a.loopOf(phi.Block()); l != nil && l.Header() == phi.Block() {
		return a.describeInduction(phi, l)
	}
	cond, then, otherwise := a.asChoice(phi)
	if cond == nil || !a.isDefinedAbove(a.Of(then), phi.Block()) || !a.isDefinedAbove(a.Of(otherwise), phi.Block()) {
		return nil
	}
	return a.describeChoice(cond, then, otherwise)
}

// forwardedValue returns the one value, or one of the identical operations, that a phi passes on, or nil.
func (a *Analysis) forwardedValue(phi *ir.Instr) ir.Value {
	var sole ir.Value
	for _, v := range phi.Incoming {
		if v == phi || v == sole {
			continue
		}
		if sole == nil {
			sole = v
			continue
		}
		first, _ := sole.(*ir.Instr)
		other, _ := v.(*ir.Instr)
		if first == nil || other == nil || !first.Op().IsBinary() {
			return nil
		}
		if !first.SameComputation(other) || first.Flags() != other.Flags() {
			return nil
		}
	}
	if in, ok := sole.(*ir.Instr); ok && a.dom().Dominates(phi.Block(), in.Block()) {
		return nil
	}
	return sole
}

func (a *Analysis) describeInduction(phi *ir.Instr, l *loops.Loop) *Expr {
	chain := a.chainOf(phi)
	if chain == nil {
		return nil
	}
	start := a.Of(chain.start)
	if !a.IsAvailableAtEntry(start, l) {
		return nil
	}
	if chain.independent {
		return a.describeFollower(start, a.Of(chain.next), l)
	}
	step := a.Int(start.width, 0)
	for _, link := range chain.links {
		switch link.op {
		case ir.OpAdd:
			step = a.Add(step, a.Of(link.value))
		case ir.OpSub:
			step = a.Sub(step, a.Of(link.value))
		default:
			step = a.Add(step, a.gepOffset(link.value.(*ir.Instr), 0))
		}
	}
	if step.loop != l && !a.IsInvariant(step, l) {
		return nil
	}
	rec := a.rec(l, a.promisedFlags(chain.increment, step), start, step)
	if rec.IsAffineIn(l) {
		return a.withFlags(rec, a.flagsFromRanges(rec))
	}
	return rec
}

// describeFollower describes a phi that runs one iteration behind another expression, or returns nil.
func (a *Analysis) describeFollower(start, next *Expr, l *loops.Loop) *Expr {
	earlier := a.rewriteRecurrences(next, l, func(rec *Expr) *Expr {
		if !rec.IsAffine() {
			return nil
		}
		return a.Sub(rec, rec.operands[1])
	})
	if earlier == nil || a.MayTrap(earlier) {
		return nil
	}
	// In the first iteration it must have the phi's start, and be poison no more often.
	first := a.rewriteRecurrences(earlier, l, (*Expr).Start)
	if !first.Same(start) || !a.poisonSpreads(earlier, Delay{}, start) {
		return nil
	}
	return earlier
}

// promisedFlags returns the flags that a phi has from its increment, which may be nil.
func (a *Analysis) promisedFlags(increment *ir.Instr, step *Expr) Flags {
	switch {
	case increment == nil:
		return 0
	case increment.Is(ir.OpGEP):
		return NoSelfWrap.when(increment.Flags() != 0) | a.addressFlags(increment.Flags(), step)
	}
	b, _ := a.asBinary(increment)
	return b.flags
}

// incrementFlags returns the flags that a recurrence has because in, whose expression it is, increments a phi.
func (a *Analysis) incrementFlags(in *ir.Instr, rec *Expr) Flags {
	for use := range in.Uses() {
		phi := use.User()
		if !phi.IsPhi() || phi.Block() != rec.loop.Header() {
			continue
		}
		if chain := a.chainOf(phi); chain != nil && chain.increment == in {
			promised := a.promisedFlags(in, rec.operands[1])
			// They hold for the increment in the last iteration too only if poison there would be noticed.
			if promised != 0 && !in.Is(ir.OpExtractValue) && a.poisonIsFatalInLoop(in, rec.loop) {
				rec = a.withFlags(rec, promised)
			}
			// Proving more needs the loop's count, which pays where a comparison can use the result.
			if isComparedIn(in, rec.loop) {
				return a.flagsFromRanges(rec)
			}
		}
	}
	return rec.flags
}

func isComparedIn(in *ir.Instr, l *loops.Loop) bool {
	for user := range in.Users() {
		if user.Is(ir.OpICmp) && l.Contains(user.Block()) {
			return true
		}
	}
	return false
}

// chainOf returns the chain of a header phi, or nil if the phi feeds itself through more than additions.
func (a *Analysis) chainOf(phi *ir.Instr) *inductionChain {
	known := a.notesAbout(phi)
	if !known.hasChain {
		known.chain, known.hasChain = a.findChain(phi), true
	}
	return known.chain
}

func (a *Analysis) findChain(phi *ir.Instr) *inductionChain {
	l, chain := a.loopOf(phi.Block()), &inductionChain{}
	for pred, v := range phi.Incoming {
		slot := &chain.start
		if l.Contains(pred) {
			slot = &chain.next
		}
		if *slot != nil && *slot != v {
			return nil
		}
		*slot = v
	}
	search := dependenceSearch{a: a, phi: phi, loop: l}
	if chain.independent = !search.reaches(chain.next); !chain.independent && !search.follow(chain) {
		return nil
	}
	return chain
}

// maxDependences bounds the instructions that one search visits.
const maxDependences = 200

// dependenceSearch finds out which values need the expression of a phi for their own.
type dependenceSearch struct {
	a       *Analysis
	phi     *ir.Instr
	loop    *loops.Loop
	visited []*ir.Instr
}

// reaches errs towards true.
func (s *dependenceSearch) reaches(v ir.Value) bool {
	s.visited = s.visited[:0]
	return s.visit(v)
}

func (s *dependenceSearch) visit(v ir.Value) bool {
	in, ok := v.(*ir.Instr)
	switch {
	case in == s.phi || len(s.visited) > maxDependences:
		return true
	case !ok || !s.loop.Contains(in.Block()) || !looksThrough(in) || slices.Contains(s.visited, in):
		return false
	}
	s.visited = append(s.visited, in)
	for _, operand := range in.Operands {
		if s.visit(operand) {
			return true
		}
	}
	if !in.IsPhi() {
		return false
	}
	cond, _, _ := s.a.asChoice(in)
	return cond != nil && s.visit(cond)
}

// looksThrough reports whether the expressions of in's operands may be needed to describe in or its users.
func looksThrough(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpGEP, ir.OpPhi, ir.OpSelect, ir.OpICmp, ir.OpExtractValue:
		return true
	case ir.OpCall, ir.OpInvoke:
		return in.Intrinsic() != intrinsic.None || facts.ReturnedArg(in) != nil
	}
	return (in.Op().IsBinary() || in.Op().IsCast()) && Describes(in.Type())
}

// follow walks from the chain's next value back to the phi, and fills in the links.
func (s *dependenceSearch) follow(chain *inductionChain) bool {
	for v, steps := chain.next, 0; v != s.phi; steps++ {
		in, ok := v.(*ir.Instr)
		if !ok || steps > maxDependences || !s.loop.Contains(in.Block()) {
			return false
		}
		b, _ := s.a.asBinary(in)
		if b.op == ir.OpAdd && s.reaches(b.y) {
			b.x, b.y = b.y, b.x
		}
		switch {
		case in.IsPhi():
			v = s.a.forwardedValue(in)
			continue
		case (b.op == ir.OpAdd || b.op == ir.OpSub) && !s.reaches(b.y):
			v, chain.links = b.x, append(chain.links, link{b.op, b.y})
		case in.Is(ir.OpGEP) && !slices.ContainsFunc(in.OperandList()[1:], s.reaches):
			v, chain.links = in.Operand(0), append(chain.links, link{ir.OpGEP, in})
		default:
			return false
		}
		if steps == 0 && v == s.phi && b.op != ir.OpSub {
			chain.increment = in
		}
	}
	return true
}

const (
	maxHeight     = 96 // of the operations that a value between loops is described through
	crowdedLevel  = 8  // loops side by side
	crowdedHeight = 12 // replaces maxHeight in a loop that holds so many, each of which asks afresh
)

// endsLongChain reports whether in is left opaque because it ends a long chain that may run through many loops.
// Without this cut, one query could walk the whole function. It depends on the IR alone, not on where a query began.
func (a *Analysis) endsLongChain(in *ir.Instr) bool {
	switch l := a.loopOf(in.Block()); {
	case l == nil:
		return a.height(in, maxHeight) > maxHeight
	case l.NumChildren() < crowdedLevel || in.IsPhi() && in.Block() == l.Header():
		return false
	}
	return a.height(in, crowdedHeight) > crowdedHeight
}

// height returns the length of the longest chain of operands below v, or any number above limit if it exceeds that.
func (a *Analysis) height(v ir.Value, limit int) int {
	in, ok := v.(*ir.Instr)
	if !ok || !looksThrough(in) {
		return 0
	}
	known := a.notesAbout(in)
	if known.height != 0 {
		return int(known.height)
	}
	height := 1
	for i := 0; i < in.NumOperands() && height <= limit; i++ {
		if !in.IsPhi() || !a.dom().Dominates(in.Block(), in.IncomingBlock(i)) {
			height = max(height, 1+a.height(in.Operand(i), limit-1))
		}
	}
	if height <= limit {
		known.height = int32(height)
	}
	return height
}
