package ir

import "slices"

// Metadata is an [*MDNode], [*MDString], [*MDValue], [*MDInt] or [*MDArgList]. An absent operand is nil.
type Metadata interface {
	identity() serial
	isMetadata()
}

type metadata struct{ serial }

func (*metadata) isMetadata() {}

// MDString is !"text".
type MDString struct {
	metadata
	text string
}

// MDString returns the interned string.
func (c *Context) MDString(text string) *MDString {
	return c.mdStrings.get(text, func() *MDString { return &MDString{metadata{c.nextSerial()}, text} })
}

// Text returns the string's bytes.
func (s *MDString) Text() string { return s.text }

// MDInt is a number, boolean, enumerator or set of flags in a field of a specialized node, or an element of a
// DIExpression.
type MDInt struct {
	metadata
	bits uint64
}

// MDInt returns the interned number. A signed field holds its two's complement.
func (c *Context) MDInt(bits uint64) *MDInt {
	return c.mdInts.get(bits, func() *MDInt { return &MDInt{metadata{c.nextSerial()}, bits} })
}

// Uint64 returns the number.
func (n *MDInt) Uint64() uint64 { return n.bits }

// MDValue is a value seen from metadata. One of a [Local] follows [Local.ReplaceAllUsesWith] and does not count as a
// use.
type MDValue struct {
	metadata
	value  Value
	next   *MDValue     // in the mentions of a local
	record *DebugRecord // that holds it, if any
}

// MDValueOf returns metadata that refers to v: interned for a constant, new for a local.
func MDValueOf(v Value) *MDValue {
	c := v.Type().ctx
	constant, ok := v.(Constant)
	if !ok {
		ref := &MDValue{metadata: metadata{c.nextSerial()}}
		ref.mention(v)
		return ref
	}
	return c.mdConstants.get(constant.identity(), func() *MDValue {
		ref := &MDValue{metadata: metadata{c.nextSerial()}, value: v}
		_, isGlobal := v.(Global)
		_, isAddress := v.(*BlockAddress)
		if isGlobal || isAddress || len(Parts(constant)) > 0 {
			c.constantRefs = append(c.constantRefs, ref)
		}
		return ref
	})
}

// Value returns the value.
func (m *MDValue) Value() Value { return m.value }

func (m *MDValue) mention(v Value) {
	m.value, m.next = v, nil
	if l := localOf(v); l != nil {
		m.next, l.mentions = l.mentions, m
	}
}

func (l *local) redirectMentions(v Value) {
	for l.mentions != nil {
		m := l.mentions
		l.mentions = m.next
		m.mention(v)
	}
}

// MDArgList is !DIArgList(...): the values of a debug record whose expression combines several.
type MDArgList struct {
	metadata
	args []*MDValue
}

// MDArgList returns a new list of these values.
func (c *Context) MDArgList(values ...Value) *MDArgList {
	list := &MDArgList{metadata: metadata{c.nextSerial()}}
	for _, v := range values {
		list.args = append(list.args, MDValueOf(v))
	}
	return list
}

// Args returns the values. The caller must not change them.
func (l *MDArgList) Args() []*MDValue { return l.args }

// MetadataValue is metadata as the argument of an intrinsic.
type MetadataValue struct {
	shared
	wrapped Metadata
}

// MetadataValue returns the interned operand for md.
func (c *Context) MetadataValue(md Metadata) *MetadataValue {
	return c.operands.get(md.identity(), func() *MetadataValue {
		return &MetadataValue{shared{c.metadata, c.nextSerial()}, md}
	})
}

// Metadata returns what the operand wraps.
func (v *MetadataValue) Metadata() Metadata { return v.wrapped }

// MDNode is a tuple, or a specialized node with one operand for each field of its [MDKind].
// The methods that read operands accept a nil node and an index out of range, and return a zero value.
type MDNode struct {
	metadata
	kind     MDKind
	distinct bool
	interned bool
	draft    draftState
	operands []Metadata // see storedOperands
}

// Tuple returns the uniqued !{operands}.
func (c *Context) Tuple(operands ...Metadata) *MDNode { return c.Node(MDTuple, operands...) }

// Node returns the uniqued node of a kind.
func (c *Context) Node(kind MDKind, operands ...Metadata) *MDNode {
	stored := append(make([]Metadata, 0, 16), storedOperands(kind, operands)...)
	for i, operand := range stored {
		stored[i] = orNil(operand)
	}
	return c.nodes.get(kind, stored, func() *MDNode {
		n := c.newNode(kind, stored...)
		n.interned = true
		return n
	})
}

