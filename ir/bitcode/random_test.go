package bitcode_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
)

// generator writes a valid module that aims at what encodings get wrong: numbers at the edges of their widths,
// odd names, nested types, and references that point forwards.
type generator struct {
	*rand.Rand
	strings.Builder
	functions int
	values    []typed // that the function in hand has defined
	names     int
}

type typed struct{ typ, value string }

func (v typed) String() string { return v.typ + " " + v.value }

func randomModule(seed uint64, functions int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), functions: functions}
	const nodes = 6
	for i := range 4 {
		g.printf("@g%d = %s %s %s, align %d\n", i, g.oneOf("", "internal", "weak_odr hidden", "thread_local"),
			g.oneOf("global", "constant"), g.constant(2), uint64(1)<<g.IntN(33))
	}
	for i := range functions {
		g.function(i, nodes)
	}
	for i := range nodes {
		g.printf("!%d = distinct !{!%d, %s, null, !{!%s}}\n", i, g.IntN(nodes), g.constant(1), g.text())
	}
	return g.String()
}

func (g *generator) printf(format string, args ...any) { fmt.Fprintf(&g.Builder, format, args...) }

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) text() string {
	g.names++
	return fmt.Sprintf(`"%s%d"`, g.oneOf("v", "a.b_", "with space", `\FF\01`, "é"), g.names)
}

func (g *generator) width() int { return []int{1, 7, 8, 32, 33, 63, 64, 65, 128, 200}[g.IntN(10)] }

// integer is near a power of two, or near its negative.
func (g *generator) integer(width int) typed {
	n := new(big.Int).Lsh(big.NewInt(g.Int64N(2)*2-1), uint(max(g.IntN(width), (width-1)*g.IntN(2))))
	return typed{fmt.Sprint("i", width), n.Add(n, big.NewInt(g.Int64N(3)-1)).String()}
}

func (g *generator) scalar(kind, width int) typed {
	switch kind {
	case 0:
		return typed{"double", fmt.Sprintf("0x%016X", g.Uint64())}
	case 1:
		return typed{"half", fmt.Sprintf("0xH%04X", g.IntN(1<<16))}
	case 2:
		return typed{"x86_fp80", fmt.Sprintf("0xK3F%02X%016X", g.IntN(256), g.Uint64()|1<<63)}
	case 3:
		global := g.oneOf(fmt.Sprint("@g", g.IntN(4)), fmt.Sprint("@f", g.IntN(g.functions)))
		flags := g.oneOf("", "inbounds", "nuw")
		offset := fmt.Sprintf("getelementptr %s (i8, ptr %s, %s)", flags, global, g.integer(64))
		return typed{"ptr", g.oneOf("null", "undef", global, offset)}
	}
	return g.integer(width)
}

func (g *generator) constant(depth int) typed {
	kind, width := g.IntN(8), g.width()
	var types, parts []string
	isStruct := g.IntN(3) == 0
	for range 1 + g.IntN(4) {
		part := g.scalar(kind, width)
		if depth == 0 {
			return part
		}
		if isStruct {
			part = g.constant(g.IntN(depth))
		}
		types, parts = append(types, part.typ), append(parts, part.String())
	}
	brackets := g.oneOf("[%s]", "<%s>")
	inside := fmt.Sprintf("%d x %s", len(parts), types[0])
	if isStruct {
		brackets, inside = g.oneOf("{%s}", "<{%s}>"), strings.Join(types, ", ")
	}
	listed := fmt.Sprintf(brackets, strings.Join(parts, ", "))
	return typed{fmt.Sprintf(brackets, inside), g.oneOf(listed, listed, listed, "zeroinitializer", "poison")}
}

// function puts the block that defines %late after the one that uses it.
func (g *generator) function(index, nodes int) {
	width := g.width()
	t := fmt.Sprint("i", width)
	g.printf("define %s void @f%d(ptr %s %%p, %s %%x) %s {\n  br label %%first\nsecond:\n",
		g.oneOf("", "internal fastcc", "cc 1023"), index, g.oneOf("", "noundef align 8", "dereferenceable(4294967296)"),
		t, g.oneOf("", "nounwind memory(argmem: readwrite)", `"key"="value" "flag"`))
	g.values = []typed{{t, "%x"}, {t, "%late"}, {t, "%phi"}}
	g.printf("  %%phi = phi %s [ %%late, %%first ], [ %%next, %%second ]\n", t)
	for range g.IntN(16) {
		g.instruction(width)
		if g.IntN(3) == 0 {
			g.printf(", !%s !%d", g.oneOf("mine", "yours"), g.IntN(nodes))
		}
		g.WriteString("\n")
	}
	g.printf("  %%next = freeze %s\n  switch %s %%next, label %%second [ %s, label %%exit ]\n",
		g.operand(width), t, g.integer(width))
	g.printf("first:\n  %%late = load %s, ptr %%p\n  br label %%second\nexit:\n  ret void\n}\n", t)
}

func (g *generator) operand(width int) typed {
	if g.IntN(4) == 0 {
		return g.integer(width)
	}
	return g.values[g.IntN(len(g.values))]
}

func (g *generator) instruction(width int) {
	name, x, y := "%"+g.text(), g.operand(width), g.operand(width)
	switch g.IntN(6) {
	case 0:
		g.printf("  store %s %s, ptr %%p, align %d", g.oneOf("", "volatile"), g.constant(2), 1<<g.IntN(20))
	case 1:
		g.printf("  %s = icmp %s %s, %s", name, g.oneOf("eq", "samesign ult", "sle"), x, y.value)
	case 2:
		g.printf("  %s = getelementptr %s i8, ptr %%p, %s", name, g.oneOf("", "nusw", "inbounds nuw"), x)
	case 3:
		g.printf("  %s call void (ptr, ...) %%p(ptr nonnull %%p, %s, %s) [ %s(%s) ]",
			g.oneOf("", "tail", "notail"), x, g.constant(1), g.text(), y)
	default:
		g.printf("  %s = %s %s, %s", name, g.oneOf("add nuw nsw", "sdiv exact", "or disjoint", "shl"), x, y.value)
		g.values = append(g.values, typed{x.typ, name})
	}
}
