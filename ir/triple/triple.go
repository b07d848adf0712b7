// Package triple reads target triples, such as x86_64-unknown-linux-gnu, and gives their default data layouts.
package triple

import (
	"cmp"
	"slices"
	"strings"
)

// Arch is the canonical name of an architecture. It is empty for one that LLVM does not know.
type Arch string

// The architectures that lithe asks about. [Parse] knows the others too.
const (
	AArch64 Arch = "aarch64"
	AMDGCN  Arch = "amdgcn"
	ARM     Arch = "arm"
	R600    Arch = "r600"
	X86     Arch = "i386"
	X8664   Arch = "x86_64"
)

// Triple is a target triple, split at its dashes.
type Triple struct {
	Arch Arch
	// SubArch is the version after the architecture: "v7" in armv7, "9.0a" in amdgpu9.0a.
	SubArch                 string
	Vendor, OS, Environment string
}

// Parse splits a triple by position, as LLVM does with the one in a module. To accept short forms, [Normalize] it
// first.
func Parse(text string) Triple {
	var parts [4]string
	copy(parts[:], strings.SplitN(text, "-", len(parts)))
	arch, sub := parseArch(parts[0])
	return Triple{arch, sub, parts[1], parts[2], parts[3]}
}

// IsDarwin reports whether the system is one of Apple's.
func (t Triple) IsDarwin() bool {
	return hasPrefixIn(t.OS, "darwin macos ios tvos watchos bridgeos driverkit xros visionos")
}

// IsWindows reports whether the system is Windows.
func (t Triple) IsWindows() bool { return hasPrefixIn(t.OS, "windows win32") }

// HasCLibrary is false for GPUs and for eBPF, whose programs are linked with no C library.
func (t Triple) HasCLibrary() bool {
	switch t.Arch {
	case AMDGCN, R600, "nvptx", "nvptx64", "spir", "spir64", "spirv", "spirv32", "spirv64", "dxil", "bpfel", "bpfeb":
		return false
	}
	return true
}

func hasPrefixIn(text, prefixes string) bool {
	for prefix := range strings.SplitSeq(prefixes, " ") {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func parseArch(name string) (arch Arch, sub string) {
	switch name {
	case "i386", "i486", "i586", "i686", "i786", "i886", "i986":
		return X86, ""
	case "x86_64", "amd64", "x86_64h":
		return X8664, ""
	case "aarch64", "arm64", "arm64e", "arm64ec":
		return AArch64, ""
	case "arm64_32":
		return "aarch64_32", ""
	case "xscale":
		return ARM, ""
	case "ppc", "ppc32", "powerpcspe":
		return "powerpc", ""
	case "ppcle", "ppc32le":
		return "powerpcle", ""
	case "ppc64", "ppu":
		return "powerpc64", ""
	case "ppc64le":
		return "powerpc64le", ""
	case "mipseb", "mipsr6", "mipsisa32r6":
		return "mips", ""
	case "mipsr6el", "mipsisa32r6el":
		return "mipsel", ""
	case "mips64eb", "mips64r6", "mipsisa64r6", "mipsn32":
		return "mips64", ""
	case "mips64r6el", "mipsisa64r6el", "mipsn32el":
		return "mips64el", ""
	case "systemz":
		return "s390x", ""
	case "sparc64":
		return "sparcv9", ""
	case "bpf", "bpf_le":
		return "bpfel", ""
	case "bpf_be":
		return "bpfeb", ""
	case "aarch64_be", "aarch64_32", "amdgcn", "arc", "avr", "bpfeb", "bpfel", "csky", "hexagon", "lanai",
		"loongarch32", "loongarch64",
		"m68k", "mips", "mipsel", "mips64", "mips64el", "msp430", "nvptx", "nvptx64", "powerpc", "powerpcle",
		"powerpc64", "powerpc64le",
		"r600", "riscv32", "riscv64", "s390x", "sparc", "sparcel", "sparcv9", "spir", "spir64", "ve", "wasm32",
		"wasm64", "xcore", "xtensa",
		"amdil", "amdil64", "hsail", "hsail64", "kalimba", "renderscript32", "renderscript64", "shave", "tce", "tcele":
		return Arch(name), ""
	}
	return parseVersionedArch(name)
}

func parseVersionedArch(name string) (arch Arch, sub string) {
	for _, family := range [...]struct {
		prefix string
		arch   Arch
	}{
		{"amdgpu", AMDGCN}, {"armeb", "armeb"}, {"arm", ARM}, {"thumbeb", "thumbeb"}, {"thumb", "thumb"},
		{"spirv32", "spirv32"}, {"spirv64", "spirv64"}, {"spirv", "spirv"}, {"dxil", "dxil"},
	} {
		sub, ok := strings.CutPrefix(name, family.prefix)
		if version := strings.TrimPrefix(sub, "v"); ok &&
			(sub == "" || version != "" && version[0] >= '0' && version[0] <= '9') {
			if little, isBig := strings.CutSuffix(sub, "eb"); isBig && (family.arch == ARM || family.arch == "thumb") {
				return family.arch + "eb", little
			}
			return family.arch, sub
		}
	}
	return "", ""
}

// belongsAt reports whether a part is a known architecture (0), vendor (1), system (2) or environment (3).
func belongsAt(position int, part string) bool {
	switch position {
	case 0:
		arch, _ := parseArch(part)
		return arch != ""
	case 1:
		return slices.Contains([]string{
			"apple", "pc", "scei", "sie", "fsl", "ibm", "img", "mti", "nvidia", "csr", "amd", "mesa", "suse", "oe",
			"intel", "meta",
		}, part)
	case 2:
		return Triple{OS: part}.IsDarwin() ||
			hasPrefixIn(part,
				"linux windows win32 cygwin mingw freebsd netbsd openbsd dragonfly kfreebsd fuchsia solaris "+
					"uefi zos haiku rtems aix cuda nvcl amdhsa amdpal mesa3d ps4 ps5 elfiamcu hermit hurd wasi"+
					" emscripten shadermodel vulkan lv2 liteos serenity")
	}
	return hasPrefixIn(part,
		"gnu eabi musl android msvc itanium cygnus coreclr simulator macabi ohos opencl code16 elf coff macho xcoff"+
			" goff")
}

// Normalize moves the parts of a triple to their places and fills the gaps: x86_64-linux becomes x86_64-unknown-linux.
func Normalize(text string) string {
	parts := strings.Split(text, "-")
	for position := 1; position < 4; position++ {
		if position < len(parts) && belongsAt(position, parts[position]) {
			continue
		}
		early := slices.IndexFunc(parts[:min(position, len(parts))], func(part string) bool {
			return belongsAt(position, part)
		})
		if early >= 0 {
			parts = slices.Insert(parts, early, make([]string, position-early)...)
		}
	}
	if len(parts) == 4 && parts[1] == "none" && parts[2] == "" {
		parts[1], parts[2] = "", "none"
	}
	if len(parts) >= 3 && hasPrefixIn(parts[2], "windows win32 mingw cygwin") {
		parts = normalizeWindows(parts)
	}
	for i, part := range parts {
		parts[i] = cmp.Or(part, "unknown")
	}
	return strings.Join(parts, "-")
}

func normalizeWindows(parts []string) []string {
	environment := "msvc"
	switch {
	case strings.HasPrefix(parts[2], "mingw"):
		environment = "gnu"
	case strings.HasPrefix(parts[2], "cygwin"):
		environment = "cygnus"
	case len(parts) > 3 && belongsAt(3, parts[3]):
		environment = strings.Join(parts[3:], "-")
	}
	return []string{parts[0], parts[1], "windows", environment}
}
