package bitcode

import "github.com/lithe/lithe/ir"

func (w *writer) valueID(v ir.Value) uint64 {
	switch v := v.(type) {
	case *ir.Instr:
		return w.localID(v.Func(), w.valueIDs, v.ID())
	case *ir.Arg:
		return w.localID(v.Func(), w.valueIDs, v.ID())
	case *ir.MetadataValue:
		return w.argumentID(v.Metadata())
	}
	return w.values.id(v)
}

func (w *writer) localID(owner *ir.Function, ids []uint32, index int) uint64 {
	if owner != w.fn {
		panic(unwritable("@" + w.fn.Name() + " uses a value that is not in it"))
	}
	return uint64(ids[index])
}

// addRelative adds a value whose type the reader knows. It counts back in 32 bits, and wraps for one that comes later.
func (w *writer) addRelative(v ir.Value) { w.add(uint64(uint32(w.nextID - w.valueID(v)))) }

// addOperand adds a value, and its type if it is not defined yet.
func (w *writer) addOperand(v ir.Value) {
	if _, ok := v.(*ir.MetadataValue); ok {
		panic(unwritable("@" + w.fn.Name() + " has metadata where the format has room only for a value"))
	}
	id := w.valueID(v)
	if w.add(uint64(uint32(w.nextID - id))); id >= w.nextID {
		w.add(w.types.id(v.Type()))
	}
}

// addOperands adds the operands from first up to end.
func (w *writer) addOperands(in *ir.Instr, first, end int) {
	for i := first; i < end; i++ {
		w.addOperand(in.Operand(i))
	}
}

func (w *writer) addBlock(b *ir.Block) { w.add(w.localID(b.Func(), w.blockIDs, b.ID())) }

// addSuccs adds the targets of the edges from first on.
func (w *writer) addSuccs(in *ir.Instr, first int) {
	for i := first; i < in.NumSuccs(); i++ {
		w.addBlock(in.Succ(i))
	}
}

func (w *writer) addFlagsIfAny(in *ir.Instr) {
	if in.Flags() != 0 {
		w.add(encodeFlags(in.Op(), in.Flags()))
	}
}

// addInstrRecord adds the operands of an instruction, and returns its code.
func (w *writer) addInstrRecord(in *ir.Instr) uint64 {
	switch op := in.Op(); {
	case op.IsCall():
		return w.addCall(in)
	case op >= ir.OpAlloca && op <= ir.OpAtomicRMW:
		return w.addMemoryInstr(in)
	case op >= ir.OpExtractElement && op <= ir.OpInsertValue:
		return w.addElementInstr(in)
	case op.IsPad(), op == ir.OpResume, op == ir.OpCatchRet, op == ir.OpCleanupRet:
		return w.addExceptionInstr(in)
	case op.IsTerminator():
		return w.addBranch(in)
	}
	code := w.addComputation(in)
	w.addFlagsIfAny(in)
	return code
}

func (w *writer) addComputation(in *ir.Instr) uint64 {
	op := in.Op()
	switch op {
	case ir.OpPhi:
		w.add(w.types.id(in.Type()))
		for pred, v := range in.Incoming {
			w.add(encodeSigned(int64(w.nextID - w.valueID(v))))
			w.addBlock(pred)
		}
		return instrPhi
	case ir.OpSelect:
		w.addOperand(in.Operand(1))
		w.addRelative(in.Operand(2))
		w.addOperand(in.Cond())
		return instrSelect
	case ir.OpVAArg:
		w.add(w.types.id(in.Operand(0).Type()))
		w.addRelative(in.Operand(0))
		w.add(w.types.id(in.Type()))
		return instrVAArg
	}
	w.addOperand(in.Operand(0))
	switch {
	case op.IsBinary():
		w.addRelative(in.Operand(1))
		w.add(operationCode(op))
		return instrBinary
	case op.IsCast():
		w.add(w.types.id(in.Type()), operationCode(op))
		return instrCast
	case op.IsCompare():
		w.addRelative(in.Operand(1))
		w.add(uint64(in.Predicate()) + bit(op == ir.OpICmp)*(firstIntPredicate-uint64(ir.IntEQ)))
		return instrCompare
	case op == ir.OpFNeg:
		w.add(0)
		return instrFNeg
	}
	return instrFreeze
}

func (w *writer) addElementInstr(in *ir.Instr) uint64 {
	w.addOperand(in.Operand(0))
	code := uint64(instrExtractValue)
	switch in.Op() {
	case ir.OpExtractElement:
		w.addOperand(in.Operand(1))
		return instrExtractElement
	case ir.OpInsertElement:
		w.addRelative(in.Operand(1))
		w.addOperand(in.Operand(2))
		return instrInsertElement
	case ir.OpShuffleVector:
		w.addRelative(in.Operand(1))
		w.addOperand(maskConstant(in.Type(), in.Mask()))
		return instrShuffle
	case ir.OpInsertValue:
		code = instrInsertValue
		w.addOperand(in.Operand(1))
	}
	for _, index := range in.Indices() {
		w.add(uint64(index))
	}
	return code
}

