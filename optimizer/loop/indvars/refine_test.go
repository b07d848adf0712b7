package indvars_test

import (
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/lithe/lithe/internal/randomloops"
	"github.com/lithe/lithe/optimizer/opt"
	"github.com/lithe/lithe/testscript/tool"
)

var (
	nests     = flag.Uint64("nests", 150, "the number of random loop nests to optimize")
	firstNest = flag.Uint64("first-nest", 0, "the seed of the first nest")
)

func TestRandomNestsKeepTheirMeaning(t *testing.T) {
	for seed := *firstNest; seed < *firstNest+*nests; seed++ {
		text := randomloops.Module(seed, randomloops.Options{Counted: seed%5 == 0, Effects: seed%2 == 0})
		var messages strings.Builder
		call := &tool.Call{
			Args:  []string{"-passes=loop(indvars,loop-deletion)", "-verify-each", "-check-semantics", "-disable-output"},
			Stdin: strings.NewReader(text), Stdout: io.Discard, Stderr: &messages,
		}
		if opt.New()(t.Context(), call) != 0 {
			t.Fatalf("seed %d: %s\n%s", seed, &messages, text)
		}
	}
}
