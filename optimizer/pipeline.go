package optimizer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/coro"
	"github.com/lithe/lithe/optimizer/pass"
)

// Pipeline is a sequence of passes, ready to run on any number of modules.
type Pipeline struct{ stages []*stage }

// anyUnit marks a stage that takes the unit of the pipeline that it stands in.
const anyUnit = LoopUnit + 1

// stage is a pass, or a nested pipeline that runs on each unit of its kind.
type stage struct {
	text     string // without the nested pipeline
	unit     Unit
	def      *Definition // nil for a nested pipeline
	body     body
	children []*stage
	repeats  int // of devirt<N>
	deferral deferral
	globals  globalsSwitch
	// onlyIf, if it is set, says whether a nested module pipeline is to run.
	onlyIf   func(*ir.Module) bool
	position int // rises from each stage to the one that follows it in the text
}

// Builder turns pipeline text into pipelines. The zero value knows the passes of [Passes].
type Builder struct {
	Options pass.Options
	// Extra are further passes, such as a target's.
	Extra []Definition
	// Extend, if it is set, returns the passes that the -O pipelines run at a point.
	Extend func(point Point, level Level) []string
}

// Add makes an extension's passes known, and has the -O pipelines run what it asks for, after what earlier extensions
// have asked for. A pass takes the place of a built-in one of the same name.
func (b *Builder) Add(extension Extension) {
	b.Extra = append(b.Extra, extension.Passes()...)
	earlier := b.Extend
	b.Extend = func(point Point, level Level) []string {
		if earlier == nil {
			return extension.Extend(point, level)
		}
		return slices.Concat(earlier(point, level), extension.Extend(point, level))
	}
}

// Parse reads text such as "function(sroa,loop(indvars)),globaldce". A pass is nested as its unit requires.
func (b *Builder) Parse(text string) (*Pipeline, error) {
	stages, err := b.compileText(text)
	if err != nil {
		return nil, err
	}
	// A list of function and loop passes stays on one function until it ends, as printers show. That changes no result.
	withinFunction := func(s *stage) bool { return s.outer() >= FunctionUnit }
	onlyVerifies := !slices.ContainsFunc(stages, func(s *stage) bool { return s.unit != anyUnit })
	if !onlyVerifies && !slices.ContainsFunc(stages, func(s *stage) bool { return !withinFunction(s) }) {
		stages = []*stage{{text: FunctionUnit.String(), unit: FunctionUnit, children: nestAll(stages, FunctionUnit)}}
	}
	stages = nestAll(stages, ModuleUnit)
	numberStages(stages, 0)
	return &Pipeline{stages}, nil
}

// numberStages gives a nested pipeline its position after those of its children, since that is when it ends.
func numberStages(stages []*stage, next int) int {
	for _, s := range stages {
		s.position = numberStages(s.children, next)
		next = s.position + 1
	}
	return next
}

// outer returns the smallest unit of a pipeline in which s can stand.
func (s *stage) outer() Unit {
	switch {
	case s.def != nil || s.repeats > 0:
		return s.unit
	case s.unit == LoopUnit:
		return FunctionUnit
	}
	return ModuleUnit
}

// nestAll wraps each stage so that it can stand in a pipeline of the given unit.
func nestAll(stages []*stage, unit Unit) []*stage {
	for i, s := range stages {
		if s.unit == anyUnit {
			s.unit = unit
		}
		if s.unit > unit && (s.def != nil || s.repeats > 0) {
			s = &stage{text: s.unit.String(), unit: s.unit, children: []*stage{s}}
		}
		if s.unit == LoopUnit && unit < FunctionUnit {
			s = &stage{text: FunctionUnit.String(), unit: FunctionUnit, children: []*stage{s}}
		}
		stages[i] = s
	}
	return stages
}

func (b *Builder) compileText(text string) ([]*stage, error) {
	elements, err := ParseElements(text)
	if err != nil {
		return nil, err
	}
	return b.compileAll(elements)
}

func (b *Builder) compileAll(elements []Element) ([]*stage, error) {
	var stages []*stage
	for _, e := range elements {
		more, err := b.compile(e)
		if err != nil {
			return nil, err
		}
		stages = append(stages, more...)
	}
	return stages, nil
}

