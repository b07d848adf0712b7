package gpu

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// OutputConstraints returns the constraint of each field of the result of inline assembly, without its "=" and "&".
func OutputConstraints(asm *ir.InlineAsm) []string {
	var outputs []string
	for constraint := range strings.SplitSeq(asm.Spec().Constraints, ",") {
		if isResult(constraint) {
			outputs = append(outputs, strings.TrimLeft(constraint, "=&"))
		}
	}
	return outputs
}

func isResult(constraint string) bool {
	return strings.HasPrefix(constraint, "=") && !strings.HasPrefix(constraint, "=*")
}

// choices splits a constraint such as "=&s|{s0}" into its register classes and registers.
func choices(constraint string) (list []string) {
	for rest := constraint; rest != ""; {
		choice := rest[:1]
		if end := strings.IndexByte(rest, '}'); choice == "{" && end >= 0 {
			choice = rest[:end+1]
		}
		if rest = rest[len(choice):]; !strings.Contains("|&=~,", choice) {
			list = append(list, choice)
		}
	}
	return list
}

// IsScalarConstraint reports whether every choice that a constraint offers is a scalar register.
func IsScalarConstraint(constraint string) bool {
	return constraint != "" && !slices.ContainsFunc(choices(constraint), func(choice string) bool {
		name, braced := strings.CutPrefix(choice, "{")
		return choice != "s" && choice != "r" && (!braced || IsVectorRegister(name))
	})
}

// UsesAccumulators reports whether the constraints of inline assembly mention an accumulator register.
func UsesAccumulators(asm *ir.InlineAsm) bool {
	constraints := asm.Spec().Constraints
	return strings.Contains(constraints, "VA") || slices.ContainsFunc(choices(constraints), func(choice string) bool {
		return choice == "a" || strings.HasPrefix(choice, "{") && IsAccumulator(choice[1:])
	})
}

// IsAccumulator recognises the name of an accumulator register. Register names ignore case.
func IsAccumulator(name string) bool { return strings.HasPrefix(strings.ToLower(name), "a") }

// IsVectorRegister recognises the names of the vector and accumulator registers.
func IsVectorRegister(name string) bool {
	name = strings.ToLower(name)
	return IsAccumulator(name) || strings.HasPrefix(name, "v") && !strings.HasPrefix(name, "vcc")
}

// ScalarKind says why an operand must be in a scalar register.
type ScalarKind uint8

// The kinds.
const (
	// FromFirstLane is an operand that is defined to be the same in all lanes, so that any lane's value will do.
	FromFirstLane ScalarKind = iota
	// ControlMask is a mask of lanes to switch on or off. Every bit counts, and no single lane has them all.
	ControlMask
	// Resource is a descriptor or an offset that lanes may disagree on, although one instruction takes only one.
	Resource
)

// ScalarOperand is an argument of a call that the machine takes from a scalar register.
type ScalarOperand struct {
	Index int
	Kind  ScalarKind
}

// ScalarOperands lists the arguments of a call that must be in scalar registers.
func ScalarOperands(call *ir.Instr) (operands []ScalarOperand) {
	add := func(kind ScalarKind, indices ...int) {
		for _, i := range indices {
			operands = append(operands, ScalarOperand{i, kind})
		}
	}
	callee := call.CalledFunction()
	if asm, ok := call.Callee().(*ir.InlineAsm); ok {
		add(FromFirstLane, scalarInputs(asm)...)
		return operands
	}
	switch id := call.Intrinsic(); id {
	case intrinsic.None:
		for i := range call.NumArgs() {
			if call.Attrs().Param(i).Has(ir.AttrInReg) || callee != nil && callee.Attrs().Param(i).Has(ir.AttrInReg) {
				add(FromFirstLane, i)
			}
		}
	case intrinsic.AMDGCNElse, intrinsic.AMDGCNLoop, intrinsic.AMDGCNEndCf:
		add(ControlMask, 0)
	case intrinsic.AMDGCNIfBreak:
		add(ControlMask, 1)
	default:
		add(FromFirstLane, uniformArguments(id, call.NumArgs()-1)...)
		add(Resource, resourceArguments(call, callee)...)
	}
	return operands
}

