package body

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/loops"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
)

// scopeKinds are the attachments that list alias scopes.
var scopeKinds = [...]ir.AttachmentKind{ir.MDAliasScope, ir.MDNoAlias}

// ConfineScopes removes from the code after a loop the alias scopes that some of its blocks declare. It must precede
// copying those blocks: that code belongs to whichever copy of the declaration has run last, and no one scope says so.
// It must precede erasing them too.
func ConfineScopes(l *loops.Loop, copied []*ir.Block) {
	f := l.Func()
	tree := dom.Of(f)
	var declared []ir.Metadata
	var top *ir.Block
	for _, b := range copied {
		for in := range b.Instrs {
			if list := edit.DeclaredScopes(in); list != nil {
				declared, top = append(declared, list.Operands()...), tree.Common(cmp.Or(top, b), b)
			}
		}
	}
	if top == nil {
		return
	}
	isAfterLoop := func(b *ir.Block) bool { return !l.Contains(b) && tree.Reachable(b) && tree.Dominates(top, b) }
	for _, in := range ir.Kept(f, indexScopes).candidates(declared) {
		if in.Func() == f && isAfterLoop(in.Block()) && MentionsScope(in, declared) {
			edit.LeaveRound(in)
		}
	}
}

// MentionsScope reports whether the !alias.scope or !noalias of an instruction lists one of some scopes.
func MentionsScope(in *ir.Instr, scopes []ir.Metadata) bool {
	for _, kind := range scopeKinds {
		list := in.Metadata(kind)
		for i := range list.NumOperands() {
			if slices.Contains(scopes, list.Operand(i)) {
				return true
			}
		}
	}
	return false
}

// scopeIndex finds the instructions of a function that mention a scope, so that each of many loops need not search all
// the code after it. It only ever grows: an instruction may since have lost the scope, or been erased.
type scopeIndex struct {
	log     ir.EditLog
	lists   map[ir.Metadata][]*ir.MDNode // those that hold a scope
	holders map[*ir.MDNode][]*ir.Instr   // those to which a list is attached
}

func indexScopes(f *ir.Function) *scopeIndex {
	x := &scopeIndex{f.EditLog(), map[ir.Metadata][]*ir.MDNode{}, map[*ir.MDNode][]*ir.Instr{}}
	for in := range f.Instrs {
		x.add(in)
	}
	return x
}

func (x *scopeIndex) add(in *ir.Instr) {
	for _, kind := range scopeKinds {
		list := in.Metadata(kind)
		if list == nil {
			continue
		}
		holders := x.holders[list]
		if holders == nil {
			for _, scope := range list.Operands() {
				x.lists[scope] = append(x.lists[scope], list)
			}
		}
		if holders == nil || holders[len(holders)-1] != in {
			x.holders[list] = append(holders, in)
		}
	}
}

// candidates returns all instructions that mention one of some scopes, and perhaps more.
func (x *scopeIndex) candidates(scopes []ir.Metadata) (found []*ir.Instr) {
	for in := x.log.Next(); in != nil; in = x.log.Next() {
		x.add(in)
	}
	seen := map[*ir.MDNode]bool{}
	for _, scope := range scopes {
		for _, list := range x.lists[scope] {
			if !seen[list] {
				seen[list], found = true, append(found, x.holders[list]...)
			}
		}
	}
	return found
}
