package encode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/apfloat"
	"github.com/lithe/lithe/ir/prove/internal/term"
)

// note is something that a run learns from outside: what a callee returns, or what memory holds.
type note struct {
	when   *term.Term
	callee string
	ptr    scalar
	typ    *ir.Type
	value  value
}

// Counterexample is a model in words.
type Counterexample struct {
	// Input is the call, followed by what it finds in memory and what unknown functions return.
	Input         []string
	Before, After string
	// Args are the arguments as constants of the old module. They are nil if there is a pointer among them.
	Args []ir.Constant
}

// report puts the values of a model into words.
type report struct {
	*term.Model
	*world
}

// Describe explains a model of the query. Where the old function has a choice, it shows one of its runs.
func (e *Encoding) Describe(model *term.Model) Counterexample {
	r := report{model, e.old.world}
	c := Counterexample{Input: r.input(), Before: r.outcome(e.old), After: "can do something else", Args: r.arguments()}
	for _, d := range e.differences {
		if d.describe != nil && r.Holds(d.Holds) {
			c.Before, c.After = d.describe(r)
			break
		}
	}
	if c.Before == c.After { // The difference shows only when a value is used twice.
		c.After += ", but can give something else at the next use"
	}
	return c
}

func (r report) input() []string {
	const shownNotes = 12
	var args []string
	for i, arg := range r.old.fn.Args() {
		text := r.value(r.old.args[i], arg.Type())
		if arg.Name() != "" {
			text = "%" + arg.Name() + " = " + text
		}
		args = append(args, text)
	}
	lines := []string{fmt.Sprintf("@%s(%s)", r.old.fn.Name(), strings.Join(args, ", "))}
	for _, n := range slices.Concat(r.old.notes, r.new.notes) {
		if !r.Holds(n.when) || len(lines) > shownNotes {
			continue
		}
		line := n.callee + " returns "
		if n.callee == "" {
			line = "a load from " + r.location(n.ptr.location()) + " gives "
		}
		if line += r.value(n.value, n.typ); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r report) outcome(s *side) string {
	for _, end := range s.halts {
		if r.Holds(end.when) {
			return end.text
		}
	}
	if t := s.fn.ReturnType(); !t.IsVoid() {
		return "returns " + r.value(s.returned.result, t)
	}
	return "returns"
}

// courses describes where the two runs part, given that they agree in the events that both have.
func (r report) courses() (before, after string) {
	happened := func(s *side) []*invocation {
		return slices.DeleteFunc(slices.Clone(s.events), func(e *invocation) bool { return !r.Holds(e.when) })
	}
	old, new := happened(r.old), happened(r.new)
	before, after = r.outcome(r.old), r.outcome(r.new)
	if len(old) > len(new) {
		before = "goes on to " + r.call(old[len(new)])
	} else if len(new) > len(old) {
		after = "goes on to " + r.call(new[len(old)])
	}
	return before, after
}

func (r report) call(c *invocation) string {
	var args []string
	for i, arg := range c.args {
		args = append(args, r.value(arg, c.types[i]))
	}
	return c.name + "(" + strings.Join(args, ", ") + ")"
}

// isUndef reports whether x is wholly undef in the model.
func (r report) isUndef(bits *term.Term) bool {
	for bits.Op == term.Ite {
		if r.Holds(bits.Args[0]) {
			bits = bits.Args[1]
		} else {
			bits = bits.Args[2]
		}
	}
	return bits.Op == term.Var && bits.Tags&term.Undef != 0
}

func (r report) value(v value, t *ir.Type) string {
	if !t.IsVector() && !t.IsAggregate() {
		return r.scalar(v[0], t)
	}
	var parts []string
	for i := 0; len(v) > 0; i++ {
		n := len(scalarTypes(t.At(i)))
		parts, v = append(parts, r.value(v[:n], t.At(i))), v[n:]
	}
	brackets := map[ir.TypeKind]string{ir.VectorKind: "<%s>", ir.ArrayKind: "[%s]", ir.StructKind: "{%s}"}
	return fmt.Sprintf(brackets[t.Kind()], strings.Join(parts, ", "))
}

func (r report) scalar(x scalar, t *ir.Type) string {
	switch bits := r.Eval(x.bits); {
	case r.Holds(x.poison):
		return "poison"
	case r.isUndef(x.bits):
		return "undef"
	case t.IsPtr():
		return r.location(x.location())
	case t.IsFloat() && apfloat.FromBits(t.Format(), bits).IsNaN():
		return fmt.Sprintf("nan (%#x)", bits.Big())
	case t.IsFloat():
		return apfloat.FromBits(t.Format(), bits).String()
	case t.IsBool():
		return fmt.Sprint(bits.IsOne())
	default:
		return bits.String()
	}
}

func (r report) location(at location) string {
	block, address := r.Const(r.Eval(at.block)), r.Eval(at.address)
	switch o := r.byBlock[block]; {
	case o != nil && o.base.Width == address.Width():
		return describeOffset(o.name, address.Sub(r.Eval(o.base)).Int64())
	case address.IsZero() && block.IsFalse():
		return "null"
	}
	for _, e := range r.extents {
		if r.Eval(e.block) == block.Value && e.start.Width == address.Width() && !block.IsFalse() {
			start, end := r.Eval(e.start).Big(), r.Eval(e.end).Big()
			return fmt.Sprintf("%#x (in the object from %#x to %#x)", address.Big(), start, end)
		}
	}
	return fmt.Sprintf("%#x (in object %d)", address.Big(), block.Value.Uint64())
}

func (r report) cell(s *side, m *memory, at location) string {
	switch c := s.cellFor(m, at); {
	case !r.Holds(r.isAliveIn(m, at.block)):
		return "no live object"
	case r.Holds(c.poison):
		return "poison"
	case r.Holds(c.undef):
		return "undef"
	case r.Holds(c.isPointer):
		return fmt.Sprintf("%s (of a pointer into object %d)", r.Eval(c.bits), r.Eval(c.block).Uint64())
	default:
		return r.Eval(c.bits).String()
	}
}

func (r report) arguments() []ir.Constant {
	args := []ir.Constant{}
	for i, arg := range r.old.fn.Args() {
		if slices.ContainsFunc(r.old.args[i], scalar.isPointer) {
			return nil
		}
		args = append(args, r.constant(r.old.args[i], arg.Type()))
	}
	return args
}

func (r report) constant(v value, t *ir.Type) ir.Constant {
	switch {
	case len(v) == 0:
		return ir.Zero(t)
	case t.IsVector() || t.IsAggregate():
		elems := make([]ir.Constant, max(len(t.Fields()), int(t.Count())))
		for i := range elems {
			n := len(scalarTypes(t.At(i)))
			elems[i], v = r.constant(v[:n], t.At(i)), v[n:]
		}
		return ir.Aggregate(t, elems...)
	case r.Holds(v[0].poison):
		return ir.Poison(t)
	case r.isUndef(v[0].bits):
		return ir.Undef(t)
	case t.IsFloat():
		return ir.FloatOf(t, apfloat.FromBits(t.Format(), r.Eval(v[0].bits)))
	}
	return ir.IntOf(t, r.Eval(v[0].bits))
}

// IsCutOff reports whether a run goes on beyond the unrolled iterations in a model.
func (e *Encoding) IsCutOff(model *term.Model) bool {
	return model.Holds(e.old.cutOff) || model.Holds(e.new.cutOff)
}