// storedOperands leaves out the absent fields at the end of a specialized node, which are most fields of most nodes.
func storedOperands(kind MDKind, operands []Metadata) []Metadata {
	if len(operands) > kind.NumFields() {
		return operands
	}
	for len(operands) > 0 && orNil(operands[len(operands)-1]) == nil {
		operands = operands[:len(operands)-1]
	}
	return operands
}

// orNil lets callers pass on a nil *MDNode as an absent operand.
func orNil(md Metadata) Metadata {
	if n, ok := md.(*MDNode); ok && n == nil {
		return nil
	}
	return md
}

// DistinctNode returns a new distinct node.
func (c *Context) DistinctNode(kind MDKind, operands ...Metadata) *MDNode {
	n := c.newNode(kind, operands...)
	n.distinct = true
	return n
}

func (c *Context) newNode(kind MDKind, operands ...Metadata) *MDNode {
	n := &MDNode{metadata: metadata{c.nextSerial()}, kind: kind, operands: slices.Clone(storedOperands(kind, operands))}
	for i, operand := range n.operands {
		n.operands[i] = orNil(operand)
	}
	return n
}

// Kind returns the sort of node.
func (n *MDNode) Kind() MDKind { return n.kind }

// IsDistinct reports whether the node has an identity of its own.
func (n *MDNode) IsDistinct() bool { return n.distinct }

// SetOperand changes an operand of a node made by DistinctNode, which is how a cycle is closed.
func (n *MDNode) SetOperand(i int, md Metadata) {
	if n.interned {
		panic("ir: a uniqued metadata node cannot be changed")
	}
	if i >= len(n.operands) {
		n.operands = append(n.operands, make([]Metadata, n.NumOperands()-len(n.operands))...)
	}
	n.operands[i] = orNil(md)
}

// NumOperands returns the number of operands.
func (n *MDNode) NumOperands() int {
	if n == nil {
		return 0
	}
	return max(len(n.operands), n.kind.NumFields())
}

// Operand returns operand i. It is nil if it is absent or referred to a global that has been erased.
func (n *MDNode) Operand(i int) Metadata {
	if n == nil || i < 0 || i >= len(n.operands) {
		return nil
	}
	if ref, ok := n.operands[i].(*MDValue); ok && ref.value == nil {
		return nil
	}
	return n.operands[i]
}

// Operands returns the operands in a new slice.
func (n *MDNode) Operands() []Metadata {
	operands := make([]Metadata, n.NumOperands())
	for i := range operands {
		operands[i] = n.Operand(i)
	}
	return operands
}

// NodeAt returns operand i if it is a node.
func (n *MDNode) NodeAt(i int) *MDNode { node, _ := n.Operand(i).(*MDNode); return node }

// StringAt returns operand i if it is a string.
func (n *MDNode) StringAt(i int) string {
	if s, ok := n.Operand(i).(*MDString); ok {
		return s.text
	}
	return ""
}

// ConstantAt returns operand i if it is a constant.
func (n *MDNode) ConstantAt(i int) Constant {
	if ref, ok := n.Operand(i).(*MDValue); ok {
		c, _ := ref.value.(Constant)
		return c
	}
	return nil
}

// IntAt returns operand i if it is an [MDInt], or the low 64 bits of it if it is an integer constant.
func (n *MDNode) IntAt(i int) uint64 {
	if number, ok := n.Operand(i).(*MDInt); ok {
		return number.bits
	}
	if c, ok := n.ConstantAt(i).(*ConstInt); ok {
		return c.value.Uint64()
	}
	return 0
}

// Intervals returns the pairs of bounds in a node that the verifier has accepted as a !range.
func (n *MDNode) Intervals() (list []Interval) {
	for i := 0; i+1 < n.NumOperands(); i += 2 {
		list = append(list, Interval{n.ConstantAt(i).(*ConstInt).value, n.ConstantAt(i + 1).(*ConstInt).value})
	}
	return list
}

// Ints returns [MDNode.IntAt] of every operand, such as the elements of a DIExpression.
func (n *MDNode) Ints() []uint64 {
	ints := make([]uint64, n.NumOperands())
	for i := range ints {
		ints[i] = n.IntAt(i)
	}
	return ints
}

// Field returns the index of a specialized node's field, as in n.NodeAt(n.Field("scope")), or -1.
func (n *MDNode) Field(name string) int {
	if n == nil {
		return -1
	}
	return n.kind.Field(name)
}

// ID returns a number for indexing side tables, unique in the node's context. It varies from run
// to run, so it must not decide an order in the output.
func (n *MDNode) ID() int { return int(n.serial) }
