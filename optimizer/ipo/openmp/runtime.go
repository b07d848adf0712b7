package openmp

import (
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
)

// kind says what a routine of the runtime does.
type kind uint8

const (
	unknown kind = iota
	// identity gives the runtime's number of the thread, which it keeps for good.
	identity
	// query gives a fact about the current task or team. Only a boundary changes it.
	query
	// getter reads a control variable of the current task, and setter writes one.
	getter
	setter
	// clause stores a clause for the next parallel region that the thread starts.
	clause
	// fork runs a function on each thread of a new team, each in a task of its own, and waits for all.
	fork
	// boundary enters or leaves a region or task that is run in place, as for "parallel if(0)".
	boundary
	// bookkeeping works on the runtime's memory and its arguments, and waits for no other thread.
	bookkeeping
	// other is a routine of which no more is used than that it throws no exception.
	other
)

// routine is a function of the runtime.
type routine struct {
	kind kind
	// signature has a letter for the result and one for each parameter: void, i32, long (i64), double or pointer, and
	// then a dot if it is variadic.
	signature string
}

var routines = map[string]routine{
	"__kmpc_global_thread_num": {identity, "ip"},

	"omp_get_thread_num":              {query, "i"},
	"omp_get_num_threads":             {query, "i"},
	"omp_in_parallel":                 {query, "i"},
	"omp_in_final":                    {query, "i"},
	"omp_get_level":                   {query, "i"},
	"omp_get_active_level":            {query, "i"},
	"omp_get_ancestor_thread_num":     {query, "ii"},
	"omp_get_team_size":               {query, "ii"},
	"omp_get_thread_limit":            {query, "i"},
	"omp_get_cancellation":            {query, "i"},
	"omp_get_supported_active_levels": {query, "i"},
	"omp_get_proc_bind":               {query, "i"},
	"omp_get_team_num":                {query, "i"},
	"omp_get_num_teams":               {query, "i"},

	"omp_get_max_threads":       {getter, "i"},
	"omp_get_dynamic":           {getter, "i"},
	"omp_get_nested":            {getter, "i"},
	"omp_get_max_active_levels": {getter, "i"},
	"omp_set_num_threads":       {setter, "vi"},
	"omp_set_dynamic":           {setter, "vi"},
	"omp_set_nested":            {setter, "vi"},
	"omp_set_max_active_levels": {setter, "vi"},

	"__kmpc_push_num_threads": {clause, "vpii"},
	"__kmpc_push_proc_bind":   {clause, "vpii"},
	"__kmpc_fork_call":        {fork, "vpip."},

	"__kmpc_serialized_parallel":     {boundary, "vpi"},
	"__kmpc_end_serialized_parallel": {boundary, "vpi"},
	"__kmpc_omp_task_begin_if0":      {boundary, "vpip"},
	"__kmpc_omp_task_complete_if0":   {boundary, "vpip"},
	"__kmpc_set_thread_limit":        {boundary, "vpii"},
	"omp_pause_resource":             {boundary, "iii"},
	"omp_pause_resource_all":         {boundary, "ii"},

	"__kmpc_for_static_init_4":  {bookkeeping, "vpiippppii"},
	"__kmpc_for_static_init_4u": {bookkeeping, "vpiippppii"},
	"__kmpc_for_static_init_8":  {bookkeeping, "vpiippppll"},
	"__kmpc_for_static_init_8u": {bookkeeping, "vpiippppll"},
	"__kmpc_for_static_fini":    {bookkeeping, "vpi"},
	"omp_set_schedule":          {bookkeeping, "vii"},
	"omp_get_schedule":          {bookkeeping, "vpp"},

	"omp_get_wtime":         {other, "d"},
	"omp_get_wtick":         {other, "d"},
	"omp_get_num_procs":     {other, "i"},
	"omp_get_num_places":    {other, "i"},
	"omp_get_place_num":     {other, "i"},
	"omp_init_lock":         {other, "vp"},
	"omp_destroy_lock":      {other, "vp"},
	"omp_set_lock":          {other, "vp"},
	"omp_unset_lock":        {other, "vp"},
	"omp_test_lock":         {other, "ip"},
	"omp_init_nest_lock":    {other, "vp"},
	"omp_destroy_nest_lock": {other, "vp"},
	"omp_set_nest_lock":     {other, "vp"},
	"omp_unset_nest_lock":   {other, "vp"},
	"omp_test_nest_lock":    {other, "ip"},
	"__kmpc_barrier":        {other, "vpi"},
	"__kmpc_flush":          {other, "vp"},
	"__kmpc_critical":       {other, "vpip"},
	"__kmpc_end_critical":   {other, "vpip"},
	"__kmpc_master":         {other, "ipi"},
	"__kmpc_end_master":     {other, "vpi"},
	"__kmpc_single":         {other, "ipi"},
	"__kmpc_end_single":     {other, "vpi"},
	"__kmpc_omp_task":       {other, "ipip"},
	"__kmpc_omp_taskwait":   {other, "ipi"},
}

