// Package inferalignment raises the alignment of loads and stores to what is known of their addresses.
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
	const largest = 1 << 32
	layout := f.Layout()
	var accesses []*ir.Instr
	for in := range f.Instrs {
		if in.Is(ir.OpLoad) || in.Is(ir.OpStore) {
			accesses = append(accesses, in)
			// An alloca can be given the alignment that its accesses prefer, as far as the stack has it anyway.
			wanted := layout.PreferredAlign(in.AccessType())
			alloca := match.Op(in.Pointer(), ir.OpAlloca)
			if alloca != nil && wanted > alloca.Align() && (layout.StackAlign() == 0 || wanted <= layout.StackAlign()) {
				alloca.SetAlign(wanted)
			}
		}
	}
	for _, in := range accesses {
		in.SetAlign(max(in.Align(), min(facts.At(in).Align(in.Pointer()), largest)))
	}
}
