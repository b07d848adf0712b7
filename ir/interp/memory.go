package interp

import (
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apint"
)

const (
	heapAlign       = 16
	maxNaturalAlign = 16
	registerCost    = 8 // what a register counts for against the memory limit
	objectGap       = 16
)

type objectKind uint8

const (
	stackObject objectKind = iota
	heapObject
	globalObject
	codeObject
	bufferObject // made up for a check
)

// object is one allocation.
type object struct {
	contents
	address     uint64
	size, align int64
	serial      int64
	name        string
	kind        objectKind
	lane        uint8 // whose stack it is on
	space       int   // the address space in which it was allocated
	readOnly    bool
	dead        bool
	movable     bool // another version of the program may have it elsewhere, or not at all

	variable *variable
	function *function
	label    *ir.Block

	shared *sharing // of an object that both runs of a check see
	usage
}

// usage is what a check remembers about the accesses of one run to an object.
type usage struct {
	copied                 *contents // the contents as last observed, until they change
	lastAt                 int64
	accessed               bool
	writtenFrom, writtenTo int64
}

// contents are the bytes of an object. They are made when it is first accessed.
type contents struct {
	cells  []cell
	owners []*object // what each byte of a stored pointer points into; nil until there is one
}

type cell struct {
	data, undef byte
	state       cellState
	fragment    uint8 // which byte of a pointer this is
}

type cellState uint8

const (
	ordinaryCell cellState = iota
	poisonCell
	untouchedCell // still has the value, perhaps not yet chosen, with which a check began
)

func (c *contents) owner(at int64) *object {
	if c.owners == nil {
		return nil
	}
	return c.owners[at]
}

// setOwner sets the owner of n bytes.
func (c *contents) setOwner(at, n int64, owner *object) {
	if c.owners == nil {
		if owner == nil {
			return
		}
		c.owners = make([]*object, len(c.cells))
	}
	for i := range n {
		c.owners[at+i] = owner
	}
}

// copyFrom copies n bytes, which may overlap.
func (c *contents) copyFrom(at int64, source *contents, from, n int64) {
	copy(c.cells[at:at+n], source.cells[from:])
	if source.owners == nil {
		c.setOwner(at, n, nil)
		return
	}
	if c.owners == nil {
		c.owners = make([]*object, len(c.cells))
	}
	copy(c.owners[at:at+n], source.owners[from:])
}

func (c *contents) fill(at, n int64, with cell) {
	for i := range c.cells[at : at+n] {
		c.cells[at+int64(i)] = with
	}
	c.setOwner(at, n, nil)
}

func (o *object) offsetOf(ptr Value) int64 { return int64(ptr.bits.Uint64() - o.address) }

// spans reports whether ptr is in the object or just after it.
func (o *object) spans(ptr Value) bool { return uint64(o.offsetOf(ptr)) <= uint64(o.size) }

func (o *object) describe(offset int64) string {
	name := o.name
	if o.kind == stackObject {
		name = "%" + name
	}
	if o.shared != nil {
		offset -= o.shared.origin
	}
	if offset == 0 {
		return name
	}
	return fmt.Sprintf("%s%+d", name, offset)
}

// memory is the objects of a machine.
type memory struct {
	globals map[ir.Constant]*object
	stack   []*object
	others  map[*object]struct{}
	// Each region of addresses is used from the bottom up.
	stackUsed, staticUsed, heapUsed uint64
	inUse, serials                  int64
}

func (m *Machine) reserve(bytes int64) {
	if bytes < 0 || bytes > m.MaxMemory-m.inUse {
		m.stop(Limit, "the limit of %d bytes of memory is reached", m.MaxMemory)
	}
	m.inUse += bytes
}

// addressBits returns how many bits the addresses of a pointer type use. Those of globals and the stack
// stay within 32, so that they survive a cast to a narrower address space.
func (m *Machine) addressBits(t *ir.Type, most int) int {
	return min(m.layout.IndexBits(t.AddrSpace()), most)
}

// place gives an object an address that has its alignment and no more, to expose code that assumes more.
func (m *Machine) place(o *object, t *ir.Type) *object {
	used, region, bits := &m.staticUsed, uint64(2), m.addressBits(t, 32)
	switch {
	case o.kind == stackObject:
		used, region = &m.stackUsed, 3
	case o.kind == heapObject && m.trial == nil && m.addressBits(t, 48) == 48:
		used, bits = &m.heapUsed, 48
	}
	regionSize, align := uint64(1)<<max(bits-3, 0), uint64(o.align)
	start := uint64(ir.AlignUp(int64(*used), 2*o.align)) + align
	if o.size < 0 || uint64(o.size) > regionSize || start+uint64(o.size)+objectGap > regionSize {
		m.stop(Limit, "an object of %d bytes does not fit the address space", uint64(o.size))
	}
	m.serials++
	o.space = t.AddrSpace()
	o.address, o.serial, *used = region*regionSize+start, m.serials, start+uint64(o.size)+objectGap
	if o.kind == stackObject {
		m.stack = append(m.stack, o)
		return o
	}
	if m.others == nil {
		m.others = map[*object]struct{}{}
	}
	m.others[o] = struct{}{}
	return o
}

