// Package utc writes checks in the formats of LLVM's update_*_test_checks.py scripts, so that a test which those
// scripts maintain can be updated with either. The formats are described as LLVM's own tests show them.
//
// Each RUN line's output is read into units: a function, or one kind of global (ir.go, analysis.go, assembly.go,
// mir.go). The old checks are removed (remove.go). Each unit then goes under the first prefix on whose RUN lines it
// is the same (prefixes.go), gets names for its variables (render.go), and is put in its place (place.go).
package utc

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lithe/lithe/testscript/internal/engine"
	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
)

// Run is a RUN line that gets checks.
type Run struct {
	Line       int
	Prefixes   []string
	Command    []string // what Options.Producer returned
	Output     []byte
	SyntaxTree []byte // the output of the SyntaxTreeCommand, if Options.NeedsSyntaxTree
}

// Producer returns the command of a pipeline whose output the format describes, or nil if its checks are left alone.
// The pipeline is what precedes FileCheck.
func (o *Options) Producer(pipeline [][]string) []string {
	if len(pipeline) == 0 {
		return nil
	}
	if first := pipeline[0]; o.Script == Clang {
		if strings.Contains(filepath.Base(first[0]), "clang") {
			return first
		}
		return nil
	}
	last := pipeline[len(pipeline)-1]
	isSubcommand := engine.Names(last[0], "lithe") && len(last) > 1 && last[1] == o.Tool
	if isSubcommand || engine.Names(last[0], o.Tool) {
		return last
	}
	return nil
}

// NeedsSyntaxTree reports whether checks go beside functions whose names only clang can tell.
func (o *Options) NeedsSyntaxTree() bool { return o.Script == Clang && !o.generatedFuncs }

// output is the units of one RUN line.
type output struct {
	order     []string // of the functions
	functions map[string]*unit
	globals   map[globalKind]*unit
}

func newOutput() *output {
	return &output{functions: map[string]*unit{}, globals: map[globalKind]*unit{}}
}

// addFunction keeps the first of several units for one function, since that is where its label matches.
func (out *output) addFunction(name string, u *unit) {
	if out.functions[name] == nil {
		out.order, out.functions[name] = append(out.order, name), u
	}
}

// run is a RUN line while its checks are written.
type run struct {
	Run
	*output
	names map[variable]string // the global variables that its checks have defined so far
	taken map[string]bool     // their names
}

// writer holds the state of one test's update.
type writer struct {
	*Options
	doc      *document.Document
	source   []byte
	runs     []*run
	enabling map[string][]*run // by prefix
	disabled []bool            // by line: after --disable
	old      map[oldKey][]string
	oldPlace map[string]int  // where each function's old checks started
	used     map[string]bool // the prefixes that have a directive
	quoted   map[string]bool // the functions whose names are in quotes
	disputed map[string]bool // the prefixes whose RUN lines have disagreed on a function
	warnings []error
	errors   []error
}

// Rewrite replaces the generated checks in doc, whose text is source. With force it also drops those that a person
// has added. The warnings name what is left without checks.
func (o *Options) Rewrite(doc *document.Document, source []byte, runs []Run, force bool) (warnings []error, err error) {
	w := &writer{
		Options: o, doc: doc, source: source,
		enabling: map[string][]*run{}, old: map[oldKey][]string{}, oldPlace: map[string]int{},
		used: map[string]bool{}, quoted: map[string]bool{}, disputed: map[string]bool{},
	}
	for _, given := range runs {
		r := &run{Run: given, names: map[variable]string{}, taken: map[string]bool{}}
		if r.output, err = w.read(given); err != nil {
			return nil, observe.Errorf(given.Line, "%w", err)
		}
		w.runs = append(w.runs, r)
		for _, prefix := range given.Prefixes {
			w.enabling[prefix] = append(w.enabling[prefix], r)
		}
	}
	if !slices.ContainsFunc(w.runs, func(r *run) bool { return len(r.functions)+len(r.globals) > 0 }) {
		return nil, observe.Errorf(runs[0].Line, "the output has nothing that the format of %s checks", o.Script)
	}
	if err := w.findDisabled(); err != nil {
		return nil, err
	}
	if err := w.removeChecks(force); err != nil {
		return nil, err
	}
	w.place()
	return w.warnings, errors.Join(w.errors...)
}

func (w *writer) read(r Run) (*output, error) {
	switch w.Script {
	case Analysis:
		return w.readAnalysis(irtext.Lines(r.Output)), nil
	case MIR:
		return readMIR(irtext.Lines(r.Output), w.doc), nil
	case Opt, Clang:
		if printed := irtext.Split(r.Output); printed.Language == irtext.IR && printed.IsModule {
			return w.readIR(printed), nil
		} else if w.Script == Opt {
			return newOutput(), nil
		}
	}
	arch, err := w.architectureOf(r.Command, w.source)
	return w.readAssembly(irtext.Lines(r.Output), arch), err
}
