package verify

// Module flags and other named metadata.

import (
	"strings"

	"github.com/lithe/lithe/ir"
)

func (v *verifier) targetsWindows() bool {
	t := v.module.Triple()
	return (strings.Contains(t, "-windows") || strings.Contains(t, "-win32") || strings.Contains(t, "-mingw")) &&
		!strings.HasSuffix(t, "elf") && !strings.HasSuffix(t, "macho")
}

func isString(md ir.Metadata) bool { _, ok := md.(*ir.MDString); return ok }

func (v *verifier) moduleMetadata() {
	for _, name := range [...]string{"llvm.ident", "llvm.commandline"} {
		for _, v.node = range v.module.Named(name) {
			if v.node.NumOperands() != 1 || !isString(v.node.Operand(0)) {
				v.failf("each node of !%s must hold one string", name)
			}
		}
	}
	for _, v.node = range v.module.Named("llvm.errno.tbaa") {
		v.accessTag(v.node)
	}
	v.moduleFlags()
}

// How the linker merges a module flag.
const (
	flagError = iota + 1
	flagWarning
	flagRequire
	flagOverride
	flagAppend
	flagAppendUnique
	flagMax
	flagMin
)

func (v *verifier) moduleFlags() {
	flags := v.module.Named("llvm.module.flags")
	values := map[string]ir.Metadata{}
	for _, v.node = range flags {
		flag := v.node
		v.require(flag.NumOperands() == 3 && isConstInt(flag.ConstantAt(0)) && isString(flag.Operand(1)),
			"a module flag must hold a behavior, a name and a value")
		v.flagBehavior(flag)
		v.knownFlag(flag)
		if _, repeated := values[flag.StringAt(1)]; flag.IntAt(0) != flagRequire {
			v.require(!repeated, "two module flags have this name")
			values[flag.StringAt(1)] = flag.Operand(2)
		}
	}
	for _, v.node = range flags {
		if v.node.IntAt(0) == flagRequire {
			value, present := values[v.node.NodeAt(2).StringAt(0)]
			v.require(present && value == v.node.NodeAt(2).Operand(1),
				"the required module flag is absent or has another value")
		}
	}
	v.node = nil
	_, platform := values["aarch64-elf-pauthabi-platform"]
	_, version := values["aarch64-elf-pauthabi-version"]
	v.require(platform == version, "the module flags aarch64-elf-pauthabi-platform and -version go together")
}

func (v *verifier) flagBehavior(flag *ir.MDNode) {
	number, isNumber := flag.ConstantAt(2).(*ir.ConstInt)
	switch flag.IntAt(0) {
	case flagError, flagWarning, flagOverride:
	case flagMin:
		v.require(isNumber && !number.Value().IsNegative(),
			"a 'min' module flag must hold an integer that is not negative")
	case flagMax:
		v.require(isNumber, "a 'max' module flag must hold an integer")
	case flagRequire:
		v.require(flag.NodeAt(2).NumOperands() == 2 && isString(flag.NodeAt(2).Operand(0)),
			"a 'require' module flag must hold a name and a value")
	case flagAppend, flagAppendUnique:
		v.require(flag.NodeAt(2) != nil, "an 'append' module flag must hold a node")
	default:
		v.fail("the behavior of a module flag must be from 1 to 8")
	}
}

func (v *verifier) knownFlag(flag *ir.MDNode) {
	switch flag.StringAt(1) {
	case "wchar_size", "SemanticInterposition":
		v.require(isConstInt(flag.ConstantAt(2)), "this module flag must hold an integer")
	case "Linker Options":
		v.require(v.module.Named("llvm.linker.options") != nil, "linker options belong in !llvm.linker.options")
	case "CG Profile":
		for _, entry := range flag.NodeAt(2).Operands() {
			edge, _ := entry.(*ir.MDNode)
			isFunction := func(i int) bool {
				_, ok := stripCasts(edge.ConstantAt(i)).(*ir.Function)
				return ok || edge.Operand(i) == nil
			}
			v.require(edge.NumOperands() == 3 && isFunction(0) && isFunction(1) && isConstInt(edge.ConstantAt(2)),
				"each call graph edge must hold two functions and a count")
		}
	}
}
