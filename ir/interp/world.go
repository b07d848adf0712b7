package interp

import (
	"fmt"
	"math/rand/v2"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
	"github.com/lithe/lithe/ir/gpu"
)

// world is what lies outside the function under test: buffers, external variables and the answers of
// unknown functions. It is made up as the first run asks for it, and the second run finds it the same.
type world struct {
	inputs
	objects []*object
	symbols map[symbolKey]*object
	answers map[uint64]Value // of the functions that depend only on what they read
	used    uint64           // addresses
	buffers int
	// bufferSize, if it is set, is how many bytes follow the first pointer into each buffer.
	bufferSize int64
	notes      []note
}

// symbolKey identifies a global in two modules by its name, if it has one.
type symbolKey struct {
	name     string
	nameless ir.Global
}

// sharing is the part of an object that outlives a run.
type sharing struct {
	initial contents // an untouched cell here has not been chosen yet
	origin  int64    // where in a buffer its first pointer points
	// hidden says that no other code knows of the object until the function lets it.
	hidden bool
	// kept says that the caller looks at a hidden object after the function has returned.
	kept bool
	// effects are those of a function, as the old code declares it.
	effects ir.MemoryEffects
}

// note is one made-up input, for the report.
type note struct {
	object *object // whose memory holds the value, or whose call returns it
	at     int64
	value  typedValue
	call   bool
}

func (n note) String() string {
	if n.call {
		return fmt.Sprintf("%s returns %s", n.object.name, n.value.Text(n.value.typ))
	}
	return fmt.Sprintf("%s holds %s", n.object.describe(n.at), n.value.Text(n.value.typ))
}

const (
	// A pass may raise the alignment of a variable, but its address must be the same in both runs.
	sharedAlign = 256
	// Buffers extend on both sides of their pointer.
	smallBuffer, largeBuffer = 512, 8192
	largestBuffer            = 1 << 20
)

func (w *world) place(m *Machine, o *object, t *ir.Type) *object {
	regionSize := uint64(1) << max(m.addressBits(t, 32)-3, 0)
	// An odd start keeps round numbers from being addresses by chance.
	start := uint64(ir.AlignUp(int64(regionSize/77+w.used), max(o.align, sharedAlign)))
	if o.size < 0 || uint64(o.size) > regionSize || start+uint64(o.size) >= regionSize {
		m.stop(Limit, "an object of %d bytes does not fit the address space", uint64(o.size))
	}
	o.address, w.used = regionSize+start, start-regionSize/77+uint64(o.size)+objectGap
	o.space, w.objects = t.AddrSpace(), append(w.objects, o)
	return o
}

// symbol returns the object of a global, which is o if neither run has met the global yet.
func (w *world) symbol(m *Machine, g ir.Global, o *object) *object {
	key := symbolKey{name: o.name}
	if o.name == "@" {
		key.nameless = g
	}
	if w.symbols[key] == nil {
		if key.nameless != nil && m.choices == sample {
			m.stop(Unsupported, "a global without a name")
		}
		if o.size == 0 && o.kind == globalObject {
			o.size = smallBuffer // It is declared without its length.
		}
		if w.symbols == nil {
			w.symbols = map[symbolKey]*object{}
		}
		o.shared = &sharing{}
		w.symbols[key] = w.place(m, o, g.Type())
	}
	return w.symbols[key]
}

// buffer returns a pointer into a new object.
func (w *world) buffer(m *Machine, t *ir.Type, want wishes) Value {
	size := int64(smallBuffer)
	if w.roomy && m.addressBits(t, 32) == 32 {
		size = largeBuffer
	}
	origin := ir.AlignUp(size/4, max(want.align, 1))
	if w.wild && want.align == 0 && w.chance(4) {
		origin += 1 << w.random.IntN(5)
	}
	if t.AddrSpace() != gpu.Private {
		want.size = max(want.size, w.bufferSize)
	}
	w.buffers++
	o := &object{
		kind: bufferObject, name: fmt.Sprint("buffer", w.buffers),
		size: max(size, origin+min(want.size, largestBuffer)), align: max(want.align, 1),
		shared: &sharing{origin: origin, hidden: want.exclusive, kept: want.kept},
	}
	return advance(m.pointerTo(w.place(m, o, t), t), origin)
}

