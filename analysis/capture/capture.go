// Package capture is escape analysis for one pointer: it finds which parts of it become known outside the values that
// are visibly derived from it. The parts, address and provenance, are those of LangRef's "Pointer Capture".
//
//	q = p + 8; load q      nothing: q is followed in turn
//	icmp eq p, r           the address
//	store p, r             everything
//
// Until its provenance is captured, no call and no loaded pointer can reach a local object. Nothing is cached, and each
// query looks at a bounded number of uses.
package capture

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/analysis/reach"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// maxUses bounds the uses that one walk visits. A pointer with more counts as captured.
const maxUses = 200

// Effect is what one use does with a pointer.
type Effect struct {
	// Captured escapes in the use itself.
	Captured ir.Capture
	// Passed goes on into the user's result.
	Passed ir.Capture
}

// OfUse returns the effect of one use of a pointer. Returning it captures all of it.
func OfUse(use *ir.Use) Effect {
	everything := Effect{Captured: ir.CaptureAll}
	switch in := use.User(); in.Op() {
	case ir.OpCall, ir.OpInvoke:
		return ofCallOperand(use)
	case ir.OpVAArg:
		return Effect{}
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg:
		isStored := in.Is(ir.OpStore) && use.Index() == 0
		if limit := in.Metadata(ir.MDCaptures); isStored && limit != nil {
			return Effect{Captured: partsNamed(limit)}
		}
		if isAddress := !isStored && (in.Is(ir.OpStore) || use.Index() == 0); isAddress && !in.IsVolatile() {
			return Effect{}
		}
	case ir.OpGEP:
		// Alias analysis does not follow vectors of pointers.
		if !in.Type().IsVector() {
			return Effect{Passed: ir.CaptureAll}
		}
	case ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPhi, ir.OpSelect:
		if in.Type().IsPtr() {
			return Effect{Passed: ir.CaptureAll}
		}
	case ir.OpPtrToAddr, ir.OpICmp:
		return Effect{Captured: ir.CaptureAddress}
	}
	return everything
}

func partsNamed(list *ir.MDNode) (parts ir.Capture) {
	for i := range list.NumOperands() {
		switch list.StringAt(i) {
		case "address_is_null":
			parts |= ir.CaptureAddressIsNull
		case "address":
			parts |= ir.CaptureAddress
		case "read_provenance":
			parts |= ir.CaptureReadProvenance
		default:
			parts |= ir.CaptureProvenance
		}
	}
	return parts
}

func ofCallOperand(use *ir.Use) Effect {
	call := use.User()
	switch id := call.Intrinsic(); {
	case id == intrinsic.LaunderInvariantGroup || id == intrinsic.StripInvariantGroup:
		return Effect{Passed: ir.CaptureAll}
	case call.IsVolatile():
		return Effect{Captured: ir.CaptureAll}
	case use.IsCallee() || id == intrinsic.Assume:
		return Effect{}
	case call.Type().IsVoid() && !call.MayWriteMemory() && call.HasFnAttr(ir.AttrNoUnwind) && call.WillReturn():
		return Effect{} // it has no way to tell anyone
	case use.Index() >= call.NumArgs():
		if _, deopt := call.Bundle("deopt"); deopt && len(call.Bundles()) == 1 {
			return Effect{}
		}
		return Effect{Captured: ir.CaptureAll}
	}
	declared := OfArg(call, use.Index())
	return Effect{Captured: declared.Other, Passed: declared.Ret}
}

// OfArg returns what the attributes of a call and its callee let it capture of argument i.
func OfArg(call *ir.Instr, i int) ir.Captures {
	if call.HasAttr(ir.Slot(i), ir.AttrByVal) {
		return ir.Captures{}
	}
	parts := call.Attrs().Param(i).Captures()
	if callee := call.CalledFunction(); callee != nil {
		declared := callee.Attrs().Param(i).Captures()
		parts.Other &= declared.Other
		parts.Ret &= declared.Ret
	}
	return parts
}

