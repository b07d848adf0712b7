package bitcode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
)

func (w *writer) writeModule() {
	w.Enter(blockModule, abbrevWidth)
	w.Record(moduleVersion, formatVersion)
	w.writeTypes()
	w.writeAttrs()
	w.writeHeader()
	for _, g := range w.values.all[:w.numGlobals] {
		w.addString(g.Name())
		switch g := g.(type) {
		case *ir.Variable:
			w.writeVariable(g)
		case *ir.Alias:
			w.writeAlias(g)
		case *ir.Function:
			w.writePrototype(g)
		}
	}
	w.writeConstants()
	w.writeKinds()
	w.writeMetadata()
	w.writeNameList(blockBundleTags, w.bundleTags.all)
	w.writeNameList(blockSyncScopes, w.syncScopes.all)
	w.writeBodies()
	w.Exit()
}

func (w *writer) writeNameList(block uint64, names []string) {
	if len(names) == 0 {
		return
	}
	w.Enter(block, abbrevWidth)
	for _, name := range names {
		w.text(listedName, name)
	}
	w.Exit()
}

func (w *writer) writeHeader() {
	for _, c := range w.comdats.all {
		w.addString(c.Name)
		w.emit(moduleComdat, comdatCodes[c.Kind])
	}
	textIfSet := func(code uint64, s string) {
		if s != "" {
			w.text(code, s)
		}
	}
	header := w.module.Header()
	textIfSet(moduleTriple, header.Triple)
	textIfSet(moduleLayout, w.module.Layout().String())
	textIfSet(moduleAsm, header.Asm)
	for _, section := range w.sections.all {
		w.text(moduleSection, section)
	}
	for _, collector := range w.collectors.all {
		w.text(moduleCollector, collector)
	}
	w.text(moduleSourceFile, header.SourceFile)
}

// addString puts s into the string table, and adds its offset and size.
func (w *writer) addString(s string) {
	w.add(uint64(len(w.strings)), uint64(len(s)))
	w.strings = append(w.strings, s...)
}

func (w *writer) addPlacement(p *ir.Props) {
	w.add(encodeAlign(p.Align), w.sections.idPlusOne(p.Section), uint64(p.Visibility))
}

func (w *writer) writeVariable(v *ir.Variable) {
	p := v.Props()
	marks := bit(v.IsConstant())*variableIsConstant | variableHasType | uint64(v.Type().AddrSpace())<<variableSpaceShift
	w.add(w.types.id(v.ValueType()), marks, w.values.idPlusOne(v.Init()), linkageCodes[p.Linkage])
	w.addPlacement(&p)
	w.add(uint64(p.TLS), unnamedAddrCodes[p.UnnamedAddr], bit(p.ExternallyInitialized), uint64(p.DLLStorage))
	w.add(w.comdats.idPlusOne(p.Comdat), w.attrLists.idPlusOne(w.ctx.AttrList(v.Attrs(), nil)), bit(p.DSOLocal))
	w.addString(p.Partition)
	codeModel := slices.Index(codeModels, p.CodeModel)
	if codeModel < 0 {
		panic(unwritable("there is no code model " + strconv.Quote(p.CodeModel)))
	}
	w.emit(moduleVariable, uint64(p.Sanitizers), uint64(codeModel))
}

func (w *writer) writePrototype(f *ir.Function) {
	p, extras := f.Props(), f.Extras()
	w.add(w.types.id(f.Signature()), uint64(f.CallConv()), bit(f.IsDeclaration()), linkageCodes[p.Linkage])
	w.add(w.attrLists.idPlusOne(f.Attrs()))
	w.addPlacement(&p)
	w.add(w.collectors.idPlusOne(extras.GC), unnamedAddrCodes[p.UnnamedAddr], w.values.idPlusOne(extras.Prologue))
	w.add(uint64(p.DLLStorage), w.comdats.idPlusOne(p.Comdat), w.values.idPlusOne(extras.Prefix))
	w.add(w.values.idPlusOne(extras.Personality), bit(p.DSOLocal), uint64(f.Type().AddrSpace()))
	w.addString(p.Partition)
	w.emit(moduleFunction)
}

func (w *writer) writeAlias(a *ir.Alias) {
	p, code := a.Props(), uint64(moduleIFunc)
	w.add(w.types.id(a.ValueType()), uint64(a.Type().AddrSpace()), w.values.id(a.Target()))
	w.add(linkageCodes[p.Linkage], uint64(p.Visibility))
	if !a.IsIFunc() {
		code = moduleAlias
		w.add(uint64(p.DLLStorage), uint64(p.TLS), unnamedAddrCodes[p.UnnamedAddr])
	}
	w.add(bit(p.DSOLocal))
	w.addString(p.Partition)
	w.emit(code)
}

