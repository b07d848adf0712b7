// Package optimizer parses opt's pipeline text and runs it on a module.
package optimizer

import (
	"slices"
	"sync"

	"github.com/lithe/lithe/optimizer/pass"
)

// Unit is what a pass runs on.
type Unit uint8

// The units, from the largest to the smallest.
const (
	ModuleUnit Unit = iota
	SCCUnit
	FunctionUnit
	LoopUnit
)

// String returns the word that opens a nested pipeline of the unit.
func (u Unit) String() string { return [...]string{"module", "cgscc", "function", "loop"}[u] }

// Definition gives a pass its name in pipeline text.
type Definition struct {
	name string
	unit Unit
	// observes marks a printer or checker: it also runs on optnone functions, and on one function at a time.
	observes bool
	// informsCallers marks a function pass that calls [ir.Function.PromiseResultRange] or [ir.Function.ConsumeAttr].
	informsCallers bool
	// changesBehaviour marks a pass that is no optimization: it carries out a request, also on optnone functions.
	changesBehaviour bool
	build            func(*pass.Params) body
}

// body holds the one kind of pass that its unit says.
type body struct {
	module   pass.Module
	scc      pass.SCC
	function pass.Function
	loop     pass.Loop
}

func bodyOf[P pass.Kind](p P) (body, Unit) {
	switch p := any(p).(type) {
	case pass.Module:
		return body{module: p}, ModuleUnit
	case pass.SCC:
		return body{scc: p}, SCCUnit
	case pass.Function:
		return body{function: p}, FunctionUnit
	}
	return body{loop: any(p).(pass.Loop)}, LoopUnit
}

// Define names a pass. Its constructor runs once for each mention in a pipeline.
func Define[P pass.Kind](name string, construct func(*pass.Params) P) Definition {
	_, unit := bodyOf(P(nil))
	return Definition{name: name, unit: unit, build: func(p *pass.Params) body {
		built, _ := bodyOf(construct(p))
		return built
	}}
}

// DefinePrinter names a pass that changes nothing. It also runs on optnone functions, and on one function at a time.
func DefinePrinter[P pass.Kind](name string, construct func(*pass.Params) P) Definition {
	d := Define(name, construct)
	d.observes = true
	return d
}

// informingCallers marks a function pass whose findings about a result the passes after it can see in callers.
func (d Definition) informingCallers() Definition {
	d.informsCallers = true
	return d
}

// changingBehaviour marks a pass whose output is not meant to refine its input, such as one that instruments.
func (d Definition) changingBehaviour() Definition {
	d.changesBehaviour = true
	return d
}

// Name returns the pass's name in pipeline text.
func (d Definition) Name() string { return d.name }

// Transforms reports whether the pass may change the IR, which a printer does not.
func (d Definition) Transforms() bool { return !d.observes }

// Tunables returns the pass's thresholds and switches.
func (d Definition) Tunables() []pass.Tunable {
	params := pass.NewParams("", pass.Options{})
	d.build(params)
	return params.Tunables()
}

// Unit returns what the pass runs on.
func (d Definition) Unit() Unit { return d.unit }

// Passes returns the passes that need no particular target.
func Passes() []Definition { return slices.Clone(builtIn()) }

var builtIn = sync.OnceValue(func() []Definition {
	return slices.Concat(ipoPasses(), coroPasses(), scalarPasses(), memoryPasses(), branchPasses(), loopPasses(),
		otherPasses(), printerPasses())
})
