package ir

import (
	"slices"
	"sync"
)

// nodeSet holds the uniqued metadata nodes. It is a hash table with linear probing, in which a node is its own key:
// a map's copy of each key would take as much memory as the nodes do.
type nodeSet struct {
	mu     sync.Mutex
	nodes  []*MDNode // a power of two of them; nil where a place is free
	hashes []uint32
	used   int
}

// get returns the node with this content, and creates it if there is none.
func (s *nodeSet) get(kind MDKind, operands []Metadata, create func() *MDNode) *MDNode {
	hash := hashNode(kind, operands)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.used >= len(s.nodes)*2/3 {
		s.grow()
	}
	at := s.place(hash)
	for ; s.nodes[at] != nil; at = s.place(at + 1) {
		if n := s.nodes[at]; s.hashes[at] == hash && n.kind == kind && slices.Equal(n.operands, operands) {
			return n
		}
	}
	s.nodes[at], s.hashes[at] = create(), hash
	s.used++
	return s.nodes[at]
}

func (s *nodeSet) place(n uint32) uint32 { return n & uint32(len(s.nodes)-1) }

func (s *nodeSet) grow() {
	nodes, hashes := s.nodes, s.hashes
	size := max(16, 2*len(nodes))
	s.nodes, s.hashes = make([]*MDNode, size), make([]uint32, size)
	for i, n := range nodes {
		if n == nil {
			continue
		}
		at := s.place(hashes[i])
		for s.nodes[at] != nil {
			at = s.place(at + 1)
		}
		s.nodes[at], s.hashes[at] = n, hashes[i]
	}
}

// hashNode is Fibonacci hashing, one operand after another.
func hashNode(kind MDKind, operands []Metadata) uint32 {
	const goldenRatio = 0x9E3779B97F4A7C15 // in units of 2^-64
	hash := uint64(kind) + 1
	for _, operand := range operands {
		if operand != nil {
			hash += uint64(operand.identity())
		}
		hash *= goldenRatio
		hash ^= hash >> 32
	}
	return uint32(hash)
}
