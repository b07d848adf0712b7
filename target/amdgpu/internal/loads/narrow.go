// Package loads makes buffer and image loads fetch only the elements that are used.
//
//	extractelement (buffer.load <4 x float> (rsrc, at)), 2  =>  buffer.load float (rsrc, at + 8)
package loads

import (
	"math/bits"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// Narrow works under the rules of [target.Target.NarrowIntrinsic].
func Narrow(call *ir.Instr, wanted uint64, b *ir.Builder) ir.Value {
	name := strings.TrimPrefix(call.Intrinsic().String(), "llvm.amdgcn.")
	args := call.Args()
	switch {
	case isVolatile(args):
		return nil
	case strings.HasPrefix(name, "image.load."),
		strings.HasPrefix(name, "image.sample.") && !strings.HasSuffix(name, ".nortn"),
		strings.HasPrefix(name, "image.getlod."), strings.HasPrefix(name, "image.getresinfo."):
		return narrowImage(call, args, wanted, b)
	case strings.HasSuffix(name, "buffer.load.format"), strings.HasSuffix(name, ".tbuffer.load"):
		// The format says what each element is, counted from the first.
		return fetch(call, args, 1<<bits.Len64(wanted)-1, b)
	case strings.HasSuffix(name, ".buffer.load") && !strings.Contains(name, "atomic"):
		first, end := bits.TrailingZeros64(wanted), bits.Len64(wanted)
		if name == "s.buffer.load" && first == 1 && end == 4 {
			first = 0 // three scalar elements are fetched as four anyway
		}
		if first > 0 { // The offset follows the descriptor and, in a structured buffer, the index.
			offset, skipped := &args[1], int64(first)*call.Layout().StoreSize(call.Type().Elem())
			if strings.HasPrefix(name, "struct.") {
				offset = &args[2]
			}
			*offset = b.Add(*offset, ir.Int((*offset).Type(), skipped))
		}
		return fetch(call, args, 1<<end-1<<first, b)
	}
	return nil
}

// isVolatile reads the cache policy, which is the last argument of every buffer and image load.
func isVolatile(args []ir.Value) bool {
	const volatileBit = 1 << 31
	if len(args) == 0 {
		return false
	}
	policy, ok := args[len(args)-1].(*ir.ConstInt)
	return ok && policy.Type().Bits() == 32 && policy.Value().Uint64()&volatileBit != 0
}

// narrowImage takes channels out of the mask in argument 0. Element i of the result is the mask's channel i.
func narrowImage(call *ir.Instr, args []ir.Value, wanted uint64, b *ir.Builder) ir.Value {
	mask, ok := args[0].(*ir.ConstInt)
	if !ok || mask.Value().Uint64()&0xf == 0 {
		return nil
	}
	var channels, fetched uint64
	for rest, element := mask.Value().Uint64()&0xf, uint64(1); rest != 0; rest, element = rest&(rest-1), element<<1 {
		if wanted&element != 0 {
			channels, fetched = channels|rest&-rest, fetched|element
		}
	}
	if channels == 0 {
		return ir.Poison(call.Type())
	}
	args[0] = ir.Int(mask.Type(), int64(channels))
	return fetch(call, args, fetched, b)
}

// fetch repeats the load for some of its elements, and puts those where they were.
func fetch(call *ir.Instr, args []ir.Value, elements uint64, b *ir.Builder) ir.Value {
	whole, n := call.Type(), bits.OnesCount64(elements)
	if n == whole.Len() {
		return nil
	}
	overloads, _ := ir.IntrinsicOverloads(call.Intrinsic(), call.Signature())
	if overloads[0] = whole.Elem(); n > 1 {
		overloads[0] = call.Context().Vector(whole.Elem(), n)
	}
	part := b.CallIntrinsic(call.Intrinsic(), overloads, args...)
	edit.Inherit(part, call, edit.AliasTags|edit.AccessHints|edit.ParallelAccess|edit.Definedness|edit.Remarks)
	ir.TakeName(part, call)
	if n == 1 {
		return b.InsertElement(ir.Poison(whole), part, call.Context().I64(int64(bits.TrailingZeros64(elements))))
	}
	mask := make([]int, whole.Len())
	for i := range mask {
		if mask[i] = ir.PoisonLane; elements>>i&1 != 0 {
			mask[i] = bits.OnesCount64(elements & (1<<i - 1))
		}
	}
	return b.Shuffle(part, nil, mask)
}