// walk calls visit for each use that captures a part of ptr, or of a value derived from it, until visit returns false.
// It reports whether it has seen them all, which it has not for a constant, or if there are too many uses.
func walk(ptr ir.Value, visit func(use *ir.Use, effect Effect) bool) bool {
	if ir.IsConstant(ptr) {
		return false
	}
	derived := append(make([]ir.Value, 0, 16), ptr)
	for i, budget := 0, maxUses; i < len(derived); i++ {
		for use := derived[i].FirstUse(); use != nil; use = use.Next() {
			if budget--; budget < 0 {
				return false
			}
			user, effect := use.User(), OfUse(use)
			if user.Is(ir.OpICmp) && user.Predicate().IsEquality() && ir.IsZero(user.Operand(1-use.Index())) {
				effect.Captured = ofNullTest(use.Value(), ptr)
			}
			if effect.Captured != ir.CaptureNone && !visit(use, effect) {
				return false
			}
			mayRepeat := !user.Is(ir.OpGEP) || ir.Value(user) == ptr
			passesMore := effect.Passed&^effect.Captured != 0
			if passesMore && (!mayRepeat || !slices.Contains(derived, ir.Value(user))) {
				derived = append(derived, user)
			}
		}
	}
	return true
}

// ofNullTest returns what comparing a derived pointer with null tells about its origin.
func ofNullTest(derived, origin ir.Value) ir.Capture {
	call := match.Instr(facts.StripCasts(derived))
	if call != nil && call.IsCall() && call.HasAttr(ir.RetSlot, ir.AttrNoAlias) && derived.Type().AddrSpace() == 0 {
		return ir.CaptureNone // only whether the allocation has failed
	}
	if derived == origin {
		return ir.CaptureAddressIsNull
	}
	return ir.CaptureAddress
}

// Of returns what the function may capture of an instruction or an argument: by returning it, and in other ways.
func Of(ptr ir.Value) (parts ir.Captures) {
	complete := walk(ptr, func(use *ir.Use, effect Effect) bool {
		if use.User().Is(ir.OpRet) {
			parts.Ret |= effect.Captured
		} else if parts.Other |= effect.Captured; parts.Other == ir.CaptureAll {
			return false
		}
		return true
	})
	if !complete {
		return ir.Captures{Other: ir.CaptureAll, Ret: ir.CaptureAll}
	}
	parts.Ret |= parts.Other
	return parts
}

// Sites are the instructions that capture a pointer, other than by returning it.
// They describe one version of the function: a query panics after an edit.
type Sites struct {
	stamp   ir.Stamp
	list    []site
	unknown bool
}

type site struct {
	in    *ir.Instr
	parts ir.Capture
}

// SitesOf finds where ptr is captured.
func SitesOf(ptr ir.Value) (sites Sites) {
	switch ptr := ptr.(type) {
	case *ir.Instr:
		sites.stamp = ptr.Func().Stamp()
	case *ir.Arg:
		sites.stamp = ptr.Func().Stamp()
	}
	sites.unknown = !walk(ptr, func(use *ir.Use, effect Effect) bool {
		if !use.User().Is(ir.OpRet) {
			sites.list = append(sites.list, site{use.User(), effect.Captured})
		}
		return true
	})
	// Uses come newest first, and the oldest is the likeliest to settle a query.
	slices.Reverse(sites.list)
	return sites
}

// Before returns what may have been captured when an instruction starts, or with inclusive when it ends.
// A nil instruction stands for the end of the function.
func (s Sites) Before(at *ir.Instr, inclusive bool) (parts ir.Capture) {
	s.stamp.Check("capture sites")
	if s.unknown {
		return ir.CaptureAll
	}
	for _, site := range s.list {
		if site.parts&^parts == 0 {
			continue
		}
		if at == nil || inclusive && site.in == at || reach.Of(at.Func()).After(site.in, at) {
			if parts |= site.parts; parts == ir.CaptureAll {
				break
			}
		}
	}
	return parts
}
