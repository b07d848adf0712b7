package gvn

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/internal/dense"
	"github.com/lithe/lithe/internal/scratch"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/internal/exprkey"
)

// table holds the numbers of one round.
type table struct {
	keys       exprkey.Table
	locals     []exprkey.Number // by value ID
	constants  map[ir.Value]exprkey.Number
	classes    []class // by number
	operations dense.Index[exprkey.Key]
	numbers    []exprkey.Number // by the ID of an operation
	leaders    []leader
	// readers are the calls that read memory, oldest first.
	readers  map[exprkey.Key][]*ir.Instr
	operands []exprkey.Number // a stack
}

// class is the values that have one number.
type class struct {
	phi            *ir.Instr
	operation      dense.ID // 0 unless they are pure operations
	oldest, newest int32    // in leaders; 0 if there is none
}

// leader is a value that stands for its class in the blocks that one block dominates.
type leader struct {
	value ir.Value
	block *ir.Block
	older int32
}

func (g *numberer) reset() {
	g.constants, g.readers = map[ir.Value]exprkey.Number{}, map[exprkey.Key][]*ir.Instr{}
	g.locals, g.numbers = scratch.Zeroed(g.locals, g.f.NumValueIDs()), scratch.Zeroed(g.numbers, 1)
	g.classes, g.leaders = scratch.Zeroed(g.classes, 1), scratch.Zeroed(g.leaders, 1)
	g.operations.Reset(g.f.NumInstrs() / 2)
	for _, arg := range g.f.Args() {
		g.setNumber(arg.ID(), g.newClass(class{}))
	}
}

func (t *table) newClass(c class) exprkey.Number {
	t.classes = append(t.classes, c)
	return exprkey.Number(len(t.classes) - 1)
}

func (t *table) setNumber(id int, n exprkey.Number) {
	for len(t.locals) <= id {
		t.locals = append(t.locals, 0)
	}
	t.locals[id] = n
}

// existingNumber returns the number that v already has, or 0.
func (t *table) existingNumber(v ir.Value) exprkey.Number {
	switch v := v.(type) {
	case *ir.Instr:
		if v.ID() < len(t.locals) {
			return t.locals[v.ID()]
		}
		return 0
	case *ir.Arg:
		return t.locals[v.ID()]
	}
	return t.constants[v]
}

// numberOf returns the number of v, which it makes on first use. A value that may differ from every other one, such
// as a load or a phi, gets a class of its own.
func (g *numberer) numberOf(v ir.Value) exprkey.Number {
	n := g.existingNumber(v)
	if n != 0 {
		return n
	}
	in, ok := v.(*ir.Instr)
	switch {
	case !ok:
		n = g.newClass(class{})
		g.constants[v] = n
		return n
	case in.IsPhi():
		n = g.newClass(class{phi: in})
	case !g.tree.Reachable(in.Block()): // It may be its own operand.
		n = g.newClass(class{})
	case exprkey.IsPure(in):
		n = g.numberOfKey(g.keyOf(in))
	case g.loads && exprkey.IsRepeatable(in) && !in.IsConvergent():
		n = g.numberOfReader(in)
	default:
		n = g.newClass(class{})
	}
	g.setNumber(in.ID(), n)
	return n
}

func (t *table) numberOfKey(key exprkey.Key) exprkey.Number {
	id, isNew := t.operations.Add(key)
	if isNew {
		t.numbers = append(t.numbers, t.newClass(class{operation: id}))
	}
	return t.numbers[id]
}

func (g *numberer) keyOf(in *ir.Instr) exprkey.Key {
	if in.Is(ir.OpExtractValue) && in.Indices()[0] == 0 {
		// The first result of llvm.sadd.with.overflow and its like is the plain operation.
		if op, _, call := facts.CheckedArithmetic(in.Operand(0)); call != nil {
			return g.keys.Operation(op, in.Type(), g.numberOf(call.Arg(0)), g.numberOf(call.Arg(1)))
		}
	}
	start := len(g.operands)
	defer func() { g.operands = g.operands[:start] }()
	if in.Is(ir.OpGEP) && in.Type().IsPtr() && !in.SourceType().IsScalable() {
		g.pushOffsets(in)
		return g.keys.Operation(ir.OpGEP, in.Type(), g.operands[start:]...)
	}
	for i := range in.NumOperands() {
		g.push(in.Operand(i))
	}
	return g.keys.Of(in, g.operands[start:])
}

func (g *numberer) push(v ir.Value) {
	n := g.numberOf(v)
	g.operands = append(g.operands, n)
}

