package libcalls

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/triple"
)

// platform is what a target triple says about the C library and its ABI.
type platform struct {
	triple.Triple
	has [numFuncs]bool
}

// platforms remembers the platform of each triple's text, since every call of a library function asks for it.
var platforms sync.Map

func platformOf(m *ir.Module) *platform {
	if known, ok := platforms.Load(m.Triple()); ok {
		return known.(*platform)
	}
	p := &platform{Triple: triple.Parse(triple.Normalize(m.Triple()))}
	for fn := None + 1; fn < numFuncs; fn++ {
		p.has[fn] = p.HasCLibrary() && p.exports(fn)
	}
	platforms.Store(m.Triple(), p)
	return p
}

func (p *platform) archIs(names ...triple.Arch) bool { return slices.Contains(names, p.Arch) }

// systemIs ignores the version that may follow a system's name, as in freebsd14.
func (p *platform) systemIs(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(p.OS, name) })
}

// androidLevel returns the API level of an Android triple, which is 0 if the triple names none.
func (p *platform) androidLevel() (level int, isAndroid bool) {
	version, isAndroid := strings.CutPrefix(p.Environment, "android")
	level, _ = strconv.Atoi(strings.TrimPrefix(version, "eabi"))
	return level, isAndroid
}

// hasGNUExtensions is true for glibc and musl, but not for Android's Bionic or OpenHarmony's library.
func (p *platform) hasGNUExtensions() bool {
	return p.systemIs("linux") && (strings.HasPrefix(p.Environment, "gnu") || strings.HasPrefix(p.Environment, "musl"))
}

// hasPOSIX is false where the library offers little more than ISO C.
func (p *platform) hasPOSIX() bool {
	return !p.IsWindows() && !p.systemIs("uefi", "ps4", "ps5") && !p.archIs("avr")
}

// exports reports whether the platform's library has a symbol for fn. Where that is in doubt, the answer is no.
func (p *platform) exports(fn Func) bool {
	const androidWithC99 = 21 // The first API level with all of C99's math and with stpcpy.
	level, isAndroid := p.androidLevel()
	isOldAndroid := isAndroid && level < androidWithC99 && p.archIs(triple.ARM, "thumb", triple.X86, "mipsel")
	switch fn {
	case MemsetPattern16:
		return p.IsDarwin()
	case Fls:
		return p.systemIs("freebsd")
	case Ffsl, Ffsll:
		return p.systemIs("linux", "freebsd") || p.IsDarwin()
	case Memrchr:
		return p.Arch == "" || p.systemIs("linux", "freebsd", "netbsd", "openbsd")
	case Bcmp, Exp10, Exp10f, Exp10l:
		return p.hasGNUExtensions()
	case Stpcpy, Stpncpy:
		return p.hasPOSIX() && !isOldAndroid
	case Mempcpy, Bcopy, Bzero, Ffs, Strndup:
		return p.hasPOSIX()
	case Log2, Log2f, Log2l, Exp2l:
		return !isOldAndroid && !p.archIs("avr")
	case Exp2, Exp2f:
		return !p.archIs("avr")
	case Fwrite, Fputs:
		// On 32-bit x86, Apple's conforming versions go by other names, such as fwrite$UNIX2003.
		return !p.IsDarwin() || p.Arch != triple.X86
	}
	isMicrosoft := p.IsWindows() && !strings.HasPrefix(p.Environment, "cygnus")
	return !isMicrosoft || !p.isInlineOnWindows(fn)
}

// isInlineOnWindows reports whether Microsoft's headers define fn by way of its double form, and export no symbol.
func (p *platform) isInlineOnWindows(fn Func) bool {
	switch fn {
	case Ldexpf, Frexpf, Hypotf:
		return true
	case Fabsf:
		return p.archIs(triple.X86, triple.X8664)
	case Acosf, Asinf, Atanf, Atan2f, Ceilf, Cosf, Coshf, Expf, Floorf, Fmodf, Logf, Log10f, Modff, Powf, Sinf, Sinhf,
		Sqrtf, Tanf, Tanhf:
		return p.Arch == triple.X86
	case Acosl, Asinl, Atanl, Atan2l, Ceill, Cosl, Coshl, Expl, Fabsl, Floorl, Fmodl, Frexpl, Hypotl, Ldexpl, Logl,
		Log10l, Modfl, Powl, Sinl, Sinhl, Sqrtl, Tanl, Tanhl:
		return !strings.HasPrefix(p.Environment, "gnu") // MinGW brings its own, for its wider long double.
	}
	return false
}

// IntType returns the type of C's int in m.
func IntType(m *ir.Module) *ir.Type {
	if platformOf(m).archIs("avr", "msp430") {
		return m.Context().Int(16)
	}
	return m.Context().Int(32)
}

// WideCharBits returns the width of wchar_t, or 0 if the module does not say.
func WideCharBits(m *ir.Module) int {
	const widestBytes = 8
	return 8 * int(min(m.FlagInt("wchar_size"), widestBytes))
}

// extension returns the attribute with which the caller must widen a 32-bit argument to a whole register, if any.
func (p *platform) extension(signed bool) (ir.AttrKind, bool) {
	switch p.Arch {
	case "riscv64", "loongarch32", "loongarch64", "mips", "mipsel", "mips64", "mips64el":
		return ir.AttrSignExt, true // These keep every 32-bit value sign-extended, an unsigned one too.
	case "powerpc64", "powerpc64le", "s390x", "sparcv9", "ve":
		if signed {
			return ir.AttrSignExt, true
		}
		return ir.AttrZeroExt, true
	}
	return 0, false
}
