package globalopt

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// mention is an operand that holds a global. user is nil for a mention in data.
type mention struct {
	user    *ir.Instr
	operand int
}

func findMentions(m *ir.Module) map[ir.Global][]mention {
	mentions := map[ir.Global][]mention{}
	for _, g := range m.Globals() {
		callgraph.Visit(g, func(target ir.Global, use *ir.Use) {
			var at mention
			if use != nil {
				at = mention{use.User(), use.Index()}
			}
			mentions[target] = append(mentions[target], at)
		})
	}
	return mentions
}

// usage is all that is done with a global's address.
type usage struct {
	loads, stores, calls []*ir.Instr
	// copies are the memcpy, memmove and memset calls that touch it.
	copies           []*ir.Instr
	read, written    bool
	compared, atomic bool
	// merged means that a phi or select may give this address or another.
	merged bool
	seen   map[*ir.Instr]bool
}

func (u *usage) accesses() []*ir.Instr { return slices.Concat(u.loads, u.stores, u.copies) }

// usageOf returns false if the address goes where it cannot be followed.
func usageOf(g ir.Global, mentions []mention) (*usage, bool) {
	u := &usage{seen: map[*ir.Instr]bool{}}
	for _, at := range mentions {
		// An erased user belongs to an edit since the mentions were found, which may have made new ones.
		if at.user == nil || at.user.Erased() || baseOf(at.user.Operand(at.operand)) != ir.Value(g) || !u.add(at.user.Use(at.operand)) {
			return nil, false
		}
	}
	return u, true
}

func baseOf(v ir.Value) ir.Value {
	for {
		expr, ok := v.(*ir.ConstExpr)
		if !ok || expr.Op() != ir.OpGEP && expr.Op() != ir.OpAddrSpaceCast {
			return v
		}
		v = expr.Operand(0)
	}
}

func (u *usage) add(use *ir.Use) bool {
	in := use.User()
	u.atomic = u.atomic || in.IsAtomic()
	switch op := in.Op(); {
	case in.IsVolatile():
		return false
	case op == ir.OpLoad:
		u.loads, u.read = append(u.loads, in), true
	case op == ir.OpStore:
		u.stores, u.written = append(u.stores, in), true
		return use.Index() == 1
	case op == ir.OpICmp:
		u.compared = true
	case in.IsMemIntrinsic():
		u.copies, u.written, u.read = append(u.copies, in), u.written || use.Index() == 0, u.read || use.Index() == 1
	case use.IsCallee():
		u.calls = append(u.calls, in)
	case op == ir.OpGEP || op == ir.OpAddrSpaceCast || op == ir.OpPhi || op == ir.OpSelect || in.Intrinsic() == intrinsic.ThreadLocalAddress:
		if u.merged = u.merged || op == ir.OpPhi || op == ir.OpSelect; u.seen[in] {
			return true
		}
		u.seen[in] = true
		for next := range in.Uses() {
			if !u.add(next) {
				return false
			}
		}
	default:
		return false
	}
	return true
}

// offsetIn returns the constant offset of an access from the start of v.
func offsetIn(v *ir.Variable, access *ir.Instr) (int64, bool) {
	base, offset := facts.StripOffsets(v.Layout(), access.Pointer(), 0)
	return offset.Int64(), base == ir.Value(v) && offset.FitsInt64() && access.Pointer().Type() == v.Type() && !access.AccessType().IsScalable()
}
