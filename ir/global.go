package ir

// Linkage says how the linker treats a global.
type Linkage uint8

// The linkages.
const (
	External Linkage = iota
	AvailableExternally
	LinkOnce
	LinkOnceODR
	Weak
	WeakODR
	Appending
	Internal
	Private
	ExternWeak
	Common
	NumLinkages
)

var linkageNames = [NumLinkages]string{
	"external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "appending", "internal",
	"private", "extern_weak", "common",
}

// String returns the keyword.
func (l Linkage) String() string { return linkageNames[l] }

// IsLocal reports whether no other module can name the global.
func (l Linkage) IsLocal() bool { return l == Internal || l == Private }

// isInterposable reports whether the linker may pick a definition that behaves differently.
func (l Linkage) isInterposable() bool {
	return l == LinkOnce || l == Weak || l == ExternWeak || l == Common
}

// IsDiscardable reports whether the global may be deleted once this module does not use it.
func (l Linkage) IsDiscardable() bool {
	return l.IsLocal() || l == LinkOnce || l == LinkOnceODR || l == AvailableExternally
}

// Visibility is a global's visibility outside its shared object.
type Visibility uint8

// The visibilities.
const (
	DefaultVisibility Visibility = iota
	Hidden
	Protected
)

// DLLStorage says whether a global is imported from or exported to a DLL.
type DLLStorage uint8

// The storage classes.
const (
	DefaultStorage DLLStorage = iota
	DLLImport
	DLLExport
)

// TLSModel is the thread_local keyword.
type TLSModel uint8

// The thread-local models.
const (
	NotThreadLocal TLSModel = iota
	GeneralDynamic
	LocalDynamic
	InitialExec
	LocalExec
)

// UnnamedAddr says where a global's address is insignificant.
type UnnamedAddr uint8

// The degrees of insignificance.
const (
	SignificantAddr UnnamedAddr = iota
	LocalUnnamedAddr
	GlobalUnnamedAddr
)

// Sanitizers are the sanitizer keywords of a variable.
type Sanitizers uint8

// The sanitizer keywords.
const (
	NoSanitizeAddress Sanitizers = 1 << iota
	NoSanitizeHWAddress
	SanitizeMemTag
	SanitizeAddressDynInit
)

// ComdatKind says how the linker chooses among comdats of one name.
type ComdatKind uint8

// The selection kinds.
const (
	ComdatAny ComdatKind = iota
	ComdatExactMatch
	ComdatLargest
	ComdatNoDeduplicate
	ComdatSameSize
)

// Comdat is a group of globals that the linker keeps or drops together. Members share one pointer.
type Comdat struct {
	Name string
	Kind ComdatKind
}

// Props are the keywords that any global can have. The zero value is a plain external global.
type Props struct {
	Linkage            Linkage
	Visibility         Visibility
	DLLStorage         DLLStorage
	TLS                TLSModel
	UnnamedAddr        UnnamedAddr
	DSOLocal           bool
	Align              int64 // 0 if not given
	Section, Partition string
	Comdat             *Comdat

	// These apply to variables only.
	ExternallyInitialized bool
	Sanitizers            Sanitizers
	CodeModel             string
}

// Global is a [*Function], a [*Variable] or an [*Alias].
type Global interface {
	Constant
	Sym() *Symbol
	IsDeclaration() bool
}

// Symbol is the part common to all globals.
type Symbol struct {
	constant
	self      Global
	module    *Module
	name      string
	valueType *Type
	props     Props
	metadata  []Attachment
	state     symbolState
}

type symbolState uint8

const (
	symbolUnlisted symbolState = iota // made by a function pass, and not yet visible to others
	symbolListed
	symbolErased
)

func (s *Symbol) touch() {
	if s.state == symbolListed {
		s.module.touch()
	}
}

func editSymbol[T comparable](s *Symbol, field *T, value T) {
	if *field != value {
		s.touch()
		*field = value
	}
}

// Sym returns s, to reach it through a [Global].
func (s *Symbol) Sym() *Symbol { return s }

// Name returns the name without the "@"; it is empty for a numbered global.
func (s *Symbol) Name() string { return s.name }

// Module returns the module that holds the global.
func (s *Symbol) Module() *Module { return s.module }

// Context returns the module's context.
func (s *Symbol) Context() *Context { return s.typ.ctx }

