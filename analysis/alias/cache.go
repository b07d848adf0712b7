package alias

import "github.com/lithe/lithe/ir"

// cache is a direct-mapped cache of answers about instructions, which any edit of the function empties. Most analyses
// are asked little, so it starts small and grows with its misses.
type cache[T any] struct {
	entries []cacheEntry[T] // a power of two
	misses  int
}

type cacheEntry[T any] struct {
	in     *ir.Instr
	edits  uint64
	answer T
}

// slot returns the place of the answer about in. Unless that is known, the caller must store it there.
func (c *cache[T]) slot(f *ir.Function, in *ir.Instr) (answer *T, known bool) {
	const smallest, largest, growth = 8, 512, 4
	if size := len(c.entries); c.misses >= growth*size && size < largest {
		c.entries, c.misses = make([]cacheEntry[T], max(smallest, growth*size)), 0
	}
	entry := &c.entries[in.ID()&(len(c.entries)-1)]
	if entry.in == in && entry.edits == f.Edits() {
		return &entry.answer, true
	}
	if entry.edits == f.Edits() {
		c.misses++ // More room might have helped.
	}
	entry.in, entry.edits = in, f.Edits()
	return &entry.answer, false
}
