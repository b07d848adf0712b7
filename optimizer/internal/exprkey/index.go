package exprkey

import (
	"hash/maphash"
	"math/bits"
)

// ID stands for a key in an [Index]. IDs count up from 1, and zero is no key.
type ID int32

// Index gives keys dense IDs, so that what is known of them can be kept in slices. It is a hash table with linear
// probing, which takes half the time and room of a map.
type Index struct {
	keys  []Key // by ID
	slots []ID  // a power of two, of which at most half are taken
}

// NewIndex returns an empty index with room for about n keys.
func NewIndex(n int) Index {
	return Index{make([]Key, 1, n+2), make([]ID, 2<<bits.Len(uint(n)))}
}

// Clear removes all keys.
func (x *Index) Clear() {
	x.keys = x.keys[:1]
	clear(x.slots)
}

// Key returns the key that has an ID.
func (x *Index) Key(id ID) Key { return x.keys[id] }

// Find returns the ID of a key, or 0.
func (x *Index) Find(k Key) ID { return *x.slotFor(&k) }

// Add returns the ID of a key, which is the next free one if the key is new.
func (x *Index) Add(k Key) (id ID, isNew bool) {
	slot := x.slotFor(&k)
	if *slot != 0 {
		return *slot, false
	}
	id = ID(len(x.keys))
	*slot, x.keys = id, append(x.keys, k)
	if 2*int(id) > len(x.slots) {
		x.slots = make([]ID, 2*len(x.slots))
		for i := ID(1); i <= id; i++ {
			*x.slotFor(&x.keys[i]) = i
		}
	}
	return id, true
}

// slotFor returns the slot that holds a key's ID, or else the free one in which it belongs.
func (x *Index) slotFor(k *Key) *ID {
	for i := k.hash(); ; i++ {
		if slot := &x.slots[i&uint64(len(x.slots)-1)]; *slot == 0 || x.keys[*slot] == *k {
			return slot
		}
	}
}

var seed = maphash.MakeSeed()

func (k *Key) hash() uint64 {
	const oddA, oddB = 0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9
	x := uint64(k.first[0])<<32 | uint64(k.first[1])
	y := uint64(k.first[2]+Number(k.rest))<<32 | uint64(k.immediates)<<16 ^ uint64(k.op)<<8 ^ uint64(k.predicate)
	if k.op.IsCast() { // The operands of most other operations fix the types.
		y ^= maphash.Comparable(seed, k.result)
	} else if k.source != nil {
		y ^= maphash.Comparable(seed, k.source)
	}
	high, low := bits.Mul64(x^oddA, y^oddB)
	return (high ^ low) * oddA >> 32
}
