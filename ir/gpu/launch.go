package gpu

import (
	"math"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
)

// The function attributes that describe a launch.
const (
	FlatGroupSizeAttr = "amdgpu-flat-work-group-size"
	MaxGroupsAttr     = "amdgpu-max-num-workgroups"
	WavesPerEUAttr    = "amdgpu-waves-per-eu"
	UniformGroupsAttr = "uniform-work-group-size"
)

// PrintfAlloc names the device library's function that reserves room for one call of printf in the host's buffer.
const PrintfAlloc = "__printf_alloc"

// LargestGroup is the number of work-items in the largest work-group that the hardware runs.
const LargestGroup = 1024

// RequiredGroupSize returns the three numbers of !reqd_work_group_size.
func RequiredGroupSize(f *ir.Function) (size [3]uint64, ok bool) {
	for _, a := range f.Attachments() {
		if a.Node.NumOperands() == len(size) && f.Context().AttachmentName(a.Kind) == "reqd_work_group_size" {
			return [3]uint64{a.Node.IntAt(0), a.Node.IntAt(1), a.Node.IntAt(2)}, true
		}
	}
	return size, false
}

// Numbers returns the numbers in a string attribute such as "1,256". It returns nil if it is absent or malformed.
func Numbers(attrs *ir.AttrSet, key string) []uint64 {
	text, ok := attrs.Lookup(key)
	if !ok {
		return nil
	}
	var numbers []uint64
	for word := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(word), 0, 32)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// FlatGroupSize returns the bounds that a function's attributes put on the number of work-items in a work-group.
func FlatGroupSize(attrs *ir.AttrSet) (least, most uint64) {
	if flat := Numbers(attrs, FlatGroupSizeAttr); len(flat) == 2 && 0 < flat[0] && flat[0] <= flat[1] {
		return flat[0], flat[1]
	}
	return 1, LargestGroup
}

// MaxGroupSize returns the greatest number of work-items in one of f's work-groups.
func MaxGroupSize(f *ir.Function) uint64 {
	if size, ok := RequiredGroupSize(f); ok {
		return size[0] * size[1] * size[2]
	}
	_, most := FlatGroupSize(f.Attrs().Fn())
	return most
}

// AnyGroupCount is what [MaxGroups] gives for a dimension that has no bound.
const AnyGroupCount = math.MaxUint32

// MaxGroups returns the bound that a function's attributes put on the number of work-groups in each dimension.
func MaxGroups(attrs *ir.AttrSet) [3]uint64 {
	bounds := [3]uint64{AnyGroupCount, AnyGroupCount, AnyGroupCount}
	if given := Numbers(attrs, MaxGroupsAttr); len(given) == len(bounds) {
		for d, n := range given {
			if n != 0 {
				bounds[d] = n
			}
		}
	}
	return bounds
}

// HasOnlyFullGroups reports whether a function's attributes say that the work-group size divides the grid.
func HasOnlyFullGroups(attrs *ir.AttrSet) bool {
	uniform, _ := attrs.Lookup(UniformGroupsAttr)
	return uniform == "true"
}

// HasHiddenSizes reports whether m is for code object version 5 or later, whose implicit arguments start with the
// sizes of the launch.
func HasHiddenSizes(m *ir.Module) bool {
	const version5 = 500
	flag, ok := m.Flag("amdhsa_code_object_version").(*ir.MDValue)
	if !ok {
		return true
	}
	version, ok := flag.Value().(*ir.ConstInt)
	return ok && version.Value().Limited(math.MaxInt32) >= version5
}

// Triad is three numbers, for x, y and z, in a structure that the launch fills in.
type Triad struct {
	In            Input // the pointer to the structure
	Offset, Bytes int64
}

// The fields of HSA's kernel dispatch packet, and of the implicit arguments from code object version 5 on.
var (
	PacketGroupSize  = Triad{DispatchPtr, 4, 2}
	PacketGridSize   = Triad{DispatchPtr, 12, 4}
	HiddenGroupCount = Triad{ImplicitArgPtr, 0, 4}
	HiddenGroupSize  = Triad{ImplicitArgPtr, 12, 2}
	HiddenRemainder  = Triad{ImplicitArgPtr, 18, 2}
)
