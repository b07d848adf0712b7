package asm

// Where in the text the verifier's faults are.

import (
	"errors"
	"strings"

	"github.com/lithe/lithe/ir"
	"github.com/lithe/lithe/ir/internal/reading"
	"github.com/lithe/lithe/ir/verify"
)

// positions says where each global, instruction and numbered node was written.
type positions struct {
	values map[ir.Value]int
	nodes  map[*ir.MDNode]int
}

func (p *parser) notePosition(v ir.Value, pos int) {
	if p.positions != nil {
		p.positions.values[v] = pos
	}
}

// locateFaults reads a module that has failed verification again, this time keeping positions, which valid input
// need not pay for.
func locateFaults(name, src string, opts Options) error {
	p := newParser(name, src)
	p.positions = &positions{map[ir.Value]int{}, map[*ir.MDNode]int{}}
	p.parseModule(opts)
	opts.Warn = nil
	err := reading.Finish(p.module, p.sawDebugInfo, reading.Options(opts))
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return err
	}
	var located []error
	for _, each := range joined.Unwrap() {
		var broken *verify.Error
		if errors.As(each, &broken) {
			at := locate(reading.Fault{Pos: p.positions.of(broken), Message: broken.Message}, name, src)
			at.Detail = detail(broken, at.SourceLine)
			each = at
		}
		located = append(located, each)
	}
	return errors.Join(located...)
}

func (ps *positions) of(e *verify.Error) int {
	if pos, ok := ps.values[e.Instr]; ok {
		return pos
	}
	if pos, ok := ps.nodes[e.Node]; ok {
		return pos
	}
	return ps.values[e.Global]
}

// detail returns the lines that the verifier shows, other than the one that is shown with the caret.
func detail(e *verify.Error, sourceLine string) string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimPrefix(e.Error(), e.Message), "\n") {
		if !strings.Contains(sourceLine, strings.TrimSpace(line)) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
