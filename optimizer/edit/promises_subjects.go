package edit

import "github.com/lithe/lithe/ir"

// Inherit gives a new instruction the metadata of the one whose work it does, as far as it is about the subjects that
// the two share. A load of half the bytes shares [AliasTags], but not [Result]. Follow it with
// [DropUndefinedPromises] if the new one runs where the old one did not.
//
// With [Everything] the flags and the debug location are copied too.
func Inherit(made, old *ir.Instr, shared Subject) {
	if shared == Everything {
		made.SetFlags(old.Flags())
		made.CopyMetadata(old)
		return
	}
	for _, a := range old.Attachments() {
		if ruleFor(a.Kind).about&shared != 0 {
			made.CopyMetadata(old, a.Kind)
		}
	}
}

// InheritCommon is [Inherit] for an instruction that does the work of several: it gets what all of them promise.
func InheritCommon(made *ir.Instr, olds []*ir.Instr, shared Subject) {
	Inherit(made, olds[0], shared)
	for _, other := range olds[1:] {
		meetMetadata(made, other, shared)
	}
}

// Forget removes the metadata about some subjects.
func Forget(in *ir.Instr, subjects Subject) {
	dropMetadata(in, func(r metadataRule) bool { return r.about&subjects != 0 && r.treatment != binding })
}

// Annotate attaches metadata that the pass has itself established, such as a range that it has proved or the options
// of a loop that it has made. What comes from another instruction goes through [Inherit].
func Annotate(in *ir.Instr, kind ir.AttachmentKind, node *ir.MDNode) { in.SetMetadata(kind, node) }

// accessTags say which memory an instruction touches.
const accessTags = AliasTags | ParallelAccess | Extent

// MergeAccessTags weakens the metadata of an instruction that now also makes another's access.
func MergeAccessTags(kept, other *ir.Instr) { meetMetadata(kept, other, accessTags|AccessHints) }

// DropAccessTags removes the alias metadata of an instruction whose memory is now shared with other accesses.
func DropAccessTags(in *ir.Instr) { Forget(in, accessTags) }

// DropExtentPromises removes what a memset or memcpy that has been shortened says about the bytes at its destination.
// Unless its start has moved, only the claim to initialize them and their layout go.
func DropExtentPromises(call *ir.Instr, startMoved bool) {
	Forget(call, Extent)
	call.RemoveAttrs(0, ir.AttrInitializes)
	if startMoved {
		call.RemoveAttrs(0, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull)
	}
}

func meetMetadata(kept, other *ir.Instr, subjects Subject) {
	for _, own := range kept.Attachments() {
		if ruleFor(own.Kind).about&subjects != 0 {
			kept.SetMetadata(own.Kind, CommonMetadata(kept.Context(), own.Kind, own.Node, other.Metadata(own.Kind)))
		}
	}
}
