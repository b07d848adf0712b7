// Package printf is the amdgpu-printf-runtime-binding pass, which turns OpenCL's printf into a record in a buffer.
//
//	printf("%d\n", x)  =>  p = __printf_alloc(8)          !llvm.printf.fmts = !{"1:1:4:%d\n"}
//	                       if p != null { p[0] = 1; p[1] = x }
//
// The host formats the records once the kernel has ended. Each starts with the number of its format, and has every
// argument in a multiple of four bytes. The code object's metadata gives the number, the count of arguments, the size
// of each, and the format, as LLVM's "User Guide for AMDGPU Backend" describes under "amdhsa.printf".
package printf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/analysis/facts"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/gpu"
	"github.com/lithe/lithe/optimizer/pass"
)

const (
	formatsName = "llvm.printf.fmts"
	wordBytes   = 4
)

// Bind returns the amdgpu-printf-runtime-binding pass.
func Bind(*pass.Params) pass.Module {
	return func(m *ir.Module, run *pass.Run) {
		printf := m.Function("printf")
		// A module that defines printf has its own, and so has OpenMP's runtime.
		if printf == nil || !printf.IsDeclaration() || m.Flag("openmp") != nil {
			return
		}
		formats := slices.Clone(m.Named(formatsName))
		known := len(formats)
		// Last to first, so that splitting a block moves each instruction only once.
		for _, call := range slices.Backward(callsOf(printf)) {
			format, ok := facts.ConstantString(m.Layout(), call.Arg(0))
			if !ok {
				run.Fail("@%s calls printf with a format that is not a constant string", call.Func().Name())
			}
			description := writeRecord(call, format, len(formats)+1, allocator(m, run))
			formats = append(formats, m.Context().Tuple(m.Context().MDString(description)))
		}
		if len(formats) > known {
			isOld := func(named ir.NamedMetadata) bool { return named.Name == formatsName }
			others := slices.DeleteFunc(slices.Clone(m.NamedMetadata()), isOld)
			m.SetNamedMetadata(append(others, ir.NamedMetadata{Name: formatsName, Nodes: formats}))
		}
	}
}

// callsOf returns the calls that have a format. To print without one is undefined, so such a call is left as it is.
func callsOf(printf *ir.Function) (calls []*ir.Instr) {
	for _, f := range printf.Module().Definitions() {
		for in := range f.Instrs {
			if !in.Is(ir.OpCall) || in.CalledFunction() != printf || in.HasFnAttr(ir.AttrNoBuiltin) {
				continue
			}
			hasItsType := in.Type().IsInt() && in.NumArgs() > 0 && in.Arg(0).Type().IsPtr()
			if hasItsType && !ir.IsUndefOrPoison(in.Arg(0)) && !ir.IsZero(in.Arg(0)) && in.TailKind() != ir.MustTail {
				calls = append(calls, in)
			}
		}
	}
	return calls
}

func allocator(m *ir.Module, run *pass.Run) *ir.Function {
	c := m.Context()
	signature := c.Func(c.Ptr(gpu.Global), []*ir.Type{c.Int(32)}, false)
	if m.Lookup(gpu.PrintfAlloc) == nil {
		m.NewFunction(gpu.PrintfAlloc, signature).AddAttrs(ir.FnSlot, ir.Attr{Kind: ir.AttrNoUnwind})
	}
	alloc := m.Function(gpu.PrintfAlloc)
	if alloc == nil || alloc.Signature() != signature {
		run.Fail("@%s is not the function of that name in the device library", gpu.PrintfAlloc)
	}
	return alloc
}

// writeRecord replaces a call, and returns the description of its format.
func writeRecord(call *ir.Instr, format string, number int, alloc *ir.Function) string {
	c, layout, b := call.Context(), call.Layout(), ir.Before(call)
	// Arguments beyond the format's conversions are not printed.
	letters := conversions(format)
	letters = letters[:min(len(letters), call.NumArgs()-1)]
	description := fmt.Sprintf("%d:%d:", number, len(letters))
	fields, total := []ir.Value{c.I32(number)}, int64(wordBytes)
	for i, letter := range letters {
		size := int64(0)
		for _, field := range encode(b, call.Arg(i+1), letter) {
			fields, size = append(fields, field), size+fieldBytes(layout, field)
		}
		description, total = description+fmt.Sprintf("%d:", size), total+size
	}

	record := b.Name("printf.record").Call(alloc, c.I32(int(total)))
	hasRoom := b.Cmp(ir.IntNE, record, ir.Zero(record.Type()))
	if call.HasUses() { // OpenCL's printf returns 0, or -1 if it has failed.
		call.ReplaceAllUsesWith(b.SExt(b.Not(hasRoom), call.Type()))
	}
	head := call.Block()
	done := call.SplitBefore("printf.done")
	fill := call.Func().NewBlockBefore("printf.fill", done)
	head.Last().Erase()
	b.MoveToEnd(head).CondBr(hasRoom, fill, done)
	b.MoveToEnd(fill)
	at := int64(0)
	for _, field := range fields {
		var place ir.Value = record
		if at > 0 {
			place = b.PtrAdd(record, c.I64(at))
		}
		b.Store(field, place, wordBytes)
		at += fieldBytes(layout, field)
	}
	b.Br(done)
	call.Erase()
	return description + escape(format)
}

func fieldBytes(layout *ir.DataLayout, field ir.Value) int64 {
	return ir.AlignUp(layout.AllocSize(field.Type()), wordBytes)
}

// conversions returns the last letter of each conversion in a format. Flags, widths and vector sizes come before it.
func conversions(format string) (letters []byte) {
	for {
		_, rest, found := strings.Cut(format, "%")
		end := strings.IndexAny(rest, "%cdieEfFgGaAosuxXp")
		if !found || end < 0 {
			return letters
		}
		if format = rest[end+1:]; rest[end] != '%' {
			letters = append(letters, rest[end])
		}
	}
}

// escape keeps the format on one line, and free of the colon that separates the fields of a description.
func escape(format string) string {
	return strings.NewReplacer(
		"\a", `\a`, "\b", `\b`, "\f", `\f`, "\n", `\n`, "\r", `\r`, "\v", `\v`, ":", `\72`).Replace(format)
}
