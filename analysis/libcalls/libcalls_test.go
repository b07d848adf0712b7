package libcalls

import (
	"testing"

	"github.com/lithe/lithe/ir"
)

func TestEveryFunctionIsFoundByNameAndSignature(t *testing.T) {
	m := ir.NewModule("")
	for fn := None + 1; fn < numFuncs; fn++ {
		if got := Lookup(fn.String()); got != fn {
			t.Errorf("Lookup(%q) = %q", fn, got)
		}
		if signature := fn.signature(m, nil); signature != nil && !fn.accepts(m, signature) {
			t.Errorf("%s rejects its own signature", fn)
		}
	}
	if Strlen.accepts(m, Strcmp.signature(m, nil)) || Puts.accepts(m, Printf.signature(m, nil)) {
		t.Error("a wrong signature was accepted")
	}
}
