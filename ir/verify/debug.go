package verify

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
	"github.com/lithe/lithe/ir/intrinsic"
)

// debugState is what the checks of debug information share across a module.
type debugState struct {
	deep      bool   // whether to check the nodes that a function refers to
	visited   []bool // by node ID
	work      []*ir.MDNode
	owners    map[*ir.MDNode]*ir.Function // of subprograms and assignment IDs
	ownScopes map[*ir.MDNode]bool
	params    []*ir.MDNode
}

// A DILocation is read so often that looking its fields up by name would show.
const locationScope, locationInlinedAt = 2, 3

func kindOf(md ir.Metadata) (ir.MDKind, bool) {
	if n, ok := md.(*ir.MDNode); ok && n != nil {
		return n.Kind(), true
	}
	return 0, false
}

func is(md ir.Metadata, kinds ...ir.MDKind) bool {
	kind, ok := kindOf(md)
	return ok && slices.Contains(kinds, kind)
}

func field(n *ir.MDNode, name string) ir.Metadata    { return n.Operand(n.Field(name)) }
func nodeField(n *ir.MDNode, name string) *ir.MDNode { return n.NodeAt(n.Field(name)) }
func intField(n *ir.MDNode, name string) uint64      { return n.IntAt(n.Field(name)) }

func isLocalScope(md ir.Metadata) bool {
	return is(md, ir.DISubprogram, ir.DILexicalBlock, ir.DILexicalBlockFile)
}

// maxChain bounds walks along chains of nodes, which broken input may close into a cycle.
const maxChain = 1 << 16

// subprogramOf returns the subprogram that a local scope is in, or nil.
func subprogramOf(scope *ir.MDNode) *ir.MDNode {
	for i := 0; i < maxChain && is(scope, ir.DILexicalBlock, ir.DILexicalBlockFile); i++ {
		scope = nodeField(scope, "scope")
	}
	if !is(scope, ir.DISubprogram) {
		return nil
	}
	return scope
}

func (v *verifier) moduleDebugInfo() {
	v.deep, v.owners = true, map[*ir.MDNode]*ir.Function{}
	v.isolate(nil, v.namedDebugInfo)
	for _, g := range v.module.Variables() {
		if len(g.Attachments()) > 0 {
			v.isolate(g, func() { v.variableDebugInfo(g) })
		}
	}
	for _, f := range v.module.Functions() {
		v.isolate(f, func() { v.functionDebugInfo(f) })
	}
}

func (v *verifier) namedDebugInfo() {
	for _, named := range v.module.NamedMetadata() {
		if named.Name != "llvm.dbg.cu" && strings.HasPrefix(named.Name, "llvm.dbg.") {
			v.failf("!%s is not known, and names in llvm.dbg are reserved", named.Name)
		}
		for _, n := range named.Nodes {
			v.node = n
			v.require(named.Name != "llvm.dbg.cu" || is(n, ir.DICompileUnit),
				"!llvm.dbg.cu can list only compile units")
			v.reach(n, true)
		}
	}
}

func (v *verifier) variableDebugInfo(g *ir.Variable) {
	for _, a := range g.Attachments() {
		v.node = a.Node
		v.require(a.Kind != ir.MDDbg || is(a.Node, ir.DIGlobalVariableExpression),
			"a variable's !dbg must be a DIGlobalVariableExpression")
		v.reach(a.Node, false)
	}
}

// reach checks each node that root leads to, once in a module.
func (v *verifier) reach(root *ir.MDNode, locationsAllowed bool) {
	if root == nil || !v.deep || !v.firstVisit(root) {
		return
	}
	for v.work = append(v.work[:0], root); len(v.work) > 0; {
		n := v.work[len(v.work)-1]
		v.work, v.node = v.work[:len(v.work)-1], n
		if n.Kind() != ir.MDTuple {
			v.specializedNode(n)
		}
		for i := range n.NumOperands() {
			if child := n.NodeAt(i); child != nil {
				v.require(locationsAllowed || child.Kind() != ir.DILocation,
					"a DILocation cannot be reached from this attachment")
				if v.firstVisit(child) {
					v.work = append(v.work, child)
				}
			}
		}
	}
	v.node = nil
}

