// Package uniformity is divergence analysis: it finds the values and branches that can differ between the lanes of a
// wave.
//
//	%id = call @llvm.amdgcn.workitem.id.x()     divergent: a source
//	%c  = icmp ult %id, %n                      divergent: data dependence
//	br %c, then, join
//	join: %r = phi [1, then], [2, entry]        divergent: sync dependence, although both values are constants
//
// Everything starts as uniform, and divergence spreads from the target's sources to a fixed point (spread.go). Where
// the paths from a branch meet again is found by propagating labels in topological order, after Rosemann, Moll and
// Hack, "An Abstract Interpretation for SPMD Divergence on Reducible Control Flow Graphs" (POPL 2021). Irreducible
// cycles follow LLVM's "Convergence and Uniformity". docs/uniformity.md describes the model.
package uniformity

import (
	"slices"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/target"
)

// Info is the uniformity of one function. A query panics once the function has been edited.
// To edit and ask in turns, collect the answers first, or take a [Info.Snapshot].
type Info struct {
	stamp ir.Stamp
	// The rest is nil if the function has no divergence.
	cycles  *cycles.Info
	classes []target.Class // by value ID
	causes  []Cause        // by value ID
	exits   []*ir.Instr    // by cycle index: the branch that makes lanes leave at different times
	assumed []bool         // by cycle index
}

// Reason is the last step by which divergence reaches a value.
type Reason uint8

// The reasons.
const (
	// NotDivergent is the reason of a uniform value.
	NotDivergent Reason = iota
	// Source means that the target calls the value divergent.
	Source
	// Operand means that the operand From is divergent.
	Operand
	// Join means that paths from the divergent branch From meet at the phi.
	Join
	// CycleExit means that the operand Carried comes from a Cycle that lanes leave at different times, because of the
	// branch From.
	CycleExit
	// Irreducible means that lanes need not run Cycle in step, because the branch From sends them in by different
	// entries.
	Irreducible
)

// Cause says why a value is divergent. Following From leads to a [Source] in the fewest steps.
type Cause struct {
	Reason  Reason
	From    ir.Local
	Carried *ir.Instr
	Cycle   *cycles.Cycle
}

// Of returns the uniformity of a function that has a body. Without divergence in the target, everything is uniform.
func Of(f *ir.Function) *Info { return ir.Cached(f, compute) }

func (u *Info) check() { u.stamp.Check("uniformity") }

// Snapshot returns answers that go on describing the function as it is now, as long as its control flow stays.
// It knows no newer value. The caller must show why the old answers still serve.
func (u *Info) Snapshot() *Info {
	u.check()
	snapshot := *u
	snapshot.stamp = ir.Stamp{}
	return &snapshot
}

// HasDivergence reports whether anything in the function is divergent.
func (u *Info) HasDivergence() bool {
	u.check()
	return slices.ContainsFunc(u.causes, func(c Cause) bool { return c.Reason != NotDivergent })
}

// Why returns the cause of v's divergence.
func (u *Info) Why(v ir.Value) Cause {
	u.check()
	if u.causes != nil {
		switch v := v.(type) {
		case *ir.Instr:
			return u.causes[v.ID()]
		case *ir.Arg:
			return u.causes[v.ID()]
		}
	}
	return Cause{}
}

// IsDivergent reports whether lanes that compute v together can get different values. For an instruction without
// a result it reports whether they can do different things. A pass that looks at an operand wants
// [Info.IsDivergentUse].
func (u *Info) IsDivergent(v ir.Value) bool { return u.Why(v).Reason != NotDivergent }

// IsDivergentUse reports whether an operand can differ between the lanes that run its user together.
func (u *Info) IsDivergentUse(use *ir.Use) bool {
	return u.IsDivergentAt(use.Value(), use.User().Block())
}

// IsDivergentAt reports whether v would be divergent as an operand of an instruction in b.
func (u *Info) IsDivergentAt(v ir.Value, b *ir.Block) bool {
	return u.WhyAt(v, b).Reason != NotDivergent
}

// WhyAt returns the cause by which v, as an operand, would make an instruction in b divergent.
func (u *Info) WhyAt(v ir.Value, b *ir.Block) Cause {
	if u.IsDivergent(v) {
		return Cause{Reason: Operand, From: v.(ir.Local)}
	}
	def, ok := v.(*ir.Instr)
	if !ok || u.causes == nil || u.classes[def.ID()] == target.LaneMask {
		return Cause{}
	}
	for c := u.cycles.Innermost(def.Block()); c != nil && !c.Contains(b); c = c.Parent() {
		if exit := u.exits[c.Index()]; exit != nil {
			return Cause{Reason: CycleExit, From: exit, Carried: def, Cycle: c}
		}
	}
	return Cause{}
}

// HasDivergentBranch reports whether lanes can leave b in different ways.
func (u *Info) HasDivergentBranch(b *ir.Block) bool { return u.IsDivergent(b.Last()) }

// isLaneMask reports whether v is a [target.LaneMask], or a phi that forwards one.
func (u *Info) isLaneMask(v ir.Value) bool {
	u.check()
	in, ok := v.(*ir.Instr)
	return ok && u.classes != nil && u.classes[in.ID()] == target.LaneMask
}

// HasDivergentExit reports whether lanes can leave c in different iterations. Of the cycles that one edge leaves,
// only the outermost counts: the lanes that stay behind are still in step.
func (u *Info) HasDivergentExit(c *cycles.Cycle) bool {
	u.check()
	return u.exits != nil && u.exits[c.Index()] != nil
}

// IsAssumedDivergent reports whether c is an irreducible cycle, or one around such a cycle, in which lanes need not be
// in step.
func (u *Info) IsAssumedDivergent(c *cycles.Cycle) bool {
	u.check()
	return u.assumed != nil && u.assumed[c.Index()]
}

// EscapingUses returns the uses outside c of values from inside, other than lane masks.
// If c has a divergent exit, each lane brings to them the value of its own last iteration.
func (u *Info) EscapingUses(c *cycles.Cycle) []*ir.Use {
	var uses []*ir.Use
	for _, b := range c.Blocks() {
		for in := range b.Instrs {
			if u.isLaneMask(in) {
				continue
			}
			for use := range in.Uses() {
				if !c.Contains(use.User().Block()) {
					uses = append(uses, use)
				}
			}
		}
	}
	return uses
}
