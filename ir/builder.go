package ir

// Builder makes instructions at one place. Methods that return a [Value] may return an existing one, if Fold is set.
type Builder struct {
	// Fold may return a value that makes the new instruction, which is already in place, unnecessary.
	Fold func(*Instr) Value
	// Inserted is told of each instruction that stays.
	Inserted func(*Instr)
	// FastMath is given to each floating-point operation.
	FastMath Flags

	block  *Block
	before *Instr
	loc    *MDNode
	name   string
}

// Before returns a builder that inserts before in, with in's debug location.
func Before(in *Instr) *Builder { return &Builder{block: in.block, before: in, loc: in.loc} }

// AtEnd returns a builder that appends to b.
func AtEnd(b *Block) *Builder { return &Builder{block: b} }

// MoveBefore makes the builder insert before in, with in's debug location.
func (b *Builder) MoveBefore(in *Instr) *Builder {
	b.block, b.before, b.loc = in.block, in, in.loc
	return b
}

// MoveToEnd makes the builder append to block.
func (b *Builder) MoveToEnd(block *Block) *Builder {
	b.block, b.before = block, nil
	return b
}

// WithLoc sets the debug location of the instructions to come.
func (b *Builder) WithLoc(loc *MDNode) *Builder { b.loc = loc; return b }

// Name names the next instruction. Make its operands first: in b.Name("x").Add(b.Mul(...), y) the name goes to the mul.
func (b *Builder) Name(name string) *Builder { b.name = name; return b }

// Block returns the block that the builder inserts into.
func (b *Builder) Block() *Block {
	if b.before != nil {
		return b.before.block
	}
	return b.block
}

// Module returns the module that the builder inserts into.
func (b *Builder) Module() *Module { return b.Block().fn.module }

// Context returns the module's context.
func (b *Builder) Context() *Context { return b.block.typ.ctx }

// Insert places a new instruction, without folding it.
func (b *Builder) Insert(in *Instr) *Instr { return b.keep(b.put(in)) }

func (b *Builder) put(in *Instr) *Instr {
	if in.loc == nil {
		in.loc = b.loc
	}
	in.place(b.Block(), b.before)
	if b.before != nil && in.op != OpPhi && !in.IsPad() {
		in.adoptRecords(b.before.takeRecords())
	}
	return in
}

func (b *Builder) keep(in *Instr) *Instr {
	if b.name != "" {
		in.SetName(b.name)
		b.name = ""
	}
	if b.Inserted != nil {
		b.Inserted(in)
	}
	return in
}

// InsertFolded places a new instruction that has no side effects, unless Fold has a value for it.
func (b *Builder) InsertFolded(in *Instr, flags ...Flags) Value {
	all := in.flags | b.FastMath
	for _, f := range flags {
		all |= f
	}
	in.SetFlags(all)
	b.put(in)
	if b.Fold != nil {
		if folded := b.Fold(in); folded != nil && folded != Value(in) {
			in.Erase()
			return b.existing(folded)
		}
	}
	return b.keep(in)
}

// existing is the result of a request that needed no instruction.
func (b *Builder) existing(v Value) Value { b.name = ""; return v }

// Binary makes a binary operation. Flags that it cannot carry are ignored.
func (b *Builder) Binary(op Opcode, x, y Value, flags ...Flags) Value {
	return b.InsertFolded(NewInstr(op, x.Type(), x, y), flags...)
}

// Add makes x + y.
func (b *Builder) Add(x, y Value, flags ...Flags) Value { return b.Binary(OpAdd, x, y, flags...) }

// Sub makes x - y.
func (b *Builder) Sub(x, y Value, flags ...Flags) Value { return b.Binary(OpSub, x, y, flags...) }

// Mul makes x * y.
func (b *Builder) Mul(x, y Value, flags ...Flags) Value { return b.Binary(OpMul, x, y, flags...) }

// Shl makes x << y.
func (b *Builder) Shl(x, y Value, flags ...Flags) Value { return b.Binary(OpShl, x, y, flags...) }

// LShr makes the unsigned x >> y.
func (b *Builder) LShr(x, y Value, flags ...Flags) Value { return b.Binary(OpLShr, x, y, flags...) }

// AShr makes the signed x >> y.
func (b *Builder) AShr(x, y Value, flags ...Flags) Value { return b.Binary(OpAShr, x, y, flags...) }

// And makes x & y.
func (b *Builder) And(x, y Value) Value { return b.Binary(OpAnd, x, y) }

// Or makes x | y.
func (b *Builder) Or(x, y Value, flags ...Flags) Value { return b.Binary(OpOr, x, y, flags...) }

// Xor makes x ^ y.
func (b *Builder) Xor(x, y Value) Value { return b.Binary(OpXor, x, y) }

// Not makes x ^ -1.
func (b *Builder) Not(x Value) Value { return b.Xor(x, AllOnes(x.Type())) }

// Neg makes 0 - x.
func (b *Builder) Neg(x Value, flags ...Flags) Value { return b.Sub(Zero(x.Type()), x, flags...) }