// pushOffsets describes a getelementptr by its base, its indices with their strides, and its constant offset,
// whatever its types.
func (g *numberer) pushOffsets(gep *ir.Instr) {
	g.push(gep.Operand(0))
	var offset int64
	for step := range g.layout.GEPSteps(gep) {
		if n, ok := step.Index.(*ir.ConstInt); ok && g.layout.IndexBits(gep.Type().AddrSpace()) <= 64 {
			offset += step.Offset + n.Value().SExtOrTrunc(64).Int64()*step.Stride
		} else if offset += step.Offset; step.Struct == nil {
			g.push(step.Index)
			g.push(gep.Context().I64(step.Stride))
		}
	}
	if offset != 0 {
		g.push(gep.Context().I64(offset))
	}
}

// numberOfReader gives a call that reads memory the number of an equal one that dominates it with no write between.
func (g *numberer) numberOfReader(call *ir.Instr) exprkey.Number {
	const maxCandidates = 8
	key := g.keyOf(call)
	earlier := g.readers[key]
	g.readers[key] = append(earlier, call)
	for _, other := range slices.Backward(earlier[max(0, len(earlier)-maxCandidates):]) {
		if !other.Erased() && g.tree.Available(other, call) && edit.CanMerge(other, call) {
			if !g.isClobberedBetween(other, call) {
				return g.numberOf(other)
			}
			break
		}
	}
	return g.newClass(class{})
}

// isClobberedBetween reports whether what a call reads may be written after an earlier call that dominates it.
func (g *numberer) isClobberedBetween(earlier, call *ir.Instr) bool {
	modRef := g.aa.ModRefCallAcross
	if earlier.Block() == call.Block() {
		modRef = g.aa.ModRefCall // No cycle lies between the two.
	}
	return g.anyBetween(earlier, call, func(in *ir.Instr) bool {
		return in.MayWriteMemory() && modRef(in, call).Writes()
	})
}

// anyBetween reports whether an instruction that passes a test may run between one instruction and another that it
// dominates. Where they are too far apart it says yes.
func (g *numberer) anyBetween(earlier, later *ir.Instr, test func(*ir.Instr) bool) bool {
	var seen []*ir.Block
	for work, budget := []*ir.Instr{later}, maxInstrsInSearch; len(work) > 0; {
		in := work[len(work)-1]
		b := in.Block()
		if work = work[:len(work)-1]; in == later {
			in = in.Prev()
		}
		for ; in != nil && in != earlier; in = in.Prev() {
			if budget--; budget < 0 || test(in) {
				return true
			}
		}
		for pred := range b.Preds {
			if in == nil && !slices.Contains(seen, pred) && g.tree.Reachable(pred) {
				seen, work = append(seen, pred), append(work, pred.Last())
			}
		}
		if len(seen) > g.maxBlocksInSearch {
			return true
		}
	}
	return false
}

func (t *table) addLeader(n exprkey.Number, v ir.Value, b *ir.Block) {
	c := &t.classes[n]
	t.leaders = append(t.leaders, leader{v, b, c.newest})
	if c.newest = int32(len(t.leaders) - 1); c.oldest == 0 {
		c.oldest = c.newest
	}
}

// leader returns a value of a class that is available in b, preferably a constant, or nil.
func (g *numberer) leader(n exprkey.Number, b *ir.Block) (found ir.Value) {
	const maxLeaders = 64
	c := &g.classes[n]
	// The oldest leader is the likeliest to dominate b. After it, the list runs from the newest backwards.
	for i, tries := c.oldest, 0; i != 0 && tries < maxLeaders; tries++ {
		l := g.leaders[i]
		if !isErased(l.value) && g.tree.Dominates(l.block, b) {
			if ir.IsConstant(l.value) {
				return l.value
			}
			if found == nil {
				found = l.value
			}
		}
		if i = l.older; tries == 0 {
			i = c.newest
		}
		if i == c.oldest {
			break
		}
	}
	return found
}

// translate returns the number that class n has at the end of pred, if the phis of b take their values from there.
// It is 0 if nothing has that number.
func (g *numberer) translate(n exprkey.Number, pred, b *ir.Block, depth int) exprkey.Number {
	c := g.classes[n]
	if c.phi != nil && c.phi.Block() == b {
		return g.numberOf(c.phi.IncomingFor(pred))
	}
	if c.operation == 0 || c.oldest != 0 && g.leaders[c.oldest].block != b {
		return n // It is opaque, or was computed before b and so from none of b's phis.
	}
	if depth == 0 {
		return 0
	}
	key := g.operations.Key(c.operation)
	operands := g.keys.Operands(key)
	for i, operand := range operands {
		if operands[i] = g.translate(operand, pred, b, depth-1); operands[i] == 0 {
			return 0
		}
	}
	return g.numbers[g.operations.Find(g.keys.With(key, operands))]
}
