package scalar_test

import (
	"flag"
	"testing"

	"github.com/lithe/lithe/analysis/facts/narrowprog"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/ir/verify"
	"github.com/lithe/lithe/optimizer/pass"
	"github.com/lithe/lithe/optimizer/scalar/aggressivecombine"
	"github.com/lithe/lithe/optimizer/scalar/bdce"
	"github.com/lithe/lithe/optimizer/scalar/instsimplify"
	"github.com/lithe/lithe/optimizer/scalar/sccp"
	"github.com/lithe/lithe/optimizer/scalar/vectorcombine"
)

var programs = flag.Uint64("programs", 60, "number of random functions for each pass")

func TestPassesRefineNarrowPrograms(t *testing.T) {
	for name, newPass := range map[string]func(*pass.Params) pass.Function{
		"aggressive-instcombine": aggressivecombine.New,
		"bdce":                   bdce.New,
		"instsimplify":           instsimplify.New,
		"sccp":                   sccp.New,
		"vector-combine":         vectorcombine.New,
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range *programs {
				checkRefines(t, newPass(pass.NewParams("", pass.Options{})), narrowprog.Module(seed))
			}
		})
	}
}

func checkRefines(t *testing.T, run pass.Function, text []byte) {
	parse := func() *ir.Module {
		m, err := asm.Parse("random.ll", text, asm.Options{})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		return m
	}
	after := parse()
	f := after.Function("f")
	edits := f.Edits()
	if run(f, &pass.Run{Context: t.Context()}); f.Edits() == edits {
		return
	}
	if err := verify.Module(after); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	for _, verdict := range interp.Compare(t.Context(), parse(), after) {
		if verdict.Difference != nil {
			t.Fatalf("%v\n%s", verdict.Difference, text)
		}
	}
}
