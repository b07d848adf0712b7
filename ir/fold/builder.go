package fold

import "github.com/lithe/lithe/ir"

// Before is [ir.Before] with a builder that folds operations on constants instead of making them.
func Before(in *ir.Instr) *ir.Builder {
	b := ir.Before(in)
	b.Fold = Value
	return b
}
