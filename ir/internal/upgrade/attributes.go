package upgrade

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// MemoryAttr returns the effects that a keyword once allowed a function, before there was memory(...).
func MemoryAttr(keyword string) (ir.MemoryEffects, bool) {
	switch keyword {
	case "readnone":
		return 0, true
	case "readonly":
		return ir.Everywhere(ir.Ref), true
	case "writeonly":
		return ir.Everywhere(ir.Mod), true
	case "argmemonly":
		return ir.Only(ir.ArgMem, ir.ModRef), true
	case "inaccessiblememonly":
		return ir.Only(ir.InaccessibleMem, ir.ModRef), true
	case "inaccessiblemem_or_argmemonly":
		return ir.Only(ir.ArgMem, ir.ModRef) | ir.Only(ir.InaccessibleMem, ir.ModRef), true
	}
	return 0, false
}

// StringAttrs replaces the string attributes that have successors. LLVM does that to bitcode, and not to text.
func StringAttrs(c *ir.Context, set *ir.AttrSet) *ir.AttrSet {
	const always, nonLeaf = "no-frame-pointer-elim", "no-frame-pointer-elim-non-leaf"
	const nullIsValid = "null-pointer-is-valid"
	keepsFrame, saysAlways := set.Lookup(always)
	switch _, saysNonLeaf := set.Lookup(nonLeaf); {
	case keepsFrame == "true":
		set = set.Add(c, ir.StringAttr("frame-pointer", "all"))
	case saysNonLeaf:
		set = set.Add(c, ir.StringAttr("frame-pointer", "non-leaf"))
	case saysAlways:
		set = set.Add(c, ir.StringAttr("frame-pointer", "none"))
	}
	if valid, _ := set.Lookup(nullIsValid); valid == "true" {
		set = set.Add(c, ir.AttrNullPointerIsValid.Attr())
	}
	return withoutKeys(set, always, nonLeaf, nullIsValid)
}

// FunctionAttrs moves what the attributes of f once said to where it is said now. LLVM does that to bitcode alone.
func FunctionAttrs(f *ir.Function) {
	const sectionKey, unsafeAtomicsKey = "implicit-section-name", "amdgpu-unsafe-fp-atomics"
	attrs := f.Attrs().Fn()
	if section, ok := attrs.Lookup(sectionKey); ok {
		props := f.Props()
		props.Section = section
		f.SetProps(props)
		attrs = withoutKeys(attrs, sectionKey)
	}
	if unsafe, ok := attrs.Lookup(unsafeAtomicsKey); ok && !f.IsDeclaration() {
		if unsafe == "true" {
			relaxFloatAtomics(f)
		}
		attrs = withoutKeys(attrs, unsafeAtomicsKey)
	}
	f.SetAttrs(f.Attrs().Set(ir.FnSlot, attrs))
}

func relaxFloatAtomics(f *ir.Function) {
	c := f.Context()
	promises := []string{
		"amdgpu.no.fine.grained.host.memory", "amdgpu.no.remote.memory.access", "amdgpu.ignore.denormal.mode",
	}
	for in := range f.Instrs {
		if in.Is(ir.OpAtomicRMW) && in.RMWOp().IsFloat() {
			for _, promise := range promises {
				in.SetMetadata(c.AttachmentKind(promise), c.Tuple())
			}
		}
	}
}

// StrictCall turns strictfp on a call in a function that is not strictfp into nobuiltin, which is all that it meant
// there. LLVM does that to bitcode alone.
func StrictCall(caller *ir.Function, call *ir.Instr) {
	if !call.Attrs().Fn().Has(ir.AttrStrictFP) || caller.HasFnAttr(ir.AttrStrictFP) {
		return
	}
	if !strings.HasPrefix(call.Callee().Name(), "llvm.experimental.constrained.") {
		call.RemoveAttrs(ir.FnSlot, ir.AttrStrictFP)
		call.AddAttrs(ir.FnSlot, ir.AttrNoBuiltin.Attr())
	}
}

// ElementTypeArg returns the argument of an intrinsic whose pointee type matters, and is now given by elementtype.
func ElementTypeArg(name string) (index int, ok bool) {
	for index, families := range [...][]string{
		{"aarch64.ldxr.", "aarch64.ldaxr.", "arm.ldrex.", "arm.ldaex."},
		{"aarch64.stxr.", "aarch64.stlxr.", "arm.strex.", "arm.stlex."},
		{"experimental.gc.statepoint."},
	} {
		for _, family := range families {
			if strings.HasPrefix(name, intrinsic.Prefix+family) {
				return index, true
			}
		}
	}
	return 0, false
}
