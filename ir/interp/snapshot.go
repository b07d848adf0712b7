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
		functions: map[*ir.Function]*function{}, variables: map[*ir.Variable]*variable{},
		aliases: map[*ir.Alias]ir.Constant{},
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
	if old == nil {
		return false
	}
	now := header(f)
	now.body = old.body
	return *old == now && (old.body == nil) == f.IsDeclaration()
}

// header records all but the body. A range that a pass has promised counts at once, so that a wrong one is blamed on
// that pass, and the passes after it are held to it on both sides.
func header(f *ir.Function) function {
	return function{
		origin: f, name: f.Name(), signature: f.Signature(), attrs: f.PromisedAttrs(), callConv: f.CallConv(),
		intrinsic: f.Intrinsic(), local: f.Linkage().IsLocal(), edits: f.Edits(),
	}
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
	fn := header(f)
	if !f.IsDeclaration() {
		fn.body = lower(f)
	}
	return &fn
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
