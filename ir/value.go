package ir

import "iter"

// Value is anything that can be an operand: an [*Instr], [*Arg] or [*Block], a [Constant], an
// [*InlineAsm] or a [*MetadataValue].
type Value interface {
	Type() *Type
	// Name returns the name without its sigil; it is empty for a numbered or nameless value.
	Name() string
	// FirstUse returns the newest use. Only a [Local] knows its uses; for any other value it is nil.
	FirstUse() *Use
	// HasOneUse reports whether the value is a [Local] with exactly one use.
	HasOneUse() bool
}

// Local is a value that belongs to a function: an [*Instr], [*Arg] or [*Block].
type Local interface {
	Value
	// ID is a small number for indexing side tables. Instructions and arguments share one numbering,
	// below [Function.NumValueIDs]; blocks have their own, below [Function.NumBlockIDs].
	ID() int
	Func() *Function
	// SetName renames the value. A name that is taken gets a number after it.
	SetName(name string)
	ReplaceAllUsesWith(v Value)
}

type local struct {
	typ      *Type
	name     string
	uses     *Use
	mentions *MDValue // references from metadata, which follow a replacement but keep nothing alive
	id       int32
	order    uint32 // of an instruction: rises through its block while block.ordered
}

// Type returns the value's type.
func (l *local) Type() *Type { return l.typ }

// Name returns the name without its sigil; it is empty for a numbered value.
func (l *local) Name() string { return l.name }

// ID returns the value's index in side tables: see [Local].
func (l *local) ID() int { return int(l.id) }

// FirstUse returns the newest use, or nil.
func (l *local) FirstUse() *Use { return l.uses }

// HasUses reports whether anything uses the value.
func (l *local) HasUses() bool { return l.uses != nil }

// HasOneUse reports whether exactly one operand refers to the value.
func (l *local) HasOneUse() bool { return l.uses != nil && l.uses.next == nil }

// HasMoreUsesThan reports whether the value has over n uses, without counting them all.
func (l *local) HasMoreUsesThan(n int) bool {
	u := l.uses
	for ; u != nil && n > 0; n-- {
		u = u.next
	}
	return u != nil
}

// NumUses counts the uses.
func (l *local) NumUses() int {
	n := 0
	for u := l.uses; u != nil; u = u.next {
		n++
	}
	return n
}

// SoleUser returns the one instruction that uses the value, however often, or nil.
func (l *local) SoleUser() *Instr {
	if l.uses == nil {
		return nil
	}
	for u := l.uses.next; u != nil; u = u.next {
		if u.user != l.uses.user {
			return nil
		}
	}
	return l.uses.user
}

// Uses yields the uses, newest first. The loop may change the use in hand, but no other.
func (l *local) Uses() iter.Seq[*Use] { return usesFrom(l.uses) }

// Users yields the user of each use, under the rule of Uses. To erase users, loop over [UserList].
func (l *local) Users() iter.Seq[*Instr] { return usersFrom(l.uses) }

// ReplaceAllUsesWith points every use, and every debug record, at v. On a block it redirects the
// incoming edges and leaves all phis as they are.
func (l *local) ReplaceAllUsesWith(v Value) {
	if localOf(v) == l {
		panic("ir: a value cannot replace itself")
	}
	if v.Type() != l.typ {
		panic("ir: a replacement must have the type of the value that it replaces")
	}
	for l.uses != nil {
		l.uses.Set(v)
	}
	l.redirectMentions(v)
}

// ReplaceUsesIf points the chosen uses at v and returns how many there were.
func (l *local) ReplaceUsesIf(v Value, chosen func(*Use) bool) int {
	n := 0
	for u := range l.Uses() {
		if chosen(u) {
			u.Set(v)
			n++
		}
	}
	return n
}

// SetUseOrder relinks the use list in the given order, which must hold each use once.
func (l *local) SetUseOrder(order []*Use) {
	l.uses = nil
	for i := len(order) - 1; i >= 0; i-- {
		order[i].linkTo(l)
		order[i].user.touchCFG()
	}
}

func localOf(v Value) *local {
	switch v := v.(type) {
	case *Instr:
		return &v.local
	case *Block:
		return &v.local
	case *Arg:
		return &v.local
	}
	return nil
}

