package coro_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lithe/lithe/ir/asm"
	"github.com/lithe/lithe/ir/interp"
	"github.com/lithe/lithe/optimizer"
)

// style is a way to write a body's suspensions, with the driver that goes with it.
type style struct {
	name string
	// suspend goes on at $resume or $destroy. The other two open and close the function.
	suspend, prologue, epilogue string
}

// common holds what all styles call. Each suspension asks @stays whether the coroutine is to go on.
const common = `
target triple = "x86_64-unknown-linux-gnu"
@format = constant [4 x i8] c"%d \00"
@patience = global i32 $patience
@leaked = global ptr null
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
define void @show(i32 %n) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret void
}
define i1 @stays() noinline {
  %n = load i32, ptr @patience
  %less = sub i32 %n, 1
  store i32 %less, ptr @patience
  call void @show(i32 %n)
  %stays = icmp sgt i32 %n, 0
  ret i1 %stays
}
`

// reference never suspends.
var reference = style{
	suspend:  "%$s = call i1 @stays()\nbr i1 %$s, label %$resume, label %$destroy",
	prologue: "define void @f(i32 %n) {\nentry:\n$allocas",
	epilogue: `br label %destroy
destroy:
  %last = load i32, ptr %v0
  call void @show(i32 %last)
  ret void
}
define i32 @main() {
  call void @f(i32 5)
  ret i32 0
}`,
}

const (
	switchedPrologue = `define ptr @f(i32 %n) presplitcoroutine {
entry:
$allocas
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)`
	switchedEnd = `
destroy:
  %last = load i32, ptr %v0
  %freed = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %freed)
  call void @show(i32 %last)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}
`
	dispatch = "switch i8 %$s, label %leave [ i8 0, label %$resume  i8 1, label %$destroy ]"
)

var styles = []style{{
	name:     "driven",
	suspend:  "%$s = call i8 @llvm.coro.suspend(token none, i1 false)\n" + dispatch,
	prologue: switchedPrologue,
	epilogue: `%final = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %final, label %leave [ i8 1, label %destroy ]` + switchedEnd + `
define i32 @main() {
  %h = call ptr @f(i32 5) nounwind
  br label %test
test:
  %done = call i1 @llvm.coro.done(ptr %h)
  br i1 %done, label %end, label %ask
ask:
  %stays = call i1 @stays() nounwind
  br i1 %stays, label %resume, label %end
resume:
  call void @llvm.coro.resume(ptr %h) nounwind
  br label %test
end:
  call void @llvm.coro.destroy(ptr %h)
  ret i32 0
}`,
}, {
	// The frame is gone when the awaiter returns, and the interpreter stops at any access to it.
	name: "resumed by its awaiter",
	suspend: `%$s.save = call token @llvm.coro.save(ptr null)
call void @llvm.coro.await.suspend.void(ptr null, ptr %frame, ptr @await)
%$s = call i8 @llvm.coro.suspend(token %$s.save, i1 false)
` + dispatch,
	prologue: switchedPrologue,
	epilogue: "br label %destroy" + switchedEnd + `
define void @await(ptr %awaiter, ptr %h) {
  %stays = call i1 @stays()
  br i1 %stays, label %resume, label %destroy
resume:
  call void @llvm.coro.resume(ptr %h)
  ret void
destroy:
  call void @llvm.coro.destroy(ptr %h)
  ret void
}
define i32 @main() {
  call ptr @f(i32 5)
  ret i32 0
}`,
}, {
	name:    "returned continuations",
	suspend: "%$s = call i1 (...) @llvm.coro.suspend.retcon.i1()\nbr i1 %$s, label %$resume, label %$destroy",
	prologue: `declare ptr @prototype(ptr, i1)
define ptr @f(ptr %buffer, i32 %n) presplitcoroutine {
entry:
$allocas
  %id = call token @llvm.coro.id.retcon(i32 24, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)`,
	epilogue: `br label %destroy
destroy:
  %last = load i32, ptr %v0
  call void @show(i32 %last)
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}
define i32 @main() {
entry:
  %buffer = alloca [3 x i64], align 8
  %first = call ptr @f(ptr %buffer, i32 5)
  br label %test
test:
  %next = phi ptr [ %first, %entry ], [ %later, %resume ]
  %done = icmp eq ptr %next, null
  br i1 %done, label %end, label %resume
resume:
  %stays = call i1 @stays()
  %later = call ptr %next(ptr %buffer, i1 %stays)
  br label %test
end:
  ret i32 0
}`,
}}

// body writes random structured code over a few scalars, and arrays that live in nested scopes.
type body struct {
	*rand.Rand
	style         style
	code, allocas strings.Builder
	names         int
	arrays        []string
}

const scalars = 4

func (b *body) emit(format string, args ...any) { fmt.Fprintf(&b.code, format+"\n", args...) }

func (b *body) fresh(prefix string) string {
	b.names++
	return fmt.Sprint(prefix, b.names)
}

