package asm

// The directives that order use lists.

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// skipUseOrder leaves a directive outside a function for later.
func (p *parser) skipUseOrder() {
	if p.is("uselistorder_bb") {
		p.blockOrders = append(p.blockOrders, p.end)
		for p.kind != '{' && p.kind != tokEOF {
			p.next()
		}
	} else {
		p.later(p.parseUseOrder)
		p.next()
		p.parseType()
		check(p.kind != tokLocal && p.kind != tokLocalID, p.pos, "invalid use of function-local name")
		p.skipConstant()
		p.expect(',')
	}
	p.parseUseIndices()
}

// parseUseOrder reads uselistorder. Constants have no use lists, so for them only the syntax is checked.
func (p *parser) parseUseOrder() {
	pos := p.pos
	p.expectWord("uselistorder")
	v := p.parseTypedValue()
	check(!isForward(v), pos, "value has no uses")
	p.expect(',')
	reorderUses(v, p.parseUseIndices(), pos)
}

func (p *parser) applyBlockUseOrders() {
	for _, pos := range p.blockOrders {
		p.seek(pos)
		f, r := p.parseFunctionAndBlock()
		p.expect(',')
		reorderUses(p.foreignBlock(f, r), p.parseUseIndices(), r.pos)
	}
}

func (p *parser) parseUseIndices() (indices []int) {
	pos := p.pos
	p.expect('{')
	for i := 0; p.another(i, '}'); i++ {
		indices = append(indices, int(p.unsigned(32)))
	}
	check(len(indices) >= 2, pos, "expected >= 2 uselistorder indexes")
	for i, index := range slices.Sorted(slices.Values(indices)) {
		check(i == index, pos, "expected distinct uselistorder indexes in range [0, size)")
	}
	check(!slices.IsSorted(indices), pos, "expected uselistorder indexes to change the order")
	return indices
}

func reorderUses(v ir.Value, indices []int, pos int) {
	local, ok := v.(interface{ SetUseOrder([]*ir.Use) })
	if !ok {
		return
	}
	uses := slices.Collect(ir.Uses(v))
	if block, ok := v.(*ir.Block); ok && block.AddressTaken() && len(indices) == len(uses)+1 {
		return // LLVM counts the blockaddress as a use, at a place in the list that is not known here.
	}
	if len(uses) != len(indices) {
		failAt(pos, "wrong number of indexes, expected %d", len(uses))
	}
	order := make([]*ir.Use, len(uses))
	for i, use := range uses {
		order[indices[i]] = use
	}
	local.SetUseOrder(order)
}
