package verify

// The metadata for type-based alias analysis.

import (
	"sort"

	"github.com/lithe/lithe/ir"
)

// typeLayout says where a TBAA type node keeps its fields. The newer format puts a size on each.
type typeLayout struct{ first, stride int }

var oldLayout, sizedLayout = typeLayout{first: 1, stride: 2}, typeLayout{first: 3, stride: 3}

// fieldAt returns the operand of the last field that starts at or before an offset, or of the first field.
func (l typeLayout) fieldAt(n *ir.MDNode, offset uint64) int {
	later := (n.NumOperands()-l.first)/l.stride - 1
	return l.first + l.stride*sort.Search(later, func(i int) bool { return n.IntAt(l.first+(i+1)*l.stride+1) > offset })
}

func isRootType(n *ir.MDNode) bool { return n.NumOperands() < 2 }

// isScalarType follows an old-format node's parents to a root.
func isScalarType(n *ir.MDNode) bool {
	for seen := map[*ir.MDNode]bool{}; once(seen, n); n = n.NodeAt(1) {
		count := n.NumOperands()
		hasNameAndParent := stringAt(n, 0) && n.NodeAt(1) != nil
		endsWithZeroOffset := count == 3 && intAt(n, 2) && n.IntAt(2) == 0
		if !hasNameAndParent || count != 2 && !endsWithZeroOffset {
			return false
		}
		if isRootType(n.NodeAt(1)) {
			return true
		}
	}
	return false
}

func (v *verifier) accessTag(tag *ir.MDNode) {
	base, access := tag.NodeAt(0), tag.NodeAt(1)
	v.require(base != nil && access != nil && intAt(tag, 2),
		"a TBAA tag must hold a base type, an access type and an offset")
	layout, required := oldLayout, 3
	if access.NumOperands() >= 3 && access.NodeAt(0) != nil {
		layout, required = sizedLayout, 4
		v.require(intAt(tag, 3), "a TBAA tag in the new format needs a size")
	} else {
		v.require(isScalarType(access), "the access type of a TBAA tag must be a scalar type")
	}
	v.require(tag.NumOperands() <= required+1 && every(tag, 2, intAt) && tag.IntAt(required) <= 1,
		"a TBAA tag can end only in an immutability flag of 0 or 1")
	v.accessPath(base, access, tag.IntAt(2), layout)
}

// accessPath descends from the base type by the offset, and must pass the access type at offset 0.
func (v *verifier) accessPath(n, access *ir.MDNode, offset uint64, layout typeLayout) {
	found := false
	for seen := map[*ir.MDNode]bool{}; !isRootType(n) && (!found || layout != sizedLayout); {
		v.require(once(seen, n), "TBAA types cannot form a cycle")
		v.typeNode(n, layout)
		found = found || n == access
		v.require(offset == 0 || n != access && !isScalarType(n),
			"the offset of a TBAA tag must end at the start of a scalar")
		switch {
		case n.NumOperands() == 2:
			n = n.NodeAt(1)
		case n.NumOperands() == layout.first:
			n = n.NodeAt(0)
		default:
			field := layout.fieldAt(n, offset)
			v.require(n.IntAt(field+1) <= offset, "no field of the TBAA type is at this offset")
			n, offset = n.NodeAt(field), offset-n.IntAt(field+1)
		}
	}
	v.require(found, "the access type of a TBAA tag is not at its offset in the base type")
}

func (v *verifier) typeNode(n *ir.MDNode, layout typeLayout) {
	if v.tbaaTypes[n] {
		return
	}
	if n.NumOperands() == 2 {
		v.require(isScalarType(n), "a scalar TBAA type must hold a name and a parent")
		return
	}
	hasHeader := layout == sizedLayout && intAt(n, 1) || layout == oldLayout && stringAt(n, 0)
	v.require(hasHeader && (n.NumOperands()-layout.first)%layout.stride == 0,
		"a TBAA struct type must hold a name and whole fields")
	for i := layout.first; i < n.NumOperands(); i += layout.stride {
		v.require(n.NodeAt(i) != nil && intAt(n, i+1) && intAt(n, i+layout.stride-1),
			"a TBAA field must hold a type and a constant offset")
		if previous := i - layout.stride; previous >= layout.first {
			sameType := n.ConstantAt(previous+1).Type() == n.ConstantAt(i+1).Type()
			v.require(sameType && n.IntAt(previous+1) <= n.IntAt(i+1),
				"the offsets of TBAA fields must have one type and rise")
		}
	}
	v.tbaaTypes[n] = true
}
