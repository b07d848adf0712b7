package asm

// Blocks that are named from outside their function.

import "github.com/lithe/lithe/ir"

// foreignLabels are the blocks of a function, as text outside it names them.
type foreignLabels struct {
	blocks  scope[*ir.Block]
	early   []ref // named before the body was read
	indexed bool  // blocks has every named block of the body
}

func (p *parser) parseFunctionAndBlock() (*ir.Function, ref) {
	pos := p.pos
	check(p.kind == tokGlobal || p.kind == tokGlobalID, pos, "expected function name")
	f, ok := p.global(p.ref()).(*ir.Function)
	check(ok, pos, "expected function name")
	p.expect(',')
	check(p.kind == tokLocal || p.kind == tokLocalID, p.pos, "expected basic block name")
	return f, p.ref()
}

func (p *parser) parseBlockAddress() ir.Constant {
	p.expect('(')
	f, r := p.parseFunctionAndBlock()
	p.expect(')')
	if f == p.fn {
		return p.local(r, p.ctx.Label()).(*ir.Block).Address()
	}
	return p.foreignBlock(f, r).Address()
}

// foreignBlock finds a block of another function than the current one, or makes it ahead of that function's body.
func (p *parser) foreignBlock(f *ir.Function, r ref) *ir.Block {
	if p.labels == nil {
		p.labels = make(map[*ir.Function]*foreignLabels, len(p.bodies))
		for _, b := range p.bodies {
			p.labels[b.fn] = &foreignLabels{}
		}
	}
	labels, isRead := p.labels[f], f.NumInstrs() > 0
	check(labels != nil, r.pos, "cannot refer to a block inside a declaration")
	if isRead && !labels.indexed {
		labels.indexed = true
		for b := range f.Blocks {
			labels.blocks.set(ref{name: b.Name()}, b)
		}
	}
	block := labels.blocks.get(r)
	if block == nil || isRead && r.name == "" {
		check(!isRead || !r.numbered, r.pos, "cannot refer to a numeric label after the function is defined")
		check(!isRead, r.pos, "referenced value is not a basic block")
		block = f.NewUnplacedBlock(r.valueName())
		labels.blocks.set(r, block)
		labels.early = append(labels.early, r)
	}
	return block
}

// adoptAddressedBlocks makes the current function define the blocks that were made ahead of it.
func (p *parser) adoptAddressedBlocks() {
	if labels := p.labels[p.fn]; labels != nil {
		for _, r := range labels.early {
			check(p.locals.get(r) == nil, r.pos, "referenced value is not a basic block")
			p.addForward(r, labels.blocks.get(r))
		}
	}
}
