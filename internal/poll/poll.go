// Package poll lets the loops of a reader, a verifier or a writer stop when a context is done. They report faults by
// panicking already, so this is one more panic.
package poll

import "context"

// stepsPerLook keeps a step to an increment, and the delay to well under a second.
const stepsPerLook = 1024

// Counter counts the steps of one goroutine. With no context it never stops them.
type Counter struct {
	Context context.Context
	steps   uint
}

// stop is the panic of [Counter.Step].
type stop struct{ err error }

// Step counts a small piece of work, such as one instruction. Soon after the context is done, it unwinds to [Catch].
func (c *Counter) Step() {
	if c.steps++; c.steps%stepsPerLook == 0 {
		c.look()
	}
}

func (c *Counter) look() {
	if c.Context == nil {
		return
	}
	if err := c.Context.Err(); err != nil {
		panic(stop{err})
	}
}

// Catch, when it is deferred, ends the unwinding that [Counter.Step] has started, and stores the context's error.
func Catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case stop:
		*err = thrown.err
	default:
		panic(thrown)
	}
}
