package ir

import "strconv"

// symbolTable keeps the names of a function's values unique. It is built when a pass first names something.
type symbolTable struct {
	taken   map[string]struct{}
	suffix  int
	trusted bool
}

// TrustNames lets a reader that has checked them itself add names to f without a second table. Switch it off
// afterwards.
func (f *Function) TrustNames(trusted bool) { f.names.trusted, f.names.taken = trusted, nil }

// maxNameLength stops names from growing without end as code is inlined and cloned.
const maxNameLength = 1024

func (f *Function) claimName(name string) string {
	table := &f.names
	if name == "" || table.trusted {
		return name
	}
	if table.taken == nil {
		f.collectNames()
	}
	name = name[:min(len(name), maxNameLength)]
	for unique := name; ; unique = name + strconv.Itoa(table.suffix) {
		if _, taken := table.taken[unique]; !taken {
			table.taken[unique] = struct{}{}
			return unique
		}
		table.suffix++
	}
}

func (f *Function) collectNames() {
	taken := map[string]struct{}{}
	for _, arg := range f.args {
		taken[arg.name] = struct{}{}
	}
	for b := f.first; b != nil; b = b.next {
		taken[b.name] = struct{}{}
		for in := b.first; in != nil; in = in.next {
			if in.name != "" {
				taken[in.name] = struct{}{}
			}
		}
	}
	f.names.taken = taken
}

func (f *Function) releaseName(name string) {
	if name != "" {
		delete(f.names.taken, name)
	}
}

func (l *local) rename(f *Function, name string) {
	if l.name == name || l.typ.IsVoid() {
		return
	}
	if f != nil {
		f.releaseName(l.name)
		l.name = ""
		name = f.claimName(name)
	}
	l.name = name
}

// SetName renames the instruction. A name that is taken gets a number after it; a void instruction takes none.
func (in *Instr) SetName(name string) { in.rename(in.Func(), name) }

// SetName renames the block. A name that is taken gets a number after it.
func (b *Block) SetName(name string) { b.rename(b.fn, name) }

// SetName renames the argument. A name that is taken gets a number after it.
func (a *Arg) SetName(name string) { a.rename(a.fn, name) }

// TakeName moves the name of one value to another. It does nothing unless both are [Local].
func TakeName(to, from Value) {
	heir, isLocal := to.(Local)
	if donor, ok := from.(Local); ok && isLocal && to != from {
		name := donor.Name()
		donor.SetName("")
		heir.SetName(name)
	}
}
