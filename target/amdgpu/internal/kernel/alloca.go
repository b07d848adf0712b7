package kernel

import (
	"math"
	"slices"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/ir/match"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/promote"
)

// A quarter of the vector registers may hold arrays. A function that is called has only those that the caller need
// not save.
const (
	entryBudgetBytes  = 128
	calleeBudgetBytes = 32
)

// PromoteAllocas returns the amdgpu-promote-alloca-to-vector pass, which keeps small private arrays in registers.
//
//	load (gep [4 x i32], %array, 0, %i)  =>  extractelement <4 x i32> %array, %i
//
// Private memory is as slow as global memory, while registers can be indexed by a variable. The array's address must
// not escape. An index out of bounds was undefined behaviour, so the poison that it now gives is a refinement.
func PromoteAllocas(*pass.Params) pass.Function {
	return func(f *ir.Function, _ *pass.Run) {
		budget := int64(calleeBudgetBytes)
		if gpu.IsKernel(f) || gpu.IsShader(f) || f.HasFnAttr(ir.AttrAlwaysInline) {
			budget = entryBudgetBytes
		}
		var arrays []*array
		for in := range f.Entry().Instrs {
			if a := arrayOf(in); a != nil {
				arrays = append(arrays, a)
			}
		}
		slices.SortStableFunc(arrays, func(a, b *array) int { return len(b.accesses) - len(a.accesses) })
		var slots []*ir.Instr
		for _, a := range arrays {
			if a.size() <= budget {
				budget -= a.size()
				slots = append(slots, a.toVector())
			}
		}
		if len(slots) > 0 {
			promote.Allocas(slots)
		}
	}
}

// array is an alloca that is only read and written by whole elements.
type array struct {
	alloca   *ir.Instr
	vector   *ir.Type
	stride   int64
	accesses []access
	// leftovers are the addresses and lifetime markers, each after the address that it uses.
	leftovers []*ir.Instr
}

type access struct {
	in *ir.Instr
	at position
}

// position is an element's index: first plus each term's value times its scale.
type position struct {
	first int64
	terms []term
	// mask, unless 0, keeps the bits of the index that count where the offset in bytes may wrap around.
	mask int64
}

type term struct {
	// use is the operand of a getelementptr, which stays right when another array's load is replaced.
	use   *ir.Use
	scale int64
}

func (a *array) size() int64 { return a.stride * int64(a.vector.Len()) }

func arrayOf(alloca *ir.Instr) *array {
	if !alloca.IsStaticAlloca() || !match.IsOne(alloca.Operand(0)) || alloca.Type().AddrSpace() != gpu.Private {
		return nil
	}
	layout, elem := alloca.Layout(), alloca.AllocatedType()
	size, known := facts.AllocaSize(layout, alloca)
	for elem.IsArray() || elem.IsFixedVector() {
		elem = elem.Elem()
	}
	isScalar := elem.IsInt() || elem.IsFloat() || elem.IsPtr()
	if !known || size > entryBudgetBytes || !isScalar {
		return nil
	}
	stride := layout.AllocSize(elem)
	if layout.SizeInBits(elem) != 8*stride || size < 2*stride {
		return nil
	}
	a := &array{alloca: alloca, vector: alloca.Context().Vector(elem, int(size/stride)), stride: stride}
	if !a.followUses(alloca, position{}) {
		return nil
	}
	return a
}

// followUses records the accesses through ptr, and reports whether there is no other use of it.
func (a *array) followUses(ptr *ir.Instr, at position) bool {
	for use := range ptr.Uses() {
		switch user := use.User(); {
		case user.IsLifetimeMarker():
			a.leftovers = append(a.leftovers, user)
		case user.Is(ir.OpGEP) && user.Type().IsPtr():
			a.leftovers = append(a.leftovers, user)
			if next, ok := a.step(user, at); !ok || !a.followUses(user, next) {
				return false
			}
		case a.isElementAccess(use), ptr == a.alloca && a.isCleared(user):
			a.accesses = append(a.accesses, access{user, at})
		default:
			return false
		}
	}
	return true
}

func (a *array) isElementAccess(address *ir.Use) bool {
	user := address.User()
	isAddress := user.Is(ir.OpLoad) || user.Is(ir.OpStore) && address.Index() == 1
	return isAddress && user.IsSimple() && a.fits(user.AccessType())
}

