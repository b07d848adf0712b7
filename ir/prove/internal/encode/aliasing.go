package encode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/fingerprint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// holdToAliasMetadata takes it as unknown whether an access keeps what its metadata promises. So a proof needs the
// old function to have made the same promise about the same access.
func (s *side) holdToAliasMetadata(in *ir.Instr, ptr scalar) {
	for _, a := range in.Attachments() {
		if !slices.Contains(aliasMetadata, a.Kind) {
			continue
		}
		what := "!" + in.Context().AttachmentName(a.Kind)
		s.approximate(what)
		if s.doubt(s.Bool(s.isOld), what); !s.Refuting {
			promise := what + fingerprint.Metadata(s.fn.Module(), a.Node)
			instance := s.no
			if a.Kind == ir.MDTBAA {
				promise += s.numberRoots(a.Node)
			}
			if a.Kind == ir.MDAliasScope || a.Kind == ir.MDNoAlias {
				promise += s.numberScopes(a.Node)
				for i := range a.Node.NumOperands() {
					instance = instance.Concat(s.instanceOf(a.Node.NodeAt(i)))
				}
			}
			name := fmt.Sprint(in.Op(), shape(in.AccessType()), ptr.bits.Width, promise)
			s.undefinedIf(s.Apply(name, 1, ptr.block, ptr.bits, instance))
		}
	}
}

// declareScopes starts another instance of each scope in a list. What is promised in one does not bind the next.
func (s *side) declareScopes(list *ir.MDNode) {
	for i := range list.NumOperands() {
		count := s.instanceOf(list.NodeAt(i))
		s.instances[list.NodeAt(i)] = count.Add(s.here().ZExt(count.Width))
	}
}

// instanceOf returns how often a run has declared a scope. Each run is executed in its own order, so what has been
// counted by now is what it has passed.
func (s *side) instanceOf(scope *ir.MDNode) *term.Term {
	const countBits = 20 // There cannot be that many terms.
	return cmp.Or(s.instances[scope], s.Int(countBits, 0))
}

// numberScopes tells apart the scopes in a list, and their domains, from others with the same text: those without
// a name all look alike. They are numbered in the order in which the function meets them.
func (s *side) numberScopes(list *ir.MDNode) string {
	var numbers []int
	number := func(node *ir.MDNode) { numbers = append(numbers, s.numberAmongAlike(node)) }
	const domainOperand = 1
	for i := range list.NumOperands() {
		if scope := list.NodeAt(i); scope != nil {
			if number(scope); scope.NumOperands() > domainOperand && scope.NodeAt(domainOperand) != nil {
				number(scope.NodeAt(domainOperand))
			}
		}
	}
	return fmt.Sprint(numbers)
}

// numberRoots is [side.numberScopes] for the anonymous roots, and any other distinct node, that a TBAA tag leads to.
func (s *side) numberRoots(tag *ir.MDNode) string {
	var numbers []int
	nodes := []*ir.MDNode{tag}
	for i := 0; i < len(nodes); i++ {
		if nodes[i].IsDistinct() {
			numbers = append(numbers, s.numberAmongAlike(nodes[i]))
		}
		for _, operand := range nodes[i].Operands() {
			if node, ok := operand.(*ir.MDNode); ok && !slices.Contains(nodes, node) {
				nodes = append(nodes, node)
			}
		}
	}
	return fmt.Sprint(numbers)
}

// numberAmongAlike returns how many other nodes with the same text the function has met before this one.
func (s *side) numberAmongAlike(node *ir.MDNode) int {
	text := fingerprint.Metadata(s.fn.Module(), node)
	if !slices.Contains(s.scopes[text], node) {
		s.scopes[text] = append(s.scopes[text], node)
	}
	return slices.Index(s.scopes[text], node)
}
