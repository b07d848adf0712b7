package main

import (
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed testdata/workload.cpp
var workload string

// files writes the inputs into one folder, and remembers what went wrong.
type files struct {
	folder string
	err    error
}

func (f *files) path(name string) string { return filepath.Join(f.folder, name) }

func (f *files) write(name, text string) string {
	path := f.path(name)
	f.err = errors.Join(f.err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
	return path
}

// repeat formats a template for each n from 1 to count, with n as argument 1 and n-1 as argument 2.
func repeat(count int, template string) string {
	var text strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&text, template, n, n-1)
	}
	return text.String()
}

const function = `define i32 @sum%[1]d(ptr %%p, i32 %%n) {
entry:
  br label %%loop
loop:
  %%i = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
  %%total = phi i32 [ %[2]d, %%entry ], [ %%more, %%loop ]
  %%at = getelementptr inbounds i32, ptr %%p, i32 %%i
  %%v = load i32, ptr %%at, align 4
  %%same = add i32 %%v, 0
  %%more = add nsw i32 %%total, %%same
  %%next = add nuw i32 %%i, 1
  %%again = icmp ult i32 %%next, %%n
  br i1 %%again, label %%loop, label %%exit
exit:
  ret i32 %%more
}
`

// identities is both sides of a rewrite, with a blank for what differs.
const identities = `define i32 @sum%[1]d(i32 noundef %%x, i32 noundef %%y) {
  %%both = and i32 %%x, %%y
  %%either = OPERATION i32 %%x, %%y
  %%sum = add i32 %%either, ADDEND
  %%r = xor i32 %%sum, %[1]d
  ret i32 %%r
}
`

// scaled returns a size as -size asks for it.
func (b *bench) scaled(size int) int { return max(size*b.percent/100, 2) }

// llvm returns a command of LLVM's, or nil if its tool is not installed.
func (b *bench) llvm(tool string, args ...string) []string {
	path, err := exec.LookPath(tool + b.suffix)
	if err != nil {
		return nil
	}
	return append([]string{path}, args...)
}

// race is a job for which lithe and LLVM take the same arguments.
func (b *bench) race(name, tool string, args ...string) job {
	return job{name, append([]string{b.lithe, tool}, args...), b.llvm(tool, args...)}
}

func (b *bench) races() []job {
	lines, functions := b.scaled(50000), b.scaled(30000)
	chain := b.write("chain", "  %v0 = start\n"+repeat(lines, "  %%v%[1]d = add i32 %%v%[2]d, %[1]d\n"))
	captures := b.write("captures",
		"CHECK: [[V0:%.*]] = start\n"+repeat(lines, "CHECK-NEXT: [[V%[1]d:%%.*]] = add i32 [[V%[2]d]], %[1]d\n"))
	text, bitcode := b.write("large.ll", repeat(functions, function)), b.path("large.bc")
	b.err = errors.Join(b.err, execute(b.lithe, "llvm-as", text, "-o", bitcode))
	jobs := []job{
		b.suite(),
		b.race(fmt.Sprintf("FileCheck, %d lines with captures", lines), "FileCheck", captures, "--input-file", chain),
		b.race(fmt.Sprintf("opt, %d functions as text", functions), "opt", "-S", text, "-o", b.path("out.ll")),
		b.race(fmt.Sprintf("opt, %d functions as bitcode", functions), "opt", bitcode, "-o", b.path("out.bc")),
		b.proofs(),
	}
	for _, module := range append(b.compiledWorkload(), b.modules...) {
		name := "opt -O3, " + filepath.Base(module)
		jobs = append(jobs, b.race(name, "opt", "-O3", "-S", module, "-o", b.path("out.ll")))
	}
	return jobs
}

// compiledWorkload returns the C++ program as clang emits it, if clang is installed.
func (b *bench) compiledWorkload() []string {
	module := b.path("workload.ll")
	emit := b.llvm("clang++", "-O3", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm",
		b.write("workload.cpp", workload), "-o", module)
	if emit == nil {
		log.Printf("clang++%s is not installed, so -O3 runs only on the modules that were given", b.suffix)
		return nil
	}
	b.err = errors.Join(b.err, execute(emit...))
	return []string{module}
}

// proofs asks whether (x | y) + (x & y) is x + y. LLVM has no tool for that.
func (b *bench) proofs() job {
	count := b.scaled(100)
	before := strings.NewReplacer("OPERATION", "or", "ADDEND", "%both").Replace(repeat(count, identities))
	after := strings.NewReplacer("OPERATION", "add", "ADDEND", "0").Replace(repeat(count, identities))
	return job{
		name: fmt.Sprintf("prove, %d rewrites of 32-bit arithmetic", count),
		ours: []string{b.lithe, "prove", b.write("old.ll", before), b.write("new.ll", after)},
	}
}

// suite writes the same tests twice: for lithe alone, and for lit with LLVM's tools.
func (b *bench) suite() job {
	const test = "; RUN: opt%[1]s -passes=instcombine -S %%s | FileCheck%[1]s %%s\n; CHECK: add nsw i32 %%total, %%v\n"
	count := b.scaled(500)
	for n := range count {
		b.write(fmt.Sprintf("native/%d.ll", n), fmt.Sprintf(test, "")+repeat(3, function))
		b.write(fmt.Sprintf("lit/%d.ll", n), fmt.Sprintf(test, b.suffix)+repeat(3, function))
	}
	b.write("lit/lit.cfg.py", "import lit.formats\nconfig.name = 'bench'\nconfig.suffixes = ['.ll']\n"+
		"config.test_format = lit.formats.ShTest()\n")
	return job{
		name: fmt.Sprintf("%d small tests", count),
		ours: []string{b.lithe, "test", "-q", b.path("native")}, other: b.llvm("lit", "-q", b.path("lit")),
	}
}
