package scev

import (
	"fmt"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/asm"
)

// Format returns e in LLVM's notation. The function names a value or a block as an operand.
func (e *Expr) Format(name func(ir.Value) string) string {
	parts := make([]string, len(e.operands))
	for i, operand := range e.operands {
		parts[i] = operand.Format(name)
	}
	flags := ""
	if e.flags.Has(NUW) {
		flags += "<nuw>"
	}
	if e.flags.Has(NSW) {
		flags += "<nsw>"
	}
	if e.flags == NoSelfWrap {
		flags = "<nw>"
	}
	switch e.kind {
	case Constant:
		return name(e.typ.Context().ConstInt(e.number))
	case VScale:
		return "vscale"
	case Unknown:
		return name(e.value)
	case Trunc, ZExt, SExt, PtrToInt:
		from := asm.TypeString(e.operands[0].typ)
		return fmt.Sprintf("(%s %s %s to i%d)", operatorNames[e.kind], from, parts[0], e.width)
	case Rec:
		return fmt.Sprintf("{%s}%s<%s>", strings.Join(parts, ",+,"), flags, name(e.loop.Header()))
	}
	return "(" + strings.Join(parts, " "+operatorNames[e.kind]+" ") + ")" + flags
}

var operatorNames = [...]string{
	Trunc: "trunc", ZExt: "zext", SExt: "sext", PtrToInt: "ptrtoint", Add: "+", Mul: "*", UDiv: "/u",
	UMax: "umax", SMax: "smax", UMin: "umin", SMin: "smin", SeqUMin: "umin_seq",
}
