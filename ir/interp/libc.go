package interp

import (
	"bytes"
	"io"
	"math"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/internal/arith"
	"github.com/lithe/lithe/ir/internal/stdlib"
)

// libraryCall is a call of a function that the machine's own C library may have.
type libraryCall struct {
	*site
	m     *Machine
	shape string // a letter for the result and each parameter: v, i, p or ?; then a dot if there can be more
}

func shapeOf(signature *ir.Type) string {
	letter := func(t *ir.Type) byte {
		switch {
		case t.IsVoid():
			return 'v'
		case t.IsInt() && t.Bits() >= 16 && t.Bits() <= 64:
			return 'i'
		case t.IsPtr():
			return 'p'
		}
		return '?'
	}
	shape := []byte{letter(signature.Result())}
	for _, t := range signature.Params() {
		shape = append(shape, letter(t))
	}
	if signature.IsVariadic() {
		shape = append(shape, '.')
	}
	return string(shape)
}

// callLibrary runs a function of the C library, if it has one of that name and type.
func (m *Machine) callLibrary(s *site) (Value, bool) {
	if kernel, id := arith.Library(s.callee.name, s.callee.signature); kernel != nil {
		return m.kernelCall(s, id, kernel).whole(s.values, s.typ), true
	}
	c := libraryCall{s, m, shapeOf(s.callee.signature)}
	if m.choices == trackAll && stdlib.Has(s.callee.name) && !Aggregate(s.values).IsDefined() {
		m.doubt() // The library's parameters are noundef, whether they say so or not.
	}
	key := s.callee.name + " " + c.shape
	for _, family := range [...]func(libraryCall, string) (Value, bool){
		libraryCall.heap, libraryCall.blocks, libraryCall.strings, libraryCall.output, libraryCall.utilities,
	} {
		if v, ok := family(c, key); ok {
			return v, true
		}
	}
	return Value{}, false
}

func (c libraryCall) integer(n int64) Value { return Int(apint.NewSigned(c.typ.Bits(), n)) }
func (c libraryCall) null() Value           { return Int(apint.Zero(c.m.layout.ScalarBits(c.typ))) }
func (c libraryCall) count(i int) int64     { return c.m.byteCount(c.values[i]) }
func (c libraryCall) char(i int) byte       { return byte(c.m.number(c.values[i], "the character").Uint64()) }
func (c libraryCall) text(i int) []byte     { return c.m.readString(c.values[i], math.MaxInt64) }

// readString reads up to a zero byte, or limit bytes.
func (m *Machine) readString(ptr Value, limit int64) []byte {
	var text []byte
	for i := range limit {
		b := m.readByte(ptr, i)
		if b == 0 {
			break
		}
		text = append(text, b)
	}
	return text
}

func (c libraryCall) heap(key string) (Value, bool) {
	m := c.m
	switch key {
	case "malloc pi", "_Znwm pi", "_Znam pi", "_Znwj pi", "_Znaj pi":
		return m.allocate(c.typ, c.count(0), heapAlign), true
	case "aligned_alloc pii":
		if align := c.count(0); align > 0 && align&(align-1) == 0 && align <= 1<<20 && c.count(1)%align == 0 {
			return m.allocate(c.typ, c.count(1), max(align, heapAlign)), true
		}
		m.doubt()
		return c.null(), true
	case "calloc pii":
		ptr := m.allocate(c.typ, product(c.count(0), m.number(c.values[1], "the size")), heapAlign)
		m.setBytes(ptr, Int(apint.Zero(8)), ptr.object.size)
		return ptr, true
	case "realloc ppi":
		ptr := m.allocate(c.typ, c.count(1), heapAlign)
		if old := m.freeable(c.values[0]); old != nil {
			m.copyBytes(ptr, c.values[0], min(old.size-old.offsetOf(c.values[0]), ptr.object.size), false)
			m.free(old)
		}
		return ptr, true
	case "strdup pp":
		text := append(c.text(0), 0)
		ptr := m.allocate(c.typ, int64(len(text)), heapAlign)
		m.writeBytes(ptr, text)
		return ptr, true
	case "free vp", "_ZdlPv vp", "_ZdaPv vp", "_ZdlPvm vpi", "_ZdaPvm vpi":
		if o := m.freeable(c.values[0]); o != nil {
			m.free(o)
		}
		return Value{}, true
	}
	return Value{}, false
}

