package bitcode

// Function blocks: their instructions, names, debug locations and attachments.

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/mdschema"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/shares"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

// shareBits is the least bitcode that is worth a goroutine.
const shareBits = 64 << 10 * 8

// body is the block of a function, which is read after the rest of the module.
type body struct {
	fn    *ir.Function
	block bitstream.Block
}

// bodyState is the reader's knowledge of the function that it is in.
type bodyState struct {
	fn       *ir.Function
	blocks   []*ir.Block
	block    *ir.Block // being filled; nil before the first and after the last
	finished int       // blocks
	instrs   []*ir.Instr
	forward  map[uint64]*ir.Instr // stand-ins for values that are used before their definition
	locals   map[uint64]localMetadata
	names    map[string]struct{}
	location *ir.MDNode // the last one
	bundles  []ir.Bundle
	operands []ir.Value
	expansion
}

// findings are what reading bodies leaves to be done in the order of the file.
type findings struct {
	intrinsicCalls []*ir.Instr
	attached       []functionAttachment
	ownODRTypes    reading.ODRTypes
	sawDebugInfo   bool
}

// functionAttachment waits for one goroutine, since adding it edits the module.
type functionAttachment struct {
	fn *ir.Function
	ir.Attachment
}

// needsOrder is the panic of needOrder, and errNeedsOrder what it becomes.
type needsOrder struct{}

var errNeedsOrder = errors.New("the bodies must be read in order")

// needOrder gives up reading bodies concurrently, when one turns out to depend on another. That is rare:
// it takes the address of another's block, or defines a debug type again. The file is then read again.
func (r *reader) needOrder() {
	if r.concurrent {
		panic(needsOrder{})
	}
}

func (r *reader) readBodies() {
	runs := shares.Split(r.bodies, func(b body) int { return int(b.block.BitsLeft()) }, r.leastShare)
	r.concurrent = len(runs) > 1
	for _, found := range shares.Map(runs, r.readShare) {
		for id, n := range found.ownODRTypes {
			if r.odrTypes[id] != nil {
				r.needOrder()
			}
			r.odrTypes[id] = n
		}
		for _, a := range found.attached {
			a.fn.AddMetadata(a.Kind, a.Node)
		}
		r.intrinsicCalls = append(r.intrinsicCalls, found.intrinsicCalls...)
		r.sawDebugInfo = r.sawDebugInfo || found.sawDebugInfo
	}
}

func (r *reader) readShare(bodies []body) findings {
	worker := &reader{record: record{poll: r.poll}, moduleState: r.moduleState}
	worker.values.outer, worker.metadata.outer = r.values.own, r.metadata.own
	worker.forward, worker.ownODRTypes = map[uint64]*ir.Instr{}, reading.ODRTypes{}
	for i := range bodies {
		worker.readBody(bodies[i].fn, &bodies[i].block)
	}
	return worker.findings
}

// emptied returns an empty map, and spends no more time on the old one than filling it did.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	const worthKeeping = 256
	if m == nil || len(m) > worthKeeping {
		return map[K]V{}
	}
	clear(m)
	return m
}

func (r *reader) readBody(f *ir.Function, block *bitstream.Block) {
	r.fn, r.blocks, r.finished, r.instrs, r.location = f, r.blocks[:0], 0, r.instrs[:0], nil
	r.values.own, r.metadata.own = r.values.own[:0], r.metadata.own[:0]
	r.locals, r.names = emptied(r.locals), emptied(r.names)
	for _, arg := range f.Args() {
		r.values.add(arg)
	}
	f.TrustNames(true)
	var nested bitstream.Block
	for entry := r.nextEntry(block, &nested); entry != bitstream.End; entry = r.nextEntry(block, &nested) {
		switch {
		case entry == bitstream.IsBlock:
			r.readBodyBlock(&nested)
		case r.Code == instrDeclareBlocks:
			r.declareBlocks(block)
		default:
			r.readBodyRecord()
		}
	}
	r.check(len(r.blocks) > 0 && r.block == nil && r.bundles == nil, "a function ends before its last block does")
	if len(r.forward) > 0 {
		r.fail("value %d is used and never defined", slices.Min(slices.Collect(maps.Keys(r.forward))))
	}
	f.TrustNames(false)
	r.finishExpansion()
}

func (r *reader) readBodyBlock(block *bitstream.Block) {
	switch block.ID {
	case blockConstants:
		r.readConstants(block)
	case blockMetadata:
		r.readMetadata(block)
	case blockNames:
		r.readNames(block)
	case blockAttachments:
		r.readAttachments(block)
	}
}

func (r *reader) declareBlocks(block *bitstream.Block) {
	const leastBitsEach = 2 // for the terminator's abbreviation ID
	n, addressed := r.next(), r.addressed[r.fn]
	r.check(len(r.blocks) == 0, "a function declares its blocks twice")
	r.check(n > 0 && n <= block.BitsLeft()/leastBitsEach, "a function declares no blocks, or more than it has room for")
	for i := range addressed {
		r.check(i < n, "a blockaddress names a block that its function does not have")
	}
	r.block = r.fn.Entry()
	r.blocks = append(r.blocks, r.block)
	for i := uint64(1); i < n; i++ {
		b := addressed[i]
		if b == nil {
			b = r.fn.NewUnplacedBlock("")
		}
		b.MoveBefore(nil)
		r.blocks = append(r.blocks, b)
	}
	if !r.concurrent {
		r.blocksOf[r.fn] = slices.Clone(r.blocks)
	}
}

