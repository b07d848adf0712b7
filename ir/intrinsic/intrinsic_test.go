package intrinsic

import "testing"

func TestEveryRowIsFoundAndDecodes(t *testing.T) {
	for id := None + 1; int(id) < len(rows); id++ {
		if got := Lookup(id.String()); got != id {
			t.Errorf("Lookup(%s) = %s", id, got)
		}
		if sig := id.Signature(); (sig.Overloads > 0) != id.IsOverloaded() {
			t.Errorf("%s has %d overloaded types", id, sig.Overloads)
		}
	}
}

func TestLookupTakesTheLongestName(t *testing.T) {
	for name, want := range map[string]ID{
		"llvm.memcpy.p0.p0.i64":        Memcpy,
		"llvm.memcpy.inline.p0.p0.i64": MemcpyInline,
		"llvm.amdgcn.ballot.i64":       AMDGCNBallot,
		"llvm.assume.i1":               None,
		"llvm.ctpopx":                  None,
		"llvm.x86.rdtsc":               None,
		"llvm.":                        None,
		"llvm..":                       None,
		"memcpy":                       None,
	} {
		if got := Lookup(name); got != want {
			t.Errorf("Lookup(%q) = %q, want %q", name, got, want)
		}
	}
}
