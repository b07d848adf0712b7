package simplifycfg

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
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

func resultsOf(sw *ir.Instr) (r results, ok bool) {
	for key, target := range sw.Cases {
		constants := r.follow(sw, key, target)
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

// follow evaluates one arm, which may compute constants from the key on its way to the join.
func (r *results) follow(sw *ir.Instr, key *ir.ConstInt, arm *ir.Block) []ir.Constant {
	known := map[ir.Value]ir.Constant{}
	if key != nil {
		known[sw.Cond()] = key
	}
	constant := func(v ir.Value) ir.Constant {
		if c, ok := v.(ir.Constant); ok {
			return c
		}
		return known[v]
	}
	from, join := sw.Block(), arm
	for in := range arm.Instrs {
		if in.IsJump() {
			from, join = arm, in.Succ(0)
		} else if known[in] = evaluate(in, constant); known[in] == nil {
			break
		}
	}
	if r.join == nil {
		r.join, r.phis = join, slices.Collect(join.Phis)
	}
	if join != r.join {
		return nil
	}
	var constants []ir.Constant
	for _, phi := range r.phis {
		c := constant(phi.IncomingFor(from))
		if !isTableEntry(c) {
			return nil
		}
		constants = append(constants, c)
	}
	return constants
}

// evaluate folds an instruction that is used only in its own block, and has no effect.
func evaluate(in *ir.Instr, constant func(ir.Value) ir.Constant) ir.Constant {
	if in.IsPhi() || in.IsTerminator() || in.MayHaveSideEffects() {
		return nil
	}
	for use := range in.Uses() {
		if use.Block() != in.Block() {
			return nil
		}
	}
	var operands []ir.Constant
	for _, operand := range in.Operands {
		if operands = append(operands, constant(operand)); operands[len(operands)-1] == nil {
			return nil
		}
	}
	return fold.WithOperands(in, operands)
}

// isTableEntry reports whether a constant can be in a variable's initializer, and so has the same value in every thread.
func isTableEntry(c ir.Constant) bool {
	switch c := c.(type) {
	case *ir.ConstInt, *ir.ConstFloat, *ir.ConstUndef, *ir.ConstPoison:
		return true
	case *ir.ConstZero:
		return c.Type().IsPtr()
	case ir.Global:
		return c.Sym().Props().TLS == ir.NotThreadLocal && c.Sym().Props().DLLStorage != ir.DLLImport
	case *ir.ConstExpr:
		return c.Op() == ir.OpGEP && c.Flags().Has(ir.InBounds) && !slices.ContainsFunc(ir.Parts(c), func(part ir.Constant) bool { return !isTableEntry(part) })
	}
	return false
}

// switchToSelect replaces a switch that picks among two or three constants.
func switchToSelect(sw *ir.Instr) bool {
	const mostCases = 16
	if sw.NumCases() > mostCases {
		return false
	}
	r, ok := resultsOf(sw)
	if !ok || len(r.phis) != 1 || r.otherwise == nil && hasDefault(sw) {
		return false
	}
	var values []ir.Constant
	keys := map[ir.Constant][]apint.Int{}
	for i, constants := range r.cases {
		if keys[constants[0]] == nil {
			values = append(values, constants[0])
		}
		key, _ := sw.Case(i)
		keys[constants[0]] = append(keys[constants[0]], key.Value())
	}
	build, x := fold.Before(sw), sw.Cond()
	var chosen ir.Value
	switch {
	case len(values) == 2 && sw.NumCases() == 2:
		chosen = values[1]
		for i := 1; i >= 0; i-- {
			if i == 1 && r.otherwise == nil {
				continue
			} else if i == 1 {
				chosen = r.otherwise[0]
			}
			test := build.Name("switch.selectcmp").Cmp(ir.IntEQ, x, ir.IntOf(x.Type(), keys[values[i]][0]))
			chosen = build.Name("switch.select").Select(test, values[i], chosen)
		}
	case len(values) == 1 && r.otherwise != nil:
		if test := isOneOf(build, x, keys[values[0]]); test != nil {
			chosen = build.Select(test, values[0], r.otherwise[0])
		}
	}
	if chosen == nil {
		return false
	}
	b := sw.Block()
	r.phis[0].RemoveIncomingIf(func(pred *ir.Block) bool { return pred == b })
	for succ := range b.Succs {
		if succ != r.join {
			succ.RemovePhiEdge(b)
		}
	}
	r.phis[0].AddIncoming(chosen, b)
	build.Br(r.join)
	edit.EraseWithOperands(sw)
	return true
}

// isOneOf makes a cheap test of whether x is among the keys, or returns nil.
func isOneOf(build *ir.Builder, x ir.Value, keys []apint.Int) ir.Value {
	t, low := x.Type(), slices.MinFunc(keys, apint.Int.SCompare)
	varying := apint.Zero(t.Bits())
	for _, key := range keys {
		varying = varying.Or(key.Sub(low))
	}
	if n := varying.OnesCount(); n > 0 && n < 8 && 1<<n == len(keys) {
		if !low.IsZero() {
			x = build.Sub(x, ir.IntOf(t, low))
		}
		rest := build.Name("switch.and").And(x, ir.IntOf(t, varying.Not()))
		return build.Name("switch.selectcmp").Cmp(ir.IntEQ, rest, ir.Zero(t))
	}
	if len(keys) != 2 {
		return nil
	}
	first := build.Name("switch.selectcmp.case1").Cmp(ir.IntEQ, x, ir.IntOf(t, keys[0]))
	second := build.Name("switch.selectcmp.case2").Cmp(ir.IntEQ, x, ir.IntOf(t, keys[1]))
	return build.Name("switch.selectcmp").Or(first, second)
}
