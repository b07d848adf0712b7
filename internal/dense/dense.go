// Package dense gives keys IDs that count up, so that what is known of them can be kept in slices.
package dense

import (
	"math/bits"

	"github.com/lithe/lithe/internal/scratch"
)

// ID stands for a key in an [Index]. The first is 1, and zero is no key.
type ID int32

// Key is what an [Index] holds. Its hash need not be mixed.
type Key interface {
	comparable
	Hash() uint64
}

// Index is a hash table with linear probing. It takes half the time of a map, and unlike a map it can be reused for a
// few keys without paying for the many that it once held. It must be reset before its first use.
type Index[K Key] struct {
	keys  []K  // by ID
	slots []ID // a power of two, of which at most half are taken
}

// Reset removes all keys, and prepares for about n.
func (x *Index[K]) Reset(n int) {
	x.keys, x.slots = scratch.Zeroed(x.keys, 1), scratch.Zeroed(x.slots, 2<<bits.Len(uint(n)))
}

// Key returns the key that has an ID.
func (x *Index[K]) Key(id ID) K { return x.keys[id] }

// Find returns the ID of a key, or 0.
func (x *Index[K]) Find(k K) ID { return *x.slotFor(k) }

// Add returns the ID of a key, which is the next free one if the key is new.
func (x *Index[K]) Add(k K) (id ID, isNew bool) {
	slot := x.slotFor(k)
	if *slot != 0 {
		return *slot, false
	}
	id = ID(len(x.keys))
	*slot, x.keys = id, append(x.keys, k)
	if 2*int(id) > len(x.slots) {
		x.slots = scratch.Zeroed(x.slots, 2*len(x.slots))
		for i := ID(1); i <= id; i++ {
			*x.slotFor(x.keys[i]) = i
		}
	}
	return id, true
}

// slotFor returns the slot that holds a key's ID, or else the free one in which it belongs.
func (x *Index[K]) slotFor(k K) *ID {
	const golden = 0x9e3779b97f4a7c15 // Knuth's multiplicative hashing takes the top bits of the product.
	mask := uint64(len(x.slots) - 1)
	for i := k.Hash() * golden >> bits.LeadingZeros64(mask); ; i++ {
		if slot := &x.slots[i&mask]; *slot == 0 || x.keys[*slot] == k {
			return slot
		}
	}
}
