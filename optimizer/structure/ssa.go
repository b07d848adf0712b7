package structure

import (
	"slices"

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
		if def.Type().IsTokenLike() {
			run.Fail("a token would have to pass through a phi")
		}
		variable := edit.NewVariable(def.Type(), "")
		variable.Define(firstBlockWith(def), def)
		tree = dom.Of(f) // An edge may have been split.
		for _, use := range prepareForPhi(def, broken) {
			variable.Rewrite(use)
		}
	}
}

// firstBlockWith returns the block at whose end def first has its value. An invoke has none on its unwind edge, so its
// normal edge needs a block of its own.
func firstBlockWith(def *ir.Instr) *ir.Block {
	switch {
	case !def.Is(ir.OpInvoke):
		return def.Block()
	case def.Succ(0).HasOneUse():
		return def.Succ(0)
	}
	return edit.SplitEdge(def, 0)
}

// prepareForPhi returns those of some uses of def that may be given a phi. A lifetime marker may name nothing but an
// alloca, so if one is among them it is erased. All others go with it: an end without the next start would leave the
// variable dead.
func prepareForPhi(def *ir.Instr, uses []*ir.Use) []*ir.Use {
	isMarker := func(use *ir.Use) bool { return use.User().IsLifetimeMarker() }
	if !slices.ContainsFunc(uses, isMarker) {
		return uses
	}
	uses = slices.DeleteFunc(uses, isMarker)
	for _, user := range ir.UserList(def) {
		if user.IsLifetimeMarker() {
			user.Erase()
		}
	}
	return uses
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
