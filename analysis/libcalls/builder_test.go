package libcalls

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

// makesOwnFunctions lists the files whose new functions are not the library's, each with what they are.
var makesOwnFunctions = map[string]string{
	"optimizer/coro/early.go":                  "the coroutine that does nothing",
	"optimizer/coro/part.go":                   "the parts of a split coroutine",
	"optimizer/tooling/entryexit/entryexit.go": "the hooks that a function's attributes name",
}

// A pass that declared a function by itself would know nothing of the platform, the ABI, funclets or errno.
func TestNoPassDeclaresAFunctionAroundTheBuilder(t *testing.T) {
	declarers := []string{"GetOrDeclare", "NewFunction", "NewFunctionIn"}
	fset, found := token.NewFileSet(), 0
	inspect := func(path string, _ fs.DirEntry, err error) error {
		isSource := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
		if err != nil || !isSource || filepath.Base(filepath.Dir(path)) == "cfgtest" {
			return err
		}
		file, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			name, ok := node.(*ast.SelectorExpr)
			if !ok || !slices.Contains(declarers, name.Sel.Name) {
				continue
			}
			switch source := strings.TrimPrefix(filepath.ToSlash(path), "../../"); {
			case source == "analysis/libcalls/builder.go":
				found++
			case makesOwnFunctions[source] == "":
				t.Errorf("%s: %s: make the call with a libcalls.Request", fset.Position(name.Pos()), name.Sel.Name)
			}
		}
		return nil
	}
	for _, root := range []string{"../../analysis", "../../optimizer"} {
		if err := filepath.WalkDir(root, inspect); err != nil {
			t.Fatal(err)
		}
	}
	if found == 0 {
		t.Error("the search did not even find the builder's own declaration")
	}
}
