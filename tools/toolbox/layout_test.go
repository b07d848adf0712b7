package toolbox

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const modulePath = "github.com/lithe/lithe/"

// mayImport lists what each part of the project may import besides itself. docs/architecture.md shows the same.
var mayImport = map[string][]string{
	"internal":        {},
	"testscript/tool": {},
	"ir":              {"internal"},
	"target":          {"internal", "ir"},
	"analysis":        {"internal", "ir", "target"},
	"optimizer":       {"internal", "ir", "target", "analysis", "testscript/tool"},
	"target/amdgpu":   {"internal", "ir", "target", "analysis", "optimizer"},
	"filecheck":       {"internal", "testscript/tool"},
	"testscript":      {"internal", "testscript/tool", "filecheck"},
	"tools": {
		"internal", "ir", "target", "analysis", "optimizer", "target/amdgpu", "filecheck", "testscript",
		"testscript/tool",
	},
	"cmd": {"internal", "tools", "testscript", "testscript/tool"},
}

// partOf returns the longest key of mayImport that a path starts with.
func partOf(path string) (part string) {
	for candidate := range mayImport {
		if strings.HasPrefix(path+"/", candidate+"/") && len(candidate) > len(part) {
			part = candidate
		}
	}
	return part
}

// Tests are exempt: one may need a higher part in order to exercise a lower one.
func TestImportsPointOneWay(t *testing.T) {
	checked := 0
	err := fs.WalkDir(os.DirFS("../.."), ".", func(path string, _ fs.DirEntry, err error) error {
		isProduct := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go")
		if err != nil || !isProduct || strings.HasPrefix(path, "examples/") || strings.HasPrefix(path, "bin/") {
			return err
		}
		from := partOf(path)
		if from == "" {
			t.Errorf("%s is in no part of the layout", path)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if own, isOurs := strings.CutPrefix(imported, modulePath); isOurs {
				checked++
				if to := partOf(own); to != from && !slices.Contains(mayImport[from], to) {
					t.Errorf("%s imports %s, but %s may not import %s", path, own, from, to)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("%d imports were checked: %v", checked, err)
	}
}

// Package net brings cgo, and with it dynamic linking, which adds a third to the time that every tool takes to start.
// Later versions of the progress bar import it.
func TestTheProgramNeedsNoCgo(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", modulePath+"cmd/lithe")
	list.Env = append(os.Environ(), "CGO_ENABLED=1")
	packages, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	if slices.Contains(strings.Fields(string(packages)), "runtime/cgo") {
		t.Error("lithe depends on runtime/cgo; `go mod why net` may say how")
	}
}
