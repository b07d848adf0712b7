package bitcode

// The records of call, invoke and callbr.

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

func (r *reader) readBundle() {
	bundle := ir.Bundle{Tag: nextIn(&r.record, r.bundleTags, "bundle tag")}
	for r.more() {
		if r.Ops[r.taken] == metadataInput {
			r.next()
			bundle.Inputs = append(bundle.Inputs, r.nextValue(r.ctx.MetadataType()))
		} else {
			bundle.Inputs = append(bundle.Inputs, r.nextOperand())
		}
	}
	r.bundles = append(r.bundles, bundle)
}

func (r *reader) readCall() *ir.Instr {
	spec := ir.CallSpec{Attrs: r.nextAttrs(), Bundles: r.bundles}
	r.bundles = nil
	flags := r.nextCallForm(&spec)
	signature := r.nextSignature()
	spec.Signature = signature.typ
	if spec.Callee = r.nextRawOperand(); !isInlineAsm(spec.Callee) {
		spec.Callee = r.usable(spec.Callee)
	}
	r.check(spec.Callee.Type().IsPtr(), "a callee must be a pointer")
	r.operands = r.operands[:0]
	for _, t := range spec.Signature.Params() {
		r.operands = append(r.operands, r.nextValue(t))
	}
	for spec.Signature.IsVariadic() && r.more() {
		r.operands = append(r.operands, r.nextOperand())
	}
	r.check(!r.more(), "too many arguments specified")
	spec.Args = r.operands

	if code, ok := spec.Callee.(*ir.InlineAsm); ok {
		r.check(code.Spec().Signature == spec.Signature, "inline assembly is called with another signature")
		upgrade.AsmLabels(&spec)
	}
	in := withFlags(ir.NewCall(spec), flags)
	upgrade.StrictCall(r.fn, in)
	if f, ok := spec.Callee.(*ir.Function); ok && f.IsIntrinsic() {
		r.intrinsicCalls = append(r.intrinsicCalls, in)
		r.sawDebugInfo = r.sawDebugInfo || strings.HasPrefix(f.Name(), "llvm.dbg.")
		r.keepPointee(in, signature)
	}
	return in
}

func isInlineAsm(v ir.Value) bool { _, ok := v.(*ir.InlineAsm); return ok }

// nextCallForm takes the operands in which call, invoke and callbr differ, and returns the code of the flags.
func (r *reader) nextCallForm(spec *ir.CallSpec) (flags uint64) {
	marks := r.next()
	if r.Code == instrInvoke {
		r.check(marks&invokeHasSignature != 0, "an invoke has no signature")
		spec.Op, spec.CallConv = ir.OpInvoke, ir.CallConv(marks&reading.MaxCallConv)
		spec.Targets = []*ir.Block{r.nextBlock(), r.nextBlock()}
		return 0
	}
	r.check(marks&callHasSignature != 0, "a call has no signature")
	spec.Op, spec.CallConv = ir.OpCall, ir.CallConv(marks>>1&reading.MaxCallConv)
	switch {
	case r.Code == instrCallBr:
		spec.Op, spec.Targets = ir.OpCallBr, r.nextBlocks([]*ir.Block{r.nextBlock()})
		return 0
	case marks&callMustTail != 0:
		spec.Tail = ir.MustTail
	case marks&callNoTail != 0:
		spec.Tail = ir.NoTail
	case marks&callTail != 0:
		spec.Tail = ir.Tail
	}
	if marks&callHasFlags != 0 {
		return r.next()
	}
	return 0
}

// keepPointee gives a call the elementtype that a typed pointer once implied.
func (r *reader) keepPointee(call *ir.Instr, signature *typeEntry) {
	arg, needed := upgrade.ElementTypeArg(call.Callee().Name())
	if needed && !call.Attrs().Param(arg).Has(ir.AttrElementType) && r.pointee(signature, arg) != nil {
		call.AddAttrs(ir.Slot(arg), ir.Attr{Kind: ir.AttrElementType, Type: r.pointee(signature, arg)})
	}
}