// routineOf returns what f is in the runtime. f may be nil. A function that the module defines, or declares with
// another type, is the program's own. A boundary is one in any case, since to take it for that is always safe.
func routineOf(f *ir.Function) routine {
	if f == nil {
		return routine{}
	}
	r := routines[f.Name()]
	if r.kind == unknown || r.kind != boundary && !r.describes(f) {
		return routine{}
	}
	return r
}

func (r routine) describes(f *ir.Function) bool {
	c := f.Context()
	letters, variadic := strings.CutSuffix(r.signature, ".")
	return f.IsDeclaration() && f.Signature().IsVariadic() == variadic &&
		slices.EqualFunc([]byte(letters), append([]*ir.Type{f.ReturnType()}, f.Signature().Params()...),
			func(letter byte, t *ir.Type) bool {
				switch letter {
				case 'v':
					return t.IsVoid()
				case 'i':
					return t == c.Int(32)
				case 'l':
					return t == c.Int(64)
				case 'd':
					return t.IsFloat()
				}
				return t.IsPtr()
			})
}

// kindOf returns the kind of routine that an instruction calls.
func kindOf(in *ir.Instr) kind { return routineOf(in.CalledFunction()).kind }

// annotate gives a routine its attributes. The runtime's state is memory that the program cannot reach; that the first
// call sets it up is not seen from outside.
func annotate(f *ir.Function) {
	r := routineOf(f)
	if r.kind == unknown || !r.describes(f) {
		return
	}
	// An exception must be caught within the region that throws it.
	add(f, ir.FnSlot, ir.AttrNoUnwind.Attr())
	var effects ir.MemoryEffects
	switch r.kind {
	case identity, query, getter:
		effects = ir.Only(ir.InaccessibleMem, ir.Ref)
	case setter, clause:
		effects = ir.Only(ir.InaccessibleMem, ir.ModRef)
	case bookkeeping:
		effects = ir.Only(ir.InaccessibleMem, ir.ModRef) | ir.Only(ir.ArgMem, ir.ModRef)
	default:
		return
	}
	for i, arg := range f.Args() {
		// The first argument of a __kmpc routine is the place in the source, which the runtime may read and keep.
		if isPlace := i == 0 && strings.HasPrefix(f.Name(), "__kmpc"); isPlace {
			effects |= ir.Only(ir.ArgMem, ir.Ref)
			add(f, 0, ir.AttrReadOnly.Attr())
		} else if arg.Type().IsPtr() {
			add(f, ir.Slot(i), ir.CapturesAttr(ir.Captures{}))
		}
	}
	add(f, ir.FnSlot, ir.AttrWillReturn.Attr(), ir.AttrNoSync.Attr(), ir.MemoryAttr(effects&f.MemoryEffects()))
}

// add leaves a function that has the attributes untouched, so that no analysis goes stale.
func add(f *ir.Function, slot ir.Slot, attrs ...ir.Attr) {
	for _, attr := range attrs {
		has := f.Attrs().At(slot)
		contradicts := attr.Kind == ir.AttrReadOnly && (has.Has(ir.AttrReadNone) || has.Has(ir.AttrWriteOnly))
		if old, ok := has.Get(attr.Kind); !contradicts && (!ok || !old.Equal(attr)) {
			f.AddAttrs(slot, attr)
		}
	}
}
