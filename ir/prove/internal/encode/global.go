package encode

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// maxImage is the size of the largest constant whose bytes are spelled out.
const maxImage = 1 << 14

// versions is a global in the old module and in the new one. Either may be nil.
type versions [2]ir.Global

func (s *side) index() int {
	if s.isOld {
		return 0
	}
	return 1
}

// addressOf returns a pointer to a global. The globals of the two modules are paired by name.
func (s *side) addressOf(g ir.Global) scalar {
	sym := g.Sym()
	if alias, ok := g.(*ir.Alias); ok {
		if alias.IsIFunc() || sym.IsInterposable() {
			unsupported("an alias that is resolved at link time")
		}
		return s.constant(alias.Target())[0]
	}
	if sym.Linkage() == ir.ExternWeak || sym.Metadata(ir.MDAbsoluteSymbol) != nil {
		unsupported("a global whose address may be null")
	}
	both := versions{fingerprint.Counterpart(g, s.old.fn.Module()), fingerprint.Counterpart(g, s.new.fn.Module())}
	if !s.isOld && losesBody(both[0], both[1]) {
		s.unprovable("the address of " + fingerprint.Name(g) + ", which has lost its body,")
	}
	if s.globals[both] == nil {
		s.globals[both] = s.newGlobal(fingerprint.Name(g), both)
	}
	return s.pointerTo(s.globals[both])
}

// checkIndirectUse is for a global that is used other than as a callee. Whoever gets the address of a function can call
// it, or read its prefix, and no verdict covers one that either module only declares.
func (s *side) checkIndirectUse(g ir.Global) {
	old, _ := fingerprint.Counterpart(g, s.old.fn.Module()).(*ir.Function)
	new, _ := g.(*ir.Function)
	if s.isOld || old == nil || new == nil || old == new || !old.IsDeclaration() && !new.IsDeclaration() {
		return
	}
	isAlike := new.IsDeclaration() && sameAttributes(old, new) && old.CallConv() == new.CallConv() &&
		fingerprint.Entry(old) == fingerprint.Entry(new)
	if !isAlike {
		s.unprovable("the address of " + fingerprint.Name(g) + ", whose declaration has changed,")
	}
}

// traits are what both modules must agree on about a global.
type traits struct {
	space         int
	size          int64
	isExact       bool // the linker cannot put a larger object in its place
	isReadOnly    bool
	isThreadLocal bool
}

func (w *world) traitsOf(g ir.Global) (t traits, align int64) {
	sym := g.Sym()
	t, align = traits{space: g.Type().AddrSpace(), size: 1, isReadOnly: true}, sym.Props().Align
	v, isVariable := g.(*ir.Variable)
	if !isVariable {
		if least, _ := w.layout.FunctionPointerAlign(); least > 0 {
			return t, least
		}
		return t, 1
	}
	t.size, t.isReadOnly, t.isExact = 0, v.IsConstant(), !v.IsDeclaration() && !sym.IsInterposable()
	t.isThreadLocal = sym.Props().TLS != 0
	if held := sym.ValueType(); held.IsSized() {
		switch t.size = w.layout.AllocSize(held); {
		case align > 0:
		case t.isExact:
			align = w.layout.PreferredAlign(held)
		default:
			align = w.layout.Align(held)
		}
	}
	return t, max(align, 1)
}