func (v *verifier) firstVisit(n *ir.MDNode) bool {
	if missing := n.ID() + 1 - len(v.visited); missing > 0 {
		v.visited = append(v.visited, make([]bool, missing)...)
	}
	first := !v.visited[n.ID()]
	v.visited[n.ID()] = true
	return first
}

// claim records that a node belongs to the function in hand.
func (v *verifier) claim(n *ir.MDNode, rule string) {
	if v.deep {
		v.require(v.owners[n] == nil || v.owners[n] == v.fn, rule)
		v.owners[n] = v.fn
	}
}

func (v *verifier) functionDebugInfo(f *ir.Function) {
	subprogram := f.Metadata(ir.MDDbg)
	for _, a := range f.Attachments() {
		if v.node = a.Node; a.Kind == ir.MDDbg {
			v.require(a.Node == subprogram && (f.IsDeclaration() || is(subprogram, ir.DISubprogram)),
				"a function's !dbg must be one DISubprogram")
			v.require(subprogram.IsDistinct() != f.IsDeclaration(),
				"the subprogram of a definition must be distinct, and that of a declaration not")
			if !f.IsDeclaration() {
				v.claim(subprogram, "two functions cannot have one subprogram")
			}
		}
		v.reach(a.Node, a.Kind == ir.MDDbg && !f.IsDeclaration())
	}
	v.node, v.params, v.ownScopes = nil, v.params[:0], nil
	for b := f.Entry(); b != nil; b = b.Next() {
		for in := b.First(); in != nil; in = in.Next() {
			if subprogram != nil || in.Loc() != nil || len(in.Attachments()) > 0 || len(in.DebugRecords()) > 0 {
				v.instr = in
				v.instrDebugInfo(in, subprogram)
			}
		}
	}
}

func (v *verifier) instrDebugInfo(in *ir.Instr, subprogram *ir.MDNode) {
	if loc := in.Loc(); loc != nil {
		v.location(loc, subprogram)
	} else if callee := in.CalledFunction(); subprogram != nil && callee != nil && callee.Metadata(ir.MDDbg) != nil {
		v.require(callee.IsDeclaration() || callee.IsInterposable(),
			"a call that can be inlined needs a !dbg location when both functions have debug information")
	}
	for _, a := range in.Attachments() {
		v.reach(a.Node, a.Kind == ir.MDLoop)
		switch a.Kind {
		case ir.MDLoop:
			for i := 1; i < a.Node.NumOperands(); i++ {
				if loc := a.Node.NodeAt(i); is(loc, ir.DILocation) {
					v.location(loc, subprogram)
				}
			}
		case ir.MDAssignID:
			v.require(canAssign(in) && is(a.Node, ir.DIAssignID),
				"!DIAssignID applies only to allocas, stores and intrinsics that write memory")
			v.claim(a.Node, "an assignment ID cannot be shared between functions")
		}
	}
	for _, r := range in.DebugRecords() {
		v.record(r, subprogram)
	}
}

func canAssign(in *ir.Instr) bool {
	switch in.Intrinsic() {
	case intrinsic.MaskedStore, intrinsic.MaskedScatter, intrinsic.VPStore, intrinsic.VPScatter,
		intrinsic.VPStridedStore:
		return true
	}
	return in.Is(ir.OpAlloca) || in.Is(ir.OpStore) || in.IsMemIntrinsic()
}

func (v *verifier) location(loc, subprogram *ir.MDNode) {
	v.require(is(loc, ir.DILocation), "a debug location must be a DILocation")
	v.reach(loc, true)
	if subprogram == nil {
		return
	}
	for i := 0; i < maxChain && is(loc.NodeAt(locationInlinedAt), ir.DILocation); i++ {
		loc = loc.NodeAt(locationInlinedAt)
	}
	if scope := loc.NodeAt(locationScope); scope != subprogram && !v.ownScopes[scope] {
		v.node = loc
		v.require(subprogramOf(scope) == subprogram, "a debug location belongs to another function's subprogram")
		if v.node = nil; v.ownScopes == nil {
			v.ownScopes = map[*ir.MDNode]bool{}
		}
		v.ownScopes[scope] = true
	}
}

