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

func (f *files) write(name, text string) string {
	path := filepath.Join(f.folder, name)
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

func prepare(folder, suffix string, modules []string) ([]race, error) {
	f := &files{folder: folder}
	chain := f.write("chain", "  %v0 = start\n"+repeat(50000, "  %%v%[1]d = add i32 %%v%[2]d, %[1]d\n"))
	captures := f.write("captures",
		"CHECK: [[V0:%.*]] = start\n"+repeat(50000, "CHECK-NEXT: [[V%[1]d:%%.*]] = add i32 [[V%[2]d]], %[1]d\n"))
	races := []race{
		{
			name: "FileCheck, 50,000 lines with captures", command: "filecheck", tool: "FileCheck",
			args: []string{captures, "--input-file", chain},
		},
		{
			name: "opt -S, 30,000 functions", command: "opt", tool: "opt",
			args: []string{"-S", "-o", os.DevNull, f.write("large.ll", repeat(30000, function))},
		},
		f.suite(suffix),
	}
	if clang, err := exec.LookPath("clang++" + suffix); err == nil {
		module := filepath.Join(folder, "workload.ll")
		emit := exec.Command(clang, "-O3", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm",
			f.write("workload.cpp", workload), "-o", module)
		emit.Stderr = os.Stderr
		f.err, modules = errors.Join(f.err, emit.Run()), append([]string{module}, modules...)
	} else {
		log.Printf("clang++%s is not installed, so -O3 runs only on the modules that were given", suffix)
	}
	for _, module := range modules {
		races = append(races, race{
			name: "opt -O3, " + filepath.Base(module), command: "opt", tool: "opt",
			args: []string{"-O3", "-S", "-o", os.DevNull, module},
		})
	}
	return races, f.err
}

// suite writes the same tests twice: for lithe alone, and for lit with LLVM's tools.
func (f *files) suite(suffix string) race {
	const test = "; RUN: opt%[1]s -passes=instcombine -S %%s | FileCheck%[1]s %%s\n; CHECK: add nsw i32 %%total, %%v\n"
	for n := range 500 {
		f.write(fmt.Sprintf("native/%d.ll", n), fmt.Sprintf(test, "")+repeat(3, function))
		f.write(fmt.Sprintf("lit/%d.ll", n), fmt.Sprintf(test, suffix)+repeat(3, function))
	}
	f.write("lit/lit.cfg.py",
		"import lit.formats\nconfig.name = 'bench'\nconfig.test_format = lit.formats.ShTest()\nconfig.suffixes = ['.ll']\n")
	return race{
		name: "500 small tests", command: "test", tool: "lit",
		args:     []string{"-q", filepath.Join(f.folder, "native")},
		llvmArgs: []string{"-q", filepath.Join(f.folder, "lit")},
	}
}
