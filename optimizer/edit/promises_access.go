package edit

import "github.com/lithe/lithe/ir"

// accessTags say which memory an instruction touches.
var accessTags = [...]ir.AttachmentKind{ir.MDTBAA, ir.MDTBAAStruct, ir.MDAliasScope, ir.MDNoAlias, ir.MDAccessGroup}

// MergeAccessTags weakens the alias metadata of an instruction that now also makes another's access.
func MergeAccessTags(kept, other *ir.Instr) {
	for _, kind := range accessTags {
		if own := kept.Metadata(kind); own != nil {
			kept.SetMetadata(kind, CommonMetadata(kept.Context(), kind, own, other.Metadata(kind)))
		}
	}
}

// DropAccessTags removes the alias metadata of an instruction whose memory is now shared with other accesses.
func DropAccessTags(in *ir.Instr) {
	for _, kind := range accessTags {
		in.SetMetadata(kind, nil)
	}
}

// DropExtentPromises removes what a memset or memcpy that has been shortened says about the bytes at its destination.
// Unless its start has moved, only the claim to initialize them and their layout go.
func DropExtentPromises(call *ir.Instr, startMoved bool) {
	call.SetMetadata(ir.MDTBAAStruct, nil)
	call.RemoveAttrs(0, ir.AttrInitializes)
	if startMoved {
		call.RemoveAttrs(0, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull)
	}
}
