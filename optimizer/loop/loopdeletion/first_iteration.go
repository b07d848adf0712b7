package loopdeletion

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
)

// firstIteration follows a loop's first iteration, as far as simplification can decide its branches.
type firstIteration struct {
	loop   *loops.Loop
	blocks map[*ir.Block]passage
	values map[*ir.Instr]ir.Value
}

// passage is what the first iteration does with a block.
type passage struct {
	passed  bool      // its turn is over
	reached bool      // an edge that may be taken leads to it
	only    *ir.Block // the one successor that it can go to, or nil
}

func (p passage) mayGoTo(succ *ir.Block) bool { return p.reached && (p.only == nil || p.only == succ) }

// leavesInFirstIteration reports whether the first iteration cannot reach the back edge.
func leavesInFirstIteration(l *loops.Loop) bool {
	if l.Predecessor() == nil {
		return false
	}
	tree, forest, blocks := dom.Of(l.Func()), loops.Of(l.Func()), l.Blocks()
	run := firstIteration{loop: l, blocks: make(map[*ir.Block]passage, len(blocks)), values: map[*ir.Instr]ir.Value{}}
	run.blocks[l.Predecessor()] = passage{passed: true, reached: true}
	for _, b := range blocks {
		here := passage{passed: true}
		for pred := range b.Preds {
			before := run.blocks[pred]
			if !before.passed && !tree.Dominates(b, pred) {
				// In a cycle that is no loop, this order does not visit a block after all that lead to it.
				return false
			}
			here.reached = here.reached || before.mayGoTo(b)
		}
		if here.reached && forest.For(b) == l { // A block of an inner loop runs many times, with other values.
			here.only = run.visit(b)
		}
		run.blocks[b] = here
	}
	return !run.blocks[l.Latch()].mayGoTo(l.Header())
}

// visit evaluates a block, and returns the only successor that it can go to, or nil.
func (run firstIteration) visit(b *ir.Block) *ir.Block {
	for in := range b.Instrs {
		var v ir.Value
		switch {
		case in.IsPhi():
			v = run.soleInput(in)
		case in.Op().IsBinary() || in.Is(ir.OpICmp) || in.Is(ir.OpSelect):
			v = run.evaluate(in)
		}
		if v != nil {
			run.values[in] = v
		}
	}
	branch := b.Terminator()
	if !branch.IsCondBr() && !branch.Is(ir.OpSwitch) {
		return nil
	}
	cond := run.valueOf(branch.Cond())
	if ir.IsUndefOrPoison(cond) && !ir.IsConstant(branch.Cond()) && branch.IsCondBr() {
		// The branch is undefined, so any way will do.
		if !run.loop.Contains(branch.Succ(1)) {
			return branch.Succ(1)
		}
		return branch.Succ(0)
	}
	return constantTarget(branch, cond)
}

// evaluate simplifies an operation, unless it is no different in the first iteration, which is another pass's job.
func (run firstIteration) evaluate(in *ir.Instr) ir.Value {
	operands, differs, constant := make([]ir.Value, 0, 3), false, true
	for _, operand := range in.Operands {
		v := run.valueOf(operand)
		operands = append(operands, v)
		differs, constant = differs || v != operand, constant && ir.IsConstant(v)
	}
	if !differs && !constant {
		return nil
	}
	return simplify.With(facts.In(in.Func())).WithOperands(in, operands)
}

func (run firstIteration) valueOf(v ir.Value) ir.Value {
	if in, ok := v.(*ir.Instr); ok && run.values[in] != nil {
		return run.values[in]
	}
	return v
}

// soleInput returns a value that can stand for a phi, or nil. Undef and poison agree with a value that refines them.
func (run firstIteration) soleInput(phi *ir.Instr) ir.Value {
	var sole ir.Value
	takesUndef, takesPoison := false, false
	for pred, v := range phi.Incoming {
		switch v = run.valueOf(v); {
		case !run.blocks[pred].mayGoTo(phi.Block()):
		case ir.IsPoison(v):
			takesPoison = true
		case ir.IsUndef(v):
			takesUndef = true
		case sole != nil && sole != v:
			return nil
		default:
			sole = v
		}
	}
	f := phi.Func()
	switch {
	case sole == nil && takesUndef:
		return ir.Undef(phi.Type())
	case sole == nil:
		return ir.Poison(phi.Type())
	case (takesUndef || takesPoison) && !dom.Of(f).Available(sole, phi):
		return nil // What is known of the value need not hold on a path that has not computed it.
	case takesUndef && !facts.In(f).NotPoison(sole):
		return nil // Poison would decide a comparison in a way that no choice for undef does.
	}
	return sole
}
