package term

import "github.com/lithe/lithe/ir/apint"

// distance returns a shift amount, limited to its own width.
func distance(n apint.Int) int { return int(n.Limited(uint64(n.Width()))) }

// Compute is the meaning of each operation, which is that of SMT-LIB: a quotient by zero has all bits set before
// its sign is applied, a remainder by zero is the dividend, and a long shift moves all bits out.
func Compute(op Op, width, low int, args [maxArgs]apint.Int) apint.Int {
	x, y := args[0], args[1]
	switch op {
	case Not:
		return x.Not()
	case And:
		return x.And(y)
	case Or:
		return x.Or(y)
	case Xor:
		return x.Xor(y)
	case Add:
		return x.Add(y)
	case Sub:
		return x.Sub(y)
	case Mul:
		return x.Mul(y)
	case UDiv, URem, SDiv, SRem:
		return divide(op, x, y)
	case Shl:
		return x.Shl(distance(y))
	case LShr:
		return x.LShr(distance(y))
	case AShr:
		return x.AShr(min(distance(y), width-1))
	case Concat:
		return y.ZExt(width).Insert(x, y.Width())
	case Extract:
		return x.Extract(width, low)
	case SExt:
		return x.SExt(width)
	case Ite:
		if x.IsZero() {
			return args[2]
		}
		return y
	case Eq:
		return apint.FromBool(x == y)
	case Ult:
		return apint.FromBool(x.Ult(y))
	}
	panic("term: the operation has no fixed meaning")
}

func divide(op Op, x, y apint.Int) apint.Int {
	switch {
	case y.IsZero() && (op == URem || op == SRem):
		return x
	case y.IsZero() && op == SDiv && x.IsNegative():
		return apint.One(x.Width())
	case y.IsZero():
		return apint.AllOnes(x.Width())
	case op == UDiv:
		return x.UDiv(y)
	case op == URem:
		return x.URem(y)
	case op == SDiv:
		return x.SDiv(y)
	}
	return x.SRem(y)
}

// Model gives values to variables and uninterpreted functions, and so to all terms.
// It settles each value when it is first asked for, and keeps it.
type Model struct {
	invent func(*Term) apint.Int
	values map[*Term]apint.Int
	points map[point]apint.Int
	tables map[*Func][]point
}

// point is a function with its arguments.
type point struct {
	f    *Func
	args [maxArgs]apint.Int
}

// NewModel returns a model that asks invent for the value of each variable, and of each application to arguments
// that the function has not had before.
func NewModel(invent func(*Term) apint.Int) *Model {
	return &Model{invent, map[*Term]apint.Int{}, map[point]apint.Int{}, map[*Func][]point{}}
}

// ModelOf returns the model that a solver has found: values has those of the variables and applications among the
// terms, which are in the order of [Walk]. All else is 0.
func ModelOf(terms []*Term, values map[*Term]apint.Int) *Model {
	m := NewModel(func(t *Term) apint.Int {
		if value, ok := values[t]; ok {
			return value
		}
		return apint.Zero(t.Width)
	})
	for _, t := range terms {
		if _, ok := values[t]; ok {
			m.Eval(t)
		}
	}
	return m
}

// Holds reports whether a truth value is true.
func (m *Model) Holds(t *Term) bool { return !m.Eval(t).IsZero() }

// Eval returns the value of t.
func (m *Model) Eval(t *Term) apint.Int {
	if t.Op == Const {
		return t.Value
	}
	value, ok := m.values[t]
	if !ok {
		value = m.compute(t)
		m.values[t] = value
	}
	return value
}

func (m *Model) compute(t *Term) apint.Int {
	switch {
	case t.Op == Var:
		return m.invent(t)
	case t.Op == Ite && m.Holds(t.Args[0]):
		return m.Eval(t.Args[1])
	case t.Op == Ite:
		return m.Eval(t.Args[2])
	case t.Op == And && m.Eval(t.Args[0]).IsZero():
		return apint.Zero(t.Width)
	}
	at := point{f: t.Func}
	for i, arg := range t.Args {
		at.args[i] = m.Eval(arg)
	}
	if t.Op != Apply {
		return Compute(t.Op, t.Width, t.Low, at.args)
	}
	if _, ok := m.points[at]; !ok {
		m.points[at], m.tables[t.Func] = m.invent(t), append(m.tables[t.Func], at)
	}
	return m.points[at]
}

// Table returns an application as a term without the function: a chain of tests for the arguments at which the
// model has settled it so far, and 0 for all others.
func (m *Model) Table(application *Term) *Term {
	b, result := application.builder, application.Int(0)
	for _, at := range m.tables[application.Func] {
		matches := b.Bool(true)
		for i, arg := range application.Args {
			matches = matches.And(arg.Eq(b.Const(at.args[i])))
		}
		result = matches.Ite(b.Const(m.points[at]), result)
	}
	return result
}

// Fix returns a rewriter that replaces all but the universal variables, and all functions, by their values.
// From then on, whatever the model has not yet settled is 0.
func (m *Model) Fix() *Rewriter {
	m.invent = func(t *Term) apint.Int { return apint.Zero(t.Width) }
	return NewRewriter(0, func(t *Term) *Term {
		switch {
		case t.Tags&Universal == 0:
			return t.builder.Const(m.Eval(t))
		case t.Op == Apply:
			return m.Table(t)
		}
		return t
	})
}
