package fuzz

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"sync"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/tools/internal/testcase"
)

// mutator changes one function. A change need not keep the meaning, and a result that is not valid is dropped.
type mutator struct {
	*rand.Rand
	function *ir.Function
}

// mutations are drawn with equal chances, so the most fruitful stand twice. Each reports whether it suited in.
var mutations = [...]func(mutator, *ir.Instr) bool{
	mutator.changeConstant, mutator.changeConstant, mutator.changeConstant,
	mutator.changeLane,
	mutator.toggleFlag, mutator.toggleFlag,
	mutator.changePredicate,
	mutator.changeOperation,
	mutator.changeOperand, mutator.changeOperand,
	mutator.swapOperands,
	mutator.changeMask,
	mutator.changeAccess,
	mutator.addPromise,
	mutator.addUse,
	mutator.dropEffect,
}

const (
	maxMutations = 3   // more would leave little of what the test is about
	maxAttempts  = 100 // to find mutations that suit the function
	narrowEvery  = 6   // one mutant in so many gets narrower integers
)

// mutate returns a valid module that differs from the seed's, if the draw has given one.
func mutate(s seed, random *rand.Rand) (module string, ok bool) {
	source := s.module
	if random.IntN(narrowEvery) == 0 {
		source = narrowed(source, random)
	}
	m, err := asm.Parse(s.path, []byte(source), asm.Options{})
	if err != nil || m.Function(s.function) == nil || verify.Module(m) != nil {
		return "", false
	}
	mu := mutator{random, m.Function(s.function)}
	for left, attempts := 1+random.IntN(maxMutations), 0; left > 0 && attempts < maxAttempts; attempts++ {
		if oneOf(random, mutations[:])(mu, oneOf(random, slices.Collect(mu.function.Instrs))) {
			left--
		}
	}
	if verify.Module(m) != nil {
		return "", false
	}
	module, err = testcase.ModuleText(m)
	return module, err == nil && module != s.module
}

