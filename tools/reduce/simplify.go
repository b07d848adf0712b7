package reduce

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/tools/internal/testcase"
)

// chooser is asked at each place that a simplification can change, and says whether to.
type chooser func() bool

// simplification makes a module smaller or plainer. It need not keep the meaning, and a result that is not valid is
// dropped.
type simplification struct {
	name  string
	apply func(*ir.Module, chooser)
}

// simplifications go from the coarse to the fine.
func simplifications() []simplification {
	unused := simplification{"unused globals", dropUnusedGlobals}
	return []simplification{
		{"function bodies", dropBodies},
		unused,
		{"early returns", eachFunction(returnEarly)},
		{"branches", eachFunction(takeBranch(0))},
		{"branches", eachFunction(takeBranch(1))},
		{"instructions", eachFunction(replaceInstructions(zeroValue))},
		{"instructions", eachFunction(replaceInstructions(operandValue))},
		unused,
		{"values to arguments", eachUncalled(valuesToArguments)},
		{"blocks", eachFunction(mergeBlocks)},
		{"results", eachUncalled(returnValue)},
		{"operands", eachFunction(zeroOperands)},
		{"arguments", eachUncalled(dropArguments)},
		{"initializers", dropInitializers},
		{"attributes", dropAttributes},
		{"flags", eachFunction(dropFlags)},
		{"metadata", dropMetadata},
		{"linkage and target", dropProperties},
	}
}

func eachFunction(apply func(*ir.Function, chooser)) func(*ir.Module, chooser) {
	return func(m *ir.Module, choose chooser) {
		for _, f := range m.Definitions() {
			apply(f, choose)
		}
	}
}

// eachUncalled is for simplifications that change a function's type.
func eachUncalled(apply func(*ir.Function, chooser)) func(*ir.Module, chooser) {
	return func(m *ir.Module, choose chooser) {
		used := testcase.UsedGlobals(m)
		for _, f := range m.Definitions() {
			if !used[f] {
				apply(f, choose)
			}
		}
	}
}

// isOrdinary reports whether zero, or an argument, can stand in for a value of type t.
func isOrdinary(t *ir.Type) bool {
	return t.IsSized() && t.Kind() != ir.TargetKind && t.Kind() != ir.AMXKind
}

// chosen asks about all the candidates before any is changed, so that their numbers do not depend on the answers.
func chosen(f *ir.Function, choose chooser, isCandidate func(*ir.Instr) bool) (list []*ir.Instr) {
	for in := range f.Instrs {
		if isCandidate(in) && choose() {
			list = append(list, in)
		}
	}
	return list
}

func tidy(f *ir.Function) { edit.EraseUnreachableBlocks(f, edit.KeepPhis) }

// returnBefore ends the function just before in, with a value that may be nil.
func returnBefore(in *ir.Instr, result ir.Value) {
	b := in.Block()
	edit.MakeUnreachable(in, edit.KeepPhis)
	b.Terminator().Erase()
	ir.AtEnd(b).Ret(result)
}

func returnEarly(f *ir.Function, choose chooser) {
	var result ir.Value
	if !f.ReturnType().IsVoid() {
		result = ir.Zero(f.ReturnType())
	}
	branches := chosen(f, choose, func(in *ir.Instr) bool {
		return in.Is(ir.OpBr) || in.Is(ir.OpSwitch) || in.Is(ir.OpIndirectBr)
	})
	for _, in := range branches {
		returnBefore(in, result)
	}
	tidy(f)
}

func takeBranch(side int) func(*ir.Function, chooser) {
	return func(f *ir.Function, choose chooser) {
		forks := func(in *ir.Instr) bool {
			return in.NumSuccs() > 1 && (in.Op() < ir.OpInvoke || in.Is(ir.OpInvoke) && side == 0)
		}
		for _, in := range chosen(f, choose, forks) {
			if in.Is(ir.OpInvoke) {
				edit.InvokeToCall(in)
			} else {
				edit.JumpTo(in.Block(), in.Succ(side), edit.KeepPhis)
			}
		}
		tidy(f)
	}
}

func mergeBlocks(f *ir.Function, choose chooser) {
	for _, jump := range chosen(f, choose, (*ir.Instr).IsJump) {
		from, to := jump.Block(), jump.Succ(0)
		if edit.MergeIntoPred(to) || from.First() != jump || from.IsEntry() || from == to {
			continue
		}
		for pred := range from.Preds {
			to.CopyPhiEdge(pred, from)
		}
		from.ReplaceAllUsesWith(to)
	}
	tidy(f)
}

func isRemovable(in *ir.Instr) bool {
	return !in.IsTerminator() && !in.IsPad() && (!in.HasUses() || isOrdinary(in.Type()))
}

func zeroValue(in *ir.Instr) ir.Value { return ir.Zero(in.Type()) }

// operandValue prefers an operand that is computed, and so keeps a chain of values together.
func operandValue(in *ir.Instr) ir.Value {
	var found ir.Value
	for _, v := range in.Operands {
		if v.Type() == in.Type() && v != ir.Value(in) && (found == nil || ir.IsConstant(found)) {
			found = v
		}
	}
	return found
}

func replaceInstructions(replacement func(*ir.Instr) ir.Value) func(*ir.Function, chooser) {
	return func(f *ir.Function, choose chooser) {
		for _, in := range chosen(f, choose, func(in *ir.Instr) bool {
			return isRemovable(in) &&
				(!in.HasUses() || replacement(in) != nil)
		}) {
			if !in.HasUses() {
				in.Erase()
			} else if v := replacement(in); v != nil {
				in.ReplaceAndErase(v)
			}
		}
	}
}

