// Package narrowprog writes random functions on integers so narrow that a test can try every input,
// and in which operands often coincide, as the rules of a simplifier need.
package narrowprog

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// ArgBits is the width of the two arguments of each function.
const ArgBits = 3

const word, wide, flag, pair, half = "i3", "i6", "i1", "<2 x i3>", "half"

type writer struct {
	*rand.Rand
	text   strings.Builder
	values map[string][]string // those that are available, by type
	count  int
}

// Module returns the text of a module with one function, @f, that depends only on the seed.
func Module(seed uint64) []byte {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0)), values: map[string][]string{word: {"%x", "%y"}}}
	w.line("declare void @use(...)\ndefine void @f(i3 %%x, i3 %%y) {\nentry:")
	w.run(4)
	switch w.IntN(3) {
	case 0:
		w.branch()
	case 1:
		w.loop()
	}
	w.run(6)
	w.observe()
	w.line("ret void\n}")
	return []byte(w.text.String())
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.text, format+"\n", args...) }

func (w *writer) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) define(t, format string, args ...any) string {
	w.count++
	name := fmt.Sprintf("%%v%d", w.count)
	w.line(name[:1]+name+" = "+format, args...)
	w.values[t] = append(w.values[t], name)
	return name
}

func (w *writer) constant(t string) string {
	switch t {
	case flag:
		return w.oneOf("true", "false")
	case pair:
		return fmt.Sprintf("<i3 %s, i3 %s>", w.constant(word), w.constant(word))
	case half:
		return "0xH" + w.oneOf("0000", "8000", "3C00", "BC00", "7C00", "FC00", "7E00", "0001", "8001", "7BFF",
			"0400", "4000")
	case wide:
		return fmt.Sprint(w.IntN(17) - 8)
	}
	return w.oneOf("0", "0", "1", "1", "-1", "-1", "2", "3", "-4", "-3", "-2")
}

// value prefers recent values, which makes deep expressions.
func (w *writer) value(t string) string {
	all := w.values[t]
	if len(all) == 0 || w.IntN(8) == 0 {
		return w.constant(t)
	}
	return all[max(w.IntN(len(all)), w.IntN(len(all)))]
}

func (w *writer) second(t string) string {
	if w.IntN(3) == 0 {
		return w.constant(t)
	}
	return w.value(t)
}

func (w *writer) binary() string {
	return w.oneOf("add", "add nsw", "add nuw", "sub", "sub nsw", "sub nuw", "mul", "mul nsw", "mul nuw", "and", "and",
		"and", "or", "or", "or disjoint",
		"xor", "xor", "shl", "shl nuw", "shl nsw", "lshr", "lshr exact", "ashr", "ashr exact", w.oneOf("udiv", "sdiv",
			"urem", "srem", "udiv exact", "sdiv exact"))
}

func (w *writer) compare(t string) string {
	return w.define(flag, "icmp %s%s %s %s, %s", w.oneOf("", "", "", "", "samesign "),
		w.oneOf("eq", "ne", "eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"),
		t, w.value(t), w.second(t))
}

func (w *writer) run(most int) {
	kind := w.oneOf(word, word, word, word, flag, wide, pair, half)
	for range 1 + w.IntN(most) {
		t := w.oneOf(word, kind, kind)
		switch n := w.IntN(12); {
		case n < 2 || len(w.values[t]) == 0:
			w.convert(t)
		case n == 2:
			w.define(t, "select i1 %s, %s %s, %[2]s %[4]s", w.value(flag), t, w.value(t), w.second(t))
		case t == half:
			w.float()
		case n < 5 && t != pair:
			w.compare(t)
		case n == 5 && t != pair:
			w.intrinsic(t)
		default:
			w.define(t, "%s %s %s, %s", w.binary(), t, w.value(t), w.second(t))
		}
	}
}

