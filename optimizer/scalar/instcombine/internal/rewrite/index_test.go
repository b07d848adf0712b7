package rewrite

import (
	"path/filepath"
	"testing"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

// matchesAlone reports whether the pattern of r matches in. It leaves out the conditions and the results.
func matchesAlone(r *Rule, in *ir.Instr) (matched bool) {
	reached := ofTerms(func(*Machine, arguments) term { matched = true; return boolTerm(false) })
	probe := Rule{pattern: r.pattern, marked: r.marked, names: r.names}
	probe.parsedBody.Store(&body{shared: []*node{{kind: nodeWord, word: reached}}})
	var m Machine
	m.focus(in)
	m.try(&probe)
	return matched
}

func TestTheIndexLetsEveryMatchThrough(t *testing.T) {
	const instancesPerRule = 20
	files, _ := filepath.Glob("../../rules/*.rules")
	m, err := asm.Parse("empty.ll", nil, asm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, matches := m.Context(), 0
	for _, file := range files {
		for _, r := range Parse(file, read(t, file)) {
			book := NewBook(r)
			for seed := range uint64(instancesPerRule) {
				f := m.NewFunction("", ctx.Func(ctx.Void(), nil, false))
				root, _ := r.Instance(f, seed, Variant{Holes: true})
				if root != nil && seed%2 == 0 && (root.IsCommutative() || root.Op().IsCompare()) {
					root.SwapOperands()
				}
				if root != nil && matchesAlone(r, root) {
					var o outline
					o.describe(root, ctx.Bool())
					if matches++; book.byOp[root.Op()][0].candidates(&o) == 0 {
						t.Fatalf("the index hides %s from:\n%s", r, asm.NewPrinter(m).Function(f))
					}
				}
				m.EraseGlobals(f)
			}
		}
	}
	if matches == 0 {
		t.Error("no instance matched its pattern")
	}
}