// Uses yields the uses of any value, newest first. The loop may change the use in hand, but no other.
func Uses(v Value) iter.Seq[*Use] { return usesFrom(v.FirstUse()) }

// Users yields the user of each use of any value, under the rule of [Uses].
func Users(v Value) iter.Seq[*Instr] { return usersFrom(v.FirstUse()) }

// UserList returns the users of v, each once, in a slice that later edits do not affect.
func UserList(v Value) []*Instr {
	var users []*Instr
	for u := v.FirstUse(); u != nil; u = u.next {
		if u.user.OperandIndex(v) == int(u.index) {
			users = append(users, u.user)
		}
	}
	return users
}

func usesFrom(first *Use) iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for u := first; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

func usersFrom(first *Use) iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for u := first; u != nil; {
			next := u.next
			if !yield(u.user) {
				return
			}
			u = next
		}
	}
}

// Use is one operand of one instruction. Adding operands to that instruction, or removing some, moves it.
type Use struct {
	value Value
	user  *Instr
	next  *Use
	prev  **Use // nil unless the value is local
	index int32
}

// Value returns what is used.
func (u *Use) Value() Value { return u.value }

// User returns the instruction that has this operand.
func (u *Use) User() *Instr { return u.user }

// Index returns the operand's position in its user.
func (u *Use) Index() int { return int(u.index) }

// Next returns the next older use of the same value, or nil.
func (u *Use) Next() *Use { return u.next }

// Block returns the block in which the value must be available: for a phi, the incoming block.
func (u *Use) Block() *Block {
	if u.user.op == OpPhi {
		return u.user.IncomingBlock(int(u.index))
	}
	return u.user.block
}

// Set changes the operand.
func (u *Use) Set(v Value) {
	if _, edge := v.(*Block); edge {
		u.user.touchCFG()
	} else {
		u.user.touch()
	}
	u.unlink()
	u.link(v)
	if _, callable := v.(*Function); callable {
		u.user.noteAssumption()
	}
}

func (u *Use) link(v Value) {
	u.value = v
	if l := localOf(v); l != nil {
		u.linkTo(l)
	}
}

func (u *Use) linkTo(l *local) {
	u.next, u.prev = l.uses, &l.uses
	if u.next != nil {
		u.next.prev = &u.next
	}
	l.uses = u
}

func (u *Use) unlink() {
	if u.prev != nil {
		*u.prev = u.next
		if u.next != nil {
			u.next.prev = u.prev
		}
	}
	u.value, u.next, u.prev = nil, nil, nil
}

// moveFrom takes over old's place in its value's use list, so that moving operands does not reorder uses.
func (u *Use) moveFrom(old *Use, index int) {
	*u = Use{old.value, old.user, old.next, old.prev, int32(index)}
	if u.prev != nil {
		*u.prev = u
		if u.next != nil {
			u.next.prev = &u.next
		}
	}
	old.value, old.next, old.prev = nil, nil, nil
}

// shared is the part common to values that belong to no function.
type shared struct {
	typ *Type
	serial
}

// Type returns the value's type.
func (s *shared) Type() *Type { return s.typ }

// Name returns "".
func (s *shared) Name() string { return "" }

// FirstUse returns nil: only a [Local] knows its uses.
func (s *shared) FirstUse() *Use { return nil }

// HasOneUse returns false: only a [Local] knows its uses.
func (s *shared) HasOneUse() bool { return false }

// AsmSpec describes inline assembly.
type AsmSpec struct {
	Signature         *Type
	Text, Constraints string

	SideEffects, AlignStack, IntelDialect, Unwind bool
}

// InlineAsm is inline assembly, as the callee of a call.
type InlineAsm struct {
	shared
	spec AsmSpec
}

// InlineAsm returns the interned assembly for spec.
func (c *Context) InlineAsm(spec AsmSpec) *InlineAsm {
	k := newKey(0).ref(spec.Signature.serial).text(spec.Text).text(spec.Constraints).
		flag(spec.SideEffects).flag(spec.AlignStack).flag(spec.IntelDialect).flag(spec.Unwind)
	return c.asms.get(k, func() *InlineAsm { return &InlineAsm{shared{c.ptr, c.nextSerial()}, spec} })
}

// Spec returns the assembly's text and properties.
func (a *InlineAsm) Spec() AsmSpec { return a.spec }
