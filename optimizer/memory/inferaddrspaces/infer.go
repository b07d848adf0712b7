// Package inferaddrspaces replaces flat pointers by pointers into the address space that they are known to lie in,
// through which a GPU reaches memory faster.
//
//	load (gep (addrspacecast ptr addrspace(3) %p to ptr), %i)  =>  load (gep %p, %i)
//
// It is a forward data-flow analysis on a lattice of three levels: undecided, one specific space, flat. infer.go
// solves it, fidelity.go finds for which uses the specific pointer will do, and rewrite.go makes the copies.
// See Wu et al., "gpucc: An Open-Source GPGPU Compiler" (2016), on memory space inference.
package inferaddrspaces

import (
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/target"
)

// undecided is the space of a pointer about which nothing is known yet. The flat space means that it could be any.
const undecided = -1

type inference struct {
	f      *ir.Function
	memory target.FlatMemory
	flat   int
	// pointers are the flat values that addresses are computed from, each after its sources except around loops.
	pointers []ir.Value
	spaces   map[ir.Value]int
	// derived holds the pointers that each is a source of.
	derived map[ir.Value][]ir.Value
	// assumptions are the calls of llvm.assume that put a pointer into a space.
	assumptions map[ir.Value][]assumption
	// fidelities says how closely each pointer's counterpart follows it.
	fidelities map[ir.Value]fidelity
	// specific holds the counterparts of the pointers.
	specific map[ir.Value]ir.Value
}

type assumption struct {
	call  *ir.Instr
	space int
}

// New returns the infer-address-spaces pass. It has nothing to do on a target without a flat address space.
func New(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		memory, ok := target.Of(f).(target.FlatMemory)
		if !ok {
			return
		}
		n := &inference{
			f: f, memory: memory, flat: memory.FlatAddrSpace(),
			spaces:      map[ir.Value]int{},
			derived:     map[ir.Value][]ir.Value{},
			assumptions: map[ir.Value][]assumption{},
			fidelities:  map[ir.Value]fidelity{},
			specific:    map[ir.Value]ir.Value{},
		}
		for _, b := range f.ReversePostorder() {
			for in := range b.Instrs {
				n.scan(in)
			}
		}
		n.solve()
		n.findFidelities()
		n.rewrite()
	}
}

func spaceOf(v ir.Value) int { return v.Type().Scalar().AddrSpace() }

func (n *inference) isFlat(v ir.Value) bool { return v.Type().Scalar().IsPtr() && spaceOf(v) == n.flat }

// scan notes an assumption, and collects the pointers of which in could use a counterpart.
func (n *inference) scan(in *ir.Instr) {
	if in.Intrinsic() == intrinsic.Assume {
		if ptr, space := n.memory.AddrSpaceIf(in.Arg(0)); ptr != nil {
			n.assumptions[ptr] = append(n.assumptions[ptr], assumption{in, space})
		}
	}
	takesAny := in.Is(ir.OpICmp) || in.Is(ir.OpAddrSpaceCast) || in.Is(ir.OpRet)
	for i, v := range in.Operands {
		if n.isFlat(v) && (takesAny || i == 0 && in.Is(ir.OpGEP) || n.isAddress(in, i)) {
			n.collect(v)
		}
	}
}

// isAddress reports whether operand i says where in reads or writes, or is asked about only as such.
func (n *inference) isAddress(in *ir.Instr, i int) bool {
	switch in.Op() {
	case ir.OpLoad, ir.OpAtomicRMW, ir.OpCmpXchg:
		return i == 0
	case ir.OpStore:
		return i == 1
	case ir.OpCall:
		if index, ok := n.memory.FlatArg(in); ok {
			return i == index
		}
	default:
		return false
	}
	switch in.Intrinsic() {
	case intrinsic.ObjectSize, intrinsic.Prefetch, intrinsic.MaskedLoad, intrinsic.MaskedGather, intrinsic.IsConstant:
		return i == 0
	case intrinsic.MaskedStore, intrinsic.MaskedScatter:
		return i == 1
	}
	return in.IsMemIntrinsic() && i < 2
}

// sources returns the pointers that v is computed from, or nil if it is not address arithmetic.
func (n *inference) sources(v ir.Value) []ir.Value {
	op, ok := v.(ir.Operator)
	if !ok {
		return nil
	}
	switch op.Op() {
	case ir.OpPhi:
		return v.(*ir.Instr).OperandList()
	case ir.OpSelect:
		return []ir.Value{op.Operand(1), op.Operand(2)}
	case ir.OpGEP, ir.OpAddrSpaceCast, ir.OpBitCast:
		return []ir.Value{op.Operand(0)}
	case ir.OpIntToPtr:
		if ptr := n.roundTrip(op); ptr != nil {
			return []ir.Value{ptr}
		}
	case ir.OpCall:
		if match.Intrinsic(v, intrinsic.PtrMask) != nil {
			return []ir.Value{op.Operand(0)}
		}
	}
	return nil
}

