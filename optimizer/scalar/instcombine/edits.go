package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file has the edits that keep the worklist up to date. A step changes old instructions only through them.

// commit acts on what a step returned: in itself if it has changed or gone, or else its replacement.
func (c *combiner) commit(in *ir.Instr, result ir.Value) {
	c.changed = true
	if !in.Erased() {
		c.freezeRepeatedReads(in, result)
		result = c.fillExposedLanes(in, result)
	}
	for _, made := range c.built {
		edit.Inherit(made, in, edit.Remarks)
	}
	if result != ir.Value(in) {
		c.replace(in, result)
		c.erase(in)
	} else if !in.Erased() {
		c.pushUsers(in)
		c.work.push(in)
	}
}

// changedIf is what a step returns that may have changed in.
func changedIf(changed bool, in *ir.Instr) ir.Value {
	if changed {
		return in
	}
	return nil
}

// replace points the uses of in at v, and leaves in to be erased when it is next seen.
func (c *combiner) replace(in *ir.Instr, v ir.Value) {
	if v == ir.Value(in) { // only in unreachable code
		v = ir.Poison(in.Type())
	}
	if made, ok := v.(*ir.Instr); ok && made.Name() == "" && !made.HasUses() && !made.Type().IsVoid() {
		ir.TakeName(made, in)
	}
	c.pushUsers(in)
	in.ReplaceAllUsesWith(v)
	c.work.add(in)
	c.changed = true
}

// erase deletes an unused instruction. It returns in, which is how a step says that it has acted.
func (c *combiner) erase(in *ir.Instr) ir.Value {
	var few [4]ir.Value
	operands := few[:0]
	for _, v := range in.Operands {
		operands = append(operands, v)
	}
	edit.Erase(in)
	for _, v := range operands {
		c.lostUse(v)
	}
	c.changed = true
	return in
}

// setOperand changes an operand and returns in.
func (c *combiner) setOperand(in *ir.Instr, i int, v ir.Value) ir.Value {
	old := in.Operand(i)
	// The argument of a pure intrinsic may get another value. Any other call only gets a refinement of the old one,
	// for which the attributes still hold.
	if in.Is(ir.OpCall) && in.Intrinsic() != intrinsic.None && !in.MayAccessMemory() && i < in.NumArgs() {
		edit.SetArg(in, i, v)
	} else {
		in.SetOperand(i, v)
	}
	c.lostUse(old)
	c.changed = true
	return in
}

// lostUse revisits a value that may now be dead, and a last user for which one-use rules may now apply.
func (c *combiner) lostUse(v ir.Value) {
	if in, ok := v.(*ir.Instr); ok && !in.Erased() && !in.HasMoreUsesThan(maxUsers) {
		c.work.add(in)
		if in.HasOneUse() {
			c.work.add(in.FirstUse().User())
		}
	}
}

func (c *combiner) pushUsers(in *ir.Instr) {
	for user := range in.Users() {
		c.work.push(user)
	}
}

// attempt runs build, and erases what it has built if it returns nil.
func (c *combiner) attempt(build func() ir.Value) ir.Value {
	mark := len(c.built)
	v := build()
	if v == nil {
		c.rollback(mark)
	}
	return v
}

func (c *combiner) rollback(mark int) {
	for _, in := range slices.Backward(c.built[mark:]) {
		if !in.Erased() {
			in.ReplaceAndErase(ir.Poison(in.Type()))
		}
	}
	c.built = c.built[:mark]
}

// at builds with the builder before another instruction.
func (c *combiner) at(in *ir.Instr, build func() ir.Value) ir.Value {
	saved := *c.b
	c.b.MoveBefore(in)
	v := build()
	*c.b = saved
	return v
}
