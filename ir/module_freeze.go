package ir

import (
	"sync"
	"sync/atomic"

	"github.com/lithe/lithe/ir/apint"
)

// newcomers are the globals that function passes ask for while the module is frozen.
type newcomers struct {
	count    atomic.Int64
	mu       sync.Mutex
	declared map[string]*Function
	// ranges holds at most one entry for each function, so the order in which they are applied does not matter.
	ranges map[*Function]Attr
}

// WhileFrozen runs work, which may edit the bodies of the given functions from one goroutine each.
// Any other edit of the module panics meanwhile, except [Module.GetOrDeclare], [Module.NewVariable] and
// [Function.PromiseResultRange]. What those make joins the module afterwards in the order of first use, or not at all if it is unused,
// so that the result does not depend on which goroutine ran first.
func (m *Module) WhileFrozen(functions []*Function, work func()) {
	added := &newcomers{declared: map[string]*Function{}, ranges: map[*Function]Attr{}}
	m.frozen = added
	defer func() {
		m.frozen = nil
		for f, bounds := range added.ranges {
			f.AddAttrs(RetSlot, bounds)
		}
		if added.count.Load() > 0 {
			m.listUsedNewcomers(functions)
		}
	}()
	work()
}

func (m *Module) listUsedNewcomers(functions []*Function) {
	seen := map[Constant]bool{}
	var visit func(v Value)
	visit = func(v Value) {
		switch c := v.(type) {
		case *Function:
			if c.state == symbolUnlisted {
				m.list(c)
			}
		case *Variable:
			if c.state == symbolUnlisted {
				m.list(c)
				visit(c.init)
			}
		case *ConstExpr, *ConstAggregate, *ConstSplat:
			if whole := c.(Constant); !seen[whole] {
				seen[whole] = true
				for _, part := range Parts(whole) {
					visit(part)
				}
			}
		}
	}
	for _, f := range functions {
		for in := range f.Instrs {
			for _, operand := range in.Operands {
				visit(operand)
			}
		}
	}
}

// GetOrDeclare returns the function with that name, whatever its type, or declares it and passes it to setUp,
// which may be nil. It returns nil if another kind of global has the name. A function pass may call it.
func (m *Module) GetOrDeclare(name string, signature *Type, setUp func(*Function)) *Function {
	if existing := m.symbols[name]; existing != nil {
		f, _ := existing.(*Function)
		return f
	}
	declare := func() *Function {
		f := m.unlistedFunction(m.layout.ProgramAddrSpace(), name, signature)
		if setUp != nil {
			setUp(f)
		}
		return f
	}
	added := m.frozen
	if added == nil {
		f := declare()
		m.list(f)
		return f
	}
	added.mu.Lock()
	defer added.mu.Unlock()
	if added.declared[name] == nil {
		added.declared[name] = declare()
		added.count.Add(1)
	}
	return added.declared[name]
}

// PromiseResultRange gives f's result a range attribute. A function pass may call it on its own function:
// the attribute then appears when the module thaws, so that no caller sees it sooner in one run than in another.
func (f *Function) PromiseResultRange(lower, upper apint.Int) {
	added := f.module.frozen
	if added == nil {
		f.AddAttrs(RetSlot, RangeAttr(lower, upper))
		return
	}
	added.mu.Lock()
	defer added.mu.Unlock()
	added.ranges[f] = RangeAttr(lower, upper)
}
