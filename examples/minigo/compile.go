package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// compiler keeps every variable in memory, as simple front ends do, and leaves the rest to the optimizer.
type compiler struct {
	files     *token.FileSet
	functions map[string]*ir.Func
	variables map[string]value.Value
	block     *ir.Block
	err       error
}

func compile(name string, src []byte) (*ir.Module, error) {
	c := &compiler{files: token.NewFileSet(), functions: map[string]*ir.Func{}}
	file, err := parser.ParseFile(c.files, name, src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	m := ir.NewModule()
	var definitions []*ast.FuncDecl
	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || f.Body == nil {
			c.reject(decl, "only functions can be defined")
			continue
		}
		var params []*ir.Param
		for _, field := range f.Type.Params.List {
			for _, name := range field.Names {
				params = append(params, ir.NewParam(name.Name, types.I64))
			}
		}
		c.functions[f.Name.Name] = m.NewFunc(f.Name.Name, types.I64, params...)
		definitions = append(definitions, f)
	}
	for _, f := range definitions {
		c.function(c.functions[f.Name.Name], f.Body)
	}
	return m, c.err
}

// reject keeps the first error and returns a value with which compilation can go on.
func (c *compiler) reject(at ast.Node, message string) value.Value {
	if c.err == nil {
		c.err = fmt.Errorf("%s: error: %s", c.files.Position(at.Pos()), message)
	}
	return number(0)
}

func number(n int64) value.Value { return constant.NewInt(types.I64, n) }

func (c *compiler) newBlock() *ir.Block { return c.block.Parent.NewBlock("") }

func (c *compiler) function(f *ir.Func, body *ast.BlockStmt) {
	c.block, c.variables = f.NewBlock(""), map[string]value.Value{}
	for _, param := range f.Params {
		c.assign(param.Name(), param)
	}
	c.statement(body)
	c.block.NewRet(number(0))
}

func (c *compiler) assign(name string, v value.Value) {
	if c.variables[name] == nil {
		c.variables[name] = c.block.Parent.Blocks[0].NewAlloca(types.I64)
	}
	c.block.NewStore(v, c.variables[name])
}

func (c *compiler) statement(s ast.Stmt) {
	switch s := s.(type) {
	case nil:
	case *ast.BlockStmt:
		for _, inner := range s.List {
			c.statement(inner)
		}
	case *ast.AssignStmt:
		setsOne := len(s.Lhs) == 1 && (s.Tok == token.ASSIGN || s.Tok == token.DEFINE)
		if name, ok := s.Lhs[0].(*ast.Ident); ok && setsOne {
			c.assign(name.Name, c.expression(s.Rhs[0]))
		} else {
			c.reject(s, "only name = value and name := value are supported")
		}
	case *ast.ReturnStmt:
		if len(s.Results) != 1 {
			c.reject(s, "return takes one value")
			return
		}
		result := c.expression(s.Results[0])
		c.block.NewRet(result)
		c.block = c.newBlock()
	case *ast.IfStmt:
		c.statement(s.Init)
		then, otherwise := c.branch(s.Cond)
		join := c.newBlock()
		c.fill(then, join, s.Body)
		c.fill(otherwise, join, s.Else)
		c.block = join
	case *ast.ForStmt:
		c.statement(s.Init)
		head := c.newBlock()
		c.block.NewBr(head)
		c.block = head
		body, exit := c.branch(s.Cond)
		c.fill(body, head, s.Body, s.Post)
		c.block = exit
	default:
		c.reject(s, "this statement is not supported")
	}
}

// branch returns the blocks for when cond holds and when it does not. A missing condition holds.
func (c *compiler) branch(cond ast.Expr) (then, otherwise *ir.Block) {
	holds := number(1)
	if cond != nil {
		holds = c.expression(cond)
	}
	then, otherwise = c.newBlock(), c.newBlock()
	c.block.NewCondBr(c.block.NewICmp(enum.IPredNE, holds, number(0)), then, otherwise)
	return then, otherwise
}

func (c *compiler) fill(start, next *ir.Block, statements ...ast.Stmt) {
	c.block = start
	for _, s := range statements {
		c.statement(s)
	}
	c.block.NewBr(next)
}

func (c *compiler) expression(e ast.Expr) value.Value {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.expression(e.X)
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(e.Value, 0, 64); err == nil {
			return number(n)
		}
	case *ast.Ident:
		if slot := c.variables[e.Name]; slot != nil {
			return c.block.NewLoad(types.I64, slot)
		}
		return c.reject(e, e.Name+" is not defined")
	case *ast.BinaryExpr:
		return c.binary(e, c.expression(e.X), c.expression(e.Y))
	case *ast.CallExpr:
		name, _ := e.Fun.(*ast.Ident)
		if name == nil || c.functions[name.Name] == nil || len(c.functions[name.Name].Params) != len(e.Args) {
			return c.reject(e, "no function has this name and number of parameters")
		}
		var args []value.Value
		for _, arg := range e.Args {
			args = append(args, c.expression(arg))
		}
		return c.block.NewCall(c.functions[name.Name], args...)
	}
	return c.reject(e, "this expression is not supported")
}

func (c *compiler) binary(e *ast.BinaryExpr, x, y value.Value) value.Value {
	compare := func(p enum.IPred) value.Value { return c.block.NewZExt(c.block.NewICmp(p, x, y), types.I64) }
	switch e.Op {
	case token.ADD:
		return c.block.NewAdd(x, y)
	case token.SUB:
		return c.block.NewSub(x, y)
	case token.MUL:
		return c.block.NewMul(x, y)
	case token.EQL:
		return compare(enum.IPredEQ)
	case token.LSS:
		return compare(enum.IPredSLT)
	}
	return c.reject(e, "only +, -, *, == and < are supported")
}
