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
	// hidden is the entry that this one has replaced, which counts again once the walk has left block.
	hidden *known
}

// visible returns the newest entry of a chain that holds in the current block. Its value is nil if there is none.
func (c *eliminator) visible(entry known) known {
	for entry.value != nil && !c.tree.Dominates(entry.block, c.block) {
		if entry.hidden == nil {
			return known{}
		}
		entry = *entry.hidden
	}
	return entry
}

// over returns the entry for v that takes the place of a visible one.
func (c *eliminator) over(old known, v ir.Value) known {
	entry := known{value: v, block: c.block, when: c.now, hidden: old.hidden}
	if old.value != nil && old.block != c.block {
		entry.hidden = new(old)
	}
	return entry
}
