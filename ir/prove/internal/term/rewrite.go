package term

// Walk returns the terms that the roots are made of, each once and after its operands.
// If tags is not 0, it leaves out the terms that have none of them.
func Walk(tags Tags, roots ...*Term) []*Term {
	var order []*Term
	seen := map[*Term]bool{}
	var visit func(t *Term)
	visit = func(t *Term) {
		if seen[t] || tags != 0 && t.Tags&tags == 0 {
			return
		}
		seen[t] = true
		for _, arg := range t.Args {
			visit(arg)
		}
		order = append(order, t)
	}
	for _, root := range roots {
		visit(root)
	}
	return order
}

// Vars returns the variables among the terms that [Walk] returns.
func Vars(tags Tags, roots ...*Term) (vars []*Term) {
	for _, t := range Walk(tags, roots...) {
		if t.Op == Var {
			vars = append(vars, t)
		}
	}
	return vars
}

// Rewriter replaces variables and applications. It gives the same answer for a term each time.
type Rewriter struct {
	tags    Tags
	replace func(*Term) *Term
	done    map[*Term]*Term
}

// NewRewriter returns a rewriter that calls replace once for each variable, and for each application after its
// arguments have been rewritten. If tags is not 0, it leaves the terms alone that have none of them.
func NewRewriter(tags Tags, replace func(*Term) *Term) *Rewriter {
	return &Rewriter{tags, replace, map[*Term]*Term{}}
}

// Substitution returns a rewriter that replaces the variables in a table, all of which have one of the tags.
func Substitution(tags Tags, table map[*Term]*Term) *Rewriter {
	return NewRewriter(tags, func(t *Term) *Term {
		if replacement := table[t]; replacement != nil {
			return replacement
		}
		return t
	})
}

// Rewrite returns t after the replacements, simplified again. It returns nil for nil.
func (r *Rewriter) Rewrite(t *Term) *Term {
	if t == nil || t.Op == Const || r.tags != 0 && t.Tags&r.tags == 0 {
		return t
	}
	if r.done[t] == nil {
		r.done[t] = r.rebuild(t)
	}
	return r.done[t]
}

func (r *Rewriter) rebuild(t *Term) *Term {
	arg := func(i int) *Term { return r.Rewrite(t.Args[i]) }
	switch t.Op {
	case Var:
		return r.replace(t)
	case Apply:
		args := make([]*Term, len(t.Args))
		for i := range args {
			args[i] = arg(i)
		}
		return r.replace(t.builder.Apply(t.Func.Name, t.Width, args...))
	case Not:
		return arg(0).Not()
	case Extract:
		return arg(0).Extract(t.Low, t.Width)
	case SExt:
		return arg(0).SExt(t.Width)
	case Ite:
		switch cond := arg(0); {
		case cond.IsTrue():
			return arg(1)
		case cond.IsFalse():
			return arg(2)
		default:
			return cond.Ite(arg(1), arg(2))
		}
	}
	return Binary(t.Op, arg(0), arg(1))
}