func (b *body) compute(format string, args ...any) string {
	name := b.fresh("%t")
	b.emit("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

// place returns the address of a scalar, or of an element of an array in scope.
func (b *body) place() string {
	if len(b.arrays) == 0 || b.IntN(2) == 0 {
		return fmt.Sprintf("%%v%d", b.IntN(scalars))
	}
	index := fmt.Sprint(b.IntN(4))
	if b.IntN(2) == 0 {
		index = b.compute("and i32 %s, 3", b.value())
	}
	return b.compute("getelementptr inbounds i32, ptr %s, i32 %s", b.arrays[b.IntN(len(b.arrays))], index)
}

func (b *body) value() string { return b.compute("load i32, ptr %s", b.place()) }

func (b *body) statements(depth int) {
	for range 1 + b.IntN(4) {
		switch choice := b.IntN(10); {
		case choice < 2:
			operation := []string{"add", "sub", "xor", "mul"}[b.IntN(4)]
			result := b.compute("%s i32 %s, %s", operation, b.value(), b.value())
			b.emit("store i32 %s, ptr %s", b.compute("add i32 %s, %d", result, b.IntN(9)), b.place())
		case choice < 4:
			b.emit("call void @show(i32 %s)", b.value())
		case choice < 6 || depth == 0:
			b.suspend()
		case choice == 6:
			b.branch(depth - 1)
		case choice == 7:
			b.loop(depth - 1)
		default:
			b.scope(depth - 1)
		}
	}
}

func (b *body) suspend() {
	s, resume, destroy := b.fresh("s"), b.fresh("resume"), b.fresh("destroy")
	b.emit("%s", strings.NewReplacer("$s", s, "$resume", resume, "$destroy", destroy).Replace(b.style.suspend))
	b.emit("%s:", destroy)
	b.emit("call void @show(i32 %s)\nbr label %%destroy\n%s:", b.value(), resume)
}

func (b *body) branch(depth int) {
	then, join := b.fresh("then"), b.fresh("join")
	b.emit("br i1 %s, label %%%s, label %%%s\n%[2]s:", b.compute("trunc i32 %s to i1", b.value()), then, join)
	b.statements(depth)
	b.emit("br label %%%s\n%[1]s:", join)
}

func (b *body) loop(depth int) {
	counter, head, exit := b.fresh("%counter"), b.fresh("head"), b.fresh("exit")
	fmt.Fprintf(&b.allocas, "%s = alloca i32\n", counter)
	b.emit("store i32 %s, ptr %s\nbr label %%%s\n%[3]s:", b.compute("and i32 %s, 3", b.value()), counter, head)
	b.statements(depth)
	left := b.compute("load i32, ptr %s", counter)
	b.emit("store i32 %s, ptr %s", b.compute("sub i32 %s, 1", left), counter)
	b.emit("br i1 %s, label %%%s, label %%%s\n%[3]s:", b.compute("icmp ne i32 %s, 0", left), head, exit)
}

// scope gives some statements an array, which they may reach through an escaped address.
func (b *body) scope(depth int) {
	array := b.fresh("%array")
	fmt.Fprintf(&b.allocas, "%s = alloca [4 x i32], align %d\n", array, 4<<b.IntN(4))
	b.emit("call void @llvm.lifetime.start.p0(ptr %s)", array)
	b.emit("store [4 x i32] [i32 %d, i32 2, i32 3, i32 %[1]d], ptr %s", b.names, array)
	address := array
	if b.IntN(2) == 0 {
		b.emit("store volatile ptr %s, ptr @leaked", array)
		address = b.compute("load volatile ptr, ptr @leaked")
	}
	b.arrays = append(b.arrays, address)
	b.statements(depth)
	b.emit("call void @show(i32 %s)", b.compute("load i32, ptr %s", address))
	b.arrays = b.arrays[:len(b.arrays)-1]
	b.emit("call void @llvm.lifetime.end.p0(ptr %s)", array)
}

// program returns the same random body for a seed, in any style.
func program(seed uint64, s style) string {
	b := &body{Rand: rand.New(rand.NewPCG(seed, 0)), style: s}
	for i := range scalars {
		fmt.Fprintf(&b.allocas, "%%v%d = alloca i32\n", i)
		b.emit("store i32 %s, ptr %%v%d", b.compute("mul i32 %%n, %d", i+1), i)
	}
	b.statements(3)
	text := strings.Join([]string{common, s.prologue, b.code.String(), s.epilogue}, "\n")
	return strings.NewReplacer("$allocas", b.allocas.String(), "$patience", fmt.Sprint(b.IntN(24))).Replace(text)
}

func output(t *testing.T, source, passes string) (string, error) {
	m, err := asm.Parse("random.ll", []byte(source), asm.Options{Verify: true})
	if err != nil {
		return "", err
	}
	pipeline, err := new(optimizer.Builder).Parse(passes + ",verify")
	if err != nil {
		return "", err
	}
	if err := pipeline.Run(t.Context(), m, optimizer.Config{Jobs: 1}); err != nil {
		return "", err
	}
	var printed strings.Builder
	_, err = interp.New(m, interp.Options{Stdout: &printed}).Call(t.Context(), m.Function("main"))
	return printed.String(), err
}

const lower = "coro-early,coro-split,coro-cleanup"

func checkSeed(t *testing.T, seed uint64) {
	want, err := output(t, program(seed, reference), "verify")
	if err != nil {
		t.Fatalf("seed %d: the reference: %v", seed, err)
	}
	for _, s := range styles {
		source := program(seed, s)
		for _, passes := range []string{lower, "mem2reg," + lower, "default<O3>"} {
			if got, err := output(t, source, passes); err != nil || got != want {
				t.Fatalf("seed %d, %s, %s: prints %q, not %q: %v\n%s", seed, s.name, passes, got, want, err, source)
			}
		}
	}
}

// A lowered coroutine prints what its body prints as an ordinary function.
func FuzzLoweringKeepsTheOutput(f *testing.F) {
	for seed := range uint64(30) {
		f.Add(seed)
	}
	f.Fuzz(checkSeed)
}
