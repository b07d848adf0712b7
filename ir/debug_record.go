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
	rank       int32   // rises through the list
	Variable   *MDNode // or the label
	Expression *MDNode
	Loc        *MDNode

	// These two, and the address, belong to #dbg_assign.
	AssignID, AddressExpression *MDNode

	location, address Metadata
	list              *recordList // that holds it, or nil
}

// Owner returns the instruction that the record stands before, or nil.
func (r *DebugRecord) Owner() *Instr {
	if r.list == nil {
		return nil
	}
	return r.list.owner
}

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
	c.list = nil
	c.MapValues(mapped)
	return &c
}

// RecordsOf returns the debug records that mention an instruction or an argument, oldest first.
func RecordsOf(v Value) []*DebugRecord {
	l := localOf(v)
	if l == nil {
		return nil
	}
	var records []*DebugRecord
	repeats := map[*DebugRecord]bool{} // Only a record with several values can mention v twice.
	for ref := l.mentions; ref != nil; ref = ref.next {
		if owner := ref.owner(); owner == nil || owner.Erased() || repeats[ref.record] {
			continue
		}
		if ref.record.location != ref || ref.record.address != nil {
			repeats[ref.record] = true
		}
		records = append(records, ref.record)
	}
	slices.Reverse(records)
	return records
}
