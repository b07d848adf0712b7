package inferaddrspaces

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// rewrite gives each pointer with a specific space a counterpart there, and moves its uses to that.
func (n *inference) rewrite() {
	n.pointers = slices.DeleteFunc(n.pointers, func(v ir.Value) bool { return n.spaces[v] == n.flat })
	if len(n.pointers) == 0 {
		return
	}
	// Constants have no use lists, and the copies must not be taken for users.
	uses := map[ir.Value][]*ir.Use{}
	for in := range n.f.Instrs {
		for i, v := range in.Operands {
			if space, ok := n.spaces[v]; ok && space != n.flat {
				uses[v] = append(uses[v], in.Use(i))
			}
		}
	}
	for _, v := range n.pointers {
		n.specificFor(v)
	}
	for _, v := range n.pointers {
		if phi := match.Op(v, ir.OpPhi); phi != nil {
			copied := n.specific[v].(*ir.Instr)
			for pred, source := range phi.Incoming {
				copied.AddIncoming(n.operandIn(n.spaces[v], source, pred.Last()), pred)
			}
		}
	}
	var replaced []*ir.Instr
	for _, v := range n.pointers {
		for _, use := range slices.Backward(uses[v]) {
			if user := use.User(); use.Value() == v {
				if whole := n.redirect(use); whole != nil {
					user.ReplaceAllUsesWith(whole)
					replaced = append(replaced, user)
				}
			}
		}
	}
	for _, in := range replaced {
		edit.EraseIfDead(in)
	}
	for _, v := range slices.Backward(n.pointers) {
		if in := match.Instr(v); in != nil && !in.Erased() {
			edit.EraseIfDead(in)
		}
	}
}

func typeIn(space int, t *ir.Type) *ir.Type { return t.WithScalar(t.Context().Ptr(space)) }

// after returns a builder for the first place at which v is available.
func (n *inference) after(v ir.Value) *ir.Builder {
	in := match.Instr(v)
	switch {
	case in == nil:
		return ir.Before(n.f.Entry().InsertionPoint()).WithLoc(nil)
	case in.IsPhi():
		return ir.Before(in.Block().InsertionPoint()).WithLoc(nil)
	}
	return ir.Before(in.Next()).WithLoc(in.Loc())
}

func (n *inference) castConstant(c ir.Constant, t *ir.Type) ir.Constant {
	if c.Type() == t {
		return c
	}
	if folded := fold.Cast(n.f.Layout(), ir.OpAddrSpaceCast, c, t); folded != nil {
		return folded
	}
	return ir.NewExpr(ir.Expr{Op: ir.OpAddrSpaceCast, Type: t, Operands: []ir.Constant{c}})
}

// operandIn returns a source of a pointer in the space that the pointer is moving to.
func (n *inference) operandIn(space int, source ir.Value, user *ir.Instr) ir.Value {
	if known, ok := n.spaces[source]; ok && known == space {
		return n.specificFor(source)
	}
	if c, ok := source.(ir.Constant); ok {
		return n.castConstant(c, typeIn(space, c.Type()))
	}
	return ir.Before(user).Cast(ir.OpAddrSpaceCast, source, typeIn(space, source.Type()))
}

// specificFor returns v's counterpart in its own space. A phi gets its entries later.
func (n *inference) specificFor(v ir.Value) ir.Value {
	if n.specific[v] == nil {
		// Unreachable code may be computed from itself.
		n.specific[v] = ir.Poison(typeIn(n.spaces[v], v.Type()))
		n.specific[v] = n.copyInto(n.spaces[v], v)
	}
	return n.specific[v]
}

