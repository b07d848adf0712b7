package encode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/prove/internal/solve"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// A choice is a variable for something that the language leaves open. The new function's are existential, and the
// old one's universal. A value that depends on undef has choices with the tag [term.Undef]: it stands for all that
// they can make of it, and each use of the value gets a copy of them.
//
// An input that may be any set of numbers is a function of a pick, which says which member a use gets. The new
// function's picks become 0, 1, 2 and so on. The worst case is a set with no other members, so the old function's
// picks range over just those.

const pickBits = 8

type choice struct {
	// key is equal for the choices of the two functions that are likely to correspond.
	key string
	// set is nil unless the choice is a pick.
	set *inputSet
	// guess, if it is set, is a likely term for a choice of the old function.
	guess *term.Term
}

// inputSet is an input, or a family of them, that may have several members.
type inputSet struct {
	// member gives the bits for a pick, if the set is a single input.
	member func(pick *term.Term) *term.Term
	// members counts those that the new function uses. Member 0 is the input of a query without undef.
	members int
}

type choices struct {
	choiceOf map[*term.Term]choice
	sets     map[string]*inputSet
	// likely gives, for a token that depends on the old function's choices, the one that the new function has.
	likely map[*term.Term]*term.Term
}

func newChoices() choices {
	return choices{map[*term.Term]choice{}, map[string]*inputSet{}, map[*term.Term]*term.Term{}}
}

func (s *side) newChoice(width int, tags term.Tags, c choice) *term.Term {
	if s.isOld {
		tags |= term.Universal
	}
	v := s.Var(width, tags)
	s.choiceOf[v] = c
	return v
}

// anyBits returns bits that this run settles once.
func (s *side) anyBits(width int, what string) *term.Term {
	return s.newChoice(width, 0, choice{key: fmt.Sprint(what, width)})
}

// undefBits returns bits that may be others at each use.
func (s *side) undefBits(width int) *term.Term {
	return s.newChoice(width, term.Undef, choice{key: fmt.Sprint("undef", width)})
}

func (s *side) undefBlock() *term.Term { return externalBlock(s.undefBits(externalBits)) }

func (s *side) undef(t *ir.Type) scalar {
	x := s.plain(s.undefBits(s.width(t)))
	if t.IsPtr() {
		x.block, x.via = s.undefBlock(), s.noParameter()
	}
	return x
}

// recast returns a rewriter that gives each undef choice a new variable with these tags.
func (s *side) recast(tags term.Tags) *term.Rewriter {
	return term.NewRewriter(term.Undef, func(t *term.Term) *term.Term {
		if t.Op != term.Var {
			return t
		}
		return s.newChoice(t.Width, tags, s.choiceOf[t])
	})
}

// anotherUse returns v with undef choices of its own.
func (s *side) anotherUse(v value) value { return v.rewritten(s.recast(term.Undef)) }

func (s *side) freeze(v value, t *ir.Type) value {
	types := scalarTypes(t)
	isOpen := func(x scalar) bool { return x.mayBeUndef() || !x.poison.IsFalse() }
	s.freezes = s.freezes || slices.ContainsFunc(v, isOpen)
	v = v.rewritten(s.recast(0))
	return generate(len(v), func(i int) scalar {
		arbitrary := s.plain(s.anyBits(v[i].bits.Width, "freeze"))
		if types[i].IsPtr() {
			arbitrary.block, arbitrary.via = externalBlock(s.anyBits(externalBits, "freeze")), s.noParameter()
		}
		frozen := choose(v[i].poison, arbitrary, v[i])
		frozen.poison = s.no
		return frozen
	})
}

// requireDefined makes it undefined behaviour if v is poison, or can be two things. Since it is one thing from then
// on, it returns v with all undef choices at 0, which is the same term in both functions.
func (s *side) requireDefined(v value) value {
	fixed := v.rewritten(term.NewRewriter(term.Undef, func(t *term.Term) *term.Term {
		if t.Op != term.Var {
			return t
		}
		if set := s.choiceOf[t].set; set != nil && !s.isOld {
			set.members = 1
		}
		return t.Int(0)
	}))
	return generate(len(v), func(i int) scalar {
		x := fixed[i]
		s.undefinedIf(v[i].poison.Or(x.poison, v[i].bits.Ne(x.bits)))
		if x.isPointer() { // Its provenance is a part of it.
			s.undefinedIf(s.sameBlock(v[i].block, x.block).Not())
		}
		x.poison = s.no
		return x
	})
}

func (s *side) newPick(set, key string) *term.Term {
	if s.sets[set] == nil {
		s.sets[set] = &inputSet{}
	}
	return s.newChoice(pickBits, term.Undef, choice{key: set + key, set: s.sets[set]})
}

