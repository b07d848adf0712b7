package ir

// CFG is a function's control-flow graph at one moment, in dense arrays indexed by block ID.
// An analysis that is built from it alone depends on nothing else.
type CFG struct {
	stamp      Stamp
	entry      int32
	blocks     []*Block
	succStarts []int32
	predStarts []int32
	succs      []int32
	preds      []int32
	postorder  []int32
	textOrder  []int32
}

// CFG returns the graph of a function that has a body.
func (f *Function) CFG() *CFG {
	if g, ok := lookup[*CFG](f); ok {
		return g
	}
	n, edges := f.NumBlockIDs(), 0
	g := &CFG{stamp: f.CFGStamp(), entry: f.first.id, blocks: make([]*Block, n)}
	for b := f.first; b != nil; b = b.next {
		g.blocks[b.id] = b
		edges += b.NumSuccs()
	}
	// Most functions are small, so one allocation holds all the arrays.
	storage := make([]int32, 2*(n+1)+2*edges+f.numBlocks)
	take := func(size int) (part []int32) {
		part, storage = storage[:size:size], storage[size:]
		return part
	}
	g.succStarts, g.predStarts = take(n+1), take(n+1)
	g.succs, g.preds, g.textOrder = take(edges)[:0], take(edges)[:0], take(f.numBlocks)[:0]
	for b := f.first; b != nil; b = b.next {
		g.textOrder = append(g.textOrder, b.id)
	}
	for id, b := range g.blocks {
		if b != nil {
			for succ := range b.Succs {
				g.succs = append(g.succs, succ.id)
			}
			for pred := range b.Preds {
				g.preds = append(g.preds, pred.id)
			}
		}
		g.succStarts[id+1], g.predStarts[id+1] = int32(len(g.succs)), int32(len(g.preds))
	}
	return remember(f, g.stamp, g)
}

// Stamp returns the moment that the graph describes.
func (g *CFG) Stamp() Stamp { return g.stamp }

// Len returns the number of block IDs. Some may be unused.
func (g *CFG) Len() int { return len(g.blocks) }

// Entry returns the ID of the entry block.
func (g *CFG) Entry() int32 { return g.entry }

// Block returns the block with an ID, or nil, for naming it in a result.
func (g *CFG) Block(id int32) *Block { return g.blocks[id] }

// TextOrder returns the blocks in the order of the text. The caller must not change them.
func (g *CFG) TextOrder() []int32 { return g.textOrder }

// Succs returns the target of each edge that leaves a block. The caller must not change them.
func (g *CFG) Succs(id int32) []int32 { return g.succs[g.succStarts[id]:g.succStarts[id+1]] }

// Preds returns the source of each edge that enters a block. The caller must not change them.
func (g *CFG) Preds(id int32) []int32 { return g.preds[g.predStarts[id]:g.predStarts[id+1]] }

// Postorder returns the reachable blocks, each after its successors except along back edges. The caller must not change
// them.
func (g *CFG) Postorder() []int32 {
	if g.postorder != nil {
		return g.postorder
	}
	g.postorder = make([]int32, 0, g.Len())
	visits := make([]int32, g.Len()) // 1 + the number of edges followed
	visits[g.entry] = 1
	for stack := []int32{g.entry}; len(stack) > 0; {
		top := stack[len(stack)-1]
		succs := g.Succs(top)
		if int(visits[top]) > len(succs) {
			stack, g.postorder = stack[:len(stack)-1], append(g.postorder, top)
			continue
		}
		succ := succs[visits[top]-1]
		if visits[top]++; visits[succ] == 0 {
			visits[succ] = 1
			stack = append(stack, succ)
		}
	}
	return g.postorder
}

// HasCycle reports whether a reachable block can be reached again from itself.
func (g *CFG) HasCycle() bool { return g.BackEdgeTargets() != nil }

// BackEdgeTargets returns the target of each edge that closes a cycle in a depth-first search, in a new slice.
func (g *CFG) BackEdgeTargets() (targets []*Block) {
	finished := make([]bool, g.Len())
	for _, id := range g.Postorder() {
		for _, succ := range g.Succs(id) {
			if !finished[succ] {
				targets = append(targets, g.blocks[succ])
			}
		}
		finished[id] = true
	}
	return targets
}

// ReversePostorder returns the reachable blocks in a new slice, each before its successors except along back edges.
func (f *Function) ReversePostorder() []*Block {
	g := f.CFG()
	postorder := g.Postorder()
	blocks := make([]*Block, len(postorder))
	for i, id := range postorder {
		blocks[len(blocks)-1-i] = g.blocks[id]
	}
	return blocks
}
