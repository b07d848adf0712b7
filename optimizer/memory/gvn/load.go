package gvn

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// eliminateLoad replaces a load by a value that is known to be in memory, and reports whether it did.
func (g *numberer) eliminateLoad(load *ir.Instr) bool {
	if !g.loads || !load.IsUnordered() || load.Type().IsTokenLike() {
		return false
	}
	if !load.HasUses() {
		edit.Erase(load)
		return true
	}
	g.run.Poll()
	g.search.start(load)
	writer, stopped := g.scan(load.Prev(), load.Pointer())
	from := g.sourceIn(writer, load.Pointer())
	if !from.isKnown() {
		from = g.invariantGroupSource(load)
	}
	if from.isKnown() {
		g.remarkOn(load, pass.Passed, "LoadElim", "load of type {Type} eliminated")
		load.ReplaceAndErase(g.materialize(from, load, load))
		return true
	}
	if writer != nil && writer.MayWriteMemory() {
		g.remarkOn(load, pass.Missed, "LoadClobbered",
			"load of type {Type} not eliminated because it is clobbered by {ClobberedBy}", writer.Op().String())
	}
	// A sanitizer must see each load where the program has it.
	if stopped || g.f.HasFnAttr(ir.AttrSanitizeAddress) || g.f.HasFnAttr(ir.AttrSanitizeHWAddress) {
		return false
	}
	if gep := match.Op(load.Pointer(), ir.OpGEP); gep != nil && g.pre {
		g.completeIndices(gep)
	}
	if !g.searchPreds() || !g.makeFullyRedundant(load) {
		return false
	}
	if len(g.search.opaque) > 0 {
		g.run.Remark(pass.Passed, load, "LoadPRE", "load eliminated by PRE")
	} else {
		g.remarkOn(load, pass.Passed, "LoadElim", "load of type {Type} eliminated")
	}
	v := g.mergeSources(load)
	g.rememberMerged(load, v)
	load.ReplaceAndErase(v)
	return true
}

// remarkOn makes a remark whose first value is the type of a load.
func (g *numberer) remarkOn(load *ir.Instr, kind pass.RemarkKind, name, text string, values ...string) {
	if g.run.WantsRemarks() {
		g.run.Remark(kind, load, name, text, append([]string{asm.TypeString(load.Type())}, values...)...)
	}
}

// makeFullyRedundant reports whether every path to a load has its value, once copies have been added where that pays.
func (g *numberer) makeFullyRedundant(load *ir.Instr) bool {
	if len(g.search.opaque) == 0 {
		return true
	}
	if !g.pre || !g.loadPRE || !g.loadPREInLoops && g.aa.Varies(load) {
		return false
	}
	return g.reloadInLoop(load) || g.loadInPreds(load)
}

// completeIndices turns indices into phis where it can, so that the address can be followed into predecessors.
func (g *numberer) completeIndices(gep *ir.Instr) {
	for i := 1; i < gep.NumOperands(); i++ {
		if index := match.Instr(gep.Operand(i)); index != nil && g.isForwardJoin(index.Block()) {
			g.complete(index)
		}
	}
}

// mergeSources returns the value of a load from those that the search has found, which cover every path to it.
func (g *numberer) mergeSources(load *ir.Instr) ir.Value {
	found := g.search.found
	if len(found) == 1 && g.tree.StrictlyDominates(found[0].block, load.Block()) {
		return g.materialize(found[0], load, found[0].block.Last())
	}
	if c := commonConstant(found, load.Type()); c != nil {
		return c // A phi would hide it from the load's users until the next walk.
	}
	variable := edit.NewVariable(load.Type(), load.Name())
	for _, from := range found {
		// Round a loop, the load may be its own source: then the phi that replaces it is.
		if from.value != ir.Value(load) || from.block != load.Block() || from.choice != nil {
			variable.Define(from.block, g.materialize(from, load, from.block.Last()))
		}
	}
	v := variable.AtStart(load.Block())
	if phi := match.Op(v, ir.OpPhi); phi != nil && slices.Contains(variable.Phis, phi) {
		if older := reusePhis(phi, variable.Phis); older != nil {
			return older
		}
		ir.TakeName(phi, load)
		if phi.Block() == load.Block() || len(g.search.opaque) > 0 {
			phi.SetLoc(load.Loc())
		}
	}
	if v == ir.Value(load) {
		return ir.Poison(load.Type())
	}
	return v
}

// commonConstant returns the constant of type t that all sources hold, or nil. Poison, as on a dead path, may be
// taken for any value.
func commonConstant(found []source, t *ir.Type) (common ir.Value) {
	for _, from := range found {
		isWholeValue := from.choice == nil && !from.repeats && from.value.Type() == t
		switch {
		case !isWholeValue || !ir.IsConstant(from.value):
			return nil
		case ir.IsPoison(from.value):
		case common == nil:
			common = from.value
		case common != from.value:
			return nil
		}
	}
	return common
}

// reusePhis replaces new phis by older ones that merge the same values, and returns the one for root, or nil.
// Phis in a cycle would otherwise never be found equal.
func reusePhis(root *ir.Instr, made []*ir.Instr) *ir.Instr {
	const maxCandidates = 32
	tried := 0
	for older := range root.Block().Phis {
		if older == root || older.Type() != root.Type() {
			continue
		}
		if tried++; tried > maxCandidates {
			break
		}
		if twins := (map[*ir.Instr]*ir.Instr{}); phisMatch(root, older, made, twins) {
			for _, phi := range made {
				if twins[phi] != nil {
					phi.ReplaceAndErase(twins[phi])
				}
			}
			return older
		}
	}
	return nil
}

// phisMatch reports whether a new phi equals an older one, supposing that the pairs in twins are equal.
func phisMatch(phi, older *ir.Instr, made []*ir.Instr, twins map[*ir.Instr]*ir.Instr) bool {
	if twin := twins[phi]; twin != nil {
		return twin == older
	}
	if !older.Is(ir.OpPhi) || older.Block() != phi.Block() || older == phi || older.Flags() != 0 {
		return false
	}
	twins[phi] = older
	for pred, v := range phi.Incoming {
		theirs := older.IncomingFor(pred)
		if v == theirs {
			continue
		}
		in := match.Instr(v)
		if !slices.Contains(made, in) || !phisMatch(in, match.Instr(theirs), made, twins) {
			return false
		}
	}
	return true
}

// forwardMaskedStore replaces a masked load that follows a masked store of the same lanes.
func (g *numberer) forwardMaskedStore(load *ir.Instr) bool {
	loc := alias.ArgLocation(load, 0)
	for in, n := load.Prev(), 0; g.loads && in != nil && n < g.maxAccessesInBlock; in, n = in.Prev(), n+1 {
		if !g.aa.ModRef(in, loc).Writes() {
			continue
		}
		if in.Intrinsic() != intrinsic.MaskedStore {
			break
		}
		sameLanes := in.Arg(2) == load.Arg(1) && in.Arg(0).Type() == load.Type()
		if !sameLanes || !g.aa.SameAddress(in.Arg(1), loc.Ptr) {
			break
		}
		// The lanes that are switched off come from the load's last argument.
		load.ReplaceAndErase(ir.Before(load).Select(load.Arg(1), in.Arg(0), load.Arg(2)))
		return true
	}
	return false
}
