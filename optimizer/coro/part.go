package coro

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/optimizer/edit"
)

// newSibling declares a local function that will hold a copy of some of f's code.
func newSibling(f *ir.Function, suffix string, signature *ir.Type) *ir.Function {
	sibling := f.Module().NewFunctionIn(0, f.Name()+suffix, signature)
	props, extras := f.Props(), f.Extras()
	sibling.SetProps(ir.Props{Linkage: ir.Internal, Align: props.Align, Section: props.Section})
	sibling.SetExtras(ir.FunctionExtras{GC: extras.GC, Personality: extras.Personality})
	return sibling
}

// bodyAttrs returns those of a coroutine's function attributes that hold for its parts too. The others speak of its
// parameters, or of the way from its entry to its return.
func bodyAttrs(f *ir.Function) []ir.Attr {
	return f.Attrs().Fn().Remove(ir.AttrPresplitCoroutine, ir.AttrCoroOnlyDestroyWhenComplete, ir.AttrMemory,
		ir.AttrNoReturn, ir.AttrWillReturn, ir.AttrNoRecurse, ir.AttrNoFree, ir.AttrSpeculatable, ir.AttrAllocSize,
		ir.AttrAllocKind).All()
}

func addAttrs(f *ir.Function, attrs *ir.AttrList) {
	for slot := ir.FnSlot; slot < attrs.End(); slot++ {
		f.AddAttrs(slot, attrs.At(slot).All()...)
	}
}

// part is a function that is being filled with the resumed code that some entries lead to.
type part struct {
	*coroutine
	function *ir.Function
	// handle is the address of the frame, which the function's entry block gives.
	handle ir.Value
	// described is what debug records start from: the handle, or an alloca that holds it.
	described ir.Value
	mapping   edit.Mapping
	// fetched holds the values that have been loaded or recomputed.
	fetched map[fetch]ir.Value
}

// fetch is the need for a value in a block of the coroutine: by its instructions, or at its end by a phi.
type fetch struct {
	value ir.Value
	block *ir.Block
	atEnd bool
}

// copyPart appends the copies to a function that has only an entry block, and lets dispatch end that block.
// Each of the coroutine's stops ends in unreachable, for the lowering to replace.
func (c *coroutine) copyPart(f *ir.Function, handle ir.Value, entries []*ir.Block, dispatch func(*part)) *part {
	p := &part{coroutine: c, function: f, handle: handle, fetched: map[fetch]ir.Value{}}
	p.mapping = edit.Mapping{c.begin: handle, c.id: ir.Zero(c.id.Type())}
	blocks := walk(entries, c.code.succs)
	slices.SortFunc(blocks, func(a, b *ir.Block) int { return cmp.Compare(c.code.place[a.ID()], c.code.place[b.ID()]) })
	for _, b := range blocks {
		if b.AddressTaken() {
			refuse(c.Run, c.begin, "the address of a block that runs after a suspension is taken")
		}
		p.mapping[b] = f.NewBlock(b.Name())
	}
	dispatch(p)
	for _, b := range blocks {
		p.copyBlock(b)
	}
	// A definition may come later in the text than its use, so operands are filled in when all copies exist.
	for _, b := range blocks {
		c.Poll()
		for in := range b.Instrs {
			if clone, ok := p.mapping[in].(*ir.Instr); ok {
				p.fillOperands(clone, in)
			}
		}
	}
	p.copyDebugRecords(blocks)
	for _, call := range ownCalls(f, intrinsic.CoroIsInRamp) {
		call.ReplaceAndErase(f.Context().False())
	}
	return p
}

func (p *part) copyBlock(b *ir.Block) {
	to := p.mapping.Block(b)
	succs, special := p.code.exceptions[b]
	for in := range b.Instrs {
		switch {
		case p.code.omitted[in]:
		case in.IsTerminator() && special && len(succs) == 0:
			ir.AtEnd(to).WithLoc(in.Loc()).Unreachable()
		case in.IsTerminator() && special:
			ir.AtEnd(to).WithLoc(in.Loc()).Br(p.mapping.Block(succs[0]))
		default:
			clone := in.CloneMapped(p.placeholder)
			clone.SetName(in.Name())
			clone.MoveToEnd(to)
			if p.mapping[in] = clone; in.IsPhi() {
				clone.RemoveIncomingIf(func(pred *ir.Block) bool { return !p.hasEdge(pred, b) })
			} else if in.TailKind() == ir.MustTail {
				clone.SetTailKind(ir.TailNone) // A part has another signature.
			}
		}
	}
}

func (p *part) placeholder(v ir.Value) ir.Value {
	switch v.(type) {
	case *ir.Block:
		return p.mapping[v]
	case *ir.Instr, *ir.Arg, *ir.MetadataValue:
		return ir.Poison(v.Type())
	}
	return v
}

func (p *part) hasEdge(from, to *ir.Block) bool {
	return p.mapping[from] != nil && p.code.follows(from, to)
}

