package verify

// Metadata on instructions: which may carry each kind, and what it must hold.

import (
	"math/bits"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/apint"
)

func (v *verifier) attachments(in *ir.Instr, list []ir.Attachment) {
	for _, a := range list {
		v.node = a.Node
		if !canCarry(in, a.Kind) {
			v.failf("this instruction cannot have !%s", in.Context().AttachmentName(a.Kind))
		}
		switch a.Kind {
		case ir.MDRange:
			v.ranges(a, in.Type().Scalar())
		case ir.MDProf:
			v.profile(in, a.Node)
		default:
			if !v.attached[a] {
				v.attachment(a)
				v.attached[a] = true
			}
		}
	}
	v.node = nil
}

func canCarry(in *ir.Instr, kind ir.AttachmentKind) bool {
	load, pointer := in.Is(ir.OpLoad), in.Type().IsPtr()
	switch kind {
	case ir.MDRange:
		return load || in.Is(ir.OpCall) || in.Is(ir.OpInvoke)
	case ir.MDFPMath:
		return in.Type().CarriesFastMath()
	case ir.MDNonNull, ir.MDAlign:
		return load && pointer
	case ir.MDDereferenceable, ir.MDDereferenceableOrNull:
		return (load || in.Is(ir.OpIntToPtr)) && pointer
	case ir.MDNoFree:
		return in.Is(ir.OpIntToPtr) && pointer
	case ir.MDInvariantGroup:
		return load || in.Is(ir.OpStore)
	case ir.MDCaptures:
		return in.Is(ir.OpStore) && in.AccessType().IsPtr()
	case ir.MDNoAliasAddrSpace:
		return in.Pointer() != nil || in.Is(ir.OpCall)
	case ir.MDTBAA:
		return in.Pointer() != nil || in.Is(ir.OpCall) || in.Is(ir.OpVAArg)
	case ir.MDMMRA:
		return in.Pointer() != nil || in.Is(ir.OpFence) || in.IsCall() && in.MayAccessMemory()
	case ir.MDMemProf, ir.MDCallsite, ir.MDCalleeType, ir.MDAllocToken:
		return in.IsCall()
	}
	return true
}

// every reports whether all of a node's operands from first on pass a test.
func every(n *ir.MDNode, first int, test func(n *ir.MDNode, i int) bool) bool {
	for i := first; i < n.NumOperands(); i++ {
		if !test(n, i) {
			return false
		}
	}
	return true
}

func intAt(n *ir.MDNode, i int) bool    { return isConstInt(n.ConstantAt(i)) }
func stringAt(n *ir.MDNode, i int) bool { return isString(n.Operand(i)) }

func accessGroupAt(n *ir.MDNode, i int) bool {
	group := n.NodeAt(i)
	return group != nil && group.IsDistinct() && group.NumOperands() == 0
}

func annotationAt(n *ir.MDNode, i int) bool {
	return stringAt(n, i) || n.NodeAt(i) != nil && every(n.NodeAt(i), 0, stringAt)
}

func isMMRATag(n *ir.MDNode) bool        { return n.NumOperands() == 2 && every(n, 0, stringAt) }
func mmraTagAt(n *ir.MDNode, i int) bool { return isMMRATag(n.NodeAt(i)) }

func captureAt(n *ir.MDNode, i int) bool {
	s := n.StringAt(i)
	return s == "address" || s == "address_is_null" || s == "provenance" || s == "read_provenance"
}

func generalizedTypeAt(n *ir.MDNode, i int) bool {
	return strings.HasSuffix(n.NodeAt(i).StringAt(1), ".generalized")
}

// attachment checks the content of the kinds whose rules do not depend on the instruction.
func (v *verifier) attachment(a ir.Attachment) {
	n, count := a.Node, a.Node.NumOperands()
	switch a.Kind {
	case ir.MDTBAA:
		v.accessTag(n)
	case ir.MDAliasScope, ir.MDNoAlias:
		v.scopeList(n)
	case ir.MDNoAliasAddrSpace:
		v.ranges(a, v.module.Context().Int(32))
	case ir.MDFPMath:
		c, ok := n.ConstantAt(0).(*ir.ConstFloat)
		isFloat := count == 1 && ok && c.Value().Format() == apfloat.Single
		v.require(isFloat && c.Value().IsFiniteNonZero() && !c.Value().IsNegative(),
			"!fpmath must hold one positive float")
	case ir.MDNonNull, ir.MDNoFree:
		v.require(count == 0, "this attachment must be empty")
	case ir.MDAlign, ir.MDDereferenceable, ir.MDDereferenceableOrNull:
		v.require(count == 1 && intAt(n, 0) && isInt(n.ConstantAt(0).Type(), 64), "this attachment must hold one i64")
		v.require(a.Kind != ir.MDAlign || bits.OnesCount64(n.IntAt(0)) == 1 && n.IntAt(0) <= maxAlign,
			"!align must be a power of two up to 2^32")
	case ir.MDAccessGroup:
		v.require(every(n, 0, accessGroupAt), "an access group must be an empty distinct node")
	case ir.MDAnnotation:
		v.require(count > 0 && every(n, 0, annotationAt), "!annotation must hold strings or tuples of strings")
	case ir.MDMMRA:
		v.require(isMMRATag(n) || every(n, 0, mmraTagAt), "!mmra must be a pair of strings or a list of such")
	case ir.MDCaptures:
		v.require(count > 0 && every(n, 0, captureAt), "!captures must name parts of a pointer")
	case ir.MDCallsite:
		v.callStack(n)
	case ir.MDMemProf:
		v.require(count > 0, "!memprof needs an allocation context")
		for i := range count {
			v.require(stringAt(n.NodeAt(i), 1), "an allocation context must hold a call stack and a string")
			v.callStack(n.NodeAt(i).NodeAt(0))
		}
	case ir.MDCalleeType:
		v.require(every(n, 0, generalizedTypeAt), "!callee_type must list generalized type identifiers")
	case ir.MDAllocToken:
		v.require(count == 2 && stringAt(n, 0) && intAt(n, 1), "!alloc_token must hold a string and an integer")
	}
}

