// Package profiles has the passes of LLVM's -O3 that act only on profiles, allocation tokens and vector libraries,
// which lithe does not use. Each leaves other modules alone, as LLVM's does, and refuses by name a module that it
// would have to act on.
package profiles

import (
	"slices"

	"github.com/lithe/lithe/analysis/frequency"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewHeightReduction returns the chr pass. LLVM's merges the biased branches of functions that a profile calls hot.
func NewHeightReduction(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		if frequency.IsProfiled(f) && f.Module().Flag("ProfileSummary") != nil {
			run.Fail("control-height reduction by a profile (function_entry_count) is not supported")
		}
	}
}

// NewCallGraphProfile returns the cg-profile pass. LLVM's tells the linker how often each function calls each other.
func NewCallGraphProfile(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		if i := slices.IndexFunc(m.Functions(), frequency.IsProfiled); i >= 0 {
			run.Fail("@%s has a profile (function_entry_count), and call-graph profiles are not supported",
				m.Functions()[i].Name())
		}
	}
}

// NewAllocToken returns the alloc-token pass. LLVM's passes a number for the allocated type to the allocator.
func NewAllocToken(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		for _, f := range m.Functions() {
			if f.HasFnAttr(ir.AttrSanitizeAllocToken) || f.Intrinsic() == intrinsic.AllocTokenID {
				run.Fail("@%s needs allocation tokens, which are not supported", f.Name())
			}
		}
	}
}

// NewVectorMappings returns the inject-tli-mappings pass. LLVM's names the vector forms that the library chosen with
// -vector-library has of each call. opt refuses that flag, and without a library there are none.
func NewVectorMappings(*pass.Params) pass.Function { return func(*ir.Function, *pass.Run) {} }

// NewMemProfRemoval returns the memprof-remove-attributes pass, which removes what a memory profile has put on calls.
func NewMemProfRemoval(*pass.Params) pass.Module {
	return func(m *ir.Module, _ *pass.Run) {
		for _, f := range m.Functions() {
			for in := range f.Instrs {
				if !in.IsCall() {
					continue
				}
				edit.RemoveCallStringAttr(in, "memprof")
				for _, kind := range [...]ir.AttachmentKind{ir.MDMemProf, ir.MDCallsite} {
					if in.Metadata(kind) != nil {
						in.SetMetadata(kind, nil)
					}
				}
			}
		}
	}
}
