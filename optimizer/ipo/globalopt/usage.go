package globalopt

import (
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
)

// mention is an operand that holds a global. user is nil for a mention in data.
type mention struct {
	within  ir.Global
	user    *ir.Instr
	operand int32
	// isAddress says that the user loads from the operand or stores to it.
	isAddress bool
}

func findMentions(m *ir.Module) map[ir.Global][]mention {
	globals := m.Globals()
	mentions := make(map[ir.Global][]mention, len(globals))
	for _, g := range globals {
		callgraph.Visit(g, func(target ir.Global, use *ir.Use) {
			at := mention{within: g}
			if use != nil {
				at.user, at.operand = use.User(), int32(use.Index())
				at.isAddress = at.user.Is(ir.OpLoad) || at.user.Is(ir.OpStore) && at.operand == 1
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
	// derived are the instructions that compute an address from the global's.
	derived map[*ir.Instr]bool
}

func (u *usage) accesses() []*ir.Instr { return slices.Concat(u.loads, u.stores, u.copies) }

// copyPartners returns the variables that a loaded value is stored to, and that a stored value was loaded from.
func (u *usage) copyPartners() (partners []*ir.Variable) {
	add := func(access *ir.Instr) {
		if v, ok := access.Pointer().(*ir.Variable); ok {
			partners = append(partners, v)
		}
	}
	for _, load := range u.loads {
		for user := range load.Users() {
			add(user)
		}
	}
	for _, store := range u.stores {
		if source := match.Op(store.Operand(0), ir.OpLoad); source != nil {
			add(source)
		}
	}
	return partners
}

// usageOf returns false if the address goes where it cannot be followed.
func usageOf(g ir.Global, mentions []mention) (*usage, bool) {
	u := &usage{}
	for _, at := range mentions {
		if at.isAddress && at.user.Erased() {
			continue
		}
		// Any other erased user may have handed the address on, to places that are not among the mentions.
		if at.user == nil || at.user.Erased() {
			return nil, false
		}
		if use := at.user.Use(int(at.operand)); baseOf(use.Value()) != ir.Value(g) || !u.add(use) {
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

// add reports whether a use of the address is of a kind that is understood.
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
		u.copies = append(u.copies, in)
		u.written, u.read = u.written || use.Index() == 0, u.read || use.Index() == 1
	case use.IsCallee():
		u.calls = append(u.calls, in)
	case op == ir.OpPhi || op == ir.OpSelect:
		u.merged = true
		return u.follow(in)
	case op == ir.OpGEP || op == ir.OpAddrSpaceCast || in.Intrinsic() == intrinsic.ThreadLocalAddress:
		return u.follow(in)
	default:
		return false
	}
	return true
}

// follow adds the uses of an address that is derived from the global's.
func (u *usage) follow(address *ir.Instr) bool {
	if u.derived[address] {
		return true
	}
	if u.derived == nil {
		u.derived = map[*ir.Instr]bool{}
	}
	u.derived[address] = true
	for use := range address.Uses() {
		if !u.add(use) {
			return false
		}
	}
	return true
}

// offsetIn returns the constant offset of an access from the start of v.
func offsetIn(v *ir.Variable, access *ir.Instr) (int64, bool) {
	base, offset := facts.StripOffsets(v.Layout(), access.Pointer(), 0)
	isDirect := base == ir.Value(v) && access.Pointer().Type() == v.Type()
	return offset.Int64(), isDirect && offset.FitsInt64() && !access.AccessType().IsScalable()
}
