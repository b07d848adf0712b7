package verify

// What holds for every global, and for variables, aliases and ifuncs.

import (
	"github.com/lithe/lithe/ir"
)

func (v *verifier) checkGlobal(g ir.Global) {
	v.symbol(g)
	switch g := g.(type) {
	case *ir.Function:
		v.function(g)
	case *ir.Variable:
		v.variable(g)
	case *ir.Alias:
		if g.IsIFunc() {
			v.ifunc(g)
		} else {
			v.alias(g)
		}
	}
}

// definedElsewhere reports whether the linker takes g from another module.
func definedElsewhere(g ir.Global) bool {
	return g.IsDeclaration() || g.Sym().Linkage() == ir.AvailableExternally
}

func (v *verifier) symbol(g ir.Global) {
	p := g.Sym().Props()
	variable, isVariable := g.(*ir.Variable)
	v.require(!g.IsDeclaration() || p.Linkage == ir.External || p.Linkage == ir.ExternWeak,
		"a declaration must have external or extern_weak linkage")
	v.require(p.Align <= maxAlign, "the alignment is over 2^32")
	v.require(p.Linkage != ir.Appending || isVariable && variable.ValueType().IsArray(),
		"only a global array can have appending linkage")
	v.require(p.Linkage != ir.Common || isVariable, "only a variable can have common linkage")
	v.require(p.Comdat == nil || !definedElsewhere(g), "a declaration cannot be in a comdat")
	switch p.DLLStorage {
	case ir.DLLExport:
		v.require(p.Visibility != ir.Hidden, "a dllexport global cannot be hidden")
	case ir.DLLImport:
		v.require(p.Visibility == ir.DefaultVisibility && !p.DSOLocal,
			"a dllimport global must have default visibility and cannot be dso_local")
		v.require(definedElsewhere(g), "a dllimport global cannot be defined here")
	}
	if c := p.Comdat; c != nil && v.targetsWindows() {
		key := v.module.Lookup(c.Name)
		v.require(key == nil || key.Sym().Linkage() != ir.Private,
			"on COFF, the global that names a comdat cannot be private")
	}
	for _, a := range g.Sym().Attachments() {
		v.node = a.Node
		v.globalAttachment(g, a)
	}
	v.node = nil
}

func (v *verifier) globalAttachment(g ir.Global, a ir.Attachment) {
	switch a.Kind {
	case ir.MDAssociated, ir.MDImplicitRef:
		target := a.Node.ConstantAt(0)
		v.require(a.Node.NumOperands() == 1 && target != nil && target.Type().IsPtr(),
			"the attachment must hold one pointer")
		v.require(stripCasts(target) != g, "the attachment cannot refer to its own global")
	case ir.MDAbsoluteSymbol:
		v.ranges(a, v.module.Layout().IntPtrType(g.Type()))
	case ir.MDProf:
		if f, ok := g.(*ir.Function); ok {
			v.entryCount(f, a.Node)
		}
	case ir.MDKCFIType:
		id := a.Node.ConstantAt(0)
		v.require(a.Node.NumOperands() == 1 && isConstI32(id), "!kcfi_type must hold one i32")
		v.require(g.Sym().Metadata(a.Kind) == a.Node, "a global can have only one !kcfi_type")
	}
}

func (v *verifier) variable(g *ir.Variable) {
	t := g.ValueType()
	if init := g.Init(); init != nil {
		v.require(init.Type() == t, "the initializer does not have the variable's type")
		v.require(t.IsSized(), "an initializer must have a sized type")
		v.constant(init)
		if f, ok := init.(*ir.Function); ok {
			v.require(!f.IsIntrinsic(), "an intrinsic cannot have its address taken")
		}
		if g.Linkage() == ir.Common {
			v.require(ir.IsZero(init) && !g.IsConstant() && g.Props().Comdat == nil,
				"a common variable must be zero, writable and in no comdat")
		}
	}
	if isListVariable(g.Name()) {
		v.listVariable(g)
	}
	v.require(!t.IsScalable(), "a global cannot have a scalable type")
	v.require(v.fitsInGlobal(t), "a global cannot hold this target type")
}

func isListVariable(name string) bool {
	return name == "llvm.used" || name == "llvm.compiler.used" || name == "llvm.global_ctors" ||
		name == "llvm.global_dtors"
}

