package upgrade

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

// TBAATag turns a scalar type that is used as an access tag into the tag for that type at offset zero.
func TBAATag(c *ir.Context, tag *ir.MDNode) *ir.MDNode {
	if tag.NumOperands() == 0 || tag.Kind() != ir.MDTuple || tag.NodeAt(0) != nil && tag.NumOperands() >= 3 {
		return tag
	}
	offset := ir.MDValueOf(c.I64(0))
	if tag.NumOperands() == 3 {
		scalar := c.Tuple(tag.Operand(0), tag.Operand(1))
		return c.Tuple(scalar, scalar, offset, tag.Operand(2))
	}
	return c.Tuple(tag, tag, offset)
}

// Module updates the module flags, and the function attributes that have replaced some of them.
func Module(m *ir.Module) {
	named := m.NamedMetadata()
	at := slices.IndexFunc(named, func(n ir.NamedMetadata) bool { return n.Name == "llvm.module.flags" })
	if at < 0 {
		return
	}
	c, flags := m.Context(), slices.Clone(named[at].Nodes)
	for i, flag := range flags {
		if flag.Kind() == ir.MDTuple && flag.NumOperands() == 3 {
			flags[i] = currentFlag(c, flag)
		}
	}
	if m.Flag("Objective-C Image Info Version") != nil && m.Flag("Objective-C Class Properties") == nil {
		name := c.MDString("Objective-C Class Properties")
		flags = append(flags, c.Tuple(ir.MDValueOf(c.I32(mergeOverride)), name, ir.MDValueOf(c.I32(0))))
	}
	named = slices.Clone(named)
	named[at].Nodes = flags
	m.SetNamedMetadata(named)
	copyBranchProtection(m, flags)
}

// How the linker merges two module flags.
const (
	mergeError    = 1
	mergeOverride = 4
	mergeMax      = 7
	mergeMin      = 8
)

func currentFlag(c *ir.Context, flag *ir.MDNode) *ir.MDNode {
	parts := flag.Operands()
	holdsI32 := flag.ConstantAt(2) != nil && flag.ConstantAt(2).Type() == c.Int(32)
	switch merge, name := flag.IntAt(0), flag.StringAt(1); {
	case name == "PIC Level" && (merge == mergeError || merge == mergeMax),
		(name == "branch-target-enforcement" || strings.HasPrefix(name, "sign-return-address")) && merge == mergeError:
		parts[0] = ir.MDValueOf(c.I32(mergeMin))
	case name == "PIE Level" && merge == mergeError:
		parts[0] = ir.MDValueOf(c.I32(mergeMax))
	case name == "amdgpu_code_object_version":
		parts[1] = c.MDString("amdhsa_code_object_version")
	case name == "Objective-C Image Info Section" && strings.Contains(flag.StringAt(2), " "):
		parts[2] = c.MDString(strings.ReplaceAll(flag.StringAt(2), " ", ""))
	case name == "Objective-C Garbage Collection" && holdsI32:
		parts[0], parts[2] = ir.MDValueOf(c.I32(mergeError)), ir.MDValueOf(ir.Int(c.Int(8), int64(flag.IntAt(2))))
	default:
		return flag
	}
	return c.Tuple(parts...)
}
