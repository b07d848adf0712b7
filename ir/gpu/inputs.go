package gpu

import (
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// Input is something that the launch hands to a kernel besides its arguments, and that a caller hands on to its
// callees. Each costs registers or kernel argument bytes, unless an attribute "amdgpu-no-..." waives it.
type Input uint8

// The inputs. Those for x, y and z follow each other.
const (
	WorkItemIDX Input = iota
	WorkItemIDY
	WorkItemIDZ
	WorkGroupIDX
	WorkGroupIDY
	WorkGroupIDZ
	ClusterIDX
	ClusterIDY
	ClusterIDZ
	DispatchPtr
	DispatchID
	QueuePtr
	ImplicitArgPtr
	LDSKernelID
	FlatScratchInit
	// The rest are pointers among the implicit arguments.
	HostcallPtr
	MultigridSyncArg
	HeapPtr
	DefaultQueue
	CompletionAction
	numInputs
)

var inputs = [numInputs]struct {
	waiver string
	readBy intrinsic.ID
	// The offsets among the implicit arguments, up to code object version 4 and from version 5 on. 0 is none.
	early, late int64
}{
	WorkItemIDX:      {"amdgpu-no-workitem-id-x", intrinsic.AMDGCNWorkitemIDX, 0, 0},
	WorkItemIDY:      {"amdgpu-no-workitem-id-y", intrinsic.AMDGCNWorkitemIDY, 0, 0},
	WorkItemIDZ:      {"amdgpu-no-workitem-id-z", intrinsic.AMDGCNWorkitemIDZ, 0, 0},
	WorkGroupIDX:     {"amdgpu-no-workgroup-id-x", intrinsic.AMDGCNWorkgroupIDX, 0, 0},
	WorkGroupIDY:     {"amdgpu-no-workgroup-id-y", intrinsic.AMDGCNWorkgroupIDY, 0, 0},
	WorkGroupIDZ:     {"amdgpu-no-workgroup-id-z", intrinsic.AMDGCNWorkgroupIDZ, 0, 0},
	ClusterIDX:       {"amdgpu-no-cluster-id-x", intrinsic.AMDGCNClusterIDX, 0, 0},
	ClusterIDY:       {"amdgpu-no-cluster-id-y", intrinsic.AMDGCNClusterIDY, 0, 0},
	ClusterIDZ:       {"amdgpu-no-cluster-id-z", intrinsic.AMDGCNClusterIDZ, 0, 0},
	DispatchPtr:      {"amdgpu-no-dispatch-ptr", intrinsic.AMDGCNDispatchPtr, 0, 0},
	DispatchID:       {"amdgpu-no-dispatch-id", intrinsic.AMDGCNDispatchID, 0, 0},
	QueuePtr:         {"amdgpu-no-queue-ptr", intrinsic.AMDGCNQueuePtr, 0, 200},
	ImplicitArgPtr:   {"amdgpu-no-implicitarg-ptr", intrinsic.AMDGCNImplicitargPtr, 0, 0},
	LDSKernelID:      {"amdgpu-no-lds-kernel-id", intrinsic.AMDGCNLDSKernelID, 0, 0},
	FlatScratchInit:  {"amdgpu-no-flat-scratch-init", intrinsic.None, 0, 0},
	HostcallPtr:      {"amdgpu-no-hostcall-ptr", intrinsic.None, 24, 80},
	MultigridSyncArg: {"amdgpu-no-multigrid-sync-arg", intrinsic.None, 48, 88},
	HeapPtr:          {"amdgpu-no-heap-ptr", intrinsic.None, 0, 96},
	DefaultQueue:     {"amdgpu-no-default-queue", intrinsic.None, 32, 104},
	CompletionAction: {"amdgpu-no-completion-action", intrinsic.None, 40, 112},
}

// Waiver returns the attribute by which a function says that neither it nor its callees need the input.
func (i Input) Waiver() string { return inputs[i].waiver }

// HiddenPointerBytes is the size of an input that is among the implicit arguments.
const HiddenPointerBytes = 8

// HiddenAt returns the input's offset among the implicit arguments of m's kernels, if it is one of them.
func (i Input) HiddenAt(m *ir.Module) (offset int64, ok bool) {
	if offset = inputs[i].early; HasHiddenSizes(m) {
		offset = inputs[i].late
	}
	return offset, offset != 0
}

// InputReadBy returns the input that an intrinsic gives, if it gives one.
func InputReadBy(id intrinsic.ID) (Input, bool) {
	for i := range numInputs {
		if inputs[i].readBy == id && id != intrinsic.None {
			return i, true
		}
	}
	return 0, false
}

// Inputs is a set of inputs.
type Inputs uint32

// AllInputs holds every input.
const AllInputs Inputs = 1<<numInputs - 1

// AlwaysGiven are the inputs that a kernel gets whatever its attributes say.
const AlwaysGiven Inputs = 1<<WorkItemIDX | 1<<WorkGroupIDX | 1<<ClusterIDX

// Set returns the set that holds i alone.
func (i Input) Set() Inputs { return 1 << i }

// Has reports whether i is in the set.
func (s Inputs) Has(i Input) bool { return s&i.Set() != 0 }

// All iterates over the set.
func (s Inputs) All(yield func(Input) bool) {
	for i := range numInputs {
		if s.Has(i) && !yield(i) {
			return
		}
	}
}

// Waived returns the inputs that a function's attributes waive.
func Waived(attrs *ir.AttrSet) (waived Inputs) {
	for i := range numInputs {
		if _, ok := attrs.Lookup(i.Waiver()); ok {
			waived |= i.Set()
		}
	}
	return waived
}
