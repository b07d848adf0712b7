package ir

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
)

// IntrinsicName returns the mangled name of an intrinsic, such as "llvm.ctpop.v4i32".
func IntrinsicName(id intrinsic.ID, overloads ...*Type) string {
	if len(overloads) == 0 {
		return id.String()
	}
	name := append(make([]byte, 0, 64), id.String()...)
	for _, t := range overloads {
		name = mangle(append(name, '.'), t)
	}
	return string(name)
}

// HasCanonicalName reports whether an intrinsic's declaration is named as [Module.Intrinsic] names one for these types.
func (f *Function) HasCanonicalName(overloads []*Type) bool {
	want := IntrinsicName(f.intrinsic, overloads...)
	if !slices.ContainsFunc(overloads, hasNamelessStruct) {
		return f.name == want
	}
	if len(f.name) <= len(want) || f.name[:len(want)+1] != want+"." {
		return false
	}
	_, err := strconv.ParseUint(f.name[len(want)+1:], 10, 32)
	return err == nil
}

func mangle(name []byte, t *Type) []byte {
	switch t.kind {
	case IntKind:
		return strconv.AppendUint(append(name, 'i'), t.n, 10)
	case PtrKind:
		return strconv.AppendUint(append(name, 'p'), t.n, 10)
	case FloatKind:
		switch t.format {
		case apfloat.BFloat:
			name = append(name, 'b')
		case apfloat.PPCDoubleDouble:
			name = append(name, "ppc"...)
		}
		return strconv.AppendInt(append(name, 'f'), int64(t.Bits()), 10)
	case ArrayKind:
		return mangle(strconv.AppendUint(append(name, 'a'), t.n, 10), t.elem)
	case VectorKind:
		if t.scalable {
			name = append(name, "nx"...)
		}
		return mangle(strconv.AppendUint(append(name, 'v'), t.n, 10), t.elem)
	case StructKind:
		if t.identified {
			return append(name, "s_"+t.name+"s"...)
		}
		return append(mangleEach(append(name, "sl_"...), "", t.fields), 's')
	case FuncKind:
		name = mangleEach(mangle(append(name, "f_"...), t.elem), "", t.fields)
		if t.variadic {
			name = append(name, "vararg"...)
		}
		return append(name, 'f')
	case TargetKind:
		name = mangleEach(append(name, "t"+t.name...), "_", t.fields)
		for _, n := range t.ints {
			name = strconv.AppendUint(append(name, '_'), uint64(n), 10)
		}
		return append(name, 't')
	}
	return append(name, [...]string{
		VoidKind: "isVoid", LabelKind: "label", MetadataKind: "Metadata", TokenKind: "token", AMXKind: "x86amx",
	}[t.kind]...)
}

func mangleEach(name []byte, prefix string, types []*Type) []byte {
	for _, t := range types {
		name = mangle(append(name, prefix...), t)
	}
	return name
}

func hasNamelessStruct(t *Type) bool {
	if t.identified {
		return t.name == ""
	}
	return t.elem != nil && hasNamelessStruct(t.elem) || slices.ContainsFunc(t.fields, hasNamelessStruct)
}
