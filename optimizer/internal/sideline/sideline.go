// Package sideline simplifies instructions for the passes that have another job, at a fraction of the full cost.
package sideline

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/simplify"
	"github.com/lithe/lithe/ir"
)

// exhaustion is a function's count of edits when a pass last tried all of its instructions.
type exhaustion struct{ edits uint64 }

// NoteExhausted records that every instruction of f has just been tried.
func NoteExhausted(f *ir.Function) { ir.Notes[exhaustion](f).edits = f.Edits() }

// Simplify is [simplify.Instruction], until [NoteExhausted] is called. From then on it looks only at what has
// changed since, and only at the nearest instructions.
func Simplify(in *ir.Instr) ir.Value {
	switch since := ir.Notes[exhaustion](in.Func()).edits; {
	case since == 0:
		return simplify.Instruction(in)
	case IsDisturbed(in, since):
		return simplify.With(facts.At(in).Shallow()).Instr(in)
	}
	return nil
}

// IsDisturbed reports whether in or one of its operands has been edited since [ir.Function.Edits] gave that count.
func IsDisturbed(in *ir.Instr, since uint64) bool {
	for i := range in.NumOperands() {
		if operand, ok := in.Operand(i).(*ir.Instr); ok && operand.EditedSince(since) {
			return true
		}
	}
	return in.EditedSince(since)
}
