package uniformity

import (
	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/target"
)

// spreader carries divergence from its sources to a fixed point, breadth first, so that each cause is a nearest one.
type spreader struct {
	*Info
	f       *ir.Function
	machine target.Target
	queue   []ir.Local
	paths   *pathFinder
	joined  map[meeting]bool
}

// meeting is a block at which lanes arrive by different edges: any edges, or those that leave a cycle.
type meeting struct {
	block *ir.Block
	from  *cycles.Cycle
}

func compute(f *ir.Function) *Info {
	info, machine := &Info{stamp: f.Stamp()}, target.Of(f)
	if !machine.HasDivergence(f) {
		return info
	}
	info.cycles = cycles.Of(f)
	info.classes, info.causes = make([]target.Class, f.NumValueIDs()), make([]Cause, f.NumValueIDs())
	info.exits, info.assumed = make([]*ir.Instr, len(info.cycles.All())), make([]bool, len(info.cycles.All()))
	s := &spreader{Info: info, f: f, machine: machine, joined: map[meeting]bool{}}
	for _, arg := range f.Args() {
		s.classify(arg)
	}
	for in := range f.Instrs {
		s.classify(in)
	}
	s.forwardLaneMasks()
	for next := 0; next < len(s.queue); next++ {
		v := s.queue[next]
		s.reachUsers(v)
		if in, ok := v.(*ir.Instr); ok && in.NumSuccs() > 1 && s.cycles.Position(in.Block()) >= 0 {
			s.followBranch(in)
		}
	}
	return info
}

func (s *spreader) classify(v ir.Local) {
	s.classes[v.ID()] = s.machine.Classify(v)
	if s.classes[v.ID()] == target.Divergent {
		s.force(v, Cause{Reason: Source})
	}
}

// forwardLaneMasks gives the class of a lane mask to each phi that can yield nothing but that one mask.
func (s *spreader) forwardLaneMasks() {
	origins := map[ir.Value]ir.Value{}
	for _, b := range s.cycles.Order() {
		for phi := range b.Phis {
			if mask, sole := soleValue(phi, nil, origins); sole && s.isLaneMask(mask) {
				origins[phi], s.classes[phi.ID()] = mask, target.LaneMask
			}
		}
	}
}

// soleValue returns the one thing that a phi's entries stand for, apart from itself, undef and poison. That may be nil.
// With a cycle, only the entries from its blocks count.
func soleValue(phi *ir.Instr, from *cycles.Cycle, origins map[ir.Value]ir.Value) (value ir.Value, sole bool) {
	for pred, v := range phi.Incoming {
		isItself, comesFromElsewhere := from == nil && v == ir.Value(phi), from != nil && !from.Contains(pred)
		if isItself || comesFromElsewhere || ir.IsUndefOrPoison(v) {
			continue
		}
		if origin, ok := origins[v]; ok {
			v = origin
		}
		if value != nil && v != value {
			return nil, false
		}
		value = v
	}
	return value, true
}

// force makes v divergent, whatever its class.
func (s *spreader) force(v ir.Local, cause Cause) {
	if s.causes[v.ID()].Reason == NotDivergent {
		s.causes[v.ID()] = cause
		s.queue = append(s.queue, v)
	}
}

// mark makes in divergent, unless the target knows better.
func (s *spreader) mark(in *ir.Instr, cause Cause) {
	if s.classes[in.ID()] == target.FollowsOperands {
		s.force(in, cause)
	}
}

// markUser is mark for an instruction with a divergent operand.
func (s *spreader) markUser(user *ir.Instr, cause Cause) {
	if s.causes[user.ID()].Reason == NotDivergent && !s.machine.StaysUniform(user, s.IsDivergentUse) {
		s.mark(user, cause)
	}
}

func (s *spreader) reachUsers(v ir.Local) {
	for user := range ir.Users(v) {
		s.markUser(user, Cause{Reason: Operand, From: v})
	}
}

