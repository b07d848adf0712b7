package coro

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// NewCleanup returns coro-cleanup. It lowers the intrinsics that were kept so that a frame could be elided: each frame
// that is left stays on the heap.
//
//	%needed = call i1 @llvm.coro.alloc(token %id)                 =>    true
//	%frame = call ptr @llvm.coro.begin(token %id, ptr %memory)    =>    %memory
//	%f = call ptr @llvm.coro.subfn.addr(ptr %h, i8 0)             =>    %f = load ptr, ptr %h
func NewCleanup(*pass.Params) pass.Module {
	return func(m *ir.Module, _ *pass.Run) {
		if !InModule(m) {
			return
		}
		for _, f := range m.Definitions() {
			cleanUp(f)
		}
	}
}

func cleanUp(f *ir.Function) {
	var instances []*instance
	for _, call := range coroCalls(f) {
		switch {
		case call.Intrinsic() == intrinsic.CoroSubfnAddr:
			lowerLookUp(call)
		case isSplitID(call):
			instances = append(instances, instanceOf(call))
		}
	}
	for _, i := range instances {
		i.keepOnHeap()
	}
	if len(instances) > 0 {
		foldKnownBranches(f)
	}
}

func lowerLookUp(lookUp *ir.Instr) {
	lookUp.ReplaceAndErase(loadPart(ir.Before(lookUp), lookUp.Arg(0), roleOf(lookUp)))
}

// foldKnownBranches removes the code that a lowered intrinsic has ruled out. At -O0 no other pass would.
func foldKnownBranches(f *ir.Function) {
	for b := range f.Blocks {
		edit.FoldTerminator(b, edit.KeepPhis)
	}
	edit.EraseUnreachableBlocks(f, edit.FoldPhis)
}
