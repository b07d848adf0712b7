// Package randomloops writes random nests of loops over narrow integers, for tests of what analyses claim about
// loops and of what passes do to them.
package randomloops

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Options choose among the kinds of programs.
type Options struct {
	// Counted gives each loop, as its first phi, an i32 that counts its back edges.
	Counted bool
	// Calls lets the loops pass values to a function that folds them into @seen.
	Calls bool
	// Stores lets the loops write and copy bytes of @left and @right.
	Stores bool
}

// Module returns a module with the function i32 @nest(i8, i8, i8). Its loops are in simplified form. It may have
// undefined behaviour, or not end, for some arguments.
func Module(seed uint64, options Options) string {
	w := &writer{Options: options, rng: rand.New(rand.NewPCG(seed, 0)), block: "entry",
		values: []string{"%a", "%b", "%c"}}
	w.text.WriteString(prelude)
	w.line("define i32 @nest(i8 noundef %%a, i8 noundef %%b, i8 noundef %%c) %s {\nentry:",
		w.pick("", "", "mustprogress"))
	for range 1 + w.rng.IntN(2) {
		w.loop(1)
	}
	w.line("ret i32 %s\n}", w.wide())
	return w.text.String()
}

const prelude = `target datalayout = "n8:16:32:64"
@seen = global i32 0
@left = global [448 x i8] zeroinitializer
@right = global [448 x i8] zeroinitializer
define void @see(i32 %v) nounwind willreturn {
  %old = load i32, ptr @seen
  %spread = mul i32 %old, 31
  %new = add i32 %spread, %v
  store i32 %new, ptr @seen
  ret void
}
`

