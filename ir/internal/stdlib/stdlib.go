// Package stdlib knows the names of the functions of the C, C++ and OpenCL libraries.
package stdlib

import (
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir/internal/libm"
)

// An optimizer knows what the standard libraries' functions do, so a check must not make up their behaviour.
const (
	libraryNames = `
 abs labs llabs ffs ffsl ffsll fls flsl flsll isascii isdigit toascii htonl htons ntohl ntohs qsort getenv
 atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof strtold nan nanf nanl
 malloc calloc realloc reallocf reallocarray free valloc pvalloc memalign posix_memalign aligned_alloc strdup strndup
 __strdup __strndup
 vec_malloc vec_calloc vec_realloc vec_free
 bcmp bcopy bzero memccpy memchr memcmp memcpy memmove mempcpy memrchr memset memset_pattern4 memset_pattern8
 memset_pattern16
 stpcpy stpncpy strcasecmp strcat strchr strcmp strcoll strcpy strcspn strlcat strlcpy strlen strncasecmp strncat
 strncmp
 strncpy strnlen strpbrk strrchr strspn strstr strtok strtok_r strxfrm wcslen
 printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf iprintf fiprintf siprintf scanf fscanf sscanf
 puts fputs putc fputc putchar fwrite fputs_unlocked fputc_unlocked fwrite_unlocked fread fgets gets fopen fclose
 perror
 access chmod chown fstat getpwnam lstat mkdir opendir readlink realpath remove rename rmdir stat statvfs uname unlink
`
	mathNames = `
 cabs ceil copysign erf fabs fdim floor fma fmax fmaximum_num fmin fminimum_num fmod frexp hypot ilogb ldexp logb
 lrint llrint lround llround modf nearbyint nextafter nexttoward remainder remquo rint round roundeven scalbln scalbn
 sincos sqrt tgamma trunc
`
	openCLNames = ` acospi asinpi atanpi cospi divide erfc mad pown powr recip rootn rsqrt sinpi tanpi `
)

func isListed(list, name string) bool {
	for rest := list; name != ""; {
		before, after, found := strings.Cut(rest, " "+name)
		if !found || after[0] <= ' ' {
			return found
		}
		rest = rest[len(before)+1:]
	}
	return false
}

// Has reports whether an optimizer may know what the function of that name does.
func Has(name string) bool {
	for _, prefix := range [...]string{
		"_Znw", "_Zna", "_Zdl", "_Zda", "??2@", "??3@", "??_U@", "??_V@", "__cxa_atexit", "__cxa_guard",
		"__kmpc_", "__llvm_", "__sincospi", "__sinpi", "__cospi", "__size_returning_new",
	} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	isVariant := strings.HasSuffix(name, "_chk") || strings.HasSuffix(name, "_finite")
	if strings.HasPrefix(name, "__") && isVariant || name == "atexit" {
		return true
	}
	inAnyPrecision := isMath(name) || isMath(strings.TrimSuffix(name, "f")) || isMath(strings.TrimSuffix(name, "l"))
	return isListed(libraryNames, name) || inAnyPrecision || isOpenCLMath(name)
}

func isMath(stem string) bool {
	_, ok := libm.Named(stem)
	return ok || isListed(mathNames, stem)
}

// isOpenCLMath recognises a mangled name such as _Z4fabsDv4_f.
func isOpenCLMath(name string) bool {
	mangled, ok := strings.CutPrefix(name, "_Z")
	rest := strings.TrimLeft(mangled, "0123456789")
	length, err := strconv.Atoi(mangled[:len(mangled)-len(rest)])
	if !ok || err != nil || length > len(rest) {
		return false
	}
	stem := strings.TrimPrefix(strings.TrimPrefix(rest[:length], "native_"), "half_")
	return isMath(stem) || isListed(openCLNames, stem)
}
