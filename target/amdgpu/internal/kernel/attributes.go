package kernel

import (
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// LowerAttributes returns the amdgpu-lower-kernel-attributes pass. It answers loads of the launch's sizes from the
// function's attributes, which every launch must obey.
//
//	load i16 (dispatch.ptr + 4)     =>  64    with !reqd_work_group_size !{i32 64, i32 1, i32 1}
//	load i16 (implicitarg.ptr + 18) =>  0     the size of the partial group, with "uniform-work-group-size"="true"
//
// The layouts are in LLVM's "User Guide for AMDGPU Backend".
func LowerAttributes(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		size, sizeIsKnown := gpu.RequiredGroupSize(f)
		hasHidden := gpu.HasHiddenSizes(f.Module())
		for load := range f.Instrs {
			if !load.Is(ir.OpLoad) || !load.IsSimple() || !load.Type().IsInt() {
				continue
			}
			if d, ok := dimensionRead(load, gpu.PacketGroupSize); ok && sizeIsKnown {
				load.ReplaceAndErase(ir.Int(load.Type(), int64(size[d])))
			} else if !hasHidden {
				continue
			} else if d, ok := dimensionRead(load, gpu.HiddenGroupSize); ok && sizeIsKnown {
				load.ReplaceAndErase(ir.Int(load.Type(), int64(size[d])))
			} else if _, ok := dimensionRead(load, gpu.HiddenRemainder); ok && gpu.HasOnlyFullGroups(f.Attrs().Fn()) {
				load.ReplaceAndErase(ir.Zero(load.Type()))
			} else if d, ok := dimensionRead(load, gpu.HiddenGroupCount); ok {
				useGroupCount(load, d)
			}
		}
	}
}

// dimensionRead returns which of a field's three numbers a load reads.
func dimensionRead(load *ir.Instr, field gpu.Triad) (dimension int, ok bool) {
	base, offset := facts.StripOffsets(load.Layout(), load.Pointer(), 0)
	at := offset.Int64() - field.Offset
	isOneNumber := at >= 0 && at < 3*field.Bytes && at%field.Bytes == 0 && int64(load.Type().Bits()) == 8*field.Bytes
	return int(at / field.Bytes), isOneNumber && isInput(base, field.In)
}

func isInput(v ir.Value, wanted gpu.Input) bool {
	call := match.Op(v, ir.OpCall)
	if call == nil {
		return false
	}
	input, ok := gpu.InputReadBy(call.Intrinsic())
	return ok && input == wanted
}

// useGroupCount bounds the number of full work-groups. If all are full, every group's id is below it.
func useGroupCount(load *ir.Instr, dimension int) {
	attrs, c := load.Func().Attrs().Fn(), load.Context()
	least := 0 // The only group may be a partial one.
	if gpu.HasOnlyFullGroups(attrs) {
		least = 1
		for _, user := range ir.UserList(load) {
			p, id, _, ok := match.ICmp(user)
			if ok && p == ir.IntULT && isInput(id, gpu.WorkGroupIDX+gpu.Input(dimension)) {
				user.ReplaceAndErase(c.True())
			}
		}
	}
	if most := gpu.MaxGroups(attrs)[dimension]; most != gpu.AnyGroupCount && load.Metadata(ir.MDRange) == nil {
		edit.Annotate(load, ir.MDRange, c.Tuple(ir.MDValueOf(c.I32(least)), ir.MDValueOf(c.I32(int(most+1)))))
	}
}
