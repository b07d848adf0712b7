package memory_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// room is how many bytes can be accessed at each of a generated function's first pointers.
const room = 32

// prelude runs @f on pointers that overlap in ways that depend on its input, and sums up the memory afterwards.
const prelude = `
@a = global [64 x i8] c"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/"
@b = global [64 x i8] zeroinitializer
@kept = global ptr @b
define i64 @main(i64 %x) {
entry:
  %shift = and i64 %x, 12
  %p = getelementptr i8, ptr @a, i64 %shift
  %odd = trunc i64 %x to i1
  %q = select i1 %odd, ptr @a, ptr @b
  %r = call i64 @f(ptr %p, ptr %q, i64 %x)
  br label %sum
sum:
  %i = phi i64 [ 0, %entry ], [ %next, %sum ]
  %h = phi i64 [ %r, %entry ], [ %h3, %sum ]
  %pa = getelementptr i64, ptr @a, i64 %i
  %pb = getelementptr i64, ptr @b, i64 %i
  %va = load i64, ptr %pa, align 1
  %vb = load i64, ptr %pb, align 1
  %h1 = mul i64 %h, 1000003
  %h2 = add i64 %h1, %va
  %h3 = xor i64 %h2, %vb
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 8
  br i1 %more, label %sum, label %done
done:
  ret i64 %h3
}
define i64 @peek(ptr captures(none) %p) memory(argmem: read) nounwind willreturn {
  %v = load i64, ptr %p, align 1
  ret i64 %v
}
define void @fill(ptr captures(none) initializes((0, 8)) %p, i64 %v) memory(argmem: write) nounwind willreturn {
  store i64 %v, ptr %p, align 1
  ret void
}
define void @bumpKept() nounwind {
  %p = load ptr, ptr @kept
  %v = load i64, ptr %p, align 1
  %w = add i64 %v, 1
  store i64 %w, ptr %p, align 1
  ret void
}
`

type pointer struct {
	name string
	room int
}

// generator writes a random function whose behaviour is always defined.
type generator struct {
	*rand.Rand
	text     strings.Builder
	names    int
	block    string
	pointers []pointer
	numbers  []string // of type i64; the last is the running checksum
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), block: "entry", numbers: []string{"%x"}}
	g.line("define i64 @f(ptr %%p, ptr %%q, i64 %%x) {\nentry:")
	for range g.IntN(4) {
		g.pointers = append(g.pointers, pointer{g.value("alloca [%d x i8]", room), room})
	}
	for _, p := range g.pointers {
		g.line("call void @llvm.memset(ptr %s, i8 %d, i64 %d, i1 false)", p.name, g.IntN(2), room)
	}
	g.pointers = append(g.pointers, []pointer{{"%p", room}, {"%q", room}, {"@b", room}}[:1+g.IntN(3)]...)
	g.statements(3)
	g.line("ret i64 %s\n}", g.numbers[len(g.numbers)-1])
	return prelude + g.text.String()
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) fresh() string {
	g.names++
	return "v" + strconv.Itoa(g.names)
}

func (g *generator) value(format string, args ...any) string {
	name := "%" + g.fresh()
	g.line("%s = "+format, append([]any{name}, args...)...)
	return name
}

func (g *generator) start(label string) {
	g.block = label
	g.line("%s:", label)
}

func (g *generator) number() string {
	if g.IntN(3) == 0 {
		return strconv.Itoa(g.IntN(3) - 1)
	}
	return g.numbers[g.IntN(len(g.numbers))]
}

func (g *generator) observe(v string) {
	scaled := g.value("mul i64 %s, 33", g.numbers[len(g.numbers)-1])
	g.numbers = append(g.numbers, v, g.value("add i64 %s, %s", scaled, v))
}

// address returns a pointer with at least so many bytes of room.
func (g *generator) address(size int) pointer {
	p := g.pointers[g.IntN(len(g.pointers))]
	for p.room < size {
		p = g.pointers[g.IntN(len(g.pointers))]
	}
	switch spare := p.room - size; {
	case spare >= 8 && g.IntN(6) == 0:
		index := g.value("and i64 %s, 1", g.number())
		p = pointer{g.value("getelementptr inbounds i64, ptr %s, i64 %s", p.name, index), p.room - 8}
	case spare >= 4 && g.IntN(3) == 0:
		p = pointer{g.value("getelementptr inbounds i8, ptr %s, i64 4", p.name), p.room - 4}
	default:
		return p
	}
	g.pointers = append(g.pointers, p)
	return p
}

func (g *generator) condition() string {
	return g.value("icmp eq i64 %s, %s", g.value("and i64 %s, %d", g.number(), 1<<g.IntN(3)),
		[]string{"0", g.number()}[g.IntN(4)/3])
}

