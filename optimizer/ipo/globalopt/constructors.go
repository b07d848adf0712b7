package globalopt

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lithe/lithe/analysis/cost"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// runConstructors turns the first constructors, for as long as they only store constants, into initializers.
// Once one has to stay, so do all after it: they may read what it writes.
func runConstructors(m *ir.Module, run *pass.Run) (ran bool) {
	blocked := false
	edit.RemoveConstructors(m, func(f *ir.Function, hasKey bool) bool {
		run.Poll()
		e := &evaluator{layout: m.Layout(), memory: map[*ir.Variable]ir.Constant{}}
		if blocked = blocked || f == nil; !blocked {
			_, ok := e.call(f, nil, 0)
			blocked = !ok || hasKey && len(e.memory) > 0 // The linker may drop it, and its stores with it.
		}
		if blocked {
			return false
		}
		for v, contents := range e.memory {
			v.SetInit(contents)
		}
		ran = true
		return true
	})
	return ran
}

// evaluator runs code on constants. It gives up on anything that the linker or the running program could change.
type evaluator struct {
	layout *ir.DataLayout
	memory map[*ir.Variable]ir.Constant
	steps  int
}

// frame holds the values of one running call.
type frame map[ir.Value]ir.Constant

func (f frame) of(v ir.Value) ir.Constant {
	if c, ok := v.(ir.Constant); ok {
		return c
	}
	return f[v]
}

// call returns the result, which is nil for void, and whether the function could be run to its end.
func (e *evaluator) call(f *ir.Function, args []ir.Constant, depth int) (result ir.Constant, ok bool) {
	const deepest, mostSteps = 16, 100000
	hasKnownBody := !f.IsDeclaration() && !f.IsInterposable() && !f.HasFnAttr(ir.AttrOptNone)
	if !hasKnownBody || len(args) != len(f.Args()) || depth > deepest {
		return nil, false
	}
	values := frame{}
	for i, arg := range f.Args() {
		if values[arg] = args[i]; arg.Attrs().Has(ir.AttrByVal) {
			return nil, false
		}
	}
	for in := f.Entry().First(); e.steps < mostSteps; e.steps++ {
		switch {
		case in.Is(ir.OpRet) && in.NumOperands() == 0:
			return nil, true
		case in.Is(ir.OpRet):
			return values.of(in.Operand(0)), true
		case in.Is(ir.OpBr) || in.Is(ir.OpSwitch):
			if in = values.branch(in); in == nil {
				return nil, false
			}
		case !in.IsTerminator() && e.step(in, values, depth):
			in = in.Next()
		default:
			return nil, false
		}
	}
	return nil, false
}

// branch returns the next instruction to run, or nil if that is not known.
func (f frame) branch(term *ir.Instr) *ir.Instr {
	next := term.Succ(0)
	if !term.IsJump() {
		known, ok := f.of(term.Cond()).(*ir.ConstInt)
		if !ok {
			return nil
		}
		next = term.TargetFor(known)
	}
	arriving := frame{} // The phis of a block take their values all at once.
	for phi := range next.Phis {
		arriving[phi] = f.of(phi.IncomingFor(term.Block()))
	}
	maps.Copy(f, arriving)
	return next.FirstNonPhi()
}

// step runs one instruction, and reports whether it could.
func (e *evaluator) step(in *ir.Instr, values frame, depth int) (ok bool) {
	if cost.IsAnnotation(in) && !in.HasUses() {
		return true
	}
	var operands []ir.Constant
	for _, operand := range in.Operands {
		operands = append(operands, values.of(operand))
	}
	if slices.Contains(operands, nil) || len(operands) == 0 || in.IsVolatile() || in.IsAtomic() {
		return false
	}
	switch last := operands[len(operands)-1]; in.Op() {
	case ir.OpStore:
		return e.store(operands[0], last)
	case ir.OpLoad:
		if v, offset, contents := e.locate(last); v != nil {
			values[in] = fold.LoadAt(e.layout, in.Type(), contents, offset)
		}
		return values[in] != nil
	case ir.OpCall:
		callee, _ := last.(*ir.Function)
		if callee != nil && !callee.IsDeclaration() && callee.Signature() == in.Signature() {
			values[in], ok = e.call(callee, operands[:in.NumArgs()], depth+1)
			return ok
		}
	}
	values[in] = fold.WithOperands(in, operands)
	return values[in] != nil
}

// locate returns the variable that ptr points into, or nil if its contents are not known.
func (e *evaluator) locate(ptr ir.Constant) (v *ir.Variable, offset int64, contents ir.Constant) {
	base, distance := facts.StripOffsets(e.layout, ptr, 0)
	v, _ = base.(*ir.Variable)
	if v == nil || v.DefinitiveInit() == nil || v.Props().TLS != ir.NotThreadLocal || !distance.FitsInt64() {
		return nil, 0, nil
	}
	return v, distance.Int64(), cmp.Or(e.memory[v], v.Init())
}

func (e *evaluator) store(value, ptr ir.Constant) bool {
	v, offset, contents := e.locate(ptr)
	if v == nil || v.IsConstant() || !v.HasExactDefinition() || !allowsInitializer(v) || !edit.IsRelocatable(value) {
		return false
	}
	e.memory[v] = e.overwrite(contents, value, offset)
	return e.memory[v] != nil
}

// overwrite returns whole with the member at an offset replaced, or nil if no member there has the value's type.
func (e *evaluator) overwrite(whole, value ir.Constant, offset int64) ir.Constant {
	const longestRebuilt = 1024
	t := whole.Type()
	if offset == 0 && t == value.Type() {
		return value
	}
	if isInside := offset >= 0 && offset < e.layout.StoreSize(t); !isInside || !t.IsAggregate() ||
		t.Len() > longestRebuilt {
		return nil
	}
	var i int
	if t.IsStruct() {
		i = e.layout.FieldAt(t, offset)
		offset -= e.layout.FieldOffset(t, i)
	} else {
		stride := e.layout.AllocSize(t.Elem())
		i, offset = int(offset/stride), offset%stride
	}
	if member := e.overwrite(ir.Element(whole, i), value, offset); member != nil {
		return fold.InsertValue(whole, member, i)
	}
	return nil
}