// input returns a scalar that comes from outside: the function of that name, applied to args.
func (s *side) input(name string, t *ir.Type, isDefined bool, args ...*term.Term) scalar {
	name += " " + shape(t)
	first := s.Apply(name, s.width(t), args...)
	x := scalar{bits: first, poison: s.Apply(name+" is poison", 1, args...)}
	if t.IsPtr() {
		x.block, x.via = s.foreignBlock(s.Apply(name+" points into", blockBits, args...)), s.foreignBasis(name, args...)
	}
	switch {
	case isDefined:
	case s.Undef == WhollyUndef:
		x.bits = s.Apply(name+" is undef", 1, args...).Ite(s.undefBits(first.Width), first)
	case s.Undef == AnySet:
		member := func(pick *term.Term) *term.Term {
			return pick.IsZero().Ite(first, s.Apply(name+" or else", first.Width, append(args, pick)...))
		}
		key := ""
		for _, arg := range args {
			key += fmt.Sprint(" ", cmp.Or(s.likely[arg], arg).ID)
		}
		if x.bits = member(s.newPick(name, key)); len(args) == 0 {
			s.sets[name].member = member
		}
	}
	return x
}

// settlePicks numbers the picks of the new function, limits those of the old one to these numbers, and adds hints.
// It reports whether any set needs a second member.
func (w *world) settlePicks(q *solve.Query) (reuses bool) {
	roots := []*term.Term{q.Premise}
	for _, goal := range q.Goals {
		roots = append(roots, goal.Holds)
	}
	vars := term.Vars(0, roots...)
	slices.SortFunc(vars, func(x, y *term.Term) int { return x.ID - y.ID })
	settled, ofNew := map[*term.Term]*term.Term{}, map[string][]*term.Term{}
	var ofOld []*term.Term
	for _, v := range vars {
		switch c, isChoice := w.choiceOf[v]; {
		case !isChoice:
		case v.Tags&term.Universal != 0:
			ofOld = append(ofOld, v)
		case c.set == nil:
			ofNew[c.key] = append(ofNew[c.key], v)
		case c.set.members == 1<<pickBits-1:
			unsupported("an input that may be undef and has over %d uses", c.set.members)
		default:
			settled[v], reuses = v.Int(int64(c.set.members)), reuses || c.set.members > 0
			ofNew[c.key] = append(ofNew[c.key], settled[v])
			c.set.members++
		}
	}
	for _, v := range ofOld {
		if set := w.choiceOf[v].set; set != nil {
			settled[v] = v.Ult(v.Int(int64(set.members))).Ite(v, v.Int(0))
		}
	}
	q.Hints = w.hints(ofOld, ofNew)
	if len(settled) > 0 {
		rewriteQuery(q, term.Substitution(0, settled))
	}
	return reuses
}

func rewriteQuery(q *solve.Query, r *term.Rewriter) {
	q.Premise = r.Rewrite(q.Premise)
	for i, goal := range q.Goals {
		q.Goals[i] = solve.Goal{Holds: r.Rewrite(goal.Holds)}
		for _, pair := range goal.Unless {
			q.Goals[i].Unless = append(q.Goals[i].Unless, [2]*term.Term{r.Rewrite(pair[0]), r.Rewrite(pair[1])})
		}
	}
}

// hints returns two ideas for the old function's choices. It may choose as the new one does, in the same order.
// Or it may choose so that a value which must be defined turns out not to be.
func (w *world) hints(ofOld []*term.Term, ofNew map[string][]*term.Term) []solve.Instance {
	alike, awkward, seen := solve.Instance{}, solve.Instance{}, map[string]int{}
	for _, v := range ofOld {
		c := w.choiceOf[v]
		if partners := ofNew[c.key]; len(partners) > 0 {
			alike[v] = partners[min(seen[c.key], len(partners)-1)]
			seen[c.key]++
		}
		switch {
		case c.guess != nil:
			alike[v] = c.guess
		case c.set != nil && c.set.member != nil:
			awkward[v] = c.set.otherPick(v.Int(0))
		case c.set == nil && v.Tags&term.Undef != 0:
			awkward[v] = v.Int(-1)
		}
	}
	return []solve.Instance{alike, awkward}
}

// otherPick returns the pick of some member that differs from member 0, if there is one.
func (set *inputSet) otherPick(zero *term.Term) *term.Term {
	other := zero
	for i := 1; i < set.members; i++ {
		pick := zero.Int(int64(i))
		other = set.member(pick).Eq(set.member(zero)).Ite(other, pick)
	}
	return other
}
