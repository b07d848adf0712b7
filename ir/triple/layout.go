package triple

import "strings"

const (
	x86Pointers = "-p270:32:32-p271:32:32-p272:64:64"
	gpuVectors  = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
)

// DataLayout returns the layout that LLVM 22 gives a module with this triple. It is empty for an unknown architecture.
func (t Triple) DataLayout() string {
	switch t.Arch {
	case X86, X8664:
		return t.x86Layout()
	case AArch64, "aarch64_be", "aarch64_32":
		return t.aarch64Layout()
	case ARM, "armeb", "thumb", "thumbeb":
		return t.armLayout()
	case "powerpc", "powerpcle", "powerpc64", "powerpc64le":
		return t.powerLayout()
	case "spir", "spir64", "spirv", "spirv32", "spirv64":
		return t.spirLayout()
	case "wasm32", "wasm64":
		return "e-m:e-p:" + choose(t.Arch == "wasm32", "32:32", "64:64") + "-p10:8:8-p20:8:8-i64:64-i128:128" +
			choose(strings.HasPrefix(t.OS, "emscripten"), "-f128:64", "") + "-n32:64-S128-ni:1:10:20"
	case "mips", "mipsel":
		return choose(t.Arch == "mips", "E", "e") + "-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"
	case "mips64", "mips64el":
		return choose(t.Arch == "mips64", "E", "e") + "-m:e" + choose(strings.HasSuffix(t.Environment, "abin32"),
			"-p:32:32", "") +
			"-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
	case "s390x":
		return choose(t.OS == "zos", "E-m:l-p1:32:32",
			"E-m:e") + "-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
	}
	return fixedLayout(t.Arch)
}

func choose(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}

func (t Triple) isMachO() bool {
	return strings.HasSuffix(t.Environment, "macho") || t.IsDarwin() && !strings.HasSuffix(t.Environment, "elf")
}

func (t Triple) mangling() string {
	switch {
	case t.isMachO():
		return "-m:o"
	case (t.IsWindows() || t.OS == "uefi") && !strings.HasSuffix(t.Environment, "elf"):
		return choose(t.Arch == X86, "-m:x", "-m:w")
	case strings.HasPrefix(t.OS, "aix"):
		return "-m:a"
	}
	return "-m:e"
}

func (t Triple) x86Layout() string {
	head := "e" + t.mangling() + choose(t.Arch == X86 || strings.HasSuffix(t.Environment, "x32"), "-p:32:32",
		"") + x86Pointers
	switch {
	case t.Arch == X8664:
		return head + "-i64:64-i128:128-f80:128-n8:16:32:64-S128"
	case t.IsWindows():
		return head + "-i64:64-i128:128-f80:" + choose(hasPrefixIn(t.Environment, "gnu cygnus itanium"), "32",
			"128") + "-n8:16:32-a:0:32-S32"
	case t.OS == "elfiamcu":
		return head + "-i64:32-f64:32-f128:32-n8:16:32-a:0:32-S32"
	}
	return head + "-i128:128-f64:32:64-f80:" + choose(t.IsDarwin(), "128", "32") + "-n8:16:32-S128"
}

func (t Triple) aarch64Layout() string {
	const tail = "-i64:64-i128:128-n32:64-S128-Fn32"
	switch t.mangling() {
	case "-m:o":
		return "e-m:o" + choose(t.Arch == "aarch64_32", "-p:32:32", "") + x86Pointers + tail
	case "-m:w":
		return "e-m:w" + x86Pointers + "-p:64:64-i32:32" + tail
	}
	return choose(t.Arch == "aarch64_be", "E", "e") + "-m:e" + choose(t.Environment == "gnu_ilp32", "-p:32:32", "") +
		x86Pointers + "-i8:8:32-i16:16:32" + tail
}

