package reduce

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/tools/internal/testcase"
)

func dropUnusedGlobals(m *ir.Module, choose chooser) {
	used := testcase.UsedGlobals(m)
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
			f.MakeDeclaration()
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
