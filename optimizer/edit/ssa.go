package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// Variable is one value with definitions in several blocks, for which it constructs SSA form on demand: it finds the
// definition that reaches a point, and makes the phis that this needs. It looks only at the blocks between that point
// and the definitions, and needs no dominator tree. Control flow must not change while it is in use.
type Variable struct {
	// Phis are those that it has made.
	Phis []*ir.Instr
	// Initial is the value on paths with no definition. It is poison unless it is changed.
	Initial ir.Value

	name    string
	atEnd   map[*ir.Block]ir.Value
	defined map[*ir.Block]bool
}

// NewVariable returns a variable with no definitions, whose phis will have that name.
func NewVariable(t *ir.Type, name string) *Variable {
	return &Variable{Initial: ir.Poison(t), name: name, atEnd: map[*ir.Block]ir.Value{}, defined: map[*ir.Block]bool{}}
}

// Define gives the value at the end of a block. All definitions come before the first query.
func (v *Variable) Define(b *ir.Block, value ir.Value) { v.atEnd[b], v.defined[b] = value, true }

// DefinedIn reports whether Define was called for b.
func (v *Variable) DefinedIn(b *ir.Block) bool { return v.defined[b] }

// Rewrite points a use at the definition that reaches it. Unless it is in a phi, the use must precede a definition in
// its own block.
func (v *Variable) Rewrite(use *ir.Use) {
	if use.User().IsPhi() {
		use.Set(v.AtEnd(use.Block()))
	} else {
		use.Set(v.AtStart(use.Block()))
	}
}

// rewriteUsesOutside rewrites the uses of def that lie outside its own block.
func (v *Variable) rewriteUsesOutside(def *ir.Instr) {
	for _, use := range slices.Backward(slices.Collect(def.Uses())) {
		if use.Block() != def.Block() {
			v.Rewrite(use)
		}
	}
}

// AtStart returns the value on entry to b.
func (v *Variable) AtStart(b *ir.Block) ir.Value {
	if !v.defined[b] {
		return v.AtEnd(b)
	}
	preds := phiOrder(b)
	values := make([]ir.Value, len(preds))
	for i, pred := range preds {
		values[i] = v.AtEnd(pred)
	}
	if len(values) == 0 {
		return v.Initial
	}
	if !slices.ContainsFunc(values, func(other ir.Value) bool { return other != values[0] }) {
		return values[0]
	}
	phi := v.existingPhi(b)
	if phi == nil {
		phi = v.newPhi(b)
		v.fill(phi, preds)
	}
	return phi
}

// phiOrder lists the edges into b as its phis do.
func phiOrder(b *ir.Block) []*ir.Block {
	if b.HasPhis() && b.First().NumIncoming() == b.NumPreds() {
		return b.First().IncomingBlocks()
	}
	return slices.Collect(b.Preds)
}

func (v *Variable) newPhi(b *ir.Block) *ir.Instr {
	v.Phis = append(v.Phis, b.NewPhi(v.Initial.Type(), v.name))
	return v.Phis[len(v.Phis)-1]
}

func (v *Variable) fill(phi *ir.Instr, preds []*ir.Block) {
	for _, pred := range preds {
		phi.AddIncoming(v.atEnd[pred], pred)
	}
}

// existingPhi finds a phi of b that already merges the values known at the ends of its predecessors.
// One with fast-math flags does not pass all values on as they are.
func (v *Variable) existingPhi(b *ir.Block) *ir.Instr {
	for phi := range b.Phis {
		matches := phi.Type() == v.Initial.Type() && phi.NumIncoming() == b.NumPreds() && phi.Flags() == 0
		for pred, value := range phi.Incoming {
			if known := v.atEnd[pred]; known != value && (known != ir.Value(b) || value != ir.Value(phi)) {
				matches = false
				break
			}
		}
		if matches {
			return phi
		}
	}
	return nil
}

// AtEnd returns the value on leaving b.
func (v *Variable) AtEnd(b *ir.Block) ir.Value {
	if known := v.atEnd[b]; known != nil {
		return known
	}
	region := v.unknownRegion(b)
	v.solve(region)
	// While solving, a block stands for its own phi.
	phis, orders := map[ir.Value]*ir.Instr{}, map[*ir.Instr][]*ir.Block{}
	for _, block := range region {
		if v.atEnd[block] == ir.Value(block) {
			if phis[block] = v.existingPhi(block); phis[block] == nil {
				order := phiOrder(block)
				phis[block] = v.newPhi(block)
				orders[phis[block]] = order
			}
		}
	}
	for _, block := range region {
		if phi := phis[v.atEnd[block]]; phi != nil {
			v.atEnd[block] = phi
		} else if _, orphan := v.atEnd[block].(*ir.Block); orphan || v.atEnd[block] == nil {
			v.atEnd[block] = v.Initial // Only unreachable cycles have no value.
		}
	}
	for _, phi := range v.Phis[len(v.Phis)-len(orders):] {
		v.fill(phi, orders[phi])
	}
	return v.atEnd[b]
}

// unknownRegion returns the blocks with no known value from which b is reached, roughly in program order.
func (v *Variable) unknownRegion(b *ir.Block) []*ir.Block {
	type visit struct {
		block *ir.Block
		edge  *ir.Use
	}
	var region []*ir.Block
	v.atEnd[b] = nil
	for stack := []visit{{b, b.FirstUse()}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.edge == nil {
			region, stack = append(region, top.block), stack[:len(stack)-1]
			continue
		}
		pred := top.edge.User().Block()
		top.edge = top.edge.Next()
		if _, seen := v.atEnd[pred]; !seen {
			v.atEnd[pred], stack = nil, append(stack, visit{pred, pred.FirstUse()})
		}
	}
	return region
}

// solve assumes that a block needs no phi until its predecessors disagree. A phi may be withdrawn when they
// agree again, but only in the first rounds, so that the iteration is sure to end.
func (v *Variable) solve(region []*ir.Block) {
	const roundsWithWithdrawal = 16
	for round, changed := 0, true; changed; round++ {
		changed = false
		for _, b := range region {
			old := v.atEnd[b]
			if round >= roundsWithWithdrawal && old == ir.Value(b) {
				continue
			}
			if value := v.meet(b); value != old {
				v.atEnd[b], changed = value, true
			}
		}
	}
}

func (v *Variable) meet(b *ir.Block) ir.Value {
	if !b.HasUses() {
		return v.Initial
	}
	var common ir.Value
	for pred := range b.Preds {
		if value := v.atEnd[pred]; value != nil && value != ir.Value(b) && value != common {
			if common != nil {
				return b
			}
			common = value
		}
	}
	return common
}
