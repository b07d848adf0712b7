package cmdline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"args": "\ufeff-o 'a b'\r\n-S", "loop": "@loop"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"x --S -o=y z":     `0 true "y" [] [x z]`,
		"-S -S=false -o -": `0 false "-" [] []`,
		"-DA=1 -D B=2":     `0 false "" [A=1 B=2] []`,
		"-- -S":            `0 false "" [] [-S]`,
		"@args @main":      `0 true "a b" [] [@main]`,
		"@loop":            "t: recursive expansion of: 'loop'\n1",
		"-o":               "requires a value!\n1",
		"-S=maybe":         "Try 0 or 1\n1",
		"--outptu=x":       "Did you mean '--output'?\n1",
		"-h":               "EXAMPLES:\n  t -S\n0",
	} {
		var out strings.Builder
		var text bool
		var output string
		var defines []string
		s := Set{Examples: []string{"t -S"}}
		s.Bool(&text, "S", "")
		s.String(&output, "o", "file", "").Alias("output")
		s.List(&defines, "D", "definition", "").Prefix()
		read := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) }
		rest, status, _ := s.Parse("t", Split(line), read, &out, &out)
		if got := fmt.Sprintf("%s%d %v %q %v %v", &out, status, text, output, defines,
			rest); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
