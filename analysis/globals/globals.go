// Package globals is the alias analysis globals-aa. It finds the internal variables whose address stays hidden, and
// which of them each function, with all that it calls, may read and write.
//
//	@count = internal global i32 0            ; only ever loaded and stored
//	store i32 1, ptr @count
//	store i32 2, ptr %arg                     ; cannot be @count: no caller has its address
//	call void @helper()                       ; leaves @count alone, if nothing that it calls names @count
//
// These are the MOD and REF sets of Banning's "An Efficient Way to Find the Side Effects of Procedure Calls and the
// Aliases of Variables" (1979), for variables that have no aliases.
//
// A function pass may not read other bodies, so the pass manager takes a [Snapshot] before it and hands that to
// package alias. It stays true while function passes run, because it describes what each function can be seen to do,
// which they preserve: none stores an address where other functions can find it, or writes another variable.
package globals

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
)

// Snapshot describes a module as it was when [Take] was called. It implements [alias.Globals].
type Snapshot struct {
	// hidden gives each hidden variable its place in a set.
	hidden    map[*ir.Variable]int
	functions map[*ir.Function]*summary
}

// summary is what a function may do. Only one whose very body is sure to run has one.
type summary struct {
	effects
	callers []*summary
}

// MayHelp reports whether a module has any variable that could be hidden.
func MayHelp(m *ir.Module) bool { return slices.ContainsFunc(m.Variables(), isCandidate) }

func isCandidate(v *ir.Variable) bool {
	// Other code can find what lies in a named section by the section's bounds.
	return v.Linkage().IsLocal() && !v.IsConstant() && !v.Props().ExternallyInitialized && v.Props().Section == ""
}

// Take looks at a whole module, in time that is linear in its size.
func Take(m *ir.Module) *Snapshot {
	s := &Snapshot{hidden: map[*ir.Variable]int{}, functions: map[*ir.Function]*summary{}}
	for _, v := range m.Variables() {
		if isCandidate(v) {
			s.hidden[v] = len(s.hidden)
		}
	}
	var summaries []*summary
	for _, f := range m.Definitions() {
		isOpaque := f.HasFnAttr(ir.AttrOptNone) || f.HasFnAttr(ir.AttrNaked) || f.HasFnAttr(ir.AttrPresplitCoroutine)
		if f.HasExactDefinition() && !isOpaque {
			s.functions[f] = &summary{}
			summaries = append(summaries, s.functions[f])
		}
	}
	for _, g := range m.Globals() {
		direct := s.followMentions(g)
		if f, ok := g.(*ir.Function); ok && s.functions[f] != nil {
			s.functions[f].add(direct)
			s.noteCalls(f)
		}
	}
	// Effects flow from callees to callers. A set has a fixed size, which bounds how often it can grow.
	for changed := summaries; len(changed) > 0; changed = changed[1:] {
		for _, caller := range changed[0].callers {
			if caller.add(changed[0].effects) {
				changed = append(changed, caller)
			}
		}
	}
	return s
}

// Recheck is for a function that a pass across functions has edited or made. Such a pass can hand an address from one
// function to another, and the variable is then no longer hidden.
func (s *Snapshot) Recheck(f *ir.Function) { s.followMentions(f) }

// IsHidden implements [alias.Globals].
func (s *Snapshot) IsHidden(v *ir.Variable) bool {
	_, ok := s.hidden[v]
	return ok
}

// CalleeAccess implements [alias.Globals].
func (s *Snapshot) CalleeAccess(call *ir.Instr, v *ir.Variable) ir.Access {
	if callee := s.summaryOf(call); callee != nil {
		return callee.on(s.hidden[v])
	}
	return opaqueAccess(call)
}

func (s *Snapshot) summaryOf(call *ir.Instr) *summary {
	if call.HasBundles() {
		return nil // They can add effects of their own.
	}
	return s.functions[call.CalledFunction()]
}

