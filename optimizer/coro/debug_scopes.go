package coro

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// rescoping takes the debug information of a function to that of a copy. A subprogram describes one function, so each
// copy needs its own, and its own version of every scope, variable and location inside.
type rescoping struct {
	ctx  *ir.Context
	done map[*ir.MDNode]*ir.MDNode
}

// giveOwnScopes is for a function whose code, with its debug information, was copied from another.
func giveOwnScopes(f, original *ir.Function) {
	old := original.Metadata(ir.MDDbg)
	if old == nil {
		return
	}
	r := &rescoping{ctx: f.Context(), done: map[*ir.MDNode]*ir.MDNode{}}
	own := r.subprogram(old, f.Name())
	f.AddMetadata(ir.MDDbg, own)
	for in := range f.Instrs {
		if in.SetLoc(r.node(in.Loc())); in.Loc() == nil && in.IsCall() {
			in.SetLoc(edit.LineZeroIn(r.ctx, own, nil)) // The inliner needs one.
		}
		for _, kind := range [...]ir.AttachmentKind{ir.MDLoop, ir.MDAssignID} {
			edit.Annotate(in, kind, r.identity(in.Metadata(kind)))
		}
		for _, record := range in.DebugRecords() {
			record.Loc, record.Variable = r.node(record.Loc), r.node(record.Variable)
			record.AssignID = r.identity(record.AssignID)
		}
	}
}

func (r *rescoping) subprogram(old *ir.MDNode, symbol string) *ir.MDNode {
	renamed := func(n *ir.MDNode) []ir.Metadata {
		operands := n.Operands()
		operands[n.Field("linkageName")] = r.ctx.MDString(strings.TrimPrefix(symbol, "\x01"))
		return operands
	}
	own := r.ctx.DistinctNode(ir.DISubprogram, renamed(old)...)
	r.done[old] = own
	if field := old.Field("declaration"); old.NodeAt(field) != nil {
		own.SetOperand(field, r.ctx.Node(ir.DISubprogram, renamed(old.NodeAt(field))...))
	}
	if field := old.Field("retainedNodes"); old.NodeAt(field) != nil {
		var retained []ir.Metadata
		for i := range old.NodeAt(field).NumOperands() {
			// Local types and imports stay with the original.
			if n := old.NodeAt(field).NodeAt(i); r.node(n) != n {
				retained = append(retained, r.node(n))
			}
		}
		own.SetOperand(field, r.ctx.Tuple(retained...))
	}
	return own
}

// node returns the copy's version of a location, scope, variable or label. Those of inlined callees are shared.
func (r *rescoping) node(n *ir.MDNode) *ir.MDNode {
	if known := r.done[n]; known != nil || n == nil {
		return known
	}
	switch n.Kind() {
	case ir.DILocation, ir.DILexicalBlock, ir.DILexicalBlockFile, ir.DILocalVariable, ir.DILabel:
	default:
		return n
	}
	r.done[n] = n
	operands, changed := n.Operands(), false
	for _, field := range [...]int{n.Field("scope"), n.Field("inlinedAt")} {
		if outer := n.NodeAt(field); r.node(outer) != outer {
			operands[field], changed = r.node(outer), true
		}
	}
	if changed && n.IsDistinct() {
		r.done[n] = r.ctx.DistinctNode(n.Kind(), operands...)
	} else if changed {
		r.done[n] = r.ctx.Node(n.Kind(), operands...)
	}
	return r.done[n]
}

// identity returns the copy's version of the node that identifies a loop or an assignment.
func (r *rescoping) identity(id *ir.MDNode) *ir.MDNode {
	if id != nil && r.done[id] == nil {
		r.done[id] = r.ctx.DistinctNode(id.Kind(), id.Operands()...)
		for i := range id.NumOperands() {
			if inner := id.NodeAt(i); inner != nil {
				r.done[id].SetOperand(i, r.node(inner))
			}
		}
	}
	return r.done[id]
}
