// Package upgrade brings a module that was just read up to date, as LLVM does with older IR.
package upgrade

import (
	"fmt"
	"strings"
	"sync"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/intrinsic"
)

// rewrite replaces a call of an outdated intrinsic. Given nil, it only declares what such calls need.
type rewrite func(call *ir.Instr)

// ImplicitCall points a call at the intrinsic that it names and the module does not declare.
func ImplicitCall(m *ir.Module, name string, call *ir.Instr) error {
	id, signature := intrinsic.Lookup(name), call.Signature()
	if replace := outdated(m, name, signature); replace != nil && call.Op() == ir.OpCall {
		replace(call)
		return nil
	}
	switch {
	case id != intrinsic.None:
		overloads, ok := ir.IntrinsicOverloads(id, signature)
		if !ok {
			return fmt.Errorf("invalid intrinsic signature for '%s'", name)
		}
		call.SetCallee(m.Intrinsic(id, overloads...))
	case !intrinsic.IsForeign(name):
		return fmt.Errorf("unknown intrinsic '%s'", name)
	case m.Lookup(name) != nil:
		call.SetCallee(m.Lookup(name))
	default:
		call.SetCallee(canonical(m.NewFunction(name, signature)))
	}
	return nil
}

// CallOrder says in which order calls are rewritten. It shows in the order of the declarations that they need.
type CallOrder uint8

// The orders, as LLVM has them.
const (
	ByCallee CallOrder = iota // in text
	AsGiven                   // in bitcode, after all declarations
)

// Intrinsics gives each declared intrinsic its current name, type and attributes. calls holds every call of one.
func Intrinsics(m *ir.Module, calls []*ir.Instr, order CallOrder) {
	var gone []ir.Global
	rewrites, renamed := map[ir.Value]rewrite{}, map[ir.Global]ir.Constant{}
	callsOf := sync.OnceValue(func() map[ir.Value][]*ir.Instr { return groupByCallee(calls) })
	rewriteAll := func(calls []*ir.Instr) {
		for _, call := range calls {
			// Any other call is invalid, and keeps the old declaration for the verifier to report.
			if f := call.CalledFunction(); call.Is(ir.OpCall) && f != nil && rewrites[f] != nil {
				rewrites[f](call)
			}
		}
	}
	for _, f := range m.Functions() {
		if !f.IsIntrinsic() || !f.IsDeclaration() {
			continue
		}
		if replace := outdated(m, f.Name(), f.Signature()); replace != nil {
			f.SetName(f.Name() + ".old") // Its successor may need the name.
			rewrites[f], gone = replace, append(gone, f)
			if replace(nil); order == ByCallee {
				rewriteAll(callsOf()[f])
			}
		} else if current := canonical(f); current != f {
			renamed[f], gone = current, append(gone, f)
		}
	}
	if order == AsGiven && len(rewrites) > 0 {
		rewriteAll(calls)
	}
	if len(renamed) > 0 {
		m.ReplaceGlobals(renamed)
	}
	m.EraseGlobals(unused(m, gone)...)
}

func groupByCallee(calls []*ir.Instr) map[ir.Value][]*ir.Instr {
	groups := map[ir.Value][]*ir.Instr{}
	for _, call := range calls {
		groups[call.Callee()] = append(groups[call.Callee()], call)
	}
	return groups
}

// unused leaves out the declarations that invalid IR still refers to, for the verifier to report.
func unused(m *ir.Module, globals []ir.Global) (free []ir.Global) {
	if len(globals) == 0 {
		return nil
	}
	seen := map[ir.Constant]bool{}
	var mark func(v ir.Value)
	mark = func(v ir.Value) {
		switch v.(type) {
		case *ir.Function, *ir.ConstExpr, *ir.ConstAggregate, *ir.ConstSplat:
			if c := v.(ir.Constant); !seen[c] {
				seen[c] = true
				for _, part := range ir.Parts(c) {
					mark(part)
				}
			}
		}
	}
	for _, v := range m.Variables() {
		mark(v.Init())
	}
	for _, a := range m.Aliases() {
		mark(a.Target())
	}
	for _, f := range m.Functions() {
		mark(f.Extras().Personality)
		mark(f.Extras().Prefix)
		mark(f.Extras().Prologue)
		for in := range f.Instrs {
			for _, operand := range in.Operands {
				mark(operand)
			}
		}
	}
	for _, g := range globals {
		if !seen[g] {
			free = append(free, g)
		}
	}
	return free
}