func (b *Builder) compile(e Element) ([]*stage, error) {
	switch {
	case e.Nested:
		return b.compileNested(e)
	case e.Name == "default":
		return b.compileLevel(e.Params)
	case globalsSwitchOf(e) != 0:
		def := &Definition{name: e.Name, observes: true}
		return []*stage{{text: e.Head(), unit: ModuleUnit, def: def, globals: globalsSwitchOf(e)}}, nil
	case (e.Name == "require" || e.Name == "invalidate") && e.Params != "":
		if !isAnalysis(e.Params) {
			return nil, fmt.Errorf("unknown analysis in '%s'", e.Head())
		}
		return nil, nil // The analysis cache needs no steering.
	case e.Name == "verify":
		return []*stage{{
			text: e.Head(), unit: anyUnit, def: &Definition{name: e.Name, observes: true}, body: verifier(),
		}}, nil
	}
	def, params := b.find(e.Head()), ""
	if def == nil && e.Name != "print" {
		def, params = b.find(e.Name), e.Params
	}
	if def == nil {
		return nil, b.unknown(e)
	}
	p := pass.NewParams(params, b.Options)
	built := def.build(p)
	if err := p.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", e.Name, err)
	}
	return []*stage{{text: e.Head(), unit: def.unit, def: def, body: built}}, nil
}

func (b *Builder) find(name string) *Definition {
	for _, defs := range [...][]Definition{b.Extra, builtIn()} {
		if i := slices.IndexFunc(defs, func(d Definition) bool { return d.name == name }); i >= 0 {
			return &defs[i]
		}
	}
	return nil
}

func (b *Builder) unknown(e Element) error {
	if isUnbuiltPass(e.Name) {
		return fmt.Errorf("LLVM's pass '%s' is not implemented in lithe; -print-passes lists those that are", e.Name)
	}
	var names []string
	for _, def := range slices.Concat(b.Extra, builtIn()) {
		names = append(names, def.name)
	}
	name := e.Name
	if name == "print" {
		name = e.Head()
	}
	if nearest, ok := suggest.Nearest(name, names); ok {
		return fmt.Errorf("unknown pass name '%s'; did you mean '%s'?", name, nearest)
	}
	return fmt.Errorf("unknown pass name '%s'; -print-passes lists the passes", name)
}

func (b *Builder) compileNested(e Element) ([]*stage, error) {
	s := &stage{text: e.Head()}
	params := pass.NewParams(e.Params, b.Options)
	switch e.Name {
	case "module":
	case "coro-cond":
		s.onlyIf = coro.InModule
	case "cgscc":
		s.unit = SCCUnit
	case "devirt":
		repeats, err := strconv.ParseUint(e.Params, 10, 16)
		if err != nil {
			return nil, fmt.Errorf("devirt needs a number of repeats, as in devirt<4>, not '%s'", e.Params)
		}
		s.unit, s.repeats, params = SCCUnit, int(repeats)+1, pass.NewParams("", b.Options)
	case "function":
		s.unit, s.deferral = FunctionUnit, deferral{params.Bool("defer-to-caller", false), params.Int("defer-above", 0)}
		params.Choice(0, "eager-inv", "no-rerun") // Both steer LLVM's cache, and change no result.
	case "loop", "loop-mssa":
		s.unit = LoopUnit
	default:
		return nil,
			fmt.Errorf("'%s' takes no nested pipeline; module, cgscc, devirt<N>, function, loop, loop-mssa and "+
				"coro-cond do", e.Name)
	}
	if err := params.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", e.Name, err)
	}
	children, err := b.compileAll(e.Children)
	if err != nil {
		return nil, err
	}
	for _, child := range children {
		if child.unit < s.unit {
			return nil, fmt.Errorf("'%s' runs on a %s, so it cannot stand inside %s(...)", child.text,
				child.unit, e.Name)
		}
	}
	s.children = nestAll(children, s.unit)
	return []*stage{s}, nil
}

// String returns text that parses to the same pipeline, with all nesting and levels spelt out.
func (p *Pipeline) String() string { return stagesText(p.stages) }

func stagesText(stages []*stage) string {
	texts := make([]string, len(stages))
	for i, s := range stages {
		if texts[i] = s.text; s.def == nil {
			texts[i] += "(" + stagesText(s.children) + ")"
		}
	}
	return strings.Join(texts, ",")
}

// contains reports whether the stage is, or holds, a pass that satisfies the test.
func (s *stage) contains(test func(*Definition) bool) bool {
	if s.def != nil {
		return test(s.def)
	}
	return slices.ContainsFunc(s.children, func(child *stage) bool { return child.contains(test) })
}

// observes reports whether the stage holds a printer or a checker.
func (s *stage) observes() bool { return s.contains(func(d *Definition) bool { return d.observes }) }

// skipsOptNone reports whether the stage holds nothing but optimizations, which leave optnone functions alone.
func (s *stage) skipsOptNone() bool {
	return !s.contains(func(d *Definition) bool { return d.observes || d.changesBehaviour })
}

// edits reports whether the stage holds a pass that may change the IR.
func (s *stage) edits() bool { return s.contains(func(d *Definition) bool { return !d.observes }) }
