package amdgpu_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const (
	variables = 4
	waveLanes = 8
)

// generator writes a kernel with arbitrary control flow over stack variables.
// It ends because each backward edge burns fuel.
type generator struct {
	*rand.Rand
	text      strings.Builder
	values    int
	crossLane bool
}

func randomKernel(seed uint64, crossLane bool) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), crossLane: crossLane}
	g.line("target triple = \"amdgcn-amd-amdhsa\"")
	g.line("define amdgpu_kernel void @kernel(ptr addrspace(1) %%out, i32 %%n) {\nentry:")
	for v := range variables {
		g.line("%%var%d = alloca i32, addrspace(5)\nstore i32 %s, ptr addrspace(5) %%var%[1]d",
			v, g.pick("0", "1", "%n"))
	}
	g.line("%%fuel = alloca i32, addrspace(5)\nstore i32 9, ptr addrspace(5) %%fuel")
	g.line("%%lane = call i32 @llvm.amdgcn.workitem.id.x()\nbr label %%b0")
	blocks := 3 + g.IntN(9)
	for b := range blocks {
		g.line("b%d:", b)
		for range g.IntN(3) {
			g.line("store i32 %s, ptr addrspace(5) %%var%d", g.expression(), g.IntN(variables))
		}
		g.branch(b, blocks)
	}
	g.line("b%d:", blocks)
	for v := range variables {
		place := g.value("getelementptr [%d x i32], ptr addrspace(1) %%out, i32 %%lane, i32 %d", variables, v)
		g.line("store i32 %s, ptr addrspace(1) %s", g.value("load i32, ptr addrspace(5) %%var%d", v), place)
	}
	g.line("ret void\n}")
	return g.text.String()
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) value(format string, args ...any) string {
	g.values++
	g.line("%%v%d = %s", g.values, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", g.values)
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) operand() string {
	if g.IntN(6) == 0 {
		return "%lane"
	}
	return g.value("load i32, ptr addrspace(5) %%var%d", g.IntN(variables))
}

func (g *generator) condition() string {
	return g.value("icmp %s i32 %s, %s", g.pick("eq", "ne", "slt", "ugt"), g.operand(), g.pick(g.operand(), "%n", "4"))
}

func (g *generator) expression() string {
	switch kind := g.IntN(10); {
	case kind == 0:
		return fmt.Sprint(g.IntN(9))
	case kind == 1:
		return g.value("select i1 %s, i32 %s, i32 3", g.condition(), g.operand())
	case kind == 2 && g.crossLane:
		return g.value("call i32 @llvm.amdgcn.readfirstlane.i32(i32 %s)", g.operand())
	case kind == 3 && g.crossLane:
		return g.value("trunc i64 %s to i32", g.value("call i64 @llvm.amdgcn.ballot.i64(i1 %s)", g.condition()))
	case kind < 7:
		return g.value("add i32 %s, %d", g.operand(), 1+g.IntN(3))
	}
	return g.value("%s i32 %s, %s", g.pick("add", "sub", "xor", "mul", "or"), g.operand(), g.operand())
}

func (g *generator) branch(b, last int) {
	forward := func() int { return b + 1 + g.IntN(last-b) }
	switch kind := g.IntN(10); {
	case kind == 0:
		g.line("br label %%b%d", b+1)
	case kind == 1:
		g.line("switch i32 %s, label %%b%d [ i32 1, label %%b%d i32 2, label %%b%d ]",
			g.operand(), b+1, forward(), forward())
	case kind < 6:
		g.line("br i1 %s, label %%b%d, label %%b%d", g.condition(), b+1, forward())
	default:
		left := g.value("sub i32 %s, 1", g.value("load i32, ptr addrspace(5) %%fuel"))
		g.line("store i32 %s, ptr addrspace(5) %%fuel", left)
		again := g.value("and i1 %s, %s", g.condition(), g.value("icmp sgt i32 %s, 0", left))
		g.line("br i1 %s, label %%b%d, label %%b%d", again, g.IntN(b+1), b+1)
	}
}
