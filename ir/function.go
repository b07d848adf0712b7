package ir

import (
	"strings"

	"github.com/lithe/lithe/ir/intrinsic"
)

// Function is a declaration or a definition. As a value it is the function's address.
type Function struct {
	Symbol
	intrinsic intrinsic.ID
	callConv  CallConv
	defined   bool // first != nil, but readable while another goroutine edits the body
	mayAssume bool
	attrs     *AttrList
	args      []*Arg
	extras    FunctionExtras

	first, last              *Block
	numBlocks, numInstrs     int
	nextValueID, nextBlockID int32
	edits, cfgEdits          uint64
	normalAt, cfgNormalAt    uint64     // the two counts when Normalize last ran
	arrivals                 arrivalLog // while the module is frozen
	log                      *logPage   // nil until an [EditLog] is asked for
	names                    symbolTable
	cache                    []cacheEntry
	symbolic                 symbolicUses
}

// FunctionExtras are the rarer parts of a function's header. A constant that is absent is nil.
type FunctionExtras struct {
	GC                            string
	Personality, Prefix, Prologue Constant
}

// Arg is a parameter of a function.
type Arg struct {
	local
	fn    *Function
	index int
}

// Func returns the function that has the parameter.
func (a *Arg) Func() *Function { return a.fn }

// Index returns the parameter's position.
func (a *Arg) Index() int { return a.index }

// Attrs returns the parameter's attributes.
func (a *Arg) Attrs() *AttrSet { return a.fn.attrs.Param(a.index) }

// Signature returns the function type.
func (f *Function) Signature() *Type { return f.valueType }

// SetSignature gives f another type, with new nameless arguments. The old ones keep their uses,
// for the caller to replace; calls and attributes are the caller's to update too.
func (f *Function) SetSignature(signature *Type) {
	f.touch()
	f.edits++
	for _, arg := range f.args {
		f.releaseName(arg.name)
	}
	f.valueType = signature
	args := make([]Arg, len(signature.Params()))
	f.args = make([]*Arg, len(args))
	for i, t := range signature.Params() {
		args[i] = Arg{local{typ: t, id: f.nextValueID}, f, i}
		f.args[i] = &args[i]
		f.nextValueID++
	}
}

// ReturnType returns the type of the result.
func (f *Function) ReturnType() *Type { return f.valueType.Result() }

// Args returns the parameters. The caller must not change the slice.
func (f *Function) Args() []*Arg { return f.args }

// Arg returns parameter i.
func (f *Function) Arg(i int) *Arg { return f.args[i] }

// Intrinsic returns the intrinsic that f declares, or [intrinsic.None], also for one of a target that lithe does not
// know.
func (f *Function) Intrinsic() intrinsic.ID { return f.intrinsic }

// IsIntrinsic reports whether f has a name that is reserved for intrinsics.
func (f *Function) IsIntrinsic() bool { return strings.HasPrefix(f.name, "llvm.") }

// IsDeclaration reports whether f has no body.
func (f *Function) IsDeclaration() bool { return !f.defined }

// CallConv returns the calling convention.
func (f *Function) CallConv() CallConv { return f.callConv }

// SetCallConv sets what CallConv returns.
func (f *Function) SetCallConv(cc CallConv) { editSymbol(&f.Symbol, &f.callConv, cc) }

// Attrs returns the attributes of the function, its result and its parameters.
func (f *Function) Attrs() *AttrList { return f.attrs }

// SetAttrs sets what Attrs returns.
func (f *Function) SetAttrs(attrs *AttrList) { editSymbol(&f.Symbol, &f.attrs, attrs) }

// AddAttrs adds attributes to one slot, replacing any of the same kind.
func (f *Function) AddAttrs(slot Slot, attrs ...Attr) {
	f.SetAttrs(f.attrs.Add(f.Context(), slot, attrs...))
}

// RemoveAttrs removes attributes from one slot.
func (f *Function) RemoveAttrs(slot Slot, kinds ...AttrKind) {
	f.SetAttrs(f.attrs.Remove(slot, kinds...))
}

// HasFnAttr reports whether the function as a whole has an attribute.
func (f *Function) HasFnAttr(kind AttrKind) bool { return f.attrs.Fn().Has(kind) }

// MemoryEffects returns what the memory attribute allows.
func (f *Function) MemoryEffects() MemoryEffects { return f.attrs.Fn().MemoryEffects() }

// MayAssume reports whether f has called llvm.assume or llvm.experimental.guard since it was last normalized. If not, a
// search for them is in vain.
func (f *Function) MayAssume() bool { return f.mayAssume }

func (in *Instr) isAssumption() bool {
	id := in.Intrinsic()
	return id == intrinsic.Assume || id == intrinsic.Guard
}

func (in *Instr) noteAssumption() {
	if in.isAssumption() && in.block != nil {
		in.block.fn.mayAssume = true
	}
}

// OptimizesForSize reports whether f is optsize or minsize.
func (f *Function) OptimizesForSize() bool {
	return f.HasFnAttr(AttrOptSize) || f.HasFnAttr(AttrMinSize)
}

// NullIsValid reports whether f may access address zero of an address space.
func (f *Function) NullIsValid(addrSpace int) bool {
	return addrSpace != 0 || f.HasFnAttr(AttrNullPointerIsValid)
}

// Extras returns the collector, personality, prefix and prologue.
func (f *Function) Extras() FunctionExtras { return f.extras }

// SetExtras sets what Extras returns.
func (f *Function) SetExtras(extras FunctionExtras) { editSymbol(&f.Symbol, &f.extras, extras) }

// Entry returns the first block, or nil.
func (f *Function) Entry() *Block { return f.first }

// LastBlock returns the last block in the text, or nil.
func (f *Function) LastBlock() *Block { return f.last }

// NumBlocks returns the number of blocks.
func (f *Function) NumBlocks() int { return f.numBlocks }

// NumInstrs returns the number of instructions.
func (f *Function) NumInstrs() int { return f.numInstrs }

// NumBlockIDs returns the length of a table indexed by [Block.ID]. It grows as blocks are made.
func (f *Function) NumBlockIDs() int { return int(f.nextBlockID) }

// NumValueIDs returns the length of a table indexed by [Instr.ID] and [Arg.ID]. It grows as instructions are placed.
func (f *Function) NumValueIDs() int { return int(f.nextValueID) }

// Blocks yields the blocks in text order: for b := range f.Blocks. The loop may add and erase blocks.
func (f *Function) Blocks(yield func(*Block) bool) {
	for b := f.first; b != nil; b = b.next {
		if b.placed && !yield(b) {
			return
		}
	}
}

// Instrs yields every instruction in text order, under the rules of Blocks and [Block.Instrs].
func (f *Function) Instrs(yield func(*Instr) bool) {
	for b := range f.Blocks {
		for in := range b.Instrs {
			if !yield(in) {
				return
			}
		}
	}
}

// MakeDeclaration makes f a valid declaration: it deletes the body, and resets the linkage, comdat and metadata.
func (f *Function) MakeDeclaration() {
	f.DeleteBody()
	f.SetProps(Props{})
	for _, attachment := range f.Attachments() {
		f.SetMetadata(attachment.Kind, nil)
	}
}

// DeleteBody makes f a declaration. Its linkage, comdat and metadata are the caller's to update.
func (f *Function) DeleteBody() {
	f.touch()
	var blocks []*Block
	for b := range f.Blocks {
		blocks = append(blocks, b)
	}
	EraseBlocks(blocks...)
	f.defined, f.extras = false, FunctionExtras{GC: f.extras.GC}
	f.cache, f.log, f.names.taken = nil, nil, nil
}
