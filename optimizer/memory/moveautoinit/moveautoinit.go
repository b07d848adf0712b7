// Package moveautoinit sinks the stores that a compiler adds to initialize local variables, as with clang's
// -ftrivial-auto-var-init, from the entry block to the block that dominates all their uses. Paths that never use the
// variable then do not pay for it.
//
//	entry: store 0, x !auto-init; br c, use, out          entry: br c, use, out
//	use:   call f(x)                                =>    use:   store 0, x; call f(x)
package moveautoinit

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// maxAccesses bounds the accesses that are looked at for one store.
const maxAccesses = 128

// New returns the move-auto-init pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		aa := alias.New(f)
		var moves []*ir.Instr
		targets := map[*ir.Instr]*ir.Block{}
		for in := range f.Entry().Instrs {
			if loc := initialized(in); loc.Ptr != nil {
				run.Poll()
				if b := outsideCycles(usersDominator(aa, in, loc)); b != nil && !b.IsEntry() {
					moves, targets[in] = append(moves, in), b
				}
			}
		}
		for _, in := range slices.Backward(moves) {
			in.MoveBefore(targets[in].InsertionPoint())
		}
	}
}

// initialized returns the stack memory that an instruction annotated as "auto-init" fills with a value.
func initialized(in *ir.Instr) (loc alias.Location) {
	notes := in.Metadata(ir.MDAnnotation)
	if notes == nil || !slices.Contains(notes.Operands(), ir.Metadata(in.Context().MDString("auto-init"))) {
		return loc
	}
	if in.IsVolatile() || !edit.CanMove(in) {
		return loc
	}
	switch {
	case in.Is(ir.OpStore) && in.IsSimple():
		loc = alias.LocationOf(in)
	case in.IsMemIntrinsic() && (!in.Arg(1).Type().IsPtr() || copiesConstant(in)):
		loc = alias.ArgLocation(in, 0)
	}
	if loc.Ptr == nil || match.Opcode(facts.UnderlyingObject(loc.Ptr)) != ir.OpAlloca {
		return alias.Location{}
	}
	return loc
}

// copiesConstant reports whether a memcpy reads a constant global, which is the same wherever the copy runs.
func copiesConstant(call *ir.Instr) bool {
	global, ok := facts.UnderlyingObject(call.Arg(1)).(*ir.Variable)
	return ok && global.IsConstant()
}

// usersDominator returns the block that dominates the first access to a location on each path from its
// initialization, or nil.
func usersDominator(aa *alias.Analysis, init *ir.Instr, loc alias.Location) (common *ir.Block) {
	tree, seen, budget := dom.Of(init.Func()), map[*ir.Block]bool{}, maxAccesses
	for work := []*ir.Instr{init.Next()}; len(work) > 0; {
		in := work[len(work)-1]
		b := in.Block()
		for work = work[:len(work)-1]; in != nil; in = in.Next() {
			if !in.MayAccessMemory() || in.Intrinsic() == intrinsic.LifetimeEnd {
				continue
			}
			if budget--; budget < 0 {
				return nil
			}
			if aa.ModRef(in, loc) != ir.NoAccess || aa.Publishes(in, loc) {
				common = tree.Common(cmp.Or(common, b), b)
				break
			}
		}
		for succ := range b.Succs {
			if in == nil && !seen[succ] {
				seen[succ], work = true, append(work, succ.First())
			}
		}
	}
	return common
}

// outsideCycles returns the nearest dominator of b that runs at most once and can take an instruction.
func outsideCycles(b *ir.Block) *ir.Block {
	for b != nil && (reach.Of(b.Func()).InCycle(b) || b.InsertionPoint() == nil) {
		b = dom.Of(b.Func()).Idom(b)
	}
	return b
}
