package ir

import (
	"encoding/binary"
	"sync"
	"sync/atomic"

	"github.com/lithe/lithe/ir/apfloat"
)

// Context interns the types, constants, attributes and metadata of a module. It is safe for concurrent use.
type Context struct {
	serials atomic.Uint32

	void, label, metadata, token, amx, ptr *Type

	floats    [apfloat.PPCDoubleDouble + 1]*Type
	smallInts [129]atomic.Pointer[Type]

	types     interner[*Type]
	constants interner[Constant]
	asms      interner[*InlineAsm]
	attrSets  interner[*AttrSet]
	attrLists interner[*AttrList]

	nodes       nodeSet
	mdStrings   lockedMap[string, *MDString]
	mdInts      lockedMap[uint64, *MDInt]
	mdConstants lockedMap[serial, *MDValue]
	operands    lockedMap[serial, *MetadataValue]

	bundleTags sync.Map // the set of those that any call has had

	constantRefs    []*MDValue                        // that may mention a global; guarded by mdConstants.mu
	soleAttachments [128]atomic.Pointer[[]Attachment] // recent lists of one attachment, by its node

	mu              sync.Mutex // guards what follows
	structsByName   map[string]*Type
	attachmentNames []string
	attachmentKinds map[string]AttachmentKind
}

// NewContext returns an empty context.
func NewContext() *Context {
	c := &Context{}
	c.void, c.label, c.metadata = c.newType(Type{kind: VoidKind}), c.newType(Type{kind: LabelKind}),
		c.newType(Type{kind: MetadataKind})
	c.token, c.amx, c.ptr = c.newType(Type{kind: TokenKind}), c.newType(Type{kind: AMXKind}),
		c.newType(Type{kind: PtrKind})
	for format := range c.floats {
		c.floats[format] = c.newType(Type{kind: FloatKind, format: apfloat.Format(format)})
	}
	return c
}

// serial identifies an interned object inside keys. It depends on the order in which goroutines ran,
// so it must never decide an order in the output.
type serial uint32

func (s serial) identity() serial { return s }

func (c *Context) nextSerial() serial { return serial(c.serials.Add(1)) }

// key is the structure of an interned object, flattened to bytes.
type key []byte

func (k key) int(n uint64) key  { return binary.AppendUvarint(k, n) }
func (k key) ref(s serial) key  { return k.int(uint64(s)) }
func (k key) text(s string) key { return append(k.int(uint64(len(s))), s...) }

func (k key) flag(b bool) key {
	if b {
		return append(k, 1)
	}
	return append(k, 0)
}

func newKey(tag byte) key { return append(make(key, 0, 64), tag) }

// lockedMap interns the objects that one value describes.
type lockedMap[K comparable, T any] struct {
	mu      sync.Mutex
	entries map[K]T
}

func (m *lockedMap[K, T]) get(k K, create func() T) T {
	m.mu.Lock()
	defer m.mu.Unlock()
	found, ok := m.entries[k]
	if !ok {
		if m.entries == nil {
			m.entries = map[K]T{}
		}
		found = create()
		m.entries[k] = found
	}
	return found
}

// interner is a lockedMap that copies a key only if it is new.
type interner[T comparable] struct {
	mu    sync.Mutex
	byKey map[string]T
}

func (t *interner[T]) get(k key, create func() T) T {
	t.mu.Lock()
	defer t.mu.Unlock()
	found, ok := t.byKey[string(k)]
	if !ok {
		if t.byKey == nil {
			t.byKey = map[string]T{}
		}
		found = create()
		t.byKey[string(k)] = found
	}
	return found
}
