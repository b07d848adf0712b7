package ir

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lithe/lithe/ir/apint"
)

// newcomers are the globals that function passes ask for while the module is frozen.
type newcomers struct {
	requests atomic.Int64
	mu       sync.Mutex
	declared map[string]*Function
	// ranges holds at most one entry for each function, so the order in which they are applied does not matter.
	ranges   map[*Function]Attr
	consumed map[functionKey]bool
}

// arrival says that a newcomer was first in use in some function after a step of its pipeline.
type arrival struct {
	global Global
	step   int
}

// WhileFrozen runs work, which may edit the bodies of the given functions from one goroutine each. Any other edit of
// the module panics meanwhile, except [Module.GetOrDeclare], [Module.NewVariable] and [Function.PromiseResultRange].
//
// The globals that those make join the module afterwards in an order that does not depend on which goroutine ran
// first: by the step after which they were in use (see [Function.EndStep]), and then in the order of the text.
// One that was never in use does not join.
func (m *Module) WhileFrozen(functions []*Function, work func()) {
	added := &newcomers{
		declared: map[string]*Function{}, ranges: map[*Function]Attr{}, consumed: map[functionKey]bool{},
	}
	m.frozen = added
	defer func() {
		var arrivals []arrival
		for _, f := range functions {
			f.EndStep(math.MaxInt)
			arrivals = append(arrivals, f.arrivals.list...)
			f.arrivals = arrivalLog{}
		}
		m.frozen = nil
		for f, bounds := range added.ranges {
			f.AddAttrs(RetSlot, bounds)
		}
		for attr := range added.consumed {
			attr.remove()
		}
		m.admit(arrivals)
	}()
	work()
}

// arrivalLog holds the newcomers that one function has used.
type arrivalLog struct {
	list []arrival
	// requests and edits are the module's count of requests, and the function's of edits, at the last search.
	requests int64
	edits    uint64
}

// EndStep notes the newcomers that f uses after a step of its pipeline. With that, running all steps on one function
// after another gives the same module as running one step after another on all functions.
func (f *Function) EndStep(step int) {
	log, requests := &f.arrivals, f.module.frozen.requests.Load()
	mayHaveNewcomers := requests != log.requests && f.edits != log.edits
	log.requests, log.edits = requests, f.edits
	if !mayHaveNewcomers {
		return
	}
	var walk constantWalk
	walk.visit = func(c Constant) {
		g, isGlobal := c.(Global)
		if !isGlobal || g.Sym().state != symbolUnlisted {
			return
		}
		if slices.ContainsFunc(log.list, func(a arrival) bool { return a.global == g }) {
			return
		}
		log.list = append(log.list, arrival{g, step})
		if v, ok := g.(*Variable); ok {
			walk.value(v.init)
		}
	}
	walk.body(f)
}

func (m *Module) admit(arrivals []arrival) {
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.step, b.step) })
	for i, a := range arrivals {
		if i == 0 || a.step != arrivals[i-1].step {
			m.suffix = 0 // as Normalize does between two steps
		}
		if a.global.Sym().state == symbolUnlisted {
			m.list(a.global)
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
	}
	added.requests.Add(1)
	return added.declared[name]
}

// PromisedAttrs returns the attributes that f has once the module thaws: see [Function.PromiseResultRange].
// It is for checkers. A pass must not look ahead.
func (f *Function) PromisedAttrs() *AttrList {
	added := f.module.frozen
	if added == nil {
		return f.attrs
	}
	added.mu.Lock()
	defer added.mu.Unlock()
	if bounds, ok := added.ranges[f]; ok {
		return f.attrs.Add(f.Context(), RetSlot, bounds)
	}
	return f.attrs
}

// DetachedHeader returns a function with f's name, arguments and promised attributes, but no body. It may use the
// module's globals, but is not one of them, so a checker can keep a version of f in it while the module is frozen.
func (f *Function) DetachedHeader() *Function {
	twin := f.module.unlistedFunction(f.Type().AddrSpace(), f.name, f.Signature())
	twin.attrs, twin.callConv, twin.extras = f.PromisedAttrs(), f.callConv, f.extras
	for i, arg := range f.args {
		twin.args[i].SetName(arg.Name())
	}
	return twin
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

// functionKey names a string attribute of a function.
type functionKey struct {
	function *Function
	key      string
}

func (a functionKey) remove() {
	attrs := a.function.Attrs()
	a.function.SetAttrs(attrs.Set(FnSlot, attrs.Fn().RemoveIf(func(attr Attr) bool { return attr.Key == a.key })))
}

// ConsumeAttr returns the value of a string attribute that asks for some work, once, and removes it. A function pass
// may call it on its own function: the attribute then goes when the module thaws.
func (f *Function) ConsumeAttr(key string) string {
	value, present := f.Attrs().Fn().Lookup(key)
	attr, added := functionKey{f, key}, f.module.frozen
	switch {
	case !present:
	case added == nil:
		attr.remove()
	default:
		added.mu.Lock()
		defer added.mu.Unlock()
		if added.consumed[attr] {
			return ""
		}
		added.consumed[attr] = true
	}
	return value
}
