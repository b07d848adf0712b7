package attributor

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/intrinsic"
)

// accumulatorsAttr says how many accumulator registers a function needs at least.
const accumulatorsAttr = "amdgpu-agpr-alloc"

// needs is what a function, or anything that it calls, may use.
type needs struct {
	inputs       gpu.Inputs
	accumulators bool
}

var everything = needs{gpu.AllInputs, true}

func (n needs) with(other needs) needs {
	return needs{n.inputs | other.inputs, n.accumulators || other.accumulators}
}

// promised takes away what f's attributes have waived already. To use that all the same is undefined.
func (n needs) promised(f *ir.Function) needs {
	attrs := f.Attrs().Fn()
	least, _ := attrs.Lookup(accumulatorsAttr)
	return needs{n.inputs &^ gpu.Waived(attrs), n.accumulators && least != "0"}
}

func (g *graph) needs() map[*ir.Function]needs {
	all, most := map[*ir.Function]needs{}, map[*ir.Function]needs{}
	s := &scanner{constants: map[ir.Constant]constantUse{}}
	for _, f := range g.definitions {
		all[f], most[f] = s.ownNeeds(f).promised(f), everything.promised(f)
	}
	g.propagate(g.callers, func(callee, caller *ir.Function) bool {
		before, passed := all[caller], all[callee]
		passed.inputs &= most[caller].inputs
		passed.accumulators = passed.accumulators && most[caller].accumulators
		all[caller] = before.with(passed)
		return all[caller] != before
	})
	return all
}

// scanner finds what the instructions of a function need by themselves.
type scanner struct {
	constants map[ir.Constant]constantUse

	f *ir.Function
	needs
}

func (s *scanner) ownNeeds(f *ir.Function) needs {
	if !f.HasExactDefinition() {
		return everything // The linker may choose a copy that was optimized differently.
	}
	s.f, s.needs = f, needs{}
	if _, isSet := f.Attrs().Fn().Lookup(accumulatorsAttr); isSet {
		s.accumulators = true
	}
	if gpu.IsShader(f) {
		s.inputs = gpu.AllInputs // Graphics has other conventions, of which the attributes say nothing.
	}
	if isSanitized(f) { // The instrumentation, which comes later, calls the host.
		s.need(gpu.ImplicitArgPtr, gpu.HostcallPtr, gpu.FlatScratchInit)
	}
	for in := range f.Instrs {
		for _, operand := range in.Operands {
			if c, ok := operand.(ir.Constant); ok {
				s.use(s.constantUse(c))
			}
		}
		if in.Is(ir.OpAddrSpaceCast) {
			s.use(castFrom(in.Operand(0)))
		} else if in.Op().IsCall() {
			s.call(in)
		}
	}
	return s.needs
}

func isSanitized(f *ir.Function) bool {
	return f.HasFnAttr(ir.AttrSanitizeAddress) || f.HasFnAttr(ir.AttrSanitizeHWAddress) ||
		f.HasFnAttr(ir.AttrSanitizeMemory) || f.HasFnAttr(ir.AttrSanitizeThread) || f.HasFnAttr(ir.AttrSanitizeMemTag)
}

func (s *scanner) need(inputs ...gpu.Input) {
	for _, input := range inputs {
		s.inputs |= input.Set()
	}
}

// needApertures is for code that reads where local and private memory lie, or the queue, from the launch.
func (s *scanner) needApertures() {
	if gpu.HasHiddenSizes(s.f.Module()) {
		s.need(gpu.ImplicitArgPtr)
	} else {
		s.need(gpu.QueuePtr)
	}
}

// constantUse says what a constant or a cast does with memory that is not flat.
type constantUse struct{ castsLocal, castsPrivate, namesLocal bool }

func castFrom(ptr ir.Value) constantUse {
	space := ptr.Type().Scalar().AddrSpace()
	return constantUse{castsLocal: space == gpu.Local, castsPrivate: space == gpu.Private}
}

func (s *scanner) constantUse(c ir.Constant) (use constantUse) {
	if _, isGlobal := c.(ir.Global); isGlobal {
		space := c.Type().AddrSpace()
		return constantUse{namesLocal: space == gpu.Local || space == gpu.Region}
	}
	parts := ir.Parts(c)
	if known, ok := s.constants[c]; ok || len(parts) == 0 {
		return known
	}
	if e, ok := c.(*ir.ConstExpr); ok && e.Expr().Op == ir.OpAddrSpaceCast {
		use = castFrom(parts[0])
	}
	for _, part := range parts {
		inner := s.constantUse(part)
		use.castsLocal, use.castsPrivate = use.castsLocal || inner.castsLocal, use.castsPrivate || inner.castsPrivate
		use.namesLocal = use.namesLocal || inner.namesLocal
	}
	s.constants[c] = use
	return use
}

