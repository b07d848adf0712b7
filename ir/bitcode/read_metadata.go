package bitcode

// Metadata blocks.

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

// pendingNode is a draft that others can refer to, and the record that will define it.
type pendingNode struct {
	draft  *ir.MDNode
	record record
}

// localMetadata mentions values of a function, perhaps before they are defined. Its entry in the table of metadata is
// nil, since each use needs metadata of its own.
type localMetadata struct {
	typ  *ir.Type // of one value; nil for an argument list
	id   uint64
	args []uint64 // the metadata in an argument list
}

func (r *reader) readKinds(block *bitstream.Block) {
	for r.nextRecord(block) {
		if r.Code != kindName {
			r.failUnknown("metadata kinds")
		}
		id := r.next()
		r.check(r.more(), "a metadata kind has no name")
		r.kinds[id] = r.ctx.AttachmentKind(r.restAsText())
	}
}

// readMetadata numbers all that a block holds, then defines the nodes, which refer to each other in any order,
// and last reads the records that need finished nodes.
func (r *reader) readMetadata(block *bitstream.Block) {
	var users []record
	first := r.metadata.len()
	r.saved, r.nodes = r.saved[:0], r.nodes[:0]
	for r.nextRecord(block) {
		switch r.Code {
		case mdStrings:
			r.readStrings(block)
		case mdValue:
			r.readValueAsMetadata()
		case mdArgList:
			r.readArgList()
		case mdName, mdNamedNodes, mdGlobalAttachment:
			r.check(r.fn == nil, "a function holds metadata that belongs to the module")
			users = append(users, r.saveRecord())
		case mdIndexOffset, mdIndex:
		default:
			draft := r.ctx.DraftNode()
			r.nodes = append(r.nodes, pendingNode{draft, r.saveRecord()})
			r.metadata.add(draft)
		}
	}
	inHand := r.record
	r.defineNodes()
	for id := first; id < r.metadata.len(); id++ {
		if draft, ok := (*r.metadata.at(id)).(*ir.MDNode); ok {
			*r.metadata.at(id) = draft.Finished()
		}
	}
	r.readNodeUsers(users)
	r.record = inHand
}

func (r *reader) readStrings(block *bitstream.Block) {
	count, offset := r.next(), r.next()
	r.check(offset <= uint64(len(r.Blob)), "metadata strings lie outside their record")
	lengths, chars := block.BlobBits(&r.Record, int(offset)), string(r.Blob[offset:])
	for range count {
		length := lengths.VBR(stringLengthChunk)
		r.check(length <= uint64(len(chars)), "metadata strings lie outside their record")
		r.metadata.add(r.ctx.MDString(chars[:length]))
		chars = chars[length:]
	}
}

func (r *reader) readValueAsMetadata() {
	t, id := r.nextValueType(), r.next()
	if r.fn != nil && (id >= r.values.len() || !ir.IsConstant(*r.values.at(id))) {
		r.locals[r.metadata.len()] = localMetadata{typ: t, id: id}
		r.metadata.add(nil)
		return
	}
	v, _ := r.buildConstant(id, 0)
	r.check(v.Type() == t, "a value in metadata does not have its type")
	r.metadata.add(ir.MDValueOf(r.mentionable(v)))
}

func (r *reader) readArgList() {
	r.check(r.fn != nil, "!DIArgList cannot appear outside of a function")
	r.locals[r.metadata.len()] = localMetadata{args: slices.Clone(r.rest())}
	r.metadata.add(nil)
}

// metadataByID returns what a node can refer to.
func (r *reader) metadataByID(id uint64) ir.Metadata {
	if id >= r.metadata.len() || *r.metadata.at(id) == nil {
		r.fail("metadata %d is not defined, or is local to a function", id)
	}
	return *r.metadata.at(id)
}

// metadataOrNull decodes 1 + an ID, or 0.
func (r *reader) metadataOrNull(idPlusOne uint64) ir.Metadata {
	if idPlusOne == 0 {
		return nil
	}
	return r.metadataByID(idPlusOne - 1)
}

func (r *reader) nextNode() *ir.MDNode {
	n, ok := r.metadataByID(r.next()).(*ir.MDNode)
	r.check(ok, "expected a metadata node")
	return n
}

// argumentMetadata returns metadata for a call or a debug record, which may mention the function's values.
func (r *reader) argumentMetadata(id uint64) ir.Metadata {
	local, ok := r.locals[id]
	switch {
	case !ok:
		return r.metadataByID(id)
	case local.typ != nil:
		return ir.MDValueOf(r.mentionedValue(id))
	}
	values := make([]ir.Value, len(local.args))
	for i, arg := range local.args {
		values[i] = r.mentionedValue(arg)
	}
	return r.ctx.MDArgList(values...)
}

// mentionedValue returns the value that the metadata with an ID wraps.
func (r *reader) mentionedValue(id uint64) ir.Value {
	if local, ok := r.locals[id]; ok && local.typ != nil {
		return r.mentionable(r.rawValue(local.id, local.typ))
	}
	wrapper, ok := r.metadataByID(id).(*ir.MDValue)
	r.check(ok, "an argument list holds something other than values")
	return wrapper.Value()
}

// mentionable gives up the location of a variable that is an old expression: debug information must add no code.
func (r *reader) mentionable(v ir.Value) ir.Value {
	switch v.(type) {
	case *oldExpr:
		return ir.Poison(v.Type())
	case *ir.InlineAsm, *ir.MetadataValue:
		r.fail("metadata cannot mention this value")
	}
	return v
}

func (r *reader) readNodeUsers(users []record) {
	named, name, index := r.module.NamedMetadata(), "", map[string]int{}
	for _, r.record = range users {
		switch r.Code {
		case mdName:
			name = r.restAsText()
		case mdNamedNodes:
			r.check(name != "", "named metadata has no name")
			if _, seen := index[name]; !seen {
				index[name], named = len(named), append(named, ir.NamedMetadata{Name: name})
			}
			for list := &named[index[name]].Nodes; r.more(); {
				*list = append(*list, r.nextNode())
			}
			r.sawDebugInfo = r.sawDebugInfo || upgrade.IsDebugName(name)
			r.module.SetNamedMetadata(named)
		default:
			g, ok := r.constant(r.next()).(ir.Global)
			r.check(ok, "metadata is attached to a constant")
			for r.more() {
				g.Sym().AddMetadata(r.nextAttachment())
			}
		}
	}
}

func (r *reader) nextAttachment() (ir.AttachmentKind, *ir.MDNode) {
	kind, ok := r.kinds[r.next()]
	r.check(ok, "an attachment's kind is not defined")
	r.sawDebugInfo = r.sawDebugInfo || kind == ir.MDDbg
	return kind, r.nextNode()
}