func (w *writer) writeTypes() {
	w.Enter(blockTypes, abbrevWidth)
	w.Record(typeCount, uint64(len(w.types.all)))
	name := w.defineText(literal(typeName))
	for _, t := range w.types.all {
		if t.Name() != "" {
			w.Abbreviated(name, t.Name(), typeName)
		}
		w.emit(w.addTypeRecord(t))
	}
	w.Exit()
}

// addTypeRecord adds the operands of a type, and returns its code.
func (w *writer) addTypeRecord(t *ir.Type) uint64 {
	switch t.Kind() {
	case ir.IntKind:
		w.add(uint64(t.Bits()))
		return typeInt
	case ir.FloatKind:
		return floatCodes[t.Format()]
	case ir.PtrKind:
		w.add(uint64(t.AddrSpace()))
		return typePointer
	case ir.ArrayKind:
		w.add(t.Count(), w.types.id(t.Elem()))
		return typeArray
	case ir.VectorKind:
		w.add(t.Count(), w.types.id(t.Elem()), bit(t.IsScalable()))
		return typeVector
	case ir.FuncKind:
		w.add(bit(t.IsVariadic()), w.types.id(t.Result()))
		w.addTypes(t.Params())
		return typeFunction
	case ir.StructKind:
		w.add(bit(t.IsPacked()))
		w.addTypes(t.Fields())
		if t.IsOpaque() {
			return typeOpaque
		} else if t.IsIdentified() {
			return typeStruct
		}
		return typeLiteralStruct
	case ir.TargetKind:
		w.add(uint64(len(t.Params())))
		w.addTypes(t.Params())
		for _, n := range t.IntParams() {
			w.add(uint64(n))
		}
		return typeTarget
	}
	return [...]uint64{
		ir.VoidKind: typeVoid, ir.LabelKind: typeLabel, ir.MetadataKind: typeMetadata, ir.TokenKind: typeToken,
		ir.AMXKind: typeAMX,
	}[t.Kind()]
}

func (w *writer) addTypes(types []*ir.Type) {
	for _, t := range types {
		w.add(w.types.id(t))
	}
}

func (w *writer) writeAttrs() {
	if len(w.attrLists.all) == 0 {
		return
	}
	w.Enter(blockAttrGroups, abbrevWidth)
	for _, group := range w.attrGroups.all {
		w.add(w.attrGroups.idPlusOne(group), uint64(uint32(group.slot-ir.RetSlot))) // The function's slot wraps around.
		for _, a := range group.set.All() {
			w.addAttr(a)
		}
		w.emit(attrGroup)
	}
	w.Exit()
	w.Enter(blockAttrLists, abbrevWidth)
	for _, attrs := range w.attrLists.all {
		for slot := ir.FnSlot; slot < attrs.End(); slot++ {
			if set := attrs.At(slot); set != nil {
				w.add(w.attrGroups.idPlusOne(attrGroupEntry{slot, set}))
			}
		}
		w.emit(attrList)
	}
	w.Exit()
}

func (w *writer) addAttr(a ir.Attr) {
	if a.Kind == ir.AttrString {
		w.addStringAttr(a)
		return
	}
	form := attrForm(a.Kind)
	w.add(form, attrKeys[a.Kind])
	switch form {
	case attrWithInt:
		w.add(a.Int | bit(a.Kind == ir.AttrMemory)*memoryVersion<<memoryVersionShift)
	case attrWithType:
		w.add(w.types.id(a.Type))
	case attrWithRange, attrWithRanges:
		if form == attrWithRanges {
			w.add(uint64(len(a.Ranges)))
		}
		w.add(uint64(a.Ranges[0].Lower.Width()))
		for _, r := range a.Ranges {
			w.addRange(r)
		}
	}
}

func (w *writer) addStringAttr(a ir.Attr) {
	if strings.Contains(a.Key+a.Value, "\x00") {
		panic(unwritable("the attribute " + strconv.Quote(a.Key) + " holds a NUL character"))
	}
	if a.Value == "" {
		w.add(attrString)
		w.addText(a.Key + "\x00")
	} else {
		w.add(attrStringValue)
		w.addText(a.Key + "\x00" + a.Value + "\x00")
	}
}
