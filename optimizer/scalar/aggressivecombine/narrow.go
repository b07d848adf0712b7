package aggressivecombine

import (
	"slices"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// expression is all that computes the operand of a truncation, back to constants and other casts.
type expression struct {
	trunc    *ir.Instr
	nodes    []*ir.Instr // operands first, but for the cycles through phis
	narrowed map[*ir.Instr]ir.Value
}

// maxNodes keeps a function of many truncations of one large expression from taking quadratic time.
const maxNodes = 512

// narrowTruncations computes trunc(zext a + zext b) and the like in the narrow type. That is legal because
// the low bits of a sum, a product or a bitwise operation depend only on the low bits of its operands. Divisions and
// shifts to the right need their whole operands: see [expression.neededWidth].
func narrowTruncations(f *ir.Function) {
	var work []*ir.Instr
	tree := dom.Of(f)
	for in := range f.Instrs {
		if in.Is(ir.OpTrunc) && tree.Reachable(in.Block()) {
			work = append(work, in)
		}
	}
	for len(work) > 0 {
		e := expression{trunc: work[len(work)-1], narrowed: map[*ir.Instr]ir.Value{}}
		if work = work[:len(work)-1]; !e.trunc.Erased() && e.collect(e.trunc.Operand(0)) {
			if width, ok := e.bestWidth(); ok {
				work = append(work, e.rebuild(width)...)
			}
		}
	}
}

// dataOperands returns the range of in's operands that change type with it.
func dataOperands(in *ir.Instr) (from, to int, ok bool) {
	switch op := in.Op(); op {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return 0, 0, true
	case ir.OpSelect:
		return 1, 3, true
	case ir.OpPhi:
		return 0, in.NumIncoming(), true
	case ir.OpExtractElement:
		return 0, 1, true
	default:
		return 0, 2, op == ir.OpInsertElement || op.IsBinary() && op != ir.OpSDiv && op != ir.OpSRem
	}
}

// collect gathers the nodes, and reports whether every one of them can be narrowed.
func (e *expression) collect(root ir.Value) bool {
	// The operands of a phi wait, so that every other node comes after its own.
	for pending := []ir.Value{root}; len(pending) > 0; pending = pending[1:] {
		if !e.add(pending[0], &pending) {
			return false
		}
	}
	return true
}

func (e *expression) add(v ir.Value, pending *[]ir.Value) bool {
	in := match.Instr(v)
	if _, seen := e.narrowed[in]; in == nil || seen {
		return seen || ir.IsConstant(v)
	}
	from, to, ok := dataOperands(in)
	if !ok || len(e.narrowed) == maxNodes || !dom.Of(in.Func()).Reachable(in.Block()) {
		return false
	}
	e.narrowed[in] = nil
	for i := from; i < to; i++ {
		if in.IsPhi() {
			*pending = append(*pending, in.Operand(i))
		} else if !e.add(in.Operand(i), pending) {
			return false
		}
	}
	e.nodes = append(e.nodes, in)
	return true
}

// neededWidth returns the least width in which in still gives the low bits of its result.
func (e *expression) neededWidth(in *ir.Instr) int {
	q, width := facts.At(in), in.Type().Bits()
	switch op := in.Op(); {
	case op == ir.OpUDiv || op == ir.OpURem:
		return max(q.Bits(in.Operand(0)).MaxActiveBits(), q.Bits(in.Operand(1)).MaxActiveBits())
	case op.IsShift():
		// The amount must stay below the width, and a shift to the right must find the same bits above the result.
		needed := int(q.Bits(in.Operand(1)).UMax().Limited(uint64(width))) + 1
		if op == ir.OpLShr {
			return max(needed, q.Bits(in.Operand(0)).MaxActiveBits())
		}
		if op == ir.OpAShr {
			return max(needed, q.SignificantBits(in.Operand(0)))
		}
		return needed
	}
	return 0
}

// isNarrowed reports whether a use changes type with the expression. The index of a lane does not.
func (e *expression) isNarrowed(use *ir.Use) bool {
	_, inside := e.narrowed[use.User()]
	from, to, _ := dataOperands(use.User())
	return use.User() == e.trunc || inside && from <= use.Index() && use.Index() < to
}

// bestWidth returns the width to compute in, and whether that is legal and a gain.
func (e *expression) bestWidth() (int, bool) {
	t, layout := e.trunc.Type(), e.trunc.Layout()
	width, wide, required := t.Bits(), e.trunc.Operand(0).Type().Bits(), 0
	for _, in := range e.nodes {
		// An extension that must stay costs nothing only if the new type is that of its operand.
		for use := range in.Uses() {
			if !e.isNarrowed(use) {
				source, _, ok := match.Ext(in)
				if !ok || required != 0 && required != source.Type().Bits() {
					return 0, false
				}
				required = source.Type().Bits()
			}
		}
		width = max(width, e.neededWidth(in))
	}
	losesLegalType := width > 1 && layout.IsLegalInt(wide) && !layout.IsLegalInt(width)
	if width > t.Bits() { // A truncation remains, so only a type that the target has is worth it.
		best := wide
		for _, legal := range layout.LegalInts() {
			if legal >= width && !t.IsVector() {
				best = min(best, legal)
			}
		}
		width = best
	} else if !t.IsVector() && len(e.nodes) > 0 && losesLegalType {
		return 0, false
	}
	return width, width < wide && (required == 0 || required == width)
}

func (e *expression) operand(v ir.Value, width int) ir.Value {
	if c, ok := v.(ir.Constant); ok {
		return fold.IntCast(e.trunc.Layout(), c, c.Type().WithBits(width), false)
	}
	return e.narrowed[match.Instr(v)]
}

// rebuild replaces the truncation, and returns the new ones that it has made.
func (e *expression) rebuild(width int) (truncations []*ir.Instr) {
	for _, in := range e.nodes {
		v := e.rebuildNode(in, width)
		if made := match.Instr(v); made != nil && (!in.Op().IsCast() || v != in.Operand(0)) {
			moveName(in, made)
			if made.Is(ir.OpTrunc) {
				truncations = append(truncations, made)
			}
		}
		e.narrowed[in] = v
	}
	for _, in := range e.nodes {
		for i := 0; in.IsPhi() && i < in.NumIncoming(); i++ {
			match.Instr(e.narrowed[in]).AddIncoming(e.operand(in.Operand(i), width), in.IncomingBlock(i))
		}
	}
	result := e.operand(e.trunc.Operand(0), width)
	if result.Type() != e.trunc.Type() {
		if result = fold.Before(e.trunc).Trunc(result, e.trunc.Type()); !ir.IsConstant(result) {
			moveName(e.trunc, match.Instr(result))
		}
	}
	e.trunc.ReplaceAndErase(result)
	for _, in := range e.nodes {
		if in.IsPhi() {
			in.ReplaceAndErase(ir.Poison(in.Type()))
		}
	}
	for _, in := range slices.Backward(e.nodes) {
		if !in.Erased() && !in.HasUses() {
			in.Erase()
		}
	}
	return truncations
}

func moveName(from, to *ir.Instr) {
	name := from.Name()
	from.SetName("")
	to.SetName(name)
}

// rebuildNode makes the narrow form of in. It drops nuw and nsw, since that form may wrap where in did not.
func (e *expression) rebuildNode(in *ir.Instr, width int) ir.Value {
	b, t := fold.Before(in), in.Type().WithBits(width)
	operand := func(i int) ir.Value { return e.operand(in.Operand(i), width) }
	switch in.Op() {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return b.IntCast(in.Operand(0), t, in.Is(ir.OpSExt))
	case ir.OpSelect:
		v := b.Select(in.Operand(0), operand(1), operand(2))
		if sel := match.Instr(v); sel != nil {
			edit.Inherit(sel, in, edit.Odds)
		}
		return v
	case ir.OpPhi:
		return b.Phi(t)
	case ir.OpExtractElement:
		return b.ExtractElement(operand(0), in.Operand(1))
	case ir.OpInsertElement:
		return b.InsertElement(operand(0), operand(1), in.Operand(2))
	}
	return b.Binary(in.Op(), operand(0), operand(1), in.Flags()&ir.Exact)
}
