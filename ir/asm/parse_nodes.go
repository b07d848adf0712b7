package asm

// The numbered metadata nodes of a module, which with -g are most of its text.

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/shares"
)

// nodeDefinition is "!N = ...", which the first round has skipped.
type nodeDefinition struct {
	draft      *ir.MDNode
	id         uint32
	distinct   bool
	pos        int // of !N
	start, end int // of the node
}

// nodeFindings are what reading a share of the definitions leaves to be done in text order.
type nodeFindings struct {
	inlineDrafts []*ir.MDNode
	identified   []identifiedType
}

// identifiedType is a composite type that falls under the one-definition rule.
type identifiedType struct {
	draft    *ir.MDNode
	distinct bool
	operands []ir.Metadata
}

func (p *parser) skipNodeDefinition() {
	r := p.ref()
	check(p.nodes.get(r) == nil, r.pos, "metadata id is already used")
	p.expect('=')
	d := nodeDefinition{draft: p.ctx.DraftNode(), id: r.id, pos: r.pos, distinct: p.eatWord("distinct")}
	d.start = p.pos
	p.skipNode()
	d.end = p.prevEnd
	p.nodes.set(r, d.draft)
	p.nodeDefinitions = append(p.nodeDefinitions, d)
}

func (p *parser) parseNodeDefinitions() {
	p.drafting = true
	runs := share(p, p.nodeDefinitions, func(d nodeDefinition) int { return d.end - d.start })
	workers := shares.Map(runs, p.parseNodeShare)
	p.drafting = false

	drafts := make([]*ir.MDNode, 0, len(p.nodeDefinitions))
	for _, d := range p.nodeDefinitions {
		drafts = append(drafts, d.draft)
	}
	for _, worker := range workers {
		drafts = append(drafts, worker.inlineDrafts...)
		p.sawDebugInfo = p.sawDebugInfo || worker.sawDebugInfo
		for _, t := range worker.identified {
			if p.odrTypes.Define(p.ctx, t.draft, t.operands) == nil {
				t.draft.Define(ir.DICompositeType, t.distinct, t.operands)
			}
		}
	}
	p.ctx.FinishDrafts(drafts)
	for _, d := range p.nodeDefinitions {
		p.nodes.set(ref{id: d.id, numbered: true}, d.draft.Finished())
		if p.positions != nil {
			p.positions.nodes[d.draft.Finished()] = d.pos
		}
	}
	p.nodeDefinitions = nil
}

func (p *parser) parseNodeShare(definitions []nodeDefinition) *parser {
	worker := p.fork()
	for _, d := range definitions {
		worker.seek(d.start)
		worker.parseNodeBody(d.draft, d.distinct)
	}
	return worker
}

func (p *parser) newDraft() *ir.MDNode {
	n := p.ctx.DraftNode()
	p.inlineDrafts = append(p.inlineDrafts, n)
	return n
}
