//go:build unix

package script

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/testscript/internal/shell"
)

// lastCommand returns the expansion of the last RUN line, or the error.
func lastCommand(source string, c Context) string {
	parsed, err := Parse([]byte(source))
	if err == nil {
		_, err = parsed.Conditions(nil)
	}
	if err != nil {
		return err.Error()
	}
	commands, err := parsed.Commands(c)
	if err != nil {
		return err.Error()
	}
	return shell.Reveal(commands[len(commands)-1].Expanded)
}

func TestExpansion(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil || os.Symlink(".", filepath.Join(dir, "link")) != nil {
		t.Fatal("cannot make a link", err)
	}
	c := Context{
		Source:         "/src/a@b.ll",
		Temp:           func() (string, error) { return dir + "/link/t", nil },
		RecursionLimit: 3,
		Substitutions: []Substitution{
			Literal("%inner", "deep"), Literal("%outer", "%inner"), Literal("%grow", "x%grow"),
			Python(`%sh(\d)`, `$\1\t`), Python("%bad(", ""),
		},
	}
	for source, want := range map[string]string{
		"RUN: %/s %:s %basename_t %{t:stem} %":       "/src/a@b.ll src/a@b.ll a@b.ll a@b.ll %",
		"RUN: %{/s:regex_replacement} %{x:real}":     `/src/a\@b.ll %{x:real}`,
		"RUN: %{fs-src-root}%{fs-tmp-root}%{fs-sep}": "///",
		"RUN: %/et %{/t:real}":                       dir + "/link/t " + dir + "/t",
		"RUN: %outer %sh1.":                          "deep $1\t.",
		"RUN: %grow":                                 "still change the command after 3 passes",
		"RUN: %bad":                                  "substitution '%bad('",
		"RUN: %if a %{ b":                            "'%}'",
		"RUN: %if a":                                 "'%{'",
		"RUN: %if a & %{ b %}":                       "in expression",
		"DEFINE: %{a}\nRUN: x":                       "expected '%{name} = value'",
		"DEFINE: %{1} = b\nRUN: x":                   "malformed name",
		"ALLOW_RETRIES: x\nRUN: x":                   "ALLOW_RETRIES",
	} {
		if got := lastCommand(source, c); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}
