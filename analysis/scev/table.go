package scev

import (
	"slices"

	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Expressions are hash-consed: each is made once, and found again by its hash. A node says nothing about the state of
// the function, so the table outlives edits. What has been worked out about a node does not: see [notes].

func mix(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

// intern returns the one node that equals e with these operands, flags included. It keeps neither argument.
func (a *Analysis) intern(e *Expr, operands []*Expr) *Expr {
	const sizeLimit = 1 << 24 // so that sums of sizes fit
	e.size, e.hasRec = 1, e.kind == Rec
	e.shape = mix(uint64(e.kind)+1, uint64(e.width))
	switch e.kind {
	case Constant:
		e.shape = mix(e.shape, e.number.ZExtOrTrunc(64).Uint64())
	case Unknown:
		e.shape = mix(e.shape, hashValue(e.value))
	case Rec:
		e.shape = mix(e.shape, uint64(e.loop.Header().ID()))
	}
	e.identity = mix(e.shape, uint64(e.flags))
	for _, operand := range operands {
		e.shape, e.identity = mix(e.shape, operand.shape), mix(e.identity, operand.identity)
		e.size, e.hasRec = min(e.size+operand.size, sizeLimit), e.hasRec || operand.hasRec
	}
	slot := a.nodes.slotFor(e, operands)
	if *slot != nil {
		return *slot
	}
	made := &a.nodes.spareNodes.Take(1)[0]
	*made = *e
	made.owner, made.notes, made.operands = a.function, [tiers]*notes{}, a.nodes.spareOperands.Take(len(operands))
	copy(made.operands, operands)
	*slot = made
	a.nodes.added()
	return made
}

func hashValue(v ir.Value) uint64 {
	switch v := v.(type) {
	case *ir.Instr:
		return uint64(v.ID())
	case *ir.Arg:
		return uint64(v.ID())
	}
	var hash uint64
	for _, c := range v.Name() {
		hash = mix(hash, uint64(c))
	}
	return hash
}

// node makes an expression of operands that are already canonical.
func (a *Analysis) node(kind Kind, flags Flags, operands ...*Expr) *Expr {
	typed := operands[max(0, slices.IndexFunc(operands, isPointer))]
	return a.intern(&Expr{kind: kind, flags: flags &^ NoSelfWrap, typ: typed.typ, width: typed.width}, operands)
}

func (a *Analysis) castNode(kind Kind, e *Expr, width int) *Expr {
	return a.intern(&Expr{kind: kind, typ: a.intType(width), width: width}, []*Expr{e})
}

// Const returns a constant.
func (a *Analysis) Const(n apint.Int) *Expr {
	return a.intern(&Expr{kind: Constant, typ: a.intType(n.Width()), width: n.Width(), number: n}, nil)
}

// Int returns a constant of the given width.
func (a *Analysis) Int(width int, n int64) *Expr { return a.Const(apint.NewSigned(width, n)) }

// Opaque returns the expression that stands for an integer or pointer value without analyzing it.
func (a *Analysis) Opaque(v ir.Value) *Expr {
	if c, ok := v.(*ir.ConstInt); ok {
		return a.Const(c.Value())
	}
	return a.intern(&Expr{kind: Unknown, typ: v.Type(), width: a.widthOf(v.Type()), value: v}, nil)
}

func (a *Analysis) vscale(width int) *Expr {
	return a.intern(&Expr{kind: VScale, typ: a.intType(width), width: width}, nil)
}

func (a *Analysis) intType(width int) *ir.Type { return a.context.Int(width) }

// nodeTable is a hash set of expressions with open addressing. Each loop gets a new one, and a map grows too slowly
// for that.
type nodeTable struct {
	slots []*Expr // a power of two, at most half of them taken
	count int

	spareNodes    scratch.Slab[Expr]
	spareNotes    scratch.Slab[notes]
	spareOperands scratch.Slab[*Expr]
}

// slotFor returns the slot that holds the equal of e with these operands, or else the free one where that belongs.
func (t *nodeTable) slotFor(e *Expr, operands []*Expr) **Expr {
	if t.slots == nil {
		t.slots = make([]*Expr, 128)
	}
	for i := e.identity ^ e.identity>>32; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		known := *slot
		if known == nil {
			return slot
		}
		if known.identity == e.identity && known.flags == e.flags && known.sameNode(e) &&
			slices.Equal(known.operands, operands) {
			return slot
		}
	}
}

// added must follow the filling of a slot.
func (t *nodeTable) added() {
	if t.count++; 2*t.count <= len(t.slots) {
		return
	}
	old := t.slots
	t.slots = make([]*Expr, 4*len(old))
	for _, e := range old {
		if e != nil {
			*t.slotFor(e, e.operands) = e
		}
	}
}
