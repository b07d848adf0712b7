package edit_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// setters can carry a promise from one instruction to another, or keep one past an edit. Those that only drop
// promises are always right, and AddFlags and AddAttrs are for what a pass has proved.
var setters = []string{"SetFlags", "SetAttrs", "SetMetadata", "CopyMetadata"}

// bypasses returns the calls of setters in a Go file. source is nil if the file is to be read.
func bypasses(t *testing.T, path string, source any) (places []string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall {
			continue
		}
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && slices.Contains(setters, method.Sel.Name) {
			if last, ok := call.Args[len(call.Args)-1].(*ast.Ident); !ok || last.Name != "nil" {
				places = append(places, files.Position(call.Pos()).String()+": "+method.Sel.Name)
			}
		}
	}
	return places
}

func TestNoPassGoesAroundTheTable(t *testing.T) {
	const sample = "package p; func f() { a.SetFlags(b.Flags()); a.SetMetadata(k, nil); a.CopyMetadata(b) }"
	if found := bypasses(t, "sample.go", sample); len(found) != 2 {
		t.Fatalf("the search finds %q in the sample", found)
	}
	// Package edit has the table, and the passes of package faulty are wrong on purpose.
	exempt := []string{"edit", "faulty"}
	for _, root := range []string{"..", "../../target"} {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && slices.Contains(exempt, entry.Name()):
				return fs.SkipDir
			case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
				for _, place := range bypasses(t, path, nil) {
					t.Errorf("%s: say what has happened to the instruction instead; see go doc ./optimizer/edit", place)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
