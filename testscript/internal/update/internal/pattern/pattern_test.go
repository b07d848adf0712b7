package pattern

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/internal/script"
)

func TestEscapedTextMatchesItselfAndHoldsNoKeyword(t *testing.T) {
	pieces := []string{"[", "]", "{", "}", "a", ":", `\`, "#", ".", "RUN:", "XFAIL:", "END."}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text strings.Builder
		for range 1 + random.IntN(7) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		source := []byte("CHECK: " + Escape(text.String()) + "\nRUN: true\n")
		checks, err := filecheck.Compile("checks", source, filecheck.Options{MatchFullLines: true})
		if err != nil {
			t.Fatalf("%q: %v", text.String(), err)
		}
		if result, err := checks.Match(t.Context(), "input", []byte(text.String())); err != nil || !result.Passed() {
			t.Fatalf("%q does not match %q", source, text.String())
		}
		if parsed, err := script.Parse(source); err != nil || len(parsed) != 1 {
			t.Fatalf("the runner reads %q as %v (%v)", source, parsed, err)
		}
	}
}