// followBranch marks what depends on which way lanes have gone at a divergent branch.
func (s *spreader) followBranch(branch *ir.Instr) {
	if s.paths == nil {
		s.paths = newPathFinder(s.f, s.cycles)
	}
	b := branch.Block()
	tangle := s.largeTangleAround(b)
	if tangle != nil && s.paths.scattered[tangle.Index()] {
		return // Everything in it, and every way out of it, is divergent already.
	}
	var joins, exits []*ir.Block
	if tangle != nil {
		joins, exits = s.paths.scatter(tangle)
	} else {
		joins, exits = s.paths.follow(b)
	}
	for _, join := range joins {
		if c := s.cycleOutOfStep(b, join); c != nil {
			s.assumeDivergent(c, branch)
		} else {
			s.markPhis(meeting{block: join}, branch)
		}
	}
	for _, exit := range exits {
		left := s.cycles.Innermost(b).OutermostWithout(exit)
		s.markPhis(meeting{exit, left}, branch)
		s.leaveAtDifferentTimes(left, branch)
	}
}

// largeTangleAround returns the outermost irreducible cycle around b, if lanes are out of step in it and it is too
// large for following each of its branches.
func (s *spreader) largeTangleAround(b *ir.Block) (tangle *cycles.Cycle) {
	for c := s.cycles.Innermost(b); c != nil; c = c.Parent() {
		if !c.IsReducible() {
			tangle = c
		}
	}
	if tangle == nil || !s.assumed[tangle.Index()] || len(tangle.Blocks()) <= maxExactBlocks {
		return nil
	}
	return tangle
}

// markPhis marks the phis that tell apart the edges by which lanes arrive.
func (s *spreader) markPhis(at meeting, branch *ir.Instr) {
	if s.joined[at] {
		return
	}
	s.joined[at] = true
	for phi := range at.block.Phis {
		if _, sole := soleValue(phi, at.from, nil); !sole {
			s.mark(phi, Cause{Reason: Join, From: branch})
		}
	}
}

// leaveAtDifferentTimes records temporal divergence: after c, each lane has the values of its own last iteration.
func (s *spreader) leaveAtDifferentTimes(c *cycles.Cycle, branch *ir.Instr) {
	if s.exits[c.Index()] != nil {
		return
	}
	s.exits[c.Index()] = branch
	for _, use := range s.EscapingUses(c) {
		def := use.Value().(*ir.Instr)
		cause := Cause{Reason: CycleExit, From: branch, Carried: def, Cycle: c}
		if def.Type().IsToken() {
			// A token from inside makes its user run once for each iteration, so even a ballot differs.
			s.force(use.User(), cause)
		} else {
			s.markUser(use.User(), cause)
		}
	}
}

// cycleOutOfStep returns the largest cycle whose iterations, for lanes that part at b and meet at join,
// depend on which entry is taken as the header. It returns nil if there is none.
func (s *spreader) cycleOutOfStep(b, join *ir.Block) *cycles.Cycle {
	shared := s.cycles.Innermost(join)
	entered := shared.OutermostWithout(b)
	if entered != nil {
		shared = entered.Parent()
	}
	if shared != nil && !shared.IsReducible() {
		if tree := dom.Of(s.f); !tree.StrictlyDominates(b, join) {
			var widest *cycles.Cycle
			for c := shared; c != nil && !tree.StrictlyDominates(c.Header(), join); c = c.Parent() {
				widest = c
			}
			if widest != nil {
				return widest
			}
		}
	}
	if entered != nil && !entered.IsReducible() {
		return entered
	}
	return nil
}

// assumeDivergent marks all of a cycle in which lanes that run one instruction together may be in different iterations.
func (s *spreader) assumeDivergent(c *cycles.Cycle, branch *ir.Instr) {
	for around := c; around != nil; around = around.Parent() {
		if s.assumed[around.Index()] {
			return
		}
	}
	s.assumed[c.Index()] = true
	for _, b := range c.Blocks() {
		for in := range b.Instrs {
			if !in.IsTerminator() || !in.Type().IsVoid() {
				s.mark(in, Cause{Reason: Irreducible, From: branch, Cycle: c})
			}
		}
	}
}