func (v *verifier) callStack(n *ir.MDNode) {
	v.require(n.NumOperands() > 0 && every(n, 0, intAt), "a call stack must be a list of integers")
}

func (v *verifier) scopeList(list *ir.MDNode) {
	identified := func(n *ir.MDNode) bool { return n != nil && (n.NodeAt(0) == n || stringAt(n, 0)) }
	for i := range list.NumOperands() {
		scope := list.NodeAt(i)
		v.require(identified(scope) && scope.NumOperands() <= 3 && every(scope, 2, stringAt),
			"a scope must hold itself or a name, a domain and perhaps a description")
		domain := scope.NodeAt(1)
		v.require(identified(domain) && domain.NumOperands() <= 2 && every(domain, 1, stringAt),
			"a domain must hold itself or a name, and perhaps a description")
	}
}

func (v *verifier) ranges(a ir.Attachment, t *ir.Type) {
	n := a.Node
	v.require(n.NumOperands() > 0 && n.NumOperands()%2 == 0 && every(n, 0, intAt), "ranges must be pairs of integers")
	bound := func(i int) apint.Int {
		v.require(n.ConstantAt(i).Type() == t, "the bounds of a range have the wrong type")
		return n.ConstantAt(i).(*ir.ConstInt).Value()
	}
	// A range meets another if that one starts inside it or right after it.
	meets := func(i, j int) bool { return bound(j).Sub(bound(i)).Ule(bound(i + 1).Sub(bound(i))) }
	for i := 0; i < n.NumOperands(); i += 2 {
		v.require(bound(i) != bound(i+1) || a.Kind == ir.MDAbsoluteSymbol && bound(i).IsAllOnes(),
			"a range cannot be empty or full")
		if i > 0 {
			v.require(bound(i).Sgt(bound(i-2)) && !meets(i-2, i) && !meets(i, i-2) && !meets(i, 0),
				"ranges must rise and neither overlap nor touch")
		}
	}
}

func (v *verifier) profile(in *ir.Instr, n *ir.MDNode) {
	v.require(stringAt(n, 0) && n.NumOperands() >= 2, "!prof must hold a name and at least one value")
	switch n.StringAt(0) {
	case "unknown":
		v.require(takesWeights(in, max(in.NumSuccs(), 1)) || in.Is(ir.OpSelect),
			"only an instruction that can have branch weights can have an unknown profile")
		v.unknownProfile(n)
	case "VP":
		const vtableTargets = 2 // the last kind
		v.require(intAt(n, 1) && n.IntAt(1) <= vtableTargets && n.NumOperands()%2 == 1 && n.NumOperands() > 3,
			"a value profile must hold a kind, a total and pairs of value and count")
		v.require(n.IntAt(1) == vtableTargets || in.IsCall(), "this value profile applies only to calls")
	case "branch_weights":
		first := 1
		if n.StringAt(1) == "expected" {
			first++
		}
		v.require(takesWeights(in, n.NumOperands()-first), "this instruction cannot have this number of branch weights")
		v.require(every(n, first, intAt), "branch weights must be integers")
	default:
		v.fail("!prof must be branch_weights, VP or unknown")
	}
}

func takesWeights(in *ir.Instr, count int) bool {
	switch in.Op() {
	case ir.OpBr, ir.OpSwitch, ir.OpIndirectBr, ir.OpCallBr:
		return count == in.NumSuccs()
	case ir.OpInvoke:
		return count == 1 || count == 2
	}
	return in.Is(ir.OpCall) && count == 1 || in.Is(ir.OpSelect) && count == 2
}

func (v *verifier) unknownProfile(n *ir.MDNode) {
	v.require(n.NumOperands() == 2 && n.StringAt(1) != "", "an unknown profile must name the pass that made it")
}
