package ir

// Phi makes a phi with no entries.
func (b *Builder) Phi(t *Type) *Instr { return b.Insert(NewInstr(OpPhi, t)) }

// NewPhi puts a phi with no entries first in a block.
func (b *Block) NewPhi(t *Type, name string) *Instr {
	phi := NewInstr(OpPhi, t)
	phi.name = name
	phi.place(b, b.first)
	return phi
}

// Alloca makes room on the stack for one value of type t. An alignment of 0 means the preferred one.
func (b *Builder) Alloca(t *Type, align int64) *Instr {
	layout := b.Module().layout
	in := NewInstr(OpAlloca, t.ctx.Ptr(layout.allocaSpace), t.ctx.I32(1))
	if align == 0 {
		align = layout.PreferredAlign(t)
	}
	in.auxType = t
	in.SetAlign(align)
	return b.Insert(in)
}

// Load reads a value of type t. An alignment of 0 means the ABI's.
func (b *Builder) Load(t *Type, ptr Value, align int64) *Instr {
	return b.access(NewInstr(OpLoad, t, ptr), align)
}

// Store writes v. An alignment of 0 means the ABI's.
func (b *Builder) Store(v, ptr Value, align int64) *Instr {
	return b.access(NewInstr(OpStore, b.Context().void, v, ptr), align)
}

func (b *Builder) access(in *Instr, align int64) *Instr {
	if align == 0 {
		align = b.Module().layout.Align(in.AccessType())
	}
	in.SetAlign(align)
	return b.Insert(in)
}

// Call calls a function, with its calling convention.
func (b *Builder) Call(callee *Function, args ...Value) *Instr {
	in := NewCall(CallSpec{
		Op: OpCall, Signature: callee.valueType, Callee: callee, Args: args, CallConv: callee.callConv,
	})
	in.SetFlags(b.FastMath)
	return b.Insert(in)
}

// Ret returns v, or nothing if v is nil.
func (b *Builder) Ret(v Value) *Instr {
	if v == nil {
		return b.terminate(OpRet)
	}
	return b.terminate(OpRet, v)
}

// Br jumps to target.
func (b *Builder) Br(target *Block) *Instr { return b.terminate(OpBr, target) }

// CondBr branches on cond.
func (b *Builder) CondBr(cond Value, then, otherwise *Block) *Instr {
	return b.terminate(OpBr, cond, then, otherwise)
}

// Switch makes a switch with no cases yet.
func (b *Builder) Switch(cond Value, otherwise *Block) *Instr {
	return b.terminate(OpSwitch, cond, otherwise)
}

// Unreachable ends a block that is never left.
func (b *Builder) Unreachable() *Instr { return b.terminate(OpUnreachable) }

func (b *Builder) terminate(op Opcode, operands ...Value) *Instr {
	return b.Insert(NewInstr(op, b.Context().void, operands...))
}
