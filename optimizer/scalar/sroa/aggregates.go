package sroa

import (
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/dom"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/edit"
)

// splitAggregateAccesses turns loads and stores of whole structs and arrays in an alloca into ones of their
// members, and moves constant offsets from a choice of addresses into its arms, so that each access has a known place.
func splitAggregateAccesses(alloca *ir.Instr) {
	seen := map[*ir.Instr]bool{}
	for pending := []*ir.Instr{alloca}; len(pending) > 0; {
		address := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, user := range ir.UserList(address) {
			if user.Erased() {
				continue
			}
			switch user.Op() {
			case ir.OpLoad, ir.OpStore:
				if user.IsSimple() && user.Pointer() == ir.Value(address) && isSmallAggregate(user.AccessType()) {
					splitAccess(user)
				}
			case ir.OpGEP, ir.OpBitCast, ir.OpAddrSpaceCast, ir.OpPhi, ir.OpSelect:
				if user = distributeGEP(user); !seen[user] {
					seen[user], pending = true, append(pending, user)
				}
			}
		}
	}
}

// mostLeaves bounds the accesses that one is turned into.
const mostLeaves = 1024

func isSmallAggregate(t *ir.Type) bool {
	return t.IsAggregate() && !t.IsScalable() && countLeaves(t) <= mostLeaves
}

func countLeaves(t *ir.Type) int {
	switch {
	case t.IsArray():
		return min(t.Len(), mostLeaves+1) * min(max(countLeaves(t.Elem()), 1), mostLeaves+1)
	case !t.IsStruct():
		return 1
	}
	n := 0
	for i := 0; i < t.Len() && n <= mostLeaves; i++ {
		n += max(countLeaves(t.At(i)), 1)
	}
	return n
}

// splitAccess loads or stores each scalar member by itself. Padding has no value, so nothing is lost.
func splitAccess(in *ir.Instr) {
	b, t, layout := fold.Before(in), in.AccessType(), in.Layout()
	var whole ir.Value = ir.Poison(t)
	name := in.Name()
	if in.Is(ir.OpStore) {
		whole, name = in.Operand(0), in.Operand(0).Name()
	}
	var visit func(member *ir.Type, path []int, offset int64, name string)
	visit = func(member *ir.Type, path []int, offset int64, name string) {
		if member.IsAggregate() {
			for i := range member.Len() {
				step := int64(i) * layout.AllocSize(member.At(i))
				if member.IsStruct() {
					step = layout.FieldOffset(member, i)
				}
				visit(member.At(i), append(path, i), offset+step, name+"."+strconv.Itoa(i))
			}
			return
		}
		var access *ir.Instr
		if align := ir.CommonAlign(in.Align(), offset); in.Is(ir.OpStore) {
			v := b.Name(name+".extract").ExtractValue(whole, path...)
			access = b.Store(v, memberAddress(b, in, path, name), align)
		} else {
			ptr := memberAddress(b, in, path, name)
			access = b.Name(name+".load").Load(member, ptr, align)
			whole = b.Name(name+".insert").InsertValue(whole, access, path...)
		}
		edit.Inherit(access, in, edit.AliasTags)
	}
	visit(t, nil, 0, name+".fca")
	if in.Is(ir.OpLoad) {
		in.ReplaceAllUsesWith(whole)
	}
	in.Erase()
}

func memberAddress(b *ir.Builder, access *ir.Instr, path []int, name string) ir.Value {
	indices := []ir.Value{b.Context().I32(0)}
	for _, i := range path {
		indices = append(indices, b.Context().I32(i))
	}
	return b.Name(name+".gep").GEP(access.AccessType(), access.Pointer(), indices, ir.InBounds)
}

// distributeGEP turns gep (select c, p, q), k into select c, (gep p, k), (gep q, k); likewise for a phi of
// allocas, and for a choice among constant indices. It returns the instruction that now gives the address.
func distributeGEP(gep *ir.Instr) *ir.Instr {
	position := choicePosition(gep)
	// In unreachable code a select may choose an offset from itself, and this would never end.
	if position < 0 || !dom.Of(gep.Func()).Reachable(gep.Block()) {
		return gep
	}
	choice := match.Instr(gep.Operand(position))
	b, merged := fold.Before(gep), choice.Clone()
	if choice.IsPhi() {
		b.MoveBefore(afterAllocas(gep.Func()))
	}
	arms := map[ir.Value]ir.Value{}
	for i, arm := range choice.Operands {
		if i == 0 && !choice.IsPhi() {
			continue
		}
		if arms[arm] == nil {
			clone := gep.Clone()
			clone.SetOperand(position, arm)
			arms[arm] = b.Name(arm.Name() + ".sroa.gep").InsertFolded(clone)
		}
		merged.SetOperand(i, arms[arm])
	}
	if merged.MutateType(gep.Type()); choice.IsPhi() {
		b.MoveBefore(choice).Name(choice.Name() + ".sroa.phi").Insert(merged)
	} else {
		b.Name(choice.Name() + ".sroa.sel").Insert(merged)
	}
	gep.ReplaceAllUsesWith(merged)
	gep.Erase()
	if position == 0 {
		edit.EraseIfDead(choice)
	}
	return merged
}

// choicePosition returns the one operand of a getelementptr that is a suitable phi or select, or -1.
func choicePosition(gep *ir.Instr) int {
	position := -1
	if !gep.Is(ir.OpGEP) || gep.Type().IsVector() {
		return -1
	}
	for i, operand := range gep.Operands {
		choice := match.Instr(operand)
		switch {
		case choice.Is(ir.OpSelect) || choice.Is(ir.OpPhi):
			arms := choice.OperandList()
			if !choice.IsPhi() {
				arms = arms[1:]
			}
			if position >= 0 || i > 0 && slices.ContainsFunc(arms, isVariable) {
				return -1 // The offset would still not be constant.
			}
			if choice.IsPhi() && slices.ContainsFunc(arms, isLate) {
				return -1 // The new addresses are computed in the entry block, which is before every edge.
			}
			position = i
		case i > 0 && isVariable(operand):
			return -1
		}
	}
	if position > 0 && match.Op(gep.Operand(position), ir.OpPhi) != nil && isLate(gep.Operand(0)) {
		return -1
	}
	return position
}

func isVariable(v ir.Value) bool { _, fixed := v.(*ir.ConstInt); return !fixed }

// isLate reports whether v is not yet available after the allocas that start the function.
func isLate(v ir.Value) bool {
	in := match.Instr(v)
	return in != nil && (!in.Block().IsEntry() || !in.ComesBefore(afterAllocas(in.Func())))
}

func afterAllocas(f *ir.Function) *ir.Instr {
	in := f.Entry().First()
	for in.Is(ir.OpAlloca) {
		in = in.Next()
	}
	return in
}
