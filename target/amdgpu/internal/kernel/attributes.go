package kernel

import (
	"math"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target/amdgpu/internal/gpu"
)

// field is three numbers, for x, y and z, in a structure that the launch fills in.
type field struct {
	base          intrinsic.ID
	offset, bytes int64
}

var (
	packetGroupSize = field{intrinsic.AMDGCNDispatchPtr, 4, 2}
	// These are the hidden arguments from version 5 of the code object on.
	hiddenGroupCount = field{intrinsic.AMDGCNImplicitargPtr, 0, 4}
	hiddenGroupSize  = field{intrinsic.AMDGCNImplicitargPtr, 12, 2}
	hiddenRemainder  = field{intrinsic.AMDGCNImplicitargPtr, 18, 2}
)

// dimensionIn returns which of the three numbers a load reads.
func (fd field) dimensionIn(load *ir.Instr) (dimension int, ok bool) {
	base, offset := facts.StripOffsets(load.Layout(), load.Pointer(), 0)
	at := offset.Int64() - fd.offset
	return int(at / fd.bytes), match.Intrinsic(base, fd.base) != nil && int64(load.Type().Bits()) == 8*fd.bytes &&
		at >= 0 && at < 3*fd.bytes && at%fd.bytes == 0
}

// LowerAttributes returns the amdgpu-lower-kernel-attributes pass, which answers loads of the launch's sizes from the function's attributes.
func LowerAttributes(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		size, sizeIsKnown := gpu.RequiredGroupSize(f)
		hasHidden := hasHiddenSizes(f.Module())
		for load := range f.Instrs {
			if !load.Is(ir.OpLoad) || !load.IsSimple() || !load.Type().IsInt() {
				continue
			}
			if d, ok := packetGroupSize.dimensionIn(load); ok && sizeIsKnown {
				load.ReplaceAndErase(ir.Int(load.Type(), int64(size[d])))
			} else if d, ok := hiddenGroupSize.dimensionIn(load); ok && sizeIsKnown && hasHidden {
				load.ReplaceAndErase(ir.Int(load.Type(), int64(size[d])))
			} else if _, ok := hiddenRemainder.dimensionIn(load); ok && hasHidden && hasOnlyFullGroups(f) {
				load.ReplaceAndErase(ir.Zero(load.Type()))
			} else if d, ok := hiddenGroupCount.dimensionIn(load); ok && hasHidden {
				useGroupCount(load, d)
			}
		}
	}
}

func hasHiddenSizes(m *ir.Module) bool {
	flag, ok := m.Flag("amdhsa_code_object_version").(*ir.MDValue)
	if !ok {
		return true
	}
	version, ok := match.Int(flag.Value())
	return ok && version.Limited(math.MaxInt32) >= 500
}

func hasOnlyFullGroups(f *ir.Function) bool {
	uniform, _ := f.Attrs().Fn().Lookup("uniform-work-group-size")
	return uniform == "true"
}

// useGroupCount bounds the number of full work-groups. If all are full, every group's id is below it.
func useGroupCount(load *ir.Instr, dimension int) {
	f, c := load.Func(), load.Context()
	if limits := gpu.Numbers(f, "amdgpu-max-num-workgroups"); len(limits) == 3 && load.Metadata(ir.MDRange) == nil {
		if limit := limits[dimension]; limit != 0 && limit != math.MaxUint32 {
			edit.Annotate(load, ir.MDRange, c.Tuple(ir.MDValueOf(c.I32(1)), ir.MDValueOf(ir.Int(load.Type(), int64(limit+1)))))
		}
	}
	if !hasOnlyFullGroups(f) {
		return
	}
	groupID := [...]intrinsic.ID{intrinsic.AMDGCNWorkgroupIDX, intrinsic.AMDGCNWorkgroupIDY, intrinsic.AMDGCNWorkgroupIDZ}[dimension]
	for _, user := range ir.UserList(load) {
		if p, id, _, ok := match.ICmp(user); ok && p == ir.IntULT && match.Intrinsic(id, groupID) != nil {
			user.ReplaceAndErase(c.True())
		}
	}
}