// roundTrip returns p for an inttoptr (ptrtoint p) that is just a cast of p, or nil.
func (n *inference) roundTrip(back ir.Operator) ir.Value {
	there := match.Operator(back.Operand(0), ir.OpPtrToInt)
	if there == nil {
		return nil
	}
	ptr, layout := there.Operand(0), n.f.Layout()
	bits := there.Type().Scalar().Bits()
	keepsBits := layout.ScalarBits(ptr.Type()) == bits && layout.ScalarBits(back.Type()) == bits
	if !keepsBits || !n.memory.IsFreeCast(spaceOf(ptr), n.flat) {
		return nil
	}
	return ptr
}

// collect adds a flat pointer to those that are solved for, after all that it is computed from.
func (n *inference) collect(v ir.Value) {
	if _, seen := n.spaces[v]; seen || !n.isFlat(v) {
		return
	}
	sources := n.sources(v)
	if space, ok := n.memory.AssumedAddrSpace(v); ok && v.Type().IsPtr() {
		n.spaces[v] = space
	} else if sources == nil {
		return
	} else {
		n.spaces[v] = undecided
	}
	for _, source := range sources {
		n.collect(source)
		n.derived[source] = append(n.derived[source], v)
	}
	n.pointers = append(n.pointers, v)
}

// solve moves each pointer from undecided to one space, and from there to flat, until all agree with their sources.
func (n *inference) solve() {
	lower := func(v ir.Value) (changed bool) {
		if sources := n.sources(v); sources != nil && n.spaces[v] != n.flat {
			old := n.spaces[v]
			n.spaces[v] = n.join(old, n.spaceFrom(v, sources))
			return n.spaces[v] != old
		}
		return false
	}
	n.propagate(lower)
	// What is still undecided, such as a choice between nulls, stays flat, with all that depends on it.
	for _, v := range n.pointers {
		if n.spaces[v] == undecided {
			n.spaces[v] = n.flat
		}
	}
	n.propagate(lower)
}

// propagate updates each pointer, and again whenever one of its sources has changed. A value of a lattice can change
// only a few times, so this takes linear time.
func (n *inference) propagate(update func(ir.Value) (changed bool)) {
	queued := make(map[ir.Value]bool, len(n.pointers))
	for _, v := range n.pointers {
		queued[v] = true
	}
	for work := slices.Clone(n.pointers); len(work) > 0; work = work[1:] {
		v := work[0]
		if queued[v] = false; !update(v) {
			continue
		}
		for _, derived := range n.derived[v] {
			if !queued[derived] {
				queued[derived], work = true, append(work, derived)
			}
		}
	}
}

func (n *inference) join(a, b int) int {
	switch {
	case a == undecided || a == b:
		return b
	case b == undecided:
		return a
	}
	return n.flat
}

func (n *inference) spaceFrom(v ir.Value, sources []ir.Value) int {
	space := undecided
	for _, source := range sources {
		if !n.isInEverySpace(source) {
			space = n.join(space, n.spaceAt(source, match.Instr(v)))
		}
	}
	if call := match.Intrinsic(v, intrinsic.PtrMask); call != nil && space != undecided && !n.masksWithin(space, call) {
		return n.flat
	}
	return space
}

// masksWithin reports whether llvm.ptrmask stays in a space. A shorter pointer is the low part of the flat one, so the
// mask must keep the rest.
func (n *inference) masksWithin(space int, call *ir.Instr) bool {
	mask := facts.At(call).Bits(call.Arg(1)).One
	dropped := mask.Width() - n.f.Layout().IndexBits(space)
	return dropped == 0 && n.memory.IsFreeCast(n.flat, space) || dropped > 0 && mask.LeadingOnes() >= dropped
}

// isInEverySpace reports whether a flat constant comes back unchanged from a cast to any space, and is no address of
// memory that such a cast would lose.
func (n *inference) isInEverySpace(v ir.Value) bool {
	return n.isFlat(v) && (ir.IsZero(v) && !n.f.NullIsValid(n.flat) || ir.IsUndefOrPoison(v))
}

// spaceAt returns the space of a pointer as an operand of user, which may be nil.
func (n *inference) spaceAt(ptr ir.Value, user *ir.Instr) int {
	space, ok := n.spaces[ptr]
	if !ok {
		space = spaceOf(ptr)
	}
	if space == n.flat && user != nil && !user.IsPhi() {
		for _, a := range n.assumptions[ptr] {
			if facts.At(user).AssumeHolds(a.call) {
				return a.space
			}
		}
	}
	return space
}
