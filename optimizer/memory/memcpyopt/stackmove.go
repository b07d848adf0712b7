package memcpyopt

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// mergeAllocas makes two allocas one, if one is a full copy of the other and their lives do not conflict. This is
// what a register allocator calls coalescing. It reports whether the copy can go.
func (o *optimizer) mergeAllocas(c transfer) bool {
	from, to := match.Op(c.from, ir.OpAlloca), match.Op(c.to.ptr, ir.OpAlloca)
	if !o.isWhole(from, c.size) || !o.isWhole(to, c.size) || from == to || from.Type() != to.Type() {
		return false
	}
	if o.callsSetjmp() {
		return false // After a longjmp, a use of the source that seems to come before the copy runs after it.
	}
	fromUsers, private := accessesTo(from)
	toUsers, bothPrivate := accessesTo(to)
	if !private || !bothPrivate || o.interfere(c, fromUsers, toUsers) {
		return false
	}
	if to.ComesBefore(from) {
		from.MoveBefore(to)
	}
	from.SetAlign(max(from.Align(), to.Align()))
	to.ReplaceAndErase(from)
	edit.DropUndefinedPromises(from)
	// The two lives are now one, and tags that told the two apart are wrong.
	for _, in := range slices.Concat(fromUsers, toUsers) {
		if in.IsLifetimeMarker() {
			in.Erase()
		} else {
			edit.DropAccessTags(in)
		}
	}
	return true
}

// interfere reports whether the two ends of a copy can be told apart, given all their accesses.
func (o *optimizer) interfere(c transfer, fromUsers, toUsers []*ir.Instr) bool {
	order, onCopy := reach.Of(o.f), ir.NoAccess
	for _, in := range toUsers {
		access := o.aa.ModRef(in, alias.Location{Ptr: c.to.ptr})
		if in == c.writer || in.IsLifetimeMarker() || access == ir.NoAccess {
			continue
		}
		if order.After(in, c.writer) {
			return true // The destination is in use before the copy.
		}
		if access.Reads() && !o.tree.Dominates(c.writer.Block(), in.Block()) {
			return true // Without the copy it reads undef, and the source may hold poison.
		}
		onCopy |= access
	}
	for _, in := range fromUsers {
		// An access to the source is harmless until the copy or the destination's first use. A call may be both.
		precedes := func(other *ir.Instr) bool {
			return other == in || !other.IsLifetimeMarker() && order.After(other, in)
		}
		if in == c.reader || in.IsLifetimeMarker() || !precedes(c.reader) && !slices.ContainsFunc(toUsers, precedes) {
			continue
		}
		// From then on, both may be read. If either is written, the other must be left alone.
		access := o.aa.ModRef(in, alias.Location{Ptr: c.from})
		if access.Writes() && onCopy != ir.NoAccess || access.Reads() && onCopy.Writes() {
			return true
		}
	}
	return false
}

// isWhole reports whether an instruction, which may be nil, is a fixed alloca of that size.
func (o *optimizer) isWhole(alloca *ir.Instr, size int64) bool {
	if alloca == nil || !alloca.IsStaticAlloca() {
		return false
	}
	own, ok := facts.AllocaSize(o.layout, alloca)
	return ok && own == size
}

// accessesTo returns the instructions that may access an alloca, and whether those are all that concern it: it is
// never captured, and never declared constant.
func accessesTo(alloca *ir.Instr) (accesses []*ir.Instr, private bool) {
	const maxUses = 100
	derived, uses := []*ir.Instr{alloca}, 0
	for i := 0; i < len(derived); i++ {
		for use := range derived[i].Uses() {
			user, effect := use.User(), capture.OfUse(use)
			isConstant := user.Intrinsic() == intrinsic.InvariantStart || user.Metadata(ir.MDInvariantLoad) != nil
			if uses++; uses > maxUses || effect.Captured != ir.CaptureNone || isConstant {
				return nil, false
			}
			if effect.Passed != ir.CaptureNone && !slices.Contains(derived, user) {
				derived = append(derived, user)
			}
			if (user.IsCall() || user.MayAccessMemory()) && !slices.Contains(accesses, user) {
				accesses = append(accesses, user)
			}
		}
	}
	return accesses, true
}
