package pass

import "github.com/lithe/lithe/ir"

// SCCUnit is the functions that an [SCC] pass works on.
type SCCUnit struct {
	*Run
	// Functions are definitions that can all reach each other by direct calls.
	Functions []*ir.Function
	// Uses knows who refers to each function. It counts a pass's edits once the pass has called Update on the edited function.
	Uses FunctionUses
}

// FunctionUses is the pass manager's index of references to functions.
type FunctionUses interface {
	// Count returns the number of references to f, from code and from other globals.
	Count(f *ir.Function) int
	// Referrers returns the definitions whose code mentions f, in module order.
	Referrers(f *ir.Function) []*ir.Function
	// Update reads f's body again.
	Update(f *ir.Function)
}

// Retire deletes the body of a function that nothing refers to. The function leaves the module when the walk ends.
func (u *SCCUnit) Retire(f *ir.Function) {
	f.DeleteBody()
	u.Uses.Update(f)
}
