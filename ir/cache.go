package ir

import "slices"

// Stamp records the state of a function, so that an analysis result can tell whether it still describes it.
// The zero Stamp belongs to a snapshot and is always fresh.
type Stamp struct {
	fn                 *Function
	edits, moduleEdits uint64
	cfgOnly            bool
}

// Stamp returns a stamp that any edit of f, or of the module's globals, makes stale.
func (f *Function) Stamp() Stamp { return Stamp{fn: f, edits: f.edits, moduleEdits: f.module.edits} }

// CFGStamp returns a stamp that only an edit of f's blocks or edges makes stale.
func (f *Function) CFGStamp() Stamp { return Stamp{fn: f, edits: f.cfgEdits, cfgOnly: true} }

// Edits counts the edits of f's body. Two equal counts mean that nothing changed between them.
func (f *Function) Edits() uint64 { return f.edits }

func (f *Function) touchCFG() {
	f.edits++
	f.cfgEdits++
}

// Fresh reports whether nothing that the stamp covers has been edited.
func (s *Stamp) Fresh() bool {
	if s.cfgOnly {
		return s.edits == s.fn.cfgEdits
	}
	return s.fn == nil || s.edits == s.fn.edits && s.moduleEdits == s.fn.module.edits
}

// Check panics if the stamp is stale. Every query of an analysis result starts with it.
func (s *Stamp) Check(analysis string) {
	if !s.Fresh() {
		panic(StaleError{analysis})
	}
}

// StaleError is the panic of an analysis result that is queried after an edit.
type StaleError struct{ Analysis string }

func (e StaleError) Error() string {
	return "stale " + e.Analysis + ": the function was edited after it was computed"
}

type cacheEntry struct {
	stamp  Stamp
	result any // one entry for each type of result
}

// Cached returns f's result of type T, and computes it again if anything was edited since the last time.
func Cached[T any](f *Function, compute func(*Function) T) T {
	if result, ok := lookup[T](f); ok {
		return result
	}
	return remember(f, f.Stamp(), compute(f))
}

// CachedCFG is [Cached] for an analysis that sees only control flow, and so outlives other edits.
func CachedCFG[T any](f *Function, compute func(*CFG) T) T {
	if result, ok := lookup[T](f); ok {
		return result
	}
	return remember(f, f.CFGStamp(), compute(f.CFG()))
}

// Kept is [Cached] for an index that catches up with the edits by itself, from an [EditLog], and so outlives them all.
func Kept[T any](f *Function, build func(*Function) T) T {
	if result, ok := lookup[T](f); ok {
		return result
	}
	return remember(f, Stamp{}, build(f))
}

func lookup[T any](f *Function) (result T, fresh bool) {
	for i := range f.cache {
		if result, ok := f.cache[i].result.(T); ok {
			return result, f.cache[i].stamp.Fresh()
		}
	}
	return result, false
}

func remember[T any](f *Function, stamp Stamp, result T) T {
	// The newest result goes last, after those that it was built from, which is the order in which observers run.
	f.cache = append(slices.DeleteFunc(f.cache, func(e cacheEntry) bool {
		_, old := e.result.(T)
		return old
	}), cacheEntry{stamp, result})
	return result
}

// DropAnalyses forgets f's cached results. It frees memory, and never changes what a pass does.
func (f *Function) DropAnalyses() { f.cache = nil }

// Configure stores a setting, such as the target, for analyses of the module to find by its type.
func Configure[T any](m *Module, setting T) {
	m.touch()
	m.settings = append(m.settings, setting)
}

// Setting returns the latest setting of type T.
func Setting[T any](m *Module) (setting T, ok bool) {
	for i := len(m.settings) - 1; i >= 0 && !ok; i-- {
		setting, ok = m.settings[i].(T)
	}
	return setting, ok
}
