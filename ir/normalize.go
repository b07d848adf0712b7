package ir

import (
	"cmp"
	"slices"
)

// Normalize removes every trace of f's history that its text does not show. Afterwards f is as if it had been printed
// and read again: blocks and values are numbered in text order, each use list runs from the end of the text to its
// start, and the numbers that make names unique start afresh.
//
// The pass manager calls it before every pass, so that what a pass does depends on the text of its input alone.
// Analysis results go stale if anything had to change.
func (f *Function) Normalize() {
	f.names.suffix = 0
	if f.normalAt == f.edits {
		return
	}
	flowEdited := f.cfgNormalAt != f.cfgEdits
	blocksChanged := flowEdited && f.numberBlocks()
	valuesChanged := f.numberValues()
	if f.mayAssume && !f.hasAssumption() {
		f.mayAssume, valuesChanged = false, true
	}
	for _, arg := range f.args {
		valuesChanged = arg.sortReferences() || valuesChanged
	}
	for b := f.first; b != nil; b = b.next {
		blocksChanged = flowEdited && b.sortReferences() || blocksChanged
		for in := b.first; in != nil; in = in.next {
			valuesChanged = in.sortReferences() || valuesChanged
		}
	}
	if blocksChanged {
		f.touchCFG()
	} else if valuesChanged {
		f.edits++
	}
	f.normalAt, f.cfgNormalAt = f.edits, f.cfgEdits
}

func (f *Function) hasAssumption() bool {
	for in := range f.Instrs {
		if in.isAssumption() {
			return true
		}
	}
	return false
}

// numbering hands out consecutive IDs, and notices whether any differs from the old one.
type numbering struct {
	next    int32
	changed bool
}

func (n *numbering) assign(id *int32) {
	if *id != n.next {
		*id, n.changed = n.next, true
	}
	n.next++
}

func (f *Function) numberBlocks() (changed bool) {
	var n numbering
	for b := f.first; b != nil; b = b.next {
		n.assign(&b.id)
	}
	n.assign(&f.nextBlockID)
	return n.changed
}

func (f *Function) numberValues() (changed bool) {
	var n numbering
	for _, arg := range f.args {
		n.assign(&arg.id)
	}
	for b := f.first; b != nil; b = b.next {
		for in := b.first; in != nil; in = in.next {
			n.assign(&in.id)
		}
	}
	n.assign(&f.nextValueID)
	return n.changed
}

// sortReferences orders the uses and the debug records of a value by the text, which the IDs must follow already.
func (l *local) sortReferences() (usesChanged bool) {
	if l.mentions != nil && l.mentions.next != nil {
		l.sortMentions()
	}
	for u := l.uses; u != nil && u.next != nil; u = u.next {
		if compareUses(u, u.next) < 0 {
			l.sortUses()
			return true
		}
	}
	return false
}

func compareUses(a, b *Use) int {
	if a.user != b.user {
		return cmp.Compare(a.user.id, b.user.id)
	}
	return cmp.Compare(a.index, b.index)
}

func (l *local) sortUses() {
	uses := make([]*Use, 0, 16)
	for u := l.uses; u != nil; u = u.next {
		uses = append(uses, u)
	}
	slices.SortFunc(uses, compareUses)
	l.uses = nil
	for _, u := range uses {
		u.linkTo(l)
	}
}

func (l *local) sortMentions() {
	refs := make([]*MDValue, 0, 16)
	for ref := l.mentions; ref != nil; ref = ref.next {
		refs = append(refs, ref)
	}
	slices.SortStableFunc(refs, compareMentions)
	l.mentions = nil
	for _, ref := range refs {
		ref.next, l.mentions = l.mentions, ref
	}
}

// compareMentions puts first those that no debug record in the program holds.
func compareMentions(a, b *MDValue) int {
	x, y := a.owner(), b.owner()
	switch {
	case x == y && x != nil:
		return cmp.Compare(a.record.rank, b.record.rank)
	case x == y:
		return 0
	case x == nil:
		return -1
	case y == nil:
		return 1
	}
	return cmp.Compare(x.id, y.id)
}

// owner returns the instruction before which m's debug record stands, or nil.
func (m *MDValue) owner() *Instr {
	if m.record == nil {
		return nil
	}
	return m.record.Owner()
}

// Normalize is [Function.Normalize] for the whole module. It also forgets the block addresses that nothing holds any
// more, which frees those blocks to be merged.
func (m *Module) Normalize() {
	m.suffix = 0
	for _, f := range m.functions {
		if f.defined {
			f.Normalize()
		}
	}
	if m.HasBlockAddresses() {
		m.forgetDeadAddresses()
	}
}

// HasBlockAddresses reports whether a block of the module may have its address taken.
func (m *Module) HasBlockAddresses() bool { return m.hasAddresses.Load() }

func (m *Module) forgetDeadAddresses() {
	held := map[*Block]bool{}
	walk := constantWalk{visit: func(c Constant) {
		if address, ok := c.(*BlockAddress); ok {
			held[address.block] = true
		}
	}}
	for _, v := range m.variables {
		walk.value(v.init)
	}
	for _, ref := range m.ctx.constantRefs {
		walk.value(ref.value)
	}
	for _, f := range m.functions {
		walk.value(f.extras.Prefix)
		walk.value(f.extras.Prologue)
		walk.body(f)
	}
	for _, f := range m.functions {
		for b := f.first; b != nil; b = b.next {
			if b.address != nil && !held[b] {
				b.address = nil
				f.edits++
			}
		}
	}
	m.hasAddresses.Store(len(held) > 0)
}

// constantWalk visits the constants without parts that some values hold, however deeply. It does not enter globals.
type constantWalk struct {
	visit func(Constant)
	seen  map[Constant]bool
}

func (w *constantWalk) body(f *Function) {
	for b := f.first; b != nil; b = b.next {
		for in := b.first; in != nil; in = in.next {
			for i := range in.operands {
				if in.operands[i].prev == nil { // Only the uses of locals are linked.
					w.value(in.operands[i].value)
				}
			}
		}
	}
}

func (w *constantWalk) value(v Value) {
	switch c := v.(type) {
	case *ConstExpr, *ConstAggregate, *ConstSplat:
		whole := c.(Constant)
		if w.seen[whole] {
			return
		}
		if w.seen == nil {
			w.seen = map[Constant]bool{}
		}
		w.seen[whole] = true
		for _, part := range Parts(whole) {
			w.value(part)
		}
	case Constant:
		w.visit(c)
	}
}
