package pass

import "github.com/lithe/lithe/ir"

// RemarkKind says whether a remark is about a change that was made.
type RemarkKind uint8

// The kinds, in the order of -pass-remarks, -pass-remarks-missed and -pass-remarks-analysis.
const (
	// Passed reports a change.
	Passed RemarkKind = iota
	// Missed reports a change that was considered and not made.
	Missed
	// Analysis gives a fact that explains a decision.
	Analysis
)

// Remark tells the user what a pass has done at a place, or why it has not.
type Remark struct {
	Kind RemarkKind
	// Name is a word for this sort of remark, such as "Inlined". It is LLVM's where that has one. -stats counts by it.
	Name string
	// At is the instruction that the remark is about. It must still be in its function.
	At *ir.Instr
	// Text has a {Key} in the place of each of the Values, as in "'{Callee}' inlined into '{Caller}'".
	Text   string
	Values []string
}

// WantsRemarks reports whether anyone listens. A pass asks before it spends time on the values of a remark.
func (r *Run) WantsRemarks() bool { return r.Listener != nil }

// Remark passes a remark on, if anyone listens. Whether anyone does must not change what the pass does to the IR.
func (r *Run) Remark(kind RemarkKind, at *ir.Instr, name, text string, values ...string) {
	if r.Listener != nil {
		r.Listener(Remark{kind, name, at, text, append([]string(nil), values...)})
	}
}
