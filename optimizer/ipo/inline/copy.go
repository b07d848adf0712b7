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

// copyBody follows the edges that the known arguments leave, which meets each definition before its uses other than
// phis.
func (e *expansion) copyBody() {
	var pending []*ir.Block
	reach := func(b *ir.Block) {
		if e.mapping[b] == nil {
			e.mapping[b], pending = e.caller.NewUnplacedBlock(suffixed(b.Name())), append(pending, b)
		}
	}
	for reach(e.callee.Entry()); len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		to, term := e.mapping.Block(b), b.Last()
		for in := b.First(); in != term; in = in.Next() {
			e.copyInstr(in, to)
		}
		if term.IsCondBr() || term.Is(ir.OpSwitch) {
			if known, ok := e.mapping.Value(term.Cond()).(*ir.ConstInt); ok {
				reach(term.TargetFor(known))
				jump := ir.AtEnd(to).WithLoc(term.Loc()).Br(e.mapping.Block(term.TargetFor(known)))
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
		if clone := e.mapping[b]; clone != nil {
			e.blocks = append(e.blocks, clone.(*ir.Block))
			clone.(*ir.Block).MoveBefore(nil)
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
		e.mapping[in] = token[0]
		return
	case in.IsPhi():
		clone = ir.NewInstr(ir.OpPhi, in.Type())
		edit.Inherit(clone, in, edit.Everything)
	default:
		clone = in.CloneMapped(e.mapping.Value)
	}
	if clone.MoveToEnd(to); !in.IsPhi() && !in.IsTerminator() {
		if known := fold.Instr(clone); known != nil && edit.IsDead(clone) {
			clone.Erase()
			e.mapping[in] = known
			return
		}
	}
	clone.SetName(suffixed(in.Name()))
	e.mapping[in], e.copies = clone, append(e.copies, copied{in, clone})
}

// finishCopies fills in what may refer forward: the entries of phis, and debug records.
func (e *expansion) finishCopies() {
	for _, c := range e.copies {
		for _, r := range c.original.DebugRecords() {
			c.clone.AddDebugRecord(r.Clone(func(v ir.Value) ir.Value {
				if _, local := v.(ir.Local); local && e.mapping[v] == nil {
					return ir.Poison(v.Type())
				}
				return e.mapping.Value(v)
			}))
		}
		if !c.original.IsPhi() {
			continue
		}
		for pred, v := range c.original.Incoming {
			from, reached := e.mapping[pred].(*ir.Block)
			if !reached || from.Last().OperandIndex(c.clone.Block()) < 0 {
				continue // The edge has not been copied.
			}
			if from.NumSuccs() == 1 && c.clone.IncomingIndex(from) >= 0 {
				continue // Several edges of a switch have become one jump.
			}
			c.clone.AddIncoming(e.mapping.Value(v), from)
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
