package interp

import (
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

// Variadic arguments lie in memory in slots of at least eight bytes. On x86-64, whose front ends read
// a va_list themselves, the list says that the registers are used up. Elsewhere it is one pointer.
const (
	slotSize           = 8
	x86RegistersUsedUp = 304<<32 | 48
	x86ListSize        = 24
)

// variadic returns the arguments of the current call that fn has no parameter for.
func (m *Machine) variadic(fn *function, args []Value) (extra []typedValue) {
	for i := len(fn.signature.Params()); i < len(args); i++ {
		extra = append(extra, typedValue{args[i], m.at.in.Arg(i).Type()})
	}
	return extra
}

// cursor returns where in a va_list the pointer to the next argument is.
func (m *Machine) cursor(list Value) (at Value, listSize int64) {
	triple := m.program.triple
	if m.trial != nil || strings.HasPrefix(triple, "aarch64") && !strings.Contains(triple, "apple") {
		m.stop(Unsupported, "va_list")
	}
	if strings.HasPrefix(triple, "x86_64") && !strings.Contains(triple, "windows") {
		return advance(list, slotSize), x86ListSize
	}
	return list, int64(list.bits.Width() / 8)
}

// slot returns where an argument of type t lies, if the one before it ends at end, and where it ends itself.
func (m *Machine) slot(end int64, t *ir.Type) (at, next int64) {
	size := min(slotSize, int64(m.layout.PointerBits(0)/8))
	at = ir.AlignUp(end, max(m.layout.Align(t), size))
	return at, at + ir.AlignUp(m.storeSize(t), size)
}

func (m *Machine) startVariadic(s *site) {
	list, ptr := s.values[0], s.argType(0)
	cursor, listSize := m.cursor(list)
	var end int64
	for _, arg := range s.frame.variadic {
		_, end = m.slot(end, arg.typ)
	}
	area := m.push(ptr, end, maxNaturalAlign)
	area.object.name, end = "variadic arguments", 0
	for _, arg := range s.frame.variadic {
		var at int64
		at, end = m.slot(end, arg.typ)
		m.store(advance(area, at), arg.Value, arg.typ, m.storeSize(arg.typ), 1)
	}
	if listSize == x86ListSize {
		m.store(list, Int(apint.New(64, x86RegistersUsedUp)), ptr.Context().Int(64), slotSize, 1)
	}
	m.store(cursor, area, ptr, m.storeSize(ptr), 1)
}

func (m *Machine) nextVariadic(list Value, o *op) Value {
	cursor, _ := m.cursor(list)
	ptr := o.in.Operand(0).Type()
	next := m.load(cursor, ptr, m.storeSize(ptr), 1)
	_, offset := m.resolve(next, 0, 1)
	at, end := m.slot(offset, o.typ)
	m.store(cursor, advance(next, end-offset), ptr, m.storeSize(ptr), 1)
	return m.load(advance(next, at-offset), o.typ, m.storeSize(o.typ), 1)
}
