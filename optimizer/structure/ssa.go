package structure

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// repairSSA adds phis wherever a definition no longer dominates its use. The new paths that miss it never run.
func repairSSA(f *ir.Function, run *pass.Run) {
	tree := dom.Of(f)
	for def := range f.Instrs {
		var broken []*ir.Use
		for use := range def.Uses() {
			if !tree.AvailableAtUse(def, use) {
				broken = append(broken, use)
			}
		}
		if len(broken) == 0 {
			continue
		}
		if def.Type().IsToken() {
			run.Fail("a token would have to pass through a phi")
		}
		variable := edit.NewVariable(def.Type(), "")
		variable.Define(def.Block(), def)
		for _, use := range broken {
			if use.User().IsLifetimeMarker() {
				use.User().Erase() // It may name nothing but an alloca.
			} else {
				variable.Rewrite(use)
			}
		}
	}
}

// tidyPhis removes the phis of the blocks that merge one value with poison, or that repeat another.
func tidyPhis(blocks []*ir.Block, tree *outline) {
	for before := -1; before != blocks[0].Func().NumInstrs(); {
		before = blocks[0].Func().NumInstrs()
		for _, b := range blocks {
			for phi := range b.Phis {
				if v := soleDefinedValue(phi); v != nil && tree.isAvailable(v, b) {
					phi.ReplaceAndErase(v)
				}
			}
			edit.MergeDuplicatePhis(b)
		}
	}
}

// soleDefinedValue returns the one value that a phi merges with poison and itself, or nil. Poison may become that
// value.
func soleDefinedValue(phi *ir.Instr) ir.Value {
	var sole ir.Value = ir.Poison(phi.Type())
	for _, v := range phi.Incoming {
		switch {
		case v == sole || v == ir.Value(phi) || ir.IsPoison(v):
		case ir.IsPoison(sole):
			sole = v
		default:
			return nil
		}
	}
	return sole
}
