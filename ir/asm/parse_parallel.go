package asm

// How the second round is shared among goroutines.

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/shares"
)

// shareBytes is the least text that is worth a goroutine.
const shareBytes = 256 << 10

// findings are what reading bodies leaves to be done in text order, so that the result does not depend on how they
// were shared out.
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
	runs := share(p, p.bodies, func(b body) int { return b.end - b.start })
	for _, found := range shares.Map(runs, p.parseShare) {
		p.intrinsicCalls = append(p.intrinsicCalls, found.intrinsicCalls...)
		p.implicitCalls = append(p.implicitCalls, found.implicitCalls...)
		p.customAttachments = append(p.customAttachments, found.customAttachments...)
		p.record, p.debugCall = max(p.record, found.record), max(p.debugCall, found.debugCall)
		p.sawDebugInfo = p.sawDebugInfo || found.sawDebugInfo
	}
	check(p.record == 0 || p.debugCall == 0, max(p.record, p.debugCall),
		"a module cannot have both debug records and llvm.dbg intrinsics")
	for _, a := range p.customAttachments {
		a.in.SetMetadata(p.ctx.AttachmentKind(a.kind), a.node)
	}
}

// share splits pieces of the text among goroutines. A blockaddress reaches into a function from outside, so it keeps
// all in one.
func share[T any](p *parser, pieces []T, size func(T) int) [][]T {
	runs := shares.Split(pieces, size, shareBytes)
	if len(runs) > 1 && (p.positions != nil || p.mayTakeAddresses()) {
		return [][]T{pieces}
	}
	return runs
}

// fork returns a parser for a share of the text.
func (p *parser) fork() *parser {
	return &parser{lexer: lexer{src: p.src}, moduleState: p.moduleState, poll: p.poll}
}

func (p *parser) parseShare(bodies []body) findings {
	worker := p.fork()
	for i := range bodies {
		worker.parseBody(&bodies[i])
	}
	return worker.findings
}

// mentionsBlockAddress searches for the keyword from its rarest letter, which is quicker than from its first.
func mentionsBlockAddress(src string) bool { return strings.Contains(src, "kaddress") }