func (s *scanner) use(use constantUse) {
	if use.castsPrivate {
		s.need(gpu.FlatScratchInit)
	}
	if (use.castsLocal || use.castsPrivate) && !gpu.SubtargetOf(s.f).HasApertureRegisters() {
		s.needApertures()
	}
	// Only a kernel can allocate local memory. Elsewhere the code generator may have to put a trap for it.
	if use.namesLocal && !gpu.IsKernel(s.f) {
		s.needApertures()
	}
}

func (s *scanner) call(call *ir.Instr) {
	callee := call.CalledFunction()
	asm, isAsm := call.Callee().(*ir.InlineAsm)
	switch {
	case isAsm:
		s.accumulators = s.accumulators || gpu.UsesAccumulators(asm)
	case callee == nil:
		s.needs = everything
	case callee.IsIntrinsic():
		s.intrinsic(call)
	case callee.IsDeclaration():
		s.needs = s.with(everything.promised(callee))
	}
}

func (s *scanner) intrinsic(call *ir.Instr) {
	switch call.Intrinsic() {
	case intrinsic.AMDGCNImplicitargPtr:
		s.inputs |= gpu.ImplicitArgPtr.Set() | hiddenInputsRead(call)
	case intrinsic.AMDGCNQueuePtr:
		s.needQueue()
	case intrinsic.Trap, intrinsic.DebugTrap, intrinsic.UBSanTrap:
		if !gpu.SubtargetOf(s.f).HasApertureRegisters() {
			s.needQueue()
		}
	case intrinsic.AMDGCNIsShared, intrinsic.AMDGCNIsPrivate:
		s.use(constantUse{castsLocal: true}) // It compares with the same apertures.
	case intrinsic.AMDGCNAddrspacecastNonnull:
		s.use(castFrom(call.Arg(0)))
	case intrinsic.ReadRegister, intrinsic.ReadVolatileRegister, intrinsic.WriteRegister:
		name, _ := call.Arg(0).(*ir.MetadataValue).Metadata().(*ir.MDNode)
		s.accumulators = s.accumulators || name == nil || gpu.IsAccumulator(name.StringAt(0))
	default:
		if input, ok := gpu.InputReadBy(call.Intrinsic()); ok {
			s.need(input)
		} else if !call.HasFnAttr(ir.AttrNoCallback) {
			s.needs = everything // It may call any function.
		}
	}
}

func (s *scanner) needQueue() {
	s.need(gpu.QueuePtr)
	s.needApertures()
}

// span is the least and the greatest offset that a pointer can have.
type span struct{ least, most int64 }

// anywhere is far beyond the implicit arguments, on both sides, and far from overflowing.
var anywhere = span{-1 << 24, 1 << 24}

// hiddenInputsRead returns the pointers among the implicit arguments that may be loaded through base.
func hiddenInputsRead(base *ir.Instr) (read gpu.Inputs) {
	for _, bytes := range bytesRead(base) {
		for input := range gpu.AllInputs.All {
			at, ok := input.HiddenAt(base.Func().Module())
			if ok && bytes.least < at+gpu.HiddenPointerBytes && at <= bytes.most {
				read |= input.Set()
			}
		}
	}
	return read
}

// bytesRead follows the pointers that are derived from base to their loads. Any other use may read anything.
func bytesRead(base *ir.Instr) (read []span) {
	const mostWidenings = 4 // of one pointer, which bounds the work in a loop
	offsets, widenings := map[*ir.Instr]span{base: {}}, map[*ir.Instr]int{}
	for work := []*ir.Instr{base}; len(work) > 0; work = work[1:] {
		for user := range work[0].Users() {
			at := offsets[work[0]]
			switch {
			case user.Is(ir.OpLoad) && !user.Type().IsScalable():
				read = append(read, span{at.least, at.most + user.Layout().StoreSize(user.Type()) - 1})
				continue
			case user.Is(ir.OpICmp):
				continue
			case user.Is(ir.OpGEP) && user.Type().IsPtr():
				at = advance(at, user)
			case !user.Is(ir.OpAddrSpaceCast) && !user.Is(ir.OpSelect) && !user.IsPhi():
				return []span{anywhere}
			}
			before, isKnown := offsets[user]
			if isKnown {
				at = span{min(at.least, before.least), max(at.most, before.most)}
			}
			if isKnown && at == before {
				continue
			}
			if widenings[user]++; at == anywhere || widenings[user] > mostWidenings {
				return []span{anywhere}
			}
			offsets[user], work = at, append(work, user)
		}
	}
	return read
}

func advance(at span, gep *ir.Instr) span {
	const indexBits = 24
	for step := range gep.Layout().GEPSteps(gep) {
		index := facts.At(gep).Range(step.Index, true)
		isSmall := max(index.SMin().SignificantBits(), index.SMax().SignificantBits()) <= indexBits
		if step.Scalable || !isSmall || max(step.Stride, step.Offset) > anywhere.most {
			return anywhere
		}
		at.least += step.Offset + index.SMin().Int64()*step.Stride
		at.most += step.Offset + index.SMax().Int64()*step.Stride
		if at.least < anywhere.least || at.most > anywhere.most {
			return anywhere
		}
	}
	return at
}
