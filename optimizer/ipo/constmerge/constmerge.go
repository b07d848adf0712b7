// Package constmerge lets constant variables with the same contents share one address, where nobody could tell.
//
//	@a = private unnamed_addr constant [3 x i8] c"hi\00"
//	@b = private unnamed_addr constant [3 x i8] c"hi\00"     =>     @b is @a
//
// LangRef allows it under "Global Variables": a constant marked unnamed_addr can be merged with another that has the
// same initializer, even with one whose address is significant. The address of the result is then significant.
// Only a local variable is replaced, since no other module can name it.
package constmerge

import (
	"cmp"
	"slices"

	"github.com/lithe/lithe/analysis/callgraph"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/edit"
	"github.com/lithe/lithe/optimizer/pass"
)

// New returns the constmerge pass.
func New(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		for merge(m) { // Tables that point at each other may become equal only afterwards.
			run.Poll()
		}
	}
}

// isMergeable reports whether v is nothing more than its contents, so that it may replace another or be replaced.
func isMergeable(v *ir.Variable) bool {
	p := v.Props()
	for _, a := range v.Attachments() {
		if a.Kind != ir.MDDbg {
			return false // It would speak of the other variable too.
		}
	}
	// The linker may put other contents in the place of a weak definition.
	hasFinalContents := v.IsConstant() && v.DefinitiveInit() != nil && v.HasExactDefinition()
	// Each thread has its own copy of a thread-local variable, and a sanitizer's keywords are about one variable.
	isOrdinaryMemory := v.Type().AddrSpace() == 0 && p.TLS == ir.NotThreadLocal && p.Sanitizers == 0
	return hasFinalContents && isOrdinaryMemory && !asksForPlace(v)
}

// asksForPlace reports whether v says where in the program it must lie. An attribute may: "rodata-section" names
// a section.
func asksForPlace(v *ir.Variable) bool {
	p := v.Props()
	return p.Section != "" || p.Partition != "" || p.Comdat != nil || p.CodeModel != "" || len(v.Attrs().All()) > 0
}

// merge is hash-consing, from the variables that point at no others upwards. It reports whether it has merged any.
func merge(m *ir.Module) bool {
	pinned := edit.Pinned(m) // by llvm.used and llvm.compiler.used
	mustStay := func(v *ir.Variable) bool { return !isMergeable(v) || pinned[v] }
	candidates := slices.DeleteFunc(slices.Clone(m.Variables()), mustStay)
	replacements := map[ir.Global]ir.Constant{}
	var merged []ir.Global
	for _, level := range byHeight(candidates) {
		contents := make([]ir.Constant, len(level))
		canonical := make(map[ir.Constant]*ir.Variable, len(level))
		for i, v := range level {
			contents[i] = substitute(v.Init(), replacements)
			// Prefer to keep one that other modules can name: it must stay in any case.
			if first := canonical[contents[i]]; first == nil || first.Linkage().IsLocal() && !v.Linkage().IsLocal() {
				canonical[contents[i]] = v
			}
		}
		for i, v := range level {
			if kept := canonical[contents[i]]; kept != v && v.Linkage().IsLocal() && absorb(kept, v) {
				replacements[v], merged = kept, append(merged, v)
			}
		}
	}
	if merged != nil {
		m.ReplaceGlobals(replacements)
		m.EraseGlobals(merged...)
	}
	return merged != nil
}

// byHeight groups variables by the longest chain of others that their contents lead through. Two that can become
// equal are then in one group, unless they are part of a cycle.
func byHeight(variables []*ir.Variable) (levels [][]*ir.Variable) {
	const unvisited = -1
	heights := make(map[ir.Global]int, len(variables))
	for _, v := range variables {
		heights[v] = unvisited
	}
	var heightOf func(v ir.Global) int
	heightOf = func(v ir.Global) int {
		if heights[v] == unvisited {
			height := 0
			heights[v] = height // A cycle that leads back to v ends here.
			callgraph.Visit(v, func(target ir.Global, _ *ir.Use) {
				if _, listed := heights[target]; listed {
					height = max(height, heightOf(target)+1)
				}
			})
			heights[v] = height
		}
		return heights[v]
	}
	for _, v := range variables {
		height := heightOf(v)
		for len(levels) <= height {
			levels = append(levels, nil)
		}
		levels[height] = append(levels[height], v)
	}
	return levels
}

// substitute returns c as it will be once the replacements are made. Constants are uniqued, so == compares results.
func substitute(c ir.Constant, replacements map[ir.Global]ir.Constant) ir.Constant {
	switch c := c.(type) {
	case ir.Global:
		return cmp.Or[ir.Constant](replacements[c], c)
	case *ir.ConstExpr, *ir.ConstAggregate:
		if !ir.IsSymbolic(c) {
			break
		}
		parts := slices.Clone(ir.Parts(c))
		for i, part := range parts {
			parts[i] = substitute(part, replacements)
		}
		if !slices.Equal(parts, ir.Parts(c)) {
			return ir.WithParts(c, parts)
		}
	}
	return c
}

// absorb prepares kept to stand for v too, and reports whether it can: at most one of the two may have an address
// that matters. Kept takes the weaker unnamed_addr, the larger alignment, and the debug information of both.
func absorb(kept, v *ir.Variable) bool {
	own, other := kept.Props(), v.Props()
	if own.UnnamedAddr != ir.GlobalUnnamedAddr && other.UnnamedAddr != ir.GlobalUnnamedAddr {
		return false
	}
	own.UnnamedAddr = min(own.UnnamedAddr, other.UnnamedAddr) // The more an address matters, the smaller this is.
	if own.Align != other.Align {
		unstated := kept.Layout().PreferredAlign(kept.ValueType())
		own.Align = max(cmp.Or(own.Align, unstated), cmp.Or(other.Align, unstated))
	}
	kept.SetProps(own)
	for _, a := range v.Attachments() {
		kept.AddMetadata(a.Kind, a.Node)
	}
	return true
}
