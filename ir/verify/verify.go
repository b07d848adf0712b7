// Package verify checks that IR is well formed. It follows the LLVM Language Reference, and accepts whatever
// LLVM 22 accepts.
//
// The first fault in a function or a global ends the checks of that one, since later checks rely
// on earlier ones. The others are still checked, and the result joins an [*Error] for each.
package verify

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/lithe/lithe/internal/poll"
	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/printer"
)

// Error is one broken rule.
type Error struct {
	Message string
	// Global, Instr and Node say where the fault is. Each is nil if it does not apply.
	Global ir.Global
	Instr  *ir.Instr
	Node   *ir.MDNode

	context string
}

// Error returns the message, then lines that show the instruction, node or global at fault.
func (e *Error) Error() string { return e.Message + e.context }

// Module checks all of m, debug information included.
func Module(m *ir.Module) error { return ModuleContext(context.Background(), m) }

// ModuleContext is [Module], but returns the context's error soon after that is done.
func ModuleContext(ctx context.Context, m *ir.Module) (err error) {
	defer poll.Catch(&err)
	if isLarge(m) && isValidInParallel(ctx, m) {
		return nil
	}
	v := newVerifier(m)
	v.poll.Context = ctx
	v.isolate(nil, v.moduleMetadata)
	for _, g := range m.Globals() {
		v.isolate(g, func() { v.checkGlobal(g) })
	}
	v.isolate(nil, v.localRecovers)
	if len(v.faults) == 0 {
		v.moduleDebugInfo()
	}
	return errors.Join(v.faults...)
}

// Function checks a function's header and body, and that its debug locations are its own. It reads
// nothing that another function's pass may change.
func Function(f *ir.Function) error {
	v := newVerifier(f.Module())
	v.wholeFunction(f)
	return errors.Join(v.faults...)
}

func (v *verifier) wholeFunction(f *ir.Function) {
	v.isolate(f, func() {
		v.checkGlobal(f)
		v.functionDebugInfo(f)
	})
}

// DebugInfo checks only debug information. LLVM drops what fails these checks when it reads a
// module, with a warning. The rest of m need not be valid.
func DebugInfo(m *ir.Module) error {
	v := newVerifier(m)
	v.moduleDebugInfo()
	return errors.Join(v.faults...)
}

// maxFaults keeps a report readable.
const maxFaults = 100

type verifier struct {
	module *ir.Module
	faults []error
	text   *printer.Printer
	poll   poll.Counter

	// What is being checked.
	global ir.Global
	fn     *ir.Function
	instr  *ir.Instr
	node   *ir.MDNode

	body
	debugState

	// What is known to be valid.
	attrLists               map[typedAttrs]bool
	constants               map[ir.Constant]bool
	attached                map[ir.Attachment]bool
	callees                 map[*ir.Function]bool
	tbaaTypes               map[*ir.MDNode]bool
	globalTypes, stackTypes map[*ir.Type]bool
	aliasees                map[aliasee]bool

	aliasChains chains[ir.Alias]

	escaped    map[*ir.Function]int
	recovers   []*ir.Instr
	deoptimize *ir.Function
}

func newVerifier(m *ir.Module) *verifier {
	return &verifier{
		module:      m,
		attrLists:   map[typedAttrs]bool{},
		constants:   map[ir.Constant]bool{},
		attached:    map[ir.Attachment]bool{},
		callees:     map[*ir.Function]bool{},
		tbaaTypes:   map[*ir.MDNode]bool{},
		globalTypes: map[*ir.Type]bool{},
		stackTypes:  map[*ir.Type]bool{},
		aliasees:    map[aliasee]bool{},
		escaped:     map[*ir.Function]int{},
	}
}

// isolate runs checks that end at their first fault.
func (v *verifier) isolate(g ir.Global, checks func()) {
	if len(v.faults) >= maxFaults {
		return
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *Error:
			v.faults = append(v.faults, fault)
		default:
			panic(fault)
		}
	}()
	v.global, v.instr, v.node = g, nil, nil
	v.fn, _ = g.(*ir.Function)
	v.poll.Step()
	checks()
}

func (v *verifier) require(holds bool, rule string) {
	if !holds {
		v.fail(rule)
	}
}

func (v *verifier) failf(format string, args ...any) { v.fail(fmt.Sprintf(format, args...)) }

// fail reports a fault at what is being checked, after showing any other instructions that explain it.
func (v *verifier) fail(message string, related ...*ir.Instr) {
	var shown strings.Builder
	for _, in := range append(related, v.instr) {
		if in != nil {
			shown.WriteString("\n" + v.printer().Instr(in))
		}
	}
	if v.node != nil {
		shown.WriteString("\n  " + v.printer().Metadata(v.node))
	}
	if v.global != nil {
		shown.WriteString("\nin " + v.printer().Operand(v.global))
	}
	panic(&Error{Message: message, Global: v.global, Instr: v.instr, Node: v.node, context: shown.String()})
}

func (v *verifier) printer() *printer.Printer {
	if v.text == nil {
		v.text = printer.New(v.module)
	}
	return v.text
}

// once reports whether key is new to the set, and adds it.
func once[K comparable](set map[K]bool, key K) bool {
	if set[key] {
		return false
	}
	set[key] = true
	return true
}
