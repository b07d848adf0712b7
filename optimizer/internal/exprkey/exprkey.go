// Package exprkey is the hashing of value numbering: it turns an operation on numbered values into a map key, so that
// equal computations can be found. x + y and y + x get one key, and so do x < y and y > x.
package exprkey

import (
	"encoding/binary"
	"hash/maphash"
	"slices"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/ir"
)

// Number stands for a value. Zero is no value.
type Number uint32

// Key is an operation and its operands, in a canonical order. It leaves out flags, attributes and metadata.
// It has no padding and no strings, so that it compares as one run of bytes.
type Key struct {
	result, source *ir.Type
	first          [3]Number
	rest           uint32 // the other operands, interned
	immediates     uint32 // interned
	op             ir.Opcode
	predicate      ir.Predicate
	commutes       bool
	count          uint8 // of first
}

var seed = maphash.MakeSeed()

// Hash leaves out the result's type where the other parts fix it.
func (k Key) Hash() uint64 {
	const odd = 0xbf58476d1ce4e5b9
	h := (uint64(k.first[0])<<32|uint64(k.first[1]))*odd + uint64(k.first[2])<<32 + uint64(k.rest)
	h = (h^h>>32)*odd + uint64(k.immediates)<<16 + uint64(k.op)<<8 + uint64(k.predicate)
	if k.op.IsCast() {
		return h + maphash.Comparable(seed, k.result)
	}
	if k.source != nil {
		return h + maphash.Comparable(seed, k.source)
	}
	return h
}

// Table interns the parts of keys that vary in length. The zero Table is ready for use.
type Table struct {
	ids     map[string]uint32
	texts   []string
	scratch []byte
}

func (t *Table) intern() uint32 {
	id, ok := t.ids[string(t.scratch)]
	if !ok {
		if t.ids == nil {
			t.ids = map[string]uint32{}
		}
		text := string(t.scratch)
		t.texts = append(t.texts, text)
		id = uint32(len(t.texts))
		t.ids[text] = id
	}
	t.scratch = t.scratch[:0]
	return id
}

func (t *Table) put(n uint32) { t.scratch = binary.LittleEndian.AppendUint32(t.scratch, n) }

// Of returns the key of an instruction whose operands have these numbers.
func (t *Table) Of(in *ir.Instr, operands []Number) Key {
	k := Key{result: in.Type(), op: in.Op(), commutes: in.IsCommutative() || in.Op().IsCompare()}
	switch in.Op() {
	case ir.OpICmp, ir.OpFCmp:
		k.predicate = in.Predicate()
	case ir.OpGEP:
		k.source = in.SourceType()
	case ir.OpShuffleVector:
		for _, lane := range in.Mask() {
			t.put(uint32(lane))
		}
	case ir.OpExtractValue, ir.OpInsertValue:
		for _, i := range in.Indices() {
			t.put(uint32(i))
		}
	case ir.OpCall:
		k.source = in.Signature()
		if in.CallConv() != ir.CallConvC {
			t.put(uint32(in.CallConv()))
		}
		for _, bundle := range in.Bundles() {
			t.put(uint32(len(bundle.Inputs)))
			t.scratch = append(t.scratch, bundle.Tag...)
		}
	}
	if len(t.scratch) > 0 {
		k.immediates = t.intern()
	}
	return t.With(k, operands)
}

// Operation returns the key of an operation that has no other parts than its operands.
func (t *Table) Operation(op ir.Opcode, result *ir.Type, operands ...Number) Key {
	return t.With(Key{result: result, op: op, commutes: op.IsCommutative()}, operands)
}

// Offset returns the key of an address that lies a number of bytes from a base.
func Offset(result *ir.Type, base Number, bytes int64) Key {
	return Key{result: result, op: ir.OpGEP, first: [3]Number{base, Number(bytes), Number(bytes >> 32)}, count: 1}
}

// Comparison returns the key of "x p y", or of an operation that chooses among further operands by it.
func (t *Table) Comparison(op ir.Opcode, p ir.Predicate, result *ir.Type, operands ...Number) Key {
	return t.With(Key{result: result, op: op, predicate: p, commutes: true}, operands)
}

// With returns k with other operands.
func (t *Table) With(k Key, operands []Number) Key {
	k.first, k.count, k.rest = [3]Number{}, uint8(min(len(operands), len(k.first))), 0
	for i, n := range operands {
		if i < len(k.first) {
			k.first[i] = n
		} else {
			t.put(uint32(n))
		}
	}
	if len(t.scratch) > 0 {
		k.rest = t.intern()
	}
	x, y := k.first[0], k.first[1]
	if outOfOrder := x > y || x == y && k.predicate.Swapped() < k.predicate; k.commutes && outOfOrder {
		k.first[0], k.first[1], k.predicate = y, x, k.predicate.Swapped()
	}
	return k
}

// Operands returns the operands of k in a new slice.
func (t *Table) Operands(k Key) []Number {
	operands := slices.Clone(k.first[:k.count])
	if k.rest != 0 {
		for rest := []byte(t.texts[k.rest-1]); len(rest) > 0; rest = rest[4:] {
			operands = append(operands, Number(binary.LittleEndian.Uint32(rest)))
		}
	}
	return operands
}

// IsPure reports whether an instruction's result depends on its operands alone, wherever it runs.
func IsPure(in *ir.Instr) bool {
	switch op := in.Op(); op {
	case ir.OpFNeg, ir.OpGEP, ir.OpICmp, ir.OpFCmp, ir.OpSelect, ir.OpFreeze, ir.OpExtractElement, ir.OpInsertElement,
		ir.OpShuffleVector, ir.OpExtractValue, ir.OpInsertValue:
		return !alias.DependsOnThread(in)
	case ir.OpCall:
		return IsRepeatable(in) && !in.MayAccessMemory() && !in.IsConvergent()
	default:
		return (op.IsBinary() || op.IsCast()) && !alias.DependsOnThread(in)
	}
}

// IsRepeatable reports whether a call gives the same result again if memory and the set of active lanes have not
// changed.
func IsRepeatable(call *ir.Instr) bool {
	switch {
	case !call.Is(ir.OpCall) || call.MayWriteMemory():
		return false
	case call.Type().IsToken() || call.TailKind() == ir.MustTail:
		return false // These are tied to their places.
	case !call.MayReadMemory() && alias.CopiesArgs(call):
		return false // Passing byval reads memory, although the callee does not.
	}
	return !alias.DependsOnThread(call)
}
