package arith

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Lane is the input of one lane of a call.
type Lane struct {
	Args    []apint.Int
	Operand *ir.Type // of the first argument
	Result  *ir.Type
}

func (l Lane) float(i int) apfloat.Float { return apfloat.FromBits(l.Operand.Format(), l.Args[i]) }

// Result is the output of one lane of a call.
type Result struct {
	Value, Second apint.Int // Second is field 1 of a struct
	Poison        bool
	Approximate   bool // another library may round the value differently
	Open          bool // other values would be right too, so this one must not be relied on
	Error         bool // C's function of that name would report a domain or range error
}

// Kernel computes a function that works lane by lane, and is poison where an argument is.
type Kernel func(Lane) Result

// Intrinsic returns the kernel of an intrinsic, or nil.
func Intrinsic(id intrinsic.ID) Kernel {
	families := [...]func(intrinsic.ID) Kernel{
		pairKernel, bitKernel, exactFloatKernel, splitFloatKernel, mathKernel, graphicsKernel,
	}
	for _, family := range families {
		if kernel := family(id); kernel != nil {
			return kernel
		}
	}
	return nil
}

// Reduction returns the kernel that combines two lanes of a vector reduction, or nil.
// A reduction with two arguments starts from its first.
func Reduction(id intrinsic.ID) Kernel {
	switch id {
	case intrinsic.VectorReduceAdd:
		return ints(apint.Int.Add)
	case intrinsic.VectorReduceMul:
		return ints(apint.Int.Mul)
	case intrinsic.VectorReduceAnd:
		return ints(apint.Int.And)
	case intrinsic.VectorReduceOr:
		return ints(apint.Int.Or)
	case intrinsic.VectorReduceXor:
		return ints(apint.Int.Xor)
	case intrinsic.VectorReduceSMin:
		return ints(apint.Int.SMin)
	case intrinsic.VectorReduceSMax:
		return ints(apint.Int.SMax)
	case intrinsic.VectorReduceUMin:
		return ints(apint.Int.UMin)
	case intrinsic.VectorReduceUMax:
		return ints(apint.Int.UMax)
	case intrinsic.VectorReduceFAdd:
		return floats(apfloat.Float.Add)
	case intrinsic.VectorReduceFMul:
		return floats(apfloat.Float.Mul)
	case intrinsic.VectorReduceFMin:
		return floats(apfloat.Float.MinNum)
	case intrinsic.VectorReduceFMax:
		return floats(apfloat.Float.MaxNum)
	case intrinsic.VectorReduceFMinimum:
		return floats(apfloat.Float.Minimum)
	case intrinsic.VectorReduceFMaximum:
		return floats(apfloat.Float.Maximum)
	}
	return nil
}
