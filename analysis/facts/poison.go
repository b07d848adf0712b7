package facts

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// hazard is a set of the two kinds of value that are not well defined.
type hazard uint8

const (
	undef hazard = 1 << iota
	poison
)

// definedAttrs and definedMetadata make it undefined behaviour for a value to be undef or poison.
var (
	definedAttrs    = [...]ir.AttrKind{ir.AttrNoUndef, ir.AttrDereferenceable, ir.AttrDereferenceableOrNull}
	definedMetadata = [...]ir.AttachmentKind{ir.MDNoUndef, ir.MDDereferenceable, ir.MDDereferenceableOrNull}
)

// poisonAttrs and poisonMetadata turn a value that violates them into poison.
var (
	poisonAttrs    = [...]ir.AttrKind{ir.AttrRange, ir.AttrNonNull, ir.AttrAlign, ir.AttrNoFPClass}
	poisonMetadata = [...]ir.AttachmentKind{ir.MDRange, ir.MDNonNull, ir.MDAlign}
)

func hasAnyMetadata(in *ir.Instr, kinds []ir.AttachmentKind) bool {
	return slices.ContainsFunc(kinds, func(kind ir.AttachmentKind) bool { return in.Metadata(kind) != nil })
}

// NotUndefOrPoison reports whether v is a well-defined value at q's point.
func (q Query) NotUndefOrPoison(v ir.Value) bool { return q.freeOf(v, undef|poison) }

// NotPoison reports whether no part of v is poison at q's point.
func (q Query) NotPoison(v ir.Value) bool { return q.freeOf(v, poison) }

// NotUndef reports whether no part of v is undef at q's point, so that all its uses see one value.
func (q Query) NotUndef(v ir.Value) bool { return q.freeOf(v, undef) }

func constantFreeOf(c ir.Constant, h hazard) bool {
	switch c := c.(type) {
	case *ir.ConstPoison:
		return h&poison == 0
	case *ir.ConstUndef:
		return h&undef == 0
	case *ir.ConstSplat:
		return constantFreeOf(c.Elem(), h)
	case *ir.ConstExpr:
		if c.Flags() != 0 && h&poison != 0 || !c.Op().IsCast() && !c.Op().IsBinary() && c.Op() != ir.OpGEP {
			return false
		}
	}
	return !slices.ContainsFunc(ir.Parts(c), func(part ir.Constant) bool { return !constantFreeOf(part, h) })
}

func (q Query) freeOf(v ir.Value, h hazard) bool {
	switch v := v.(type) {
	case *ir.Instr:
		if q.exhausted() {
			return false
		}
		if q.instrFreeOf(v, h) {
			return true
		}
	case *ir.Arg:
		if slices.ContainsFunc(definedAttrs[:], v.Attrs().Has) {
			return true
		}
	case ir.Constant:
		return constantFreeOf(v, h)
	default:
		return true
	}
	if undefinedIf(v, h) {
		return true
	}
	assumed := false
	q.assumedBundles(v, "noundef", func(*ir.Instr, []ir.Value) { assumed = true })
	return assumed || q.branchedOn(v, h)
}

// branchedOn reports whether a branch before q's point would have been undefined for such a v.
func (q Query) branchedOn(v ir.Value, h hazard) bool {
	isBranch := func(use *ir.Use) bool { return use.User().Is(ir.OpBr) || use.User().Is(ir.OpSwitch) }
	if q.usedEarlier(v, isBranch) {
		return true
	}
	feedsBranch := func(use *ir.Use) bool { return PropagatesPoison(use) && q.usedEarlier(use.User(), isBranch) }
	return h == poison && q.usedEarlier(v, feedsBranch)
}

func (q Query) instrFreeOf(in *ir.Instr, h hazard) bool {
	switch in.Op() {
	case ir.OpFreeze, ir.OpAlloca:
		return true
	case ir.OpLoad:
		return hasAnyMetadata(in, definedMetadata[:])
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		if mustBeDefined(in, ir.RetSlot) && !spoilsResult(in) {
			return true
		}
	}
	if canCreate(in, h, true) {
		return false
	}
	next := q.deeper()
	if in.Is(ir.OpShuffleVector) {
		if elem := SplatOf(in); elem != nil {
			return next.freeOf(elem, h)
		}
	}
	for i, operand := range in.Operands {
		if in.IsPhi() {
			next = q.onEdge(in.IncomingBlock(i)).deeper()
			if in.NumIncoming() > maxIncomingInFull {
				next = next.lastStep()
			}
		}
		if operand != in && !next.freeOf(operand, h) {
			return false
		}
	}
	return true
}

