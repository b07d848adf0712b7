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
		return &change{removes: true, removed: 3, aligned: []int{0, 1}}
	case id == intrinsic.Memset && n == 5:
		return &change{removes: true, removed: 3, aligned: []int{0}}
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
	overloads, ok := ir.IntrinsicOverloads(id, m.Context().Func(old.Result(), params, old.IsVariadic()))
	if !ok {
		return nil
	}
	return func(call *ir.Instr) {
		if call != nil {
			ch.apply(call, declare(m, id, overloads...))
		} else {
			declare(m, id, overloads...)
		}
	}
}

func (ch *change) apply(call *ir.Instr, callee *ir.Function) {
	spec := call.CallSpec()
	spec.Callee, spec.Signature = callee, callee.Signature()
	if ch.removes {
		ch.remove(&spec)
	}
	spec.Args = append(spec.Args, ch.added...)
	if ch.removes || ch.added != nil {
		spec.Tail = ir.TailNone
	}
	replacement := ir.Before(call).Insert(ir.NewCall(spec))
	replacement.SetFlags(call.Flags())
	replacement.CopyMetadata(call)
	replace(call, replacement)
}

func (ch *change) remove(spec *ir.CallSpec) {
	c := spec.Signature.Context()
	var params []*ir.AttrSet
	for i := range spec.Args {
		params = append(params, spec.Attrs.Param(i))
	}
	if n, ok := spec.Args[ch.removed].(*ir.ConstInt); ok && n.Value().IsPowerOf2() && n.Value().ActiveBits() <= 33 {
		for _, i := range ch.aligned {
			params[i] = params[i].Add(c, ir.AttrAlign.With(n.Value().Uint64()))
		}
	}
	spec.Args = slices.Delete(spec.Args, ch.removed, ch.removed+1)
	spec.Attrs = c.AttrList(spec.Attrs.Fn(), spec.Attrs.Ret(), slices.Delete(params, ch.removed, ch.removed+1)...)
}

func replace(old *ir.Instr, replacement ir.Value) {
	ir.TakeName(replacement, old)
	old.ReplaceAndErase(replacement)
}
