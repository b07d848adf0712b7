package asm

import (
	"runtime"
	"strings"
	"sync"

	"github.com/lithe/lithe/ir"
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
	shares := p.shareBodies()
	if len(shares) == 1 {
		p.parseShare(p.bodies)
	} else {
		p.parseConcurrently(shares)
	}
	check(p.record == 0 || p.debugCall == 0, max(p.record, p.debugCall), "a module cannot have both debug records and llvm.dbg intrinsics")
	for _, a := range p.customAttachments {
		a.in.SetMetadata(p.ctx.AttachmentKind(a.kind), a.node)
	}
}

// shareBodies splits the bodies into runs of about equal size. A blockaddress reaches into another function, so it keeps all in one.
func (p *parser) shareBodies() (shares [][]body) {
	total := 0
	for _, b := range p.bodies {
		total += b.end - b.start
	}
	n := min(runtime.GOMAXPROCS(0), total/shareBytes)
	if n < 2 || p.positions != nil || strings.Contains(p.src, "blockaddress") {
		return [][]body{p.bodies}
	}
	first, size := 0, 0
	for i, b := range p.bodies {
		if size += b.end - b.start; size > total/n || i == len(p.bodies)-1 {
			shares = append(shares, p.bodies[first:i+1])
			first, size = i+1, 0
		}
	}
	return shares
}

func (p *parser) parseShare(bodies []body) {
	for i := range bodies {
		p.parseBody(&bodies[i])
	}
}

func (p *parser) parseConcurrently(shares [][]body) {
	workers, thrown := make([]*parser, len(shares)), make([]any, len(shares))
	var group sync.WaitGroup
	for i, share := range shares {
		workers[i] = &parser{lexer: lexer{src: p.src}, moduleState: p.moduleState}
		group.Go(func() {
			defer func() { thrown[i] = recover() }()
			workers[i].parseShare(share)
		})
	}
	group.Wait()
	for i, w := range workers {
		if thrown[i] != nil {
			panic(thrown[i])
		}
		p.intrinsicCalls = append(p.intrinsicCalls, w.intrinsicCalls...)
		p.implicitCalls = append(p.implicitCalls, w.implicitCalls...)
		p.customAttachments = append(p.customAttachments, w.customAttachments...)
		p.record, p.debugCall = max(p.record, w.record), max(p.debugCall, w.debugCall)
		p.sawDebugInfo = p.sawDebugInfo || w.sawDebugInfo
	}
}
