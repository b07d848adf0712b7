package upgrade

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
)

// amdgcnAtomic turns the intrinsics that predate an operation of atomicrmw into that instruction.
func amdgcnAtomic(name string, signature *ir.Type) rewrite {
	op, ok := atomicOperation(name)
	params := signature.Params()
	if !ok || len(params) < 2 || !params[0].IsPtr() {
		return nil
	}
	if t := params[1]; t != signature.Result() || t.Bits() == 0 || t.IsScalable() {
		return nil
	}
	return func(call *ir.Instr) {
		if call != nil {
			call.ReplaceAndErase(atomicFor(call, op))
		}
	}
}

func atomicOperation(name string) (ir.RMWOp, bool) {
	for _, prefix := range [...]string{"atomic.", "ds.", "global.atomic.", "flat.atomic."} {
		rest, ok := strings.CutPrefix(name, prefix)
		if !ok || strings.HasPrefix(rest, "fmin.num") || strings.HasPrefix(rest, "fmax.num") {
			continue
		}
		switch operation, _, _ := strings.Cut(rest, "."); operation {
		case "inc":
			return ir.RMWUIncWrap, true
		case "dec":
			return ir.RMWUDecWrap, true
		case "cond":
			return ir.RMWUSubCond, true
		case "fadd":
			return ir.RMWFAdd, true
		case "fmin":
			return ir.RMWFMin, true
		case "fmax":
			return ir.RMWFMax, true
		}
	}
	return 0, false
}

// atomicFor reads the arguments pointer, value and, if present, ordering, scope and volatile.
func atomicFor(call *ir.Instr, op ir.RMWOp) ir.Value {
	const flatSpace, localSpace, privateSpace = 0, 3, 5
	b, c := ir.Before(call), call.Context()
	pointer, v := call.Arg(0), call.Arg(1)
	if op.IsFloat() && v.Type().IsVector() && v.Type().Elem() == c.Int(16) {
		v = b.BitCast(v, v.Type().WithScalar(c.Float(apfloat.BFloat)))
	}
	rmw := b.Insert(ir.NewInstr(ir.OpAtomicRMW, v.Type(), pointer, v))
	rmw.SetRMWOp(op)
	rmw.SetAlign(call.Layout().StoreSize(v.Type()))
	rmw.SetSyncScope("agent")
	rmw.SetOrdering(ir.SequentiallyConsistent)
	if call.NumArgs() > 2 {
		rmw.SetOrdering(orderingOf(call.Arg(2)))
	}
	rmw.SetMark(ir.MarkVolatile, call.NumArgs() > 4 && !ir.IsZero(call.Arg(4)))
	space := pointer.Type().AddrSpace()
	if space != localSpace {
		rmw.SetMetadata(c.AttachmentKind("amdgpu.no.fine.grained.memory"), c.Tuple())
		if op == ir.RMWFAdd && v.Type() == c.Float(apfloat.Single) {
			rmw.SetMetadata(c.AttachmentKind("amdgpu.ignore.denormal.mode"), c.Tuple())
		}
	}
	if space == flatSpace {
		private := c.Tuple(ir.MDValueOf(c.I32(privateSpace)), ir.MDValueOf(c.I32(privateSpace+1)))
		rmw.SetMetadata(ir.MDNoAliasAddrSpace, private)
	}
	return b.BitCast(rmw, call.Type())
}

// orderingOf decodes the numbers of LLVM's C++ interface. Anything that atomicrmw cannot have becomes seq_cst.
func orderingOf(v ir.Value) ir.Ordering {
	if n, ok := v.(*ir.ConstInt); ok {
		switch code := n.Value().Limited(8); code {
		case 2:
			return ir.Monotonic
		case 4, 5, 6:
			return ir.Acquire + ir.Ordering(code-4)
		}
	}
	return ir.SequentiallyConsistent
}
