package interp

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// access is a read or a write of the old run. The list of them is searched only when the runs differ,
// for a broken promise that makes the old run undefined after all.
type access struct {
	object   *object
	by       *op
	from, to int64
	lane     int
	writes   bool
}

func (t *trial) noteAccess(m *Machine, o *object, at, size int64, kind ir.Access) {
	if size == 0 {
		return
	}
	if o.shared != nil && m.at != nil && m.at.opcode == ir.OpCall && m.at.in.IsVolatile() {
		m.doubt() // A volatile copy may become any number of volatile accesses.
	}
	o.accessed, o.lastAt = true, at
	if kind.Writes() {
		if o.writtenTo == 0 || at < o.writtenFrom {
			o.writtenFrom = at
		}
		o.writtenTo, o.copied = max(o.writtenTo, at+size), nil
	}
	if m.choices == trackAll && m.at != nil && (kind.Writes() || m.wave != nil || m.at.opcode.IsCall() || len(m.at.in.Attachments()) > 0) {
		t.accesses = append(t.accesses, access{o, m.at, at, at + size, laneOf(m), kind.Writes()})
	}
}

func hasAliasMetadata(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Attachments(), func(a ir.Attachment) bool {
		return a.Kind == ir.MDTBAA || a.Kind == ir.MDNoAlias || a.Kind == ir.MDAliasScope || a.Kind == ir.MDInvariantLoad
	})
}

// isExcused reports whether the old run has a data race, or breaks what metadata promises about aliasing.
func (t *trial) isExcused() bool {
	seen, byObject := map[access]bool{}, map[*object][]access{}
	for _, a := range t.accesses {
		if seen[a] {
			continue
		}
		for _, b := range byObject[a.object] {
			if (a.writes || b.writes) && a.from < b.to && b.from < a.to && (a.lane != b.lane || denies(a, b) || denies(b, a)) {
				return true
			}
		}
		seen[a], byObject[a.object] = true, append(byObject[a.object], a)
	}
	return false
}

// denies reports whether a says that the overlapping access b cannot happen.
func denies(a, b access) bool {
	x, y := a.by.in, b.by.in
	tag := x.Metadata(ir.MDTBAA)
	switch {
	case x.Metadata(ir.MDInvariantLoad) != nil, x.Intrinsic() == intrinsic.InvariantStart, x.Metadata(ir.MDTBAAStruct) != nil && y.Metadata(ir.MDTBAA) != nil:
		return true
	case x.Metadata(ir.MDInvariantGroup) != nil && b.writes:
		return true
	case x.Metadata(ir.MDNoAlias) != nil && y.Metadata(ir.MDAliasScope) != nil:
		return true
	case tag == nil:
		return false
	}
	other := y.Metadata(ir.MDTBAA)
	if tag.NumOperands() != 3 || other != nil && other.NumOperands() != 3 {
		return true // It is marked immutable, or is in another format.
	}
	return other != nil && tag != other && !coversType(tag, other) && !coversType(other, tag)
}

// coversType reports whether a TBAA tag is for a plain scalar type that is, or is an ancestor of, the type that other accesses.
func coversType(tag, other *ir.MDNode) bool {
	const maxDepth = 64
	t := other.NodeAt(1)
	for depth := 0; t != nil && t != tag.NodeAt(1) && t.NumOperands() > 1 && depth < maxDepth; depth++ {
		t = t.NodeAt(1)
	}
	return t == tag.NodeAt(1) && tag.NodeAt(0) == t
}
