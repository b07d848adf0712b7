package bitcode

import (
	"math"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
)

// readInstr returns the instruction for the record in hand. It checks types as far as the text reader does.
func (r *reader) readInstr() *ir.Instr {
	switch r.Code {
	case instrCall, instrInvoke, instrCallBr:
		return r.readCall()
	case instrAlloca:
		return r.readAlloca()
	case instrLoad, instrAtomicLoad:
		pointer := r.nextPointer()
		return r.withAccess(ir.NewInstr(ir.OpLoad, r.nextValueType(), pointer))
	case instrStore, instrAtomicStore:
		pointer := r.nextPointer()
		return r.withAccess(ir.NewInstr(ir.OpStore, r.ctx.Void(), r.nextOperand(), pointer))
	case instrGEP:
		return r.readGEP()
	case instrFence:
		return r.withOrdering(ir.NewInstr(ir.OpFence, r.ctx.Void()))
	case instrCmpXchg:
		return r.readCmpXchg()
	case instrAtomicRMW:
		return r.readAtomicRMW()
	case instrPhi:
		return r.readPhi()
	case instrVAArg:
		list := r.nextValue(r.nextValueType())
		return ir.NewInstr(ir.OpVAArg, r.nextValueType(), list)
	case instrRet, instrBr, instrSwitch, instrIndirectBr, instrUnreachable:
		return r.readBranch()
	case instrResume, instrLandingPad, instrCleanupRet, instrCatchRet, instrCatchPad, instrCleanupPad, instrCatchSwitch:
		return r.readExceptionInstr()
	case instrBinary, instrFNeg, instrCast, instrCompare, instrSelect, instrFreeze:
		in := r.readComputation(r.nextOperand())
		return withFlags(in, r.optional())
	case instrExtractElement, instrInsertElement, instrShuffle, instrExtractValue, instrInsertValue:
		return r.readElementInstr(r.nextOperand())
	}
	r.failUnknown("instructions")
	return nil
}

func withFlags(in *ir.Instr, code uint64) *ir.Instr {
	if code != 0 {
		in.SetFlags(decodeFlags(in.Op(), code))
	}
	return in
}

func (r *reader) readComputation(x ir.Value) *ir.Instr {
	t := x.Type()
	switch r.Code {
	case instrBinary:
		y := r.nextValue(t)
		return ir.NewInstr(r.binaryOp(r.next(), t), t, x, y)
	case instrFNeg:
		r.check(r.next() == 0, "unknown unary operation")
		reading.CheckArithmetic(ir.OpFNeg, t, r.Offset)
		return ir.NewInstr(ir.OpFNeg, t, x)
	case instrCast:
		to, op := r.nextValueType(), nextIn(&r.record, castOps, "cast")
		reading.CheckCast(op, t, to, r.Offset)
		return ir.NewInstr(op, to, x)
	case instrCompare:
		y := r.nextValue(t)
		op, predicate := r.nextPredicate()
		in := ir.NewInstr(op, reading.CompareType(op, t, r.Offset), x, y)
		in.SetPredicate(predicate)
		return in
	case instrSelect:
		y, cond := r.nextValue(t), r.nextOperand()
		return ir.NewInstr(ir.OpSelect, reading.SelectType(cond, x, y, r.Offset), cond, x, y)
	}
	return ir.NewInstr(ir.OpFreeze, t, x)
}

func (r *reader) readElementInstr(whole ir.Value) *ir.Instr {
	switch t := whole.Type(); r.Code {
	case instrExtractElement:
		index := r.nextOperand()
		return ir.NewInstr(ir.OpExtractElement, reading.ExtractElementType(whole, index, r.Offset), whole, index)
	case instrInsertElement:
		elem, index := r.nextValue(t.Scalar()), r.nextOperand()
		result := reading.InsertElementType(whole, elem, index, r.Offset)
		return ir.NewInstr(ir.OpInsertElement, result, whole, elem, index)
	case instrShuffle:
		other := r.nextValue(t)
		result, mask := reading.ShuffleShape(whole, other, r.nextRawOperand(), r.Offset)
		in := ir.NewInstr(ir.OpShuffleVector, result, whole, other)
		in.SetMask(mask)
		return in
	}
	var inserted ir.Value
	if r.Code == instrInsertValue {
		inserted = r.nextOperand()
	}
	r.check(r.more(), "expected index")
	var indices []int
	for r.more() {
		indices = append(indices, int(r.upTo(math.MaxUint32, "index")))
	}
	return reading.MemberAccess(whole, inserted, indices, r.Offset)
}

