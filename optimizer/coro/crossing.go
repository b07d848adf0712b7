package coro

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// source says how a part gets a value at a use.
type source uint8

const (
	// given is a constant, or something that each part has for itself: the frame, or the address of a variable.
	given source = iota
	// computed is a value that the same run of the part has computed.
	computed
	// recomputed is an address, made again from its operands. One in a variable must be, since each part has that
	// variable at another place unless it is in the frame. For others it saves a field.
	recomputed
	// reloaded is a value from the frame.
	reloaded
)

// longestAddressChain bounds the instructions that are repeated for one use.
const longestAddressChain = 8

func (c *coroutine) sourceOf(v ir.Value, at *ir.Block) source {
	switch def := v.(type) {
	case *ir.Arg:
		return reloaded
	case *ir.Instr:
		isSizeQuery := def.Intrinsic() == intrinsic.CoroSize || def.Intrinsic() == intrinsic.CoroAlign
		switch {
		case def == c.begin || def == c.id || isSizeQuery || isVariable(def):
			return given
		case c.code.computes(def, at):
			return computed
		case isRecomputable(def):
			return recomputed
		}
		return reloaded
	}
	return given
}

// isRecomputable reports whether in is an address at a constant distance from another, or any address in a variable.
func isRecomputable(in *ir.Instr) bool {
	step := in
	for length := 0; step != nil && isAddressStep(step); length++ {
		if length == longestAddressChain {
			return false
		}
		step, _ = step.Operand(0).(*ir.Instr)
	}
	if step == in {
		return false
	}
	for i, operand := range in.Operands {
		if i > 0 && !ir.IsConstant(operand) {
			return step != nil && isVariable(step)
		}
	}
	return true
}

// crossing marks what the resumed code needs, from its side effects back through their operands. What is left over
// serves only the ramp, as a phi of its result does, and must neither take a field nor be loaded on the way out.
type crossing struct {
	*coroutine
	needed  map[*ir.Instr]bool
	pending []*ir.Instr
	spilled map[ir.Value]bool
}

// crossingValues returns the values that a part may need from an earlier run, in the order of the text. It also notes
// which instructions the parts leave out.
func (c *coroutine) crossingValues() (values []ir.Value) {
	x := &crossing{coroutine: c, needed: map[*ir.Instr]bool{}, spilled: map[ir.Value]bool{}}
	for in := range c.f.Instrs {
		_, special := c.code.exceptions[in.Block()]
		isReplaced := special && in.IsTerminator()
		if c.code.holds[in.Block().ID()] && !edit.IsRemovable(in) && !isReplaced {
			x.need(in)
		}
	}
	for i := 0; i < len(x.pending); i++ {
		x.needOperands(x.pending[i])
	}
	for _, arg := range c.f.Args() {
		if x.spilled[arg] {
			values = append(values, arg)
		}
	}
	c.code.omitted = map[*ir.Instr]bool{}
	for in := range c.f.Instrs {
		if x.spilled[in] {
			values = append(values, in)
		}
		if !x.needed[in] && !in.IsTerminator() {
			c.code.omitted[in] = true
		}
	}
	return values
}

func (x *crossing) need(in *ir.Instr) {
	if !x.needed[in] {
		x.needed[in], x.pending = true, append(x.pending, in)
	}
}

func (x *crossing) needOperands(in *ir.Instr) {
	for i, operand := range in.Operands {
		at := in.Use(i).Block()
		if !in.IsPhi() || x.code.holds[at.ID()] && x.code.follows(at, in.Block()) {
			x.use(operand, at)
		}
	}
}

func (x *crossing) use(v ir.Value, at *ir.Block) {
	def, _ := v.(*ir.Instr)
	switch x.sourceOf(v, at) {
	case given:
	case computed:
		x.need(def)
	case recomputed:
		for _, operand := range def.Operands {
			x.use(operand, at)
		}
	case reloaded:
		if !x.spilled[v] {
			x.requireStorable(v)
			x.spilled[v] = true
		}
		if def != nil && x.code.holds[def.Block().ID()] {
			x.need(def) // for its store
		}
	}
}

func (x *crossing) requireStorable(v ir.Value) {
	def, _ := v.(*ir.Instr)
	switch t := v.Type(); {
	case !t.IsSized() || t.IsScalable() || t.Kind() == ir.AMXKind:
		refuse(x.Run, x.begin, "a token, or another value that has no fixed size, lives across a suspension")
	case def != nil && (def.Is(ir.OpAlloca) || def.Intrinsic() == intrinsic.StackSave):
		refuse(x.Run, x.begin, dynamicAllocaCrosses)
	case edit.IsSwiftError(v):
		refuse(x.Run, x.begin, swiftErrorCrosses)
	}
}

const (
	dynamicAllocaCrosses = "an alloca of variable size, or in a loop, lives across a suspension"
	swiftErrorCrosses    = "a swifterror value across a suspension is not implemented in lithe"
)
