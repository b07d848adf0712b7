// Package calledvalues finds the few functions that an indirect call can reach, and lists them in its !callees.
//
//	%f = select i1 %c, ptr @a, ptr @b
//	call void %f()                        =>      call void %f(), !callees !{ptr @a, ptr @b}
//
// It is a flow-insensitive points-to analysis for function pointers, with the subset constraints of Andersen's
// "Program Analysis and Specialization for the C Programming Language" (1994). Addresses flow through selects, phis,
// the parameters of functions whose calls are all known, results, and internal variables that are only loaded and
// stored. Constraints are made only for the values that flow into a callee.
package calledvalues

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the called-value-propagation pass.
func New(params *pass.Params) pass.Module {
	limit := params.Threshold("max-functions", "cvp-max-functions-per-value", 4,
		"The most functions that a call is annotated with")
	return func(m *ir.Module, run *pass.Run) {
		calls := indirectCalls(m)
		if len(calls) == 0 {
			return
		}
		s := newSolver(m, limit)
		for _, call := range calls {
			s.setOf(holder{value: call.Callee()})
		}
		s.solve()
		for _, call := range calls {
			if callees := s.sets[holder{value: call.Callee()}]; !callees.unknown && len(callees.functions) > 0 {
				annotate(call, callees.functions)
				run.Remark(pass.Passed, call, "CalleesFound", "indirect call reaches at most {Count} functions",
					strconv.Itoa(len(callees.functions)))
			}
		}
	}
}

func indirectCalls(m *ir.Module) (calls []*ir.Instr) {
	for _, f := range m.Functions() {
		for in := range f.Instrs {
			if !in.IsCall() || f.HasFnAttr(ir.AttrOptNone) {
				continue
			}
			if _, isComputed := in.Callee().(ir.Local); isComputed {
				calls = append(calls, in)
			}
		}
	}
	return calls
}

func annotate(call *ir.Instr, functions []*ir.Function) {
	byName := func(f, g *ir.Function) int { return strings.Compare(f.Name(), g.Name()) }
	var operands []ir.Metadata
	for _, f := range slices.SortedStableFunc(slices.Values(functions), byName) {
		operands = append(operands, ir.MDValueOf(f))
	}
	edit.Annotate(call, ir.MDCallees, call.Context().Tuple(operands...))
}

// holder is something that can hold the address of a function: a value, or with inside set, the content of a variable
// or the result of a function.
type holder struct {
	value  ir.Value
	inside bool
}

// set is the functions that a holder can point to. It only grows, and past the limit it is unknown.
type set struct {
	functions []*ir.Function
	unknown   bool
	supersets []*set
}

type solver struct {
	limit      int
	allowsNull bool // Some function may call address zero.
	calls      map[*ir.Function][]*ir.Instr
	onlyCalled func(*ir.Function) bool
	// stored holds what is stored in each variable, and escaped those that are used in any other way than by a load or
	// a store of their own type.
	stored  map[*ir.Variable][]ir.Value
	escaped map[*ir.Variable]bool

	sets       map[holder]*set
	unexplored []holder
}

func newSolver(m *ir.Module, limit int) *solver {
	s := &solver{
		limit: limit, sets: map[holder]*set{},
		stored: map[*ir.Variable][]ir.Value{}, escaped: map[*ir.Variable]bool{},
	}
	s.allowsNull = slices.ContainsFunc(m.Functions(), func(f *ir.Function) bool { return f.NullIsValid(0) })
	s.calls, s.onlyCalled = callgraph.AllCalls(m)
	for _, g := range m.Globals() {
		callgraph.Visit(g, func(target ir.Global, use *ir.Use) {
			switch v, ok := target.(*ir.Variable); {
			case !ok:
			case use == nil || !accessesWhole(use, v):
				s.escaped[v] = true
			case use.User().Is(ir.OpStore):
				s.stored[v] = append(s.stored[v], use.User().Operand(0))
			}
		})
	}
	return s
}