func mustBeDefined(call *ir.Instr, slot ir.Slot) bool {
	return slices.ContainsFunc(definedAttrs[:], func(kind ir.AttrKind) bool { return call.HasAttr(slot, kind) })
}

// spoilsResult reports whether a call may turn into poison what its callee has returned. The callee's noundef speaks
// only of the value at its ret, so it does not rule that out.
func spoilsResult(call *ir.Instr) bool {
	own := call.Attrs().Ret()
	promises := slices.ContainsFunc(poisonAttrs[:], own.Has) || call.Flags()&ir.PoisonFlags != 0 ||
		hasAnyMetadata(call, poisonMetadata[:])
	return promises && !slices.ContainsFunc(definedAttrs[:], own.Has)
}

// CanCreatePoison reports whether in can give poison from operands that are not. Without withFlags, the
// answer is for in once its flags, metadata and attributes are dropped.
func CanCreatePoison(in *ir.Instr, withFlags bool) bool { return canCreate(in, poison, withFlags) }

// CanCreateUndefOrPoison is [CanCreatePoison] for undef too.
func CanCreateUndefOrPoison(in *ir.Instr, withFlags bool) bool {
	return canCreate(in, undef|poison, withFlags)
}

// HasPoisonAnnotations reports whether in has a flag, metadata, or an attribute of its result or of an argument,
// whose violation gives poison.
func HasPoisonAnnotations(in *ir.Instr) bool {
	if in.Flags()&ir.PoisonFlags != 0 || hasAnyMetadata(in, poisonMetadata[:]) {
		return true
	}
	for slot := ir.RetSlot; slot < in.Attrs().End(); slot++ {
		if slices.ContainsFunc(poisonAttrs[:], in.Attrs().At(slot).Has) {
			return true
		}
	}
	return false
}

// isBelow reports whether v is a constant of which every element is a number below limit.
func isBelow(v ir.Value, limit int) bool {
	if c, ok := v.(ir.Constant); !ok || !constantFreeOf(c, poison) {
		return false
	}
	return match.EveryInt(v, func(n apint.Int) bool { return n.ShiftAmount() < limit })
}

func canCreate(in *ir.Instr, h hazard, withFlags bool) bool {
	poisons := h&poison != 0
	if withFlags && poisons && HasPoisonAnnotations(in) {
		return true
	}
	switch op := in.Op(); op {
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return poisons && !isBelow(in.Operand(1), in.Type().Bits())
	case ir.OpFPToSI, ir.OpFPToUI, ir.OpAddrSpaceCast:
		return poisons
	case ir.OpInsertElement, ir.OpExtractElement:
		return poisons && !isBelow(in.Operand(in.NumOperands()-1), in.Operand(0).Type().Len())
	case ir.OpShuffleVector:
		return poisons && slices.Contains(in.Mask(), ir.PoisonLane)
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		switch in.Intrinsic() {
		case intrinsic.Ctlz, intrinsic.Cttz, intrinsic.Abs:
			return poisons && !ir.IsZero(in.Arg(1))
		case intrinsic.SShlSat, intrinsic.UShlSat:
			return poisons && !isBelow(in.Arg(1), in.Type().Bits())
		}
		return !in.HasAttr(ir.RetSlot, ir.AttrNoUndef) && !in.HasFnAttr(ir.AttrNoCreateUndefOrPoison)
	case ir.OpFNeg, ir.OpPhi, ir.OpSelect, ir.OpExtractValue, ir.OpInsertValue, ir.OpFreeze,
		ir.OpICmp, ir.OpFCmp, ir.OpGEP:
		return false
	default:
		return !op.IsBinary() && !op.IsCast()
	}
}

// PropagatesPoison reports whether the user is poison whenever this operand is.
func PropagatesPoison(use *ir.Use) bool {
	switch in := use.User(); in.Op() {
	case ir.OpSelect:
		return use.Index() == 0
	case ir.OpCall:
		_, _, checked := CheckedArithmetic(in)
		return checked != nil || IsLanewiseIntrinsic(in.Intrinsic())
	case ir.OpICmp, ir.OpFCmp, ir.OpGEP, ir.OpFNeg:
		return true
	default:
		return in.Op().IsBinary() || in.Op().IsCast()
	}
}

// ImpliesPoison reports whether v is poison whenever assumed is; of vectors, element by element.
func ImpliesPoison(assumed, v ir.Value) bool { return impliesPoison(assumed, v, 0) }

