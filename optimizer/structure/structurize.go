package structure

import (
	"slices"

	"github.com/lithe/lithe/analysis/cycles"
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// Structurize returns the structurizecfg pass. It lays each region's nodes out in a row, where a branch either skips
// nodes or repeats them, and keeps in boolean phis which node is to run next. The blocks run in the same order as
// before.
//
//	br c, A, B          br !c, B, Flow
//	A: br J      =>     B:    br Flow
//	B: br J             Flow: br phi(false from B, true), A, J
//
// Regions are taken from the inside out (regions.go), and a finished one is a single node of the next. This file makes
// the new edges, and signals.go their conditions and phis.
func Structurize(*pass.Params) pass.Function {
	return func(f *ir.Function, run *pass.Run) {
		if !cycles.Of(f).IsReducible() {
			run.Fail("a cycle has several entries; run fix-irreducible first")
		}
		finished := map[*ir.Block]*node{}
		original, originals := dom.Of(f).Snapshot(), f.NumBlockIDs()
		for _, r := range findRegions(f) {
			run.Poll()
			l := &layout{
				region: r, f: f, order: orderNodes(r, finished), original: original, originals: originals,
				ownsExit: original.Dominates(r.entry, r.exit), // Laying out other regions does not change that.
				cut:      map[*ir.Instr][]arrival{}, added: map[*ir.Block][]*ir.Block{}, isNewEdge: map[edge]bool{},
			}
			for _, n := range l.order {
				if term := n.entry.Last(); n.exit == nil && !term.Is(ir.OpBr) {
					run.Fail("only br can be structurized, not %s; for a switch, run lower-switch first", term.Op())
				}
			}
			finished[r.entry] = l.structurize()
		}
		repairSSA(f, run)
	}
}

// layout rebuilds the edges between the nodes of one region.
type layout struct {
	region
	ownsExit  bool // every path to the exit passes the region, so the exit can serve as its last flow block
	original  *dom.Tree
	originals int

	f     *ir.Function
	order []*node
	next  int   // the position of the first node that is not yet placed
	tail  *node // the node whose way out is still open; nil once the exit is reached

	loc             *ir.MDNode // of the branch that was replaced last
	guards, latches []pendingBranch
	flows           []*ir.Block
	inverted        []ir.Value
	// cut holds the entries that phis have lost, and added the new predecessors, of the blocks in entered.
	cut       map[*ir.Instr][]arrival
	added     map[*ir.Block][]*ir.Block
	entered   []*ir.Block
	isNewEdge map[edge]bool
}

type edge struct{ from, to *ir.Block }

// pendingBranch is a new branch that waits for its condition.
type pendingBranch struct {
	br   *ir.Instr
	node *node
}

// structurize lays the region out, and returns it as a node for the region around it.
func (l *layout) structurize() *node {
	l.readEdges()
	for l.next < len(l.order) {
		l.place(len(l.order), l.ownsExit)
	}
	if l.tail != nil {
		l.connect(l.exit)
	}
	tree := l.outline()
	l.fillConditions(tree)
	l.fillPhis(tree)
	l.foldInversions()
	tidyPhis(slices.Concat(l.flows, l.entered), tree)
	return &node{entry: l.entry, exit: l.exit, exiting: l.added[l.exit]}
}

// place lays out the next node. If a test must guard it, that also skips the nodes, up to limit, that only it leads to.
func (l *layout) place(limit int, mayUseExit bool) {
	n := l.order[l.next]
	if l.next == 0 || n.enter.isCertain() {
		if l.tail != nil {
			l.connect(n.entry)
		}
		l.placeBody(mayUseExit)
		return
	}
	// guard: br enter(n), n, past
	guard := l.openBlock()
	l.next++
	past := l.blockAfter(mayUseExit)
	l.next--
	l.guards = append(l.guards, pendingBranch{l.branch(guard, n.entry, past), n})
	l.placeBody(false)
	for l.next < limit && l.order[l.next].enter.comesFrom(n.position) {
		l.place(limit, false)
	}
	l.connect(past)
	l.continueAt(past)
	for _, skipped := range l.order[n.position:l.next] {
		skipped.isBehind = true
	}
}

// placeBody lays out the next node, or the whole loop if it is a header.
func (l *layout) placeBody(mayUseExit bool) {
	n := l.order[l.next]
	l.tail = n
	l.next++
	if n.loopEnd == 0 {
		return
	}
	for l.next < n.loopEnd {
		l.place(n.loopEnd, false)
	}
	// latch: br leave(n), past, n
	latch := l.openBlock()
	past := l.blockAfter(mayUseExit)
	l.latches = append(l.latches, pendingBranch{l.branch(latch, past, n.entry), n})
	l.continueAt(past)
}

func (l *layout) continueAt(b *ir.Block) {
	if l.tail = (&node{entry: b}); b == l.exit {
		l.tail = nil
	}
}

// newFlow returns an empty block in which lanes meet again.
func (l *layout) newFlow() *ir.Block {
	before := l.exit
	if l.next < len(l.order) {
		before = l.order[l.next].entry
	}
	flow := l.f.NewBlockBefore("Flow", before)
	l.flows = append(l.flows, flow)
	return flow
}

// blockAfter returns the block that follows the nodes placed so far.
func (l *layout) blockAfter(mayUseExit bool) *ir.Block {
	if mayUseExit && l.next == len(l.order) {
		return l.exit
	}
	return l.newFlow()
}

// openBlock returns a block without a terminator that follows the tail.
func (l *layout) openBlock() *ir.Block {
	if l.tail.exit != nil {
		flow := l.newFlow()
		l.connect(flow)
		return flow
	}
	b := l.tail.entry
	if term := b.Terminator(); term != nil {
		for succ := range b.Succs {
			l.cutEdge(b, succ)
		}
		l.loc = term.Loc()
		term.Erase()
	}
	return b
}

func (l *layout) branch(from, then, otherwise *ir.Block) *ir.Instr {
	l.addEdge(from, then)
	l.addEdge(from, otherwise)
	return ir.AtEnd(from).WithLoc(l.loc).CondBr(ir.Poison(l.f.Context().Bool()), then, otherwise)
}

// connect makes the tail go on to a block.
func (l *layout) connect(to *ir.Block) {
	if l.tail.exit == nil {
		from := l.openBlock()
		ir.AtEnd(from).WithLoc(l.loc).Br(to)
		l.addEdge(from, to)
		return
	}
	for _, from := range l.tail.exiting {
		l.cutEdge(from, l.tail.exit)
		from.Last().ReplaceOperand(l.tail.exit, to)
		l.addEdge(from, to)
	}
}

// cutEdge removes an old edge from its target's phis, and keeps the values for fillPhis.
func (l *layout) cutEdge(from, to *ir.Block) {
	for phi := range to.Phis {
		if i := phi.IncomingIndex(from); i >= 0 {
			l.cut[phi] = append(l.cut[phi], arrival{from, phi.Operand(i)})
			edit.RemoveEntry(phi, i)
		}
	}
}

func (l *layout) addEdge(from, to *ir.Block) {
	if l.added[to] == nil {
		l.entered = append(l.entered, to)
	}
	l.added[to] = append(l.added[to], from)
	l.isNewEdge[edge{from, to}] = true
}