// fits reports whether a value is one element, or a vector of some.
func (a *array) fits(t *ir.Type) bool {
	elem := a.vector.Elem()
	if t.IsFixedVector() {
		return t.Elem() == elem && t.Len() <= a.vector.Len()
	}
	return t == elem || (t.IsInt() || t.IsFloat()) && !elem.IsPtr() && t.Bits() == elem.Bits()
}

func (a *array) isCleared(by *ir.Instr) bool {
	return by.IsMemIntrinsic() && !by.IsVolatile() &&
		match.IsInt(by.Arg(1), 0) && match.IsInt(by.Arg(2), uint64(a.size()))
}

// step returns the position after a getelementptr, if that moves by whole elements.
func (a *array) step(gep *ir.Instr, at position) (position, bool) {
	at.terms = slices.Clone(at.terms)
	bytes, oldTerms := int64(0), len(at.terms)
	for step := range gep.Layout().GEPSteps(gep) {
		n, isConstant := match.Int(step.Index)
		switch {
		case step.Scalable || isConstant && !n.FitsInt64():
			return at, false
		case isConstant:
			bytes += step.Offset + n.Int64()*step.Stride
		case step.Stride%a.stride == 0:
			at.terms = append(at.terms, term{gep.Use(step.Operand), step.Stride / a.stride})
		default:
			return at, false
		}
	}
	at.first += bytes / a.stride
	isNear := len(at.terms) == oldTerms && max(bytes, -bytes) <= entryBudgetBytes
	if !isNear && !gep.Has(ir.InBounds) && !gep.Has(ir.NUSW) {
		if a.stride&(a.stride-1) != 0 {
			return at, false // An offset that has wrapped is no multiple of such a stride.
		}
		at.mask = math.MaxUint32 / a.stride // Private addresses have 32 bits.
	}
	return at, bytes%a.stride == 0
}

// index computes the position of an element, extra places further on.
func (p position) index(b *ir.Builder, extra int) ir.Value {
	i32 := b.Context().Int(32)
	var sum ir.Value = ir.Int(i32, p.first+int64(extra))
	for _, t := range p.terms {
		scaled := b.IntCast(t.use.Value(), i32, true)
		if t.scale != 1 {
			scaled = b.Mul(scaled, ir.Int(i32, t.scale))
		}
		if ir.IsZero(sum) {
			sum = scaled
		} else {
			sum = b.Add(scaled, sum)
		}
	}
	if p.mask != 0 {
		return b.And(sum, ir.Int(i32, p.mask))
	}
	return sum
}

// toVector replaces the array by an alloca that is only loaded and stored whole, and returns that.
func (a *array) toVector() *ir.Instr {
	b := ir.Before(a.alloca)
	slot := b.Alloca(a.vector, 0)
	// An element that was never written is undefined, but is not poison.
	b.Store(b.Freeze(ir.Poison(a.vector)), slot, 0)
	for _, each := range a.accesses {
		b = fold.Before(each.in)
		switch each.in.Op() {
		case ir.OpLoad:
			each.in.ReplaceAllUsesWith(a.read(b, b.Load(a.vector, slot, 0), each.in.Type(), each.at))
		case ir.OpStore:
			b.Store(a.write(b, b.Load(a.vector, slot, 0), each.in.Operand(0), each.at), slot, 0)
		default:
			b.Store(ir.Zero(a.vector), slot, 0)
		}
		each.in.Erase()
	}
	for _, in := range slices.Backward(a.leftovers) {
		in.Erase()
	}
	ir.TakeName(slot, a.alloca)
	a.alloca.Erase()
	return slot
}

func (a *array) read(b *ir.Builder, whole ir.Value, t *ir.Type, at position) ir.Value {
	if t == a.vector {
		return whole
	}
	if !t.IsVector() {
		return b.BitCast(b.ExtractElement(whole, at.index(b, 0)), t)
	}
	var part ir.Value = ir.Poison(t)
	for i := range t.Len() {
		part = b.InsertElement(part, b.ExtractElement(whole, at.index(b, i)), b.Context().I64(int64(i)))
	}
	return part
}

func (a *array) write(b *ir.Builder, whole, v ir.Value, at position) ir.Value {
	if v.Type() == a.vector {
		return v
	}
	if !v.Type().IsVector() {
		return b.InsertElement(whole, b.BitCast(v, a.vector.Elem()), at.index(b, 0))
	}
	for i := range v.Type().Len() {
		whole = b.InsertElement(whole, b.ExtractElement(v, b.Context().I64(int64(i))), at.index(b, i))
	}
	return whole
}
