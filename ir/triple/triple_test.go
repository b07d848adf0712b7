package triple_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]triple.Triple{
		"":                          {},
		"i686-pc-windows-msvc":      {Arch: triple.X86, Vendor: "pc", OS: "windows", Environment: "msvc"},
		"amdgpu9.0a-amd-amdhsa":     {Arch: triple.AMDGCN, SubArch: "9.0a", Vendor: "amd", OS: "amdhsa"},
		"arm64-apple-ios":           {Arch: triple.AArch64, Vendor: "apple", OS: "ios"},
		"armv7eb--linux-gnueabi":    {Arch: "armeb", SubArch: "v7", OS: "linux", Environment: "gnueabi"},
		"armadillo-unknown-unknown": {Vendor: "unknown", OS: "unknown"},
	} {
		if got := triple.Parse(text); got != want {
			t.Errorf("Parse(%q) = %+v, want %+v", text, got, want)
		}
	}
}

func TestNormalize(t *testing.T) {
	for text, want := range map[string]string{
		"amdgcn":           "amdgcn",
		"amdgcn--":         "amdgcn-unknown-unknown",
		"amdgcn--amdpal":   "amdgcn-unknown-amdpal",
		"x86_64-linux-gnu": "x86_64-unknown-linux-gnu",
		"arm-none-eabi":    "arm-unknown-none-eabi",
		"i686-w64-mingw32": "i686-w64-windows-gnu",
		"x86_64-pc-win32":  "x86_64-pc-windows-msvc",
	} {
		if got := triple.Normalize(text); got != want {
			t.Errorf("Normalize(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOtherNamesOfArchitectures(t *testing.T) {
	for name, want := range map[string]triple.Arch{
		"xscale": triple.ARM, "ppc": "powerpc", "ppcle": "powerpcle", "ppu": "powerpc64", "ppc64le": "powerpc64le",
		"mipsr6": "mips", "mipsr6el": "mipsel", "mipsn32": "mips64", "mips64r6el": "mips64el", "systemz": "s390x",
		"sparc64": "sparcv9", "bpf_be": "bpfeb",
	} {
		if got := triple.Parse(name).Arch; got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestDataLayouts(t *testing.T) {
	const little, big = false, true
	for want, triples := range map[struct {
		pointerBits int
		bigEndian   bool
	}]string{
		{16, little}: "avr msp430",
		{32, little}: `i686-linux i386-apple-darwin i686-win32 i386-pc-elfiamcu x86_64-linux-gnux32
			armv7-linux-gnueabihf thumbv7-apple-ios thumbv7k-apple-watchos thumbv7m-apple-darwin thumbv7-windows
			arm-netbsd r600 nvptx spirv32 wasm32-emscripten riscv32 loongarch32 mipsel sparcel hexagon xcore xtensa
			arm64_32-apple-watchos dxil csky arc`,
		{32, big}: "armeb-eabi powerpc-ibm-aix mips64-linux-gnuabin32 sparc lanai m68k",
		{64, little}: `x86_64-apple-macosx aarch64-linux-gnu aarch64-windows amdgcn-amdhsa nvptx64-nvidia-cuda spirv
			spirv64-amd-amdhsa spirv64-intel riscv64 powerpc64le-linux bpfel ve`,
		{64, big}: "aarch64_be-- powerpc64-linux-musl powerpc64-freebsd s390x-linux bpfeb sparcv9",
	} {
		for _, name := range strings.Fields(triples) {
			text := triple.Parse(triple.Normalize(name)).DataLayout()
			layout, err := ir.ParseLayout(text)
			if err != nil || text == "" {
				t.Errorf("%s has the layout %q: %v", name, text, err)
			} else if layout.PointerBits(0) != want.pointerBits || layout.BigEndian() != want.bigEndian {
				t.Errorf("%s has the layout %s, want %+v", name, text, want)
			}
		}
	}
}

func TestAgreesWithLLVM(t *testing.T) {
	opt, err := exec.LookPath("opt-22")
	if err != nil {
		t.Skip("opt-22 is not installed")
	}
	for _, text := range strings.Fields(`
		x86_64-apple-macosx x86_64-linux-gnux32 i686-linux i386-apple-darwin i686-win32 i686-mingw32
		aarch64-linux-gnu aarch64_be-- aarch64-windows aarch64-linux-gnu_ilp32 arm64_32-apple-watchos
		armv7-linux-gnueabihf armeb-eabi thumbv7-apple-ios thumbv7k-apple-watchos thumbv7m-apple-darwin
		thumbv7-windows arm-netbsd amdgcn-amdhsa r600 nvptx64-nvidia-cuda spirv32 spirv64-amd-amdhsa
		wasm32-emscripten riscv64 powerpc-ibm-aix powerpc64-linux-musl powerpc64-linux-gnu powerpc64le-linux
		powerpc64-freebsd mipsel mips64-linux-gnuabin32 s390x-linux bpf`) {
		out, err := exec.Command(opt, "-S", "-mtriple="+text).Output()
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		normal := triple.Normalize(text)
		want := "target datalayout = \"" + triple.Parse(normal).DataLayout() + "\"\ntarget triple = \"" +
			normal + "\"\n"
		if !strings.HasSuffix(string(out), want) {
			t.Errorf("%s: got\n%sbut LLVM gives\n%s", text, want, out)
		}
	}
}