func (v *verifier) record(r *ir.DebugRecord, subprogram *ir.MDNode) {
	v.require(!r.Owner().IsPhi(), "a debug record cannot stand before a phi")
	v.location(r.Loc, subprogram)
	v.reach(r.Variable, false)
	if r.Kind == ir.RecordLabel {
		v.require(is(r.Variable, ir.DILabel), "#dbg_label needs a DILabel")
	} else {
		v.variableRecord(r, subprogram)
	}
	declared, located := subprogramOf(nodeField(r.Variable, "scope")), subprogramOf(r.Loc.NodeAt(locationScope))
	v.require(declared == nil || located == nil || declared == located,
		"a debug record's variable and location must be in one subprogram")
}

func (v *verifier) recordValue(md ir.Metadata) {
	n, isNode := md.(*ir.MDNode)
	v.require(md != nil && !isString(md) && (!isNode || n.NumOperands() == 0),
		"a debug record must describe a value, a list of values or !{}")
	v.localMetadata(md)
}

func (v *verifier) variableRecord(r *ir.DebugRecord, subprogram *ir.MDNode) {
	v.recordValue(r.Location())
	v.require(is(r.Variable, ir.DILocalVariable) && is(r.Expression, ir.DIExpression),
		"a debug record needs a DILocalVariable and a DIExpression")
	v.reach(r.Expression, false)
	if r.Kind == ir.RecordAssign {
		v.require(is(r.AssignID, ir.DIAssignID) && is(r.AddressExpression, ir.DIExpression),
			"#dbg_assign needs a DIAssignID and an expression for the address")
		v.recordValue(r.Address())
		v.reach(r.AddressExpression, false)
	}
	if values := r.Values(); r.Kind == ir.RecordDeclare && len(values) == 1 && values[0] != nil {
		v.require(values[0].Type().IsPtr() || values[0].Type().IsInt(),
			"#dbg_declare must describe a pointer or an integer")
	}
	if r.Expression.IntAt(0) == mdschema.OpEntryValue {
		arg, _ := append(r.Values(), nil)[0].(*ir.Arg)
		v.require(len(r.Values()) == 1 && ir.IsUndefOrPoison(r.Values()[0]) || arg != nil && arg.Attrs().
			Has(ir.AttrSwiftAsync),
			"an entry value must be a swiftasync argument")
	}
	v.fragment(r.Variable, r.Expression)
	if position := int(intField(r.Variable, "arg")); position != 0 && subprogram != nil &&
		r.Loc.NodeAt(locationInlinedAt) == nil {
		v.params = append(v.params, make([]*ir.MDNode, max(position-len(v.params), 0))...)
		v.require(v.params[position-1] == nil || v.params[position-1] == r.Variable,
			"two debug variables describe one parameter")
		v.params[position-1] = r.Variable
	}
}

func (v *verifier) fragment(variable, expr *ir.MDNode) {
	// An argument of another operator can have the value of this one.
	start := 0
	for start+3 < expr.NumOperands() {
		n, _ := mdschema.OperatorLen(expr.IntAt(start))
		start += max(n, 1)
	}
	if start+3 != expr.NumOperands() || expr.IntAt(start) != mdschema.OpFragment {
		return
	}
	t := nodeField(variable, "type")
	for i := 0; i < maxChain && is(t, ir.DIDerivedType) && intField(t, "size") == 0; i++ {
		t = nodeField(t, "baseType")
	}
	if whole, offset, size := intField(t, "size"), expr.IntAt(start+1), expr.IntAt(start+2); whole != 0 {
		v.require(offset+size <= whole && size != whole, "a fragment must be a proper part of its variable")
	}
}
