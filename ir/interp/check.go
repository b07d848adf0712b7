package interp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

// Verdict is what testing says about one function. It is no proof.
type Verdict struct {
	Function string
	// Inputs counts those on which the new function did what the old one allows. If it is 0, nothing was checked.
	Inputs int
	// Reason is the commonest reason why an input could not be used, if any could not.
	Reason string
	// Difference is nil unless the new function is wrong.
	Difference *Difference
}

// Difference is an input on which the new function does something that the old one cannot.
type Difference struct {
	// Input is the call, followed by what it finds in memory and what unknown functions return.
	Input         []string
	Before, After string
	// Instr is where the new function shows the difference, or nil.
	Instr *ir.Instr
}

// String returns the input and both outcomes, on indented lines.
func (d *Difference) String() string {
	input := strings.Join(d.Input, "\n          ")
	text := fmt.Sprintf("  input:  %s\n  before: %s\n  after:  %s", input, d.Before, d.After)
	if d.Instr != nil {
		text += "\n  at:     " + strings.TrimSpace(asm.NewPrinter(d.Instr.Func().Module()).Instr(d.Instr))
	}
	return text
}

// Checker tests each state of a module against the one before. It belongs to one goroutine,
// and nothing may edit the module during a call.
type Checker struct {
	module *ir.Module
	last   *snapshot
}

// NewChecker remembers the present state of a valid module.
func NewChecker(m *ir.Module) *Checker { return &Checker{m, takeSnapshot(m, nil)} }

// Function tests f, if it was edited, and remembers it. It is for an edit of f alone.
func (c *Checker) Function(ctx context.Context, f *ir.Function) (verdict Verdict, edited bool) {
	if c.last.isCurrent(f) {
		return verdict, false
	}
	now := *c.last
	now.changed = now.capture(f)
	both := versions{before: c.last, after: &now, old: c.last.function(f), now: now.changed, sameVariables: true}
	verdict = both.test(ctx)
	c.last.functions[f] = now.changed
	return verdict, true
}

// Functions tests the edited functions that have kept their type, and remembers the module.
// An internal function that was edited together with a caller is tested only through that caller,
// as its arguments may have a new meaning. Other edits must assume nothing about a function's callers.
func (c *Checker) Functions(ctx context.Context) (verdicts []Verdict) {
	before := c.last
	c.last = takeSnapshot(c.module, before)
	isUnchanged := func(f *ir.Function) bool { return before.known(f) == c.last.function(f) }
	edited := slices.DeleteFunc(slices.Clone(c.last.defined), isUnchanged)
	for _, f := range edited {
		old, now := before.known(f), c.last.function(f)
		calls := func(caller *ir.Function) bool {
			return caller != f && slices.Contains(c.last.function(caller).body.constants, ir.Constant(f))
		}
		isComparable := old != nil && old.body != nil && old.signature == now.signature
		if isComparable && (!now.local || !slices.ContainsFunc(edited, calls)) {
			both := versions{before: before, after: c.last, old: old, now: now, sameVariables: true}
			verdicts = append(verdicts, both.test(ctx))
		}
	}
	return verdicts
}

// Module tests the functions that other modules can call and that an edit can affect, and remembers the module.
func (c *Checker) Module(ctx context.Context) []Verdict {
	before := c.last
	c.last = takeSnapshot(c.module, before)
	return compareExported(ctx, before, c.last)
}

// Compare tests each function that two valid modules both export.
func Compare(ctx context.Context, before, after *ir.Module) []Verdict {
	return compareExported(ctx, takeSnapshot(before, nil), takeSnapshot(after, nil))
}

// CompareFunctions tests one function against another, which may be in the same module.
func CompareFunctions(ctx context.Context, before, after *ir.Function) Verdict {
	return versionsOf(before, after).testFromOutside(ctx)
}

// Replay runs two functions on the given arguments, and returns the difference if it can see one.
func Replay(ctx context.Context, before, after *ir.Function, args []ir.Constant) *Difference {
	v := versionsOf(before, after)
	v.given = args
	return v.testFromOutside(ctx).Difference
}

func versionsOf(before, after *ir.Function) versions {
	v := versions{before: takeSnapshot(before.Module(), nil)}
	if v.after = v.before; after.Module() != before.Module() {
		v.after = takeSnapshot(after.Module(), nil)
	}
	v.old, v.now = v.before.function(before), v.after.function(after)
	return v
}

func compareExported(ctx context.Context, before, after *snapshot) (verdicts []Verdict) {
	byName := map[string]*function{}
	for _, f := range after.defined {
		byName[f.Name()] = after.function(f)
	}
	for _, f := range before.defined {
		old := before.function(f)
		v := versions{before: before, after: after, old: old, now: byName[old.name]}
		if isExported := !old.local && old.name != ""; isExported && v.now != nil && !v.isUnaffected() {
			verdicts = append(verdicts, v.testFromOutside(ctx))
		}
	}
	return verdicts
}

// testFromOutside tests a function as the first thing that a program calls.
func (v versions) testFromOutside(ctx context.Context) Verdict {
	switch {
	case asm.TypeString(v.old.signature) != asm.TypeString(v.now.signature):
		return Verdict{Function: v.old.name, Reason: "its type has changed"}
	case v.before.layout.String() != v.after.layout.String():
		return Verdict{Function: v.old.name, Reason: "the data layout has changed"}
	case v.before.hasConstructors() && v.reachesLocalVariable():
		return Verdict{Function: v.old.name, Reason: "constructors run before it"}
	}
	return v.test(ctx)
}

func (s *snapshot) hasConstructors() bool {
	for _, v := range s.variables {
		if v.name == "llvm.global_ctors" {
			return true
		}
	}
	return false
}

// reach returns the constants that fn mentions, directly or through other globals.
func (s *snapshot) reach(fn *function) []ir.Constant {
	found, seen := []ir.Constant{fn.origin}, map[ir.Constant]bool{fn.origin: true}
	for i := 0; i < len(found); i++ {
		parts := ir.Parts(found[i])
		switch c := found[i].(type) {
		case *ir.Function:
			if body := s.function(c).body; body != nil {
				parts = body.constants
			}
		case *ir.Variable:
			parts = []ir.Constant{s.variable(c).init}
		case *ir.Alias:
			parts = []ir.Constant{s.aliasee(c)}
		}
		for _, part := range parts {
			if part != nil && !seen[part] {
				found, seen[part] = append(found, part), true
			}
		}
	}
	return found
}

// isUnaffected reports whether the function and all that it mentions are the very same in both states.
func (v versions) isUnaffected() bool {
	return v.old == v.now && !slices.ContainsFunc(v.before.reach(v.old), func(c ir.Constant) bool {
		switch c := c.(type) {
		case *ir.Function:
			return v.before.function(c) != v.after.known(c)
		case *ir.Variable:
			return v.after.variables[c] == nil || *v.before.variable(c) != *v.after.variable(c)
		}
		return false
	})
}

func (v versions) reachesLocalVariable() bool {
	return slices.ContainsFunc(v.before.reach(v.old), func(c ir.Constant) bool {
		variable, ok := c.(*ir.Variable)
		return ok && v.before.variable(variable).local && !v.before.variable(variable).readOnly
	})
}