// freeable returns the heap object that starts at ptr, or nil for null.
func (m *Machine) freeable(ptr Value) *object {
	if m.requireDefined(ptr, "the freed pointer"); ptr.bits.IsZero() {
		return nil
	}
	o, at := m.resolve(ptr, 0, 1)
	switch {
	case o.dead:
		m.stop(Undefined, "the memory was freed before")
	case (o.kind != heapObject || at != 0) && (o.kind != bufferObject || at != o.shared.origin):
		m.stop(Undefined, "%s was not returned by an allocator", o.describe(at))
	}
	return o
}

func (m *Machine) free(o *object) {
	m.discard(o)
	delete(m.others, o)
}

func (c libraryCall) blocks(key string) (Value, bool) {
	m, args := c.m, c.values
	switch key {
	case "memcpy pppi", "memmove pppi":
		m.copyBytes(args[0], args[1], c.count(2), key == "memmove pppi")
		return args[0], true
	case "mempcpy pppi":
		m.copyBytes(args[0], args[1], c.count(2), false)
		return advance(args[0], c.count(2)), true
	case "memset ppii":
		m.setBytes(args[0], args[1], c.count(2))
		return args[0], true
	case "memcmp ippi", "bcmp ippi":
		if n := c.count(2); n > 0 {
			m.readable(args[0], n)
			m.readable(args[1], n)
		}
		return c.compare(c.count(2), false), true
	case "memchr ppii":
		for i := range c.count(2) {
			if m.readByte(args[0], i) == c.char(1) {
				return advance(args[0], i), true
			}
		}
		return c.null(), true
	}
	return Value{}, false
}

// compare returns the difference of the first unequal bytes.
func (c libraryCall) compare(limit int64, stopAtZero bool) Value {
	var difference int64
	for i := int64(0); i < limit && (difference == 0 || !stopAtZero && c.m.choices == trackAll); i++ {
		x, y := c.m.readByte(c.values[0], i), c.m.readByte(c.values[1], i)
		if difference == 0 {
			difference = int64(x) - int64(y)
		}
		if stopAtZero && x == 0 {
			break
		}
	}
	if difference != 0 && (!c.signOnly || c.callee.name == "bcmp") {
		c.m.doubt() // C promises only the sign, and bcmp not even that.
	}
	return c.integer(difference)
}

func (c libraryCall) found(at int) Value {
	if at < 0 {
		return c.null()
	}
	return advance(c.values[0], int64(at))
}

// span returns the length of the start of the first string whose bytes are all in, or all not in, the second.
func (c libraryCall) span(members bool) int {
	text, set := c.text(0), c.text(1)
	for i, b := range text {
		if bytes.IndexByte(set, b) >= 0 != members {
			return i
		}
	}
	return len(text)
}

func (c libraryCall) strings(key string) (Value, bool) {
	m, args := c.m, c.values
	switch key {
	case "strlen ip":
		return c.integer(int64(len(c.text(0)))), true
	case "strnlen ipi":
		return c.integer(int64(len(m.readString(args[0], c.count(1))))), true
	case "strcmp ipp":
		return c.compare(math.MaxInt64, true), true
	case "strncmp ippi":
		return c.compare(c.count(2), true), true
	case "strcpy ppp", "stpcpy ppp":
		n := len(c.text(1))
		if m.copyBytes(args[0], args[1], int64(n)+1, false); key == "stpcpy ppp" {
			return c.found(n), true
		}
	case "strncpy pppi":
		n := int64(len(m.readString(args[1], c.count(2))))
		m.copyBytes(args[0], args[1], n, false)
		m.setBytes(advance(args[0], n), Int(apint.Zero(8)), c.count(2)-n)
	case "strcat ppp":
		m.copyBytes(c.found(len(c.text(0))), args[1], int64(len(c.text(1)))+1, false)
	case "strncat pppi":
		m.writeBytes(c.found(len(c.text(0))), append(m.readString(args[1], c.count(2)), 0))
	case "strchr ppi":
		return c.found(bytes.IndexByte(append(c.text(0), 0), c.char(1))), true
	case "strrchr ppi":
		return c.found(bytes.LastIndexByte(append(c.text(0), 0), c.char(1))), true
	case "strstr ppp":
		return c.found(bytes.Index(c.text(0), c.text(1))), true
	case "strspn ipp", "strcspn ipp":
		return c.integer(int64(c.span(key == "strspn ipp"))), true
	default:
		return Value{}, false
	}
	return args[0], true
}

