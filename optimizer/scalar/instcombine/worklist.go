package instcombine

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// worklist is a stack of instructions, each at most once. What a visit adds waits aside until the visit is over,
// and then comes next, in the order of adding. Erased instructions are skipped when they come up.
type worklist struct {
	stack, deferred []*ir.Instr
	// widePhis wait until the stack is empty. A visit reads all entries, so one for each entry that changes would take
	// quadratic time.
	widePhis []*ir.Instr
	state    []listed // by instruction ID
}

const leastWideEntries = 256

type listed uint8

const (
	onStack listed = 1 << iota
	onDeferred
)

// reset empties the list, and makes room for the instructions of f.
func (w *worklist) reset(f *ir.Function) {
	w.stack, w.deferred, w.widePhis = slices.Grow(w.stack[:0], f.NumInstrs()), w.deferred[:0], nil
	w.state = append(w.state[:0], make([]listed, f.NumValueIDs())...)
}

// enter marks in as being on a list, and reports whether it was not.
func (w *worklist) enter(in *ir.Instr, list listed) bool {
	if in.Erased() {
		return false
	}
	if missing := in.ID() + 1 - len(w.state); missing > 0 {
		w.state = append(w.state, make([]listed, missing)...)
	}
	absent := w.state[in.ID()]&list == 0
	w.state[in.ID()] |= list
	return absent
}

// push puts in on the stack.
func (w *worklist) push(in *ir.Instr) {
	switch {
	case !w.enter(in, onStack):
	case in.IsPhi() && in.NumIncoming() >= leastWideEntries:
		w.widePhis = append(w.widePhis, in)
	default:
		w.stack = append(w.stack, in)
	}
}

// add sets in aside until the visit is over.
func (w *worklist) add(in *ir.Instr) {
	if w.enter(in, onDeferred) {
		w.deferred = append(w.deferred, in)
	}
}

func (w *worklist) pop() *ir.Instr {
	if in := w.take(&w.stack, onStack); in != nil {
		return in
	}
	return w.take(&w.widePhis, onStack)
}

func (w *worklist) popDeferred() *ir.Instr { return w.take(&w.deferred, onDeferred) }

func (w *worklist) take(from *[]*ir.Instr, list listed) *ir.Instr {
	for n := len(*from); n > 0; n-- {
		in := (*from)[n-1]
		*from = (*from)[:n-1]
		if !in.Erased() {
			w.state[in.ID()] &^= list
			return in
		}
	}
	return nil
}