// pointer makes up a pointer: null, one near an earlier pointer, or one into a new buffer.
func (w *world) pointer(m *Machine, t *ir.Type, want wishes) Value {
	width := m.layout.ScalarBits(t)
	if !want.nonNull && !w.tame && w.chance(8) {
		return Int(apint.Zero(width))
	}
	if w.aliasing && !want.exclusive && len(w.objects) > 0 && !w.chance(3) {
		o := w.objects[w.random.IntN(len(w.objects))]
		if o.kind != codeObject && !o.readOnly && !o.shared.hidden && o.address>>(m.addressBits(t, 32)-3) == 1 {
			ptr := advance(m.pointerTo(o, t), o.shared.origin)
			if o.kind == bufferObject && w.chance(2) {
				ptr = advance(ptr, int64(w.random.IntN(5)-2)*max(want.align, 4))
			}
			if o.offsetOf(ptr)+want.size <= o.size && m.isAligned(ptr, uint64(max(want.align, 1))) {
				return ptr
			}
		}
	}
	return w.buffer(m, t, want)
}

// value makes up a value of any type.
func (w *world) value(m *Machine, t *ir.Type, want wishes) Value {
	return m.fill(t, func(t *ir.Type) Value {
		switch {
		case t.IsPtr():
			return w.pointer(m, t, want)
		case t.IsFloat():
			return Float(w.float(t.Format(), want.notClass))
		}
		return Int(w.integer(t.Bits(), want.ranges))
	})
}

// seeded returns a value that depends on the seed alone.
func (w *world) seeded(m *Machine, seed uint64, t *ir.Type, want wishes) Value {
	v, ok := w.answers[seed]
	if !ok {
		if w.answers == nil {
			w.answers = map[uint64]Value{}
		}
		v = w.value(m, t, want)
		w.answers[seed] = v
	}
	return v
}

func (w *world) initial(o *object) *contents {
	initial := &o.shared.initial
	if initial.cells == nil {
		initial.cells = make([]cell, o.size)
		initial.fill(0, o.size, cell{state: untouchedCell})
	}
	return initial
}

// settle gives initial values to the bytes that a load of type t is the first to see. They suit its type,
// so that a loaded pointer points somewhere.
func (w *world) settle(m *Machine, o *object, at int64, t *ir.Type) {
	if (t.IsAggregate() || t.IsVector()) && !m.isPacked(t) {
		for i := range m.length(t) {
			w.settle(m, o, at+m.elementOffset(t, i), t.At(i))
		}
		return
	}
	size, initial := m.storeSize(t), w.initial(o)
	unchosen := !t.IsVector() && m.layout.ScalarBits(t) > 0
	for i := at; i < at+size; i++ {
		unchosen = unchosen && o.cells[i].state == untouchedCell && initial.cells[i].state == untouchedCell
	}
	if unchosen {
		v := w.value(m, t, wishesOfMetadata(m.at))
		w.notes = append(w.notes, note{object: o, at: at, value: typedValue{v, t}})
		v.bits = v.bits.ZExt(8 * int(size))
		m.encodeScalar(initial, at, v)
	}
	w.settleBytes(o, at, size)
}

func (w *world) settleBytes(o *object, at, n int64) {
	for i := at; i < at+n; i++ {
		if o.cells[i].state == untouchedCell {
			w.initialCell(o, i)
			o.copyFrom(i, &o.shared.initial, i, 1)
		}
	}
}

func (w *world) initialCell(o *object, at int64) cell {
	c := &w.initial(o).cells[at]
	if c.state == untouchedCell {
		*c = cell{data: byte(w.integer(8, nil).Uint64())}
	}
	return *c
}

// reset makes the objects as they were before the first run.
func (w *world) reset() {
	for _, o := range w.objects {
		o.contents, o.usage, o.dead, o.function = contents{}, usage{}, false, nil
	}
}

func newWorld(seed uint64, interesting []apint.Int) *world {
	return &world{inputs: newInputs(rand.New(rand.NewPCG(seed, 1)), seed, interesting)}
}
