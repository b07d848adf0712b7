package alias

import (
	"math/bits"

	"github.com/lithe/lithe/ir"
)

// Most questions are about fields of one object, or about two variables. These are answered here, at a fraction of the
// cost.

// splitField splits a pointer into a base and a small constant offset, as far as getelementptrs with one index go.
func (a *Analysis) splitField(ptr ir.Value) (base ir.Value, offset int64) {
	const maxIndex, maxStride = 1 << 30, 1 << 20
	for range maxLinks {
		gep, _ := ptr.(*ir.Instr)
		if !gep.Is(ir.OpGEP) || gep.NumOperands() != 2 {
			break
		}
		index, ok := gep.Operand(1).(*ir.ConstInt)
		if !ok || index.Value().Width() > 64 || gep.SourceType().IsScalable() {
			break
		}
		n, stride := index.Value().Int64(), a.layout.AllocSize(gep.SourceType())
		if n < -maxIndex || n > maxIndex || stride < 0 || stride > maxStride {
			break
		}
		ptr, offset = gep.Operand(0), offset+n*stride
	}
	return ptr, offset
}

// compareQuickly returns May where the full comparison is needed.
func (a *Analysis) compareQuickly(x, y Location, across bool) Result {
	p, offsetX := a.splitField(x.Ptr)
	q, offsetY := a.splitField(y.Ptr)
	if p != q {
		if isVariable(p) && isVariable(q) || isArgAndAlloca(p, q) || isArgAndAlloca(q, p) {
			return No
		}
		return May
	}
	sizeX, boundedX := x.Size.Max()
	sizeY, boundedY := y.Size.Max()
	distance := offsetX - offsetY
	hasSizes := boundedX && boundedY && sizeX > 0 && sizeY > 0
	mayBeNoObject := ir.IsConstant(p) && !isVariable(p) // Null and undef have their own rules.
	mayWrap := bits.Len64(uint64(max(distance, -distance))) >= a.layout.IndexBits(p.Type().AddrSpace())
	if !hasSizes || mayBeNoObject || mayWrap || !a.same(p, q, across) {
		return May
	}
	switch {
	case distance == 0:
		return Must
	case distance >= sizeY || -distance >= sizeX:
		return No
	}
	return Partial
}

// isVariable reports whether v is an alloca or a global variable.
func isVariable(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.Instr:
		return v.Is(ir.OpAlloca)
	case *ir.Variable:
		return true
	}
	return false
}

// isArgAndAlloca reports whether p was passed in before q existed.
func isArgAndAlloca(p, q ir.Value) bool { return isArg(p) && isVariable(q) && !ir.IsConstant(q) }

func isArg(v ir.Value) bool {
	_, ok := v.(*ir.Arg)
	return ok
}
