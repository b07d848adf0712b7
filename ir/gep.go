package ir

import "github.com/lithe/lithe/ir/apint"

// GEPStep is what one index of a getelementptr adds to the address: Offset, plus Index times Stride bytes.
type GEPStep struct {
	Operand  int // the position of Index
	Index    Value
	Stride   int64 // 0 for a field of a struct
	Offset   int64 // of a field of a struct
	Scalable bool  // the step is multiplied by vscale
	Struct   *Type // the struct that is indexed, or nil
	Result   *Type // the type that the step arrives at
}

// GEPSteps returns a loop over the steps of a getelementptr instruction or expression.
func (d *DataLayout) GEPSteps(gep Operator) func(yield func(GEPStep) bool) {
	return func(yield func(GEPStep) bool) {
		t := gep.SourceType()
		for i, n := 1, gep.NumOperands(); i < n; i++ {
			step := d.gepStep(t, i, gep.Operand(i))
			if t = step.Result; !yield(step) {
				return
			}
		}
	}
}

func (d *DataLayout) gepStep(t *Type, operand int, index Value) GEPStep {
	step := GEPStep{Operand: operand, Index: index, Result: t}
	switch {
	case operand == 1:
		step.Stride, step.Scalable = d.AllocSize(t), t.IsScalable()
	case t.IsStruct():
		field, _ := scalarIndex(index)
		i := int(field.Uint64())
		step.Struct, step.Result, step.Offset, step.Scalable = t, t.fields[i], d.FieldOffset(t, i), t.IsScalable()
	case t.IsVector():
		step.Result, step.Stride = t.elem, d.StoreSize(t.elem)
	default:
		step.Result, step.Stride, step.Scalable = t.elem, d.AllocSize(t.elem), t.elem.IsScalable()
	}
	return step
}

func scalarIndex(index Value) (apint.Int, bool) {
	if c, ok := index.(Constant); ok && c.Type().IsVector() {
		index = SplatValue(c)
	}
	if c, ok := index.(*ConstInt); ok {
		return c.value, true
	}
	return apint.Int{}, false
}

// GEPOffset returns the offset in bytes, in the index width, of a getelementptr whose indices are all constant.
func (d *DataLayout) GEPOffset(gep Operator) (apint.Int, bool) {
	width := d.IndexBits(gep.Type().AddrSpace())
	offset := apint.Zero(width)
	for step := range d.GEPSteps(gep) {
		index, ok := scalarIndex(step.Index)
		if !ok || step.Scalable && !index.IsZero() {
			return offset, false
		}
		offset = offset.Add(index.SExtOrTrunc(width).Mul(apint.NewSigned(width, step.Stride))).
			Add(apint.NewSigned(width, step.Offset))
	}
	return offset, true
}

// GEPType returns the type of a getelementptr: a vector of pointers if any operand is a vector.
func GEPType(ptr Value, indices []Value) *Type {
	for _, index := range indices {
		if index.Type().IsVector() {
			return index.Type().WithScalar(ptr.Type().Scalar())
		}
	}
	return ptr.Type()
}
