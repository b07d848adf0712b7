package verify

// The attributes of a function or a call as a whole.

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
)

func (v *verifier) functionAttrs(attrs *ir.AttrList, signature *ir.Type) {
	set := attrs.Fn()
	for _, a := range set.All() {
		if !a.Kind.AllowedAt(ir.FnSlot) {
			v.failf("the attribute %s does not apply to a function", a.Kind)
		}
		switch a.Kind {
		case ir.AttrString:
			v.booleanAttr(a)
			v.stringAttr(a, signature)
		case ir.AttrAllocSize:
			v.allocSize(a.Int, signature.Params())
		case ir.AttrAllocKind:
			v.allocKind(a.Int)
		case ir.AttrVScaleRange:
			least, most := uint32(a.Int>>32), uint32(a.Int)
			v.require(bits.OnesCount32(least) == 1 && (most == 0 || bits.OnesCount32(most) == 1 && least <= most),
				"the bounds of vscale_range must be powers of two, in order")
		}
	}
	v.exclusive(set, ir.AttrNoInline, ir.AttrAlwaysInline)
	v.require(!set.Has(ir.AttrOptNone) || set.Has(ir.AttrNoInline), "optnone needs noinline")
	v.exclusive(set, ir.AttrOptNone, ir.AttrOptSize, ir.AttrOptDebug)
	v.exclusive(set, ir.AttrOptNone, ir.AttrMinSize, ir.AttrOptDebug)
	v.exclusive(set, ir.AttrSanitizeRealtime, ir.AttrSanitizeRealtimeBlocking)
	v.require(set.MemoryEffects().On(ir.ArgMem).Writes() || !anyParam(attrs, ir.AttrWritable),
		"writable needs a memory attribute that allows writing argmem")
	v.exclusiveStrings(set, "aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible")
	v.exclusiveStrings(set, "aarch64_za_state_agnostic", "aarch64_new_za", "aarch64_in_za", "aarch64_inout_za",
		"aarch64_out_za", "aarch64_preserves_za")
	v.exclusiveStrings(set, "aarch64_za_state_agnostic", "aarch64_new_zt0", "aarch64_in_zt0", "aarch64_inout_zt0",
		"aarch64_out_zt0", "aarch64_preserves_zt0")
	_, hasKey := set.Lookup("sign-return-address-key")
	_, signs := set.Lookup("sign-return-address")
	v.require(!hasKey || signs, `"sign-return-address-key" needs "sign-return-address"`)
}

func (v *verifier) exclusiveStrings(set *ir.AttrSet, keys ...string) {
	found := ""
	for _, key := range keys {
		if _, ok := set.Lookup(key); !ok {
			continue
		}
		if found != "" {
			v.failf("the attributes %q and %q exclude each other", found, key)
		}
		found = key
	}
}

func (v *verifier) allocSize(packed uint64, params []*ir.Type) {
	isInteger := func(i uint32) bool { return uint64(i) < uint64(len(params)) && params[i].IsInt() }
	size, count := uint32(packed>>32), uint32(packed)
	v.require(isInteger(size) && (count == math.MaxUint32 || isInteger(count)),
		"allocsize must name integer parameters")
}

// The bits of allockind.
const alloc, realloc, free, uninitialized, zeroed, aligned = 1, 2, 4, 8, 16, 32

func (v *verifier) zeroedVariant(f *ir.Function) {
	name, _ := f.Attrs().Fn().Lookup("alloc-variant-zeroed")
	variant := v.module.Function(name)
	if variant == nil {
		return
	}
	family, _ := f.Attrs().Fn().Lookup("alloc-family")
	variantFamily, _ := variant.Attrs().Fn().Lookup("alloc-family")
	v.require(variant.Attrs().Fn().Int(ir.AttrAllocKind)&zeroed != 0 && variant.Signature() == f.Signature() &&
		(family == "" || family == variantFamily),
		`"alloc-variant-zeroed" must name a zeroing allocator of the same type and family`)
}

func (v *verifier) allocKind(kind uint64) {
	v.require(bits.OnesCount64(kind&(alloc|realloc|free)) == 1,
		"allockind needs exactly one of alloc, realloc and free")
	v.require(kind&free == 0 || kind&(uninitialized|zeroed|aligned) == 0, "allockind free takes no modifier")
	v.require(kind&uninitialized == 0 || kind&zeroed == 0, "allockind cannot be both uninitialized and zeroed")
}

func (v *verifier) booleanAttr(a ir.Attr) {
	switch a.Key {
	case "less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math", "no-jump-tables",
		"no-inline-line-tables", "profile-sample-accurate", "use-sample-profile":
		if a.Value != "" && a.Value != "true" && a.Value != "false" {
			v.failf("the attribute %q cannot have the value %q", a.Key, a.Value)
		}
	}
}

func (v *verifier) stringAttr(a ir.Attr, signature *ir.Type) {
	oneOf := func(values ...string) bool { return slices.Contains(values, a.Value) }
	valid := true
	switch a.Key {
	case "frame-pointer":
		valid = oneOf("all", "non-leaf", "none", "reserved", "non-leaf-no-reserve")
	case "sign-return-address":
		valid = oneOf("none", "all", "non-leaf")
	case "sign-return-address-key":
		valid = oneOf("a_key", "b_key")
	case "branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack":
		valid = oneOf("", "true", "false")
	case "patchable-function-prefix", "patchable-function-entry", "warn-stack-size":
		_, err := strconv.ParseUint(a.Value, 10, 32)
		valid = err == nil
	case "patchable-function-entry-section", "alloc-variant-zeroed":
		valid = a.Value != ""
	case "denormal-fp-math", "denormal-fp-math-f32":
		output, input, _ := strings.Cut(a.Value, ",")
		valid = isDenormalMode(output) && isDenormalMode(input)
	case "target-features":
		valid = a.Value == "" || !slices.ContainsFunc(strings.Split(a.Value, ","), func(feature string) bool {
			return !strings.HasPrefix(feature, "+") && !strings.HasPrefix(feature, "-")
		})
	case "modular-format":
		valid = strings.Count(a.Value, ",") >= 4
	case "vector-function-abi-variant":
		valid = len(signature.Params()) > 0 && strings.HasPrefix(a.Value, "_ZGV")
	}
	if !valid {
		v.failf("the attribute %q cannot have the value %q", a.Key, a.Value)
	}
}

func isDenormalMode(s string) bool {
	return s == "" || s == "ieee" || s == "preserve-sign" || s == "positive-zero" || s == "dynamic"
}
