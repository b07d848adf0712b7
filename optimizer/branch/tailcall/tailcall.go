// Package tailcall is tail call marking and tail recursion elimination. It marks the calls that need nothing of their
// caller's stack frame (mark.go), and turns a function's calls of itself that only its return follows into a loop.
//
//	fact(n):                                  fact(n):
//	  if n == 0: return 1               =>      loop: (n, total) = phi (n, 1), (n - 1, total * n)
//	  return fact(n - 1) * n                      if n == 0: return total * 1
//
// A tail call is a jump that passes arguments (Steele, "Debunking the Expensive Procedure Call Myth", 1977). One
// associative and commutative operation may follow the call: it becomes an accumulator (Burstall and Darlington, "A
// Transformation System for Developing Recursive Programs", 1977). This file finds the calls, and loop.go builds the
// loop.
package tailcall

import (
	"math"
	"slices"
	"strings"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the tailcallelim pass.
func New(*pass.Params) pass.Function { return run }

func run(f *ir.Function, _ *pass.Run) {
	if value, _ := f.Attrs().Fn().Lookup("disable-tail-calls"); value == "true" {
		return
	}
	calls, allocas := callsAndAllocas(f)
	markTailCalls(f, calls, allocas)
	if !canLoop(f, calls, allocas) {
		return
	}
	l := loop{fn: f, aliases: alias.New(f).IgnoreCFG(), forwards: f.ForwardsCalls()}
	for b := range f.Blocks {
		l.visit(b)
	}
	l.finish()
}

func callsAndAllocas(f *ir.Function) (calls, allocas []*ir.Instr) {
	for in := range f.Instrs {
		if in.IsCall() {
			calls = append(calls, in)
		} else if in.Is(ir.OpAlloca) {
			allocas = append(allocas, in)
		}
	}
	return calls, allocas
}

// canLoop reports whether f calls itself and could do all its calls' work in one frame.
func canLoop(f *ir.Function, calls, allocas []*ir.Instr) bool {
	isRecursive := slices.ContainsFunc(calls, func(call *ir.Instr) bool { return call.CalledFunction() == f })
	if !isRecursive || slices.ContainsFunc(calls, needsOwnFrame) || slices.ContainsFunc(allocas, needsOwnFrame) {
		return false
	}
	if f.HasFnAttr(ir.AttrPresplitCoroutine) {
		return false // Each call makes a coroutine of its own.
	}
	return !f.Signature().IsVariadic() && !slices.ContainsFunc(f.Args(), cannotBeReassigned)
}

// needsOwnFrame recognises what must happen once for each call, not once for each round of a loop.
func needsOwnFrame(in *ir.Instr) bool {
	switch {
	case in.Is(ir.OpAlloca):
		return !in.IsStaticAlloca() // The stack would grow in every round.
	case in.HasFnAttr(ir.AttrReturnsTwice):
		return true // A longjmp would come back to a frame that later rounds have overwritten.
	case in.Intrinsic() == intrinsic.InvariantStart:
		return !ir.IsConstant(in.Arg(1)) // It may be about a stack slot, which the next round writes again.
	}
	return in.Intrinsic() == intrinsic.ConvergenceEntry || in.Intrinsic() == intrinsic.LocalEscape
}

// cannotBeReassigned recognises a parameter that can become no phi, or whose memory may not be written.
func cannotBeReassigned(arg *ir.Arg) bool {
	has := arg.Attrs().Has
	if has(ir.AttrByVal) {
		// LangRef counts the copy as the caller's memory, so the function's own effects must allow the write too.
		return has(ir.AttrReadOnly) || has(ir.AttrReadNone) || !arg.Func().MemoryEffects().On(ir.ArgMem).Writes()
	}
	return has(ir.AttrSwiftError) || has(ir.AttrInAlloca) || has(ir.AttrPreallocated)
}

// visit turns the last recursive call of b into a jump, if b returns, or jumps to a block that only returns.
func (l *loop) visit(b *ir.Block) {
	term := b.Last()
	if !term.Is(ir.OpRet) && (!term.IsJump() || !term.Succ(0).FirstNonPhi().Is(ir.OpRet)) {
		return
	}
	call := l.lastRecursiveCall(b)
	if call == nil {
		return
	}
	if term.IsJump() {
		copyReturn(b, term.Succ(0))
	}
	ret := b.Last()
	if l.forwards && ret.NumOperands() > 0 && ret.Operand(0) != ir.Value(call) {
		return // Another return would need a select between its musttail call and itself.
	}
	if accumulator, ok := l.followers(call); ok {
		l.replaceByJump(call, accumulator)
	}
}

// copyReturn ends b with the return of the block that it jumps to.
func copyReturn(b, exit *ir.Block) {
	jump := b.Last()
	jump.Erase()
	exit.Last().CloneMapped(func(v ir.Value) ir.Value {
		if phi := match.Op(v, ir.OpPhi); phi != nil && phi.Block() == exit {
			return phi.IncomingFor(b)
		}
		return v
	}).MoveToEnd(b)
	edit.RemoveEdge(b, exit, edit.FoldPhis)
	if !exit.HasUses() {
		exit.Erase()
	}
}

func (l *loop) lastRecursiveCall(b *ir.Block) *ir.Instr {
	for in := range b.Backward {
		if !in.Is(ir.OpCall) || in.CalledFunction() != l.fn {
			continue
		}
		if kind := in.TailKind(); kind != ir.Tail && kind != ir.MustTail {
			return nil // The callee may use this frame, which the next round overwrites.
		}
		// A loop would bring other lanes together than the nested calls do.
		if in.CallConv() != l.fn.CallConv() || in.IsConvergent() || isBuiltinWrapper(in) {
			return nil
		}
		return in
	}
	return nil
}

// isBuiltinWrapper recognises the likes of "double fabs(double x) { return fabs(x); }", whose call becomes an
// instruction.
func isBuiltinWrapper(call *ir.Instr) bool {
	f := call.Func()
	if f.Entry().First() != call || !call.Next().IsTerminator() || f.Linkage().IsLocal() {
		return false
	}
	inlined := func(name string) bool {
		return slices.Contains([]string{
			"fabs", "copysign", "fmin", "fmax", "sqrt", "sin", "cos", "floor", "ceil", "round", "abs", "labs", "llabs",
		}, name)
	}
	name := f.Name()
	return (inlined(name) || inlined(strings.TrimSuffix(name, "f")) || inlined(strings.TrimSuffix(name, "l"))) &&
		slices.EqualFunc(call.Args(), f.Args(), func(v ir.Value, arg *ir.Arg) bool { return v == ir.Value(arg) })
}

// followers reports whether all that follows a call could run before it, but for one operation that accumulates its
// result.
func (l *loop) followers(call *ir.Instr) (accumulator *ir.Instr, ok bool) {
	ret := call.Block().Last()
	for in := call.Next(); in != ret; in = in.Next() {
		switch {
		case l.canPrecede(in, call) && (accumulator == nil || in.OperandIndex(accumulator) < 0):
		case accumulator == nil && l.accumulates(in, call):
			accumulator = in
		default:
			return nil, false
		}
	}
	return accumulator, true
}

// canPrecede reports whether an instruction after a call could run before it, as it will in the loop.
func (l *loop) canPrecede(in, call *ir.Instr) bool {
	if in.Intrinsic() == intrinsic.LifetimeEnd {
		return true // A tail call does not use the frame.
	}
	if in.MayHaveSideEffects() || in.IsConvergent() || in.OperandIndex(call) >= 0 {
		return false
	}
	if in.MayReadMemory() && call.MayWriteMemory() {
		if !in.Is(ir.OpLoad) || l.aliases.ModRef(call, alias.LocationOf(in)).Writes() {
			return false
		}
	}
	// What can trap must not run before a call that may never come back.
	if facts.TransfersExecution(call) {
		return true
	}
	query := facts.At(call).WithTree(nil)
	if in.Is(ir.OpLoad) {
		return edit.AddressPredates(in, call) && query.CanLoad(in.Pointer(), in.Type(), in.Align())
	}
	return query.CanSpeculate(in)
}

// accumulates reports whether in combines the call's result with another value, for the return alone.
func (l *loop) accumulates(in, call *ir.Instr) bool {
	if identity(in) == nil || !in.HasOneUse() || !in.SoleUser().Is(ir.OpRet) {
		return false
	}
	usesResultOnce := (in.Operand(0) == ir.Value(call)) != (in.Operand(1) == ir.Value(call))
	return usesResultOnce && l.accumulator == nil // Two different operations could not share one total.
}

// identity returns the value that an associative and commutative operation ignores, or nil for any other instruction.
func identity(in *ir.Instr) ir.Constant {
	t := in.Type()
	switch in.Intrinsic() {
	case intrinsic.UMax:
		return ir.Zero(t)
	case intrinsic.UMin:
		return ir.AllOnes(t)
	case intrinsic.SMax:
		return ir.IntOf(t, apint.SignedMin(t.Scalar().Bits()))
	case intrinsic.SMin:
		return ir.IntOf(t, apint.SignedMax(t.Scalar().Bits()))
	}
	if !in.Op().IsBinary() || !in.IsAssociative() {
		return nil
	}
	switch in.Op() {
	case ir.OpMul:
		return ir.Int(t, 1)
	case ir.OpAnd:
		return ir.AllOnes(t)
	case ir.OpFAdd:
		return ir.Float(t, math.Copysign(0, -1))
	case ir.OpFMul:
		return ir.Float(t, 1)
	}
	return ir.Zero(t)
}
