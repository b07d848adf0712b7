package edit

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Mapping takes values and blocks to their copies. A value that it lacks stands for itself.
type Mapping map[ir.Value]ir.Value

// Value returns the copy of v. Metadata operands that mention locals are rebuilt.
func (m Mapping) Value(v ir.Value) ir.Value {
	switch v := v.(type) {
	case *ir.Instr, *ir.Block, *ir.Arg:
		if mapped := m[v]; mapped != nil {
			return mapped
		}
	case *ir.MetadataValue:
		return v.Type().Context().MetadataValue(ir.MapMetadataValues(v.Metadata(), m.Value))
	}
	return v
}

// Block returns the copy of b.
func (m Mapping) Block(b *ir.Block) *ir.Block { return m.Value(b).(*ir.Block) }

// CloneInstr appends to a block a copy of in and of its debug records, with the operands that are mapped so far, and
// maps in to it. A name gets the suffix.
func (m Mapping) CloneInstr(in *ir.Instr, to *ir.Block, suffix string) *ir.Instr {
	clone := in.CloneMapped(m.Value)
	if in.Name() != "" {
		clone.SetName(in.Name() + suffix)
	}
	clone.MoveToEnd(to)
	for _, r := range in.DebugRecords() {
		clone.AddDebugRecord(r.Clone(m.Value))
	}
	m[in] = clone
	return clone
}

// CloneBlocks copies blocks into f, before a block or at the end for nil, and returns the copies in the same order.
// References among the blocks lead to the copies. The phis of other blocks are the caller's to update.
func (m Mapping) CloneBlocks(blocks []*ir.Block, suffix string, f *ir.Function, before *ir.Block) []*ir.Block {
	clones := make([]*ir.Block, len(blocks))
	for i, b := range blocks {
		name := b.Name()
		if name != "" {
			name += suffix
		}
		clones[i] = f.NewBlockBefore(name, before)
		m[b] = clones[i]
	}
	for i, b := range blocks {
		for in := range b.Instrs {
			clone := in.CloneMapped(func(v ir.Value) ir.Value {
				if _, edge := v.(*ir.Block); edge {
					return m.Value(v)
				}
				// A definition may come later in the list, so operands are mapped when all exist.
				return ir.Poison(v.Type())
			})
			if in.Name() != "" {
				clone.SetName(in.Name() + suffix)
			}
			clone.MoveToEnd(clones[i])
			m[in] = clone
		}
	}
	for i, b := range blocks {
		for in, clone := b.First(), clones[i].First(); in != nil; in, clone = in.Next(), clone.Next() {
			m.fill(clone, in)
		}
	}
	return clones
}

func (m Mapping) fill(clone, in *ir.Instr) {
	for i, operand := range in.Operands {
		if _, edge := operand.(*ir.Block); !edge {
			clone.SetOperand(i, m.Value(operand))
		}
	}
	for i, pred := range in.IncomingBlocks() {
		clone.SetIncomingBlock(i, m.Block(pred))
	}
	for _, r := range in.DebugRecords() {
		clone.AddDebugRecord(r.Clone(m.Value))
	}
}

// RenewScopes gives copied blocks their own versions of the alias scopes that are declared in them.
// A declared scope holds within one run of its declaration, so a copy that runs after the original must not share it.
func RenewScopes(copies []*ir.Block) {
	var declared []*ir.MDNode
	for _, b := range copies {
		for in := range b.Instrs {
			if list := DeclaredScopes(in); list != nil {
				declared = append(declared, list)
			}
		}
	}
	if declared == nil {
		return
	}
	scopes := NewScopeMapping(copies[0].Func().Context(), declared)
	for _, b := range copies {
		for in := range b.Instrs {
			scopes.Apply(in)
		}
	}
}

// DeclaredScopes returns the scope list of a call of llvm.experimental.noalias.scope.decl, and nil for any other
// instruction.
func DeclaredScopes(in *ir.Instr) *ir.MDNode {
	if in.Intrinsic() != intrinsic.NoAliasScopeDecl {
		return nil
	}
	list, _ := in.Arg(0).(*ir.MetadataValue).Metadata().(*ir.MDNode)
	return list
}

// ScopeMapping takes alias scopes to fresh ones of the same domains.
type ScopeMapping map[*ir.MDNode]*ir.MDNode

// NewScopeMapping makes a fresh scope for each one in the lists.
func NewScopeMapping(c *ir.Context, lists []*ir.MDNode) ScopeMapping {
	m := ScopeMapping{}
	for _, list := range lists {
		for i := range list.NumOperands() {
			if scope := list.NodeAt(i); scope.NumOperands() > 0 && m[scope] == nil {
				m[scope] = c.DistinctNode(ir.MDTuple, scope.Operands()...)
				m[scope].SetOperand(0, m[scope])
			}
		}
	}
	return m
}

// Apply replaces the scopes that an instruction mentions.
func (m ScopeMapping) Apply(in *ir.Instr) {
	c := in.Context()
	mapped := func(list *ir.MDNode) *ir.MDNode {
		scopes := list.Operands()
		for i := range scopes {
			if fresh := m[list.NodeAt(i)]; fresh != nil {
				scopes[i] = fresh
			}
		}
		return c.Tuple(scopes...)
	}
	if list := DeclaredScopes(in); list != nil {
		in.SetOperand(0, c.MetadataValue(mapped(list)))
	}
	for _, kind := range [...]ir.AttachmentKind{ir.MDAliasScope, ir.MDNoAlias} {
		if list := in.Metadata(kind); list != nil {
			in.SetMetadata(kind, mapped(list))
		}
	}
}
