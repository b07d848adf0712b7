package alias

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
)

// Globals is what the rest of the module tells about its variables: see package globals.
type Globals interface {
	// IsHidden reports whether v's address is never stored, returned, or passed to code that could use it later.
	IsHidden(v *ir.Variable) bool
	// CalleeAccess returns what a call may do to a hidden variable, other than through its arguments.
	CalleeAccess(call *ir.Instr, v *ir.Variable) ir.Access
}

// GlobalsSlot is the setting of a module through which the pass manager hands out [Globals]. They are nil outside the
// passes for which it has computed them.
type GlobalsSlot struct{ Globals }

// hiddenVariable returns the hidden variable that ptr points into, or nil.
func (a *Analysis) hiddenVariable(ptr ir.Value) *ir.Variable {
	if a.globals != nil {
		if v, ok := facts.UnderlyingObject(ptr).(*ir.Variable); ok && a.globals.IsHidden(v) {
			return v
		}
	}
	return nil
}

// hidesFrom reports whether ptr points into a hidden variable, and other cannot.
func (a *Analysis) hidesFrom(ptr, other ir.Value) bool {
	v := a.hiddenVariable(ptr)
	return v != nil && cannotKnow(other, v)
}

// cannotKnow reports whether ptr comes from where the address of a hidden variable never goes: the caller, a callee,
// or memory that they can see. The function's own allocas and constant tables do not count, since a pass may have put
// the address there after the module was looked at.
func cannotKnow(ptr ir.Value, hidden *ir.Variable) bool {
	const maxOrigins = 12
	type origin struct {
		object ir.Value
		// holdsIt means that ptr has been loaded from the object, rather than pointing into it.
		holdsIt bool
	}
	origins := append(make([]origin, 0, 2*maxOrigins), origin{facts.UnderlyingObject(ptr), false})
	follow := func(v ir.Value, holdsIt bool) {
		if next := (origin{facts.UnderlyingObject(v), holdsIt}); v.Type().IsPtr() && !slices.Contains(origins, next) {
			origins = append(origins, next)
		}
	}
	for i := 0; i < len(origins); i++ {
		o, in := origins[i], match.Instr(origins[i].object)
		v, isVariable := o.object.(*ir.Variable)
		switch {
		case len(origins) > maxOrigins || in != nil && in.NumOperands() > maxOrigins:
			return false
		case isVariable && o.holdsIt && !v.IsConstant(), isVariable && !o.holdsIt && v != hidden:
		case isArg(o.object), ir.IsZero(o.object), in.Is(ir.OpAlloca) && !o.holdsIt:
		case in.Is(ir.OpLoad):
			follow(in.Pointer(), true)
		case in.Is(ir.OpPhi), in.Is(ir.OpSelect), isOrdinaryCall(in): // A callee may return one of its arguments.
			for _, operand := range in.Operands {
				if _, isCallee := operand.(*ir.Function); !isCallee {
					follow(operand, o.holdsIt)
				}
			}
		default:
			return false
		}
	}
	return true
}

func isOrdinaryCall(in *ir.Instr) bool {
	return in != nil && in.CalledFunction() != nil && !in.CalledFunction().IsIntrinsic()
}

// globalsModRef returns a bound on what a call does to a location, from the code that the call can run.
func (a *Analysis) globalsModRef(call *ir.Instr, loc Location) ir.Access {
	v := a.hiddenVariable(loc.Ptr)
	if v == nil {
		return ir.ModRef
	}
	access := a.globals.CalleeAccess(call, v)
	for i := 0; i < call.NumArgs() && access != ir.ModRef; i++ {
		if arg := call.Arg(i); arg.Type().Scalar().IsPtr() && (!arg.Type().IsPtr() || !cannotKnow(arg, v)) {
			access |= ArgAccess(call, i)
		}
	}
	return access
}