func impliesPoison(assumed, v ir.Value, depth int) bool {
	const maxSteps = 2
	if spreadsTo(assumed, v, maxSteps) || Anywhere().NotPoison(assumed) {
		return true
	}
	in := match.Instr(assumed)
	if depth >= maxSteps || in == nil || in.IsPhi() || CanCreatePoison(in, true) {
		return false
	}
	if in.Type().IsVector() && !IsLanewise(in) {
		return false // The poison may come from another element than the one that v shares.
	}
	// in is poison only where an operand is, so it is enough that each of them passes it on to v.
	for _, operand := range in.Operands {
		if !impliesPoison(operand, v, depth+1) {
			return false
		}
	}
	return true
}

// spreadsTo reports whether poison in source reaches v in so many steps.
func spreadsTo(source, v ir.Value, steps int) bool {
	in := match.Instr(v)
	if source == v || steps == 0 || in == nil {
		return source == v
	}
	for i, operand := range in.Operands {
		if PropagatesPoison(in.Use(i)) && spreadsTo(source, operand, steps-1) {
			return true
		}
	}
	// The two results of checked arithmetic are poison together.
	if in.Is(ir.OpExtractValue) {
		_, _, call := CheckedArithmetic(in.Operand(0))
		whole, _ := match.Unary(source, ir.OpExtractValue)
		return call != nil && (whole == ir.Value(call) || call.OperandIndex(source) >= 0)
	}
	return false
}

// MustBeDefined reports whether executing the user is undefined if this operand is undef or poison.
func MustBeDefined(use *ir.Use) bool {
	switch in, i := use.User(), use.Index(); in.Op() {
	case ir.OpLoad, ir.OpCmpXchg, ir.OpAtomicRMW, ir.OpSwitch, ir.OpBr:
		return i == 0
	case ir.OpStore:
		return i == 1
	case ir.OpRet:
		return in.Func().Attrs().Ret().Has(ir.AttrNoUndef)
	case ir.OpCall, ir.OpInvoke:
		return use.IsCallee() || i < in.NumArgs() && mustBeDefined(in, ir.Slot(i))
	}
	return false
}

// MustNotBePoison reports whether executing the user is undefined if this operand is poison.
func MustNotBePoison(use *ir.Use) bool {
	return use.Index() == 1 && use.User().Op().IsIntDivRem() || MustBeDefined(use)
}

// UndefinedIfPoison reports whether the program is sure to go on to undefined behaviour if v is poison.
func UndefinedIfPoison(v ir.Value) bool { return undefinedIf(v, poison) }

// undefinedIf scans the instructions that are sure to follow v's definition for a use at which the hazard is fatal.
func undefinedIf(v ir.Value, h hazard) bool {
	const maxScanned = 32
	var next *ir.Instr
	switch v := v.(type) {
	case *ir.Instr:
		next = v.Next()
	case *ir.Arg:
		if entry := v.Func().Entry(); entry != nil {
			next = entry.First()
		}
	}
	if next == nil || v.FirstUse() == nil {
		return false
	}
	// pending holds the uses of v, and of what it taints, that the scan has yet to meet.
	var storage [maxScanned]*ir.Use
	start := next.Block()
	scope := start // of the scan, or nil if that may go on to other blocks
	if start.SingleSucc() != nil {
		scope = nil
	}
	pending := appendHazardousUses(storage[:0], v, h, scope)
	for scanned := 0; next != nil && scanned < maxScanned && len(pending) > 0; scanned++ {
		spreads := false
		for i := len(pending) - 1; i >= 0; i-- {
			if use := pending[i]; use.User() == next {
				if h.isFatalAt(use) {
					return true
				}
				spreads, pending = true, slices.Delete(pending, i, i+1)
			}
		}
		if spreads {
			pending = appendHazardousUses(pending, next, h, scope)
		}
		if !TransfersExecution(next) {
			return false
		}
		if !next.IsTerminator() {
			next = next.Next()
		} else if succ := next.Block().SingleSucc(); succ != nil && succ != start {
			next = succ.FirstNonPhi()
		} else {
			return false
		}
	}
	return false
}

func (h hazard) isFatalAt(use *ir.Use) bool {
	if h == poison {
		return MustNotBePoison(use)
	}
	return MustBeDefined(use)
}

// appendHazardousUses appends those of v's newest uses at which the hazard is fatal or spreads.
// With a scope, it leaves out those in other blocks.
func appendHazardousUses(uses []*ir.Use, v ir.Value, h hazard, scope *ir.Block) []*ir.Use {
	for use, n := v.FirstUse(), 0; use != nil && n < maxUsesSearched; use, n = use.Next(), n+1 {
		if user := use.User(); user.IsPhi() || scope != nil && user.Block() != scope {
			continue
		}
		if h.isFatalAt(use) || h == poison && PropagatesPoison(use) && !use.User().Type().IsVector() {
			uses = append(uses, use)
		}
	}
	return uses
}
