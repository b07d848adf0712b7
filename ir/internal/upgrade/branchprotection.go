package upgrade

import (
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
)

// copyBranchProtection gives each Arm function the attributes that module flags once implied. It
// changes those flags, in place, from 1 to 2, which says that the functions have them.
func copyBranchProtection(m *ir.Module, flags []*ir.MDNode) {
	const sign, copied = "sign-return-address", 2
	arms := []triple.Arch{triple.AArch64, "aarch64_be", "aarch64_32", triple.ARM, "armeb", "thumb", "thumbeb"}
	if !slices.Contains(arms, triple.Parse(m.Triple()).Arch) {
		return
	}
	switches := []string{"branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"}
	names := append([]string{sign, sign + "-all", sign + "-with-bkey"}, switches...)
	set := map[string]bool{}
	for _, flag := range flags {
		if name := flag.StringAt(1); slices.Contains(names, name) {
			if flag.IntAt(2) == copied {
				return
			}
			set[name] = flag.IntAt(2) == 1
		}
	}
	c := m.Context()
	for _, f := range m.Definitions() {
		attrs := withSigning(c, f.Attrs().Fn(), set[sign], set[sign+"-all"], set[sign+"-with-bkey"])
		for _, name := range switches {
			if value, has := attrs.Lookup(name); value == "false" {
				attrs = withoutKeys(attrs, name)
			} else if value == "true" || !has && set[name] {
				attrs = attrs.Add(c, ir.StringAttr(name, ""))
			}
		}
		f.SetAttrs(f.Attrs().Set(ir.FnSlot, attrs))
	}
	for i, flag := range flags {
		if set[flag.StringAt(1)] {
			flags[i] = c.Tuple(flag.Operand(0), flag.Operand(1), ir.MDValueOf(c.I32(copied)))
		}
	}
}

func withSigning(c *ir.Context, attrs *ir.AttrSet, sign, all, bKey bool) *ir.AttrSet {
	scope, key := ir.StringAttr("sign-return-address", "non-leaf"), ir.StringAttr("sign-return-address-key", "a_key")
	if all {
		scope.Value = "all"
	}
	if bKey {
		key.Value = "b_key"
	}
	if sign {
		return c.AttrSet(scope, key).Add(c, attrs.All()...)
	}
	if value, _ := attrs.Lookup(scope.Key); value == "none" {
		return withoutKeys(attrs, scope.Key, key.Key)
	}
	return attrs
}

func withoutKeys(attrs *ir.AttrSet, keys ...string) *ir.AttrSet {
	return attrs.RemoveIf(func(a ir.Attr) bool { return slices.Contains(keys, a.Key) })
}
