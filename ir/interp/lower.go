package interp

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// body is a function's code in the form that runs. It does not change when the function does.
type body struct {
	blocks    []block
	argNames  []string
	constants []ir.Constant // in the registers from firstConstant on
	// The arguments are in the first registers, and the results of instructions follow.
	firstConstant int
	labels        map[*ir.Block]int32 // of the blocks whose address is taken
	fastMath      ir.Flags            // what the function's attributes grant to every operation
	flushes       bool                // denormals may become zero
}

type block struct {
	phis, ops []op
}

type op struct {
	opcode ir.Opcode
	flags  ir.Flags
	scoped bool // an alloca that is dead until its lifetime starts
	// marks is the lifetime intrinsic that a call calls, if any. Unoptimized code is full of them.
	marks    intrinsic.ID
	promises bool // a load has metadata about its result
	// signOnly says that the result of a call is only compared with zero.
	signOnly bool
	dest     int32
	args     []int32
	edges    []edge
	steps    []gepStep
	size     int64 // of the type that is accessed or allocated
	typ      *ir.Type
	in       *ir.Instr // a copy in no block, whose local operands are poison
	origin   *ir.Instr
}

// edge is a way into a block, with the registers that its phis then read.
type edge struct {
	to      int32
	sources []int32
}

type gepStep struct {
	stride, offset int64
	scalable       bool
}

type lowering struct {
	*body
	layout    *ir.DataLayout
	registers []int32 // by value ID
	indices   []int32 // by block ID
	constants map[ir.Constant]int32
}

func lower(f *ir.Function) *body {
	l := lowering{
		body: &body{blocks: make([]block, 0, f.NumBlocks())}, layout: f.Layout(),
		registers: make([]int32, f.NumValueIDs()), indices: make([]int32, f.NumBlockIDs()),
		constants: map[ir.Constant]int32{},
	}
	l.readFloatAttrs(f.Attrs().Fn())
	for _, arg := range f.Args() {
		l.argNames = append(l.argNames, arg.Name())
		l.number(arg)
	}
	for b := range f.Blocks {
		l.indices[b.ID()] = int32(len(l.blocks))
		l.blocks = append(l.blocks, block{})
		for in := range b.Instrs {
			l.number(in)
		}
	}
	for b := range f.Blocks {
		l.block(b)
	}
	return l.body
}

func (l *lowering) readFloatAttrs(attrs *ir.AttrSet) {
	for _, a := range attrs.All() {
		switch a.Key {
		case "no-nans-fp-math":
			l.fastMath |= ir.NoNaNs.If(a.Value == "true")
		case "no-infs-fp-math":
			l.fastMath |= ir.NoInfs.If(a.Value == "true")
		case "no-signed-zeros-fp-math":
			l.fastMath |= ir.NoSignedZeros.If(a.Value == "true")
		case "denormal-fp-math", "denormal-fp-math-f32":
			l.flushes = l.flushes || a.Value != "ieee" && a.Value != "ieee,ieee"
		}
	}
}

func (l *lowering) number(v ir.Local) {
	l.registers[v.ID()] = int32(l.firstConstant)
	l.firstConstant++
}

func (l *lowering) block(b *ir.Block) {
	ops, phis := make([]op, 0, b.Len()), 0
	for in := range b.Instrs {
		ops = append(ops, l.op(in))
		if in.IsPhi() {
			phis++
		}
	}
	l.blocks[l.indices[b.ID()]] = block{ops[:phis], ops[phis:]}
	if b.AddressTaken() {
		if l.labels == nil {
			l.labels = map[*ir.Block]int32{}
		}
		l.labels[b] = l.indices[b.ID()]
	}
}

// register returns where an operand is found. One that has no value, such as a label, reads as the token none.
func (l *lowering) register(v ir.Value) int32 {
	switch v := v.(type) {
	case *ir.Instr:
		return l.registers[v.ID()]
	case *ir.Arg:
		return l.registers[v.ID()]
	}
	c, ok := v.(ir.Constant)
	if !ok {
		c = ir.Zero(v.Type().Context().Token())
	}
	r, ok := l.constants[c]
	if !ok {
		r = int32(l.firstConstant + len(l.body.constants))
		l.constants[c], l.body.constants = r, append(l.body.constants, c)
	}
	return r
}

func detached(v ir.Value) ir.Value {
	switch v.(type) {
	case *ir.Instr, *ir.Arg, *ir.Block:
		return ir.Poison(v.Type())
	}
	return v
}

func (l *lowering) op(in *ir.Instr) op {
	o := op{
		opcode: in.Op(), flags: in.Flags(), dest: l.registers[in.ID()], typ: in.Type(),
		in: in.CloneMapped(detached), origin: in,
	}
	if in.IsPhi() {
		return o
	}
	o.args = make([]int32, in.NumOperands())
	for i, v := range in.Operands {
		o.args[i] = l.register(v)
	}
	for i := range in.NumSuccs() {
		e := edge{to: l.indices[in.Succ(i).ID()]}
		for phi := range in.Succ(i).Phis {
			e.sources = append(e.sources, l.register(phi.IncomingFor(in.Block())))
		}
		o.edges = append(o.edges, e)
	}
	switch in.Op() {
	case ir.OpGEP:
		o.steps = gepSteps(l.layout, in)
	case ir.OpLoad, ir.OpStore, ir.OpCmpXchg, ir.OpAtomicRMW:
		o.size = l.layout.StoreSize(in.AccessType())
		o.promises = slices.ContainsFunc(in.Attachments(), func(a ir.Attachment) bool { return a.Kind != ir.MDTBAA })
	case ir.OpCall:
		if in.IsLifetimeMarker() {
			o.marks = in.Intrinsic()
		}
		o.signOnly = match.IsOnlyComparedWithZero(in)
	case ir.OpAlloca:
		o.size = l.layout.AllocSize(in.AllocatedType())
		for user := range in.Users() {
			o.scoped = o.scoped || user.Intrinsic() == intrinsic.LifetimeStart
		}
	}
	return o
}

func gepSteps(layout *ir.DataLayout, gep ir.Operator) []gepStep {
	steps := make([]gepStep, 0, gep.NumOperands()-1)
	for step := range layout.GEPSteps(gep) {
		steps = append(steps, gepStep{step.Stride, step.Offset, step.Scalable})
	}
	return steps
}
