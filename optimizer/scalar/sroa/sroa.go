// Package sroa is scalar replacement of aggregates (see Muchnick, "Advanced Compiler Design and Implementation"). It
// cuts each alloca into the pieces that are accessed separately, and turns those into SSA values.
//
//	%s = alloca { i32, float }            =>    (no memory)
//	store i32 %a, ptr %s
//	%b = load i32, ptr %s                       %b is %a
//
// Accesses are byte ranges (slices.go). Ranges that cannot be cut decide the pieces (pieces.go). Each piece
// gets a type (piecetype.go) and an alloca of its own, and each access is rewritten for it (rewrite*.go).
// Package promote then takes the pieces that are only loaded and stored whole.
//
// All this is legal because the address does not escape: every access is in sight, and nothing can tell where the
// pieces lie.
package sroa

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/promote"
)

// New returns the sroa pass. With <preserve-cfg> it adds no blocks.
func New(p *pass.Params) pass.Function {
	keepCFG := p.Choice(0, "modify-cfg", "preserve-cfg") == 1
	return func(f *ir.Function, run *pass.Run) {
		s := &splitter{function: f, layout: f.Layout(), keepCFG: keepCFG}
		s.run(run)
	}
}

type splitter struct {
	function *ir.Function
	layout   *ir.DataLayout
	keepCFG  bool

	pending    queue
	promotable queue
	// exposed are allocas whose address was kept in a promotable one, and that deserve another look after promotion.
	exposed queue
	dead    []*ir.Instr
	// accesses are those of the alloca that is being split, however their addresses are computed.
	accesses map[*ir.Instr]bool
	// speculations are phis and selects of addresses whose loads move to the addresses, once all pieces are rewritten.
	speculations []*ir.Instr
}

// queue is a stack of allocas, each at most once.
type queue struct {
	items []*ir.Instr
	has   []bool // by value ID
}

func (q *queue) push(alloca *ir.Instr) {
	if id := alloca.ID(); id >= len(q.has) {
		q.has = append(q.has, make([]bool, id+1-len(q.has))...)
	}
	if !q.has[alloca.ID()] {
		q.has[alloca.ID()], q.items = true, append(q.items, alloca)
	}
}

// pushObject adds the entry block's alloca that ptr points into, if there is one.
func (q *queue) pushObject(ptr ir.Value) {
	if alloca := match.Op(facts.UnderlyingObject(ptr), ir.OpAlloca); alloca != nil && alloca.Block().IsEntry() {
		q.push(alloca)
	}
}

func (q *queue) pop() *ir.Instr {
	alloca := q.items[len(q.items)-1]
	q.items, q.has[alloca.ID()] = q.items[:len(q.items)-1], false
	return alloca
}

func (s *splitter) run(run *pass.Run) {
	for in := range s.function.Entry().Instrs {
		if in.Is(ir.OpAlloca) {
			s.pending.push(in)
		}
	}
	for len(s.pending.items) > 0 {
		for len(s.pending.items) > 0 {
			run.Poll()
			if alloca := s.pending.pop(); !alloca.Erased() {
				s.split(alloca)
				s.eraseDead()
				s.speculate()
			}
		}
		mustStay := func(alloca *ir.Instr) bool { return alloca.Erased() || !promote.Possible(alloca) }
		promotable := slices.DeleteFunc(s.promotable.items, mustStay)
		if len(promotable) == 0 {
			return // No address has been exposed.
		}
		promote.Allocas(promotable)
		s.pending, s.promotable, s.exposed = s.exposed, queue{}, queue{}
	}
}

func (s *splitter) eraseDead() {
	for _, in := range s.dead {
		if !in.Erased() {
			if in.HasUses() { // It is a load that was cut, and the pieces fill in all its bits.
				in.ReplaceAllUsesWith(ir.Undef(in.Type()))
			}
			edit.EraseWithOperands(in)
		}
	}
	s.dead = s.dead[:0]
}

// largestSplit is a size in bytes beyond any stack, and small enough for sizes in bits not to overflow.
const largestSplit = 1 << 56

func (s *splitter) split(alloca *ir.Instr) {
	t := alloca.AllocatedType()
	switch {
	case !alloca.HasUses():
		s.dead = append(s.dead, alloca)
		return
	case !match.IsOne(alloca.Operand(0)) || alloca.Marked(ir.MarkInAlloca|ir.MarkSwiftError):
		return // Its size or its layout is not ours to choose.
	case !t.IsAggregate() || t.IsScalable():
		if promote.Possible(alloca) { // By far the commonest case.
			s.markPromotable(alloca)
			return
		}
	}
	size := s.layout.AllocSize(t)
	if t.IsScalable() || size <= 0 || size > largestSplit {
		return
	}
	splitAggregateAccesses(alloca)
	found, ok := s.findSlices(alloca, size)
	if !ok {
		return
	}
	s.accesses = make(map[*ir.Instr]bool, len(found))
	for _, each := range found {
		s.accesses[each.user] = true
	}
	declarations := edit.Declarations(alloca)
	moved := false
	for _, p := range cutIntoPieces(found, size) {
		if s.rewritePiece(alloca, p); p.alloca != alloca {
			moved = true
			p.declare(declarations)
		}
	}
	if moved {
		for _, declaration := range declarations {
			declaration.Erase()
		}
	}
}

func (s *splitter) markPromotable(alloca *ir.Instr) {
	s.promotable.push(alloca)
	for user := range alloca.Users() {
		if user.Is(ir.OpStore) && user.AccessType().IsPtr() {
			s.exposed.pushObject(user.Operand(0))
		}
	}
}

func (s *splitter) rewritePiece(whole *ir.Instr, p *piece) {
	p.chooseType(s.layout, whole.AllocatedType())
	if p.alloca = whole; p.typ != whole.AllocatedType() || p.begin != 0 {
		p.alloca = ir.NewInstr(ir.OpAlloca, whole.Type(), whole.Context().I32(1))
		p.alloca.SetAllocatedType(p.typ)
		if align := ir.CommonAlign(whole.Align(), p.begin); align > s.layout.Align(p.typ) {
			p.alloca.SetAlign(align)
		} else {
			p.alloca.SetAlign(s.layout.PreferredAlign(p.typ))
		}
		ir.Before(whole).Name(whole.Name() + ".sroa." + strconv.Itoa(p.number)).Insert(p.alloca)
	}
	r := &rewriter{splitter: s, piece: p, whole: whole, promotable: true, freezes: p.couldSpreadPoison(s.layout)}
	for _, each := range p.slices {
		r.rewrite(each)
	}
	switch {
	case r.promotable && len(r.merges) == 0:
		s.markPromotable(p.alloca)
	case r.promotable && !slices.ContainsFunc(r.merges, s.cannotSpeculate):
		s.speculations = append(s.speculations, r.merges...)
		s.pending.push(p.alloca)
	case p.alloca != whole:
		s.pending.push(p.alloca) // Its accesses are simpler now.
	}
}

// declare tells the debugger which bits of the source variables the piece holds.
func (p *piece) declare(declarations []*ir.DebugRecord) {
	for _, declaration := range declarations {
		if part := edit.DeclarePart(declaration, p.alloca, uint64(8*p.begin), uint64(8*p.size())); part != nil {
			declaration.Owner().AddDebugRecord(part)
		}
	}
}