func (c libraryCall) print(w io.Writer, text []byte) Value {
	if c.m.trial != nil && c.m.wave != nil {
		c.m.stop(Unsupported, "output from a wave")
	}
	if _, err := w.Write(text); err != nil {
		c.m.stop(Limit, "%v", err)
	}
	return c.integer(int64(len(text)))
}

// isStream reports whether an external variable is one of the C library's streams.
// Such a variable holds its own address.
func isStream(name string) bool { return name == "stdout" || name == "stderr" }

func (c libraryCall) stream(i int) io.Writer {
	if o := c.values[i].object; c.m.trial == nil && o != nil && o.variable != nil && isStream(o.variable.name) {
		if o.variable.name == "stderr" {
			return c.m.Stderr
		}
		return c.m.Stdout
	}
	c.m.stop(Unsupported, "a stream other than stdout and stderr")
	return nil
}

func (c libraryCall) output(key string) (Value, bool) {
	m := c.m
	switch key {
	case "printf ip.":
		return c.print(m.Stdout, c.format(0)), true
	case "fprintf ipp.":
		return c.print(c.stream(0), c.format(1)), true
	case "puts ip":
		return m.either(c.print(m.Stdout, append(c.text(0), '\n')).bits), true
	case "fputs ipp":
		return c.print(c.stream(1), c.text(0)), true
	case "putchar ii":
		c.print(m.Stdout, []byte{c.char(0)})
		return c.integer(int64(c.char(0))), true
	case "fputc iip", "putc iip":
		c.print(c.stream(1), []byte{c.char(0)})
		return c.integer(int64(c.char(0))), true
	case "fwrite ipiip":
		var data []byte
		for i := range product(c.count(1), c.values[2].bits) {
			data = append(data, m.readByte(c.values[0], i))
		}
		c.print(c.stream(3), data)
		return c.integer(c.count(2)), true
	case "fflush ip":
		return c.integer(0), m.trial == nil
	case "sprintf ipp.":
		text := c.format(1)
		m.writeBytes(c.values[0], append(text, 0))
		return c.integer(int64(len(text))), true
	case "snprintf ipip.":
		text := c.format(2)
		if room := c.count(1); room > 0 {
			m.writeBytes(c.values[0], append(bytes.Clone(text[:min(int64(len(text)), room-1)]), 0))
		}
		return c.integer(int64(len(text))), true
	}
	return Value{}, false
}

func (c libraryCall) utilities(key string) (Value, bool) {
	switch key {
	case "abs ii", "labs ii", "llabs ii":
		n := c.m.number(c.values[0], "the argument")
		return orPoison(n.Abs(), n.IsSignedMin()), c.typ == c.argType(0)
	case "atoi ip", "atol ip", "atoll ip":
		digits, negative := strings.CutPrefix(strings.TrimLeft(string(c.text(0)), " \t\n\v\f\r"), "-")
		if !negative {
			digits = strings.TrimPrefix(digits, "+")
		}
		var n int64
		for i := 0; i < len(digits) && digits[i]-'0' < 10; i++ {
			n = 10*n + int64(digits[i]-'0')
		}
		if negative {
			n = -n
		}
		return c.integer(n), true
	}
	if c.m.trial != nil {
		return Value{}, false // A check records the rest as calls.
	}
	switch key {
	case "exit vi", "_exit vi":
		status := int(c.m.number(c.values[0], "the status").Int64())
		panic(&Stop{Cause: Exited, Message: "the program exits", Instr: c.origin, Status: status})
	case "abort v":
		c.m.stop(Trapped, "the program aborts")
	case "__assert_fail vppip":
		c.m.stop(Trapped, "the assertion %q fails", c.text(0))
	}
	return Value{}, false
}