func scalarInputs(asm *ir.InlineAsm) (indices []int) {
	arg := 0
	for constraint := range strings.SplitSeq(asm.Spec().Constraints, ",") {
		if isResult(constraint) || strings.HasPrefix(constraint, "~") || strings.HasPrefix(constraint, "!") {
			continue
		}
		if IsScalarConstraint(constraint) {
			indices = append(indices, arg)
		}
		arg++
	}
	return indices
}

// uniformArguments returns the arguments that an intrinsic requires to be uniform. Many of them go to register m0.
func uniformArguments(id intrinsic.ID, last int) []int {
	switch id {
	case intrinsic.AMDGCNInverseBallot, intrinsic.AMDGCNSBitreplicate, intrinsic.AMDGCNSQuadmask, intrinsic.AMDGCNSWQM,
		intrinsic.AMDGCNSSleepVar, intrinsic.AMDGCNSTtracedata, intrinsic.AMDGCNLDSDirectLoad,
		intrinsic.AMDGCNDSAppend, intrinsic.AMDGCNDSConsume,
		intrinsic.AMDGCNDSOrderedAdd, intrinsic.AMDGCNDSOrderedSwap:
		return []int{0}
	case intrinsic.AMDGCNReadLane, intrinsic.AMDGCNGlobalLoadLDS, intrinsic.AMDGCNLoadToLDS:
		return []int{1}
	case intrinsic.AMDGCNWriteLane:
		return []int{0, 1}
	case intrinsic.AMDGCNPermlane16, intrinsic.AMDGCNPermlanex16:
		return []int{2, 3}
	case intrinsic.AMDGCNSSendmsg, intrinsic.AMDGCNSSendmsghalt, intrinsic.AMDGCNSSetreg,
		intrinsic.AMDGCNInterpMov, intrinsic.AMDGCNInterpP1, intrinsic.AMDGCNInterpP2,
		intrinsic.AMDGCNInterpP1F16, intrinsic.AMDGCNInterpP2F16, intrinsic.AMDGCNLDSParamLoad,
		intrinsic.AMDGCNDSGwsInit, intrinsic.AMDGCNDSGwsBarrier, intrinsic.AMDGCNDSGwsSemaBr,
		intrinsic.AMDGCNDSGwsSemaP, intrinsic.AMDGCNDSGwsSemaV, intrinsic.AMDGCNDSGwsSemaReleaseAll:
		return []int{last}
	}
	return nil
}

// resourceArguments returns the descriptors of a buffer or image operation, and a buffer's scalar offset.
func resourceArguments(call *ir.Instr, callee *ir.Function) (indices []int) {
	name, isOwn := strings.CutPrefix(callee.Name(), "llvm.amdgcn.")
	hasScalarOffset := strings.HasPrefix(name, "raw.") || strings.HasPrefix(name, "struct.")
	if !isOwn || !hasScalarOffset && !strings.HasPrefix(name, "image.") && !strings.HasPrefix(name, "s.buffer.") {
		return nil
	}
	lastVariable := 0
	for i := range call.NumArgs() {
		// The data of a store comes first, and may have the type of a descriptor.
		if isData := i == 0 && strings.Contains(name, ".store."); isDescriptor(call.Arg(i).Type()) && !isData {
			indices = append(indices, i)
		}
		if !callee.Attrs().Param(i).Has(ir.AttrImmArg) {
			lastVariable = i
		}
	}
	if hasScalarOffset {
		indices = append(indices, lastVariable)
	}
	return indices
}

func isDescriptor(t *ir.Type) bool {
	if t.IsPtr() {
		return t.AddrSpace() == BufferResource
	}
	return t.IsFixedVector() && t.Elem() == t.Context().Int(32) && (t.Len() == 4 || t.Len() == 8)
}
