// Package argpromotion passes the values that a local function loads from a pointer parameter, in place of the pointer.
//
//	define internal i32 @f(ptr %p) {            define internal i32 @f(i32 %p.0.val) {
//	  %v = load i32, ptr %p              =>       ret i32 %p.0.val
//	  ret i32 %v                                }
//	}                                           %q.val = load i32, ptr %q
//	call i32 @f(ptr %q)                         call i32 @f(i32 %q.val)
//
// It turns call by reference into call by value. A field is one offset at which the parameter is accessed. The load of
// each field moves into the callers, which is legal if:
//
//   - all calls are known and can be changed, and the pointer has no other use, since it is no longer passed;
//   - the load cannot trap there: the function was certain to make the access, or the memory is dereferenceable;
//   - it reads the same there: nothing between the function's entry and the load may write the field.
//
// A byval parameter points to a copy that the call makes. The callers' loads then take the place of that copy, so the
// function may also store to its fields, and the last condition falls away.
package argpromotion

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/lithe/lithe/analysis/alias"
	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/fold"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/promote"
)

// New returns the argpromotion pass.
func New(*pass.Params) pass.SCC {
	return func(unit *pass.SCCUnit) {
		for _, f := range unit.Functions {
			for promoteIn(f, unit) { // A loaded pointer may be promotable in turn.
				unit.Poll()
			}
		}
	}
}

const (
	// mostFields bounds the parameters that take the place of one.
	mostFields = 2
	// mostAccesses bounds those of one field, each of which needs a search back to the entry. Loads that could be
	// promoted repeat each other, so few are left after CSE.
	mostAccesses = 64
	// widestPlainBytes is the size above which x86 passes a vector in one register or in several, according to the
	// vector widths that each function asks for.
	widestPlainBytes = 32
)

// field is one place that a parameter is accessed at.
type field struct {
	offset, align int64
	typ           *ir.Type
	accesses      []*ir.Instr
	// certain is an access that runs whenever the function does, if there is one.
	certain *ir.Instr
	// inCopy says that the accesses are to a byval copy, whose type for alias analysis need not be the original's.
	inCopy bool
}

// promoteIn promotes those parameters of f that allow it, and reports whether there were any.
func promoteIn(f *ir.Function, unit *pass.SCCUnit) bool {
	if !f.Linkage().IsLocal() || f.Signature().IsVariadic() || !slices.ContainsFunc(f.Args(), hasFewFields) {
		return false
	}
	calls, onlyCalled := unit.References.Calls(f)
	// Loads before a recursive call could be promoted in turn, without end. An optnone caller must not change.
	// And a load from address 0 would be undefined in a caller for which null is no address.
	unsuitable := func(call *ir.Instr) bool {
		caller := call.Func()
		forbidsNull := f.HasFnAttr(ir.AttrNullPointerIsValid) && !caller.HasFnAttr(ir.AttrNullPointerIsValid)
		return caller == f || caller.HasFnAttr(ir.AttrOptNone) || forbidsNull
	}
	if len(calls) == 0 || !onlyCalled || !edit.CanReshape(f, calls) || slices.ContainsFunc(calls, unsuitable) {
		return false
	}
	if !allAgree(f, calls, "target-cpu", "target-features") {
		return false // For another processor, a value may be passed another way.
	}
	plans := map[int][]*field{}
	r := edit.Reshaping{Result: f.ReturnType(), Replaced: map[int][]*ir.Type{}}
	for i, arg := range f.Args() {
		if fields, ok := plan(arg, calls, len(unit.Functions) > 1); ok {
			plans[i], r.Replaced[i] = fields, nil
			for _, each := range fields {
				r.Replaced[i] = append(r.Replaced[i], each.typ)
			}
		}
	}
	if len(plans) == 0 {
		return false
	}
	r.Supply = func(call *ir.Instr, i int) []ir.Value { return loadFields(call, call.Arg(i), plans[i]) }
	passesConstant := slices.ContainsFunc(calls, func(call *ir.Instr) bool {
		for i := range plans {
			if ir.IsConstant(call.Arg(i)) {
				return true
			}
		}
		return false
	})
	r.Apply(f, calls, func(old *ir.Arg, parts []*ir.Arg) { useFields(old, plans[old.Index()], parts) })
	// The index of references to globals can be updated cheaply if only the calls are new. A load from a constant
	// address is a new reference, which the pass manager finds when it reads the caller again.
	if !passesConstant {
		unit.References.ReplaceCalls(f, calls)
	}
	return true
}

