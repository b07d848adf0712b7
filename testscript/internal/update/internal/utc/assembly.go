package utc

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// architecture is a family of targets whose assembly is checked alike.
type architecture uint8

const (
	amdgpu architecture = iota
	x86
	aarch64
	riscv
)

var (
	targetFlag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^| )--?(mtriple|triple|target|march)[= ](\S+)`)
	})
	targetLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*target\s+triple\s*=\s*"([^"]+)"`)
	})
	// functionLabel matches a function's symbol, which a comment follows with the name that it has in the IR.
	functionLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^("?[^\s:"]+"?):\s*(?:#+|;|//) @"?([^\s"]+)"?$`)
	})
	blockComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:#+|;|//) %bb\.\d+:`) })
	functionEnd  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\.?Lfunc_end\d+:|^\s*(?:\.cfi_endproc|(?:#+|;|//) -- End function)`)
	})
)

// architectureOf finds the target in a RUN line's flags, in the test's module, or in the options, in that order.
func (o *Options) architectureOf(command []string, source []byte) (architecture, error) {
	var triple, march, inModule string
	for _, m := range targetFlag().FindAllStringSubmatch(strings.Join(command, " "), -1) {
		if m[1] == "march" {
			march = m[2]
		} else {
			triple = m[2]
		}
	}
	if m := targetLine().FindSubmatch(source); m != nil {
		inModule = string(m[1])
	}
	name, _, _ := strings.Cut(cmp.Or(triple, inModule, march, o.defaultArch, "x86"), "-")
	switch {
	case name == "amdgcn" || name == "r600":
		return amdgpu, nil
	case strings.HasPrefix(name, "x86") || name == "amd64" || len(name) == len("i686") && strings.HasSuffix(name, "86"):
		return x86, nil
	case strings.HasPrefix(name, "aarch64") || strings.HasPrefix(name, "arm64"):
		return aarch64, nil
	case strings.HasPrefix(name, "riscv"):
		return riscv, nil
	}
	return 0, fmt.Errorf("checks for the assembly of %s are not built, only for AMDGPU, x86, AArch64 and RISC-V", name)
}

// readAssembly makes the checks for what llc prints:
//
//	f:                  # @f        CHECK-LABEL: f:
//		.cfi_startproc
//	# %bb.0:                        CHECK:       # %bb.0:
//		retq                        CHECK-NEXT:    retq
//	.Lfunc_end0:
func (o *Options) readAssembly(lines []string, arch architecture) *output {
	out := newOutput()
	for i, line := range lines {
		m := functionLabel().FindStringSubmatch(line)
		if m == nil {
			continue
		}
		body := instructions(lines[i+1:], arch)
		if body == nil {
			continue // The symbol is a variable's.
		}
		body = o.filtered(body)
		name := m[2]
		if arch != x86 {
			out.addFunction(name, o.assemblyUnit(name, body, pattern.Escape))
			continue
		}
		vague := o.x86
		vague.anyReturn = true
		u := o.assemblyUnit(name, body, o.x86.pattern)
		u.loose = o.assemblyUnit(name, body, vague.pattern)
		out.addFunction(name, u)
	}
	return out
}

// instructions returns the lines that are checked of those after a symbol, or nil if it is not a function's.
func instructions(lines []string, arch architecture) []string {
	entry := slices.IndexFunc(lines, func(line string) bool {
		return blockComment().MatchString(line) || functionLabel().MatchString(line) || functionEnd().MatchString(line)
	})
	if entry < 0 || !blockComment().MatchString(lines[entry]) {
		return nil
	}
	start := entry
	if arch == amdgpu || arch == aarch64 { // Here, what precedes the first block is checked too.
		start = slices.IndexFunc(lines, func(line string) bool { return !isPreamble(line) })
	}
	length := slices.IndexFunc(lines[entry:], func(line string) bool {
		// A kernel's descriptor, or a jump table, stands in a section of its own before the function's end.
		leavesSection := (arch == amdgpu || arch == x86) && strings.HasPrefix(strings.TrimSpace(line), ".section")
		return leavesSection || functionEnd().MatchString(line)
	})
	if length < 0 {
		length = len(lines) - entry
	}
	return trimBlankLines(lines[start : entry+length])
}

// isPreamble tells the lines after a symbol that only give it a local alias or open its unwind information.
func isPreamble(line string) bool {
	return strings.Contains(line, "$local") || strings.TrimSpace(line) == ".cfi_startproc"
}

func (o *Options) assemblyUnit(name string, body []string, patternOf func(line string) string) *unit {
	patterns := make([][]piece, len(body))
	for i, line := range body {
		if line = squeezeAssembly(line); line != "" {
			patterns[i] = []piece{{text: o.replaceValues(patternOf(line))}}
		}
	}
	checks := append([]check{newCheck(pattern.Label, literal(name+":"))}, o.lineChecks(pattern.Plain, patterns)...)
	return &unit{checks: checks, identity: identityOf(checks)}
}

// squeezeAssembly is squeeze, but of the indentation only the first character stays, and a space for the rest.
func squeezeAssembly(line string) string {
	text := strings.TrimLeft(line, " \t")
	if indent := len(line) - len(text); indent > 1 {
		line = line[:1] + " " + text
	}
	return squeeze(line)
}
