package libcalls

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/intrinsic"
)

// A back end turns frem and most math intrinsics into calls of the library. So a pass must not add one to the very
// function that it would call: a floorf that is written as (float)floor(x) would never return.

// ImplementsIntrinsic reports whether f is the function that a call of id on values of type t may be lowered to.
func ImplementsIntrinsic(f *ir.Function, id intrinsic.ID, t *ir.Type) bool {
	switch id {
	case intrinsic.Fabs, intrinsic.CopySign:
		return false // These become operations on the sign bit.
	case intrinsic.MinNum:
		return implementsMath(f, "fmin", t)
	case intrinsic.MaxNum:
		return implementsMath(f, "fmax", t)
	}
	return implementsMath(f, strings.TrimPrefix(id.String(), intrinsic.Prefix), t)
}

// ImplementsFRem reports whether f is the function that an frem of type t may be lowered to.
func ImplementsFRem(f *ir.Function, t *ir.Type) bool { return implementsMath(f, "fmod", t) }

// implementsMath reports whether f is the form for t of the math function whose double form has that name.
func implementsMath(f *ir.Function, name string, t *ir.Type) bool {
	suffix, isOfFamily := strings.CutPrefix(f.Name(), name)
	switch t = t.Scalar(); {
	case !isOfFamily || !t.IsFloat():
		return false
	case t.Format() == apfloat.Double:
		return suffix == ""
	case t.Bits() <= apfloat.Single.Bits():
		return suffix == "f" // Narrower formats are computed in single precision.
	}
	return suffix == "l"
}
