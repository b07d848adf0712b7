package inline

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// This file moves the callee's stack frame into the caller's.

// bindArguments maps each parameter to its argument, or to a copy of the memory that is passed byval.
func (e *expansion) bindArguments() {
	for i, arg := range e.callee.Args() {
		actual := e.call.Arg(i)
		e.mapping.values[arg.ID()] = actual
		if attr, byValue := e.call.Attr(ir.Slot(i), ir.AttrByVal); byValue && e.needsOwnCopy(arg, attr.Type) {
			e.mapping.values[arg.ID()] = e.copyArgument(actual, attr.Type, int64(arg.Attrs().Int(ir.AttrAlign)))
		}
	}
}

// needsOwnCopy reports whether the callee could tell the original of a byval argument of type t from a copy: by a write
// to either, by its address, by its alignment, or by what its loads promise.
func (e *expansion) needsOwnCopy(arg *ir.Arg, t *ir.Type) bool {
	align := facts.At(e.call).WithTree(nil).Align(e.call.Arg(arg.Index()))
	expected := cmp.Or(int64(arg.Attrs().Int(ir.AttrAlign)), e.caller.Layout().Align(t))
	return e.callee.MemoryEffects().Access().Writes() || align < expected || !isOnlyReadAsBytes(arg)
}

// isOnlyReadAsBytes reports whether the memory at ptr is only loaded or passed on byval, with no promise about its
// type or that it never changes. Such a promise is about the copy, and need not hold of the original.
func isOnlyReadAsBytes(ptr ir.Value) bool {
	promises := [...]ir.AttachmentKind{ir.MDTBAA, ir.MDInvariantLoad, ir.MDInvariantGroup}
	for use := range ir.Uses(ptr) {
		user := use.User()
		has := func(kind ir.AttachmentKind) bool { return user.Metadata(kind) != nil }
		switch {
		case user.Is(ir.OpGEP) && isOnlyReadAsBytes(user):
		case user.Is(ir.OpLoad) && !user.IsVolatile() && !slices.ContainsFunc(promises[:], has):
		case user.IsCall() && use.Index() < user.NumArgs() && user.HasAttr(ir.Slot(use.Index()), ir.AttrByVal):
		default:
			return false
		}
	}
	return true
}

// forgetInvariance is for a callee whose byval copies have become allocas. Those are written anew for each call, so a
// load that may read one is no longer invariant.
func (e *expansion) forgetInvariance() {
	if len(e.copiedArgs) == 0 {
		return
	}
	for _, c := range e.copies {
		edit.Annotate(c.clone, ir.MDInvariantLoad, nil)
	}
}

// copyArgument copies a value of type t into a new alloca. align, unless it is 0, holds for both.
func (e *expansion) copyArgument(original ir.Value, t *ir.Type, align int64) *ir.Instr {
	c, layout := e.caller.Context(), e.caller.Layout()
	entry := ir.Before(e.caller.Entry().First()).WithLoc(nil)
	own := entry.Name(original.Name()).Alloca(t, max(align, layout.PreferredAlign(t)))
	e.copiedArgs = append(e.copiedArgs, own)

	b, size := ir.Before(e.call), c.I64(layout.StoreSize(t))
	b.CallIntrinsic(intrinsic.LifetimeStart, []*ir.Type{own.Type()}, own)
	overloads := []*ir.Type{own.Type(), original.Type(), size.Type()}
	transfer := b.CallIntrinsic(intrinsic.Memcpy, overloads, own, original, size, c.False())
	transfer.AddAttrs(0, ir.AttrAlign.With(uint64(own.Align())))
	if align > 0 {
		transfer.AddAttrs(1, ir.AttrAlign.With(uint64(align)))
	}
	return own
}

// releaseFrame ends the life of the callee's allocas at each return, as leaving its frame did. Otherwise a call in a
// loop would grow the stack, and no two inlined frames could share space.
func (e *expansion) releaseFrame() {
	unmarked, dynamic := e.hoistAllocas()
	start := e.blocks[0]
	b := ir.Before(start.First()).WithLoc(e.call.Loc())
	for _, alloca := range slices.Backward(unmarked) {
		b.CallIntrinsic(intrinsic.LifetimeStart, []*ir.Type{alloca.Type()}, alloca)
	}
	var stack ir.Value
	if dynamic {
		pointer := e.caller.Context().Ptr(e.caller.Layout().AllocaAddrSpace())
		stack = b.MoveBefore(start.First()).Name("savedstack").CallIntrinsic(intrinsic.StackSave, []*ir.Type{pointer})
	}
	for _, ret := range e.returns() {
		for _, alloca := range slices.Concat(e.copiedArgs, unmarked) {
			b.MoveBefore(ret).CallIntrinsic(intrinsic.LifetimeEnd, []*ir.Type{alloca.Type()}, alloca)
		}
		if dynamic {
			b.MoveBefore(ret).CallIntrinsic(intrinsic.StackRestore, []*ir.Type{stack.Type()}, stack)
		}
	}
}

// hoistAllocas moves the allocas of fixed size to the caller's entry. It returns those of them whose life nothing
// starts, and whether others have stayed behind.
func (e *expansion) hoistAllocas() (unmarked []*ir.Instr, dynamic bool) {
	startsLife := func(user *ir.Instr) bool { return user.Intrinsic() == intrinsic.LifetimeStart }
	position := e.caller.Entry().First()
	for _, c := range e.copies {
		switch alloca := c.clone; {
		case !alloca.Is(ir.OpAlloca):
		case !alloca.HasUses():
			alloca.Erase()
		case !c.original.Block().IsEntry() || !ir.IsConstant(alloca.Operand(0)) || alloca.Marked(ir.MarkInAlloca):
			dynamic = true
		default:
			alloca.MoveBefore(position)
			if !alloca.Marked(ir.MarkSwiftError) && !slices.ContainsFunc(ir.UserList(alloca), startsLife) {
				unmarked = append(unmarked, alloca)
			}
		}
	}
	return unmarked, dynamic
}
