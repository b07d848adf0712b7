// Package scratch saves allocations, since fresh memory costs page faults and cache misses.
package scratch

import "sync"

// Pool is a typed [sync.Pool], by which one run of a pass after another uses the same memory for its tables. Only the
// room is handed on: whoever takes it clears as much as it needs. The zero Pool is ready for use.
type Pool[T any] struct{ pool sync.Pool }

// Get returns a value that has been put back, or else a zero one.
func (p *Pool[T]) Get() *T {
	if used, ok := p.pool.Get().(*T); ok {
		return used
	}
	return new(T)
}

// Put takes back a value that nothing refers to any more.
func (p *Pool[T]) Put(used *T) { p.pool.Put(used) }

// Zeroed returns n zero elements, in the room of old if that is enough. It takes time in proportion to n.
func Zeroed[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }

// Slab makes one allocation serve many small objects that die together. The zero Slab is ready for use.
type Slab[T any] struct {
	free []T
	size int // of the last allocation
}

// Take returns n zero elements.
func (s *Slab[T]) Take(n int) []T {
	const leastSize, mostSize = 4, 32
	if len(s.free) < n {
		s.size = min(max(2*s.size, leastSize), mostSize)
		s.free = make([]T, max(s.size, n))
	}
	part := s.free[:n:n]
	s.free = s.free[n:]
	return part
}
