package loops

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

// ID returns the !llvm.loop node that all the latches carry, or nil.
func (l *Loop) ID() *ir.MDNode {
	var id *ir.MDNode
	for pred := range l.header.Preds {
		if l.Contains(pred) {
			own := pred.Last().Metadata(ir.MDLoop)
			if own == nil || id != nil && own != id {
				return nil
			}
			id = own
		}
	}
	if id.NodeAt(0) != id {
		return nil
	}
	return id
}

// SetID puts a !llvm.loop node, or none, on every latch.
func (l *Loop) SetID(id *ir.MDNode) {
	for _, latch := range l.Latches() {
		latch.Last().SetMetadata(ir.MDLoop, id)
	}
}

// Option returns the option with a name such as "llvm.loop.unroll.count", whose operand 1 is its value, or nil.
func (l *Loop) Option(name string) *ir.MDNode {
	id := l.ID()
	for i := 1; i < id.NumOperands(); i++ {
		if id.NodeAt(i).StringAt(0) == name {
			return id.NodeAt(i)
		}
	}
	return nil
}

// Enabled reports whether an option is present, and either has no value or one other than zero.
func (l *Loop) Enabled(name string) bool {
	option := l.Option(name)
	return option.NumOperands() == 1 || option.IntAt(1) != 0
}

// ReplaceOptions gives the loop a new ID, without the options whose names start with prefix and with the added ones.
func (l *Loop) ReplaceOptions(prefix string, added ...ir.Metadata) {
	operands := []ir.Metadata{nil}
	if id := l.ID(); id != nil {
		operands = slices.DeleteFunc(id.Operands(), func(md ir.Metadata) bool {
			option, _ := md.(*ir.MDNode)
			return option.StringAt(0) != "" && strings.HasPrefix(option.StringAt(0), prefix)
		})
	}
	id := l.Func().Context().DistinctNode(ir.MDTuple, append(operands, added...)...)
	id.SetOperand(0, id)
	l.SetID(id)
}

// MustProgress reports whether it is undefined for the loop to run for ever without a side effect.
func (l *Loop) MustProgress() bool {
	return l.Func().HasFnAttr(ir.AttrMustProgress) || l.Enabled("llvm.loop.mustprogress")
}

// IsAnnotatedParallel reports whether the front end has promised that no memory access depends on another iteration.
func (l *Loop) IsAnnotatedParallel() bool {
	id := l.ID()
	if id == nil {
		return false
	}
	groups := l.Option("llvm.loop.parallel_accesses").Operands()
	parallel := func(group ir.Metadata) bool { return slices.Contains(groups, group) }
	for in := range l.Instrs {
		own := in.Metadata(ir.MDAccessGroup)
		inGroup := own != nil && (parallel(own) || slices.ContainsFunc(own.Operands(), parallel))
		if in.MayAccessMemory() && !inGroup &&
			!slices.Contains(in.Metadata(ir.MDParallelLoopAccess).Operands(), ir.Metadata(id)) {
			return false
		}
	}
	return true
}