// canonical returns the declaration that has f's mangled name, with the intrinsic's attributes. It may be f.
func canonical(f *ir.Function) *ir.Function {
	m, id := f.Module(), f.Intrinsic()
	if id == intrinsic.None {
		// Any other attribute that is missing only forbids optimizations. This one would allow wrong ones.
		if intrinsic.IsForeignConvergent(f.Name()) {
			f.AddAttrs(ir.FnSlot, ir.AttrConvergent.Attr())
		}
		return f
	}
	overloads, ok := ir.IntrinsicOverloads(id, f.Signature())
	if !ok {
		return f
	}
	if !f.HasCanonicalName(overloads) && f.Type().AddrSpace() == m.Layout().ProgramAddrSpace() {
		callConv := f.CallConv()
		f = declare(m, id, overloads...)
		f.SetCallConv(callConv)
	}
	f.SetAttrs(ir.IntrinsicAttrs(id, f.Signature()))
	return f
}

// declare is Module.Intrinsic, but first moves aside anything else that has the name.
func declare(m *ir.Module, id intrinsic.ID, overloads ...*ir.Type) *ir.Function {
	name := ir.IntrinsicName(id, overloads...)
	if other := m.Lookup(name); other != nil {
		f, ok := other.(*ir.Function)
		fits := ok && f.Signature() == m.Context().IntrinsicType(id, overloads...)
		if !fits || f.Type().AddrSpace() != m.Layout().ProgramAddrSpace() {
			other.Sym().SetName(name + ".renamed")
		}
	}
	return m.Intrinsic(id, overloads...)
}

// outdated returns how to replace calls of a function with this name and type, or nil if they can stay.
func outdated(m *ir.Module, name string, signature *ir.Type) rewrite {
	rest := strings.TrimPrefix(name, intrinsic.Prefix)
	if kind, ok := strings.CutPrefix(rest, "dbg."); ok {
		return debugIntrinsic(kind, signature)
	}
	if current := currentName(rest); current != rest {
		return adapt(m, intrinsic.Lookup(intrinsic.Prefix+current), signature, nil)
	}
	if operation, ok := strings.CutPrefix(rest, "amdgcn."); ok {
		return amdgcnAtomic(operation, signature)
	}
	id := intrinsic.Lookup(name)
	if id == intrinsic.LifetimeStart || id == intrinsic.LifetimeEnd {
		return sizedLifetime(m, id, signature)
	}
	if change := argumentChange(m.Context(), id, signature); change != nil {
		return adapt(m, id, signature, change)
	}
	if id == intrinsic.None && strings.HasPrefix(strings.TrimPrefix(rest, "experimental."), "vector.splice.") {
		return signedSplice(m, signature)
	}
	if rest == "stackprotectorcheck" && signature.Result().IsVoid() {
		return func(call *ir.Instr) {
			if call != nil {
				call.Erase()
			}
		}
	}
	return literalResult(m, id, signature)
}

// currentName follows the renaming of an intrinsic.
func currentName(name string) string {
	if rest, ok := strings.CutPrefix(name, "experimental.vector."); ok {
		operation, _, _ := strings.Cut(rest, ".")
		switch operation {
		case "reduce":
			return "vector." + strings.Replace(rest, "reduce.v2.", "reduce.", 1)
		case "insert", "extract", "reverse", "interleave2", "deinterleave2", "partial":
			if !strings.HasPrefix(rest, "extract.last.active") {
				return "vector." + rest
			}
		}
	}
	switch {
	case strings.HasPrefix(name, "experimental.stepvector."):
		return strings.TrimPrefix(name, "experimental.")
	case strings.HasPrefix(name, "invariant.group.barrier"):
		return "launder.invariant.group"
	case strings.HasPrefix(name, "amdgcn.ldexp."):
		return "ldexp"
	case name == "flt.rounds":
		return "get.rounding"
	}
	return name
}
