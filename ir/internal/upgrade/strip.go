package upgrade

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

// IsDebugName reports whether named metadata of that name is debug information.
func IsDebugName(name string) bool {
	return strings.HasPrefix(name, "llvm.dbg.") || name == "llvm.gcov"
}

// StripDebugInfo removes all debug information, and reports whether there was any.
func StripDebugInfo(m *ir.Module) bool {
	named := slices.DeleteFunc(slices.Clone(m.NamedMetadata()), func(n ir.NamedMetadata) bool {
		return IsDebugName(n.Name)
	})
	s := stripper{ctx: m.Context(), changed: len(named) != len(m.NamedMetadata()), loops: map[*ir.MDNode]*ir.MDNode{}}
	m.SetNamedMetadata(named)
	for _, v := range m.Variables() {
		s.stripSymbol(v.Sym())
	}
	for _, f := range m.Functions() {
		s.stripSymbol(f.Sym())
		for in := range f.Instrs {
			s.stripInstr(in)
		}
	}
	return s.changed
}

type stripper struct {
	ctx     *ir.Context
	changed bool
	loops   map[*ir.MDNode]*ir.MDNode // what each node of a loop's metadata becomes
}

func (s *stripper) stripSymbol(sym *ir.Symbol) {
	if sym.Metadata(ir.MDDbg) != nil {
		sym.SetMetadata(ir.MDDbg, nil)
		s.changed = true
	}
}

func (s *stripper) stripInstr(in *ir.Instr) {
	s.changed = s.changed || in.Loc() != nil
	in.SetLoc(nil)
	for _, record := range in.DebugRecords() {
		record.Erase()
	}
	for _, a := range in.Attachments() {
		switch {
		case a.Kind == ir.MDLoop:
			in.SetMetadata(a.Kind, s.withoutLocations(a.Node))
		case a.Kind == ir.MDAssignID, s.ctx.AttachmentName(a.Kind) == "heapallocsite":
			in.SetMetadata(a.Kind, nil)
		}
	}
}

// withoutLocations returns a loop's metadata without its source locations, or nil if it held nothing else.
func (s *stripper) withoutLocations(n *ir.MDNode) *ir.MDNode {
	if n.Kind() == ir.DILocation {
		return nil
	}
	if done, ok := s.loops[n]; ok || n.Kind() != ir.MDTuple {
		if ok {
			return done
		}
		return n
	}
	s.loops[n] = n
	var kept []ir.Metadata
	for _, operand := range n.Operands() {
		if child, ok := operand.(*ir.MDNode); !ok {
			kept = append(kept, operand)
		} else if child = s.withoutLocations(child); child != nil {
			kept = append(kept, child)
		}
	}
	switch isLoop := n.NodeAt(0) == n; {
	case slices.Equal(kept, n.Operands()):
	case len(kept) == 0 || isLoop && len(kept) == 1:
		s.loops[n] = nil
	case isLoop:
		s.loops[n] = s.ctx.DistinctNode(ir.MDTuple, kept...)
		s.loops[n].SetOperand(0, s.loops[n])
	default:
		s.loops[n] = s.ctx.Tuple(kept...)
	}
	return s.loops[n]
}
