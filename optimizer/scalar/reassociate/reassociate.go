// Package reassociate regroups chains of one associative and commutative operation, so that constants fold, equal
// terms cancel, and operands that are known early are combined first, where CSE and LICM can find them. On a
// divergent target, uniform operands are combined first.
//
//	4 + (x + 5)            =>  x + 9
//	(u1 + d1) + (u2 + d2)  =>  ((u1 + u2) + d1) + d2
//
// It follows the global reassociation of Briggs and Cooper, "Effective Partial Redundancy Elimination". Each value
// has a rank, which says how late it is known (order.go). Subtractions and shifts become sums and products
// (canonical.go, negate.go). A tree of one operation is flattened into its leaves (tree.go), which are sorted by
// rank and simplified (simplify.go, sum.go, xor.go); then the tree is built again from its old nodes.
//
// Integer arithmetic wraps, so any grouping gives the same result, but nsw and nuw speak of one grouping: see
// keepWrapFlags. Floating-point operations take part only with reassoc and nsz, and those that change lose nnan and
// ninf: see [edit.Regrouped].
package reassociate

import (
	"github.com/lithe/lithe/analysis/uniformity"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

type reassociator struct {
	f     *ir.Function
	ranks *ranks
	pairs map[pair]int
	// again holds the instructions to look at once more, or to erase if they are dead.
	again  []*ir.Instr
	queued map[*ir.Instr]bool
	// lanes is nil unless the target has divergence. It knows the values with IDs below knownIDs.
	lanes    *uniformity.Info
	knownIDs int
}

// New returns the reassociate pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		blocks := f.ReversePostorder()
		r := &reassociator{
			f:        f,
			ranks:    rankValues(f, blocks),
			pairs:    countPairs(blocks),
			queued:   map[*ir.Instr]bool{},
			knownIDs: f.NumValueIDs(),
		}
		if target.Of(f).HasDivergence(f) {
			// Control flow stays as it is, and the answers only choose among equal orders.
			r.lanes = uniformity.Of(f).Snapshot()
		}
		for _, b := range blocks {
			for in := b.First(); in != nil; {
				next := in.Next()
				if edit.IsDead(in) {
					r.erase(in)
				} else {
					r.visit(in)
					next = in.Next()
				}
				in = next
			}
			r.drain(run)
		}
	}
}

func (r *reassociator) revisit(v ir.Value) {
	if in := match.Instr(v); in != nil && !r.queued[in] {
		r.queued[in] = true
		r.again = append(r.again, in)
	}
}

func (r *reassociator) drain(run *pass.Run) {
	// Dead code goes first: its uses would make inner nodes look shared.
	for _, in := range r.again {
		if !in.Erased() {
			edit.EraseIfDead(in)
		}
	}
	// A tree is visited a few times for each of its leaves, unless two forms keep replacing each other.
	const visitsPerInstr = 1000
	for next, most := 0, visitsPerInstr*r.f.NumInstrs(); next < len(r.again); next++ {
		if run.Poll(); next == most {
			run.Unsettled("rules undo each other")
			clear(r.queued)
			break
		}
		in := r.again[next]
		delete(r.queued, in)
		switch {
		case in.Erased():
		case edit.IsDead(in):
			r.erase(in)
		default:
			r.visit(in)
		}
	}
	r.again = r.again[:0]
}

// erase erases a dead instruction and queues the roots of the trees that it used, which may have grown.
func (r *reassociator) erase(in *ir.Instr) {
	operands := in.OperandList()
	edit.Erase(in)
	for _, v := range operands {
		if node := match.Instr(v); node != nil && r.ranks.isReachable(node.Block()) {
			if root := r.rootAbove(node); r.ranks.has(root) {
				r.revisit(root)
			}
		}
	}
}

// rootAbove follows a chain of one operation upwards. Only a phi or unreachable code could lead round in a circle.
func (r *reassociator) rootAbove(node *ir.Instr) *ir.Instr {
	for !node.IsPhi() && node.HasOneUse() {
		user := node.SoleUser()
		if !user.Is(node.Op()) || !r.ranks.isReachable(user.Block()) {
			break
		}
		node = user
	}
	return node
}

func (r *reassociator) visit(in *ir.Instr) {
	if !in.Op().IsBinary() && !in.Is(ir.OpFNeg) || !r.ranks.isReachable(in.Block()) {
		return
	}
	in = r.shiftToMultiply(in)
	if in.IsCommutative() {
		r.orderOperands(in)
	}
	in = r.liftNegativeConstants(in)
	if in.IsFloatOp() && !in.Has(regroupable) {
		return
	}
	if in.Type().Scalar().IsBool() {
		return // The order of boolean operations often reflects which test is cheapest or likeliest.
	}
	if in = r.removeSubtraction(r.orToAdd(in)); !in.IsAssociative() {
		return
	}
	if in.HasOneUse() {
		user := in.SoleUser()
		if user.Is(in.Op()) { // Only roots are regrouped, or the work would be quadratic.
			if user.Block() == in.Block() {
				r.revisit(user)
			}
			return
		}
		if ops := opsFor(in.Type()); in.Is(ops.add) && user.Is(ops.sub) {
			return // It becomes an inner node when the subtraction is broken up.
		}
	}
	r.regroup(in)
}

// orderOperands puts the earlier operand first, and a constant last.
func (r *reassociator) orderOperands(in *ir.Instr) {
	x, y := in.Operand(0), in.Operand(1)
	if x != y && !ir.IsConstant(y) && (ir.IsConstant(x) || r.ranks.of(y) < r.ranks.of(x)) {
		in.SwapOperands()
	}
}

func (r *reassociator) regroup(root *ir.Instr) {
	t := r.flatten(root)
	r.sortByRank(t.leaves)
	if whole := r.simplify(t); whole != nil {
		if in := match.Instr(whole); in != nil && !r.isKnown(in) && root.Loc() != nil {
			in.SetLoc(root.Loc())
		}
		root.ReplaceAllUsesWith(whole)
		r.revisit(root)
		return
	}
	t.exposeNegation()
	if !r.groupUniform(t) {
		r.groupCommonPair(t)
	}
	r.rebuild(t)
}

// isKnown reports whether in was there before the pass started.
func (r *reassociator) isKnown(in *ir.Instr) bool { return in.ID() < r.knownIDs }
