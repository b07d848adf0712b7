package ir

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Intrinsic returns the declaration of an intrinsic for the types that its name ends in, and adds it
// to m if need be. A function pass may call it.
func (m *Module) Intrinsic(id intrinsic.ID, overloads ...*Type) *Function {
	base := IntrinsicName(id, overloads...)
	nameless := slices.ContainsFunc(overloads, hasNamelessStruct)
	if f := m.Function(base); f != nil && !nameless {
		return f
	}
	signature := m.ctx.IntrinsicType(id, overloads...)
	// Structs without a name all mangle alike, so a number tells their declarations apart.
	for n := 0; ; n++ {
		name := base
		if nameless {
			name += "." + strconv.Itoa(n)
		}
		f := m.GetOrDeclare(name, signature, func(f *Function) { f.attrs = IntrinsicAttrs(id, signature) })
		if !nameless || f != nil && f.valueType == signature {
			return f
		}
	}
}

// CallIntrinsic inserts a call of [Module.Intrinsic].
func (b *Builder) CallIntrinsic(id intrinsic.ID, overloads []*Type, args ...Value) *Instr {
	return b.Call(b.Module().Intrinsic(id, overloads...), args...)
}

// IntrinsicType returns the function type of an intrinsic for the types that its name ends in.
func (c *Context) IntrinsicType(id intrinsic.ID, overloads ...*Type) *Type {
	sig := id.Signature()
	if len(overloads) != sig.Overloads {
		panic("ir: " + id.String() + " is overloaded on " + strconv.Itoa(sig.Overloads) + " types")
	}
	t := c.instantiate(sig, overloads)
	if t == nil {
		panic("ir: " + id.String() + " cannot have these overloaded types")
	}
	return t
}

// IntrinsicOverloads returns the types that the name of an intrinsic with this function type ends in.
// It reports false if the intrinsic cannot have that type.
func IntrinsicOverloads(id intrinsic.ID, signature *Type) (overloads []*Type, ok bool) {
	sig := id.Signature()
	if len(sig.Params) != len(signature.fields) {
		return nil, false
	}
	overloads = make([]*Type, sig.Overloads)
	chooseOverloads(sig.Result.Shape, signature.elem, overloads)
	for i, p := range sig.Params {
		chooseOverloads(p.Shape, signature.fields[i], overloads)
	}
	if slices.Contains(overloads, nil) || signature.ctx.instantiate(sig, overloads) != signature {
		return nil, false
	}
	return overloads, true
}

func chooseOverloads(s intrinsic.Shape, t *Type, overloads []*Type) {
	if s.Kind.Chooses() {
		overloads[s.Overload] = t
	} else if s.Kind == intrinsic.Struct && t.IsStruct() && len(t.fields) == len(s.Elems) {
		for i, field := range s.Elems {
			chooseOverloads(field, t.fields[i], overloads)
		}
	}
}

// instantiate returns nil if an overloaded type does not fit its shape.
func (c *Context) instantiate(sig intrinsic.Signature, overloads []*Type) *Type {
	result := c.typeOfShape(sig.Result.Shape, overloads)
	params := make([]*Type, len(sig.Params))
	for i, p := range sig.Params {
		params[i] = c.typeOfShape(p.Shape, overloads)
	}
	if result == nil || slices.Contains(params, nil) {
		return nil
	}
	return c.Func(result, params, sig.Variadic)
}

func (c *Context) typeOfShape(s intrinsic.Shape, overloads []*Type) *Type {
	switch s.Kind {
	case intrinsic.Void:
		return c.void
	case intrinsic.Token:
		return c.token
	case intrinsic.Metadata:
		return c.metadata
	case intrinsic.Half:
		return c.Float(apfloat.Half)
	case intrinsic.BFloat:
		return c.Float(apfloat.BFloat)
	case intrinsic.Float:
		return c.Float(apfloat.Single)
	case intrinsic.Double:
		return c.Float(apfloat.Double)
	case intrinsic.Int:
		return c.Int(s.N)
	case intrinsic.Pointer:
		return c.Ptr(s.N)
	case intrinsic.Vector:
		return c.Vector(c.typeOfShape(s.Elems[0], overloads), s.N)
	case intrinsic.Struct:
		fields := make([]*Type, len(s.Elems))
		for i, field := range s.Elems {
			if fields[i] = c.typeOfShape(field, overloads); fields[i] == nil {
				return nil
			}
		}
		return c.Struct(fields...)
	}
	return c.overloadedType(s, overloads)
}