// allAgree reports whether each caller of f has the same values as f for some string attributes.
func allAgree(f *ir.Function, calls []*ir.Instr, keys ...string) bool {
	for _, key := range keys {
		own, _ := f.Attrs().Fn().Lookup(key)
		for _, call := range calls {
			if other, _ := call.Func().Attrs().Fn().Lookup(key); other != own {
				return false
			}
		}
	}
	return true
}

// isOwnCopy reports whether arg points to the function's own copy, which it may also change.
func isOwnCopy(arg *ir.Arg) bool {
	return arg.Attrs().Has(ir.AttrByVal) && arg.Attrs().Has(ir.AttrAlign)
}

// fieldsOf returns the fields of a parameter, if they are few and it has no other use.
func fieldsOf(arg *ir.Arg) (fields []*field, few bool) {
	if !arg.Type().IsPtr() || arg.Attrs().Has(ir.AttrSwiftError) {
		return nil, false
	}
	few = collectFields(arg, 0, isOwnCopy(arg), &fields)
	return fields, few
}

// hasFewFields is a first test of a parameter, which is much cheaper than finding the calls.
func hasFewFields(arg *ir.Arg) bool {
	_, few := fieldsOf(arg)
	return few
}

// plan returns the fields of a parameter by offset, if it can be promoted. The function is recursive if it lies on a
// cycle of calls.
func plan(arg *ir.Arg, calls []*ir.Instr, recursive bool) ([]*field, bool) {
	fields, few := fieldsOf(arg)
	if !few {
		return nil, false
	}
	slices.SortFunc(fields, func(a, b *field) int { return cmp.Compare(a.offset, b.offset) })
	layout, end := arg.Func().Layout(), int64(math.MinInt64)
	for _, each := range fields {
		if each.offset < end {
			return nil, false // The fields overlap.
		}
		if recursive && each.typ.IsPtr() {
			return nil, false // Following a linked list would never end.
		}
		mayBeWideVector := layout.StoreSize(each.typ) > widestPlainBytes
		if mayBeWideVector && !allAgree(arg.Func(), calls, "min-legal-vector-width", "prefer-vector-width") {
			return nil, false
		}
		each.inCopy = arg.Attrs().Has(ir.AttrByVal)
		if isOwnCopy(arg) { // The accesses speak of the copy. Of the original only the attribute does.
			each.align = min(each.align, ir.CommonAlign(int64(arg.Attrs().Int(ir.AttrAlign)), each.offset))
		}
		if each.certain == nil && !isAlwaysReadable(arg, each, calls) {
			return nil, false
		}
		end = each.offset + layout.StoreSize(each.typ)
		if !isOwnCopy(arg) && slices.ContainsFunc(each.accesses, mayBeOverwrittenBefore) {
			return nil, false
		}
	}
	return fields, true
}

// collectFields adds the accesses through a pointer that lies at an offset. It returns false if there is any other use.
func collectFields(ptr ir.Value, offset int64, mayStore bool, fields *[]*field) bool {
	for use := range ir.Uses(ptr) {
		in := use.User()
		if in.Is(ir.OpGEP) && in.Type().IsPtr() {
			step, isConstant := in.Layout().GEPOffset(in)
			next, isNear := facts.NearOffset(in.Layout(), ptr, offset, step)
			if !isConstant || !isNear || !collectFields(in, next, mayStore, fields) {
				return false
			}
			continue
		}
		isStoredTo := in.Is(ir.OpStore) && use.Index() == 1 // To store the pointer itself would let it escape.
		isAccess := in.Is(ir.OpLoad) || mayStore && isStoredTo
		if !isAccess || !in.IsSimple() || in.AccessType().IsScalable() {
			return false
		}
		i := slices.IndexFunc(*fields, func(f *field) bool { return f.offset == offset })
		if i < 0 {
			i, *fields = len(*fields), append(*fields, &field{offset: offset, typ: in.AccessType()})
		}
		f := (*fields)[i]
		if f.typ != in.AccessType() || len(*fields) > mostFields || len(f.accesses) == mostAccesses {
			return false
		}
		f.accesses = append(f.accesses, in)
		// A certain access shows its alignment to be true. Without one, isAlwaysReadable must prove the largest.
		if isCertain(in) && (f.certain == nil || in.ComesBefore(f.certain)) {
			f.certain, f.align = in, in.Align()
		} else if f.certain == nil {
			f.align = max(f.align, in.Align())
		}
	}
	return true
}

