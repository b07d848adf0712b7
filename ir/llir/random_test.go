package llir_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/llir"
)

// generator builds a valid module. It keeps only values that dominate the block in hand.
type generator struct {
	*rand.Rand
	module                 *ir.Module
	record                 types.Type
	memset, popcount       *ir.Func
	block                  *ir.Block
	ints, floats, pointers []value.Value
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func randomModule(seed uint64) *ir.Module {
	m := ir.NewModule()
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), module: m}
	m.TargetTriple = pick(g, "", "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu")
	g.record = m.NewTypeDef("a record", types.NewStruct(types.I8Ptr, types.NewArray(4, types.I32)))
	g.memset = m.NewFunc("llvm.memset.p0i8.i32", types.Void,
		ir.NewParam("", types.I8Ptr), ir.NewParam("", types.I8), ir.NewParam("", types.I32), ir.NewParam("", types.I1))
	g.popcount = m.NewFunc("llvm.ctpop.i32", types.I32, ir.NewParam("", types.I32))
	for i := range 5 {
		g.function(fmt.Sprint("f", i))
	}
	return m
}

func (g *generator) function(name string) {
	number, pointer := ir.NewParam("", types.I32), ir.NewParam("p", types.I32Ptr)
	promise := pick(g, enum.ParamAttrNoCapture, enum.ParamAttrNonNull, enum.ParamAttrNoAlias)
	pointer.Attrs = append(pointer.Attrs, promise)
	f := g.module.NewFunc(name, types.I32, number, pointer)
	f.FuncAttrs = append(f.FuncAttrs, pick(g, enum.FuncAttrReadNone, enum.FuncAttrArgMemOnly, enum.FuncAttrNoUnwind))
	f.Linkage = pick(g, enum.LinkageNone, enum.LinkageInternal, enum.LinkageWeakODR)
	text := g.module.NewGlobalDef(name+".text", constant.NewCharArrayFromString(pick(g, "a\x00", "\"é\\\n")))
	g.block = f.NewBlock("")
	g.ints = []value.Value{number, constant.NewInt(types.I32, int64(g.Int32())-1<<30)}
	g.floats = []value.Value{constant.NewFloat(types.Double, pick(g, 0.1, 1e-6, 1e22, 1234567, g.NormFloat64()))}
	g.pointers = []value.Value{pointer, constant.NewBitCast(text, types.I32Ptr)}
	for range 20 {
		g.instruction()
	}
	g.block.NewRet(g.int())
}

func (g *generator) int() value.Value { return pick(g, g.ints...) }

func (g *generator) instruction() {
	b, index := g.block, func(n int) value.Value { return constant.NewInt(types.I32, int64(n)) }
	switch g.IntN(9) {
	case 0:
		sum := b.NewAdd(g.int(), g.int())
		sum.OverflowFlags = []enum.OverflowFlag{pick(g, enum.OverflowFlagNSW, enum.OverflowFlagNUW)}
		g.ints = append(g.ints, sum, b.NewAShr(sum, g.int()))
	case 1:
		g.floats = append(g.floats, b.NewFMul(pick(g, g.floats...), b.NewSIToFP(g.int(), types.Double)))
	case 2:
		element := b.NewGetElementPtr(g.record, b.NewAlloca(g.record), index(0), index(1), g.int())
		g.pointers = append(g.pointers, element)
	case 3:
		g.ints = append(g.ints, b.NewLoad(types.I32, pick(g, g.pointers...)))
	case 4:
		b.NewStore(g.int(), pick(g, g.pointers...)).Volatile = g.IntN(2) == 0
	case 5:
		target := b.NewBitCast(pick(g, g.pointers...), types.I8Ptr)
		b.NewCall(g.memset, target, constant.NewInt(types.I8, 0), g.int(), constant.False)
	case 6:
		g.ints = append(g.ints, b.NewCall(g.popcount, g.int()))
	case 7:
		vector := b.NewInsertElement(constant.NewUndef(types.NewVector(2, types.I32)), g.int(), index(0))
		g.ints = append(g.ints, b.NewExtractElement(vector, g.int()))
	default:
		g.branch()
	}
}

func (g *generator) branch() {
	head, arm, join := g.block, g.block.Parent.NewBlock(""), g.block.Parent.NewBlock("")
	if g.IntN(2) == 0 {
		head.NewSwitch(g.int(), join, ir.NewCase(constant.NewInt(types.I32, g.Int64N(100)), arm))
	} else {
		cond := head.NewFCmp(pick(g, enum.FPredOLT, enum.FPredUNE), pick(g, g.floats...), g.floats[0])
		head.NewCondBr(cond, arm, join)
	}
	product := arm.NewMul(g.int(), g.int())
	arm.NewBr(join)
	g.ints = append(g.ints, join.NewPhi(ir.NewIncoming(g.int(), head), ir.NewIncoming(product, arm)))
	g.block = join
}

func convertedText(t *testing.T, source *ir.Module) string {
	t.Helper()
	m, err := llir.Convert("<stdin>", source)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, source)
	}
	var text strings.Builder
	if err := asm.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestRandomModulesConvertToOpaquePointers(t *testing.T) {
	for seed := range uint64(100) {
		if text := convertedText(t, randomModule(seed)); strings.Contains(text, "*") || strings.Contains(text, "p0i8") {
			t.Fatalf("seed %d: a typed pointer is left in:\n%s", seed, text)
		}
	}
}

func TestRandomModulesReadAsInLLVM(t *testing.T) {
	opt, err := exec.LookPath("opt-22")
	if err != nil {
		t.Skip("opt-22 is not installed")
	}
	for seed := range uint64(20) {
		source := randomModule(seed)
		cmd := exec.CommandContext(t.Context(), opt, "-S")
		cmd.Stdin = strings.NewReader(source.String())
		want, err := cmd.CombinedOutput()
		if got := convertedText(t, source); err != nil || got != string(want) {
			t.Fatalf("seed %d: %v\ngot:\n%s\nwant:\n%s", seed, err, got, want)
		}
	}
}
