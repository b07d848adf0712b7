package inline

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// keepResultPromises hands what the call says of its result to each inner call whose result is returned at once.
func (e *expansion) keepResultPromises() {
	promised := e.call.Attrs().Ret()
	if promised == nil || e.call.Type().IsVoid() {
		return
	}
	for _, ret := range e.returns() {
		inner := match.Op(ret.Operand(0), ir.OpCall)
		// Under the inner call's own noundef, a broken promise would turn from poison into undefined behaviour.
		if inner == nil || !inner.HasOneUse() || inner.Next() != ret || inner.HasAttr(ir.RetSlot, ir.AttrNoUndef) && !promised.Has(ir.AttrNoUndef) {
			continue
		}
		for _, kind := range [...]ir.AttrKind{
			ir.AttrNoUndef, ir.AttrNonNull, ir.AttrAlign, ir.AttrRange, ir.AttrNoFPClass, ir.AttrNoAlias, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull,
		} {
			if attr, ok := promised.Get(kind); ok && !inner.Attrs().Ret().Has(kind) {
				inner.AddAttrs(ir.RetSlot, attr)
			}
		}
	}
}
