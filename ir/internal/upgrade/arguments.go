package upgrade

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// change is how an intrinsic's parameters differ from those of an older release.
type change struct {
	added   []ir.Value // at the end
	removes bool
	removed int   // the position of the argument that is gone
	aligned []int // the arguments that take its value as their alignment
}

// memAlignArg is where memcpy, memmove and memset once took their alignment.
const memAlignArg = 3

func argumentChange(c *ir.Context, id intrinsic.ID, signature *ir.Type) *change {
	null := ir.Zero(c.Ptr(0))
	switch n := len(signature.Params()); {
	case (id == intrinsic.Ctlz || id == intrinsic.Cttz) && n == 1:
		return &change{added: []ir.Value{c.False()}}
	case id == intrinsic.ObjectSize && (n == 2 || n == 3):
		return &change{added: []ir.Value{c.False(), c.False()}[n-2:]}
	case (id == intrinsic.VarAnnotation || id == intrinsic.PtrAnnotation) && n == 4:
		return &change{added: []ir.Value{null}}
	case id == intrinsic.CoroEnd && n == 2:
		return &change{added: []ir.Value{ir.Zero(c.Token())}}
	case (id == intrinsic.Memcpy || id == intrinsic.Memmove) && n == 5:
		return &change{removes: true, removed: memAlignArg, aligned: []int{0, 1}}
	case id == intrinsic.Memset && n == 5:
		return &change{removes: true, removed: memAlignArg, aligned: []int{0}}
	case (id == intrinsic.MaskedLoad || id == intrinsic.MaskedGather) && n == 4:
		return &change{removes: true, removed: 1, aligned: []int{0}}
	case (id == intrinsic.MaskedStore || id == intrinsic.MaskedScatter) && n == 4:
		return &change{removes: true, removed: 2, aligned: []int{1}}
	}
	return nil
}

// adapt returns a rewrite into calls of id, or nil if the changed signature would not fit it.
func adapt(m *ir.Module, id intrinsic.ID, old *ir.Type, ch *change) rewrite {
	if id == intrinsic.None {
		return nil
	}
	if ch == nil {
		ch = &change{}
	}
	params := slices.Clone(old.Params())
	if ch.removes {
		params = slices.Delete(params, ch.removed, ch.removed+1)
	}
	for _, v := range ch.added {
		params = append(params, v.Type())
	}
	return redeclare(m, id, m.Context().Func(old.Result(), params, old.IsVariadic()), ch.apply)
}

// redeclare returns a rewrite that hands each call to replace with the new declaration, or nil if id cannot have
// that signature.
func redeclare(
	m *ir.Module, id intrinsic.ID, signature *ir.Type, replace func(call *ir.Instr, callee *ir.Function),
) rewrite {
	overloads, ok := ir.IntrinsicOverloads(id, signature)
	if !ok {
		return nil
	}
	return func(call *ir.Instr) {
		if callee := declare(m, id, overloads...); call != nil {
			replace(call, callee)
		}
	}
}

// apply keeps of the old call just what LLVM keeps: all of it for a renaming, and little otherwise.
func (ch *change) apply(call *ir.Instr, callee *ir.Function) {
	if !ch.removes && ch.added == nil {
		call.SetCallee(callee)
		return
	}
	c, args := call.Context(), append(call.Args(), ch.added...)
	spec := ir.CallSpec{Op: ir.OpCall, Signature: callee.Signature(), Callee: callee, Args: args}
	attrs, masked := call.Attrs(), ch.removes && ch.removed != memAlignArg
	if masked {
		attrs, spec.Tail = nil, call.TailKind()
	}
	if ch.removes {
		params := make([]*ir.AttrSet, len(args))
		for i := range params {
			params[i] = attrs.Param(i)
		}
		if n, ok := args[ch.removed].(*ir.ConstInt); ok && n.Value().IsPowerOf2() && n.Value().Log2() <= 32 {
			for _, i := range ch.aligned {
				params[i] = params[i].Add(c, ir.AttrAlign.With(n.Value().Uint64()))
			}
		}
		spec.Args = slices.Delete(args, ch.removed, ch.removed+1)
		spec.Attrs = c.AttrList(attrs.Fn(), attrs.Ret(), slices.Delete(params, ch.removed, ch.removed+1)...)
	}
	replacement := ir.Before(call).Insert(ir.NewCall(spec))
	if masked {
		replacement.CopyMetadata(call)
	}
	ir.TakeName(replacement, call)
	call.ReplaceAndErase(replacement)
}

// literalResult replaces an intrinsic that returns an identified struct by one that returns a literal one.
func literalResult(m *ir.Module, id intrinsic.ID, old *ir.Type) rewrite {
	result := old.Result()
	isPlain := !result.IsIdentified() && !result.IsPacked()
	if id == intrinsic.None || isPlain || id.Signature().Result.Shape.Kind != intrinsic.Struct {
		return nil
	}
	return redeclare(m, id, m.Context().Func(m.Context().Struct(result.Fields()...), old.Params(), old.IsVariadic()),
		func(call *ir.Instr, callee *ir.Function) {
			b := ir.Before(call)
			parts := b.Call(callee, call.Args()...)
			parts.SetAttrs(call.Attrs())
			var whole ir.Value = ir.Poison(result)
			for i := range result.Len() {
				whole = b.InsertValue(whole, b.ExtractValue(parts, i), i)
			}
			call.ReplaceAndErase(whole)
		})
}

// signedSplice replaces llvm.vector.splice, whose offset's sign gave the direction.
func signedSplice(m *ir.Module, old *ir.Type) rewrite {
	overloads, ok := ir.IntrinsicOverloads(intrinsic.VectorSpliceLeft, old)
	if !ok {
		return nil
	}
	return func(call *ir.Instr) {
		if call == nil {
			return
		}
		id, offset := intrinsic.VectorSpliceLeft, call.Arg(2)
		if n, ok := offset.(*ir.ConstInt); ok && n.Value().IsNegative() {
			id, offset = intrinsic.VectorSpliceRight, ir.IntOf(n.Type(), n.Value().Neg())
		}
		call.ReplaceAndErase(ir.Before(call).Call(declare(m, id, overloads...), call.Arg(0), call.Arg(1), offset))
	}
}