func zeroOperands(f *ir.Function, choose chooser) {
	for in := range f.Instrs {
		for i, v := range in.Operands {
			_, isNumber := v.(*ir.ConstInt)
			if isOrdinary(v.Type()) && !ir.IsZero(v) && !isNumber && !in.Use(i).IsCallee() && choose() {
				in.SetOperand(i, ir.Zero(v.Type()))
			}
		}
	}
}

// retype gives f the result type and one parameter for each of the values, which they replace.
func retype(f *ir.Function, result *ir.Type, values []ir.Local) {
	types, attrs := make([]*ir.Type, len(values)), make([]*ir.AttrSet, len(values))
	names := make([]string, len(values))
	for i, v := range values {
		types[i], names[i] = v.Type(), v.Name()
		if arg, ok := v.(*ir.Arg); ok {
			attrs[i] = arg.Attrs()
		}
	}
	var resultAttrs *ir.AttrSet
	if result == f.ReturnType() {
		resultAttrs = f.Attrs().Ret()
	}
	f.SetSignature(f.Context().Func(result, types, f.Signature().IsVariadic()))
	f.SetAttrs(f.Context().AttrList(f.Attrs().Fn(), resultAttrs, attrs...))
	for i, v := range values {
		v.ReplaceAllUsesWith(f.Arg(i))
		if in, ok := v.(*ir.Instr); ok {
			in.Erase()
		}
		f.Arg(i).SetName(names[i])
	}
}

func arguments(f *ir.Function, keep func(*ir.Arg) bool) (values []ir.Local) {
	for _, arg := range f.Args() {
		if keep(arg) {
			values = append(values, arg)
		}
	}
	return values
}

func allArguments(f *ir.Function) []ir.Local { return arguments(f, func(*ir.Arg) bool { return true }) }

func valuesToArguments(f *ir.Function, choose chooser) {
	values := allArguments(f)
	for _, in := range chosen(f, choose, func(in *ir.Instr) bool { return isRemovable(in) && in.HasUses() }) {
		values = append(values, in)
	}
	retype(f, f.ReturnType(), values)
}

func dropArguments(f *ir.Function, choose chooser) {
	retype(f, f.ReturnType(), arguments(f, func(arg *ir.Arg) bool { return arg.HasUses() || !choose() }))
}

// returnValue makes the function return a value as soon as it is computed, so that what carried it further can go.
func returnValue(f *ir.Function, choose chooser) {
	values := chosen(f, choose, func(in *ir.Instr) bool {
		return isRemovable(in) && isOrdinary(in.Type()) && !in.Next().Is(ir.OpRet)
	})
	if len(values) == 0 {
		return
	}
	v := values[len(values)-1]
	retype(f, v.Type(), allArguments(f))
	for _, ret := range chosen(f, func() bool { return true }, func(in *ir.Instr) bool { return in.Is(ir.OpRet) }) {
		returnBefore(ret, ir.Zero(v.Type()))
	}
	next := v.Next()
	for next.IsPhi() || next.IsPad() && !next.IsTerminator() {
		next = next.Next()
	}
	if !next.IsPad() {
		returnBefore(next, v)
	}
	tidy(f)
}

func dropFlags(f *ir.Function, choose chooser) {
	for in := range f.Instrs {
		if in.Flags() != 0 && choose() {
			in.SetFlags(0)
		}
		if in.Marked(ir.MarkVolatile) && choose() {
			in.SetMark(ir.MarkVolatile, false)
		}
		if in.TailKind() != ir.TailNone && choose() {
			in.SetTailKind(ir.TailNone)
		}
		if in.IsCall() && in.HasBundles() && choose() {
			spec := in.CallSpec()
			spec.Bundles = nil
			edit.ReplaceCall(in, spec)
		}
	}
}

func dropAttributes(m *ir.Module, choose chooser) {
	thin := func(list *ir.AttrList) *ir.AttrList {
		for slot, end := ir.FnSlot, list.End(); slot < end; slot++ {
			var kept []ir.Attr
			for _, a := range list.At(slot).All() {
				if !choose() {
					kept = append(kept, a)
				}
			}
			list = list.Set(slot, m.Context().AttrSet(kept...))
		}
		return list
	}
	for _, f := range m.Functions() {
		if !f.IsIntrinsic() {
			f.SetAttrs(thin(f.Attrs()))
		}
		for in := range f.Instrs {
			if in.IsCall() {
				in.SetAttrs(thin(in.Attrs()))
			}
		}
	}
}

func dropMetadata(m *ir.Module, choose chooser) {
	m.SetNamedMetadata(slices.DeleteFunc(slices.Clone(m.NamedMetadata()), func(ir.NamedMetadata) bool {
		return choose()
	}))
	for _, g := range m.Globals() {
		for _, a := range g.Sym().Attachments() {
			if choose() {
				g.Sym().SetMetadata(a.Kind, nil)
			}
		}
	}
	for _, f := range m.Definitions() {
		for in := range f.Instrs {
			for _, a := range in.Attachments() {
				if choose() {
					in.SetMetadata(a.Kind, nil)
				}
			}
			if (in.Loc() != nil || len(in.DebugRecords()) > 0) && choose() {
				in.SetLoc(nil)
				for _, record := range slices.Clone(in.DebugRecords()) {
					record.Erase()
				}
			}
		}
	}
}
