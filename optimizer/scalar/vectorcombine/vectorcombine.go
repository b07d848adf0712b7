// Package vectorcombine is scalarization: it does with scalars what touches only one element of a vector.
//
//	insert(C, x, 0) + insert(D, y, 0)      =>   insert(C + D, x + y, 0)
//	store(insert(load p, x, i), p)         =>   store(x, &p[i])
package vectorcombine

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the vector-combine pass.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		if f.HasFnAttr(ir.AttrNoImplicitFloat) {
			return
		}
		var candidates []*ir.Instr
		for in := range f.Instrs {
			if in.AccessType().IsVector() && dom.Of(f).Reachable(in.Block()) {
				candidates = append(candidates, in)
			}
		}
		for _, in := range candidates {
			switch op := in.Op(); {
			case in.Erased():
			case op == ir.OpStore:
				storeOneElement(in)
			case op.IsBinary(), op.IsCompare(), op == ir.OpFNeg, facts.IsLanewiseIntrinsic(in.Intrinsic()):
				computeOneElement(in)
			}
		}
	}
}

// computeOneElement turns op(insert(C, x, i), insert(D, y, i)) into insert(op(C, D), op(x, y), i).
func computeOneElement(in *ir.Instr) {
	vectors, scalars, lane, ok := splitOperands(in)
	if !ok {
		return
	}
	rest := fold.WithOperands(in, vectors)
	if rest == nil {
		return
	}
	for user := range in.Users() {
		if user.Is(ir.OpSelect) && user.Operand(0) == ir.Value(in) {
			return // A mask is cheaper left in a vector register.
		}
	}
	b, name := ir.Before(in), in.Name()
	scalar := scalarLike(b, in, scalars)
	scalar.SetName(name + ".scalar")
	in.SetName("")
	in.ReplaceAllUsesWith(b.Name(name).InsertElement(rest, scalar, in.Context().I64(int64(lane))))
	edit.EraseWithOperands(in)
}

// scalarLike makes in's operation on one lane. Flags hold lane by lane, so they stay.
func scalarLike(b *ir.Builder, in *ir.Instr, operands []ir.Value) (scalar *ir.Instr) {
	if in.Is(ir.OpCall) {
		params := make([]*ir.Type, len(operands))
		for i, v := range operands {
			params[i] = v.Type()
		}
		overloads, _ := ir.IntrinsicOverloads(in.Intrinsic(), in.Context().Func(in.Type().Elem(), params, false))
		scalar = b.CallIntrinsic(in.Intrinsic(), overloads, operands...)
	} else {
		scalar = b.Insert(ir.NewInstr(in.Op(), in.Type().Elem(), operands...))
	}
	if in.Op().IsCompare() {
		scalar.SetPredicate(in.Predicate())
	}
	scalar.AddFlags(in.Flags())
	return scalar
}

// splitOperands succeeds if the operands are constant but for one lane, and at least one insertion would go.
func splitOperands(in *ir.Instr) (vectors []ir.Constant, scalars []ir.Value, lane int, ok bool) {
	operands, lane := in.OperandList(), -1
	if in.Is(ir.OpCall) {
		operands = in.Args()
	}
	scalars = make([]ir.Value, len(operands))
	for i, v := range operands {
		if insert := match.Op(v, ir.OpInsertElement); insert != nil {
			index, constant := match.Int(insert.Operand(2))
			if !constant {
				return nil, nil, 0, false
			}
			at := index.ShiftAmount()
			if at >= v.Type().Len() || lane >= 0 && lane != at {
				return nil, nil, 0, false
			}
			v, scalars[i], lane = insert.Operand(0), insert.Operand(1), at
			ok = ok || insert.SoleUser() != nil
		}
		c, constant := match.Immediate(v)
		if !constant {
			return nil, nil, 0, false
		}
		vectors = append(vectors, c)
	}
	for i, c := range vectors {
		if scalars[i] == nil && ok {
			if c.Type().IsVector() {
				c = ir.Element(c, lane)
			}
			scalars[i], ok = c, c != nil
		}
	}
	return vectors, scalars, lane, ok && !in.HasBundles()
}