// accessesWhole reports whether a use is the address of a load or a store of all of v.
func accessesWhole(use *ir.Use, v *ir.Variable) bool {
	in := use.User()
	isAddress := in.Is(ir.OpLoad) || in.Is(ir.OpStore) && use.Index() == 1
	return isAddress && use.Value() == ir.Value(v) && in.AccessType() == v.ValueType() && !in.IsVolatile()
}

func (s *solver) setOf(h holder) *set {
	if s.sets[h] == nil {
		s.sets[h] = &set{}
		s.unexplored = append(s.unexplored, h)
	}
	return s.sets[h]
}

// solve makes the constraints, backwards from the callees, and then lets the addresses flow forwards along them.
func (s *solver) solve() {
	var changed []*set
	for i := 0; i < len(s.unexplored); i++ {
		h := s.unexplored[i]
		own := s.sets[h]
		sources, known := s.sourcesOf(h)
		for _, source := range sources {
			subset := s.setOf(source)
			subset.supersets = append(subset.supersets, own)
		}
		if f, ok := h.value.(*ir.Function); ok && !h.inside {
			own.functions, known = []*ir.Function{f}, true
		}
		own.unknown = !known
		changed = append(changed, own)
	}
	for i := 0; i < len(changed); i++ {
		for _, superset := range changed[i].supersets {
			if superset.include(changed[i], s.limit) {
				changed = append(changed, superset)
			}
		}
	}
}

// include adds the members of another set, and reports whether any was new.
func (s *set) include(other *set, limit int) bool {
	if s.unknown {
		return false
	}
	before := len(s.functions)
	for _, f := range other.functions {
		if !slices.Contains(s.functions, f) {
			s.functions = append(s.functions, f)
		}
	}
	s.unknown = other.unknown || len(s.functions) > limit
	return s.unknown || len(s.functions) > before
}

// sourcesOf returns all that flows into a holder, if that is known.
func (s *solver) sourcesOf(h holder) (sources []holder, known bool) {
	switch v := h.value.(type) {
	case *ir.ConstUndef, *ir.ConstPoison:
		return nil, true // Calling it is undefined, so it needs no place in the list.
	case *ir.ConstZero:
		return nil, v.Type().AddrSpace() == 0 && !s.allowsNull // Likewise.
	case *ir.Arg:
		return s.arguments(v)
	case *ir.Instr:
		return operandsOf(v)
	case *ir.Variable:
		isPrivate := v.Linkage().IsLocal() && v.DefinitiveInit() != nil && v.Props().Section == ""
		if h.inside && isPrivate && !s.escaped[v] {
			return values(append(s.stored[v], v.Init())), true
		}
	case *ir.Function:
		if h.inside && !v.IsDeclaration() && v.HasExactDefinition() && !v.HasFnAttr(ir.AttrNaked) {
			return results(v), true
		}
	}
	return nil, false
}

func (s *solver) arguments(param *ir.Arg) (sources []holder, known bool) {
	f := param.Func()
	if !f.Linkage().IsLocal() || !s.onlyCalled(f) {
		return nil, false
	}
	for _, call := range s.calls[f] {
		sources = append(sources, holder{value: call.Arg(param.Index())})
	}
	return sources, !param.Attrs().Has(ir.AttrByVal) // which points to a copy
}

func operandsOf(in *ir.Instr) (sources []holder, known bool) {
	switch {
	case in.IsPhi():
		return values(in.OperandList()), true
	case in.Is(ir.OpSelect):
		return values(in.OperandList()[1:]), true
	case in.Is(ir.OpLoad):
		v, ok := in.Pointer().(*ir.Variable)
		if ok {
			return []holder{{v, true}}, true
		}
	case in.CalledFunction() != nil:
		return []holder{{in.CalledFunction(), true}}, true
	}
	return nil, false
}

func results(f *ir.Function) (sources []holder) {
	for b := range f.Blocks {
		if ret := b.Last(); ret.Is(ir.OpRet) {
			sources = append(sources, holder{value: ret.Operand(0)})
		}
	}
	return sources
}

func values(list []ir.Value) (holders []holder) {
	for _, v := range list {
		holders = append(holders, holder{value: v})
	}
	return holders
}
