package optimizer

import (
	"fmt"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/optimizer/pass"
)

// Hook surrounds one run of a pass. It calls run, or skips the pass by not calling it. It is called from as many
// goroutines as there are jobs, and around a function or loop pass it is under the rules of [pass.Function].
type Hook func(step *Step, run func())

// Step is one run of one pass.
type Step struct {
	*pass.Run
	// Pass is the pass's name, and Text is that with its parameters.
	Pass, Text string
	Unit       Unit
	// Required is true for a step that a hook must not skip: a printer, a checker, or the preparation of loops.
	Required bool
	// ChangesBehaviour is true for a pass whose output is not meant to refine its input, such as ee-instrument.
	ChangesBehaviour bool
	Module           *ir.Module
	// Functions are those that the pass runs on. For a module pass it is nil.
	Functions []*ir.Function
	// Header is the header of the loop, as the pass found it.
	Header *ir.Block
}

// Where names the unit that the pass runs on.
func (s *Step) Where() string {
	switch {
	case s.Unit == ModuleUnit:
		return "the module"
	case s.Unit == LoopUnit && s.Header.Name() != "":
		return "loop %" + s.Header.Name() + " in function @" + s.Functions[0].Name()
	case s.Unit == LoopUnit:
		return "a loop in function @" + s.Functions[0].Name()
	case len(s.Functions) > 1:
		return fmt.Sprintf("function @%s and the %d that it is recursive with", s.Functions[0].Name(),
			len(s.Functions)-1)
	}
	return "function @" + s.Functions[0].Name()
}

// Failure is the error of a pipeline that a pass has stopped. The module may be left invalid.
type Failure struct {
	Step *Step
	Err  error
	// Stack is where the pass panicked. It is nil if the pass stopped on purpose.
	Stack []byte
}

func (f *Failure) Error() string {
	if f.Stack != nil {
		return fmt.Sprintf("pass '%s' panicked on %s: %v", f.Step.Pass, f.Step.Where(), f.Err)
	}
	return fmt.Sprintf("pass '%s' on %s: %v", f.Step.Pass, f.Step.Where(), f.Err)
}

func (f *Failure) Unwrap() error { return f.Err }
