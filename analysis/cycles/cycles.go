// Package cycles finds the nested cycles of a function. Unlike a natural loop, a cycle may have several entries.
//
//	entry: br c, A, B;  A: br B;  B: br A        one cycle {A, B}, whose entries are A and B
//
// The forest is Havlak's ("Nesting of Reducible and Irreducible Loops", TOPLAS 1997): the header of a cycle is the
// entry that a depth-first search meets first, and its children are the cycles that remain without the header. The
// terms are those of LLVM's "Cycle Terminology".
package cycles

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// Info is the forest of a function's cycles. A query panics once the function's control flow has changed.
type Info struct {
	stamp     ir.Stamp
	graph     *ir.CFG
	top, all  []*Cycle
	innermost []*Cycle // by block ID
	position  []int32  // by block ID: the index in order, or -1
	order     []*ir.Block
}

// Cycle is a strongly connected set of blocks. Its children are the largest cycles that are left without its header.
type Cycle struct {
	info            *Info
	parent          *Cycle
	children        []*Cycle
	entries, blocks []*ir.Block
	exits           []*ir.Block
	index, depth    int
	start, end      int32 // its part of Info.order
}

// Of returns the cycles of a function that has a body.
func Of(f *ir.Function) *Info { return ir.CachedCFG(f, build) }

func (i *Info) check() { i.stamp.Check("cycles") }

// Top returns the cycles that lie in no other. The caller must not change them.
func (i *Info) Top() []*Cycle {
	i.check()
	return i.top
}

// All returns every cycle, each directly before those inside it. The caller must not change them.
func (i *Info) All() []*Cycle {
	i.check()
	return i.all
}

// Innermost returns the smallest cycle that holds b, or nil.
func (i *Info) Innermost(b *ir.Block) *Cycle {
	i.check()
	return i.innermost[b.ID()]
}

// Order returns the reachable blocks so that each cycle is one run that starts at its header, and only edges
// to the header of a cycle around their source lead backwards. The caller must not change them.
func (i *Info) Order() []*ir.Block {
	i.check()
	return i.order
}

// Position returns b's index in [Info.Order], or -1 if b is unreachable.
func (i *Info) Position(b *ir.Block) int {
	i.check()
	return int(i.position[b.ID()])
}

// IsReducible reports whether every cycle has one entry.
func (i *Info) IsReducible() bool {
	return !slices.ContainsFunc(i.All(), func(c *Cycle) bool { return !c.IsReducible() })
}

// Index returns c's position in [Info.All].
func (c *Cycle) Index() int { return c.index }

// Parent returns the smallest cycle around c, or nil.
func (c *Cycle) Parent() *Cycle {
	c.info.check()
	return c.parent
}

// Children returns the cycles directly inside c. The caller must not change them.
func (c *Cycle) Children() []*Cycle {
	c.info.check()
	return c.children
}

// Depth returns 1 for an outermost cycle.
func (c *Cycle) Depth() int {
	c.info.check()
	return c.depth
}

// Header returns the entry that a depth-first search meets first.
func (c *Cycle) Header() *ir.Block { return c.Entries()[0] }

// Entries returns the blocks with a predecessor outside c, the header first. The caller must not change them.
func (c *Cycle) Entries() []*ir.Block {
	c.info.check()
	return c.entries
}

// IsReducible reports whether c has one entry, and so is a natural loop.
func (c *Cycle) IsReducible() bool { return len(c.Entries()) == 1 }

// Blocks returns c's blocks, those of its children too, the header first. The caller must not change them.
func (c *Cycle) Blocks() []*ir.Block {
	c.info.check()
	return c.blocks
}

// Exits returns the blocks outside c that c branches to, each once. The caller must not change them.
func (c *Cycle) Exits() []*ir.Block {
	c.info.check()
	return c.exits
}

// Contains reports whether b is one of c's blocks.
func (c *Cycle) Contains(b *ir.Block) bool {
	at := int32(c.info.Position(b))
	return c.start <= at && at < c.end
}

// OutermostWithout returns the largest of c and the cycles around it that does not hold b, or nil. c may be nil.
func (c *Cycle) OutermostWithout(b *ir.Block) *Cycle {
	var found *Cycle
	for ; c != nil && !c.Contains(b); c = c.parent {
		found = c
	}
	return found
}
