package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
)

// results describes a switch that only picks constants for the phis of one block.
type results struct {
	join *ir.Block
	phis []*ir.Instr
	// cases and otherwise hold a constant for each phi. otherwise is nil if the default does something else.
	cases     [][]ir.Constant
	otherwise []ir.Constant
}

// resultsOf reports whether all the cases of a switch are of that kind.
func resultsOf(sw *ir.Instr) (r results, ok bool) {
	for key, arm := range sw.Cases {
		constants := r.follow(sw, key, arm)
		if constants == nil {
			return r, false
		}
		r.cases = append(r.cases, constants)
	}
	if r.join == nil {
		return r, false
	}
	r.otherwise = r.follow(sw, nil, sw.Succ(0))
	return r, true
}

// constants holds the values that are known on one path.
type constants map[ir.Value]ir.Constant

func (known constants) of(v ir.Value) ir.Constant {
	if c, ok := v.(ir.Constant); ok {
		return c
	}
	return known[v]
}

// follow returns what the phis get through one arm, or nil. The arm may compute constants from its key on the way.
// The default has no key.
func (r *results) follow(sw *ir.Instr, key *ir.ConstInt, arm *ir.Block) (picked []ir.Constant) {
	known := constants{}
	if key != nil {
		known[sw.Cond()] = key
	}
	from, join := sw.Block(), arm // unless all of the arm folds away
	for in := range arm.Instrs {
		if in.IsJump() {
			from, join = arm, in.Succ(0)
		} else if known[in] = known.evaluate(in); known[in] == nil {
			break
		}
	}
	if r.join == nil {
		r.join, r.phis = join, slices.Collect(join.Phis)
	}
	if join != r.join {
		return nil
	}
	for _, phi := range r.phis {
		c := known.of(phi.IncomingFor(from))
		if !isTableEntry(c) {
			return nil
		}
		picked = append(picked, c)
	}
	return picked
}

// evaluate folds an instruction that could be skipped: it has no effect, and is used only in its own block.
func (known constants) evaluate(in *ir.Instr) ir.Constant {
	if in.IsPhi() || in.IsTerminator() || in.MayHaveSideEffects() || in.IsUsedOutsideBlock() {
		return nil
	}
	operands := make([]ir.Constant, in.NumOperands())
	for i, operand := range in.Operands {
		if operands[i] = known.of(operand); operands[i] == nil {
			return nil
		}
	}
	return fold.WithOperands(in, operands)
}

// isTableEntry reports whether a constant is a scalar that can be in a variable's initializer.
func isTableEntry(c ir.Constant) bool {
	switch c := c.(type) {
	case *ir.ConstInt, *ir.ConstFloat, *ir.ConstUndef, *ir.ConstPoison:
		return c.Type().IsSized() && !c.Type().IsScalable()
	case *ir.ConstZero:
		return c.Type().IsPtr()
	case ir.Global:
		return edit.IsRelocatable(c)
	case *ir.ConstExpr:
		return c.Flags().Has(ir.InBounds) && edit.IsRelocatable(c)
	}
	return false
}
