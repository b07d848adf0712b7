package simplify

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
)

// exhaustion is a function's count of edits when a pass last tried all of its instructions.
type exhaustion struct{ edits uint64 }

// NoteExhausted records that every instruction of f has just been tried.
func NoteExhausted(f *ir.Function) { ir.Notes[exhaustion](f).edits = f.Edits() }

// Sideline is [Instruction] for a pass that has another job. It looks only at the nearest instructions, and
// not at all at one that, with its operands, is as it was at [NoteExhausted].
func Sideline(in *ir.Instr) ir.Value {
	if !IsDisturbed(in, ir.Notes[exhaustion](in.Func()).edits) {
		return nil
	}
	return With(facts.At(in).Shallow()).Instr(in)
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