// FNeg makes the floating-point -x.
func (b *Builder) FNeg(x Value, flags ...Flags) Value {
	return b.InsertFolded(NewInstr(OpFNeg, x.Type(), x), flags...)
}

// Freeze makes freeze x.
func (b *Builder) Freeze(x Value) Value { return b.InsertFolded(NewInstr(OpFreeze, x.Type(), x)) }

// Cmp makes an icmp or an fcmp, as the predicate says.
func (b *Builder) Cmp(p Predicate, x, y Value, flags ...Flags) Value {
	op := OpFCmp
	if p.IsInt() {
		op = OpICmp
	}
	in := NewInstr(op, x.Type().WithBits(1), x, y)
	in.variant = uint8(p)
	return b.InsertFolded(in, flags...)
}

// Select makes cond ? x : y.
func (b *Builder) Select(cond, x, y Value, flags ...Flags) Value {
	return b.InsertFolded(NewInstr(OpSelect, x.Type(), cond, x, y), flags...)
}

// LogicalAnd makes x && y, which is not poison for a false x and a poison y.
func (b *Builder) LogicalAnd(x, y Value) Value { return b.Select(x, y, Bool(y.Type(), false)) }

// LogicalOr makes x || y, which is not poison for a true x and a poison y.
func (b *Builder) LogicalOr(x, y Value) Value { return b.Select(x, Bool(y.Type(), true), y) }

// Cast converts x to type t. It returns x if that is its type already.
func (b *Builder) Cast(op Opcode, x Value, t *Type, flags ...Flags) Value {
	if x.Type() == t {
		return b.existing(x)
	}
	return b.InsertFolded(NewInstr(op, t, x), flags...)
}

// Trunc is Cast with trunc.
func (b *Builder) Trunc(x Value, t *Type, flags ...Flags) Value {
	return b.Cast(OpTrunc, x, t, flags...)
}

// ZExt is Cast with zext.
func (b *Builder) ZExt(x Value, t *Type, flags ...Flags) Value { return b.Cast(OpZExt, x, t, flags...) }

// SExt is Cast with sext.
func (b *Builder) SExt(x Value, t *Type) Value { return b.Cast(OpSExt, x, t) }

// BitCast is Cast with bitcast.
func (b *Builder) BitCast(x Value, t *Type) Value { return b.Cast(OpBitCast, x, t) }

// IntCast truncates or extends an integer to type t.
func (b *Builder) IntCast(x Value, t *Type, signed bool) Value {
	switch {
	case t.Bits() < x.Type().Bits():
		return b.Trunc(x, t)
	case signed:
		return b.SExt(x, t)
	}
	return b.ZExt(x, t)
}

// GEP makes a getelementptr.
func (b *Builder) GEP(source *Type, ptr Value, indices []Value, flags ...Flags) Value {
	in := NewInstr(OpGEP, GEPType(ptr, indices), append([]Value{ptr}, indices...)...)
	in.auxType = source
	return b.InsertFolded(in, flags...)
}

// PtrAdd makes a getelementptr that adds an offset in bytes.
func (b *Builder) PtrAdd(ptr, offset Value, flags ...Flags) Value {
	return b.GEP(b.Context().Int(8), ptr, []Value{offset}, flags...)
}

// ExtractElement makes vector[index].
func (b *Builder) ExtractElement(vector, index Value) Value {
	return b.InsertFolded(NewInstr(OpExtractElement, vector.Type().elem, vector, index))
}

// InsertElement makes a copy of vector with elem at index.
func (b *Builder) InsertElement(vector, elem, index Value) Value {
	return b.InsertFolded(NewInstr(OpInsertElement, vector.Type(), vector, elem, index))
}

// Shuffle makes a shufflevector. A nil y stands for poison.
func (b *Builder) Shuffle(x, y Value, mask []int) Value {
	t := x.Type()
	if y == nil {
		y = Poison(t)
	}
	in := NewInstr(OpShuffleVector, t.ctx.VectorOf(t.elem, len(mask), t.scalable), x, y)
	in.SetMask(mask)
	return b.InsertFolded(in)
}

// Splat makes a vector of type t with elem in every element.
func (b *Builder) Splat(t *Type, elem Value) Value {
	if c, ok := elem.(Constant); ok {
		return b.existing(Splat(t, c))
	}
	name := b.name
	first := b.Name(name+".splatinsert").InsertElement(Poison(t), elem, t.ctx.I64(0))
	return b.Name(name+".splat").Shuffle(first, nil, make([]int, t.Len()))
}

// ExtractValue makes the member of an aggregate at a path of indices.
func (b *Builder) ExtractValue(aggregate Value, indices ...int) Value {
	t := aggregate.Type()
	for _, i := range indices {
		t = t.At(i)
	}
	in := NewInstr(OpExtractValue, t, aggregate)
	in.SetIndices(indices)
	return b.InsertFolded(in)
}

// InsertValue makes a copy of an aggregate with member at a path of indices.
func (b *Builder) InsertValue(aggregate, member Value, indices ...int) Value {
	in := NewInstr(OpInsertValue, aggregate.Type(), aggregate, member)
	in.SetIndices(indices)
	return b.InsertFolded(in)
}
