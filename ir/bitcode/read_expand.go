package bitcode

import "github.com/lithe/lithe/ir"

// oldExpr is a constant expression that LLVM 22 does not have, such as icmp or select, or one that holds such.
// Each use of it in a function becomes instructions:
//
//	%r = add i32 %x, zext (i1 icmp eq (ptr @weak, ptr null) to i32)
//
// is read as
//
//	%constexpr = icmp eq ptr @weak, null
//	%constexpr1 = zext i1 %constexpr to i32
//	%r = add i32 %x, %constexpr1
type oldExpr struct {
	stub
	op        ir.Opcode // OpInvalid for an aggregate
	parts     []ir.Value
	flags     ir.Flags
	predicate ir.Predicate
	source    *ir.Type
	inRange   *ir.Interval
	mask      []int
}

func (e *oldExpr) set(op ir.Opcode, t *ir.Type, parts ...ir.Value) {
	e.op, e.typ, e.parts = op, t, parts
}

// culprit returns the operation that keeps e from being a constant.
func (e *oldExpr) culprit() ir.Opcode {
	for _, part := range e.parts {
		if old, ok := part.(*oldExpr); ok {
			return old.culprit()
		}
	}
	return e.op
}

// expansion is what a function's old expressions leave to be done at its end.
type expansion struct {
	edges    []phiEdge
	edgeAt   map[[2]*ir.Block]*ir.Block
	unnamed  []lateName
	expanded int // instructions
}

// phiEdge is a block that computes the operands of phis for the edge from pred to succ.
type phiEdge struct{ pred, block, succ *ir.Block }

// lateName is given after the names in the file, so as not to take one of them.
type lateName struct {
	value ir.Local
	name  string
}

// maxExpanded limits the instructions that expansion adds to one function. Every use of an expression repeats it.
const maxExpanded = 1 << 20

// expand appends instructions that compute v to a block. Those for parts that occur twice are remembered in done.
func (r *reader) expand(v ir.Value, block *ir.Block, done map[*oldExpr]ir.Value) ir.Value {
	e, ok := v.(*oldExpr)
	if !ok {
		return v
	}
	if done[e] != nil {
		return done[e]
	}
	r.expanded += len(e.parts)
	r.check(r.expanded <= maxExpanded, "old constant expressions give a function more instructions than the limit")
	operands := make([]ir.Value, len(e.parts))
	for i, part := range e.parts {
		operands[i] = r.expand(part, block, done)
	}
	if e.op == ir.OpInvalid {
		done[e] = r.expandAggregate(e.typ, operands, block)
		return done[e]
	}
	in := ir.NewInstr(e.op, e.typ, operands...)
	in.SetFlags(e.flags)
	in.SetPredicate(e.predicate)
	in.SetSourceType(e.source)
	if e.op == ir.OpShuffleVector {
		in.SetMask(e.mask)
	}
	in.MoveToEnd(block)
	done[e], r.unnamed = in, append(r.unnamed, lateName{in, "constexpr"})
	return in
}

func (r *reader) expandAggregate(t *ir.Type, elems []ir.Value, block *ir.Block) ir.Value {
	var whole ir.Value = ir.Poison(t)
	for i, elem := range elems {
		if t.IsVector() {
			whole = ir.AtEnd(block).InsertElement(whole, elem, r.ctx.I32(i))
		} else {
			whole = ir.AtEnd(block).InsertValue(whole, elem, i)
		}
		r.unnamed = append(r.unnamed, lateName{whole.(ir.Local), "constexpr.ins"})
	}
	return whole
}

// expandOnEdge computes the operand of a phi in a block of its own, since a division in it may trap on other paths.
func (r *reader) expandOnEdge(e *oldExpr, pred *ir.Block) ir.Value {
	edge := [2]*ir.Block{pred, r.block}
	if r.edgeAt[edge] == nil {
		if r.edgeAt == nil {
			r.edgeAt = map[[2]*ir.Block]*ir.Block{}
		}
		block := r.fn.NewUnplacedBlock("")
		r.edgeAt[edge], r.edges = block, append(r.edges, phiEdge{pred, block, r.block})
		r.unnamed = append(r.unnamed, lateName{block, "phi.constexpr"})
	}
	return r.expand(e, r.edgeAt[edge], map[*oldExpr]ir.Value{})
}

func (r *reader) finishExpansion() {
	for _, edge := range r.edges {
		edge.insert()
	}
	for _, late := range r.unnamed {
		if block, ok := late.value.(*ir.Block); !ok || !block.Erased() {
			late.value.SetName(late.name)
		}
	}
	r.expansion = expansion{}
}

func (e phiEdge) insert() {
	branch := e.pred.Terminator()
	// Edges to a pad or to an address cannot be split, so there the operands are computed before the branch.
	if e.succ.IsPad() || branch.Is(ir.OpIndirectBr) {
		for in := range e.block.Instrs {
			in.MoveBefore(branch)
		}
		for phi := range e.succ.Phis {
			phi.SetIncomingFor(e.pred, phi.IncomingFor(e.pred))
		}
		return
	}
	e.block.MoveBefore(e.succ)
	ir.AtEnd(e.block).Br(e.succ)
	branch.ReplaceOperand(e.succ, e.block)
	// A switch may have had several edges there, which are now one.
	for range e.block.NumPreds() - 1 {
		e.succ.RemovePhiEdge(e.pred)
	}
	e.succ.ReplacePhiPred(e.pred, e.block)
}