func (t Triple) armLayout() string {
	head := choose(strings.HasSuffix(string(t.Arch), "eb"), "E", "e") + t.mangling() + "-p:32:32-Fi8"
	embedded := t.Environment == "eabi" || !t.IsDarwin() || strings.Contains(t.SubArch, "m")
	switch {
	case t.isMachO() && !embedded && t.SubArch == "v7k":
		return head + "-i64:64-a:0:32-n32-S128"
	case t.isMachO() && !embedded, strings.HasPrefix(t.OS, "netbsd") && !strings.Contains(t.Environment, "eabi"):
		return head + "-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"
	}
	return head + "-i64:64-v128:64:128-a:0:32-n32-S64"
}

func (t Triple) powerLayout() string {
	little, aix := strings.HasSuffix(string(t.Arch), "le"), strings.HasPrefix(t.OS, "aix")
	head := choose(little, "e", "E") + t.mangling()
	if !strings.Contains(string(t.Arch), "64") {
		return head + "-p:32:32" + choose(aix, "-Fi32-i64:64-n32-f64:32:64", "-Fn32-i64:64-n32")
	}
	elfV2 := little || hasPrefixIn(t.Environment, "musl") || hasPrefixIn(t.OS, "freebsd openbsd")
	return head + choose(elfV2, "-Fn32", "-Fi64") + "-i64:64-i128:128-n32:64" + choose(aix, "-f64:32:64", "") +
		choose(hasPrefixIn(t.OS, "aix linux"), "-S128-v256:256:256-v512:512:512", "")
}

func (t Triple) spirLayout() string {
	switch {
	case t.Arch == "spirv32":
		return "e-p:32:32" + gpuVectors + "-n8:16:32:64-G1"
	case t.Arch == "spirv":
		return "e" + gpuVectors + "-n8:16:32:64-G10"
	case t.Vendor == "amd" && t.OS == "amdhsa":
		return "e" + gpuVectors + "-n32:64-S32-G1-P4-A0"
	case t.Vendor == "intel":
		return "e" + gpuVectors + "-n8:16:32:64-G1-P9-A0"
	}
	return "e" + gpuVectors + "-n8:16:32:64-G1"
}

func fixedLayout(arch Arch) string {
	switch arch {
	case AMDGCN:
		return "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32" +
			"-p8:128:128:128:48-p9:192:256:256:32" +
			gpuVectors + "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
	case R600:
		return "e-m:e-p:32:32" + gpuVectors + "-v2048:2048-n32:64-S32-A5-G1"
	case "nvptx":
		return "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
	case "nvptx64":
		return "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
	case "riscv32", "loongarch32":
		return "e-m:e-p:32:32-i64:64-n32-S128"
	case "riscv64", "loongarch64", "bpfel":
		return "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
	case "bpfeb":
		return "E-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
	case "sparc":
		return "E-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64"
	case "sparcel":
		return "e-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64"
	case "sparcv9":
		return "E-m:e-i64:64-i128:128-n32:64-S128"
	case "avr":
		return "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
	case "hexagon":
		return "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32" +
			"-v64:64:64-v512:512:512-v1024:1024:1024-v2048:2048:2048"
	case "lanai":
		return "E-m:e-p:32:32-i64:64-a:0:32-n32-S64"
	case "m68k":
		return "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16"
	case "msp430":
		return "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"
	case "ve":
		return "e-m:e-i64:64-n32:64-S128-v64:64:64-v128:64:64-v256:64:64-v512:64:64-v1024:64:64-v2048:64:64" +
			"-v4096:64:64-v8192:64:64-v16384:64:64"
	case "xcore":
		return "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"
	case "xtensa":
		return "e-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-n32"
	case "dxil":
		return "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32" +
			"-v192:64:64"
	case "csky":
		return "e-m:e-S32-p:32:32-i32:32:32-i64:32:32-f32:32:32-f64:32:32-v64:32:32-v128:32:32-a:0:32-Fi32-n32"
	case "arc":
		return "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i32:32:32-f32:32:32-i64:32-f64:32-a:0:32-n32"
	}
	return ""
}
