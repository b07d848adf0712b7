package globalopt

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
)

// part is a stretch of a variable that is always accessed whole, in one type.
type part struct {
	offset int64
	typ    *ir.Type
}

// split gives each field of an aggregate that is accessed only at fixed offsets a variable of its own.
func split(v *ir.Variable, u *usage) bool {
	const mostParts = 16
	layoutMatters := u.copies != nil || u.compared || u.merged || v.Props().Section != ""
	if !v.ValueType().IsAggregate() || layoutMatters {
		return false
	}
	layout := v.Layout()
	var parts []part
	for _, in := range u.accesses() {
		offset, ok := offsetIn(v, in)
		if p := (part{offset, in.AccessType()}); ok && !slices.Contains(parts, p) {
			parts = append(parts, p)
		}
		if !ok || len(parts) > mostParts {
			return false
		}
	}
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.offset, b.offset) })
	inits, end := make([]ir.Constant, len(parts)), int64(0)
	for i, p := range parts {
		inits[i] = fold.LoadAt(layout, p.typ, v.Init(), p.offset)
		if overlaps := p.offset < end; overlaps || inits[i] == nil || p.typ == v.ValueType() {
			return false
		}
		end = p.offset + layout.AllocSize(p.typ)
	}
	if end > layout.AllocSize(v.ValueType()) {
		return false
	}
	variables := map[part]*ir.Variable{}
	for i, p := range parts {
		variables[p] = sibling(v, v.Name()+"."+strconv.Itoa(i), inits[i], p.offset)
	}
	for _, in := range u.accesses() {
		offset, _ := offsetIn(v, in)
		old, own := in.Pointer(), variables[part{offset, in.AccessType()}]
		in.SetOperand(in.NumOperands()-1, own)
		in.SetAlign(max(own.Props().Align, layout.Align(in.AccessType())))
		edit.EraseIfDead(old)
	}
	return true
}

// sibling makes a variable like v, for what lay at an offset in it.
func sibling(v *ir.Variable, name string, init ir.Constant, offset int64) *ir.Variable {
	own, props := v.Module().NewVariable(name, init.Type(), v.Type().AddrSpace()), v.Props()
	props.Align = ir.CommonAlign(cmp.Or(props.Align, v.Layout().Align(v.ValueType())), offset)
	if props.Align <= v.Layout().Align(init.Type()) {
		props.Align = 0
	}
	own.SetInit(init)
	own.SetProps(props)
	edit.InheritPlacement(own, v)
	return own
}