func (c *Context) overloadedType(s intrinsic.Shape, overloads []*Type) *Type {
	t, fits := overloads[s.Overload], true
	switch s.Kind {
	case intrinsic.AnyInt:
		fits = t.Scalar().IsInt()
	case intrinsic.AnyFloat:
		fits = t.Scalar().IsFloat()
	case intrinsic.AnyVector:
		fits = t.IsVector()
	case intrinsic.AnyPointer:
		fits = t.IsPtr()
	case intrinsic.AnyPointers:
		fits = t.IsVector() && t.elem.IsPtr() && t.WithScalar(c.Bool()) == overloads[s.N].WithScalar(c.Bool())
	case intrinsic.Element:
		t, fits = t.elem, t.IsVector()
	case intrinsic.SameLanes:
		t = t.WithScalar(c.typeOfShape(s.Elems[0], overloads))
	case intrinsic.Fraction:
		if fits = t.IsVector() && t.Len()%s.N == 0; fits {
			t = c.VectorOf(t.elem, t.Len()/s.N, t.scalable)
		}
	}
	if !fits {
		return nil
	}
	return t
}

// IntrinsicAttrs returns the attributes of an intrinsic that is declared with a function type.
func IntrinsicAttrs(id intrinsic.ID, signature *Type) *AttrList {
	c, sig := signature.ctx, id.Signature()
	var fn []Attr
	for bit, kind := range [...]AttrKind{
		AttrCold, AttrConvergent, AttrNoCallback, AttrNoCreateUndefOrPoison, AttrNoDuplicate, AttrNoFree, AttrNoMerge,
		AttrNoReturn, AttrNoSync, AttrNoUnwind, AttrSpeculatable, AttrStrictFP, AttrWillReturn,
	} {
		if id.Attrs()&(1<<bit) != 0 {
			fn = append(fn, kind.Attr())
		}
	}
	if memory := id.Memory(); memory != intrinsic.AnyMemory {
		access := func(reads intrinsic.Memory) Access { return Access(memory/reads) & ModRef }
		other := Everywhere(access(intrinsic.ReadsOther)).Without(ArgMem).Without(InaccessibleMem)
		args := Only(ArgMem, access(intrinsic.ReadsArgs))
		hidden := Only(InaccessibleMem, access(intrinsic.ReadsHidden))
		fn = append(fn, MemoryAttr(other|args|hidden))
	}
	params := make([]*AttrSet, min(len(sig.Params), len(signature.fields)))
	for i := range params {
		params[i] = intrinsicParamAttrs(sig.Params[i], signature.fields[i])
	}
	return c.AttrList(c.AttrSet(fn...), intrinsicParamAttrs(sig.Result, signature.elem), params...)
}

func intrinsicParamAttrs(p intrinsic.Param, t *Type) *AttrSet {
	var attrs []Attr
	// An AttrCaptures that carries 0 is captures(none).
	for bit, kind := range [...]AttrKind{
		AttrImmArg, AttrNoAlias, AttrCaptures, AttrNonNull, AttrNoUndef, AttrReadNone, AttrReadOnly, AttrReturned,
		AttrWriteOnly,
	} {
		if p.Attrs&(1<<bit) != 0 {
			attrs = append(attrs, kind.Attr())
		}
	}
	if p.Align != 0 {
		attrs = append(attrs, AttrAlign.With(uint64(p.Align)))
	}
	if p.Low != p.High && t.Scalar().IsInt() {
		if low, high := apint.NewSigned(t.Bits(), int64(p.Low)), apint.NewSigned(t.Bits(), int64(p.High)); low != high {
			attrs = append(attrs, RangeAttr(low, high))
		}
	}
	return t.ctx.AttrSet(attrs...)
}
