package coro

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// suspension is a point at which the coroutine may stop. While the function is being split, it is a fork in the
// control flow:
//
//	fork ---> leave        in the same run of a function
//	     \--> entries      in a later run
//
// Once the coroutine has been handed to whoever resumes it, its frame may be in use on another thread, or gone. So
// whatever can be is moved off the way from there to the return, and needs no load or store on it.
type suspension struct {
	call        *ir.Instr
	fork, leave *ir.Block
	entries     []*ir.Block
}

// outcome is a result of llvm.coro.suspend.
type outcome int64

const (
	suspended outcome = iota - 1
	resumed
	destroyed
)

func (o outcome) value(c *ir.Context) *ir.ConstInt { return ir.Int(c.Int(8), int64(o)).(*ir.ConstInt) }

func (o outcome) String() string {
	return [...]string{"suspended", "resumed", "destroyed"}[o-suspended]
}

// forkAt builds the fork of an llvm.coro.suspend, with an entry for each way to come back, and erases the call.
func forkAt(call *ir.Instr, comebacks ...outcome) *suspension {
	c, f := call.Context(), call.Func()
	rest := call.Next().SplitBefore("after.suspend")
	s := &suspension{fork: call.Block()}
	result := rest.NewPhi(call.Type(), "outcome")
	edge := func(o outcome) *ir.Block {
		b := f.NewBlockBefore(o.String(), rest)
		ir.AtEnd(b).WithLoc(call.Loc()).Br(rest)
		result.AddIncoming(o.value(c), b)
		return b
	}
	s.leave = edge(suspended)
	s.fork.Last().Erase()
	fork := ir.AtEnd(s.fork).Switch(ir.Poison(call.Type()), s.leave)
	for _, o := range comebacks {
		s.entries = append(s.entries, edge(o))
		fork.AddCase(o.value(c), s.entries[len(s.entries)-1])
	}
	call.ReplaceAndErase(result)
	return s
}

// postponeArithmetic moves the computations that directly precede a suspension to after it. Other passes may have sunk
// them past the call that hands the coroutine over.
func postponeArithmetic(suspend *ir.Instr) {
	for in := suspend.Prev(); in != nil && isArithmetic(in); in = suspend.Prev() {
		in.MoveAfter(suspend)
	}
}

func isArithmetic(in *ir.Instr) bool {
	return !in.IsCall() && !in.MayAccessMemory() && !in.MayHaveSideEffects() && edit.CanMove(in)
}

// The bounds of threadOutcome.
const (
	mostThreadedBlocks   = 8
	largestThreadedBlock = 64
)

// threadOutcome is jump threading for an edge of a fork: it copies the code that branches on the outcome into the
// edge's block, so that the ways to leave and to come back share none of it.
func threadOutcome(b *ir.Block) {
	for range mostThreadedBlocks {
		next := b.SingleSucc()
		target := targetFrom(b, next)
		if target == nil {
			break
		}
		copyInto(b, next, target)
	}
}

// targetFrom returns where next goes when it is entered from b with an outcome, or nil if that is not known or next
// cannot be copied.
func targetFrom(b, next *ir.Block) *ir.Block {
	known, size, hasOutcome := edit.Mapping{}, 0, false
	for in := range next.Instrs {
		marksCoroutine := isCoroIntrinsic(in.CalledFunction())
		if size++; size > largestThreadedBlock || marksCoroutine || !edit.CanDuplicate(in) {
			return nil
		}
		if !in.IsPhi() {
			if result := foldWith(in, known); result != nil {
				known[in] = result
			}
			continue
		}
		switch incoming := in.IncomingFor(b).(type) {
		case *ir.ConstInt:
			known[in], hasOutcome = incoming, hasOutcome || incoming.Type().Bits() <= 8
		case *ir.Instr:
			if incoming.Block() == next {
				return nil // The copy would need that value from two rounds of a loop.
			}
		}
	}
	switch term := next.Last(); {
	case !hasOutcome:
	case term.IsJump():
		return term.Succ(0)
	case term.IsCondBr() || term.Is(ir.OpSwitch):
		if cond, ok := known.Value(term.Cond()).(*ir.ConstInt); ok {
			return term.TargetFor(cond)
		}
	}
	return nil
}

func foldWith(in *ir.Instr, known edit.Mapping) ir.Constant {
	if in.IsTerminator() || !isArithmetic(in) {
		return nil
	}
	operands := make([]ir.Constant, in.NumOperands())
	for i, operand := range in.Operands {
		if operands[i], _ = known.Value(operand).(ir.Constant); operands[i] == nil {
			return nil
		}
	}
	return fold.WithOperands(in, operands)
}

// copyInto makes b, which jumps to next, do the work of next itself and jump to target.
func copyInto(b, next, target *ir.Block) {
	jump, mapping := b.Last(), edit.Mapping{}
	body := slices.Collect(next.Instrs)
	body = body[:len(body)-1]
	for _, in := range body {
		if in.IsPhi() {
			mapping[in] = in.IncomingFor(b)
		} else if result := foldWith(in, mapping); result != nil {
			mapping[in] = result
		} else {
			mapping.CloneInstr(in, b, "")
		}
	}
	for phi := range target.Phis {
		phi.AddIncoming(mapping.Value(phi.IncomingFor(next)), b)
	}
	next.RemovePhiEdge(b)
	jump.SetSucc(0, target)
	jump.MoveToEnd(b)
	for _, in := range body {
		edit.MergeCopies(in, map[*ir.Block]ir.Value{b: mapping[in]})
	}
}

// suspendAfter returns the llvm.coro.suspend that is sure to come next after a call, or nil.
func suspendAfter(call *ir.Instr) *ir.Instr {
	for in := call; ; in = in.Next() {
		for in.IsTerminator() {
			if goesOn := in.IsJump() || in == call; !goesOn || in.Succ(0).SinglePred() == nil {
				return nil
			}
			in = in.Succ(0).First()
		}
		if in.Intrinsic() == intrinsic.CoroSuspend {
			return in
		}
		if in != call && isCoroIntrinsic(in.CalledFunction()) {
			return nil
		}
	}
}
