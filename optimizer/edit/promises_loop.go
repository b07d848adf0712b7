package edit

import (
	"maps"
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
)

// LoopPromises keeps what one loop promises off the back edges of another, while a pass merges terminators. A loop ID
// applies to every back edge of its terminator, so here the two branches cannot become one that has the ID:
//
//	inner: br %c, inner, end, !llvm.loop {mustprogress}
//	end:   br outer                                       ; outer may run for ever
//
// It reads the edit log, so that no rule has to think of this. A nil *LoopPromises has nothing to do.
type LoopPromises struct {
	log ir.EditLog
	// rank is each block's place in reverse postorder at the start, by ID. It needs no updates: whatever the edits,
	// each cycle has an edge on which the rank does not rise.
	rank []int32
	// ofHeader holds what all back edges to a block have promised so far.
	ofHeader map[*ir.Block]loopPromise
}

// loopPromise is the part of a loop ID that, unlike a hint, can be false.
type loopPromise struct {
	progress bool
	parallel *ir.MDNode // the option that lists the access groups
}

func loopPromiseOf(term *ir.Instr) (promise loopPromise) {
	id := term.Metadata(ir.MDLoop)
	for i := 1; i < id.NumOperands(); i++ {
		switch option := id.NodeAt(i); option.StringAt(0) {
		case "llvm.loop.parallel_accesses":
			promise.parallel = option
		case "llvm.loop.mustprogress":
			promise.progress = !term.Func().HasFnAttr(ir.AttrMustProgress) // which says the same of every loop
		}
	}
	return promise
}

// common returns what both promise.
func (a loopPromise) common(b loopPromise) loopPromise {
	if a.parallel != b.parallel {
		a.parallel = nil
	}
	a.progress = a.progress && b.progress
	return a
}

// WatchLoopPromises returns nil for a function whose back edges all promise the same. In any other it takes back the
// promises that only some back edges of a loop make.
func WatchLoopPromises(f *ir.Function) *LoopPromises {
	var made []loopPromise
	for b := range f.Blocks {
		if promise := loopPromiseOf(b.Last()); promise != (loopPromise{}) {
			made = append(made, promise)
		}
	}
	if made == nil {
		return nil
	}
	p := &LoopPromises{rank: make([]int32, f.NumBlockIDs()), ofHeader: map[*ir.Block]loopPromise{}}
	order := f.ReversePostorder()
	for i, b := range order {
		p.rank[b.ID()] = int32(i)
	}
	tree := dom.Of(f)
	for _, b := range order {
		for succ := range b.Succs {
			if p.mayBeBackEdge(b, succ) && !tree.Dominates(succ, b) {
				p.ofHeader[succ] = loopPromise{} // The cycle is no loop, so no loop ID speaks of it.
			}
		}
	}
	for _, b := range order {
		p.reconcileAll(b)
	}
	if len(slices.Compact(slices.AppendSeq(made, maps.Values(p.ofHeader)))) == 1 {
		return nil
	}
	p.log = f.EditLog()
	return p
}

// Step must follow each application of a rule, which may have given a terminator the back edges of another.
func (p *LoopPromises) Step() {
	if p != nil {
		for _, b := range p.editedBlocks() {
			p.reconcileAll(b)
		}
	}
}

// Bypass is [BypassEmptyBlock] and a step that looks only at the edges that have moved. A switch may lose each of its
// arms this way, and to look at all its edges each time would be quadratic.
func (p *LoopPromises) Bypass(b *ir.Block) {
	p.Step()
	target, handsOnID := b.Succ(0), b.Last().Metadata(ir.MDLoop) != nil
	if BypassEmptyBlock(b); p == nil || handsOnID {
		p.Step()
		return
	}
	for _, pred := range p.editedBlocks() {
		p.reconcile(pred, target)
	}
}

// editedBlocks returns the blocks whose terminators have been edited since the last call, each once.
func (p *LoopPromises) editedBlocks() (edited []*ir.Block) {
	for in := p.log.Next(); in != nil; in = p.log.Next() {
		if in.IsTerminator() && !in.Erased() {
			edited = append(edited, in.Block())
		}
	}
	slices.SortFunc(edited, func(a, b *ir.Block) int { return a.ID() - b.ID() })
	return slices.Compact(edited)
}

func (p *LoopPromises) reconcileAll(b *ir.Block) {
	for succ := range b.Succs {
		p.reconcile(b, succ)
	}
}

// reconcile makes a back edge, and the others to its header, promise no more than all of them have.
func (p *LoopPromises) reconcile(from, header *ir.Block) {
	if !p.mayBeBackEdge(from, header) {
		return
	}
	others, isKnown := p.ofHeader[header]
	if !isKnown {
		p.ofHeader[header] = loopPromiseOf(from.Last())
		return
	}
	common, latches := loopPromiseOf(from.Last()).common(others), []*ir.Block{from}
	if p.ofHeader[header] = common; common != others {
		latches = header.PredList()
	}
	for _, latch := range latches {
		if p.mayBeBackEdge(latch, header) && loopPromiseOf(latch.Last()) != common {
			Forget(latch.Last(), LoopID)
		}
	}
}

// mayBeBackEdge errs towards true for an edge from a block that is new.
func (p *LoopPromises) mayBeBackEdge(from, to *ir.Block) bool {
	isNew := func(b *ir.Block) bool { return b.ID() >= len(p.rank) }
	return from == to || !isNew(to) && (isNew(from) || p.rank[to.ID()] < p.rank[from.ID()])
}
