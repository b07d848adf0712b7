package ir

import "slices"

// constantMapper returns a function that rebuilds constants with their globals replaced.
// It returns nil for a constant that mentions a global for which replacement does.
func constantMapper(replacement func(Global) Constant) func(Constant) Constant {
	done := map[Constant]Constant{}
	var mapped func(c Constant) Constant
	mapped = func(c Constant) Constant {
		if g, ok := c.(Global); ok {
			return replacement(g)
		}
		parts := Parts(c)
		if len(parts) == 0 || !IsSymbolic(c) {
			return c
		}
		result, ok := done[c]
		if ok {
			return result
		}
		rebuilt := make([]Constant, len(parts))
		for i, part := range parts {
			rebuilt[i] = mapped(part)
		}
		if slices.Equal(parts, rebuilt) {
			result = c
		} else if !slices.Contains(rebuilt, nil) {
			result = WithParts(c, rebuilt)
		}
		done[c] = result
		return result
	}
	return mapped
}

// ReplaceGlobals points every reference to each key at its value, which has the same type.
// Globals have no use lists, so this walks the whole module: replace many in one call.
func (m *Module) ReplaceGlobals(replacements map[Global]Constant) {
	m.touch()
	mapped := constantMapper(func(g Global) Constant {
		if replacement := replacements[g]; replacement != nil {
			return replacement
		}
		return g
	})
	for _, v := range m.variables {
		v.SetInit(mapped(v.init))
	}
	for _, a := range m.aliases {
		a.SetTarget(mapped(a.target))
	}
	for _, f := range m.functions {
		e := f.extras
		f.SetExtras(FunctionExtras{e.GC, mapped(e.Personality), mapped(e.Prefix), mapped(e.Prologue)})
		for in := range f.Instrs {
			for i, operand := range in.Operands {
				if c, ok := operand.(Constant); ok && mapped(c) != c {
					in.SetOperand(i, mapped(c))
				}
			}
		}
	}
	m.mapMetadataConstants(mapped)
}

// mapMetadataConstants updates the constants that metadata mentions. A debug record gets poison for one that is gone.
func (m *Module) mapMetadataConstants(mapped func(Constant) Constant) {
	if m.Named("llvm.dbg.cu") != nil || m.Flag("Debug Info Version") != nil {
		m.mapRecordConstants(mapped)
	}
	for _, ref := range m.ctx.constantRefs {
		if c, ok := ref.value.(Constant); ok {
			ref.value = mapped(c)
		}
	}
}

func (m *Module) mapRecordConstants(mapped func(Constant) Constant) {
	update := func(v Value) Value {
		if c, ok := v.(Constant); ok {
			if c = mapped(c); c != nil {
				return c
			}
			return Poison(v.Type())
		}
		return v
	}
	affected := func(ref *MDValue) bool { return ref.value != nil && update(ref.value) != ref.value }
	for _, f := range m.functions {
		for in := range f.Instrs {
			for _, r := range in.DebugRecords() {
				if slices.ContainsFunc(valueRefs(r.location), affected) ||
					slices.ContainsFunc(valueRefs(r.address), affected) {
					r.MapValues(update)
				}
			}
		}
	}
}

// EraseGlobals deletes globals that nothing outside the list uses, other than metadata.
// It may walk the whole module: erase many in one call.
func (m *Module) EraseGlobals(globals ...Global) {
	if len(globals) == 0 {
		return
	}
	m.touch()
	for _, g := range globals {
		if f, ok := g.(*Function); ok {
			f.DeleteBody()
		}
		if s := g.Sym(); !s.Erased() {
			s.state = symbolErased
			delete(m.symbols, s.name)
		}
	}
	m.functions, m.variables, m.aliases = withoutErased(m.functions), withoutErased(m.variables),
		withoutErased(m.aliases)
	m.mapMetadataConstants(constantMapper(func(g Global) Constant {
		if g.Sym().Erased() {
			return nil
		}
		return g
	}))
}

func withoutErased[T Global](globals []T) []T {
	return slices.DeleteFunc(slices.Clone(globals), func(g T) bool { return g.Sym().Erased() })
}