func (m *Machine) pointerTo(o *object, t *ir.Type) Value {
	return Value{bits: apint.New(m.layout.ScalarBits(t), o.address), object: o}
}

func advance(ptr Value, bytes int64) Value {
	ptr.bits = ptr.bits.Add(apint.NewSigned(ptr.bits.Width(), bytes))
	return ptr
}

// pointerAt returns a pointer to whichever object is at an address.
func (m *Machine) pointerAt(address apint.Int) Value {
	ptr := Int(address)
	spans := func(o *object) bool { return o.spans(ptr) }
	if address.IsZero() {
		return ptr
	}
	if m.trial != nil {
		if at := slices.IndexFunc(m.trial.world.objects, spans); at >= 0 {
			return Value{bits: address, object: m.trial.world.objects[at]}
		}
	}
	if m.choices == trackAll {
		return ptr // No number is sure to be the address of a movable object.
	}
	if at := slices.IndexFunc(m.stack, func(o *object) bool { return spans(o) && int(o.lane) == laneOf(m) }); at >= 0 {
		return Value{bits: address, object: m.stack[at]}
	}
	for o := range m.others {
		if o.spans(ptr) {
			return Value{bits: address, object: o}
		}
	}
	return ptr
}

// product returns size * count, or a size that no limit allows.
func product(size int64, count apint.Int) int64 {
	bytes, overflows := apint.New(63, uint64(size)).UMulOverflow(apint.New(63, count.Limited(1<<62)))
	if overflows {
		return -1
	}
	return int64(bytes.Uint64())
}

func (m *Machine) alloca(o *op, count Value) Value {
	size := product(m.scaled(o.size, o.in.AllocatedType()), m.number(count, "the size of the alloca"))
	ptr := m.push(o.typ, size, o.in.Align())
	ptr.object.name, ptr.object.dead = o.origin.Name(), o.scoped
	return ptr
}

func (m *Machine) push(t *ir.Type, size, align int64) Value {
	m.reserve(objectGap)
	o := &object{kind: stackObject, lane: uint8(laneOf(m)), size: size, align: align, movable: true}
	return m.pointerTo(m.place(o, t), t)
}

func (m *Machine) popStack(depth int) {
	if depth >= len(m.stack) {
		return
	}
	for _, o := range m.stack[depth:] {
		m.discard(o)
		m.inUse -= objectGap
	}
	m.stackUsed = 0
	if m.stack = m.stack[:depth]; depth > 0 {
		top := m.stack[depth-1]
		m.stackUsed = top.address - stackBase(top.address) + uint64(top.size) + objectGap
	}
}

// stackBase returns the start of the region that a stack address is in: its top two bits.
func stackBase(address uint64) uint64 { return 3 << (apint.New(64, address).ActiveBits() - 2) }

func (m *Machine) allocate(t *ir.Type, size, align int64) Value {
	o := m.place(&object{kind: heapObject, name: "heap", size: size, align: align, movable: true}, t)
	return m.pointerTo(o, t)
}

// discard ends the life of an object.
func (m *Machine) discard(o *object) {
	m.inUse -= int64(len(o.cells))
	o.contents, o.copied, o.dead = contents{}, nil, true
}

// materialize makes the contents of an object.
func (m *Machine) materialize(o *object) {
	m.reserve(o.size)
	m.spend(o.size / 64)
	o.cells = make([]cell, o.size)
	switch v := o.variable; {
	case o.shared != nil:
		o.fill(0, o.size, cell{state: untouchedCell})
	case v != nil && v.init == nil && isStream(v.name) && o.size <= 8:
		m.encodeScalar(&o.contents, 0, Value{bits: apint.New(8*int(o.size), o.address), object: o})
	case v != nil && v.init == nil:
		m.stop(Unsupported, "the external variable %s", o.name)
	case v != nil:
		if m.choices == trackAll {
			o.fill(0, o.size, m.uninitialized()) // The padding.
		}
		m.initialize(&o.contents, 0, v.init)
	default:
		o.fill(0, o.size, m.uninitialized())
	}
}

func (m *Machine) uninitialized() cell {
	v := m.undef(8)
	return cell{data: byte(v.bits.Uint64()), undef: byte(v.UndefBits().Uint64())}
}
