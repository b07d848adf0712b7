package interp

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
)

const maxFieldWidth = 1 << 16

// formatter carries out one printf format.
type formatter struct {
	libraryCall
	rest []byte // of the format
	next int    // the argument
}

type conversion struct {
	flags            string
	width, precision int // the precision is negative if there is none
	size             string
	verb             byte
}

func (v conversion) has(flag byte) bool { return strings.IndexByte(v.flags, flag) >= 0 }

// format returns the text that the format in argument i and the arguments after it stand for.
func (c libraryCall) format(i int) []byte {
	f := formatter{c, c.text(i), i + 1}
	var out []byte
	for {
		literal, rest, found := bytes.Cut(f.rest, []byte("%"))
		if out, f.rest = append(out, literal...), rest; !found {
			return out
		}
		out = append(out, f.convert(f.conversion())...)
	}
}

func (f *formatter) take(set string) string {
	rest := bytes.TrimLeft(f.rest, set)
	taken := f.rest[:len(f.rest)-len(rest)]
	f.rest = rest
	return string(taken)
}

func (f *formatter) argument(kind ir.TypeKind) (Value, *ir.Type) {
	if f.next >= len(f.values) || f.argType(f.next).Kind() != kind {
		f.m.stop(Undefined, "argument %d does not fit the format", f.next+1)
	}
	v, t := f.values[f.next], f.argType(f.next)
	if f.next++; kind != ir.PtrKind {
		v = v.asNumber()
	}
	f.m.requireDefined(v, "a printed value")
	return v, t
}

func (f *formatter) amount() int {
	n, _ := strconv.Atoi(f.take("0123456789"))
	if f.take("*") != "" {
		v, _ := f.argument(ir.IntKind)
		n = int(v.bits.Int64())
	}
	if n > maxFieldWidth || n < -maxFieldWidth {
		f.m.stop(Limit, "a field is wider than %d bytes", maxFieldWidth)
	}
	return n
}

func (f *formatter) conversion() conversion {
	v := conversion{flags: f.take("-+ #0"), precision: -1}
	if v.width = f.amount(); v.width < 0 {
		v.flags, v.width = v.flags+"-", -v.width
	}
	if f.take(".") != "" {
		v.precision = f.amount()
	}
	if v.size = f.take("hlLjzt"); len(f.rest) == 0 {
		f.m.stop(Undefined, "the format ends within a conversion")
	}
	v.verb, f.rest = f.rest[0], f.rest[1:]
	return v
}

func (f *formatter) convert(v conversion) string {
	switch v.verb {
	case '%':
		return "%"
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return f.wholeNumber(v)
	case 'f', 'F', 'e', 'E', 'g', 'G':
		return f.fraction(v)
	case 'c':
		c, _ := f.argument(ir.IntKind)
		return v.pad("", string([]byte{byte(c.bits.Uint64())}), false)
	case 's':
		ptr, _ := f.argument(ir.PtrKind)
		if ptr.object == f.values[0].object {
			f.m.doubt() // It may overlap the destination.
		}
		limit := int64(v.precision)
		if limit < 0 {
			limit = math.MaxInt64
		}
		return v.pad("", string(f.m.readString(ptr, limit)), false)
	case 'p':
		ptr, _ := f.argument(ir.PtrKind)
		if f.m.doubt(); ptr.bits.IsZero() {
			return v.pad("", "(nil)", false)
		}
		return v.pad("0x", ptr.bits.Big().Text(16), false)
	}
	f.m.stop(Unsupported, "the conversion %q", "%"+string(v.verb))
	return ""
}

func (v conversion) pad(prefix, digits string, zerosAllowed bool) string {
	missing := max(v.width-len(prefix)-len(digits), 0)
	switch {
	case v.has('-'):
		return prefix + digits + strings.Repeat(" ", missing)
	case v.has('0') && zerosAllowed:
		return prefix + strings.Repeat("0", missing) + digits
	}
	return strings.Repeat(" ", missing) + prefix + digits
}

func (v conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case v.has('+'):
		return "+"
	case v.has(' '):
		return " "
	}
	return ""
}

func (v conversion) cased(text string) string {
	if v.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (f *formatter) wholeNumber(v conversion) string {
	arg, _ := f.argument(ir.IntKind)
	n, prefix, base := arg.bits, "", 10
	if v.size == "" || v.size[0] == 'h' {
		n = n.Trunc(min(32>>len(v.size), n.Width()))
	}
	switch v.verb {
	case 'd', 'i':
		n, prefix = n.Abs(), v.sign(n.IsNegative())
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; v.has('#') && !n.IsZero() {
			prefix = "0x"
		}
	}
	digits := n.Big().Text(base)
	if v.precision == 0 && n.IsZero() {
		digits = ""
	}
	digits = strings.Repeat("0", max(v.precision-len(digits), 0)) + digits
	if v.verb == 'o' && v.has('#') && !strings.HasPrefix(digits, "0") {
		prefix = "0"
	}
	return v.cased(v.pad(prefix, digits, v.precision < 0))
}

func (f *formatter) fraction(v conversion) string {
	arg, t := f.argument(ir.FloatKind)
	x := apfloat.FromBits(t.Format(), arg.bits)
	switch sign := v.sign(x.IsNegative()); {
	case x.IsNaN():
		return v.cased(v.pad(sign, "nan", false))
	case x.IsInf():
		return v.cased(v.pad(sign, "inf", false))
	default:
		layout, precision := "%.*", v.precision
		if v.has('#') {
			layout = "%#.*"
		}
		if precision < 0 {
			precision = 6
		}
		return v.cased(v.pad(sign, fmt.Sprintf(layout+string(v.verb|('a'-'A')), precision, x.Abs().Float64()), true))
	}
}