// copyInto repeats the operation that computes v on the counterparts of its sources.
func (n *inference) copyInto(space int, v ir.Value) ir.Value {
	t, sources := typeIn(space, v.Type()), n.sources(v)
	in := match.Instr(v)
	switch op := match.Opcode(v); {
	case sources == nil:
		return n.after(v).Cast(ir.OpAddrSpaceCast, v, t)
	case op == ir.OpAddrSpaceCast || op == ir.OpIntToPtr || op == ir.OpBitCast && sources[0].Type() == v.Type():
		return n.operandIn(space, sources[0], in)
	case in == nil:
		e := v.(*ir.ConstExpr).Expr()
		e.Type, e.Operands = t, slices.Clone(e.Operands)
		e.Operands[0] = n.operandIn(space, sources[0], nil).(ir.Constant)
		return ir.NewExpr(e)
	case op == ir.OpPhi:
		phi := ir.Before(in).Phi(t)
		ir.TakeName(phi, in)
		return phi
	case op == ir.OpCall:
		return n.maskIn(space, in)
	}
	first := 0
	if in.Is(ir.OpSelect) {
		first = 1
	}
	copied := in.Clone()
	copied.MutateType(t)
	if in.Is(ir.OpGEP) && !in.Has(ir.InBounds) && n.fidelities[v] == accessOnly {
		edit.DropPoisonPromises(copied) // Outside an object, the shorter pointer may wrap where the flat one does not.
	}
	for i, source := range sources {
		copied.SetOperand(first+i, n.operandIn(space, source, in))
	}
	copied.MoveBefore(in)
	ir.TakeName(copied, in)
	return copied
}

// maskIn copies a call of llvm.ptrmask.
func (n *inference) maskIn(space int, call *ir.Instr) ir.Value {
	t, b := typeIn(space, call.Type()), fold.Before(call)
	mask := b.Trunc(call.Arg(1), n.f.Layout().IndexType(t))
	ptr := n.operandIn(space, call.Arg(0), call)
	copied := ir.Before(call).CallIntrinsic(call.Intrinsic(), []*ir.Type{t, mask.Type()}, ptr, mask)
	ir.TakeName(copied, call)
	return copied
}

// redirect makes a use of a flat pointer use its counterpart. It returns a value to replace the whole user, or nil.
func (n *inference) redirect(use *ir.Use) ir.Value {
	user, v := use.User(), use.Value()
	specific := n.specific[v]
	switch {
	case user.IsVolatile():
	case n.isAddress(user, use.Index()):
		if n.asksWhere(user) && n.fidelities[v] == accessOnly {
			break
		}
		if user.IsCall() && n.f.NullIsValid(n.spaces[v]) {
			// An object may lie at address 0 of the space, although its flat address is not null.
			user.RemoveAttrs(ir.Slot(use.Index()), ir.AttrNonNull)
		}
		if _, own := n.memory.FlatArg(user); !own {
			if use.Set(specific); user.IsCall() {
				user.Redeclare()
			}
			return nil
		}
		result := n.memory.WithPointer(user, specific)
		if result == ir.Value(user) {
			return nil
		}
		// Null lies in no space, so it does not change an answer of "no".
		if result != nil && (ir.IsZero(result) || n.fidelities[v] == exact) {
			return result
		}
	case user.Is(ir.OpICmp) && n.canCompare(user, n.spaces[v]):
		other := user.Use(1 - use.Index())
		other.Set(n.operandIn(n.spaces[v], other.Value(), user))
		use.Set(specific)
		user.ClearFlags(ir.SameSign) // It spoke of the flat addresses.
		return nil
	case user.Is(ir.OpAddrSpaceCast) && user.Type() == specific.Type():
		return specific
	}
	if n.fidelities[v] != accessOnly {
		n.castBack(use)
	}
	return nil
}

// castBack gives a user that needs a flat pointer a cast of the specific one, so that it is not computed twice.
func (n *inference) castBack(use *ir.Use) {
	v := use.Value()
	specific, def := n.specific[v], match.Instr(v)
	if c, ok := specific.(ir.Constant); ok && (def == nil || !def.Is(ir.OpAddrSpaceCast)) {
		use.Set(n.castConstant(c, v.Type()))
		return
	}
	if def == nil || def.Is(ir.OpAddrSpaceCast) || use.User().IsPad() { // No cast can stand between a phi and a pad.
		return
	}
	place := def
	if copied := match.Instr(specific); copied != nil && !copied.IsTerminator() {
		place = copied
	}
	use.User().ReplaceOperand(v, n.after(place).WithLoc(nil).Cast(ir.OpAddrSpaceCast, specific, v.Type()))
}
