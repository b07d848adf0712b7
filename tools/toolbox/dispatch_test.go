package toolbox_test

import (
	"strings"
	"testing"

	"github.com/lithe/lithe/testscript/tool"
	"github.com/lithe/lithe/tools/toolbox"
)

func TestTheNameOrTheFirstArgumentPicksTheTool(t *testing.T) {
	for _, c := range []struct {
		command string
		status  int
		says    string
	}{
		{"lithe", 2, "Usage: lithe COMMAND"},
		{"lithe --help", 0, "Shrink a failing module"},
		{"lithe --version", 0, "lithe"},
		{"lithe help opt", 0, "-print-pipeline-passes"},
		{"lithe FileCheck --help", 0, "check-prefix"},
		{"opt-22 --help", 0, "-print-pipeline-passes"},
		{"optimal --help", 0, "Usage: lithe COMMAND"},
		{"lithe redcue", 2, "did you mean 'reduce'?"},
		{"lithe zzzzzzzz", 2, "see 'lithe --help'"},
	} {
		var output strings.Builder
		words := strings.Fields(c.command)
		selected, call := toolbox.Select(&tool.Call{Name: words[0], Args: words[1:], Stdout: &output, Stderr: &output})
		if status := selected.Run(t.Context(), call); status != c.status || !strings.Contains(output.String(), c.says) {
			t.Errorf("%s: want status %d and %q, got %d and:\n%s", c.command, c.status, c.says, status, &output)
		}
	}
}
