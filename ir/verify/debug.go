package verify

// How functions, instructions and debug records refer to debug information.

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/mdschema"
	"github.com/lithe/lithe/ir/intrinsic"
)

// debugState is what the checks of debug information share across a module.
type debugState struct {
	deep    bool   // whether to check the nodes that a function refers to
	visited []bool // by node ID
	work    []*ir.MDNode
	owners  map[*ir.MDNode]*ir.Function // of subprograms and assignment IDs

	params map[uint64]*ir.MDNode // of the function in hand, by position

	scopes, inlinings, baseTypes chains[ir.MDNode]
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

// subprogramOf returns the subprogram that a local scope is in, or nil.
func (v *verifier) subprogramOf(scope *ir.MDNode) *ir.MDNode {
	outermost := v.scopes.end(scope, func(n *ir.MDNode) *ir.MDNode {
		if !is(n, ir.DILexicalBlock, ir.DILexicalBlockFile) {
			return nil
		}
		return nodeField(n, "scope")
	})
	if !is(outermost, ir.DISubprogram) {
		return nil
	}
	return outermost
}

// callSite returns the location at which the code of a location was inlined, or nil.
func callSite(loc *ir.MDNode) *ir.MDNode {
	if site := loc.NodeAt(locationInlinedAt); is(site, ir.DILocation) {
		return site
	}
	return nil
}

// sizedBy returns the type from which one without a size of its own takes it, or nil.
func sizedBy(t *ir.MDNode) *ir.MDNode {
	if !is(t, ir.DIDerivedType) || intField(t, "size") != 0 {
		return nil
	}
	return nodeField(t, "baseType")
}

// followNodes makes v check the nodes that it meets, and all that they lead to.
func (v *verifier) followNodes() { v.deep, v.owners = true, map[*ir.MDNode]*ir.Function{} }

func (v *verifier) moduleDebugInfo() {
	v.followNodes()
	v.debugInfoOutsideFunctions()
	for _, f := range v.module.Functions() {
		v.isolate(f, func() { v.functionDebugInfo(f) })
	}
}

func (v *verifier) debugInfoOutsideFunctions() {
	v.isolate(nil, v.namedDebugInfo)
	for _, g := range v.module.Variables() {
		if len(g.Attachments()) > 0 {
			v.isolate(g, func() { v.variableDebugInfo(g) })
		}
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
		v.poll.Step()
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
	v.node, v.params = nil, nil
	for b := f.Entry(); b != nil; b = b.Next() {
		for in := b.First(); in != nil; in = in.Next() {
			if subprogram != nil || in.Loc() != nil || len(in.Attachments()) > 0 || len(in.DebugRecords()) > 0 {
				v.instr = in
				v.poll.Step()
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
	v.node = v.inlinings.end(loc, callSite)
	v.require(v.subprogramOf(v.node.NodeAt(locationScope)) == subprogram,
		"a debug location belongs to another function's subprogram")
	v.node = nil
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
	declared, located := v.subprogramOf(nodeField(r.Variable, "scope")), v.subprogramOf(r.Loc.NodeAt(locationScope))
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
	var sole ir.Value
	if values := r.Values(); len(values) == 1 {
		sole = values[0]
	}
	if r.Kind == ir.RecordDeclare && sole != nil {
		v.require(sole.Type().IsPtr() || sole.Type().IsInt(), "#dbg_declare must describe a pointer or an integer")
	}
	if r.Expression.IntAt(0) == mdschema.OpEntryValue {
		arg, isArg := append(r.Values(), nil)[0].(*ir.Arg)
		v.require(ir.IsUndefOrPoison(sole) || isArg && arg.Attrs().Has(ir.AttrSwiftAsync),
			"an entry value must be a swiftasync argument")
	}
	v.fragment(r.Variable, r.Expression)
	if position := intField(r.Variable, "arg"); position != 0 && subprogram != nil && callSite(r.Loc) == nil {
		v.require(v.params[position] == nil || v.params[position] == r.Variable,
			"two debug variables describe one parameter")
		if v.params == nil {
			v.params = map[uint64]*ir.MDNode{}
		}
		v.params[position] = r.Variable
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
	t := v.baseTypes.end(nodeField(variable, "type"), sizedBy)
	if whole, offset, size := intField(t, "size"), expr.IntAt(start+1), expr.IntAt(start+2); whole != 0 {
		v.require(offset+size <= whole && size != whole, "a fragment must be a proper part of its variable")
	}
}
