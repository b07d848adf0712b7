package ir

import (
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/lithe/lithe/ir/intrinsic"
)

// Module is one translation unit.
type Module struct {
	ctx       *Context
	header    Header
	layout    *DataLayout
	functions []*Function
	variables []*Variable
	aliases   []*Alias
	named     []NamedMetadata
	symbols   map[string]Global
	suffix    int
	edits     uint64
	settings  []any
	frozen    *newcomers

	hasAddresses atomic.Bool
}

// Header is the module's text before its globals, other than the data layout.
type Header struct {
	ID, SourceFile, Triple string
	Asm                    string // each line ends in a newline
}

// NamedMetadata is !name = !{nodes}.
type NamedMetadata struct {
	Name  string
	Nodes []*MDNode
}

// NewModule returns an empty module with a context of its own and the default data layout.
func NewModule(name string) *Module {
	return &Module{
		ctx: NewContext(), header: Header{ID: name, SourceFile: name}, layout: defaultLayout(),
		symbols: map[string]Global{},
	}
}

func (m *Module) touch() {
	if m.frozen != nil {
		panic("ir: a function pass may change only the body of its own function")
	}
	m.edits++
}

// Edits counts the edits of the module's globals, other than those of function bodies.
func (m *Module) Edits() uint64 { return m.edits }

// Context returns the context of the module's types and constants.
func (m *Module) Context() *Context { return m.ctx }

// Header returns the module's names, triple and assembly.
func (m *Module) Header() Header { return m.header }

// SetHeader sets what Header returns.
func (m *Module) SetHeader(h Header) { m.touch(); m.header = h }

// Triple returns the target triple, which may be empty.
func (m *Module) Triple() string { return m.header.Triple }

// Layout returns the data layout.
func (m *Module) Layout() *DataLayout { return m.layout }

// SetLayout sets what Layout returns.
func (m *Module) SetLayout(layout *DataLayout) { m.touch(); m.layout = layout }

// Functions returns the functions in text order. Later edits do not affect the slice, and the caller must not change
// it.
func (m *Module) Functions() []*Function { return slices.Clip(m.functions) }

// Definitions returns the functions that have a body, in a new slice.
func (m *Module) Definitions() []*Function {
	return slices.DeleteFunc(slices.Clone(m.functions), (*Function).IsDeclaration)
}

// Variables returns the global variables, under the rule of Functions.
func (m *Module) Variables() []*Variable { return slices.Clip(m.variables) }

// Aliases returns the aliases and ifuncs, under the rule of Functions.
func (m *Module) Aliases() []*Alias { return slices.Clip(m.aliases) }

// Globals returns the variables, aliases and functions in a new slice.
func (m *Module) Globals() []Global {
	all := make([]Global, 0, len(m.variables)+len(m.aliases)+len(m.functions))
	return appendGlobals(appendGlobals(appendGlobals(all, m.variables), m.aliases), m.functions)
}

func appendGlobals[T Global](all []Global, more []T) []Global {
	for _, g := range more {
		all = append(all, g)
	}
	return all
}

// Lookup returns the global with that name, or nil.
func (m *Module) Lookup(name string) Global { return m.symbols[name] }

// Function returns the function with that name, or nil.
func (m *Module) Function(name string) *Function { f, _ := m.symbols[name].(*Function); return f }

// Variable returns the global variable with that name, or nil.
func (m *Module) Variable(name string) *Variable { v, _ := m.symbols[name].(*Variable); return v }

func (m *Module) newSymbol(self Global, name string, valueType *Type, addrSpace int) Symbol {
	return Symbol{constant: newConstant(m.ctx.Ptr(addrSpace)), self: self, module: m, name: name, valueType: valueType}
}

// NewFunction appends a declaration, which becomes a definition with its first block. A name that is taken gets a
// number after it.
func (m *Module) NewFunction(name string, signature *Type) *Function {
	return m.NewFunctionIn(m.layout.ProgramAddrSpace(), name, signature)
}

// NewFunctionIn is NewFunction in a given address space.
func (m *Module) NewFunctionIn(addrSpace int, name string, signature *Type) *Function {
	f := m.unlistedFunction(addrSpace, name, signature)
	m.list(f)
	return f
}

func (m *Module) unlistedFunction(addrSpace int, name string, signature *Type) *Function {
	f := &Function{intrinsic: intrinsic.Lookup(name)}
	f.Symbol = m.newSymbol(f, name, signature, addrSpace)
	f.SetSignature(signature)
	return f
}

// NewVariable appends a variable with no initializer. A name that is taken gets a number after it.
// A function pass may call it: see [Module.WhileFrozen].
func (m *Module) NewVariable(name string, valueType *Type, addrSpace int) *Variable {
	v := &Variable{}
	v.Symbol = m.newSymbol(v, name, valueType, addrSpace)
	if m.frozen != nil {
		m.frozen.requests.Add(1)
	} else {
		m.list(v)
	}
	return v
}

// NewAlias appends an alias or an ifunc, whose target the caller must set.
func (m *Module) NewAlias(name string, valueType *Type, addrSpace int, ifunc bool) *Alias {
	a := &Alias{ifunc: ifunc}
	a.Symbol = m.newSymbol(a, name, valueType, addrSpace)
	m.list(a)
	return a
}

func (m *Module) list(g Global) {
	s := g.Sym()
	name := s.name
	s.name, s.state = "", symbolListed
	s.SetName(name)
	switch g := g.(type) {
	case *Function:
		m.functions = append(m.functions, g)
	case *Variable:
		m.variables = append(m.variables, g)
	case *Alias:
		m.aliases = append(m.aliases, g)
	}
}

// SetName renames the global. A name that is taken gets a dot and a number after it.
func (s *Symbol) SetName(name string) {
	m := s.module
	m.touch()
	delete(m.symbols, s.name)
	for s.name = name; m.symbols[s.name] != nil; s.name = name + "." + strconv.Itoa(m.suffix) {
		m.suffix++
	}
	if name != "" {
		m.symbols[s.name] = s.self
	}
	if f, ok := s.self.(*Function); ok {
		f.intrinsic = intrinsic.Lookup(s.name)
	}
}

// NamedMetadata returns the named metadata in text order. The caller must not change it.
func (m *Module) NamedMetadata() []NamedMetadata { return m.named }

// SetNamedMetadata replaces all named metadata.
func (m *Module) SetNamedMetadata(named []NamedMetadata) { m.touch(); m.named = named }

// Named returns the nodes of !name, or nil.
func (m *Module) Named(name string) []*MDNode {
	for _, named := range m.named {
		if named.Name == name {
			return named.Nodes
		}
	}
	return nil
}

// Flag returns the value of a module flag, or nil.
func (m *Module) Flag(name string) Metadata {
	for _, flag := range m.Named("llvm.module.flags") {
		if flag.StringAt(1) == name {
			return flag.Operand(2)
		}
	}
	return nil
}

// FlagInt returns the low 64 bits of a module flag that is an integer, or 0.
func (m *Module) FlagInt(name string) uint64 {
	if flag, ok := m.Flag(name).(*MDValue); ok {
		if n, ok := flag.value.(*ConstInt); ok {
			return n.value.Uint64()
		}
	}
	return 0
}