func (g *generator) statements(depth int) {
	for range 1 + g.IntN(3+2*depth) {
		switch choice := g.IntN(16); {
		case choice < 3 && depth > 0:
			g.diamond(depth - 1)
		case choice < 4 && depth > 0:
			g.loop(depth - 1)
		case choice < 13:
			g.access()
		default:
			g.call()
		}
	}
}

func (g *generator) access() {
	size := []int{8, 8, 8, 4, 1}[g.IntN(5)]
	p := g.address(size).name
	switch g.IntN(8) {
	case 0:
		g.line("store i%d %s, ptr %s, align 1", 8*size,
			g.value("load i%d, ptr %s, align 1", 8*size, g.address(size).name), p)
	case 1:
		g.pointers = append(g.pointers, pointer{g.value("select i1 %s, ptr %s, ptr %s", g.condition(), p,
			g.address(size).name), size})
	case 2, 3, 4:
		v := g.value("load i%d, ptr %s, align 1", 8*size, p)
		if size < 8 {
			v = g.value("zext i%d %s to i64", 8*size, v)
		}
		g.observe(v)
	default:
		v := g.number()
		if size < 8 && v[0] == '%' {
			v = g.value("trunc i64 %s to i%d", v, 8*size)
		}
		g.line("store i%d %s, ptr %s, align 1", 8*size, v, p)
	}
}

func (g *generator) call() {
	size := []int{8, 16, room}[g.IntN(3)]
	switch g.IntN(8) {
	case 0:
		g.observe(g.value("call i64 @peek(ptr %s)", g.address(8).name))
	case 1:
		g.line("call void @fill(ptr %s, i64 %s)", g.address(8).name, g.number())
	case 2:
		g.line("store ptr %s, ptr @kept", g.address(8).name)
	case 3:
		g.line("call void @bumpKept()")
	case 4:
		g.line("call void @llvm.memset(ptr %s, i8 %d, i64 %d, i1 false)", g.address(size).name, g.IntN(2), size)
	default:
		g.line("call void @llvm.memmove(ptr %s, ptr %s, i64 %d, i1 false)", g.address(size).name, g.address(size).name,
			size)
	}
}

// nested writes statements whose values are visible only through what it returns: the checksum, a pointer and the last
// block.
func (g *generator) nested(depth int) (sum string, p pointer, block string) {
	pointers, numbers := len(g.pointers), len(g.numbers)
	if g.IntN(4) > 0 {
		g.statements(depth)
	}
	p = g.address(8)
	sum, g.pointers, g.numbers = g.numbers[len(g.numbers)-1], g.pointers[:pointers], g.numbers[:numbers]
	return sum, p, g.block
}

func (g *generator) diamond(depth int) {
	left, right, join := g.fresh(), g.fresh(), g.fresh()
	g.line("br i1 %s, label %%%s, label %%%s", g.condition(), left, right)
	g.start(left)
	x, p, left := g.nested(depth)
	g.line("br label %%%s", join)
	g.start(right)
	y, q, right := g.nested(depth)
	g.line("br label %%%s", join)
	g.start(join)
	g.pointers = append(g.pointers, pointer{g.value("phi ptr [ %s, %%%s ], [ %s, %%%s ]", p.name, left, q.name, right),
		min(p.room, q.room)})
	g.numbers = append(g.numbers, g.value("phi i64 [ %s, %%%s ], [ %s, %%%s ]", x, left, y, right))
}

func (g *generator) loop(depth int) {
	header, latch, exit, first := g.fresh(), g.fresh(), g.fresh(), g.address(8)
	before := g.block
	g.line("br label %%%s", header)
	g.start(header)
	carried := func(t, initial, suffix string) string {
		return g.value("phi %s [ %s, %%%s ], [ %%%s.%s, %%%s ]", t, initial, before, latch, suffix, latch)
	}
	count := carried("i64", "0", "count")
	g.pointers = append(g.pointers, pointer{carried("ptr", first.name, "ptr"), 8})
	g.numbers = append(g.numbers, count, carried("i64", g.numbers[len(g.numbers)-1], "sum"))
	g.pointers = append(g.pointers, pointer{g.value("getelementptr inbounds i64, ptr %s, i64 %s", g.address(room).name,
		count), 16})
	sum, p, _ := g.nested(depth)
	g.line("br label %%%s", latch)
	g.start(latch)
	g.line("%%%s.count = add nuw nsw i64 %s, 1", latch, count)
	g.line("%%%s.ptr = getelementptr i8, ptr %s, i64 0", latch, p.name)
	g.line("%%%s.sum = add i64 %s, 0", latch, sum)
	g.line("br i1 %s, label %%%s, label %%%s", g.value("icmp ult i64 %s, 2", count), header, exit)
	g.start(exit)
	g.numbers = append(g.numbers, "%"+latch+".sum")
}
