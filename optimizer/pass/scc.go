package pass

import (
	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
)

// SCCUnit is the functions that an [SCC] pass works on.
type SCCUnit struct {
	*Run
	// Functions are definitions that can all reach each other by direct calls.
	Functions []*ir.Function
	// References is up to date when the pass starts. Afterwards the pass manager reads Functions and their callers
	// again; the pass calls Update on any other function that it edits.
	References *callgraph.References
	// Retired are the functions that leave the module when the walk ends.
	Retired []ir.Global
	// Revisited are the functions that the walk takes next.
	Revisited []*ir.Function
}

// Revisit has the walk run its whole pipeline on a function that the pass has made, or made anew, before it goes on
// to any caller. The pass must bound how often it asks.
func (u *SCCUnit) Revisit(f *ir.Function) { u.Revisited = append(u.Revisited, f) }

// Retire deletes a function that nothing refers to.
func (u *SCCUnit) Retire(f *ir.Function) {
	f.MakeDeclaration() // The module stays valid until f leaves it.
	u.References.Update(f)
	u.Retired = append(u.Retired, f)
}
