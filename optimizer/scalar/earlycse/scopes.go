package earlycse

import "github.com/lithe/lithe/ir"

// The tables are scoped: an entry counts only in the blocks that its own block dominates. Nothing is removed when the
// walk leaves a block. Instead a lookup skips the entries that no longer dominate.

// generation changes wherever memory may have. It grows along each path of the dominator tree.
type generation uint32

func (c *eliminator) advance() {
	c.latest++
	c.now = c.latest
}

// known is a value that is available in the blocks that one block dominates.
type known struct {
	value ir.Value
	block *ir.Block
	when  generation
	// self is the entry's own place. hidden is that of the entry which it has replaced, and which counts again once
	// the walk has left block.
	self, hidden place
}

// place is the index of an entry, and is what the tables hold. The entry at 0 is empty.
type place int32

// visible returns the newest entry of a chain that holds in the current block. Its value is nil if there is none.
func (c *eliminator) visible(newest place) known {
	entry := &c.entries[newest]
	for entry.value != nil && entry.block != c.block && !c.tree.Dominates(entry.block, c.block) {
		entry = &c.entries[entry.hidden]
	}
	return *entry
}

// over makes the entry for v that hides a visible one.
func (c *eliminator) over(old known, v ir.Value) place {
	entry := known{value: v, block: c.block, when: c.now, self: place(len(c.entries)), hidden: old.self}
	if old.block == c.block { // The walk leaves both at once, so the old one is never needed again.
		entry.self, entry.hidden = old.self, old.hidden
		c.entries[old.self] = entry
	} else {
		c.entries = append(c.entries, entry)
	}
	return entry.self
}

// contentsOf returns where the last load or store of a pointer is recorded.
func (c *eliminator) contentsOf(ptr ir.Value) *place {
	n := int(c.number(ptr))
	if n >= len(c.contents) {
		c.contents = append(c.contents, make([]place, n+1-len(c.contents))...)
	}
	return &c.contents[n]
}
