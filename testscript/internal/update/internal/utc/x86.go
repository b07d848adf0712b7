package utc

import (
	"regexp"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// x86Options says which details of x86 assembly the checks leave open.
type x86Options struct {
	exactStack bool // check offsets from the stack pointer
	exactLoads bool // check the operands of a shuffle that reads memory
	anySymbol  bool // leave open the symbol of an address relative to the instruction pointer
	anyReturn  bool // let retl and retq match alike
}

type x86Patterns struct {
	shuffle                               *regexp.Regexp
	spill, stack, symbol, constant, leave scrub
}

var x86Details = sync.OnceValue(func() x86Patterns {
	return x86Patterns{
		shuffle:  regexp.MustCompile(`^(\s*\w+) [^#]+#+ ((?:[xyz]mm\d+|mem)(?: \{%k\d+\}(?: \{z\})?)? = .*)$`),
		spill:    newScrub(`-?\d+\(%([er])[sb]p\)(.*(?:Spill|Reload))$`, `{{[-0-9]+}}(%${1}{{[sb]}}p)${2}`),
		stack:    newScrub(`\d+\(%([er]sp)\)`, `{{[0-9]+}}(%${1})`),
		symbol:   newScrub(`[.\w]+\(%rip\)`, `{{.*}}(%rip)`),
		constant: newScrub(`\.?LCPI\d+_\d+`, `{{\.?LCPI[0-9]+_[0-9]+}}`),
		leave:    newScrub(`\bret[lq]\b`, `ret{{[l|q]}}`),
	}
})

// pattern matches a line of x86 assembly, but for what unrelated changes move: stack slots and constant pools.
func (o x86Options) pattern(line string) string {
	details, text := x86Details(), pattern.Escape(line)
	// The comment on a shuffle says what its operands do, and more readably.
	if m := details.shuffle.FindStringSubmatch(text); m != nil && (!o.exactLoads || !strings.Contains(m[2], "mem")) {
		text = m[1] + " {{.*#+}} " + m[2]
	}
	text = details.spill.apply(text)
	if !o.exactStack {
		text = details.stack.apply(text)
	}
	if o.anySymbol {
		text = details.symbol.apply(text)
	}
	if o.anyReturn {
		text = details.leave.apply(text)
	}
	return details.constant.apply(text)
}
