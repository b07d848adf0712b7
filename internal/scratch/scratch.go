// Package scratch lets one run of a pass after another use the same memory for its tables. Fresh memory costs page
// faults and cache misses. Only the room is handed on: whoever takes it clears as much as it needs.
package scratch

import "sync"

// Pool is a typed [sync.Pool]. The zero Pool is ready for use.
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
