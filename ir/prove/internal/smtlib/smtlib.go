// Package smtlib decides a term with an SMT solver that runs as another program and reads SMT-LIB 2.
package smtlib

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"os/exec"
	"regexp"
	"strings"

	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// Program is a solver that reads a script from its standard input.
type Program struct {
	Path string
	Args []string
}

// Check returns a model of a truth value, or nil if there is none.
func (p Program) Check(ctx context.Context, formula *term.Term) (*term.Model, error) {
	terms := term.Walk(0, formula)
	script, unknowns := write(terms)
	command := exec.CommandContext(ctx, p.Path, p.Args...)
	command.Stdin = strings.NewReader(script)
	// After "unsat" a solver refuses to give values, and may then exit with a failure.
	output, err := command.CombinedOutput()
	answer, rest, _ := bytes.Cut(bytes.TrimSpace(output), []byte("\n"))
	switch answer := string(bytes.TrimSpace(answer)); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case answer == "unsat":
		return nil, nil
	case answer == "sat":
		return read(rest, terms, unknowns)
	case err != nil:
		return nil, fmt.Errorf("%s: %w: %s", p.Path, err, answer)
	default:
		return nil, fmt.Errorf("%s answers %q", p.Path, answer)
	}
}

var operators = map[term.Op]string{
	term.Not: "bvnot", term.And: "bvand", term.Or: "bvor", term.Xor: "bvxor",
	term.Add: "bvadd", term.Sub: "bvsub", term.Mul: "bvmul",
	term.UDiv: "bvudiv", term.URem: "bvurem", term.SDiv: "bvsdiv", term.SRem: "bvsrem",
	term.Shl: "bvshl", term.LShr: "bvlshr", term.AShr: "bvashr", term.Concat: "concat",
}

func sort(width int) string { return fmt.Sprintf("(_ BitVec %d)", width) }

func name(t *term.Term) string {
	if t.IsConst() {
		return fmt.Sprintf("(_ bv%s %d)", t.Value.UnsignedString(), t.Width)
	}
	return fmt.Sprintf("t%d", t.ID)
}

// write returns a script that asserts the last term and asks for the values of the unknowns.
func write(terms []*term.Term) (script string, unknowns []*term.Term) {
	lines := []string{"(set-option :produce-models true)", "(set-logic QF_UFBV)"}
	declared := map[*term.Func]bool{}
	for _, t := range terms {
		if t.Op == term.Apply && !declared[t.Func] {
			declared[t.Func] = true
			params := join(t.Args, func(arg *term.Term) string { return sort(arg.Width) })
			lines = append(lines, fmt.Sprintf("(declare-fun f%d (%s) %s)", t.Func.ID, params, sort(t.Width)))
		}
		if t.Op == term.Var || t.Op == term.Apply {
			unknowns = append(unknowns, t)
		}
		// An equation for each term, because solvers expand a define-fun at each use.
		if !t.IsConst() {
			lines = append(lines, fmt.Sprintf("(declare-const %s %s)", name(t), sort(t.Width)))
		}
		if !t.IsConst() && t.Op != term.Var {
			lines = append(lines, fmt.Sprintf("(assert (= %s %s))", name(t), expression(t)))
		}
	}
	lines = append(lines, fmt.Sprintf("(assert (= %s #b1))", name(terms[len(terms)-1])), "(check-sat)")
	if len(unknowns) > 0 {
		lines = append(lines, fmt.Sprintf("(get-value (%s))", join(unknowns, name)))
	}
	return strings.Join(lines, "\n") + "\n", unknowns
}

func join(terms []*term.Term, text func(*term.Term) string) string {
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = text(t)
	}
	return strings.Join(texts, " ")
}

func expression(t *term.Term) string {
	args := join(t.Args, name)
	switch t.Op {
	case term.Apply:
		if len(t.Args) == 0 {
			return fmt.Sprintf("f%d", t.Func.ID)
		}
		return fmt.Sprintf("(f%d %s)", t.Func.ID, args)
	case term.Extract:
		return fmt.Sprintf("((_ extract %d %d) %s)", t.Low+t.Width-1, t.Low, args)
	case term.SExt:
		return fmt.Sprintf("((_ sign_extend %d) %s)", t.Width-t.Args[0].Width, args)
	case term.Ite:
		return fmt.Sprintf("(ite (= %s #b1) %s)", name(t.Args[0]), join(t.Args[1:], name))
	case term.Eq:
		return fmt.Sprintf("(ite (= %s) #b1 #b0)", args)
	case term.Ult:
		return fmt.Sprintf("(ite (bvult %s) #b1 #b0)", args)
	}
	return fmt.Sprintf("(%s %s)", operators[t.Op], args)
}

var valuePattern = regexp.MustCompile(`\(t\d+\s+#([bx][0-9a-fA-F]+)\)`)

// read makes a model of the answer to get-value, which is in the order of the question.
func read(answer []byte, terms, unknowns []*term.Term) (*term.Model, error) {
	found := valuePattern.FindAllSubmatch(answer, -1)
	if len(found) != len(unknowns) {
		return nil, fmt.Errorf("the solver gives %d values for %d unknowns", len(found), len(unknowns))
	}
	values := map[*term.Term]apint.Int{}
	for i, t := range unknowns {
		n, ok := new(big.Int).SetString("0"+string(found[i][1]), 0)
		if !ok {
			return nil, fmt.Errorf("the solver gives the value %s", found[i][0])
		}
		values[t] = apint.FromBig(t.Width, n)
	}
	return term.ModelOf(terms, values), nil
}
