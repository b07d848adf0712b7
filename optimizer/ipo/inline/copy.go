package inline

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// mapping takes the callee's values and blocks, by ID, to what stands for them in the caller.
type mapping struct {
	values []ir.Value
	blocks []*ir.Block
}

func newMapping(callee *ir.Function) mapping {
	return mapping{make([]ir.Value, callee.NumValueIDs()), make([]*ir.Block, callee.NumBlockIDs())}
}

// value returns poison for a local that has not been copied, which only a debug record can mention.
func (m *mapping) value(v ir.Value) ir.Value {
	var mapped ir.Value
	switch v := v.(type) {
	case *ir.Instr:
		mapped = m.values[v.ID()]
	case *ir.Arg:
		mapped = m.values[v.ID()]
	case *ir.Block:
		return m.blocks[v.ID()]
	case *ir.MetadataValue:
		return v.Type().Context().MetadataValue(ir.MapMetadataValues(v.Metadata(), m.value))
	default:
		return v
	}
	if mapped == nil {
		return ir.Poison(v.Type())
	}
	return mapped
}

// copyBody follows the edges that the known arguments leave, which meets each definition before its uses other than
// phis.
func (e *expansion) copyBody() {
	var pending []*ir.Block
	reach := func(b *ir.Block) {
		if e.mapping.blocks[b.ID()] == nil {
			e.mapping.blocks[b.ID()], pending = e.caller.NewUnplacedBlock(suffixed(b.Name())), append(pending, b)
		}
	}
	for reach(e.callee.Entry()); len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		to, term := e.mapping.blocks[b.ID()], b.Last()
		for in := b.First(); in != term; in = in.Next() {
			e.copyInstr(in, to)
		}
		if term.IsCondBr() || term.Is(ir.OpSwitch) {
			if known, ok := e.mapping.value(term.Cond()).(*ir.ConstInt); ok {
				reach(term.TargetFor(known))
				jump := ir.AtEnd(to).WithLoc(term.Loc()).Br(e.mapping.blocks[term.TargetFor(known).ID()])
				e.copies = append(e.copies, copied{term, jump})
				continue
			}
		}
		for succ := range b.Succs {
			reach(succ)
		}
		e.copyInstr(term, to)
	}
	for b := range e.callee.Blocks {
		if clone := e.mapping.blocks[b.ID()]; clone != nil {
			e.blocks = append(e.blocks, clone)
			clone.MoveBefore(nil)
		}
	}
	e.finishCopies()
}

func suffixed(name string) string {
	if name == "" {
		return ""
	}
	return name + ".i"
}

func (e *expansion) copyInstr(in *ir.Instr, to *ir.Block) {
	var clone *ir.Instr
	switch {
	case in.Intrinsic() == intrinsic.ConvergenceEntry: // The lanes that enter are those of the call.
		token, _ := e.call.Bundle("convergencectrl")
		e.mapping.values[in.ID()] = token[0]
		return
	case in.IsPhi():
		clone = ir.NewInstr(ir.OpPhi, in.Type())
		edit.Inherit(clone, in, edit.Everything)
	default:
		clone = in.CloneMapped(e.mapping.value)
	}
	if clone.MoveToEnd(to); !in.IsPhi() && !in.IsTerminator() {
		if known := fold.Instr(clone); known != nil && edit.IsDead(clone) {
			clone.Erase()
			e.mapping.values[in.ID()] = known
			return
		}
	}
	clone.SetName(suffixed(in.Name()))
	e.mapping.values[in.ID()], e.copies = clone, append(e.copies, copied{in, clone})
}

// finishCopies fills in what may refer forward: the entries of phis, and debug records.
func (e *expansion) finishCopies() {
	for _, c := range e.copies {
		for _, r := range c.original.DebugRecords() {
			c.clone.AddDebugRecord(r.Clone(e.mapping.value))
		}
		if !c.original.IsPhi() {
			continue
		}
		for pred, v := range c.original.Incoming {
			from := e.mapping.blocks[pred.ID()]
			if from == nil {
				continue // The block has not been copied.
			}
			// A branch that has become a jump keeps one edge, although a switch may have had several to that block.
			isFolded := from.NumSuccs() < pred.NumSuccs()
			if isFolded && (from.Succ(0) != c.clone.Block() || c.clone.IncomingIndex(from) >= 0) {
				continue
			}
			c.clone.AddIncoming(e.mapping.value(v), from)
		}
	}
}

// simplifyCopy folds what the arguments have made redundant, and joins the blocks that are left in a row.
func (e *expansion) simplifyCopy() {
	// The copy is not connected yet, so nothing may be concluded from its place in the caller.
	simplifier := simplify.With(facts.In(e.caller).WithTree(nil))
	for _, c := range e.copies {
		if c.clone.IsTerminator() || c.clone.Type().IsVoid() {
			continue
		}
		if v := simplifier.Instr(c.clone); v != nil && v != ir.Value(c.clone) {
			if c.clone.ReplaceAllUsesWith(v); edit.IsDead(c.clone) {
				c.clone.Erase()
			}
		}
	}
	folded := false
	for _, b := range e.blocks {
		if term := b.Last(); (term.IsCondBr() || term.Is(ir.OpSwitch)) && ir.IsConstant(term.Cond()) {
			folded = edit.FoldTerminator(b, edit.KeepPhis) || folded
		}
	}
	if folded {
		e.eraseUnreachable()
	}
	for _, b := range e.blocks[1:] {
		if !b.Erased() && b.HasOneUse() && edit.CanMergeIntoPred(b) {
			b.MergeIntoPred()
		}
	}
	e.blocks = slices.DeleteFunc(e.blocks, (*ir.Block).Erased)
	e.live()
}

func (e *expansion) eraseUnreachable() {
	reached := map[*ir.Block]bool{e.blocks[0]: true}
	for order := e.blocks[:1:1]; len(order) > 0; order = order[1:] {
		for succ := range order[0].Succs {
			if !reached[succ] {
				reached[succ], order = true, append(order, succ)
			}
		}
	}
	dead := slices.DeleteFunc(slices.Clone(e.blocks), func(b *ir.Block) bool { return reached[b] })
	edit.EraseDeadBlocks(dead, edit.KeepPhis)
}
