package ir

// EditLog reads the instructions of a function that are placed, changed, moved or erased, oldest edit first.
// It lets an analysis that is held across edits find out by itself which of them concern it.
type EditLog struct {
	page *logPage
	read int // entries of the page
}

// logPage is a piece of the log. A function holds only the last, so a page is freed once no reader is behind it.
type logPage struct {
	entries [62]*Instr
	used    int
	next    *logPage
}

// EditLog returns a reader of the edits from now on.
func (f *Function) EditLog() EditLog {
	if f.log == nil {
		f.log = new(logPage)
	}
	return EditLog{f.log, f.log.used}
}

// Next returns the instruction of the oldest edit that has not been read, or nil. An instruction may come repeatedly.
func (l *EditLog) Next() *Instr {
	if l.read == l.page.used {
		if l.page.next == nil {
			return nil
		}
		l.page, l.read = l.page.next, 0
	}
	l.read++
	return l.page.entries[l.read-1]
}

func (f *Function) logEdit(in *Instr) {
	if f.log.used == len(f.log.entries) {
		f.log.next = new(logPage)
		f.log = f.log.next
	}
	f.log.entries[f.log.used] = in
	f.log.used++
}