func (r *reader) readPhi() *ir.Instr {
	t := r.nextValueType()
	phi := ir.NewInstr(ir.OpPhi, t)
	for r.left() >= 2 {
		v := r.rawValue(uint64(uint32(int64(r.values.len())-decodeSigned(r.next()))), t)
		pred := r.nextBlock()
		if old, ok := v.(*oldExpr); ok {
			v = r.expandOnEdge(old, pred)
		}
		phi.AddIncoming(r.usable(v), pred)
	}
	return withFlags(phi, r.optional())
}

func (r *reader) readGEP() *ir.Instr {
	flags, source := r.next(), r.nextType()
	r.operands = append(r.operands[:0], r.nextOperand())
	for r.more() {
		r.operands = append(r.operands, r.nextOperand())
	}
	in := ir.NewInstr(ir.OpGEP, reading.GEPType(source, r.operands, r.Offset), r.operands...)
	in.SetSourceType(source)
	return withFlags(in, flags)
}

func (r *reader) readAlloca() *ir.Instr {
	t, countType := r.nextType(), r.nextType()
	r.check(reading.CanBeElement(t) && countType.IsInt(), "invalid type for alloca")
	count, marks := r.usable(r.rawValue(r.next(), countType)), r.next()
	r.check(marks&allocaHasType != 0, "an alloca does not say what it allocates")
	space := r.module.Layout().AllocaAddrSpace()
	if r.more() {
		space = r.addrSpace(r.next())
	}
	in := ir.NewInstr(ir.OpAlloca, r.ctx.Ptr(space), count)
	in.SetAllocatedType(t)
	in.SetMark(ir.MarkInAlloca, marks&allocaInAlloca != 0)
	in.SetMark(ir.MarkSwiftError, marks&allocaSwiftError != 0)
	r.setAlign(in, marks&(1<<allocaLowAlignBits-1)|marks>>allocaHighAlign<<allocaLowAlignBits)
	return in
}

// setAlign requires an alignment, which every producer since LLVM 13 gives.
func (r *reader) setAlign(in *ir.Instr, code uint64) {
	r.check(code != 0, "a memory operation has no alignment")
	in.SetAlign(r.alignment(code))
}

// withAccess takes what follows the operands of a load or a store.
func (r *reader) withAccess(in *ir.Instr) *ir.Instr {
	r.setAlign(in, r.next())
	in.SetMark(ir.MarkVolatile, r.next() != 0)
	if r.Code == instrAtomicLoad || r.Code == instrAtomicStore {
		return r.withOrdering(in)
	}
	return in
}

// nextOrdering takes an ordering, whose codes are the numbers of package ir.
func (r *reader) nextOrdering() ir.Ordering {
	code := r.next()
	r.check(code >= uint64(ir.Unordered) && code <= uint64(ir.SequentiallyConsistent), "unknown atomic ordering")
	return ir.Ordering(code)
}

func (r *reader) withOrdering(in *ir.Instr) *ir.Instr {
	in.SetOrdering(r.nextOrdering())
	in.SetSyncScope(nextIn(&r.record, r.syncScopes, "sync scope"))
	return in
}

func (r *reader) readCmpXchg() *ir.Instr {
	pointer, expected := r.nextPointer(), r.nextOperand()
	t := expected.Type()
	r.check(t.IsInt() || t.IsPtr(), "cmpxchg takes two integers or two pointers")
	in := ir.NewInstr(ir.OpCmpXchg, r.ctx.Struct(t, r.ctx.Bool()), pointer, expected, r.nextValue(t))
	in.SetMark(ir.MarkVolatile, r.next() != 0)
	r.withOrdering(in).SetFailureOrdering(r.nextOrdering())
	in.SetMark(ir.MarkWeak, r.next() != 0)
	r.setAlign(in, r.next())
	return in
}

func (r *reader) readAtomicRMW() *ir.Instr {
	pointer, v := r.nextPointer(), r.nextOperand()
	in := ir.NewInstr(ir.OpAtomicRMW, v.Type(), pointer, v)
	in.SetRMWOp(nextCoded(&r.record, rmwCodes, "operation of atomicrmw"))
	in.SetMark(ir.MarkVolatile, r.next() != 0)
	r.setAlign(r.withOrdering(in), r.next())
	return in
}
