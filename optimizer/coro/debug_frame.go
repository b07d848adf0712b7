package coro

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file tells a debugger where a part's variables are.

// Numbers from the DWARF standard, and LLVM's flag for what the source does not mention.
const (
	dwarfDeref      = 0x06
	dwarfPlusUConst = 0x23

	dwarfMember    = 0x0d
	dwarfPointer   = 0x0f
	dwarfStructure = 0x13
	dwarfUnsigned  = 0x07

	flagArtificial = 1 << 6
)

// copyDebugRecords gives the part the records of its blocks. A variable in the frame is declared at the entry, since
// its declaration may stand in code that only the ramp runs.
func (p *part) copyDebugRecords(blocks []*ir.Block) {
	if p.f.Metadata(ir.MDDbg) == nil {
		return
	}
	if p.described = p.handle; p.f.HasFnAttr(ir.AttrOptNone) {
		// Unoptimized code keeps nothing in a register for long.
		b := ir.Before(p.function.Entry().Last())
		p.described = b.Name("frame.debug").Alloca(p.handle.Type(), 0)
		b.Store(p.handle, p.described, 0)
	}
	for _, alloca := range p.frame.variables {
		for _, record := range edit.Declarations(alloca) {
			p.function.Entry().Last().AddDebugRecord(p.inFrame(record, p.frame.fields[alloca]))
		}
	}
	for _, b := range blocks {
		var waiting []*ir.DebugRecord // They stand before instructions that the part leaves out.
		for in := range b.Instrs {
			waiting = append(waiting, in.DebugRecords()...)
			owner, _ := p.mapping[in].(*ir.Instr)
			if in.IsTerminator() {
				owner = p.mapping.Block(b).Last()
			}
			if owner == nil {
				continue
			}
			for _, record := range waiting {
				if copied := p.copyRecord(record, b); copied != nil {
					owner.AddDebugRecord(copied)
				}
			}
			waiting = waiting[:0]
		}
	}
}

func (p *part) copyRecord(record *ir.DebugRecord, b *ir.Block) *ir.DebugRecord {
	if location, single := record.Location().(*ir.MDValue); single && record.Kind != ir.RecordAssign {
		v, isDeclaration := location.Value(), record.Kind == ir.RecordDeclare
		def, _ := v.(*ir.Instr)
		switch f := p.frame.fields[v]; {
		case f == nil || p.code.computes(v, b):
		case def.Is(ir.OpAlloca) && isDeclaration:
			return nil
		case def.Is(ir.OpAlloca) && record.Expression.IntAt(0) == dwarfDeref:
			return p.inFrame(record, f)
		case !def.Is(ir.OpAlloca) && (isDeclaration || isPlain(record)):
			return p.inFrame(record, f, dwarfDeref)
		}
	}
	return record.Clone(func(v ir.Value) ir.Value {
		if how := p.sourceOf(v, b); how != given && how != computed {
			return ir.Poison(v.Type())
		}
		return p.describable(v)
	})
}

// isPlain reports whether a record gives its value as it is, for the whole variable or a fragment.
func isPlain(record *ir.DebugRecord) bool {
	const fragmentLength = 3
	_, _, isFragment := edit.Fragment(record)
	length := record.Expression.NumOperands()
	return length == 0 || isFragment && length == fragmentLength
}

// inFrame returns a copy of a record that starts from the address of a field, and then takes some steps.
func (p *part) inFrame(record *ir.DebugRecord, f *field, steps ...uint64) *ir.DebugRecord {
	var toField []uint64
	if p.described != p.handle {
		toField = append(toField, dwarfDeref)
	}
	if f.offset != 0 {
		toField = append(toField, dwarfPlusUConst, uint64(f.offset))
	}
	c := p.function.Context()
	var elements []ir.Metadata
	for _, n := range slices.Concat(toField, steps, record.Expression.Ints()) {
		elements = append(elements, c.MDInt(n))
	}
	copied := record.Clone(func(ir.Value) ir.Value { return p.described })
	copied.Expression = c.Node(ir.DIExpression, elements...)
	return copied
}

// debugFields are the fields of a specialized node, by name.
type debugFields map[string]ir.Metadata

func debugNode(c *ir.Context, kind ir.MDKind, fields debugFields) *ir.MDNode {
	operands := make([]ir.Metadata, kind.NumFields())
	for name, value := range fields {
		operands[kind.Field(name)] = value
	}
	return c.Node(kind, operands...)
}

// describeFrame declares __coro_frame, the variable through which debuggers and their scripts find a coroutine's
// header, its promise and the index of its suspension.
func (p *part) describeFrame(s *switched) {
	c, scope := p.f.Context(), p.f.Metadata(ir.MDDbg)
	if scope == nil || !describesVariables(scope) {
		return
	}
	bits := func(bytes int64) ir.Metadata { return c.MDInt(uint64(8 * bytes)) }
	artificial := c.MDInt(flagArtificial)
	var members []ir.Metadata
	member := func(name string, t *ir.MDNode, f field) {
		fields := debugFields{"tag": c.MDInt(dwarfMember), "name": c.MDString(name), "baseType": t, "flags": artificial}
		if fields["size"] = bits(f.size); f.offset != 0 {
			fields["offset"] = bits(f.offset)
		}
		members = append(members, debugNode(c, ir.DIDerivedType, fields))
	}
	word := pointerSize(p.f.Layout())
	address := debugNode(c, ir.DIDerivedType, debugFields{"tag": c.MDInt(dwarfPointer), "size": bits(word)})
	member("__resume_fn", address, field{size: word})
	member("__destroy_fn", address, field{offset: word, size: word})
	if promise := promiseOf(p.Run, p.id); promise != nil && len(edit.Declarations(promise)) > 0 {
		variable := edit.Declarations(promise)[0].Variable
		if t := variable.NodeAt(variable.Field("type")); t != nil {
			member("__promise", t, *p.frame.fields[promise])
		}
	}
	if s.index != nil {
		number := debugFields{
			"name": c.MDString("__coro_index"), "size": bits(s.index.size), "encoding": c.MDInt(dwarfUnsigned),
		}
		member("__coro_index", debugNode(c, ir.DIBasicType, number), *s.index)
	}
	frameType := debugNode(c, ir.DICompositeType, debugFields{
		"tag": c.MDInt(dwarfStructure), "name": c.MDString(p.f.Name() + ".coro_frame_ty"), "size": bits(p.frame.size),
		"flags": artificial, "elements": c.Tuple(members...),
	})
	variable := debugNode(c, ir.DILocalVariable, debugFields{
		"name": c.MDString("__coro_frame"), "scope": scope, "type": frameType, "flags": artificial,
	})
	record := &ir.DebugRecord{
		Kind: ir.RecordDeclare, Variable: variable, Expression: c.Node(ir.DIExpression),
		Loc: edit.LineZeroIn(c, scope, nil),
	}
	record.SetLocation(ir.MDValueOf(ir.Poison(p.handle.Type())))
	p.function.Entry().Last().AddDebugRecord(p.inFrame(record, &field{}))
}

// describesVariables reports whether a subprogram has full debug information, and not only lines.
func describesVariables(subprogram *ir.MDNode) bool {
	const fullDebug = 1
	unit := subprogram.NodeAt(subprogram.Field("unit"))
	return unit != nil && unit.IntAt(unit.Field("emissionKind")) == fullDebug
}
