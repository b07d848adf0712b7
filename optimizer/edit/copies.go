package edit

import "github.com/lithe/lithe/ir"

// MergeCopies gives each use of an instruction outside its block whichever reaches it: the instruction,
// or one of its copies, which are given by their blocks. Debug records there get that value if no new phi is needed for
// it. It returns how many blocks it had to look at, for a caller that bounds its work.
func MergeCopies(original *ir.Instr, copies map[*ir.Block]ir.Value) int {
	home := original.Block()
	var records []*ir.DebugRecord
	for _, r := range ir.RecordsOf(original) {
		if r.Owner() != nil && r.Owner().Block() != home {
			records = append(records, r)
		}
	}
	if len(copies) == 0 || records == nil && !original.IsUsedOutsideBlock() {
		return 0
	}
	variable := NewVariable(original.Type(), original.Name())
	variable.Define(home, original)
	for b, copied := range copies {
		variable.Define(b, copied)
	}
	variable.rewriteUsesOutside(original)
	for _, r := range records {
		b := r.Owner().Block()
		reaching := variable.atEnd[b]
		if reaching == nil || variable.defined[b] {
			reaching = variable.Initial
		}
		r.MapValues(Mapping{original: reaching}.Value)
	}
	return len(variable.atEnd) - len(variable.defined)
}
