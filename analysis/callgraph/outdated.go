package callgraph

import (
	"slices"

	"github.com/lithe/lithe/ir"
)

// UpdateIfEdited reads f again if it has been edited.
func (r *References) UpdateIfEdited(f *ir.Function) {
	if r.node(f).readAt != f.Edits() {
		r.Update(f)
	}
}

// UpdateAround reads those functions again that have been edited, among f and the functions that mention it.
func (r *References) UpdateAround(f *ir.Function) {
	var edited []*node
	consider := func(n *node) {
		if code, ok := n.global.(*ir.Function); ok && n.readAt != code.Edits() {
			edited = append(edited, n)
		}
	}
	own := r.node(f)
	consider(own)
	for referrer := range own.referrers {
		consider(referrer)
	}
	slices.SortFunc(edited, func(a, b *node) int { return a.position - b.position })
	for _, n := range edited {
		r.Update(n.global)
	}
}

// Outdated returns a function that has been edited to mention other globals since the index read it, or nil.
func (r *References) Outdated() *ir.Function {
	for _, f := range r.module.Functions() {
		n := r.nodes[f.Sym()]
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