func (w *world) newGlobal(name string, both versions) *object {
	if len(w.ordered) >= maxGlobals {
		unsupported("a function with over %d objects", maxGlobals)
	}
	present := slices.DeleteFunc(slices.Clone(both[:]), func(g ir.Global) bool { return g == nil })
	first, last := present[0], present[len(present)-1]
	t, oldAlign := w.traitsOf(first)
	// The new module may raise an alignment: the old one could have had that address too.
	other, align := w.traitsOf(last)
	if t != other || align < oldAlign || t.isReadOnly && !sameContents(first, last) {
		unsupported("%s, which differs between the modules,", name)
	}
	if !t.isReadOnly && !sameContents(first, last) { // A run starts with any contents, so it would not show.
		w.unprovable("a change of the initial value of " + name)
	}
	if align > oldAlign && !t.isExact { // Another module decides where it lies.
		w.unprovable("more alignment for " + name + ", which may be defined elsewhere,")
	}
	sym := first.Sym()
	if sym.IsInterposable() != last.Sym().IsInterposable() {
		w.unprovable("a change of whether the linker can replace " + name)
	}
	if _, isFunction := first.(*ir.Function); !isFunction {
		w.noteSpaceOf(first.Type()) // It may occur only inside a constant.
	} else if last.Sym().Props().Align < sym.Props().Align {
		w.unprovable("less alignment for " + name)
	}
	w.losesIdentity = w.losesIdentity || last.Sym().Props().UnnamedAddr > sym.Props().UnnamedAddr
	if isPrivate := sym.Linkage().IsLocal() && !t.isReadOnly; isPrivate && len(present) == 1 {
		unsupported("%s, which only one module has,", name)
	} else if isPrivate {
		w.doubtWhere(w.yes, "what the module does with "+name)
	}
	size := w.constantSize(t.size, t.space)
	o := &object{name: name, size: size, align: align, isReadOnly: t.isReadOnly, global: both}
	o.isAnonymous = t.isReadOnly && (len(present) == 1 || sym.Props().UnnamedAddr != ir.SignificantAddr)
	if !t.isExact && (t.size == 0 || !w.Refuting) {
		w.isInexact = true
		least := o.size
		o.size = w.Var(least.Width, 0)
		w.assume(least.Ule(o.size))
	}
	return w.newObject(o, len(w.ordered)+1, t.space)
}

// losesBody reports whether a function has become a declaration, although no other module need define it.
func losesBody(old, new ir.Global) bool {
	before, _ := old.(*ir.Function)
	after, _ := new.(*ir.Function)
	if before == nil || after == nil || before.Linkage() == ir.AvailableExternally {
		return false
	}
	return before.Linkage().IsDiscardable() && after.IsDeclaration()
}

func sameContents(x, y ir.Global) bool {
	_, isVariable := x.(*ir.Variable)
	return x == y || !isVariable || fingerprint.Initializer(x) == fingerprint.Initializer(y)
}

// relateGlobals says what holds for a pointer from outside that points into a global.
func (w *world) relateGlobals() {
	for _, o := range w.ordered {
		if o.isLocal || len(w.extents)+len(w.accessed) == 0 {
			continue
		}
		// The locations at which memories are compared are such pointers too, but need no bounds.
		w.assume(w.Apply("is constant", 1, o.block).Eq(w.Bool(o.isReadOnly)))
		w.assume(w.Apply("is heap", 1, o.block).Not().And(w.Apply("is alive", 1, o.block)))
		if len(w.extents) == 0 {
			continue
		}
		start, end := w.bounds(o.block, o.base.Width)
		w.assume(start.Eq(o.base).And(end.Eq(o.base.Add(o.size))))
		// A read through such a pointer gets unknown bytes, not the initializer.
		for _, e := range w.extents {
			w.doubtWhere(w.Bool(o.isReadOnly).And(e.block.Eq(o.block)), "a pointer to a constant")
		}
	}
}

// initializer returns what a global holds for good, or nil.
func (s *side) initializer(o *object) ir.Constant {
	if v, ok := o.global[s.index()].(*ir.Variable); ok && v.IsConstant() {
		return v.DefinitiveInit()
	}
	return nil
}

// constantCell returns the byte of a constant at an offset that is in bounds.
func (s *side) constantCell(o *object, offset *term.Term) cell {
	init := s.initializer(o)
	size := s.layout.AllocSize(init.Type())
	switch {
	case ir.IsZero(init) || size == 0:
		return s.plainCell(s.Int(8, 0))
	case size > maxImage:
		unsupported("%s, a constant of over %d bytes,", o.name, maxImage)
	case s.images[o] == nil:
		image := slices.Repeat([]cell{s.padding()}, int(size))
		s.eachPart(init.Type(), s.constant(init), 0, func(offset int64, _ *ir.Type, v value) {
			copy(image[offset:], s.cellsOf(v))
		})
		s.images[o] = image
	}
	image := s.images[o]
	if offset.IsConst() {
		return image[offset.Value.Limited(uint64(size-1))]
	}
	// Each bit of the offset halves the candidates.
	for bit := 0; len(image) > 1; bit++ {
		var halved []cell
		for pair := range slices.Chunk(image, 2) {
			halved = append(halved, chooseCell(offset.Bit(bit), pair[len(pair)-1], pair[0]))
		}
		image = halved
	}
	return image[0]
}

func describeOffset(name string, offset int64) string {
	if offset == 0 {
		return name
	}
	return fmt.Sprintf("%s%+d", name, offset)
}
