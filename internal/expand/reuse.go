package expand

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/internal/edit"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

const (
	maxCandidates   = 48 // instructions that are tried as the value of one expression
	maxPoisonSearch = 16
)

// existing returns an instruction that computes e and may be used before at, or nil; and those whose promises must be
// dropped for that. It looks among the users of what e is made of, so its cost does not grow with the function.
func (x *Expander) existing(e *scev.Expr, at *ir.Instr) (found *ir.Instr, promising []*ir.Instr) {
	tree := dom.Of(x.fn)
	var candidates []*ir.Instr
	consider := func(in *ir.Instr) {
		arithmetic := in.Op().IsBinary() || in.Op().IsCast() || in.IsPhi() || in.Is(ir.OpGEP) || in.Is(ir.OpSelect) || in.Intrinsic() != intrinsic.None
		if arithmetic && scev.Describes(in.Type()) && tree.Available(in, at) && !slices.Contains(candidates, in) {
			candidates = append(candidates, in)
		}
	}
	budget := 4 * maxCandidates
	considerUsers := func(v ir.Value) {
		for use := v.FirstUse(); use != nil && budget > 0; use, budget = use.Next(), budget-1 {
			consider(use.User())
		}
	}
	e.Contains(func(part *scev.Expr) bool {
		if part.Is(scev.Rec) {
			for phi := range part.Loop().Header().Phis {
				consider(phi)
			}
		} else if part.Value() != nil {
			considerUsers(part.Value())
		}
		return false
	})
	for i := 0; i < min(len(candidates), maxCandidates); i++ {
		in := candidates[i]
		if l := x.loopOf(in); in.Type() == e.Type() && (l == nil || l.Contains(at.Block()) || l == e.Loop()) && x.SE.Of(in).Same(e) {
			if promising, ok := PoisonBeyond(in, e); ok {
				return in, promising
			}
		}
		considerUsers(in)
	}
	return nil, nil
}

// PoisonBeyond returns the instructions whose flags could make v poison where its expression e is not.
// It fails if dropping flags cannot make up the difference.
func PoisonBeyond(v *ir.Instr, e *scev.Expr) (promising []*ir.Instr, ok bool) {
	visited := []ir.Value{v}
	for i := 0; i < len(visited); i++ {
		if e.IsPoisonIf(visited[i]) || facts.In(v.Func()).NotPoison(visited[i]) || facts.UndefinedIfPoison(visited[i]) {
			continue
		}
		in, isInstr := visited[i].(*ir.Instr)
		// Without its flag a disjoint or is no longer a sum.
		if !isInstr || len(visited) > maxPoisonSearch || in.Has(ir.Disjoint) || facts.CanCreatePoison(in, false) {
			return nil, false
		}
		if edit.HasPoisonPromises(in) {
			promising = append(promising, in)
		}
		for _, operand := range in.Operands {
			if !slices.Contains(visited, operand) {
				visited = append(visited, operand)
			}
		}
	}
	return promising, true
}

// Weaken drops the promises of instructions, except those that can be proved without them.
func (x *Expander) Weaken(promising ...*ir.Instr) {
	if len(promising) == 0 {
		return
	}
	old := make([]ir.Flags, len(promising))
	for i, in := range promising {
		old[i] = in.Flags()
		x.weakened[in] |= in.Flags()
		edit.DropPoisonPromises(in)
	}
	x.SE.Forget()
	for i, in := range promising {
		proven := x.SE.ProvenFlags(in)
		if in.Is(ir.OpZExt) && x.SE.IsKnownAt(in, ir.IntSGE, x.SE.Of(in.Operand(0)), x.SE.Of(ir.Zero(in.Operand(0).Type()))) {
			proven = ir.NonNeg
		}
		in.AddFlags(proven & old[i])
	}
}

func (x *Expander) reuse(e *scev.Expr, at *ir.Instr) ir.Value {
	found, promising := x.existing(e, at)
	if found == nil {
		return nil
	}
	x.Weaken(promising...)
	return x.borrow(found)
}
