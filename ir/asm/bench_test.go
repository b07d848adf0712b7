package asm_test

import (
	"io"
	"os"
	"testing"

	"github.com/lithe/lithe/ir/asm"
)

// benchmarkInput is the module that the variable LITHE_BENCH_IR names.
func benchmarkInput(b *testing.B) []byte {
	path := os.Getenv("LITHE_BENCH_IR")
	if path == "" {
		b.Skip("set LITHE_BENCH_IR to the path of a large .ll file")
	}
	src, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(src)))
	b.ReportAllocs()
	return src
}

func BenchmarkParse(b *testing.B) {
	src := benchmarkInput(b)
	for b.Loop() {
		if _, err := asm.Parse("bench.ll", src, asm.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkPrint(b *testing.B) {
	m, err := asm.Parse("bench.ll", benchmarkInput(b), asm.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if err := asm.Print(io.Discard, m); err != nil {
			b.Fatal(err)
		}
	}
}