var integerType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[ (<\[]i(8|16|32|64)\b`) })

// narrowed gives one integer type a width at which the corners lie close together and every input can be tried.
func narrowed(source string, random *rand.Rand) string {
	found := integerType().FindAllString(source, -1)
	if found == nil {
		return source
	}
	wide, narrow := oneOf(random, found)[1:], oneOf(random, []string{"i1", "i2", "i3", "i4", "i5", "i8"})
	return integerType().ReplaceAllStringFunc(source, func(mention string) string {
		if mention[1:] != wide {
			return mention
		}
		return mention[:1] + narrow
	})
}

func (m mutator) toggleFlag(in *ir.Instr) bool {
	var choices []ir.Flags
	for flag := ir.Flags(1); flag != 0; flag <<= 1 {
		if in.Op().AllowedFlags().Has(flag) {
			choices = append(choices, flag)
		}
	}
	if choices == nil {
		return false
	}
	before := in.Flags()
	if flag := oneOf(m.Rand, choices); in.Has(flag) {
		in.ClearFlags(flag)
	} else {
		in.AddFlags(flag)
	}
	return in.Flags() != before
}

func (m mutator) changePredicate(in *ir.Instr) bool {
	switch in.Op() {
	case ir.OpICmp:
		in.SetPredicate(ir.IntEQ + ir.Predicate(m.IntN(int(ir.IntSLE-ir.IntEQ)+1)))
	case ir.OpFCmp:
		in.SetPredicate(ir.Predicate(m.IntN(int(ir.FloatTrue) + 1)))
	}
	return in.Op().IsCompare()
}

// The operations in one group have the same types.
var (
	opcodeGroups = [...][]ir.Opcode{
		{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor},
		{ir.OpShl, ir.OpLShr, ir.OpAShr},
		{ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem},
		{ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem},
		{ir.OpZExt, ir.OpSExt}, {ir.OpFPToUI, ir.OpFPToSI}, {ir.OpUIToFP, ir.OpSIToFP},
	}
	intrinsicGroups = [...][]intrinsic.ID{
		{intrinsic.SMax, intrinsic.SMin, intrinsic.UMax, intrinsic.UMin},
		{intrinsic.SAddSat, intrinsic.UAddSat, intrinsic.SSubSat, intrinsic.USubSat},
		{intrinsic.SAddWithOverflow, intrinsic.UAddWithOverflow, intrinsic.SSubWithOverflow,
			intrinsic.USubWithOverflow, intrinsic.SMulWithOverflow, intrinsic.UMulWithOverflow},
		{intrinsic.MaxNum, intrinsic.MinNum, intrinsic.Maximum, intrinsic.Minimum},
		{intrinsic.Ctlz, intrinsic.Cttz}, {intrinsic.Fshl, intrinsic.Fshr},
	}
)

func (m mutator) changeOperation(in *ir.Instr) bool {
	for _, group := range opcodeGroups {
		if slices.Contains(group, in.Op()) {
			other := ir.Before(in).Insert(ir.NewInstr(oneOf(m.Rand, group), in.Type(), in.OperandList()...))
			other.SetFlags(in.Flags())
			ir.TakeName(other, in)
			in.ReplaceAndErase(other)
			return true
		}
	}
	for _, group := range intrinsicGroups {
		if slices.Contains(group, in.Intrinsic()) {
			in.SetCalledFunction(m.function.Module().Intrinsic(oneOf(m.Rand, group), in.Arg(0).Type()))
			return true
		}
	}
	return false
}

// someOperand draws an operand that holds data and that any other value of its type could stand in for.
func (m mutator) someOperand(in *ir.Instr) *ir.Use {
	if in.NumOperands() == 0 {
		return nil
	}
	use := in.Use(m.IntN(in.NumOperands()))
	scalar := use.Value().Type().Scalar()
	isData := scalar.IsInt() || scalar.IsFloat() || scalar.IsPtr() && !use.IsCallee()
	isCase := in.Is(ir.OpSwitch) && use.Index() > 0
	isIndex := in.Is(ir.OpGEP) && use.Index() > 1 && ir.IsConstant(use.Value()) // It may select a field.
	if !isData || isCase || isIndex || in.IsPad() {
		return nil
	}
	return use
}

// changeOperand puts in another value that is at hand, or a constant.
func (m mutator) changeOperand(in *ir.Instr) bool {
	use := m.someOperand(in)
	if use == nil {
		return false
	}
	t, tree := use.Value().Type(), dom.Of(m.function)
	var choices []ir.Value
	for _, arg := range m.function.Args() {
		choices = append(choices, arg)
	}
	for other := range m.function.Instrs {
		if other != in && tree.AvailableAtUse(other, use) {
			choices = append(choices, other)
		}
	}
	choices = slices.DeleteFunc(choices, func(v ir.Value) bool { return v.Type() != t || v == use.Value() })
	use.Set(oneOf(m.Rand, append(choices, m.constantNear(ir.Zero(t)))))
	return true
}

func (m mutator) swapOperands(in *ir.Instr) bool {
	switch {
	case in.Is(ir.OpSelect) || in.IsCondBr():
		in.SwapArms()
	case in.Op().IsBinary() || in.Op().IsCompare() || in.Is(ir.OpShuffleVector):
		x, y := in.Operand(0), in.Operand(1)
		in.SetOperand(0, y)
		in.SetOperand(1, x)
	default:
		return false
	}
	return true
}

func (m mutator) changeMask(in *ir.Instr) bool {
	if !in.Is(ir.OpShuffleVector) || !in.Type().IsFixedVector() {
		return false
	}
	mask := slices.Clone(in.Mask())
	mask[m.IntN(len(mask))] = ir.PoisonLane + m.IntN(2*in.Operand(0).Type().Len()+1)
	in.SetMask(mask)
	return true
}

func (m mutator) changeAccess(in *ir.Instr) bool {
	if !in.Is(ir.OpLoad) && !in.Is(ir.OpStore) {
		return false
	}
	if m.IntN(2) == 0 {
		in.SetMark(ir.MarkVolatile, !in.IsVolatile())
	} else {
		in.SetAlign(1 << m.IntN(5))
	}
	return true
}

// addPromise puts an attribute on a call's result, or on the function's result or one of its parameters.
func (m mutator) addPromise(in *ir.Instr) bool {
	if in.IsCall() && !in.Type().IsVoid() {
		in.AddAttrs(ir.RetSlot, m.promiseAbout(in.Type()))
	} else if in.Is(ir.OpRet) && in.NumOperands() > 0 && m.IntN(2) == 0 {
		m.function.AddAttrs(ir.RetSlot, m.promiseAbout(m.function.ReturnType()))
	} else if use := m.someOperand(in); use != nil {
		arg, isArg := use.Value().(*ir.Arg)
		if !isArg {
			return false
		}
		m.function.AddAttrs(ir.Slot(arg.Index()), m.promiseAbout(arg.Type()))
	} else {
		return false
	}
	return true
}

func (m mutator) promiseAbout(t *ir.Type) ir.Attr {
	const floatClasses = 1<<10 - 1
	switch scalar := t.Scalar(); {
	case m.IntN(3) == 0:
	case scalar.IsInt():
		if lower, upper := m.integer(scalar.Bits()), m.integer(scalar.Bits()); !lower.Eq(upper) {
			return ir.RangeAttr(lower, upper)
		}
	case scalar.IsFloat():
		return ir.AttrNoFPClass.With(1 + m.Uint64N(floatClasses))
	case t.IsPtr():
		return oneOf(m.Rand, []ir.Attr{ir.AttrNonNull.Attr(), ir.AttrAlign.With(8), ir.AttrDereferenceable.With(8)})
	}
	return ir.AttrNoUndef.Attr()
}

// addUse shows a value to an unknown function. A rewrite must then keep it as it is, and has one use more to count.
func (m mutator) addUse(in *ir.Instr) bool {
	scalar := in.Type().Scalar()
	isData := scalar.IsInt() || scalar.IsFloat()
	if !isData || in.IsTerminator() || in.IsPhi() || m.function.Extras().Personality != nil {
		return false
	}
	c := in.Context()
	use := m.function.Module().NewFunction("observe", c.Func(c.Void(), []*ir.Type{in.Type()}, false))
	ir.Before(in.Next()).Call(use, in)
	return true
}

// dropEffect removes a store or a call, which a negative test often has only to keep a rewrite from firing.
func (m mutator) dropEffect(in *ir.Instr) bool {
	if in.HasUses() || !in.Is(ir.OpCall) && !in.Is(ir.OpStore) {
		return false
	}
	in.Erase()
	return true
}
