package inline

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// scopeAliases keeps what was known about aliasing for the length of one call. The callee's own scopes get fresh
// copies, since two inlined instances are two calls. The call's scopes go to every access. And each noalias parameter
// becomes a scope: accesses based on it are in that, and those that cannot be are declared apart from it.
func (e *expansion) scopeAliases() {
	var lists []*ir.MDNode
	for _, c := range e.copies {
		in := c.clone
		for _, list := range [...]*ir.MDNode{in.Metadata(ir.MDAliasScope), in.Metadata(ir.MDNoAlias),
			edit.DeclaredScopes(in)} {
			if list != nil {
				lists = append(lists, list)
			}
		}
	}
	renewed := edit.NewScopeMapping(e.caller.Context(), lists)
	if lists != nil {
		e.declareImplicitScopes(renewed)
	}
	arguments := e.declareArgumentScopes()
	callHasScopes := e.call.Metadata(ir.MDAliasScope) != nil || e.call.Metadata(ir.MDNoAlias) != nil
	if lists == nil && arguments == nil && !callHasScopes {
		return
	}
	for _, c := range e.copies {
		if lists != nil {
			renewed.Apply(c.clone)
		}
		if !c.clone.MayAccessMemory() {
			continue
		}
		for _, kind := range [...]ir.AttachmentKind{ir.MDAliasScope, ir.MDNoAlias} {
			addScopes(c.clone, kind, e.call.Metadata(kind).Operands()...)
		}
		if arguments != nil {
			scopeAccess(c, arguments)
		}
	}
}

// declareImplicitScopes declares, at the call, the callee's scopes that have no declaration. They held for one run of
// the callee. Without a declaration they would hold from one round to the next of any loop around the call.
func (e *expansion) declareImplicitScopes(renewed edit.ScopeMapping) {
	var entered []*ir.MDNode
	declared, avoided := map[*ir.MDNode]bool{}, map[*ir.MDNode]bool{}
	for _, c := range e.copies {
		for _, scope := range scopesIn(edit.DeclaredScopes(c.clone)) {
			declared[scope] = true
		}
		for _, scope := range scopesIn(c.clone.Metadata(ir.MDNoAlias)) {
			avoided[scope] = true
		}
		entered = append(entered, scopesIn(c.clone.Metadata(ir.MDAliasScope))...)
	}
	for _, scope := range entered {
		if avoided[scope] && !declared[scope] && renewed[scope] != nil { // A scope that nothing avoids says nothing.
			e.declareScope(renewed[scope])
			declared[scope] = true
		}
	}
}

func scopesIn(list *ir.MDNode) (scopes []*ir.MDNode) {
	for i := range list.NumOperands() {
		scopes = append(scopes, list.NodeAt(i))
	}
	return scopes
}

func (e *expansion) declareScope(scope *ir.MDNode) {
	c := e.caller.Context()
	ir.Before(e.call).CallIntrinsic(intrinsic.NoAliasScopeDecl, nil, c.MetadataValue(c.Tuple(scope)))
}

func addScopes(in *ir.Instr, kind ir.AttachmentKind, scopes ...ir.Metadata) {
	if len(scopes) > 0 {
		edit.Annotate(in, kind, in.Context().Tuple(append(in.Metadata(kind).Operands(), scopes...)...))
	}
}

type argumentScope struct {
	arg              *ir.Arg
	scope            *ir.MDNode
	staysInRegisters bool
}

// declareArgumentScopes makes an alias scope for each noalias argument.
func (e *expansion) declareArgumentScopes() (scopes []argumentScope) {
	c := e.caller.Context()
	selfReferring := func(operands ...ir.Metadata) *ir.MDNode {
		node := c.DistinctNode(ir.MDTuple, append([]ir.Metadata{nil}, operands...)...)
		node.SetOperand(0, node)
		return node
	}
	var domain *ir.MDNode
	for i, arg := range e.callee.Args() {
		if !e.call.HasAttr(ir.Slot(i), ir.AttrNoAlias) || !arg.HasUses() {
			continue
		}
		if domain == nil {
			domain = selfReferring(c.MDString(e.callee.Name()))
		}
		name := "%" + arg.Name()
		if arg.Name() == "" {
			name = "argument " + strconv.Itoa(len(scopes))
		}
		scope := selfReferring(domain, c.MDString(e.callee.Name()+": "+name))
		e.declareScope(scope)
		scopes = append(scopes, argumentScope{arg, scope, staysInRegisters(arg)})
	}
	return scopes
}

// accessedObjects returns the objects that an instruction's operands point into, and whether it touches no other
// memory.
func accessedObjects(in *ir.Instr) (objects []ir.Value, complete bool) {
	if ptr := in.Pointer(); ptr != nil {
		return facts.UnderlyingObjects(ptr), true
	}
	for _, arg := range in.Args() {
		if arg.Type().Scalar().IsPtr() {
			objects = append(objects, facts.UnderlyingObjects(arg)...)
		}
	}
	return objects, in.MemoryEffects().Without(ir.ArgMem) == 0
}

// takesScopes reports whether the objects that an instruction accesses tell all that it does to memory.
func takesScopes(in *ir.Instr) bool {
	if !in.IsCall() {
		return in.Pointer() != nil // A fence has none.
	}
	// The lanes that meet at a barrier each have the same noalias argument, and see each other's writes through it.
	_, isAsm := in.Callee().(*ir.InlineAsm)
	return !in.IsConvergent() && !isAsm && in.MemoryEffects().Without(ir.InaccessibleMem) != 0
}

func scopeAccess(c copied, arguments []argumentScope) {
	if !takesScopes(c.original) {
		return
	}
	objects, complete := accessedObjects(c.original)
	onlyArguments, throughMemory := complete, !complete
	for _, object := range objects {
		isObject := func(a argumentScope) bool { return ir.Value(a.arg) == object }
		onlyArguments = onlyArguments && slices.ContainsFunc(arguments, isObject)
		switch op := match.Opcode(object); op {
		case ir.OpInvalid, ir.OpAlloca: // An argument, a global or a local.
		case ir.OpLoad, ir.OpIntToPtr, ir.OpCall, ir.OpInvoke:
			throughMemory = true // It can be derived from an argument only if that was captured.
		default:
			return // The search for the object has been cut short.
		}
	}
	for _, a := range arguments {
		switch based := slices.Contains(objects, ir.Value(a.arg)); {
		case based && onlyArguments:
			addScopes(c.clone, ir.MDAliasScope, a.scope)
		case !based && (!throughMemory || a.staysInRegisters):
			addScopes(c.clone, ir.MDNoAlias, a.scope)
		}
	}
}

// staysInRegisters reports whether no pointer derived from v is stored or passed on. Not being captured is too
// little: a call may still return it, and the result would look like another object.
func staysInRegisters(v ir.Value) bool {
	derived, seen := []ir.Value{v}, map[*ir.Instr]bool{}
	for i := 0; i < len(derived); i++ {
		for use := range ir.Uses(derived[i]) {
			switch user := use.User(); {
			case user.Is(ir.OpGEP) || user.IsPhi() || user.Is(ir.OpSelect):
				if !seen[user] {
					seen[user], derived = true, append(derived, user)
				}
			case user.Is(ir.OpLoad), user.Is(ir.OpStore) && use.Index() == 1, user.Is(ir.OpICmp), user.IsMemIntrinsic():
			default:
				return false
			}
		}
	}
	return true
}
