package ir

import "slices"

// recordList holds the debug records at one point of the program. When instructions are erased their lists run
// together, and grow long. So a list changes hands as a whole, and grows at either end in amortized constant time.
//
// No place in the buffer is written twice, which keeps the slices that [Instr.DebugRecords] gave out as they were.
type recordList struct {
	owner  *Instr // nil while the records wait at the end of a block
	buffer []*DebugRecord
	start  int // the places before it are free
}

func (l *recordList) all() []*DebugRecord { return slices.Clip(l.buffer[l.start:]) }

func (l *recordList) pushBack(r *DebugRecord) {
	r.list, r.rank = l, 0
	if len(l.buffer) > l.start {
		r.rank = l.buffer[len(l.buffer)-1].rank + 1
	}
	l.buffer = append(l.buffer, r)
}

// pushFront adds to a list that is not empty.
func (l *recordList) pushFront(r *DebugRecord) {
	if l.start == 0 {
		l.start = len(l.buffer)
		l.buffer = append(make([]*DebugRecord, l.start, 2*l.start), l.buffer...)
	}
	r.list, r.rank = l, l.buffer[l.start].rank-1
	l.start--
	l.buffer[l.start] = r
}

// joinRecords returns a list of first's records and then second's, which may be nil. The longer takes in the shorter.
func joinRecords(first, second *recordList) *recordList {
	if second == nil {
		return first
	}
	if len(first.all()) >= len(second.all()) {
		for _, r := range second.all() {
			first.pushBack(r)
		}
		return first
	}
	for _, r := range slices.Backward(first.all()) {
		second.pushFront(r)
	}
	return second
}

// Erase removes the record from the program.
func (r *DebugRecord) Erase() {
	l := r.list
	if l == nil {
		return
	}
	switch records := l.all(); r {
	case records[0]:
		l.buffer = l.buffer[l.start+1:]
	case records[len(records)-1]:
		l.buffer = slices.Clip(records[:len(records)-1])
	default:
		at := slices.Index(records, r)
		l.buffer = slices.Concat(records[:at], records[at+1:])
	}
	l.start, r.list = 0, nil
}

// DebugRecords returns the records that stand before in. Later edits do not affect the slice, and the caller must not
// change it.
func (in *Instr) DebugRecords() []*DebugRecord {
	if in.rare == nil || in.rare.records == nil {
		return nil
	}
	return in.rare.records.all()
}

// AddDebugRecord moves a record, or puts a new one, directly before in.
func (in *Instr) AddDebugRecord(r *DebugRecord) {
	r.Erase()
	rare := in.extend()
	if rare.records == nil {
		rare.records = &recordList{owner: in}
	}
	rare.records.pushBack(r)
}

// takeRecords returns in's records, which are then nobody's, or nil.
func (in *Instr) takeRecords() *recordList {
	if len(in.DebugRecords()) == 0 {
		return nil
	}
	records := in.rare.records
	in.rare.records, records.owner = nil, nil
	return records
}

// adoptRecords puts records, if there are any, before those that in already has.
func (in *Instr) adoptRecords(records *recordList) {
	if records != nil {
		rare := in.extend()
		rare.records = joinRecords(records, rare.records)
		rare.records.owner = in
	}
}
