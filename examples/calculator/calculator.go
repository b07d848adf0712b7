// Package calculator is a small compiler from arithmetic to a stack machine. It shows how a project that has nothing
// to do with LLVM tests its own tool with RUN and CHECK lines.
package calculator

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"github.com/lithe/lithe/testscript/tool"
)

// Main compiles the expression in the file that is its one argument. Comments are Go's.
func Main(_ context.Context, call *tool.Call) int {
	code, err := compileFile(call)
	if err == nil {
		_, err = fmt.Fprintln(call.Stdout, strings.Join(code, "\n"))
	}
	if err != nil {
		_, _ = fmt.Fprintln(call.Stderr, err)
		return 1
	}
	return 0
}

func compileFile(call *tool.Call) ([]string, error) {
	if len(call.Args) != 1 {
		return nil, fmt.Errorf("usage: %s FILE", call.Name)
	}
	source, err := call.ReadFile(call.Args[0])
	if err != nil {
		return nil, err
	}
	files := token.NewFileSet()
	expression, err := parser.ParseExprFrom(files, call.Args[0], source, 0)
	if err != nil {
		return nil, err
	}
	return compile(files, expression, nil)
}

// compile appends the instructions of an expression to code.
func compile(files *token.FileSet, expression ast.Expr, code []string) ([]string, error) {
	switch e := ast.Unparen(expression).(type) {
	case *ast.BasicLit:
		return append(code, "push "+e.Value), nil
	case *ast.BinaryExpr:
		code, err := compile(files, e.X, code)
		if err != nil {
			return nil, err
		}
		code, err = compile(files, e.Y, code)
		return append(code, "apply "+e.Op.String()), err
	}
	return nil, fmt.Errorf("%s: error: expected a number", files.Position(expression.Pos()))
}
