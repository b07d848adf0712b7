package edit

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// The DWARF operations that salvaging writes or must step over.
const (
	dwarfDeref      = 0x06
	dwarfConstU     = 0x10
	dwarfConstS     = 0x11
	dwarfAnd        = 0x1a // From here to dwarfXor, operations work on the stack alone, except dwarfPlusUConst.
	dwarfDiv        = 0x1b
	dwarfMinus      = 0x1c
	dwarfMod        = 0x1d
	dwarfMul        = 0x1e
	dwarfOr         = 0x21
	dwarfPlusUConst = 0x23
	dwarfShl        = 0x24
	dwarfShr        = 0x25
	dwarfShra       = 0x26
	dwarfXor        = 0x27
	dwarfDerefSize  = 0x94
	dwarfStackValue = 0x9f
	dwarfFragment   = 0x1000
	dwarfConvert    = 0x1001
)

// The encodings that dwarfConvert takes.
const (
	dwarfSigned   = 0x05
	dwarfUnsigned = 0x08
)

// longestSalvaging bounds the expression that a long chain of erased instructions builds up.
const longestSalvaging = 128

// SalvageDebugInfo rewrites the debug records of an instruction that is about to go in terms of its first operand.
// Those that it cannot rewrite become poison when the instruction is erased.
func SalvageDebugInfo(in *ir.Instr) {
	records := ir.RecordsOf(in)
	if len(records) == 0 {
		return
	}
	steps, ok := dwarfSteps(in)
	if !ok {
		return
	}
	for _, r := range records {
		if computeFirst(r, in, steps) {
			r.SetLocation(ir.MDValueOf(in.Operand(0)))
		}
	}
}

// InvertCompare gives a comparison the opposite result, in place. Its debug records go on describing the old one; the
// caller adapts its users.
func InvertCompare(compare *ir.Instr) {
	compare.SetPredicate(compare.Predicate().Inverse())
	negation, _ := binarySteps(ir.OpXor, 1)
	for _, r := range slices.Clone(ir.RecordsOf(compare)) {
		if compare.Type().IsVector() || !computeFirst(r, compare, negation) {
			r.MapValues(Mapping{compare: ir.Poison(compare.Type())}.Value)
		}
	}
}

// computeFirst puts some operations at the start of the expression of a record whose location is in, and reports
// whether it could.
func computeFirst(r *ir.DebugRecord, in *ir.Instr, steps []uint64) bool {
	location, single := r.Location().(*ir.MDValue)
	elements := r.Expression.Ints()
	body, fragment, plain := splitExpression(elements)
	if !single || location.Value() != ir.Value(in) || !plain || len(elements) > longestSalvaging {
		return false
	}
	body = slices.Concat(steps, body)
	if r.Kind != ir.RecordDeclare && len(steps) > 0 && !isStackValue(elements) {
		body = append(body, dwarfStackValue)
	}
	r.Expression = newExpression(in.Context(), append(body, fragment...))
	return true
}

// dwarfSteps returns the operations that compute in from its first operand.
func dwarfSteps(in *ir.Instr) ([]uint64, bool) {
	if in.Type().IsVector() {
		return nil, false
	}
	switch op := in.Op(); {
	case op == ir.OpGEP:
		offset, ok := in.Layout().GEPOffset(in)
		return offsetSteps(offset.Int64()), ok && offset.FitsInt64()
	case op == ir.OpZExt || op == ir.OpSExt || op == ir.OpTrunc:
		encoding := uint64(dwarfUnsigned)
		if op == ir.OpSExt {
			encoding = dwarfSigned
		}
		from, to := uint64(in.Operand(0).Type().Bits()), uint64(in.Type().Bits())
		return []uint64{dwarfConvert, from, encoding, dwarfConvert, to, encoding}, true
	case op == ir.OpBitCast || op == ir.OpPtrToInt || op == ir.OpIntToPtr:
		return nil, in.Layout().SizeInBits(in.Type()) == in.Layout().SizeInBits(in.Operand(0).Type())
	case op.IsBinary():
		if c, ok := in.Operand(1).(*ir.ConstInt); ok && c.Value().Width() <= 64 {
			return binarySteps(op, c.Value().Int64())
		}
	}
	return nil, false
}