// opaqueAccess returns what a call of unknown code may do to any hidden variable: by calling back into this module,
// by waiting for another thread, or by returning a second time after other code has run.
func opaqueAccess(call *ir.Instr) ir.Access {
	if alias.MaySynchronize(call) || call.HasFnAttr(ir.AttrReturnsTwice) {
		return ir.ModRef
	}
	// An intrinsic is no other module's code: it may reach memory in ways of its own.
	if staysOutside(call) && !call.CalledFunction().IsIntrinsic() {
		return ir.NoAccess
	}
	return alias.Effects(call).On(ir.OtherMem)
}

// staysOutside reports whether a call runs none of this module's code.
func staysOutside(call *ir.Instr) bool {
	callee := call.CalledFunction()
	return callee != nil && callee.IsDeclaration() && call.HasFnAttr(ir.AttrNoCallback) && !call.HasBundles()
}

// noteCalls records all that f does other than by naming a variable.
func (s *Snapshot) noteCalls(f *ir.Function) {
	own := s.functions[f]
	for in := range f.Instrs {
		switch {
		case in.IsCall() && s.summaryOf(in) != nil:
			s.summaryOf(in).callers = append(s.summaryOf(in).callers, own)
		case in.IsCall():
			own.addToAll(opaqueAccess(in))
		case in.IsAtomic() && in.Ordering() > ir.Unordered, in.Is(ir.OpCatchPad), in.Is(ir.OpCatchRet):
			own.addToAll(ir.ModRef) // Other threads' accesses show, or a personality runs destructors.
		}
	}
}

// followMentions returns what g does to the variables that it names, and takes those that it gives away off the list.
func (s *Snapshot) followMentions(g ir.Global) (direct effects) {
	// A coroutine's values are later stored in its frame, and loaded by other functions.
	f, _ := g.(*ir.Function)
	spills := f != nil && f.HasFnAttr(ir.AttrPresplitCoroutine)
	callgraph.Visit(g, func(target ir.Global, use *ir.Use) {
		v, ok := target.(*ir.Variable)
		if !ok || !s.IsHidden(v) {
			return
		}
		if use != nil && !spills && pointsInto(use.Value(), v) {
			if access, staysHidden := accessThrough(use); staysHidden {
				direct.addTo(s.hidden[v], access)
				return
			}
		}
		delete(s.hidden, v)
	})
	return direct
}

// pointsInto reports whether a constant is v's address plus a number.
func pointsInto(c ir.Value, v *ir.Variable) bool {
	expr, ok := c.(*ir.ConstExpr)
	if !ok {
		return c == ir.Value(v)
	}
	for i := 1; i < expr.NumOperands(); i++ {
		if _, isNumber := expr.Operand(i).(*ir.ConstInt); !isNumber {
			return false
		}
	}
	return derivesPointer(expr) && pointsInto(expr.Operand(0), v)
}

func derivesPointer(op ir.Operator) bool {
	return (op.Op() == ir.OpGEP || op.Op() == ir.OpAddrSpaceCast) && op.Type().IsPtr()
}

// accessThrough returns what becomes of the memory at a pointer through one use, and whether that is all.
func accessThrough(use *ir.Use) (access ir.Access, staysHidden bool) {
	switch in, i := use.User(), use.Index(); {
	case in.Is(ir.OpLoad):
		return ir.Ref, true
	case in.Is(ir.OpStore):
		return ir.Mod, i == 1
	case in.Is(ir.OpAtomicRMW), in.Is(ir.OpCmpXchg):
		return ir.ModRef, i == 0
	case in.Is(ir.OpICmp):
		return ir.NoAccess, true // A comparison passes on no provenance.
	case in.IsCall() && i < in.NumArgs() && staysOutside(in):
		captures, _ := in.Attr(ir.Slot(i), ir.AttrCaptures)
		return alias.ArgAccess(in, i), captures.Kind == ir.AttrCaptures && captures.Captures().IsNone()
	case !derivesPointer(in):
		return ir.ModRef, false
	}
	for next := range use.User().Uses() {
		more, ok := accessThrough(next)
		if access |= more; !ok {
			return access, false
		}
	}
	return access, true
}
