// Package correlated is value range propagation. It uses what branch conditions say about values to decide
// comparisons, selects and switch cases, to prove flags, and to make signed and wide operations unsigned and narrow.
//
//	  %small = icmp ult i32 %x, 100
//	  br i1 %small, label %then, label %else
//	then:                                          then:
//	  %y = add i32 %x, 1                             %y = add nuw nsw i32 %x, 1
//	  %z = sext i32 %y to i64               =>       %z = zext nneg i32 %y to i64
//	  %fits = icmp slt i64 %z, 200                   ret i1 true
//	  ret i1 %fits
//
// Package lazyvalue supplies the ranges. Each is asked for at a use, and holds for every value that the use can see:
// an operand that may be undef on some path has the full range, since a flag would turn its undef into poison.
package correlated

import (
	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/lazyvalue"
	"github.com/lithe/lithe/analysis/ranges"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the correlated-propagation pass.
func New(*pass.Params) pass.Function { return run }

type propagator struct {
	values *lazyvalue.Analysis
	// The pass only removes edges, which leaves every dominator a dominator.
	tree  *dom.Tree
	query facts.Query
}

func run(f *ir.Function, r *pass.Run) {
	tree := dom.Of(f).Snapshot()
	// Each edit keeps what the instructions compute, and only takes paths away, so the ranges found earlier stay true.
	p := propagator{lazyvalue.Snapshot(f), tree, facts.In(f).WithTree(tree)}
	defer p.values.Release()
	var returns []*ir.Instr
	// In this order a block is simplified before those that ask about it.
	for _, b := range f.ReversePostorder() {
		r.Poll()
		if !b.HasUses() && !b.IsEntry() {
			continue
		}
		for in := range b.Instrs {
			p.visit(in)
		}
		if ret := b.Last(); ret.Is(ir.OpRet) && ret.NumOperands() == 1 {
			returns = append(returns, ret)
		}
	}
	p.boundResult(f, returns)
}

func (p *propagator) visit(in *ir.Instr) {
	switch in.Op() {
	case ir.OpSelect:
		p.chooseArms(in)
	case ir.OpPhi:
		p.simplifyPhi(in)
	case ir.OpICmp, ir.OpFCmp:
		p.simplifyCompare(in)
	case ir.OpCall, ir.OpInvoke:
		p.simplifyCall(in)
	case ir.OpSDiv, ir.OpSRem:
		p.simplifySignedDivision(in)
	case ir.OpUDiv, ir.OpURem:
		p.simplifyDivision(in)
	case ir.OpAShr:
		p.simplifyAShr(in)
	case ir.OpSExt, ir.OpZExt, ir.OpSIToFP, ir.OpUIToFP:
		p.proveNonNegative(in)
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpShl:
		p.proveNoWrap(in)
	case ir.OpAnd:
		p.dropMask(in)
	case ir.OpTrunc:
		p.proveLossless(in)
	case ir.OpSwitch:
		p.pruneSwitch(in)
	case ir.OpRet:
		if in.NumOperands() == 1 && in.Block().ForwardedCall() == nil {
			p.foldOperand(in.Use(0))
		}
	}
}

// operand returns the range of an operand in the cases in which in's result matters.
func (p *propagator) operand(in *ir.Instr, i int) ranges.Range {
	return p.values.AtUse(in.Use(i)).Range(in.Operand(i).Type())
}

// foldOperand replaces one use by the constant that it is sure to see.
func (p *propagator) foldOperand(use *ir.Use) {
	v := use.Value()
	if ir.IsConstant(v) {
		return
	}
	if c := p.values.At(v, use.User()).Constant(v.Type()); c != nil {
		use.Set(c)
	} else if pred, x, y, ok := match.ICmp(v); ok && ir.IsConstant(y) {
		if result, known := p.values.CompareOnEntry(pred, x, y.(ir.Constant), use.User()); known {
			use.Set(ir.Bool(v.Type(), result))
		}
	}
}

// boundResult records the range of all that f returns.
func (p *propagator) boundResult(f *ir.Function, returns []*ir.Instr) {
	t := f.ReturnType()
	if !t.Scalar().IsInt() || !f.HasExactDefinition() {
		return // The linker may choose another body, which returns something else.
	}
	bounds := ranges.Empty(t.Scalar().Bits())
	for _, ret := range returns {
		if bounds = bounds.Union(p.values.At(ret.Operand(0), ret).Range(t)); bounds.IsFull() {
			return
		}
	}
	if old, ok := f.Attrs().Ret().Get(ir.AttrRange); ok {
		bounds = bounds.Intersect(ranges.New(old.Ranges[0].Lower, old.Ranges[0].Upper))
	}
	if bounds.HasMoreThan(1) {
		f.PromiseResultRange(bounds.Lower(), bounds.Upper())
	}
}

// simplifyCompare decides a comparison, or makes it unsigned if both operands have one sign, where the orders agree.
func (p *propagator) simplifyCompare(in *ir.Instr) {
	pred, x, y := in.Predicate(), in.Operand(0), in.Operand(1)
	if result, known := p.values.Compare(pred, x, y, in); known {
		in.ReplaceAndErase(ir.Bool(in.Type(), result))
		return
	}
	if !x.Type().Scalar().IsInt() || pred.IsEquality() || pred.IsUnsigned() && in.Has(ir.SameSign) {
		return
	}
	if left := p.operand(in, 0); !left.IsFull() && left.SameSign(p.operand(in, 1)) {
		in.SetPredicate(pred.Unsigned())
		in.AddFlags(ir.SameSign)
	}
}
