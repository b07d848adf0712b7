package bitcode

import (
	"math"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
)

// lowered returns what is written for a constant that has no record of its own, and any other value as it is.
func lowered(v ir.Value) ir.Value {
	t := v.Type()
	switch c := v.(type) {
	case *ir.BlockAddress:
		if c.Block().Erased() {
			return ir.NewExpr(ir.Expr{Op: ir.OpIntToPtr, Type: t, Operands: []ir.Constant{t.Context().I32(1)}})
		}
	case *ir.ConstSplat:
		if t.IsScalable() && !isNumber(c.Elem()) {
			operands := []ir.Constant{ir.Poison(t), c.Elem(), t.Context().I64(0)}
			inFirstLane := ir.NewExpr(ir.Expr{Op: ir.OpInsertElement, Type: t, Operands: operands})
			operands = []ir.Constant{inFirstLane, ir.Poison(t)}
			return ir.NewExpr(ir.Expr{Op: ir.OpShuffleVector, Type: t, Operands: operands, Mask: []int{0}})
		}
	}
	return v
}

func isNumber(c ir.Constant) bool {
	switch c.(type) {
	case *ir.ConstInt, *ir.ConstFloat:
		return true
	}
	return false
}

// elementsByID returns the elements of an aggregate or a fixed splat, or nil if its record holds their bits instead.
func elementsByID(c ir.Constant) []ir.Constant {
	t, elems := c.Type(), ir.Parts(c)
	allNumbers := !slices.ContainsFunc(elems, func(elem ir.Constant) bool { return !isNumber(elem) })
	switch _, isSplat := c.(*ir.ConstSplat); {
	case allNumbers && (isSplat || !t.IsStruct() && isDataElement(t.Elem())):
		return nil
	case isSplat:
		return slices.Repeat(elems, t.Len())
	}
	return elems
}

// maskConstant returns the mask of a shuffle with a result of type t, as the operand that it is in the file.
func maskConstant(t *ir.Type, mask []int) ir.Constant {
	i32 := t.Context().Int(32)
	lanes := make([]ir.Constant, 0, 16)
	for _, lane := range mask {
		if lane == ir.PoisonLane {
			lanes = append(lanes, ir.Poison(i32))
		} else {
			lanes = append(lanes, ir.Int(i32, int64(lane)))
		}
	}
	if t.IsScalable() {
		return ir.Splat(t.WithScalar(i32), lanes[0])
	}
	return ir.Aggregate(t.WithScalar(i32), lanes...)
}

func (w *writer) writeConstants() {
	w.Enter(blockConstants, abbrevWidth)
	byteString := w.defineText(literal(constString))
	var current *ir.Type
	for _, v := range w.values.all[w.numGlobals:] {
		if v.Type() != current {
			current = v.Type()
			w.Record(constSetType, w.types.id(current))
		}
		if c, ok := v.(*ir.ConstBytes); ok {
			w.Abbreviated(byteString, c.Data(), constString)
		} else {
			w.emit(w.addConstantRecord(lowered(v)))
		}
	}
	w.Exit()
}

// addConstantRecord adds the operands of a constant, and returns its code.
func (w *writer) addConstantRecord(v ir.Value) uint64 {
	switch c := v.(type) {
	case *ir.ConstZero:
		return constZero
	case *ir.ConstUndef:
		return constUndef
	case *ir.ConstPoison:
		return constPoison
	case *ir.ConstInt:
		if c.Value().Width() > 64 {
			w.addWords(c.Value())
			return constWideInt
		}
		w.add(encodeSigned(c.Value().Int64()))
		return constInt
	case *ir.ConstFloat:
		w.addFloat(c.Value())
		return constFloat
	case *ir.BlockAddress:
		w.addTyped(c.Block().Func())
		w.add(w.addressed[c.Block()])
		return constBlockAddress
	case *ir.InlineAsm:
		w.addInlineAsm(c.Spec())
		return constInlineAsm
	case *ir.ConstExpr:
		return w.addExprRecord(c.Expr())
	}
	return w.addElements(v.(ir.Constant))
}

func (w *writer) addFloat(x apfloat.Float) {
	switch raw := x.Bits(); {
	case x.Format() == apfloat.X87:
		w.add(raw.LShr(16).Uint64(), raw.Uint64()&math.MaxUint16)
	case raw.Width() > 64:
		w.add(raw.Uint64(), raw.LShr(64).Uint64())
	default:
		w.add(raw.Uint64())
	}
}

func (w *writer) addElements(c ir.Constant) uint64 {
	if elems := elementsByID(c); elems != nil {
		w.addIDs(elems...)
		return constAggregate
	}
	if splat, ok := c.(*ir.ConstSplat); ok { // A number of a vector type is a splat.
		return w.addConstantRecord(splat.Elem())
	}
	for _, elem := range ir.Parts(c) {
		if n, ok := elem.(*ir.ConstInt); ok {
			w.add(n.Value().Uint64())
		} else {
			w.addFloat(elem.(*ir.ConstFloat).Value())
		}
	}
	return constData
}

func (w *writer) addInlineAsm(spec ir.AsmSpec) {
	flags := bit(spec.SideEffects)*asmSideEffects | bit(spec.AlignStack)*asmAlignStack |
		bit(spec.IntelDialect)*asmIntelDialect | bit(spec.Unwind)*asmUnwind
	w.add(w.types.id(spec.Signature), flags, uint64(len(spec.Text)))
	w.addText(spec.Text)
	w.add(uint64(len(spec.Constraints)))
	w.addText(spec.Constraints)
}

func (w *writer) addIDs(constants ...ir.Constant) {
	for _, c := range constants {
		w.add(w.values.id(c))
	}
}

func (w *writer) addTyped(constants ...ir.Constant) {
	for _, c := range constants {
		w.add(w.types.id(c.Type()), w.values.id(c))
	}
}

func (w *writer) addExprRecord(e ir.Expr) uint64 {
	switch e.Op {
	case ir.OpGEP:
		code := uint64(constGEP)
		w.add(w.types.id(e.SourceType), encodeFlags(e.Op, e.Flags))
		if e.InRange != nil {
			code = constRangeGEP
			w.add(uint64(e.InRange.Lower.Width()))
			w.addRange(*e.InRange)
		}
		w.addTyped(e.Operands...)
		return code
	case ir.OpExtractElement:
		w.addTyped(e.Operands...)
		return constExtractElement
	case ir.OpInsertElement:
		w.addIDs(e.Operands[:2]...)
		w.addTyped(e.Operands[2])
		return constInsertElement
	case ir.OpShuffleVector:
		w.add(w.types.id(e.Operands[0].Type()))
		w.addIDs(e.Operands[0], e.Operands[1], maskConstant(e.Type, e.Mask))
		return constResizingShuffle
	case ir.OpDSOLocalEquivalent:
		w.addTyped(e.Operands...)
		return constDSOLocalEquivalent
	case ir.OpNoCFI:
		w.addTyped(e.Operands...)
		return constNoCFI
	case ir.OpPtrAuth:
		w.addIDs(e.Operands...)
		return constPtrAuth
	}
	w.add(operationCode(e.Op))
	if e.Op.IsCast() {
		w.addTyped(e.Operands...)
		return constCast
	}
	w.addIDs(e.Operands...)
	w.add(encodeFlags(e.Op, e.Flags))
	return constBinary
}
