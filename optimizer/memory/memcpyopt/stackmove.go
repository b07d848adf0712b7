package memcpyopt

import (
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/capture"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// mergeAllocas makes two allocas one, if one is a full copy of the other and their lives do not conflict. It reports whether the copy can go.
func (o *optimizer) mergeAllocas(c transfer) bool {
	from, to := match.Op(c.from, ir.OpAlloca), match.Op(c.to.ptr, ir.OpAlloca)
	if from == nil || to == nil || from == to || from.Type() != to.Type() || !o.isWhole(from, c.size) || !o.isWhole(to, c.size) {
		return false
	}
	fromUsers, private := accessesTo(from)
	toUsers, bothPrivate := accessesTo(to)
	if !private || !bothPrivate {
		return false
	}
	order, onCopy := reach.Of(o.f), ir.NoAccess
	for _, in := range toUsers {
		access := o.aa.ModRef(in, alias.Location{Ptr: to})
		if in == c.writer || in.IsLifetimeMarker() || access == ir.NoAccess {
			continue
		}
		if onCopy |= access; order.After(in, c.writer) {
			return false
		}
	}
	for _, in := range fromUsers {
		follows := func(other *ir.Instr) bool { return !other.IsLifetimeMarker() && order.After(other, in) }
		if in == c.reader || in.IsLifetimeMarker() || !follows(c.reader) && !slices.ContainsFunc(toUsers, follows) {
			continue
		}
		if access := o.aa.ModRef(in, alias.Location{Ptr: from}); access.Writes() && onCopy != ir.NoAccess || access.Reads() && onCopy.Writes() {
			return false
		}
	}
	if to.ComesBefore(from) {
		from.MoveBefore(to)
	}
	from.SetAlign(max(from.Align(), to.Align()))
	to.ReplaceAndErase(from)
	edit.DropUndefinedPromises(from)
	for _, in := range slices.Concat(fromUsers, toUsers) {
		if in.IsLifetimeMarker() {
			in.Erase()
		} else {
			edit.DropAccessTags(in)
		}
	}
	return true
}

func (o *optimizer) isWhole(alloca *ir.Instr, size int64) bool {
	if !alloca.IsStaticAlloca() {
		return false
	}
	own, ok := facts.AllocaSize(o.layout, alloca)
	return ok && own == size
}

// accessesTo returns the instructions that may access an alloca, and whether those are all because it is never captured.
func accessesTo(alloca *ir.Instr) (accesses []*ir.Instr, private bool) {
	const maxUses = 100
	derived, uses := []*ir.Instr{alloca}, 0
	for i := 0; i < len(derived); i++ {
		for use := range derived[i].Uses() {
			user, effect := use.User(), capture.OfUse(use)
			if uses++; uses > maxUses || effect.Captured != ir.CaptureNone {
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
