package bitcode

// The module block, and the records of globals.

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/bitstream"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/internal/upgrade"
)

func (r *reader) readModule(module *bitstream.Block) {
	var nested bitstream.Block
	version := uint64(0)
	for {
		switch entry := r.nextEntry(module, &nested); {
		case entry == bitstream.IsRecord && r.Code == moduleVersion:
			version = r.next()
		case version != formatVersion:
			r.fail("the module's format has version %d, and lithe reads version %d", version, formatVersion)
		case entry == bitstream.IsRecord:
			r.readModuleRecord()
		case entry == bitstream.IsBlock:
			r.readModuleBlock(&nested)
		default:
			r.finishModule()
			return
		}
	}
}

// readModuleBlock skips what lithe has no place for: orders of uses, ThinLTO summaries and indexes for lazy readers.
func (r *reader) readModuleBlock(block *bitstream.Block) {
	switch block.ID {
	case blockTypes:
		r.readTypes(block)
	case blockAttrGroups:
		r.readAttrGroups(block)
	case blockAttrLists:
		r.readAttrLists(block)
	case blockConstants:
		r.settleTarget()
		r.readConstants(block)
	case blockMetadataKinds:
		r.readKinds(block)
	case blockMetadata:
		r.readMetadata(block)
	case blockBundleTags:
		r.bundleTags = r.readNameList(block)
	case blockSyncScopes:
		r.syncScopes = r.readNameList(block)
	case blockFunction:
		r.check(r.numBodies < len(r.bodies), "there are more bodies than defined functions")
		r.bodies[r.numBodies].block = *block
		r.numBodies++
	}
}

func (r *reader) readNameList(block *bitstream.Block) (names []string) {
	for r.nextRecord(block) {
		names = append(names, r.restAsText())
	}
	return names
}

func (r *reader) readModuleRecord() {
	switch r.Code {
	case moduleTriple:
		r.check(!r.targetSettled, "the target triple comes after a global")
		r.header.Triple = r.restAsText()
	case moduleLayout:
		r.check(!r.targetSettled, "the data layout comes after a global")
		r.layoutText = r.restAsText()
	case moduleAsm:
		if r.header.Asm = r.restAsText(); r.header.Asm != "" && !strings.HasSuffix(r.header.Asm, "\n") {
			r.header.Asm += "\n"
		}
	case moduleSourceFile:
		r.header.SourceFile = r.restAsText()
	case moduleSection:
		r.sections = append(r.sections, r.restAsText())
	case moduleCollector:
		r.collectors = append(r.collectors, r.restAsText())
	case moduleComdat:
		name := r.nextString()
		r.comdats = append(r.comdats, &ir.Comdat{Name: name, Kind: nextCoded(&r.record, comdatCodes, "comdat kind")})
	case moduleVariable:
		r.values.add(r.readVariable(r.nextGlobalName()))
	case moduleFunction:
		r.values.add(r.readFunction(r.nextGlobalName()))
	case moduleAlias, moduleIFunc:
		r.values.add(r.readAlias(r.nextGlobalName()))
	case moduleIndexOffset, moduleHash:
	default:
		r.failUnknown("the module's records")
	}
}

// settleTarget fixes the triple and the data layout, before the first thing that depends on them.
func (r *reader) settleTarget() {
	if !r.targetSettled {
		r.targetSettled = true
		reading.SetTarget(r.module, r.header, upgrade.DataLayout(r.layoutText, r.header.Triple), r.opts, r.Offset)
		r.header = r.module.Header()
	}
}

func (r *reader) finishModule() {
	r.settleTarget()
	r.module.SetHeader(r.header)
	r.check(r.numBodies == len(r.bodies), "a defined function has no body")
	for _, initialize := range r.initializers {
		initialize()
	}
	r.readBodies()
	for _, f := range r.module.Functions() {
		upgrade.FunctionAttrs(f)
	}
	upgrade.Intrinsics(r.module, r.intrinsicCalls, upgrade.AsGiven)
	upgrade.Module(r.module)
	upgrade.LocalImports(r.module)
}

// nextString takes an offset and a size in the string table. They may be left out.
func (r *reader) nextString() string {
	offset, size, length := r.optional(), r.optional(), uint64(len(r.strings))
	r.check(offset <= length && size <= length-offset, "a name lies outside the string table")
	return r.strings[offset:][:size]
}

func (r *reader) nextGlobalName() string {
	r.settleTarget()
	name := r.nextString()
	r.check(!strings.Contains(name, "\x00"), "NUL character is not allowed in names")
	if r.module.Lookup(name) != nil {
		r.fail("redefinition of global %.100q", name)
	}
	return name
}

// initializeLater takes 1 + the ID of a constant, or 0, and calls set once that is defined.
func (r *reader) initializeLater(idPlusOne uint64, set func(ir.Constant)) {
	if offset := r.Offset; idPlusOne != 0 {
		r.initializers = append(r.initializers, func() {
			r.Offset = offset
			set(r.constant(idPlusOne - 1))
		})
	}
}

