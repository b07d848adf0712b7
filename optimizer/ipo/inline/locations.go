package inline

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// relocator rewrites the callee's debug locations as "inlined at" the call.
type relocator struct {
	ctx  *ir.Context
	site *ir.MDNode
	done map[*ir.MDNode]*ir.MDNode
}

// relocate gives the copy's instructions, loops and debug records their own places in the caller's debug information.
func (e *expansion) relocate() {
	r := &relocator{ctx: e.caller.Context(), done: map[*ir.MDNode]*ir.MDNode{}}
	at, scope, described := e.call.Loc(), e.caller.Metadata(ir.MDDbg), e.callee.Metadata(ir.MDDbg) != nil
	if at != nil {
		r.site = r.ctx.DistinctNode(at.Kind(), at.Operands()...) // Two calls on one line are two instances.
	}
	for _, b := range e.blocks {
		for in := range b.Instrs {
			if in.Loc() == nil && !described && !in.Is(ir.OpAlloca) {
				in.SetLoc(at)
			} else {
				in.SetLoc(r.location(in.Loc()))
			}
			// A call from one described function to another must have a location.
			next := definedCallee(in)
			if in.Loc() == nil && scope != nil && next != nil && next.Metadata(ir.MDDbg) != nil {
				in.SetLoc(edit.LineZeroIn(r.ctx, scope, nil))
			}
			for _, kind := range [...]ir.AttachmentKind{ir.MDLoop, ir.MDAssignID} {
				if id := in.Metadata(kind); id != nil {
					edit.Annotate(in, kind, r.renewed(id))
				}
			}
			for _, record := range in.DebugRecords() {
				record.Loc, record.AssignID = r.location(record.Loc), r.renewed(record.AssignID)
				if record.Loc == nil {
					record.Erase()
				}
			}
		}
	}
}

// location returns nil if the call has no location: the callee's scopes would then belong to no function.
func (r *relocator) location(loc *ir.MDNode) *ir.MDNode {
	if loc == nil || r.site == nil {
		return nil
	}
	if r.done[loc] == nil {
		operands, field := loc.Operands(), loc.Field("inlinedAt")
		if operands[field] = r.site; loc.NodeAt(field) != nil {
			operands[field] = r.location(loc.NodeAt(field))
		}
		if loc.IsDistinct() {
			r.done[loc] = r.ctx.DistinctNode(loc.Kind(), operands...)
		} else {
			r.done[loc] = r.ctx.Node(loc.Kind(), operands...)
		}
	}
	return r.done[loc]
}

// renewed returns this instance's own version of a loop's or an assignment's identity.
func (r *relocator) renewed(id *ir.MDNode) *ir.MDNode {
	if id == nil || r.site == nil {
		return id
	}
	if r.done[id] == nil {
		fresh := r.ctx.DistinctNode(id.Kind(), id.Operands()...)
		for i := range id.NumOperands() {
			if part := id.NodeAt(i); part == id {
				fresh.SetOperand(i, fresh)
			} else if part != nil && part.Kind() == ir.DILocation {
				fresh.SetOperand(i, r.location(part))
			}
		}
		r.done[id] = fresh
	}
	return r.done[id]
}