func (w *writer) convert(t string) {
	switch {
	case t == flag:
		w.compare(word)
	case t == wide && w.IntN(4) == 0:
		w.define(t, "bitcast <2 x i3> %s to i6", w.value(pair))
	case t == wide:
		w.define(t, "%s i3 %s to i6", w.oneOf("zext", "sext", "zext nneg"), w.value(word))
	case t == half:
		w.define(t, "%s i3 %s to half", w.oneOf("sitofp", "uitofp"), w.value(word))
	case t == pair && w.IntN(3) == 0:
		w.define(t, "shufflevector <2 x i3> %s, <2 x i3> %s, <2 x i32> <i32 %d, i32 %d>", w.value(t), w.second(t),
			w.IntN(4), w.IntN(4))
	case t == pair:
		w.define(t, "insertelement <2 x i3> %s, i3 %s, i32 %d", w.value(t), w.value(word), w.IntN(2))
	case len(w.values[wide]) > 0:
		w.define(t, "%s i6 %s to i3", w.oneOf("trunc", "trunc", "trunc nuw", "trunc nsw"), w.value(wide))
	case len(w.values[pair]) > 0:
		w.define(t, "extractelement <2 x i3> %s, i32 %d", w.value(pair), w.IntN(2))
	case len(w.values[flag]) > 0:
		w.define(t, "%s i1 %s to i3", w.oneOf("zext", "sext"), w.value(flag))
	default:
		w.define(t, "%s %s", w.oneOf("xor i3 -1,", "sub i3 0,", "freeze i3"), w.value(word))
	}
}

func (w *writer) intrinsic(t string) {
	switch x, y := t+" "+w.value(t), t+" "+w.second(t); w.IntN(8) {
	case 0:
		w.define(t, "call %s @llvm.%s(%s, i1 %s)", t, w.oneOf("abs", "ctlz", "cttz"), x, w.constant(flag))
	case 1:
		w.define(t, "call %s @llvm.%s(%s)", t, w.oneOf("ctpop", "bitreverse"), x)
	case 2:
		w.define(t, "call %s @llvm.%s(%s, %s, %[1]s %[5]s)", t, w.oneOf("fshl", "fshr"), x, y, w.second(t))
	case 3:
		w.line("call void @llvm.assume(i1 %s)", w.compare(t))
	default:
		w.define(t, "call %s @llvm.%s(%s, %s)", t,
			w.oneOf("umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"), x, y)
	}
}

func (w *writer) float() {
	switch x, y, flags := w.value(half), w.second(half), w.oneOf("", "", "", "nnan", "ninf"); w.IntN(5) {
	case 0:
		w.define(flag, "fcmp %s %s half %s, %s", flags,
			w.oneOf("oeq", "une", "olt", "uge", "ogt", "ule", "oge", "ult", "ord", "uno", "one"), x, y)
	case 1:
		w.define(half, "call %s half @llvm.%s(half %s)", flags, w.oneOf("fabs", "sqrt", "floor", "ceil"), x)
	case 2:
		w.define(half, "call %s half @llvm.%s(half %s, half %s)", flags,
			w.oneOf("minimum", "maximum", "minimumnum", "maximumnum"), x, y)
	default:
		w.define(half, "%s %s half %s, %s", w.oneOf("fadd", "fsub", "fmul", "fdiv", "frem"), flags, x, y)
	}
}

// observe passes the newest value of each type to an unknown function.
func (w *writer) observe() {
	for _, t := range slices.Sorted(maps.Keys(w.values)) {
		w.line("call void (...) @use(%s %s)", t, w.values[t][len(w.values[t])-1])
	}
}

func (w *writer) branch() {
	w.compare(word)
	w.line("br i1 %s, label %%then, label %%else", w.value(flag))
	var results [2]string
	before := maps.Clone(w.values)
	for i, label := range [...]string{"then", "else"} {
		w.line("%s:", label)
		w.run(3)
		w.observe()
		w.line("br label %%join")
		results[i], w.values = w.value(word), maps.Clone(before)
	}
	w.line("join:")
	w.define(word, "phi i3 [ %s, %%then ], [ %s, %%else ]", results[0], results[1])
}

func (w *writer) loop() {
	w.line("br label %%loop\nloop:\n%%turn = phi i2 [ 0, %%entry ], [ %%next.turn, %%loop ]")
	phi := w.define(word, "phi i3 [ %s, %%entry ], [ %%next, %%loop ]", w.second(word))
	w.run(3)
	w.line("%%next = %s i3 %s, %s", w.binary(), w.oneOf(phi, phi, w.value(word)), w.second(word))
	w.observe()
	w.line(
		"%%next.turn = add i2 %%turn, 1\n%%done = icmp eq i2 %%next.turn, 0\nbr i1 %%done, label %%exit, label" +
			" %%loop\nexit:")
}
