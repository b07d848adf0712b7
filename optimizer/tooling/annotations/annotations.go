// Package annotations reports how many instructions of each marked kind are left after optimization. A front end marks
// them with !annotation, as clang does for the stores of -ftrivial-auto-var-init, or a user marks a whole function with
// __attribute__((annotate("name"))).
//
//	store i32 0, ptr %x, !annotation !{!"auto-init"}       =>       remark: Annotated 1 instructions with auto-init
//
// See "annotation Metadata" in the Language Reference.
package annotations

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewToMetadata returns the annotation2metadata pass, which gives each instruction of a function in
// llvm.global.annotations that function's annotation.
func NewToMetadata(*pass.Params) pass.Module {
	return func(m *ir.Module, _ *pass.Run) {
		list := m.Variable("llvm.global.annotations")
		if list == nil || list.IsDeclaration() {
			return
		}
		for _, entry := range ir.Parts(list.Init()) {
			fields := ir.Parts(entry) // the global, the text, and where the source has it
			if len(fields) < 2 || !fields[1].Type().IsPtr() {
				continue
			}
			f, isFunction := facts.StripCasts(fields[0]).(*ir.Function)
			if text, ok := facts.ConstantString(m.Layout(), fields[1]); ok && isFunction {
				annotateAll(f, m.Context().MDString(text))
			}
		}
	}
}

func annotateAll(f *ir.Function, name ir.Metadata) {
	for in := range f.Instrs {
		var names []ir.Metadata
		if old := in.Metadata(ir.MDAnnotation); old != nil {
			names = old.Operands()
		}
		if !slices.Contains(names, name) {
			edit.Annotate(in, ir.MDAnnotation, f.Context().Tuple(append(names, name)...))
		}
	}
}

// NewRemarks returns the annotation-remarks pass.
func NewRemarks(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		if !run.WantsRemarks() {
			return
		}
		var names []string
		counts := map[string]int{}
		for in := range f.Instrs {
			list := in.Metadata(ir.MDAnnotation)
			for i := range list.NumOperands() {
				name := list.StringAt(i) + list.NodeAt(i).StringAt(0) // a string, or a tuple that starts with one
				if counts[name]++; counts[name] == 1 {
					names = append(names, name)
				}
			}
		}
		for _, name := range names {
			run.Remark(pass.Analysis, f.Entry().First(), "AnnotationSummary",
				"Annotated {count} instructions with {type}", strconv.Itoa(counts[name]), name)
		}
	}
}