// Layout returns the module's data layout.
func (s *Symbol) Layout() *DataLayout { return s.module.layout }

// Erased reports whether the global has been removed from its module.
func (s *Symbol) Erased() bool { return s.state == symbolErased }

// ValueType returns the type of what is at the global's address.
func (s *Symbol) ValueType() *Type { return s.valueType }

// Props returns the global's keywords.
func (s *Symbol) Props() Props { return s.props }

// SetProps sets the keywords. Local linkage clears visibility and DLL storage; it, or a visibility, implies dso_local.
func (s *Symbol) SetProps(p Props) {
	if p.Linkage.IsLocal() {
		p.Visibility, p.DLLStorage = DefaultVisibility, DefaultStorage
	}
	p.DSOLocal = p.DSOLocal || p.ImpliesDSOLocal()
	editSymbol(s, &s.props, p)
}

// ImpliesDSOLocal reports whether dso_local goes without saying.
func (p Props) ImpliesDSOLocal() bool {
	return p.Linkage.IsLocal() || p.Visibility != DefaultVisibility && p.Linkage != ExternWeak
}

// Linkage returns the linkage.
func (s *Symbol) Linkage() Linkage { return s.props.Linkage }

// SetLinkage changes the linkage, as SetProps does.
func (s *Symbol) SetLinkage(l Linkage) {
	p := s.props
	p.Linkage = l
	s.SetProps(p)
}

// IsInterposable reports whether the definition that runs may behave differently from this one.
func (s *Symbol) IsInterposable() bool {
	if s.props.Linkage.isInterposable() {
		return true
	}
	if s.props.DSOLocal {
		return false
	}
	flag, _ := s.module.Flag("SemanticInterposition").(*MDValue)
	return flag != nil && !IsZero(flag.value)
}

// HasExactDefinition reports whether this very body runs, and not an equivalent one that was optimized differently.
func (s *Symbol) HasExactDefinition() bool {
	if f, ok := s.self.(*Function); ok && f.HasFnAttr(AttrNoBuiltin) {
		return false // A call marked builtin may get the library's function instead.
	}
	l := s.props.Linkage
	return !s.self.IsDeclaration() && l != LinkOnceODR && l != WeakODR && l != AvailableExternally &&
		!s.IsInterposable()
}

// Variable is a global variable. As a value it is the variable's address.
type Variable struct {
	Symbol
	init     Constant
	readOnly bool
	attrs    *AttrSet
}

// IsDeclaration reports whether v has no initializer.
func (v *Variable) IsDeclaration() bool { return v.init == nil }

// Init returns the initializer, or nil.
func (v *Variable) Init() Constant { return v.init }

// SetInit sets the initializer, and the value type to match it; nil makes v a declaration.
func (v *Variable) SetInit(init Constant) {
	if editSymbol(&v.Symbol, &v.init, init); init != nil {
		v.valueType = init.Type()
	}
}

// DefinitiveInit returns the initializer if the program is sure to start with it, or nil.
func (v *Variable) DefinitiveInit() Constant {
	if v.IsInterposable() || v.props.ExternallyInitialized || v.props.Linkage == Appending {
		return nil
	}
	return v.init
}

// IsConstant reports whether v is never written.
func (v *Variable) IsConstant() bool { return v.readOnly }

// SetConstant sets what IsConstant returns.
func (v *Variable) SetConstant(readOnly bool) { editSymbol(&v.Symbol, &v.readOnly, readOnly) }

// Attrs returns the variable's string attributes.
func (v *Variable) Attrs() *AttrSet { return v.attrs }

// SetAttrs sets what Attrs returns.
func (v *Variable) SetAttrs(attrs *AttrSet) { editSymbol(&v.Symbol, &v.attrs, attrs) }

// Alias is an alias or an ifunc.
type Alias struct {
	Symbol
	target Constant
	ifunc  bool
}

// IsDeclaration returns false.
func (a *Alias) IsDeclaration() bool { return false }

// IsIFunc reports whether the target is a resolver that returns the address, rather than the address itself.
func (a *Alias) IsIFunc() bool { return a.ifunc }

// Target returns the aliasee or the resolver.
func (a *Alias) Target() Constant { return a.target }

// SetTarget sets what Target returns.
func (a *Alias) SetTarget(target Constant) { editSymbol(&a.Symbol, &a.target, target) }