// isCertain reports whether an access runs whenever its function does. The callers may then make it too.
func isCertain(access *ir.Instr) bool {
	if !access.Block().IsEntry() {
		return false
	}
	for in := access.Prev(); in != nil; in = in.Prev() {
		if !facts.TransfersExecution(in) {
			return false
		}
	}
	return true
}

// isAlwaysReadable reports whether a field can be loaded before each call, even if the function would not have.
func isAlwaysReadable(arg *ir.Arg, f *field, calls []*ir.Instr) bool {
	size := f.offset + arg.Func().Layout().StoreSize(f.typ)
	unsafe := func(call *ir.Instr) bool {
		return !facts.At(call).Dereferenceable(call.Arg(arg.Index()), size, f.align)
	}
	if f.offset < 0 || f.offset%f.align != 0 {
		return false
	}
	declared := facts.At(arg.Func().Entry().First()).Dereferenceable(arg, size, f.align)
	return declared || !slices.ContainsFunc(calls, unsafe)
}

// mayBeOverwrittenBefore reports whether anything between the function's entry and a load may write what it reads.
func mayBeOverwrittenBefore(load *ir.Instr) bool {
	const mostBlocks = 100
	aa := alias.New(load.Func())
	location := aa.AcrossIterations(alias.LocationOf(load), true) // A write may belong to an earlier round of a loop.
	writesFrom := func(last *ir.Instr) bool {
		for in := last; in != nil; in = in.Prev() {
			if in.MayWriteMemory() && aa.ModRef(in, location).Writes() {
				return true
			}
		}
		return false
	}
	// These are the blocks from which the load can be reached, its own too if it lies on a cycle.
	earlier := load.Block().PredList()
	for i := 0; i < len(earlier); i++ {
		if i == mostBlocks || writesFrom(earlier[i].Last()) {
			return true
		}
		for pred := range earlier[i].Preds {
			if !slices.Contains(earlier, pred) {
				earlier = append(earlier, pred)
			}
		}
	}
	return writesFrom(load)
}

// loadFields loads the fields before a call, from the pointer that the call passes.
func loadFields(call *ir.Instr, ptr ir.Value, fields []*field) (values []ir.Value) {
	b := fold.Before(call)
	for _, each := range fields {
		address := ptr
		if each.offset != 0 {
			address = b.PtrAdd(ptr, ir.Int(call.Layout().IndexType(ptr.Type()), each.offset))
		}
		load := b.Name(ptr.Name()+".val").Load(each.typ, address, each.align)
		if each.certain.Is(ir.OpLoad) {
			// The same load runs earlier, in another function. What it says of the value and of its type still holds.
			edit.Inherit(load, each.certain, edit.Result|edit.Definedness|edit.AliasTags|edit.AccessHints)
			edit.DropUndefinedPromises(load, ir.MDTBAA, ir.MDNoUndef, ir.MDNonTemporal)
			if each.inCopy {
				edit.Annotate(load, ir.MDTBAA, nil)
			}
			if len(each.accesses) > 1 && load.Metadata(ir.MDNoUndef) == nil {
				edit.DropPoisonPromises(load) // The other loads did not promise that.
			}
		}
		values = append(values, load)
	}
	return values
}

// useFields redirects the accesses of each field to an alloca that starts with the new parameter's value. SSA
// construction then removes the allocas, which also deals with stores to a byval copy.
func useFields(old *ir.Arg, fields []*field, parts []*ir.Arg) {
	var locals []*ir.Instr
	for i, each := range fields {
		name := old.Name() + "." + strconv.FormatInt(each.offset, 10)
		parts[i].SetName(name + ".val")
		b := ir.Before(old.Func().Entry().First())
		local := b.Name(name+".allc").Alloca(each.typ, each.align)
		b.Store(parts[i], local, each.align)
		for _, access := range each.accesses {
			address := access.Pointer()
			access.SetOperand(access.NumOperands()-1, local) // Of a load or a store, the address comes last.
			edit.EraseIfDead(address)
		}
		locals = append(locals, local)
	}
	promote.Allocas(locals)
}
