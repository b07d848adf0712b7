package ir

import "slices"

// Attachment is metadata attached to an instruction or a global.
type Attachment struct {
	Kind AttachmentKind
	Node *MDNode
}

func findAttachment(list []Attachment, kind AttachmentKind) *MDNode {
	for _, a := range list {
		if a.Kind == kind {
			return a.Node
		}
	}
	return nil
}

// Lists of attachments are sorted by kind and never changed in place, so clones share them.
func withAttachment(list []Attachment, a Attachment) []Attachment {
	at := len(list)
	for at > 0 && list[at-1].Kind > a.Kind {
		at--
	}
	return slices.Insert(slices.Clip(list), at, a)
}

func replaceAttachment(list []Attachment, kind AttachmentKind, node *MDNode) []Attachment {
	if findAttachment(list, kind) != nil {
		list = slices.DeleteFunc(slices.Clone(list), func(a Attachment) bool { return a.Kind == kind })
	}
	if node == nil {
		return list
	}
	return withAttachment(list, Attachment{kind, node})
}

// attachmentsWith is replaceAttachment for an instruction. Most have one attachment at most, and one of the same few,
// such as !tbaa tags. Those share a list.
func (c *Context) attachmentsWith(old []Attachment, a Attachment) *[]Attachment {
	if len(old) > 0 || a.Node == nil {
		list := replaceAttachment(old, a.Kind, a.Node)
		if len(list) == 0 {
			return nil
		}
		return &list
	}
	recent := &c.soleAttachments[a.Node.ID()%len(c.soleAttachments)]
	list := recent.Load()
	if list == nil || (*list)[0] != a {
		list = &[]Attachment{a}
		recent.Store(list)
	}
	return list
}

// Loc returns the debug location, or nil.
func (in *Instr) Loc() *MDNode { return in.loc }

// SetLoc sets the debug location. That is not counted as an edit: no analysis may depend on it.
func (in *Instr) SetLoc(loc *MDNode) { in.loc = loc }

// Metadata returns the attachment of a kind, or nil.
func (in *Instr) Metadata(kind AttachmentKind) *MDNode {
	if kind == MDDbg {
		return in.loc
	}
	return findAttachment(in.Attachments(), kind)
}

// SetMetadata sets the attachment of a kind; nil removes it.
func (in *Instr) SetMetadata(kind AttachmentKind, node *MDNode) {
	if kind == MDDbg {
		in.loc = node
	} else if in.Metadata(kind) != node {
		in.metadata = in.Context().attachmentsWith(in.Attachments(), Attachment{kind, node})
		in.touch()
	}
}

// Attachments returns the attachments other than the debug location, by kind. Later edits do not
// affect the slice, and the caller must not change it.
func (in *Instr) Attachments() []Attachment {
	if in.metadata == nil {
		return nil
	}
	return *in.metadata
}

// CopyMetadata copies attachments of the given kinds from another instruction. With no kinds it copies all, and the
// location. A !llvm.loop without options does not replace another.
func (in *Instr) CopyMetadata(from *Instr, kinds ...AttachmentKind) {
	if from.loc != nil && (len(kinds) == 0 || slices.Contains(kinds, MDDbg)) {
		in.loc = from.loc
	}
	for _, a := range from.Attachments() {
		yields := a.Kind == MDLoop && in.Metadata(MDLoop) != nil && !from.HasLoopOptions()
		if !yields && (len(kinds) == 0 || slices.Contains(kinds, a.Kind)) {
			in.SetMetadata(a.Kind, a.Node)
		}
	}
}

// HasLoopOptions reports whether in has a !llvm.loop with more than source locations. One with only those comes from
// -g, and so must decide nothing.
func (in *Instr) HasLoopOptions() bool {
	id := in.Metadata(MDLoop)
	for i := 1; i < id.NumOperands(); i++ {
		if option := id.NodeAt(i); option == nil || option.kind != DILocation {
			return true
		}
	}
	return false
}

// Metadata returns the first attachment of a kind, or nil.
func (s *Symbol) Metadata(kind AttachmentKind) *MDNode { return findAttachment(s.metadata, kind) }

// SetMetadata replaces the attachments of a kind; nil removes them.
func (s *Symbol) SetMetadata(kind AttachmentKind, node *MDNode) {
	s.touch()
	s.metadata = replaceAttachment(s.metadata, kind, node)
}

// AddMetadata adds an attachment. A global may have several of one kind.
func (s *Symbol) AddMetadata(kind AttachmentKind, node *MDNode) {
	s.touch()
	if n := len(s.metadata); n > 0 && s.metadata[n-1].Kind <= kind {
		s.metadata = append(s.metadata, Attachment{kind, node}) // A vtable may have thousands of !type.
	} else {
		s.metadata = withAttachment(s.metadata, Attachment{kind, node})
	}
}

// Attachments returns the attachments by kind. The caller must not change them.
func (s *Symbol) Attachments() []Attachment { return slices.Clip(s.metadata) }
