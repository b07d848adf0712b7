package ir

// ShapeObserver is a cached control-flow analysis that follows the edits of this file, and [Function.ReshapeRegion], in
// place, so that a loop of such edits and queries does not take quadratic time. Each method runs after its edit.
type ShapeObserver interface {
	// BlockSplit says that head now jumps to the new block tail, which has taken over its outgoing edges.
	BlockSplit(head, tail *Block)
	// EdgesJoined says that some edges into a block now enter the new block joint, which jumps there.
	// It returns false if the analysis could not follow.
	EdgesJoined(joint *Block) bool
	// BlocksMerged says that head has absorbed tail, whose only predecessor it was.
	BlocksMerged(head, tail *Block)
	// EdgesSwapped says that [Instr.SwapArms] has reordered a block's edges. It returns false if the analysis depends
	// on their order.
	EdgesSwapped() bool
	// RegionReshaped says that [Function.ReshapeRegion] has run. It returns false if the analysis could not follow.
	RegionReshaped(r *Region) bool
	// Restamp tells the analysis that it is up to date.
	Restamp(Stamp)
}

// reshape makes an edit and lets the observers that were up to date before it follow.
func (f *Function) reshape(edit func(), follow func(ShapeObserver) bool) {
	before := f.cfgEdits
	edit()
	for i := range f.cache {
		entry := &f.cache[i]
		if observer, ok := entry.result.(ShapeObserver); ok && entry.stamp.cfgOnly && entry.stamp.edits == before {
			observer.Restamp(f.CFGStamp())
			if follow(observer) {
				entry.stamp = f.CFGStamp()
			} else {
				observer.Restamp(entry.stamp)
			}
		}
	}
}

// moveTail moves first and all that follows it, with their debug records, to the end of another block.
func moveTail(first *Instr, to *Block) {
	from := first.block
	if from.last = first.prev; first.prev == nil {
		from.first = nil
	} else {
		first.prev.next = nil
	}
	if first.prev = to.last; to.last == nil {
		to.first = first
	} else {
		to.last.next = first
	}
	first.adoptRecords(to.trailing)
	to.trailing = nil
	var order uint32
	if to.last != nil {
		order = to.last.order
	}
	for in := first; in != nil; in = in.next {
		in.block, in.order, to.last = to, order+appendGap, in
		to.ordered = to.ordered && in.order > order // The sum may wrap.
		order = in.order
	}
	to.fn.touchCFG()
	for succ := range to.Succs {
		succ.ReplacePhiPred(from, to)
	}
}

// SplitBefore moves in, which is no phi or pad, and all that follows it to a new block, and returns that block.
// The old block jumps to it. Cached dominators and loops stay valid.
func (in *Instr) SplitBefore(name string) *Block {
	head := in.block
	var tail *Block
	head.fn.reshape(func() {
		tail = head.fn.NewBlockBefore(name, head.next)
		moveTail(in, tail)
		AtEnd(head).WithLoc(in.loc).Br(tail)
	}, func(o ShapeObserver) bool { o.BlockSplit(head, tail); return true })
	return tail
}

// JoinEdges redirects some edges into b, given as operands of terminators, to a new block before b that jumps to b.
// It leaves b's phis to the caller. Cached dominators and loops stay valid.
func (b *Block) JoinEdges(edges []*Use, name string) *Block {
	var joint *Block
	b.fn.reshape(func() {
		joint = b.fn.NewBlockBefore(name, b)
		AtEnd(joint).Br(b)
		for _, edge := range edges {
			edge.Set(joint)
		}
	}, func(o ShapeObserver) bool { return len(edges) > 0 && o.EdgesJoined(joint) })
	return joint
}

// MergeIntoPred appends b to its unique predecessor, another block whose terminator does nothing but go to b,
// and erases b. Cached dominators and loops stay valid.
func (b *Block) MergeIntoPred() {
	head := b.UniquePred()
	b.fn.reshape(func() {
		for phi := range b.Phis {
			phi.ReplaceAndErase(phi.SoleIncoming())
		}
		head.last.Erase()
		moveTail(b.first, head)
		b.Erase()
	}, func(o ShapeObserver) bool { o.BlocksMerged(head, b); return true })
}
