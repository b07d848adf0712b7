package printer

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// structFinder lists the identified structs that a module uses, in the order in which LLVM defines them.
type structFinder struct {
	found     []*ir.Type
	types     map[*ir.Type]bool
	constants map[ir.Constant]bool
	attrLists map[*ir.AttrList]bool

	entersNodes bool   // Hardly any node mentions a struct, and the debug information is large.
	nodes       []bool // by ID
}

func newStructFinder() *structFinder {
	return &structFinder{
		types: map[*ir.Type]bool{}, constants: map[ir.Constant]bool{}, attrLists: map[*ir.AttrList]bool{},
	}
}

// findStructs searches the whole module, and numbers the structs that have no name.
func (p *Printer) findStructs() []*ir.Type {
	s := newStructFinder()
	s.entersNodes = true
	s.variablesAndAliases(p.module)
	for _, f := range p.module.Functions() {
		s.function(f)
	}
	for _, named := range p.module.NamedMetadata() {
		for _, n := range named.Nodes {
			s.metadata(n)
		}
	}
	// LLVM stops here, and prints text that it cannot read if only one of the other nodes mentions a struct.
	for _, n := range p.nodes {
		s.metadata(n)
	}
	p.numberStructs(s.found)
	return s.found
}

func (p *Printer) numberStructs(structs []*ir.Type) {
	p.structSlots = map[*ir.Type]int{}
	for _, t := range structs {
		if t.Name() == "" {
			p.structSlots[t] = len(p.structSlots)
		}
	}
}

// join adds what another finder has found in later text. One search of both would find the same, in the same order:
// a type that is known leads only to types that are known.
func (s *structFinder) join(later *structFinder) {
	for _, t := range later.found {
		if !s.types[t] {
			s.types[t], s.found = true, append(s.found, t)
		}
	}
}

func (s *structFinder) variablesAndAliases(m *ir.Module) {
	for _, g := range globalsInTextOrder(m) {
		switch g := g.(type) {
		case *ir.Variable:
			s.typ(g.ValueType())
			s.value(g.Init())
		case *ir.Alias:
			s.typ(g.ValueType())
			s.value(g.Target())
		}
	}
}

func (s *structFinder) function(f *ir.Function) {
	s.typ(f.Signature())
	s.attrs(f.Attrs())
	extras := f.Extras()
	s.value(extras.Personality)
	s.value(extras.Prefix)
	s.value(extras.Prologue)
	for b := f.Entry(); b != nil; b = b.Next() {
		for in := b.First(); in != nil; in = in.Next() {
			s.instr(in)
		}
	}
}

func (s *structFinder) instr(in *ir.Instr) {
	s.typ(in.Type())
	for i := range in.NumOperands() {
		s.value(in.Operand(i))
	}
	if op := in.Op(); op == ir.OpGEP || op == ir.OpAlloca {
		s.typ(in.SourceType())
	}
	s.attrs(in.Attrs())
	for i := 0; s.entersNodes && i < len(in.Attachments()); i++ {
		s.metadata(in.Attachments()[i].Node)
	}
	for _, r := range in.DebugRecords() {
		s.metadata(r.Location())
		s.metadata(r.Address())
	}
}

func mayHoldStruct(t *ir.Type) bool { return t.Kind() >= ir.ArrayKind }

func (s *structFinder) typ(root *ir.Type) {
	if !mayHoldStruct(root) || s.types[root] {
		return
	}
	s.types[root] = true
	stack := []*ir.Type{root}
	push := func(t *ir.Type) {
		if t != nil && mayHoldStruct(t) && !s.types[t] {
			s.types[t] = true
			stack = append(stack, t)
		}
	}
	for len(stack) > 0 {
		t := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if t.IsIdentified() {
			s.found = append(s.found, t)
		}
		for _, field := range slices.Backward(t.Fields()) {
			push(field)
		}
		push(t.Elem())
	}
}

func (s *structFinder) attrs(list *ir.AttrList) {
	if list == nil || s.attrLists[list] {
		return
	}
	s.attrLists[list] = true
	for slot := ir.FnSlot; slot < list.End(); slot++ {
		for _, a := range list.At(slot).All() {
			if a.Type != nil {
				s.typ(a.Type)
			}
		}
	}
}

func (s *structFinder) value(v ir.Value) {
	switch v := v.(type) {
	case *ir.ConstZero, *ir.ConstUndef, *ir.ConstPoison:
		s.typ(v.Type())
	case *ir.ConstAggregate, *ir.ConstExpr, *ir.ConstSplat:
		c := v.(ir.Constant)
		if s.constants[c] {
			return
		}
		s.constants[c] = true
		s.typ(c.Type())
		if expr, ok := c.(*ir.ConstExpr); ok && expr.Op() == ir.OpGEP {
			s.typ(expr.SourceType())
		}
		for _, part := range ir.Parts(c) {
			s.value(part)
		}
	case *ir.MetadataValue:
		s.metadata(v.Metadata())
	}
}

func (s *structFinder) metadata(root ir.Metadata) {
	for stack := append(make([]ir.Metadata, 0, 16), root); len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch md := top.(type) {
		case *ir.MDValue:
			s.value(md.Value())
		case *ir.MDArgList:
			for _, arg := range md.Args() {
				s.value(arg.Value())
			}
		case *ir.MDNode:
			if !s.entersNodes {
				continue
			}
			if missing := md.ID() + 1 - len(s.nodes); missing > 0 {
				s.nodes = append(s.nodes, make([]bool, missing)...)
			}
			if s.nodes[md.ID()] {
				continue
			}
			s.nodes[md.ID()] = true
			for i := md.NumOperands() - 1; i >= 0; i-- {
				switch operand := md.Operand(i); operand.(type) {
				case *ir.MDNode, *ir.MDValue:
					stack = append(stack, operand)
				}
			}
		}
	}
}
