package reduce

import "github.com/lithe/lithe/ir"

// usedGlobals returns the constants that something other than the global itself mentions.
func usedGlobals(m *ir.Module) map[ir.Constant]bool {
	used := map[ir.Constant]bool{}
	var visit func(v ir.Value)
	visit = func(v ir.Value) {
		if label, ok := v.(*ir.BlockAddress); ok {
			used[label.Block().Func()] = true
		}
		if c, ok := v.(ir.Constant); ok && !used[c] {
			used[c] = true
			for _, part := range ir.Parts(c) {
				visit(part)
			}
		}
	}
	for _, f := range m.Functions() {
		for _, c := range [...]ir.Constant{f.Extras().Personality, f.Extras().Prefix, f.Extras().Prologue} {
			visit(c)
		}
		for in := range f.Instrs {
			for _, v := range in.Operands {
				visit(v)
			}
		}
	}
	for _, v := range m.Variables() {
		visit(v.Init())
	}
	for _, a := range m.Aliases() {
		visit(a.Target())
	}
	return used
}

func dropUnusedGlobals(m *ir.Module, choose chooser) {
	used := usedGlobals(m)
	var dropped []ir.Global
	for _, g := range m.Globals() {
		if !used[g] && choose() {
			dropped = append(dropped, g)
		}
	}
	m.EraseGlobals(dropped...)
}

func dropBodies(m *ir.Module, choose chooser) {
	for _, f := range m.Definitions() {
		if choose() {
			f.DeleteBody()
			f.SetProps(ir.Props{})
			for _, a := range f.Attachments() {
				f.SetMetadata(a.Kind, nil)
			}
		}
	}
}

func dropInitializers(m *ir.Module, choose chooser) {
	for _, v := range m.Variables() {
		if v.Init() != nil && choose() {
			v.SetInit(nil)
			v.SetProps(ir.Props{Align: v.Props().Align})
		}
	}
	for _, v := range m.Variables() {
		if v.Init() != nil && !ir.IsZero(v.Init()) && choose() {
			v.SetInit(ir.Zero(v.ValueType()))
		}
	}
}

func dropProperties(m *ir.Module, choose chooser) {
	for _, g := range m.Globals() {
		if g.Sym().Props() != (ir.Props{}) && choose() {
			g.Sym().SetProps(ir.Props{})
		}
	}
	for _, f := range m.Definitions() {
		if f.Extras() != (ir.FunctionExtras{}) && choose() {
			f.SetExtras(ir.FunctionExtras{})
		}
	}
	if header := m.Header(); header.Triple+header.Asm != "" && choose() {
		m.SetHeader(ir.Header{ID: header.ID, SourceFile: header.SourceFile})
	}
	if m.Layout().String() != "" && choose() {
		m.SetLayout(ir.NewModule("").Layout())
	}
}
