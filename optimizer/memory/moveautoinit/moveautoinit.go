// Package moveautoinit sinks the stores that a compiler adds to initialize local variables, as with clang's
// -ftrivial-auto-var-init, from the entry block to the block that dominates all their uses. Paths that never use the
// variable then do not pay for it.
//
//	entry: store 0, x !auto-init; br c, use, out          entry: br c, use, out
//	use:   call f(x)                                =>    use:   store 0, x; call f(x)
//
// The move is legal if the new block comes before every access to the variable, so that none misses the value; runs
// at most once, so that no later value is overwritten; and lies within the variable's lifetime.
package moveautoinit

import (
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
				if b := destination(aa, in, loc); b != nil {
					moves, targets[in] = append(moves, in), b
				}
			}
		}
		// No two of these overlap: the later would be an access that holds the earlier in the entry block.
		for _, in := range slices.Backward(moves) {
			in.MoveBefore(targets[in].InsertionPoint())
		}
	}
}

// initialized returns the stack memory that an instruction annotated as "auto-init" fills with a value. For any
// other instruction, the location has no pointer.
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
	case in.IsMemIntrinsic() && writesSameBytesAnywhere(in):
		loc = alias.ArgLocation(in, 0)
	}
	if loc.Ptr == nil || match.Opcode(facts.UnderlyingObject(loc.Ptr)) != ir.OpAlloca {
		return alias.Location{}
	}
	return loc
}

// writesSameBytesAnywhere reports whether a memory intrinsic is a memset, or a copy of a constant global.
func writesSameBytesAnywhere(call *ir.Instr) bool {
	if isMemset := !call.Arg(1).Type().IsPtr(); isMemset {
		return true
	}
	global, ok := facts.UnderlyingObject(call.Arg(1)).(*ir.Variable)
	return ok && global.IsConstant()
}

// destination returns the block to whose top the initialization of a location can sink, or nil.
func destination(aa *alias.Analysis, init *ir.Instr, loc alias.Location) *ir.Block {
	accesses, ends := firstAccesses(aa, init, loc)
	if len(accesses) == 0 {
		return nil
	}
	target := outsideCycles(commonDominator(accesses))
	if target == nil || target.IsEntry() {
		return nil
	}
	// A store to a dead object is undefined. An end in the target itself comes after the store.
	diesOnTheWay := func(end *ir.Block) bool { return end != target && reach.Of(init.Func()).Block(end, target) }
	if slices.ContainsFunc(ends, diesOnTheWay) {
		return nil
	}
	return target
}

// firstAccesses follows each path from an initialization to the first access to its location. It returns the blocks
// of those accesses, and of each lifetime.end of the location that it has passed; or nothing if there is too much to
// look at. A lifetime.end is no access: it does not need the value.
func firstAccesses(aa *alias.Analysis, init *ir.Instr, loc alias.Location) (accesses, ends []*ir.Block) {
	seen, budget := map[*ir.Block]bool{}, maxAccesses
	work := []*ir.Instr{init.Next()}
paths:
	for len(work) > 0 {
		start := work[len(work)-1]
		work = work[:len(work)-1]
		b := start.Block()
		for in := start; in != nil; in = in.Next() {
			switch {
			case !in.MayAccessMemory():
			case in.Intrinsic() == intrinsic.LifetimeEnd:
				if aa.ModRef(in, loc) != ir.NoAccess {
					ends = append(ends, b)
				}
			case budget == 0:
				return nil, nil
			default:
				budget--
				// After a release, another thread may read the value.
				if aa.StopsWrite(in, loc) || aa.Publishes(in, loc) {
					accesses = append(accesses, b)
					continue paths
				}
			}
		}
		for succ := range b.Succs {
			if !seen[succ] {
				seen[succ], work = true, append(work, succ.First())
			}
		}
	}
	return accesses, ends
}

// commonDominator returns the nearest block that dominates each of one or more blocks.
func commonDominator(blocks []*ir.Block) *ir.Block {
	common := blocks[0]
	for _, b := range blocks[1:] {
		common = dom.Of(b.Func()).Common(common, b)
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