func (r *reader) nextLinkage() ir.Linkage { return nextCoded(&r.record, linkageCodes, "linkage") }

func (r *reader) nextVisibility() ir.Visibility {
	return ir.Visibility(r.upTo(uint64(ir.Protected), "visibility"))
}

func (r *reader) nextStorage() ir.DLLStorage {
	return ir.DLLStorage(r.upTo(uint64(ir.DLLExport), "DLL storage class"))
}

func (r *reader) nextTLS() ir.TLSModel {
	return ir.TLSModel(r.upTo(uint64(ir.LocalExec), "thread-local model"))
}

func (r *reader) nextUnnamedAddr() ir.UnnamedAddr {
	return nextCoded(&r.record, unnamedAddrCodes, "unnamed_addr")
}

func (r *reader) nextAttrs() *ir.AttrList {
	return optionalIn(&r.record, r.attrLists, "attribute list")
}

// nextPlacement takes the three operands that variables and functions have in a row.
func (r *reader) nextPlacement(p *ir.Props) {
	p.Align = r.alignment(r.next())
	p.Section = optionalIn(&r.record, r.sections, "section")
	p.Visibility = r.nextVisibility()
}

func (r *reader) readVariable(name string) *ir.Variable {
	const allSanitizers = uint64(ir.SanitizeAddressDynInit)<<1 - 1
	t, marks := r.nextType(), r.next()
	r.check(marks&variableHasType != 0 && reading.CanBeElement(t), "invalid type for global variable")
	v := r.module.NewVariable(name, t, r.addrSpace(marks>>variableSpaceShift))
	v.SetConstant(marks&variableIsConstant != 0)
	r.initializeLater(r.next(), func(init ir.Constant) {
		r.check(init.Type() == t, "an initializer does not have the type of its variable")
		v.SetInit(init)
	})
	p := ir.Props{Linkage: r.nextLinkage()}
	r.nextPlacement(&p)
	p.TLS = r.nextTLS()
	p.UnnamedAddr = r.nextUnnamedAddr()
	p.ExternallyInitialized = r.optional() != 0
	p.DLLStorage = r.nextStorage()
	p.Comdat = optionalIn(&r.record, r.comdats, "comdat")
	v.SetAttrs(r.nextAttrs().Fn())
	p.DSOLocal = r.optional() != 0
	p.Partition = r.nextString()
	p.Sanitizers = ir.Sanitizers(r.upTo(allSanitizers, "set of sanitizers"))
	p.CodeModel = optionalIn(&r.record, codeModels[1:], "code model")
	v.SetProps(p)
	return v
}

func (r *reader) readFunction(name string) *ir.Function {
	signature := r.nextSignature().typ
	callConv := ir.CallConv(r.upTo(reading.MaxCallConv, "calling convention"))
	isDeclaration := r.next() != 0
	p := ir.Props{Linkage: r.nextLinkage()}
	attrs := r.nextAttrs()
	r.nextPlacement(&p)
	collector := optionalIn(&r.record, r.collectors, "garbage collector")
	p.UnnamedAddr = r.nextUnnamedAddr()
	prologue := r.optional()
	p.DLLStorage = r.nextStorage()
	p.Comdat = optionalIn(&r.record, r.comdats, "comdat")
	prefix, personality := r.optional(), r.optional()
	p.DSOLocal = r.optional() != 0
	f := r.module.NewFunctionIn(r.addrSpace(r.optional()), name, signature)
	p.Partition = r.nextString()

	f.SetCallConv(callConv)
	f.SetAttrs(attrs)
	f.SetProps(p)
	f.SetExtras(ir.FunctionExtras{GC: collector})
	for i, idPlusOne := range [...]uint64{prologue, prefix, personality} {
		r.initializeLater(idPlusOne, func(c ir.Constant) {
			extras := f.Extras()
			*[...]*ir.Constant{&extras.Prologue, &extras.Prefix, &extras.Personality}[i] = c
			f.SetExtras(extras)
		})
	}
	if !isDeclaration {
		f.NewBlock("") // A function's first block edits the module, which only one goroutine may do.
		r.bodies = append(r.bodies, body{fn: f})
	}
	return f
}

func (r *reader) readAlias(name string) *ir.Alias {
	t := r.nextType()
	r.check(!t.IsVoid(), "invalid type for an alias or ifunc")
	a := r.module.NewAlias(name, t, r.addrSpace(r.next()), r.Code == moduleIFunc)
	r.initializeLater(uint64(uint32(r.next()))+1, func(target ir.Constant) {
		r.check(target.Type().IsPtr(), "an alias or ifunc must have pointer type")
		a.SetTarget(target)
	})
	p := ir.Props{Linkage: r.nextLinkage()}
	p.Visibility = r.nextVisibility()
	if !a.IsIFunc() {
		p.DLLStorage = r.nextStorage()
		p.TLS = r.nextTLS()
		p.UnnamedAddr = r.nextUnnamedAddr()
	}
	p.DSOLocal = r.optional() != 0
	p.Partition = r.nextString()
	a.SetProps(p)
	return a
}
