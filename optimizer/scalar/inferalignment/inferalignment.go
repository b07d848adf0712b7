// Package inferalignment raises the alignment of loads and stores to what the known low bits of their addresses prove.
//
//	%p = alloca i64, align 8
//	store i32 0, ptr %p, align 1      =>      store i32 0, ptr %p, align 8
package inferalignment

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the infer-alignment pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, _ *pass.Run) {
	const largest = 1 << 32 // that the IR can state
	var accesses []*ir.Instr
	for in := range f.Instrs {
		if in.Is(ir.OpLoad) || in.Is(ir.OpStore) {
			accesses = append(accesses, in)
			alignAlloca(in)
		}
	}
	for _, in := range accesses {
		in.SetAlign(max(in.Align(), min(facts.At(in).Align(in.Pointer()), largest)))
	}
}

// alignAlloca gives an alloca the alignment that an access to it prefers, as far as the stack has that anyway.
func alignAlloca(access *ir.Instr) {
	alloca, layout := match.Op(access.Pointer(), ir.OpAlloca), access.Layout()
	wanted := layout.PreferredAlign(access.AccessType())
	isFree := layout.StackAlign() == 0 || wanted <= layout.StackAlign()
	if alloca != nil && isFree && wanted > alloca.Align() {
		alloca.SetAlign(wanted)
	}
}