// addressedBlock returns a block for a blockaddress, and makes it if the function has not been read yet.
func (r *reader) addressedBlock(f *ir.Function, index uint64) *ir.Block {
	r.check(!f.IsDeclaration(), "cannot refer to a block inside a declaration")
	r.check(index > 0, "blockaddress may not be used with the entry block")
	if f == r.fn && len(r.blocks) > 0 {
		r.check(index < uint64(len(r.blocks)), "a blockaddress names a block that its function does not have")
		return r.blocks[index]
	}
	r.needOrder()
	if blocks, isRead := r.blocksOf[f]; isRead {
		r.check(index < uint64(len(blocks)), "a blockaddress names a block that its function does not have")
		return blocks[index]
	}
	if r.addressed[f] == nil {
		r.addressed[f] = map[uint64]*ir.Block{}
	}
	if r.addressed[f][index] == nil {
		r.addressed[f][index] = f.NewUnplacedBlock("")
	}
	return r.addressed[f][index]
}

func (r *reader) readBodyRecord() {
	switch r.Code {
	case instrLocation:
		r.location = r.nextLocation()
		r.lastInstr().SetLoc(r.location)
	case instrSameLocation:
		r.lastInstr().SetLoc(r.location)
	case instrAddressUsers:
	default:
		if r.Code > instrAddressUsers {
			r.readDebugRecord()
			return
		}
		r.check(r.block != nil, "an instruction stands outside the function's blocks")
		if r.Code == instrBundle {
			r.readBundle()
		} else {
			r.append(r.readInstr())
		}
	}
}

func (r *reader) lastInstr() *ir.Instr {
	r.check(len(r.instrs) > 0, "debug information comes before any instruction")
	return r.instrs[len(r.instrs)-1]
}

func (r *reader) append(in *ir.Instr) {
	r.check(r.bundles == nil, "an operand bundle is not followed by a call")
	in.MoveToEnd(r.block)
	r.instrs = append(r.instrs, in)
	if in.IsTerminator() {
		if r.finished++; r.finished < len(r.blocks) {
			r.block = r.blocks[r.finished]
		} else {
			r.block = nil
		}
	}
	if in.Type().IsVoid() {
		return
	}
	if id := r.values.len(); len(r.forward) > 0 && r.forward[id] != nil {
		r.check(r.forward[id].Type() == in.Type(), "an instruction does not have the type with which it was used")
		r.forward[id].ReplaceAllUsesWith(in)
		delete(r.forward, id)
	}
	r.values.add(in)
}

func (r *reader) nextLocation() *ir.MDNode {
	const scopeField = 2
	r.sawDebugInfo = true
	n, operands := nodeBuilder{reader: r, kind: ir.DILocation}, r.mdBuffer[:0]
	for i := range mdschema.Nodes[ir.DILocation].Fields {
		operands = append(operands, n.field(&mdschema.Nodes[ir.DILocation].Fields[i], r.optional()))
	}
	r.mdBuffer = operands
	r.check(operands[scopeField] != nil, "a debug location has no scope")
	return r.ctx.Node(ir.DILocation, operands...)
}

// readDebugRecord reads a record that stands before the instruction that it follows in the file.
func (r *reader) readDebugRecord() {
	kind, ok := debugRecordCodes.decode(r.Code)
	if r.Code == instrSimpleDbgValue {
		kind = ir.RecordValue
	} else if !ok {
		r.failUnknown("instructions")
	}
	r.sawDebugInfo = true
	record := &ir.DebugRecord{Kind: kind, Loc: r.nextNode(), Variable: r.nextNode()}
	if kind != ir.RecordLabel {
		if record.Expression = r.nextNode(); r.Code == instrSimpleDbgValue {
			record.SetLocation(ir.MDValueOf(r.mentionable(r.nextRawOperand())))
		} else {
			record.SetLocation(r.argumentMetadata(r.next()))
		}
	}
	if kind == ir.RecordAssign {
		record.AssignID, record.AddressExpression = r.nextNode(), r.nextNode()
		record.SetAddress(r.argumentMetadata(r.next()))
	}
	r.lastInstr().AddDebugRecord(record)
}

func (r *reader) readNames(block *bitstream.Block) {
	for r.nextRecord(block) {
		var named ir.Local
		switch r.Code {
		case nameOfBlock:
			named = r.nextBlock()
		case nameOfValue:
			if id := r.next(); id < r.values.len() {
				named, _ = (*r.values.at(id)).(ir.Local)
			}
		}
		r.check(named != nil, "a name belongs to no value of the function")
		name, before := r.restAsText(), len(r.names)
		r.names[name] = struct{}{}
		r.check(len(r.names) > before, "two values of a function have one name")
		r.check(!strings.Contains(name, "\x00"), "NUL character is not allowed in names")
		named.SetName(name)
	}
}

func (r *reader) readAttachments(block *bitstream.Block) {
	for r.nextRecord(block) {
		if r.Code != attachment {
			r.failUnknown("attachments")
		}
		var in *ir.Instr
		if namesInstr := r.left()%2 == 1; namesInstr {
			in = nextIn(&r.record, r.instrs, "instruction")
		}
		for r.more() {
			switch kind, node := r.nextAttachment(); {
			case in == nil:
				r.attached = append(r.attached, functionAttachment{r.fn, ir.Attachment{Kind: kind, Node: node}})
			case kind == ir.MDTBAA:
				in.SetMetadata(kind, upgrade.TBAATag(r.ctx, node))
			default:
				in.SetMetadata(kind, node)
			}
		}
	}
}
