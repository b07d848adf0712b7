package main

import "fmt"

// shape is a kind of function that generated code has, and on which a careless algorithm takes quadratic time. Its text
// is head, then step for each number from 1 to the size as [repeat] formats it, then tail with the size as argument 1.
type shape struct {
	name, passes     string
	size             int
	head, step, tail string
}

const (
	prologue     = "declare i1 @ask(i32)\ndefine i32 @f(i32 %v0, ptr %p) {\nentry:\n  br label %b0\nb0:\n"
	withVariable = "declare i1 @ask(i32)\ndefine i32 @f(i32 %v0) {\n  %r = alloca i32\n"
	epilogue     = "  ret i32 %%v%[1]d\n}\n"
)

var shapes = []shape{
	{"one long block", "default<O3>", 2000, prologue, `
  %%at%[1]d = getelementptr i32, ptr %%p, i32 %[1]d
  %%old%[1]d = load i32, ptr %%at%[1]d
  %%v%[1]d = mul i32 %%old%[1]d, %%v%[2]d
  store i32 %%v%[1]d, ptr %%at%[1]d
`, epilogue},
	{"a row of branches", "default<O3>", 500, prologue, `
  %%c%[1]d = call i1 @ask(i32 %%v%[2]d)
  br i1 %%c%[1]d, label %%then%[1]d, label %%b%[1]d
then%[1]d:
  store volatile i32 %%v%[2]d, ptr %%p
  br label %%b%[1]d
b%[1]d:
  %%v%[1]d = phi i32 [ %[1]d, %%then%[1]d ], [ %%v%[2]d, %%b%[2]d ]
`, epilogue},
	{"a row of loops with one error exit", "default<O3>", 200, prologue, `
  br label %%loop%[1]d
loop%[1]d:
  %%i%[1]d = phi i32 [ 0, %%b%[2]d ], [ %%v%[1]d, %%latch%[1]d ]
  %%bad%[1]d = call i1 @ask(i32 %%i%[1]d)
  br i1 %%bad%[1]d, label %%error, label %%latch%[1]d
latch%[1]d:
  %%v%[1]d = add i32 %%i%[1]d, 1
  %%more%[1]d = icmp ult i32 %%v%[1]d, %%v0
  br i1 %%more%[1]d, label %%loop%[1]d, label %%b%[1]d
b%[1]d:
`, "  ret i32 %%v%[1]d\nerror:\n  ret i32 -1\n}\n"},
	{"a chain of else-if", "simplifycfg", 1000, prologue, `
  %%c%[1]d = icmp eq i32 %%v0, %[1]d
  br i1 %%c%[1]d, label %%case%[1]d, label %%b%[1]d
case%[1]d:
  store volatile i32 %[1]d, ptr %%p
  ret i32 0
b%[1]d:
`, "  ret i32 %[1]d\n}\n"},
	{"a switch and a wide phi", "default<O3>", 1000, withVariable, `
  %%c%[1]d = icmp eq i32 %%v0, %[1]d
  br i1 %%c%[1]d, label %%case%[1]d, label %%b%[1]d
case%[1]d:
  store i32 %[1]d%[2]d, ptr %%r
  br label %%join
b%[1]d:
`, "  ret i32 %[1]d\njoin:\n  %%picked = load i32, ptr %%r\n  ret i32 %%picked\n}\n"},
	{"a deep nest of loops", "mem2reg,adce", 1000, withVariable, `
  br label %%head%[1]d
latch%[1]d:
  %%v%[1]d = load i32, ptr %%r
  %%c%[1]d = call i1 @ask(i32 %%v%[1]d)
  br i1 %%c%[1]d, label %%head%[1]d, label %%latch%[2]d
head%[1]d:
`, "  store i32 1, ptr %%r\n  br label %%latch%[1]d\nlatch0:\n  ret i32 0\n}\n"},
	{"loops with alias scopes", "loop-unroll-full", 500, prologue, `
  br label %%loop%[1]d
loop%[1]d:
  %%i%[1]d = phi i32 [ 0, %%b%[2]d ], [ %%v%[1]d, %%loop%[1]d ]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!{!"s%[1]d", !{!"domain"}}})
  store volatile i32 %%i%[1]d, ptr %%p, !alias.scope !{!{!"s%[1]d", !{!"domain"}}}
  %%v%[1]d = add i32 %%i%[1]d, 1
  %%more%[1]d = icmp ult i32 %%v%[1]d, 3
  br i1 %%more%[1]d, label %%loop%[1]d, label %%b%[1]d
b%[1]d:
`, epilogue},
	{"early returns", "structurizecfg", 500, prologue, `
  %%c%[1]d = call i1 @ask(i32 %[1]d)
  br i1 %%c%[1]d, label %%out, label %%b%[1]d
b%[1]d:
`, "  br label %%out\nout:\n  ret i32 %[1]d\n}\n"},
	{"a ring of calls", "default<O3>", 200, "", `
define i32 @f%[1]d(i32 %%n) {
  %%last = icmp eq i32 %%n, %[1]d
  br i1 %%last, label %%done, label %%more
more:
  %%less = sub i32 %%n, 1
  %%a = call i32 @f%[2]d(i32 %%less)
  %%b = call i32 @f%[2]d(i32 %%a)
  ret i32 %%b
done:
  ret i32 %%n
}
`, "define i32 @f0(i32 %%n) {\n  %%r = call i32 @f%[1]d(i32 %%n)\n  ret i32 %%r\n}\n"},
}

// growth runs each shape at its size and at ten times that.
func (b *bench) growth() (jobs []job) {
	for i, s := range shapes {
		command := func(size int) []string {
			text := s.head + repeat(size, s.step) + fmt.Sprintf(s.tail, size)
			module := b.write(fmt.Sprintf("shape%d-%d.ll", i, size), text)
			return []string{b.lithe, "opt", "-passes=" + s.passes, "-disable-output", module}
		}
		size := b.scaled(s.size)
		jobs = append(jobs, job{fmt.Sprintf("%s, %s", s.name, s.passes), command(size), command(10 * size)})
	}
	return jobs
}