func (p *part) fillOperands(clone, in *ir.Instr) {
	if !in.IsPhi() {
		for i, operand := range in.Operands {
			clone.SetOperand(i, p.valueAt(fetch{operand, in.Block(), false}, clone))
		}
		return
	}
	kept := 0
	for pred, incoming := range in.Incoming {
		if p.hasEdge(pred, in.Block()) {
			clone.SetIncomingBlock(kept, p.mapping.Block(pred))
			clone.SetOperand(kept, p.valueAtEnd(incoming, pred))
			kept++
		}
	}
}

func (p *part) valueAtEnd(v ir.Value, b *ir.Block) ir.Value {
	if earlier := p.fetched[fetch{v, b, false}]; earlier != nil {
		return earlier
	}
	return p.valueAt(fetch{v, b, true}, p.mapping.Block(b).Last())
}

// valueAt returns the part's version of a value, and fetches it before an instruction if it must.
func (p *part) valueAt(need fetch, before *ir.Instr) ir.Value {
	v, how := need.value, p.sourceOf(need.value, need.block)
	if how == given || how == computed {
		return p.own(v)
	}
	if p.fetched[need] == nil {
		hasRoom := !before.IsPad() // Nothing but phis may precede a pad.
		switch {
		case !hasRoom || how == reloaded && p.code.frameless[need.block.ID()]:
			p.fetched[need] = p.carryInto(v, need.block)
		case how == recomputed:
			// The operands dominate the definition, so none of them has changed since it last ran.
			again := v.(*ir.Instr).CloneMapped(func(operand ir.Value) ir.Value {
				return p.valueAt(fetch{operand, need.block, need.atEnd}, before)
			})
			again.SetName(v.Name())
			again.MoveBefore(before)
			p.fetched[need] = again
		default:
			p.fetched[need] = p.frame.fields[v].load(ir.Before(before), p.handle, v.Type(), v.Name())
		}
	}
	return p.fetched[need]
}

// carryInto fetches a value for the start of a block in which that cannot be done: it does so on the ways there, at
// the last places where it can, and joins the results by phis.
func (p *part) carryInto(v ir.Value, b *ir.Block) ir.Value {
	carried := edit.NewVariable(v.Type(), v.Name())
	walk([]*ir.Block{b}, func(b *ir.Block) (further []*ir.Block) {
		for _, pred := range b.PredList() {
			switch cannotLoad := p.code.frameless[pred.ID()] || pred.Last().IsPad(); {
			case !p.hasEdge(pred, b):
			case cannotLoad && !p.code.computes(v, pred):
				further = append(further, pred)
			default:
				carried.Define(p.mapping.Block(pred), p.valueAtEnd(v, pred))
			}
		}
		return further
	})
	return carried.AtStart(p.mapping.Block(b))
}

// own returns the part's version of a value that needs no fetching.
func (p *part) own(v ir.Value) ir.Value {
	switch v := v.(type) {
	case *ir.MetadataValue:
		return p.function.Context().MetadataValue(ir.MapMetadataValues(v.Metadata(), p.describable))
	case *ir.Instr:
		if p.mapping[v] == nil && isVariable(v) {
			p.mapping[v] = p.variable(v)
		}
	}
	return p.mapping.Value(v)
}

// describable returns the part's version of a value in metadata, which makes nothing needed, or else poison.
func (p *part) describable(v ir.Value) ir.Value {
	if _, local := v.(ir.Local); local && p.mapping[v] == nil {
		return ir.Poison(v.Type())
	}
	return p.mapping.Value(v)
}

// variable returns the address of a variable in the frame, or an alloca of the part's own.
func (p *part) variable(alloca *ir.Instr) ir.Value {
	b := ir.Before(p.function.Entry().Last()).WithLoc(nil)
	if f := p.frame.fields[alloca]; f != nil {
		return b.Cast(ir.OpAddrSpaceCast, addressIn(b, p.handle, f.offset, alloca.Name()), alloca.Type())
	}
	return b.Name(alloca.Name()).Insert(alloca.Clone())
}

// leaveAfter ends the block of in directly after it, and returns a builder for the new terminator. The block's other
// successors, if it has any, are left without that edge.
func leaveAfter(in *ir.Instr) *ir.Builder {
	b := in.Block()
	edit.MakeUnreachable(in.Next(), edit.KeepPhis)
	b.Last().Erase()
	return ir.AtEnd(b).WithLoc(in.Loc())
}

// leaveFunclet makes a part unwind to its caller from an llvm.coro.end in a funclet. With landingpads, the front end
// has written that branch itself.
func leaveFunclet(end *ir.Instr) {
	if pad, ok := end.Bundle("funclet"); ok {
		leaveAfter(end).Insert(ir.NewInstr(ir.OpCleanupRet, end.Context().Void(), pad[0]))
	}
}
