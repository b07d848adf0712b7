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
	if m.choices != trackAll || m.at == nil {
		return
	}
	if mayConflict := kind.Writes() || m.at.opcode.IsCall() || len(m.at.in.Attachments()) > 0; mayConflict {
		t.accesses = append(t.accesses, access{o, m.at, at, at + size, kind.Writes()})
	}
}

func hasAliasMetadata(in *ir.Instr) bool {
	kinds := []ir.AttachmentKind{ir.MDTBAA, ir.MDNoAlias, ir.MDAliasScope, ir.MDInvariantLoad}
	return slices.ContainsFunc(in.Attachments(), func(a ir.Attachment) bool { return slices.Contains(kinds, a.Kind) })
}

// isExcused reports whether the old run breaks what metadata promises about aliasing.
func (t *trial) isExcused() bool {
	const granule = 16 // Only accesses that share one of these are compared.
	seen, byPlace := map[access]bool{}, map[address][]access{}
	for _, a := range t.accesses {
		for at := a.from / granule; !seen[a] && at*granule < a.to; at++ {
			place := address{a.object, at}
			for _, b := range byPlace[place] {
				conflicts := (a.writes || b.writes) && a.from < b.to && b.from < a.to
				if conflicts && (denies(a, b) || denies(b, a)) {
					return true
				}
			}
			byPlace[place] = append(byPlace[place], a)
		}
		seen[a] = true
	}
	return false
}

// denies reports whether a says that the overlapping access b cannot happen.
func denies(a, b access) bool {
	x, y := a.by.in, b.by.in
	switch {
	case x.Metadata(ir.MDInvariantLoad) != nil, x.Intrinsic() == intrinsic.InvariantStart:
		return true
	case x.Metadata(ir.MDInvariantGroup) != nil && b.writes:
		return true
	case x.Metadata(ir.MDNoAlias) != nil && y.Metadata(ir.MDAliasScope) != nil:
		return true
	}
	other := y.Metadata(ir.MDTBAA)
	if fields := x.Metadata(ir.MDTBAAStruct); fields != nil && other != nil {
		// Each field of a copied struct has an offset, a size and a tag.
		for i := 0; i+2 < fields.NumOperands(); i += 3 {
			from := a.from + int64(fields.IntAt(i))
			if from < b.to && b.from < from+int64(fields.IntAt(i+1)) && tagDenies(fields.NodeAt(i+2), other) {
				return true
			}
		}
	}
	return tagDenies(x.Metadata(ir.MDTBAA), other)
}

// tagDenies reports whether an access with a TBAA tag may be taken not to overlap another. Either tag may be nil.
func tagDenies(tag, other *ir.MDNode) bool {
	switch {
	case tag == nil:
		return false
	case tag.NumOperands() != 3 || other != nil && other.NumOperands() != 3:
		return true // It is marked immutable, or is in another format.
	}
	return other != nil && tag != other && !coversType(tag, other) && !coversType(other, tag)
}

// coversType reports whether a TBAA tag is for a plain scalar type that is, or is an ancestor of, the type that
// other accesses.
func coversType(tag, other *ir.MDNode) bool {
	const maxDepth = 64
	t := other.NodeAt(1)
	for depth := 0; t != nil && t != tag.NodeAt(1) && t.NumOperands() > 1 && depth < maxDepth; depth++ {
		t = t.NodeAt(1)
	}
	return t == tag.NodeAt(1) && tag.NodeAt(0) == t
}
