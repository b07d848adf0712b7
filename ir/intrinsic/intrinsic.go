// Package intrinsic describes LLVM's generic and AMDGPU intrinsic functions: their names,
// signatures and attributes. It knows nothing of IR objects; package ir turns a description
// into a declaration.
package intrinsic

import (
	"sort"
	"strings"
)

//go:generate go run ./internal/generate

// Prefix starts the name of every intrinsic.
const Prefix = "llvm."

// ID identifies an intrinsic, whatever types it is overloaded on.
type ID uint16

type row struct {
	name, result, params string
	attrs                Attrs
	memory               Memory
}

func (id ID) row() *row { return &rows[id] }

// String returns the function's name without type suffixes, such as "llvm.ctpop".
func (id ID) String() string { return id.row().name }

// IsOverloaded reports whether the function's name ends in the types it is declared with.
func (id ID) IsOverloaded() bool {
	r := id.row()
	return strings.Contains(r.result, ":") || strings.Contains(r.params, ":")
}

// IsTargetSpecific reports whether the intrinsic belongs to one target.
func (id ID) IsTargetSpecific() bool { return id >= firstOfTarget }

// Attrs returns the function attributes that every declaration of the intrinsic has.
func (id ID) Attrs() Attrs { return id.row().attrs }

// Memory returns the memory that a call may touch.
func (id ID) Memory() Memory { return id.row().memory }

// Lookup returns the intrinsic that a function of this name is, or None. The longest matching
// name wins, and only an overloaded intrinsic may have a suffix.
func Lookup(functionName string) ID {
	if !strings.HasPrefix(functionName, Prefix) {
		return None
	}
	first, part := None+1, rows[None+1:firstOfTarget]
	if rest := functionName[len(Prefix):]; strings.HasPrefix(rest, "amdgcn.") || strings.HasPrefix(rest, "r600.") {
		first, part = firstOfTarget, rows[firstOfTarget:]
	}
	for name := functionName; len(name) > len(Prefix); name = name[:strings.LastIndexByte(name, '.')] {
		i, found := sort.Find(len(part), func(i int) int { return strings.Compare(name, part[i].name) })
		if !found {
			continue
		}
		if id := first + ID(i); len(name) == len(functionName) || id.IsOverloaded() {
			return id
		}
		break
	}
	return None
}