type writer struct {
	Options
	rng    *rand.Rand
	text   strings.Builder
	names  int
	block  string
	values []string // the i8 values that dominate the current point
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func (w *writer) pick(choices ...string) string { return choices[w.rng.IntN(len(choices))] }

func (w *writer) oneIn(n int) bool { return w.rng.IntN(n) == 0 }

func (w *writer) name(prefix string) string {
	w.names++
	return prefix + strconv.Itoa(w.names)
}

func (w *writer) define(format string, args ...any) string {
	name := w.name("%v")
	w.line("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (w *writer) start(block string) {
	w.block = block
	w.line("%s:", block)
}

func (w *writer) constant() string {
	if w.oneIn(3) {
		return w.pick("127", "-128", "126", "-127", "64", "100", strconv.Itoa(w.rng.IntN(256)-128))
	}
	return w.pick("0", "1", "1", "-1", "2", "-2", "3", "4", "7", "8", "10")
}

// recent prefers the latest values.
func (w *writer) recent() string {
	return w.values[len(w.values)-1-min(w.rng.IntN(len(w.values)), w.rng.IntN(len(w.values)))]
}

func (w *writer) operand() string {
	if w.oneIn(2) {
		return w.constant()
	}
	return w.recent()
}

func (w *writer) flags() string { return w.pick("", "", "", "nsw", "nsw", "nuw", "nuw nsw") }

func (w *writer) predicate() string {
	return w.pick("ne", "ne", "eq", "slt", "slt", "sle", "sgt", "sge", "ult", "ult", "ule", "ugt", "uge")
}

func (w *writer) extended(v string) string {
	return w.define("%s i8 %s to i32", w.pick("sext", "zext"), v)
}

func (w *writer) wide() string {
	return w.define("%s i32 %s, %s", w.pick("add", "mul", "sub"), w.extended(w.recent()), w.extended(w.recent()))
}

func (w *writer) compare(x, y string) string {
	if w.oneIn(6) {
		return w.define("icmp %s i32 %s, %s", w.predicate(), w.extended(x), w.extended(y))
	}
	if w.oneIn(4) {
		x, y = y, x
	}
	return w.define("icmp %s i8 %s, %s", w.predicate(), x, y)
}

func (w *writer) compute() {
	var v string
	switch x := w.recent(); w.rng.IntN(12) {
	case 0:
		v = w.define("%s i8 %s, %d", w.pick("shl", "shl nsw", "shl nuw", "lshr", "ashr", "and"), x, w.rng.IntN(8))
	case 1:
		v = w.define("%s i8 %s, %s", w.pick("udiv", "urem", "sdiv", "srem", "and", "xor"), x,
			w.pick("2", "3", "4", "10", "-4", "-128", w.recent()))
	case 2:
		v = w.define("call i8 @llvm.%s.i8(i8 %s, i8 %s)",
			w.pick("smax", "smin", "umax", "umin", "usub.sat", "uadd.sat", "sadd.sat"), x, w.operand())
	case 3:
		y := w.operand()
		v = w.define("select i1 %s, i8 %s, i8 %s", w.compare(x, y), w.pick(x, y, "1"), w.pick(x, y, "0"))
	case 4:
		v = w.define("trunc i32 %s to i8", w.define("lshr i32 %s, %d", w.wide(), w.rng.IntN(9)))
	default:
		v = w.define("%s %s i8 %s, %s", w.pick("add", "add", "sub", "mul"), w.flags(), x, w.operand())
	}
	w.values = append(w.values, v)
}

func (w *writer) address() string {
	middle := w.define("getelementptr i8, ptr %s, i64 %d", w.pick("@left", "@right"), 128+w.rng.IntN(3))
	return w.define("getelementptr i8, ptr %s, i32 %s", middle, w.extended(w.recent()))
}

func (w *writer) work() {
	for range w.rng.IntN(3) {
		w.compute()
	}
	if w.Stores && w.oneIn(2) {
		byteValue := w.operand()
		if w.oneIn(2) {
			byteValue = w.define("load i8, ptr %s", w.address())
		}
		w.line("store i8 %s, ptr %s", byteValue, w.address())
	}
	if w.Calls && w.oneIn(2) {
		w.line("call void @see(i32 %s)", w.pick(w.extended(w.recent()),
			w.define("zext i1 %s to i32", w.compare(w.recent(), w.operand()))))
	}
}

// test returns a condition on one of the variables.
func (w *writer) test(variables []string, bound string) string {
	cond := w.compare(w.pick(append(variables, w.recent())...), w.pick(bound, bound, bound, w.operand()))
	if !w.oneIn(6) {
		return cond
	}
	return w.define(w.pick("and i1 %s, %s", "or i1 %s, %s", "select i1 %s, i1 %s, i1 false",
		"select i1 %s, i1 true, i1 %s"), cond, w.test(variables, w.operand()))
}

func (w *writer) branch(cond, stay, leave string) {
	if w.oneIn(4) {
		stay, leave = leave, stay
	}
	w.line("br i1 %s, label %%%s, label %%%s", cond, stay, leave)
}

func (w *writer) loop(depth int) {
	w.work()
	id := w.name("loop")
	outer, first, bound := slices.Clone(w.values), w.operand(), w.operand()
	var results []string // the entries of a phi after the loop
	if w.oneIn(2) {
		results = append(results, fmt.Sprintf("[ %s, %%%s ]", w.operand(), w.block))
		w.branch(w.compare(w.pick(first, first, w.operand()), bound), id+".pre", id+".done")
	} else {
		w.line("br label %%%s.pre", id)
	}
	w.start(id + ".pre")
	w.line("br label %%%s", id)
	w.start(id)
	variables, steps := w.header(id, first)
	leave := func(cond, stay string) {
		exit := w.name("exit")
		w.branch(cond, stay, exit)
		w.line("%s:\nbr label %%%s.done", exit, id)
		results = append(results, fmt.Sprintf("[ %s, %%%s ]", w.pick(w.recent(), w.pick(variables...), "5"), exit))
	}
	for w.work(); w.oneIn(3); w.work() {
		body := w.name("body")
		leave(w.test(variables, bound), body)
		w.start(body)
	}
	if depth < 3 && w.oneIn(3) {
		w.loop(depth + 1)
	}
	w.line("br label %%%s.latch", id)
	w.start(id + ".latch")
	if w.Counted {
		w.line("%%%s.more = add i32 %%%[1]s.count, 1", id)
	}
	for i, step := range steps {
		w.line("%s.next = %s %s i8 %[1]s, %[4]s", variables[i], w.pick("add", "add", "add", "add", "sub"), w.flags(),
			cmp.Or(step, w.recent()))
		variables = append(variables, variables[i]+".next")
		w.values = append(w.values, variables[i]+".next")
	}
	leave(w.test(variables, bound), id)
	w.start(id + ".done")
	w.values = append(outer, w.define("phi i8 %s", strings.Join(results, ", ")))
}

// header writes a loop's phis, and returns them with their steps. An empty step is one that may vary.
func (w *writer) header(id, first string) (variables, steps []string) {
	if w.Counted {
		w.line("%%%s.count = phi i32 [ 0, %%%[1]s.pre ], [ %%%[1]s.more, %%%[1]s.latch ]", id)
	}
	for range 1 + w.rng.IntN(3) {
		v := w.name("%i")
		w.line("%s = phi i8 [ %s, %%%s.pre ], [ %[1]s.next, %%%[3]s.latch ]", v, first, id)
		variables, steps = append(variables, v),
			append(steps, w.pick("1", "1", "1", "-1", w.constant(), w.operand(), ""))
		first = w.pick(first, w.operand())
	}
	w.values = append(w.values, variables...)
	return variables, steps
}
