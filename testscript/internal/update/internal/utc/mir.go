package utc

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

var (
	virtualRegister = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%\d+\b`) })
	// registerDefinition matches the virtual registers that an instruction defines, and its opcode after any flags.
	registerDefinition = sync.OnceValue(func() *regexp.Regexp {
		const register = `(?:dead |undef )?%\d+(?:\.\w+)?(?::\w+)?(?:\([<>\w ]+\))?`
		return regexp.MustCompile(`^ *(` + register + `(?:, ` + register + `)*) = (?:[a-z][-a-z]* )*(\w+)`)
	})
	machineBlock = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*bb\.\d+.*:\s*$`) })
)

// readMIR makes the checks for machine functions:
//
//	name: f                         CHECK-LABEL: name: f
//	body: |
//	  bb.0:                         CHECK: bb.0:
//	    %0:gpr = COPY $x0           CHECK-NEXT:   [[COPY:%[0-9]+]]:gpr = COPY $x0
//
// Where the test's own function has one block, the checks stand inside that, and leave out its heading.
func readMIR(lines []string, doc *document.Document) *output {
	inBlock := map[string]bool{}
	for _, b := range doc.Bodies {
		inBlock[b.Name] = onlyBlock(doc, b) >= 0
	}
	out := newOutput()
	for _, section := range irtext.MachineFunctions(lines) {
		body := trimBlankLines(section.Lines[1:])
		if inBlock[section.Name] && len(body) > 0 {
			body = trimBlankLines(body[1:])
		}
		checks := append([]check{newCheck(pattern.Label, literal("name: "+section.Name))}, machineChecks(body)...)
		out.addFunction(section.Name, &unit{checks: checks, identity: strings.Join(body, "\n")})
	}
	return out
}

func machineChecks(body []string) (checks []check) {
	names, count := map[string]string{}, map[string]int{}
	indent, suffix := "", pattern.Plain
	for i, line := range body {
		if i == 0 {
			indent = line[:len(line)-len(strings.TrimLeft(line, " "))]
		}
		line = strings.TrimRight(strings.TrimPrefix(line, indent), " ")
		resultsEnd := 0
		if m := registerDefinition().FindStringSubmatchIndex(line); m != nil {
			resultsEnd = m[3]
			for _, register := range virtualRegister().FindAllString(line[:resultsEnd], -1) {
				if names[register] == "" { // Out of SSA form, a register has several definitions.
					names[register] = registerName(line[m[4]:m[5]], count)
				}
			}
		}
		// A register that is used before its definition, as by a phi, keeps its number there.
		pieces := split(line, virtualRegister(), func(at []int) []piece {
			name := names[line[at[0]:at[1]]]
			if name == "" {
				return nil
			}
			return []piece{{
				variable: variable{spelling: name}, name: name, regex: "%[0-9]+", again: at[0] < resultsEnd,
			}}
		})
		if line == "" {
			pieces = []piece{{text: "{{  $}}"}}
		}
		checks, suffix = append(checks, check{suffix, " ", pieces}), pattern.Next
	}
	return checks
}

// registerName names a register after the opcode that defines it, and counts the uses of each name.
func registerName(opcode string, count map[string]int) string {
	name := strings.TrimPrefix(opcode, "G_")
	if short := shortOpcodes()[name]; short != "" {
		name = short
	}
	if last := name[len(name)-1]; '0' <= last && last <= '9' {
		name += "_" // It keeps the count apart.
	}
	if count[name]++; count[name] > 1 {
		return name + strconv.Itoa(count[name]-1)
	}
	return name
}

var shortOpcodes = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"IMPLICIT_DEF": "DEF", "GLOBAL_VALUE": "GV", "CONSTANT": "C", "FCONSTANT": "C",
		"MERGE_VALUES": "MV", "UNMERGE_VALUES": "UV", "INTRINSIC": "INT", "INTRINSIC_W_SIDE_EFFECTS": "INT",
		"INSERT_VECTOR_ELT": "IVEC", "EXTRACT_VECTOR_ELT": "EVEC", "SHUFFLE_VECTOR": "SHUF",
	}
})

// onlyBlock returns the index of the line that starts a machine function's only block, or else -1.
func onlyBlock(doc *document.Document, b document.Body) int {
	found := -1
	for i := b.Anchor; i < b.End && doc.Language == irtext.MIR; i++ {
		if machineBlock().MatchString(doc.Lines[i].Text) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// machinePlace returns where the checks of a function in a MIR file go, and their indentation.
func machinePlace(doc *document.Document, b document.Body) (index int, indent string) {
	block := onlyBlock(doc, b)
	if block < 0 {
		return afterComments(doc, b.Anchor), "  "
	}
	for index = block + 1; index < b.End; index++ {
		text := strings.TrimSpace(doc.Lines[index].Text)
		describesBlock := strings.HasPrefix(text, "liveins:") || strings.HasPrefix(text, "successors:")
		if text != "" && !describesBlock && !doc.IsComment(index) {
			break
		}
	}
	return index, "    "
}
