package solve

import (
	"maps"
	"slices"

	"github.com/lithe/lithe/ir/prove/internal/term"
)

// guesses returns instances that are likely to defeat a goal, the best first. There is at least one.
// No guess can make a proof wrong, since the formula must hold at any instance.
func guesses(universals []*term.Term, pairs [][2]*term.Term, hints []Instance) (all []Instance) {
	u := unifier{found: Instance{}, seen: map[[2]*term.Term]bool{}}
	spread := Instance{}
	for _, pair := range pairs {
		u.unify(pair[0], pair[1])
		// A choice deep inside a term is often just handed on, as the payload of a NaN is.
		for _, v := range term.Vars(term.Universal, pair[0]) {
			if v.Width == pair[1].Width && spread[v] == nil {
				spread[v] = pair[1]
			}
		}
	}
	add := func(preferences ...Instance) {
		instance := complete(universals, slices.Concat(preferences, hints))
		if !slices.ContainsFunc(all, func(other Instance) bool { return maps.Equal(instance, other) }) {
			all = append(all, instance)
		}
	}
	add(u.found)
	for _, hint := range hints {
		add(hint)
		add(u.found, hint)
	}
	add(u.found, spread)
	return all
}

// complete gives each variable the first term that one of the instances has for it, or 0.
func complete(universals []*term.Term, preferences []Instance) Instance {
	instance := Instance{}
	for _, v := range universals {
		instance[v] = v.Int(0)
		for _, preferred := range preferences {
			if t := preferred[v]; t != nil && t.Tags&(term.Universal|term.Witness) == 0 {
				instance[v] = t
				break
			}
		}
	}
	return instance
}

// unifier looks for terms for the universal variables that make one term equal to another.
type unifier struct {
	found Instance
	seen  map[[2]*term.Term]bool
}

func isOpen(t *term.Term) bool { return t.Tags&term.Universal != 0 }

func (u *unifier) unify(open, wanted *term.Term) {
	const maxPairs = 4096
	pair := [2]*term.Term{open, wanted}
	if !isOpen(open) || isOpen(wanted) || open.Width != wanted.Width || u.seen[pair] || len(u.seen) > maxPairs {
		return
	}
	u.seen[pair] = true
	switch {
	case open.Op == term.Var:
		if u.found[open] == nil {
			u.found[open] = wanted
		}
	case open.Op == term.Concat:
		low := open.Args[1].Width
		u.unify(open.Args[0], wanted.Extract(low, open.Width-low))
		u.unify(open.Args[1], wanted.Trunc(low))
	case isAlike(open, wanted):
		u.unifyOperands(open, wanted)
	default:
		u.invert(open, wanted)
	}
}

// isAlike reports whether two terms have the same operation, and agree in the operands that are already settled.
func isAlike(open, wanted *term.Term) bool {
	if open.Op != wanted.Op || open.Func != wanted.Func || open.Low != wanted.Low {
		return false
	}
	return !slices.ContainsFunc(open.Args, func(arg *term.Term) bool {
		return !isOpen(arg) && !slices.Contains(wanted.Args, arg)
	})
}

func (u *unifier) unifyOperands(open, wanted *term.Term) {
	args := wanted.Args
	if len(args) == 2 && (open.Args[0] == args[1] || open.Args[1] == args[0]) {
		args = []*term.Term{args[1], args[0]}
	}
	for i, arg := range open.Args {
		u.unify(arg, args[i])
	}
}

// invert solves the outermost operation for the operand that is open.
func (u *unifier) invert(open, wanted *term.Term) {
	switch open.Op {
	case term.Not:
		u.unify(open.Args[0], wanted.Not())
	case term.SExt:
		u.unify(open.Args[0], wanted.Trunc(open.Args[0].Width))
	case term.Extract:
		u.unify(open.Args[0], wanted.Pad(open.Low).ZExt(open.Args[0].Width))
	case term.Ite:
		u.unify(open.Args[1], wanted)
		u.unify(open.Args[2], wanted)
	case term.And, term.Or:
		u.unify(open.Args[0], wanted)
		u.unify(open.Args[1], wanted)
	case term.Add, term.Sub, term.Xor:
		u.invertGroup(open, wanted)
	case term.Mul:
		if factor := open.Args[1]; factor.IsConst() && factor.Value.Bit(0) { // An odd number has an inverse.
			u.unify(open.Args[0], wanted.Mul(open.Builder().Const(factor.Value.Inverse())))
		}
	}
}

func (u *unifier) invertGroup(open, wanted *term.Term) {
	x, y := open.Args[0], open.Args[1]
	inverse := map[term.Op]term.Op{term.Add: term.Sub, term.Sub: term.Add, term.Xor: term.Xor}[open.Op]
	switch {
	case isOpen(x) && isOpen(y):
		u.unify(x, wanted)
		u.unify(y, y.Int(0))
	case isOpen(x):
		u.unify(x, term.Binary(inverse, wanted, y))
	case open.Op == term.Sub:
		u.unify(y, x.Sub(wanted))
	default:
		u.unify(y, term.Binary(inverse, wanted, x))
	}
}
