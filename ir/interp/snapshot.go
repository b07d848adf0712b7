package interp

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// snapshot is a module as it was at one moment. Later edits of the module do not show in it.
type snapshot struct {
	layout    *ir.DataLayout
	triple    string
	context   *ir.Context
	functions map[*ir.Function]*function
	variables map[*ir.Variable]*variable
	aliases   map[*ir.Alias]ir.Constant
	defined   []*ir.Function
	// changed stands in for the entry of its function, so that one body can be replaced without copying the table.
	changed *function
}

type function struct {
	origin    *ir.Function
	name      string
	signature *ir.Type
	attrs     *ir.AttrList
	callConv  ir.CallConv
	intrinsic intrinsic.ID
	local     bool
	edits     uint64
	body      *body // nil for a declaration
}

type variable struct {
	origin          *ir.Variable
	name            string
	init            ir.Constant
	size, align     int64
	readOnly, local bool
	prunable        bool // a table of virtual functions, whose unused entries can be cleared
	definitive      bool
}

func emptySnapshot(m *ir.Module) *snapshot {
	return &snapshot{
		layout: m.Layout(), triple: m.Triple(), context: m.Context(),
		functions: map[*ir.Function]*function{}, variables: map[*ir.Variable]*variable{}, aliases: map[*ir.Alias]ir.Constant{},
	}
}

// takeSnapshot returns a snapshot of m. It reuses the unchanged functions of an earlier one, which may be nil.
func takeSnapshot(m *ir.Module, earlier *snapshot) *snapshot {
	s := emptySnapshot(m)
	s.defined = m.Definitions()
	for _, f := range m.Functions() {
		if earlier != nil && earlier.isCurrent(f) {
			s.functions[f] = earlier.function(f)
		} else {
			s.function(f)
		}
	}
	for _, v := range m.Variables() {
		s.variable(v)
	}
	for _, a := range m.Aliases() {
		s.aliasee(a)
	}
	return s
}

func (s *snapshot) isCurrent(f *ir.Function) bool {
	old := s.known(f)
	return old != nil && old.edits == f.Edits() && old.attrs == f.Attrs() && old.callConv == f.CallConv() && old.name == f.Name() &&
		old.local == f.Linkage().IsLocal() && (old.body == nil) == f.IsDeclaration()
}

func (s *snapshot) known(f *ir.Function) *function {
	if s.changed != nil && s.changed.origin == f {
		return s.changed
	}
	return s.functions[f]
}

// function returns the record of f. A global that the snapshot has not met is taken as it is now.
func (s *snapshot) function(f *ir.Function) *function {
	fn := s.known(f)
	if fn == nil {
		fn = s.capture(f)
		s.functions[f] = fn
	}
	return fn
}

func (s *snapshot) capture(f *ir.Function) *function {
	fn := &function{f, f.Name(), f.Signature(), f.Attrs(), f.CallConv(), f.Intrinsic(), f.Linkage().IsLocal(), f.Edits(), nil}
	if !f.IsDeclaration() {
		fn.body = lower(f)
	}
	return fn
}

func (s *snapshot) variable(v *ir.Variable) *variable {
	if known := s.variables[v]; known != nil {
		return known
	}
	record := &variable{
		origin: v, name: v.Name(), init: v.Init(), align: max(v.Props().Align, 1),
		readOnly: v.IsConstant(), local: v.Linkage().IsLocal() || v.Name() == "", definitive: v.DefinitiveInit() != nil,
		prunable: v.Metadata(ir.MDType) != nil,
	}
	if t := v.ValueType(); t.IsSized() {
		record.size = s.layout.AllocSize(t)
		if v.Props().Align == 0 {
			record.align = max(s.layout.PreferredAlign(t), maxNaturalAlign)
		}
	}
	s.variables[v] = record
	return record
}

// aliasee returns what an alias stands for, or nil for an ifunc.
func (s *snapshot) aliasee(a *ir.Alias) ir.Constant {
	if s.aliases[a] == nil && !a.IsIFunc() {
		s.aliases[a] = a.Target()
	}
	return s.aliases[a]
}