func (v *verifier) listVariable(g *ir.Variable) {
	v.require(g.IsDeclaration() || g.Linkage() == ir.Appending, "this variable must have appending linkage")
	if !g.ValueType().IsArray() {
		return
	}
	elem := g.ValueType().Elem()
	if g.Name() == "llvm.global_ctors" || g.Name() == "llvm.global_dtors" {
		code := g.Context().Ptr(g.Layout().ProgramAddrSpace())
		isTriple := elem.IsStruct() && elem.Len() == 3
		v.require(isTriple && isInt(elem.At(0), 32) && elem.At(1) == code && elem.At(2).IsPtr(),
			"the elements must have type { i32, ptr, ptr }")
		return
	}
	v.require(elem.IsPtr(), "the elements must be pointers")
	if g.IsDeclaration() {
		return
	}
	members := ir.Parts(g.Init())
	v.require(len(members) > 0, "the initializer must list globals")
	for _, member := range members {
		used, ok := stripCasts(member).(ir.Global)
		v.require(ok && used.Name() != "", "each element must be a global with a name")
	}
}

func (v *verifier) alias(a *ir.Alias) {
	linkage := a.Linkage()
	v.require(linkage != ir.ExternWeak, "an alias cannot have extern_weak linkage")
	v.require(a.Target() != nil && a.Target().Type() == a.Type(), "an alias must have a target of its own type")
	_, isGlobal := a.Target().(ir.Global)
	_, isExpr := a.Target().(*ir.ConstExpr)
	v.require(isGlobal || isExpr, "an alias must point to a global or a constant expression")
	if linkage == ir.AvailableExternally {
		g, ok := a.Target().(ir.Global)
		v.require(ok && g.Sym().Linkage() == linkage,
			"an available_externally alias must point to an available_externally global")
	}
	v.followAlias(aliasee{a.Target(), linkage == ir.AvailableExternally}, map[ir.Constant]bool{a: true})
	v.constant(a.Target())
}

// aliasee is a constant that an alias points to. An available_externally alias may point to more than others.
type aliasee struct {
	constant    ir.Constant
	mayBeExtern bool
}

// followAlias checks what an alias points to. open holds the constants on the way from the alias.
func (v *verifier) followAlias(target aliasee, open map[ir.Constant]bool) {
	c := target.constant
	if v.aliasees[target] {
		return
	}
	v.require(once(open, c), "aliases cannot form a cycle")
	parts := ir.Parts(c)
	if g, ok := c.(ir.Global); ok {
		v.require(target.mayBeExtern || !definedElsewhere(g), "an alias must point to a definition")
		if next, ok := g.(*ir.Alias); ok && !next.IsIFunc() {
			v.require(!next.IsInterposable(), "an alias cannot point to an interposable alias")
			parts = []ir.Constant{next.Target()}
		}
	}
	for _, part := range parts {
		v.followAlias(aliasee{part, target.mayBeExtern}, open)
	}
	v.aliasees[target] = true
}

func (v *verifier) ifunc(a *ir.Alias) {
	v.require(a.Linkage() != ir.ExternWeak && a.Linkage() != ir.AvailableExternally,
		"an ifunc cannot have this linkage")
	v.require(a.Target() != nil && a.Target().Type() == a.Type(), "the resolver must be in the ifunc's address space")
	target := stripCasts(a.Target())
	if first, ok := target.(*ir.Alias); ok && !first.IsIFunc() {
		if last := v.aliasChains.end(first, nextAlias); last != nil {
			target = stripCasts(last.Target())
		}
	}
	resolver, ok := target.(*ir.Function)
	v.require(ok && !definedElsewhere(resolver), "the resolver must be a function that is defined here")
	v.require(resolver.ReturnType().IsPtr(), "the resolver must return a pointer")
	v.require(a.Metadata(ir.MDDbg) == nil, "an ifunc cannot have a !dbg attachment")
}

// nextAlias returns the alias that a is another name for, or nil.
func nextAlias(a *ir.Alias) *ir.Alias {
	if next, ok := stripCasts(a.Target()).(*ir.Alias); ok && !next.IsIFunc() {
		return next
	}
	return nil
}
