package coro

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// lifetime is where a variable may be alive: from each llvm.lifetime.start, along all paths, up to an
// llvm.lifetime.end. It is a record of positions, which outlasts the markers.
type lifetime map[*ir.Block][]span

// span is a stretch of one block, as positions of instructions.
type span struct {
	from, to int
	// started means that a life starts at from. Otherwise it comes in from another block.
	started bool
}

func (s span) holds(position int) bool { return s.from <= position && position <= s.to }

// longestLifetime is the number of blocks above which a variable is taken to be alive everywhere.
const longestLifetime = 256

// lifetimeOf returns nil for a variable that has no markers, or lives too long.
func (p *placement) lifetimeOf(l *local) lifetime {
	if len(l.starts) == 0 {
		return nil
	}
	life, ends := lifetime{}, map[*ir.Block][]int{}
	for _, end := range l.ends {
		ends[end.Block()] = append(ends[end.Block()], p.position[end.ID()])
	}
	// extend adds the span that starts at an instruction, and returns the blocks into which the life goes on.
	extend := func(from *ir.Instr, started bool) []*ir.Block {
		b := from.Block()
		s, last := span{from: p.position[from.ID()], started: started}, p.position[b.Last().ID()]
		s.to = last
		for _, end := range ends[b] {
			if s.holds(end) {
				s.to = end
			}
		}
		if life[b] = append(life[b], s); s.to < last || len(life) > longestLifetime {
			return nil
		}
		return b.SuccList() // Also the way out of a suspension: a life that starts there must not take its place.
	}
	var entered []*ir.Block
	for _, start := range l.starts {
		entered = append(entered, extend(start, true)...)
	}
	walk(entered, func(b *ir.Block) []*ir.Block { return extend(b.First(), false) })
	if len(life) > longestLifetime {
		return nil
	}
	return life
}

func (l lifetime) covers(b *ir.Block, position int) bool {
	return slices.ContainsFunc(l[b], func(s span) bool { return s.holds(position) })
}

// tenancy is the lifetimes of the variables that share a field.
type tenancy struct{ lives, starts lifetime }

// admits reports whether a variable never lives at once with a tenant. Two that do cannot both have started last, so
// the start of one lies in the life of the other.
func (t tenancy) admits(life lifetime) bool {
	for b, spans := range life {
		for _, s := range spans {
			meets := func(start span) bool { return s.holds(start.from) }
			if s.started && t.lives.covers(b, s.from) || slices.ContainsFunc(t.starts[b], meets) {
				return false
			}
		}
	}
	return true
}

func (t tenancy) add(life lifetime) {
	for b, spans := range life {
		t.lives[b] = append(t.lives[b], spans...)
		for _, s := range spans {
			if s.started {
				t.starts[b] = append(t.starts[b], s)
			}
		}
	}
}
