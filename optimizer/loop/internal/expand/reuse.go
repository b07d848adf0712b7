package expand

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/scev"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

const (
	maxCandidates   = 48 // instructions that are tried as the value of one expression
	maxPoisonSearch = 16
)

// existing returns an instruction that computes e and may be used before at once it is weakened, or nil.
// It looks among the users of what e is made of, so its cost does not grow with the function.
func (x *Expander) existing(e *scev.Expr, at *ir.Instr) *ir.Instr {
	tree := dom.Of(x.fn)
	var candidates []*ir.Instr
	consider := func(in *ir.Instr) {
		if isArithmetic(in) && scev.Describes(in.Type()) && tree.Available(in, at) && !slices.Contains(candidates, in) {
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
				if budget--; budget < 0 {
					break
				}
				consider(phi)
			}
		} else if part.Value() != nil {
			considerUsers(part.Value())
		}
		return false
	})
	for i := 0; i < min(len(candidates), maxCandidates); i++ {
		in := candidates[i]
		// A value from another loop would have to be led out of it, and would keep it alive.
		l := x.loopOf(in)
		isInReach := l == nil || l.Contains(at.Block()) || l == e.Loop()
		if in.Type() == e.Type() && isInReach && x.SE.Of(in).Same(e) {
			if _, ok := poisonBeyond(in, e); ok && !x.SE.ReadsUndefTwice(in) {
				return in
			}
		}
		considerUsers(in)
	}
	return nil
}

// isArithmetic reports whether scalar evolution may see through in.
func isArithmetic(in *ir.Instr) bool {
	switch op := in.Op(); op {
	case ir.OpPhi, ir.OpGEP, ir.OpSelect:
		return true
	default:
		return op.IsBinary() || op.IsCast() || in.Intrinsic() != intrinsic.None
	}
}

// poisonBeyond returns the instructions whose flags could make v poison where its expression e is not.
// It fails if dropping flags cannot make up the difference.
func poisonBeyond(v *ir.Instr, e *scev.Expr) (promising []*ir.Instr, ok bool) {
	type source struct {
		value ir.Value
		delay scev.Delay // with which its poison reaches v
	}
	visited, neverPoison := []source{{value: v}}, facts.In(v.Func()).NotPoison
	for i := 0; i < len(visited); i++ {
		value, delay := visited[i].value, visited[i].delay
		if e.IsPoisonIf(value, delay) || neverPoison(value) || facts.UndefinedIfPoison(value) {
			continue
		}
		in, isInstr := value.(*ir.Instr)
		// Without its flag a disjoint or is no longer a sum.
		if !isInstr || len(visited) > maxPoisonSearch || in.Has(ir.Disjoint) || facts.CanCreatePoison(in, false) {
			return nil, false
		}
		if edit.HasPoisonPromises(in) && !slices.Contains(promising, in) {
			promising = append(promising, in)
		}
		for k, operand := range in.Operands {
			next := source{operand, delayThrough(in, k, delay)}
			covers := func(seen source) bool { return seen.value == operand && seen.delay.Covers(next.delay) }
			if !slices.ContainsFunc(visited, covers) {
				visited = append(visited, next)
			}
		}
	}
	return promising, true
}

// delayThrough adds to the delay of an instruction the back edge, if any, by which operand k arrives.
func delayThrough(in *ir.Instr, k int, delay scev.Delay) scev.Delay {
	l := loops.Of(in.Func()).HeadedBy(in.Block())
	switch {
	case l == nil || !in.IsPhi() || !l.Contains(in.IncomingBlock(k)):
		return delay
	case l == delay.Loop:
		return scev.Delay{Loop: l, BackEdges: delay.BackEdges + 1}
	}
	return scev.Delay{Loop: l, BackEdges: 1}
}

// MakeNoWorse drops flags until v is poison only where e is, and reports whether it could.
// It cannot if v owes its own expression to those flags, as the extension of a sum that does not wrap does,
// or to a choice for undef.
func (x *Expander) MakeNoWorse(v *ir.Instr, e *scev.Expr) bool {
	promising, ok := poisonBeyond(v, e)
	if !ok || x.SE.ReadsUndefTwice(v) {
		return false
	}
	before, flags := x.SE.Of(v), make([]ir.Flags, len(promising))
	for i, in := range promising {
		flags[i] = in.Flags()
	}
	if x.Weaken(promising...); x.SE.Of(v).Same(before) {
		return true
	}
	for i, in := range promising {
		in.AddFlags(flags[i])
	}
	return false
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
	// Each is proved before any comes back, so that none rests on another.
	for i, in := range promising {
		old[i] &= x.provenFlags(in)
	}
	for i, in := range promising {
		in.AddFlags(old[i])
	}
}

func (x *Expander) provenFlags(in *ir.Instr) ir.Flags {
	if !in.Is(ir.OpZExt) {
		return x.SE.ProvenFlags(in)
	}
	narrow := x.SE.Of(in.Operand(0))
	return ir.NonNeg.If(narrow != nil && x.SE.IsKnownAt(in, ir.IntSGE, narrow, x.SE.Int(narrow.Width(), 0)))
}

func (x *Expander) reuse(e *scev.Expr, at *ir.Instr) ir.Value {
	found := x.existing(e, at)
	if found == nil || !x.MakeNoWorse(found, e) {
		return nil
	}
	return x.borrow(found)
}
