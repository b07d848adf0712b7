package bitcode

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/shares"
)

// shareInstrs is the least number of instructions that is worth a goroutine.
const shareInstrs = 10_000

// localNumbering has the IDs within the function that is being written.
type localNumbering struct {
	fn       *ir.Function
	valueIDs []uint32 // by Local.ID
	blockIDs []uint32
	nextID   uint64 // of the instruction in hand, if it has a value

	// The metadata that mentions the function's values follows that of the module: first values, then lists.
	mentioned list[ir.Value]
	argLists  list[*ir.MDArgList]

	hasNames, hasAttachments bool
}

func (w *writer) writeBodies() {
	runs := shares.Split(w.module.Definitions(), (*ir.Function).NumInstrs, shareInstrs)
	for _, written := range shares.Map(runs, func(run []*ir.Function) *bitstream.Writer {
		worker := &writer{Writer: w.Fork(), numbering: w.numbering, module: w.module, poll: w.poll}
		for _, f := range run {
			worker.writeBody(f)
		}
		return worker.Writer
	}) {
		w.Join(written)
	}
}

func (w *writer) writeBody(f *ir.Function) {
	w.numberLocals(f)
	w.Enter(blockFunction, abbrevWidth)
	w.Record(instrDeclareBlocks, uint64(f.NumBlocks()))
	w.writeLocalMetadata()
	var location *ir.MDNode
	for in := range f.Instrs {
		w.emit(w.addInstrRecord(in))
		if !in.Type().IsVoid() {
			w.nextID++
		}
		if loc := in.Loc(); isPlainLocation(loc) {
			w.writeLocation(loc, loc == location)
			location = loc
		}
		for _, r := range in.DebugRecords() {
			for _, md := range recordOperands(r) {
				w.add(w.argumentID(md))
			}
			w.emit(debugRecordCodes[r.Kind])
		}
	}
	if w.hasNames {
		w.writeNames()
	}
	if w.hasAttachments {
		w.writeAttachments()
	}
	w.Exit()
}

func (w *writer) numberLocals(f *ir.Function) {
	w.localNumbering = localNumbering{
		fn:             f,
		valueIDs:       slices.Grow(w.valueIDs[:0], f.NumValueIDs())[:f.NumValueIDs()],
		blockIDs:       slices.Grow(w.blockIDs[:0], f.NumBlockIDs())[:f.NumBlockIDs()],
		nextID:         uint64(len(w.values.all) + len(f.Args())),
		hasAttachments: len(f.Attachments()) > 0,
	}
	for i, arg := range f.Args() {
		w.valueIDs[arg.ID()] = uint32(len(w.values.all) + i)
		w.hasNames = w.hasNames || arg.Name() != ""
	}
	nextValue, nextBlock := uint32(w.nextID), uint32(0)
	for b := range f.Blocks {
		w.blockIDs[b.ID()] = nextBlock
		nextBlock++
		w.hasNames = w.hasNames || b.Name() != ""
		for in := b.First(); in != nil; in = in.Next() {
			if !in.Type().IsVoid() {
				w.valueIDs[in.ID()] = nextValue
				nextValue++
			}
			w.hasNames = w.hasNames || in.Name() != ""
			w.hasAttachments = w.hasAttachments || len(attachmentsOf(in)) > 0
			w.numberMentions(in)
		}
	}
}

// attachmentsOf returns the attachments that go into the block for them.
func attachmentsOf(in *ir.Instr) []ir.Attachment {
	if loc := in.Loc(); loc != nil && !isPlainLocation(loc) {
		return append([]ir.Attachment{{Kind: ir.MDDbg, Node: loc}}, in.Attachments()...)
	}
	return in.Attachments()
}

func (w *writer) numberMentions(in *ir.Instr) {
	for _, r := range in.DebugRecords() {
		w.numberMention(r.Location())
		w.numberMention(r.Address())
	}
	for i := 0; in.IsCall() && i < in.NumOperands(); i++ {
		if wrapper, ok := in.Operand(i).(*ir.MetadataValue); ok {
			w.numberMention(wrapper.Metadata())
		}
	}
}

func (w *writer) numberMention(md ir.Metadata) {
	switch md := md.(type) {
	case *ir.MDValue:
		if local, ok := md.Value().(ir.Local); ok {
			w.mentioned.add(local)
		}
	case *ir.MDArgList:
		w.argLists.add(md)
		for _, arg := range md.Args() {
			w.numberMention(arg)
		}
	}
}

// argumentID returns the ID of metadata that a call or a debug record holds.
func (w *writer) argumentID(md ir.Metadata) uint64 {
	switch md := md.(type) {
	case *ir.MDValue:
		if local, ok := md.Value().(ir.Local); ok {
			return w.numMetadata() + w.mentioned.id(local)
		}
	case *ir.MDArgList:
		return w.numMetadata() + uint64(len(w.mentioned.all)) + w.argLists.id(md)
	}
	return w.metadataID(w.argumentOrEmpty(md))
}

func (w *writer) writeLocalMetadata() {
	if len(w.mentioned.all)+len(w.argLists.all) == 0 {
		return
	}
	w.Enter(blockMetadata, abbrevWidth)
	for _, v := range w.mentioned.all {
		w.Record(mdValue, w.types.id(v.Type()), w.valueID(v))
	}
	for _, list := range w.argLists.all {
		for _, arg := range list.Args() {
			w.add(w.argumentID(arg))
		}
		w.emit(mdArgList)
	}
	w.Exit()
}

func (w *writer) writeLocation(loc *ir.MDNode, sameAsLast bool) {
	if sameAsLast {
		w.Record(instrSameLocation)
		return
	}
	for i := range loc.NumOperands() {
		w.add(w.field(loc, i))
	}
	const required = 5 // The atom's group and rank may both be left out.
	if slices.Max(w.ops[required:]) == 0 {
		w.ops = w.ops[:required]
	}
	w.emit(instrLocation)
}

func (w *writer) writeNames() {
	w.Enter(blockNames, abbrevWidth)
	layout := w.defineText(fixed(2), vbr(8))
	name := func(code uint64, v ir.Local, ids []uint32) {
		if v.Name() != "" {
			w.Abbreviated(layout, v.Name(), code, uint64(ids[v.ID()]))
		}
	}
	for _, arg := range w.fn.Args() {
		name(nameOfValue, arg, w.valueIDs)
	}
	for b := range w.fn.Blocks {
		name(nameOfBlock, b, w.blockIDs)
		for in := range b.Instrs {
			name(nameOfValue, in, w.valueIDs)
		}
	}
	w.Exit()
}

func (w *writer) writeAttachments() {
	w.Enter(blockAttachments, abbrevWidth)
	if attachments := w.fn.Attachments(); len(attachments) > 0 {
		w.addAttachmentIDs(attachments...)
		w.emit(attachment)
	}
	position := uint64(0)
	for in := range w.fn.Instrs {
		if attachments := attachmentsOf(in); len(attachments) > 0 {
			w.add(position)
			w.addAttachmentIDs(attachments...)
			w.emit(attachment)
		}
		position++
	}
	w.Exit()
}
