package utc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/lithe/lithe/testscript/internal/shell"
)

// SyntaxTreeCommand returns the command that makes clang print, as JSON, the syntax tree of what another compiles.
// Only clang knows which definition in the source a mangled name belongs to.
func SyntaxTreeCommand(command []shell.Word) (words []shell.Word) {
	actions := []string{"-emit-llvm", "-emit-llvm-bc", "-emit-llvm-only", "-emit-obj", "-S", "-c"}
	for i := 0; i < len(command); i++ {
		if command[i].Text == "-o" {
			i++
		} else if !slices.Contains(actions, command[i].Text) {
			words = append(words, command[i])
		}
	}
	if isDriver := !slices.Contains(words, shell.Word{Text: "-cc1"}); isDriver {
		words = append(words, shell.Word{Text: "-fsyntax-only"}, shell.Word{Text: "-Xclang"})
	}
	return append(words, shell.Word{Text: "-ast-dump=json"})
}

// syntaxNode is what matters of a node of clang's syntax tree.
type syntaxNode struct {
	Kind        string       `json:"kind"`
	Location    location     `json:"loc"`
	MangledName string       `json:"mangledName"`
	IsImplicit  bool         `json:"isImplicit"`
	Inner       []syntaxNode `json:"inner"`
}

type location struct {
	Offset       *int      `json:"offset"` // The line is left out where it repeats, but the offset never is.
	IncludedFrom *struct{} `json:"includedFrom"`
	Expansion    *location `json:"expansionLoc"` // set inside a macro
}

// definition is a function with a body in the test's source.
type definition struct {
	name   string // mangled
	offset int    // of its name
}

// definitions reads the output of a SyntaxTreeCommand.
func definitions(tree []byte) ([]definition, error) {
	var root syntaxNode
	if err := json.NewDecoder(bytes.NewReader(tree)).Decode(&root); err != nil {
		return nil, fmt.Errorf("cannot read clang's syntax tree: %w", err)
	}
	return root.appendDefinitions(nil), nil
}

func (n syntaxNode) appendDefinitions(found []definition) []definition {
	hasBody := slices.ContainsFunc(n.Inner, func(inner syntaxNode) bool {
		return inner.Kind == "CompoundStmt" || inner.Kind == "CXXTryStmt"
	})
	if !hasBody {
		for _, inner := range n.Inner {
			found = inner.appendDefinitions(found)
		}
		return found
	}
	at := n.Location
	if at.Expansion != nil {
		at = *at.Expansion
	}
	if inTest := at.Offset != nil && at.IncludedFrom == nil; inTest && !n.IsImplicit && n.MangledName != "" {
		found = append(found, definition{n.MangledName, *at.Offset})
	}
	return found
}
