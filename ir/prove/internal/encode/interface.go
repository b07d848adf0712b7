package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
)

// checkInterfaces makes sure that the two functions can stand in for each other.
func (w *world) checkInterfaces() {
	old, new := w.old.fn, w.new.fn
	if old.Layout().String() != new.Layout().String() {
		unsupported("a change of the data layout")
	}
	if old.Module().Triple() != new.Module().Triple() {
		w.unprovable("a change of the target triple")
	}
	if old.Module().Header().Asm != new.Module().Header().Asm {
		w.unprovable("a change of the module's assembly")
	}
	describe := func(fn *ir.Function) string {
		text := fmt.Sprint(shape(fn.ReturnType()), fn.Signature().IsVariadic(), fn.NullIsValid(0))
		for _, arg := range fn.Args() {
			text += fmt.Sprint(shape(arg.Type()), arg.Attrs().Has(ir.AttrByVal))
		}
		return text
	}
	if describe(old) != describe(new) {
		unsupported("a change of the function's type")
	}
	if nesting(old.Signature()) != nesting(new.Signature()) {
		w.unprovable("a change of how values are passed")
	}
	if old.Extras().GC != new.Extras().GC {
		w.unprovable("a change of the garbage collector")
	}
	if old.CallConv() != new.CallConv() || fastMathAttributes(new)&^fastMathAttributes(old) != 0 {
		w.unprovable("a change of the calling convention, or a new fast-math attribute,")
	}
	vscales := func(fn *ir.Function) uint64 { return fn.Attrs().Fn().Int(ir.AttrVScaleRange) }
	if new.HasFnAttr(ir.AttrVScaleRange) && vscales(new) != vscales(old) {
		w.unprovable("a change of vscale_range")
	}
	if fingerprint.Entry(old) != fingerprint.Entry(new) {
		w.unprovable("a change of the prefix or the prologue")
	}
	for slot := ir.FnSlot; slot < ir.Slot(len(old.Args())); slot++ {
		w.checkAttributes(slot, old.Attrs().At(slot), new.Attrs().At(slot))
	}
	w.findAddressSpaces()
}

// unsupportedAttrs change what the body of a function means.
var unsupportedAttrs = [...]ir.AttrKind{
	ir.AttrNaked, ir.AttrPresplitCoroutine, ir.AttrInAlloca, ir.AttrPreallocated, ir.AttrSwiftError,
}

func (w *world) checkAttributes(slot ir.Slot, old, new *ir.AttrSet) {
	oldModule, newModule := w.old.fn.Module(), w.new.fn.Module()
	isPassedAlike := slices.Equal(withRole(oldModule, passing, old), withRole(newModule, passing, new))
	if !isPassedAlike || !slices.Equal(placement(old), placement(new)) {
		w.unprovable("a change of how values are passed")
	}
	if !slices.Equal(stringAttributes(old), stringAttributes(new)) {
		w.unprovable("a change of a string attribute")
	}
	for _, kind := range unsupportedAttrs {
		if old.Has(kind) || new.Has(kind) {
			unsupported("%s", kind)
		}
	}
	promised := withRole(oldModule, opaque, old)
	for _, text := range withRole(newModule, opaque, new) {
		if !slices.Contains(promised, text) {
			w.unprovable("a new attribute " + text)
		}
	}
	isModelled := func(text string) bool {
		return slot >= 0 && text == "noalias" || slices.Contains([]string{"writable", "null_pointer_is_valid"}, text)
	}
	for _, text := range slices.DeleteFunc(promised, isModelled) {
		w.doubtWhere(w.yes, text)
	}
}

// findAddressSpaces notes which address space the pointers of each width are in. The bytes at an address are kept by
// its width, so two spaces of one width cannot be told apart.
func (w *world) findAddressSpaces() {
	w.spaces = map[int]int{}
	bodies, isListed := []*ir.Function{w.old.fn, w.new.fn}, map[*ir.Function]bool{}
	for i := 0; i < len(bodies); i++ {
		for in := range bodies[i].Instrs {
			for _, operand := range in.Operands {
				if in.CalledFunction() == nil || operand != in.Callee() {
					w.noteSpaceOf(operand.Type())
				}
				if callee, ok := operand.(*ir.Function); ok && w.Inline && !isListed[callee] {
					bodies, isListed[callee] = append(bodies, callee), true
				}
			}
		}
	}
}

func (w *world) noteSpaceOf(t *ir.Type) {
	if t = t.Scalar(); t.IsPtr() {
		space, ok := w.spaces[w.width(t)]
		w.mixesSpaces = w.mixesSpaces || ok && space != t.AddrSpace()
		w.spaces[w.width(t)] = max(space, t.AddrSpace())
	}
}

// checkAddressSpaces gives up where external memory may be written in one address space and seen in another.
func (w *world) checkAddressSpaces() {
	var kinds ir.Access
	for _, kind := range w.accessed {
		kinds |= kind
	}
	if kinds.Writes() && (len(w.accessed) > 1 || w.mixesSpaces) {
		unsupported("writing memory in a function with several address spaces")
	}
	if w.mixesSpaces && (kinds != 0 || w.seesAddress) { // One number is another place in each.
		w.unprovable("reading memory or addresses in a function with several address spaces")
	}
	if w.mixesSpaces {
		w.doubtWhere(w.Bool(len(w.extents) > 0), "several address spaces")
	}
}
