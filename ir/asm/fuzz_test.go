package asm_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir/asm"
)

// reprint reads and verifies a module, and returns its text.
func reprint(src string) (string, error) {
	m, err := asm.Parse("test.ll", []byte(src), asm.Options{Verify: true})
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = asm.Print(&text, m)
	return text.String(), err
}

// durable drops what LLVM's text does not keep: the order of use lists, which shows in "; preds",
// an empty source file name, and empty lines of assembly.
func durable(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(line, "; preds = ")
		if !strings.HasPrefix(code, "source_filename") && code != "module asm \"\"\n" && code != "\n" {
			kept.WriteString(code)
		}
	}
	return kept.String()
}

func FuzzRoundTrip(f *testing.F) {
	seeds, err := filepath.Glob(filepath.Join("..", "..", "tests", "IR", "*.ll"))
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range seeds {
		src, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(src))
	}
	f.Fuzz(func(t *testing.T, src string) {
		first, err := reprint(src)
		if err != nil {
			if located := new(asm.Error); !errors.As(err, &located) || located.Line < 1 || located.Column < 1 {
				t.Fatalf("the error has no position: %v", err)
			}
			return
		}
		second, err := reprint(first)
		if err != nil {
			t.Fatalf("the printed module is refused: %v\n%s", err, first)
		}
		if durable(first) != durable(second) {
			t.Fatalf("printed\n%s\nand then\n%s", first, second)
		}
	})
}