func (w *writer) addMemoryInstr(in *ir.Instr) uint64 {
	align, volatile := encodeAlign(in.Align()), bit(in.Marked(ir.MarkVolatile))
	switch in.Op() {
	case ir.OpAlloca:
		marks := bit(in.Marked(ir.MarkInAlloca))*allocaInAlloca | bit(in.Marked(ir.MarkSwiftError))*allocaSwiftError |
			allocaHasType | align&(1<<allocaLowAlignBits-1) | align>>allocaLowAlignBits<<allocaHighAlign
		w.add(w.types.id(in.AllocatedType()), w.types.id(in.Operand(0).Type()), w.valueID(in.Operand(0)), marks)
		w.add(uint64(in.Type().AddrSpace()))
		return instrAlloca
	case ir.OpGEP:
		w.add(encodeFlags(ir.OpGEP, in.Flags()), w.types.id(in.SourceType()))
		w.addOperands(in, 0, in.NumOperands())
		return instrGEP
	case ir.OpFence:
		w.addOrdering(in)
		return instrFence
	}
	w.addOperand(in.Pointer())
	plain, atomic := uint64(instrLoad), uint64(instrAtomicLoad)
	switch in.Op() {
	case ir.OpCmpXchg:
		w.addOperand(in.Operand(1))
		w.addRelative(in.Operand(2))
		w.add(volatile)
		w.addOrdering(in)
		w.add(uint64(in.FailureOrdering()), bit(in.Marked(ir.MarkWeak)), align)
		return instrCmpXchg
	case ir.OpAtomicRMW:
		w.addOperand(in.Operand(1))
		w.add(rmwCodes[in.RMWOp()], volatile)
		w.addOrdering(in)
		w.add(align)
		return instrAtomicRMW
	case ir.OpStore:
		plain, atomic = instrStore, instrAtomicStore
		w.addOperand(in.Operand(0))
	default:
		w.add(w.types.id(in.Type()))
	}
	if w.add(align, volatile); !in.IsAtomic() {
		return plain
	}
	w.addOrdering(in)
	return atomic
}

func (w *writer) addOrdering(in *ir.Instr) {
	w.add(uint64(in.Ordering()), w.syncScopes.id(in.SyncScope()))
}

func (w *writer) addBranch(in *ir.Instr) uint64 {
	switch in.Op() {
	case ir.OpRet:
		w.addOperands(in, 0, in.NumOperands())
		return instrRet
	case ir.OpBr:
		if w.addSuccs(in, 0); in.IsCondBr() {
			w.addRelative(in.Cond())
		}
		return instrBr
	case ir.OpUnreachable:
		return instrUnreachable
	}
	w.add(w.types.id(in.Operand(0).Type()))
	w.addRelative(in.Operand(0))
	if in.Is(ir.OpIndirectBr) {
		w.addSuccs(in, 0)
		return instrIndirectBr
	}
	w.addBlock(in.Succ(0))
	for value, target := range in.Cases {
		w.add(w.values.id(value))
		w.addBlock(target)
	}
	return instrSwitch
}

func (w *writer) addExceptionInstr(in *ir.Instr) uint64 {
	n := in.NumOperands()
	switch in.Op() {
	case ir.OpResume:
		w.addOperand(in.Operand(0))
		return instrResume
	case ir.OpLandingPad:
		w.add(w.types.id(in.Type()), bit(in.Marked(ir.MarkCleanup)), uint64(n))
		for _, clause := range in.Operands {
			w.add(bit(clause.Type().IsArray()))
			w.addOperand(clause)
		}
		return instrLandingPad
	case ir.OpCatchPad, ir.OpCleanupPad:
		w.addRelative(in.Operand(n - 1))
		w.add(uint64(n - 1))
		if w.addOperands(in, 0, n-1); in.Is(ir.OpCatchPad) {
			return instrCatchPad
		}
		return instrCleanupPad
	case ir.OpCatchSwitch:
		firstHandler := int(bit(in.Marked(ir.MarkUnwinds)))
		w.addRelative(in.Operand(0))
		w.add(uint64(in.NumSuccs() - firstHandler))
		if w.addSuccs(in, firstHandler); in.Marked(ir.MarkUnwinds) {
			w.addBlock(in.UnwindDest())
		}
		return instrCatchSwitch
	}
	w.addRelative(in.Operand(0))
	if w.addSuccs(in, 0); in.Is(ir.OpCatchRet) {
		return instrCatchRet
	}
	return instrCleanupRet
}

// addCall first emits the records of the call's bundles.
func (w *writer) addCall(in *ir.Instr) uint64 {
	for _, bundle := range in.Bundles() {
		w.writeBundle(bundle)
	}
	w.add(w.attrLists.idPlusOne(in.Attrs()))
	code := w.addCallForm(in)
	w.add(w.types.id(in.Signature()))
	w.addOperand(in.Callee())
	declared := len(in.Signature().Params())
	for i := range declared {
		w.addRelative(in.Arg(i))
	}
	w.addOperands(in, declared, in.NumArgs())
	return code
}

var tailMarks = [...]uint64{ir.Tail: callTail, ir.MustTail: callTail | callMustTail, ir.NoTail: callNoTail}

// addCallForm adds the operands in which call, invoke and callbr differ, and returns the code.
func (w *writer) addCallForm(in *ir.Instr) uint64 {
	callConv := uint64(in.CallConv())
	switch in.Op() {
	case ir.OpInvoke:
		w.add(callConv | invokeHasSignature)
		w.addSuccs(in, 0)
		return instrInvoke
	case ir.OpCallBr:
		w.add(callConv<<1 | callHasSignature)
		w.addBlock(in.Succ(0))
		w.add(uint64(in.NumSuccs() - 1))
		w.addSuccs(in, 1)
		return instrCallBr
	}
	w.add(callConv<<1 | callHasSignature | tailMarks[in.TailKind()] | bit(in.Flags() != 0)*callHasFlags)
	w.addFlagsIfAny(in)
	return instrCall
}

func (w *writer) writeBundle(bundle ir.Bundle) {
	w.add(w.bundleTags.id(bundle.Tag))
	for _, input := range bundle.Inputs {
		if _, ok := input.(*ir.MetadataValue); ok {
			w.add(metadataInput)
			w.addRelative(input)
		} else {
			w.addOperand(input)
		}
	}
	w.emit(instrBundle)
}
