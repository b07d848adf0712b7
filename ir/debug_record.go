package ir

import "slices"

// RecordKind says which sort of debug record a [DebugRecord] is.
type RecordKind uint8

// The sorts of debug record.
const (
	RecordValue RecordKind = iota
	RecordDeclare
	RecordAssign
	RecordLabel
	RecordDeclareValue
)

// DebugRecord is a #dbg_ line. It stands before an instruction, and stays at that point of the
// program when the instruction is moved or erased. Editing one is not counted: no analysis may depend on it.
type DebugRecord struct {
	Kind       RecordKind
	Variable   *MDNode // or the label
	Expression *MDNode
	Loc        *MDNode

	// These two, and the address, belong to #dbg_assign.
	AssignID, AddressExpression *MDNode

	location, address Metadata
	owner             *Instr
}

// Owner returns the instruction that the record stands before, or nil.
func (r *DebugRecord) Owner() *Instr { return r.owner }

// Location returns what the record describes: an [*MDValue], an [*MDArgList] or an empty tuple.
func (r *DebugRecord) Location() Metadata { return r.location }

// SetLocation sets what Location returns. Metadata of local values must not be shared with another record.
func (r *DebugRecord) SetLocation(md Metadata) { r.hold(&r.location, md) }

// Address returns the address of a #dbg_assign.
func (r *DebugRecord) Address() Metadata { return r.address }

// SetAddress sets what Address returns, under the rule of SetLocation.
func (r *DebugRecord) SetAddress(md Metadata) { r.hold(&r.address, md) }

func (r *DebugRecord) hold(field *Metadata, md Metadata) {
	for _, ref := range valueRefs(*field) {
		if ref.record == r {
			ref.record = nil
		}
	}
	*field = md
	for _, ref := range valueRefs(md) {
		if localOf(ref.value) != nil {
			ref.record = r
		}
	}
}

func valueRefs(md Metadata) []*MDValue {
	switch md := md.(type) {
	case *MDValue:
		return []*MDValue{md}
	case *MDArgList:
		return md.args
	}
	return nil
}

// Values returns the values in the record's location.
func (r *DebugRecord) Values() []Value {
	var values []Value
	for _, ref := range valueRefs(r.location) {
		values = append(values, ref.value)
	}
	return values
}

// MapValues passes each value of the record's location and address through mapped.
func (r *DebugRecord) MapValues(mapped func(Value) Value) {
	r.SetLocation(MapMetadataValues(r.location, mapped))
	r.SetAddress(MapMetadataValues(r.address, mapped))
}

// MapMetadataValues returns a new [*MDValue] or [*MDArgList] with mapped values, and other metadata as it is.
func MapMetadataValues(md Metadata, mapped func(Value) Value) Metadata {
	var values []Value
	for _, ref := range valueRefs(md) {
		if ref.value == nil {
			return md
		}
		values = append(values, mapped(ref.value))
	}
	if len(values) == 0 {
		return md
	}
	if _, list := md.(*MDArgList); list {
		return values[0].Type().ctx.MDArgList(values...)
	}
	return MDValueOf(values[0])
}

// Clone returns a copy that stands nowhere, with each value passed through mapped.
func (r *DebugRecord) Clone(mapped func(Value) Value) *DebugRecord {
	c := *r
	c.owner = nil
	c.MapValues(mapped)
	return &c
}

// Erase removes the record from the program.
func (r *DebugRecord) Erase() {
	if r.owner != nil {
		rare := r.owner.rare
		rare.records = slices.DeleteFunc(slices.Clone(rare.records), func(other *DebugRecord) bool {
			return other == r
		})
		r.owner = nil
	}
}

// DebugRecords returns the records that stand before in. The caller must not change the slice.
func (in *Instr) DebugRecords() []*DebugRecord {
	if in.rare == nil {
		return nil
	}
	return in.rare.records
}

// AddDebugRecord moves a record, or puts a new one, directly before in.
func (in *Instr) AddDebugRecord(r *DebugRecord) {
	r.Erase()
	r.owner = in
	in.extend().records = append(in.DebugRecords(), r)
}

func (in *Instr) takeRecords() []*DebugRecord {
	records := in.DebugRecords()
	if records != nil {
		in.rare.records = nil
	}
	return slices.Clip(records)
}

// adoptRecords puts records before those that in already has.
func (in *Instr) adoptRecords(records []*DebugRecord) {
	if len(records) == 0 {
		return
	}
	for _, r := range records {
		r.owner = in
	}
	in.extend().records = append(records, in.DebugRecords()...)
}

// RecordsOf returns the debug records that mention an instruction or an argument, oldest first.
func RecordsOf(v Value) []*DebugRecord {
	l := localOf(v)
	if l == nil {
		return nil
	}
	var records []*DebugRecord
	for ref := l.mentions; ref != nil; ref = ref.next {
		if r := ref.record; r != nil && r.owner != nil && r.owner.block != nil && !slices.Contains(records, r) {
			records = append(records, r)
		}
	}
	slices.Reverse(records)
	return records
}
