package asm

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/shares"
)

// shareBytes is the least text that is worth a goroutine.
const shareBytes = 256 << 10

// findings are what reading bodies leaves to be done in text order, so that the result does not depend on how they were shared out.
type findings struct {
	intrinsicCalls    []*ir.Instr
	implicitCalls     []implicitCall
	customAttachments []customAttachment
	record, debugCall int // where one of each is, or 0
	sawDebugInfo      bool
}

// customAttachment has a kind that gets its number, and so its place in the output, from its first use.
type customAttachment struct {
	in   *ir.Instr
	kind string
	node *ir.MDNode
}

func (p *parser) parseBodies() {
	for i := range p.bodies {
		p.bodies[i].fn.NewBlock("") // A function's first block edits the module, which only one goroutine may do.
	}
	if runs := p.shareBodies(); len(runs) == 1 {
		p.parseShare(p.bodies)
	} else {
		p.parseConcurrently(runs)
	}
	check(p.record == 0 || p.debugCall == 0, max(p.record, p.debugCall), "a module cannot have both debug records and llvm.dbg intrinsics")
	for _, a := range p.customAttachments {
		a.in.SetMetadata(p.ctx.AttachmentKind(a.kind), a.node)
	}
}

// shareBodies splits the bodies among goroutines. A blockaddress reaches into another function, so it keeps all in one.
func (p *parser) shareBodies() [][]body {
	runs := shares.Split(p.bodies, func(b body) int { return b.end - b.start }, shareBytes)
	if len(runs) > 1 && (p.positions != nil || strings.Contains(p.src, "blockaddress")) {
		return [][]body{p.bodies}
	}
	return runs
}

func (p *parser) parseShare(bodies []body) {
	for i := range bodies {
		p.parseBody(&bodies[i])
	}
}

func (p *parser) parseConcurrently(runs [][]body) {
	for _, found := range shares.Map(runs, func(run []body) findings {
		worker := &parser{lexer: lexer{src: p.src}, moduleState: p.moduleState}
		worker.parseShare(run)
		return worker.findings
	}) {
		p.intrinsicCalls = append(p.intrinsicCalls, found.intrinsicCalls...)
		p.implicitCalls = append(p.implicitCalls, found.implicitCalls...)
		p.customAttachments = append(p.customAttachments, found.customAttachments...)
		p.record, p.debugCall = max(p.record, found.record), max(p.debugCall, found.debugCall)
		p.sawDebugInfo = p.sawDebugInfo || found.sawDebugInfo
	}
}