func binarySteps(op ir.Opcode, c int64) ([]uint64, bool) {
	switch op {
	case ir.OpAdd:
		return offsetSteps(c), true
	case ir.OpSub:
		return offsetSteps(-c), true
	}
	dwarf := [ir.NumOpcodes]uint8{
		ir.OpMul: dwarfMul, ir.OpSDiv: dwarfDiv, ir.OpSRem: dwarfMod,
		ir.OpOr: dwarfOr, ir.OpAnd: dwarfAnd, ir.OpXor: dwarfXor,
		ir.OpShl: dwarfShl, ir.OpLShr: dwarfShr, ir.OpAShr: dwarfShra,
	}[op]
	return []uint64{dwarfConstU, uint64(c), uint64(dwarf)}, dwarf != 0
}

func offsetSteps(offset int64) []uint64 {
	switch {
	case offset > 0:
		return []uint64{dwarfPlusUConst, uint64(offset)}
	case offset < 0:
		return []uint64{dwarfConstU, uint64(-offset), dwarfMinus}
	}
	return nil
}

func newExpression(c *ir.Context, elements []uint64) *ir.MDNode {
	operands := make([]ir.Metadata, len(elements))
	for i, element := range elements {
		operands[i] = c.MDInt(element)
	}
	return c.Node(ir.DIExpression, operands...)
}

// splitExpression takes a trailing fragment off an expression. It is plain if all its operations are of the kinds that
// salvaging writes.
func splitExpression(elements []uint64) (body, fragment []uint64, plain bool) {
	for i := 0; i < len(elements); i++ {
		switch op := elements[i]; {
		case op == dwarfFragment:
			return elements[:i], elements[i:], len(elements) == i+3
		case op == dwarfConvert:
			i += 2
		case op == dwarfConstU || op == dwarfConstS || op == dwarfPlusUConst || op == dwarfDerefSize:
			i++
		case op != dwarfDeref && op != dwarfStackValue && (op < dwarfAnd || op > dwarfXor):
			return nil, nil, false
		}
	}
	return elements, nil, true
}

func isStackValue(elements []uint64) bool {
	body, _, _ := splitExpression(elements)
	if len(body) == 0 || body[len(body)-1] != dwarfStackValue {
		return false
	}
	// The last element may be an operand that only looks like the operation: then a fragment after the rest would be
	// swallowed.
	_, fragment, _ := splitExpression(append(slices.Clone(body[:len(body)-1]), dwarfFragment, 0, 0))
	return fragment != nil
}

// Fragment returns the bits of its variable that a record describes; ok is false if that is the whole variable.
func Fragment(r *ir.DebugRecord) (offset, size uint64, ok bool) {
	if _, fragment, plain := splitExpression(r.Expression.Ints()); plain && fragment != nil {
		return fragment[1], fragment[2], true
	}
	return 0, 0, false
}

// fragmentExpression returns the expression that says no more than which bits of a variable are meant.
func fragmentExpression(c *ir.Context, offset, size uint64) *ir.MDNode {
	return newExpression(c, []uint64{dwarfFragment, offset, size})
}

// MergedLoc returns the debug location for an instruction that stands for two: line 0 of a's scope, unless they agree.
func MergedLoc(c *ir.Context, a, b *ir.MDNode) *ir.MDNode {
	if a == b {
		return a
	}
	if a == nil || b == nil {
		return nil
	}
	return LineZero(c, a)
}

// LineZero returns the location that has loc's scope and belongs to no line.
func LineZero(c *ir.Context, loc *ir.MDNode) *ir.MDNode {
	if loc == nil || loc.Kind() != ir.DILocation {
		return loc
	}
	return LineZeroIn(c, loc.Operand(loc.Field("scope")), loc.Operand(loc.Field("inlinedAt")))
}

// LineZeroIn returns the location with no line in a scope. inlinedAt may be nil.
func LineZeroIn(c *ir.Context, scope, inlinedAt ir.Metadata) *ir.MDNode {
	operands := make([]ir.Metadata, ir.DILocation.NumFields())
	operands[ir.DILocation.Field("scope")], operands[ir.DILocation.Field("inlinedAt")] = scope, inlinedAt
	return c.Node(ir.DILocation, operands...)
}

// DropLoc forgets the line of an instruction that has moved to another block. A call keeps its scope, which inlining
// needs.
func DropLoc(in *ir.Instr) {
	if in.IsCall() {
		in.SetLoc(LineZero(in.Context(), in.Loc()))
	} else {
		in.SetLoc(nil)
	}
}
