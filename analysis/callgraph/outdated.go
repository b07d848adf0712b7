package callgraph

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// Outdated returns a function that has been edited to mention other globals since the index read it, or nil.
func (r *References) Outdated() *ir.Function {
	for _, f := range r.module.Functions() {
		n := r.nodes[f]
		if n == nil || n.readAt == f.Edits() {
			continue
		}
		var now []ir.Global
		Visit(f, func(target ir.Global, _ *ir.Use) { now = append(now, target) })
		if !slices.EqualFunc(now, n.mentions, func(g ir.Global, m mention) bool { return g == m.target.global }) {
			return f
		}
	}
	return nil
}
