// Package gpu holds the facts about AMD's GPUs that the interpreter, the target and its passes share.
package gpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lithe/lithe/internal/suggest"
)

// family is the processors that one generic processor, and one short subarch, stand for.
type family struct {
	subArchs   string // separated by spaces, like members
	standard   string
	generation int
	members    string // gfx numbers
}

var families = [...]family{
	{"6", "gfx600", 6, "600 601 602"},
	{"7", "gfx700", 7, "700 701 702 703 704 705"},
	{"8", "gfx801", 8, "801 802 803 805"},
	{"", "gfx810", 8, "810"},
	{"9", "gfx9-generic", 9, "900 902 904 906 909 90c"},
	{"", "gfx908", 9, "908"},
	{"", "gfx90a", 9, "90a"},
	{"9.4 9.5", "gfx9-4-generic", 9, "942 950"},
	{"10.1 10", "gfx10-1-generic", 10, "1010 1011 1012 1013"},
	{"10.3", "gfx10-3-generic", 10, "1030 1031 1032 1033 1034 1035 1036"},
	{"11", "gfx11-generic", 11, "1100 1101 1102 1103 1150 1151 1152 1153 1154"},
	{"11.7", "gfx11-7-generic", 11, "1170 1171 1172"},
	{"12", "gfx12-generic", 12, "1200 1201"},
	{"12.5", "gfx12-5-generic", 12, "1250 1251"},
	{"13", "gfx13-generic", 13, "1310"},
}

var productNames = [...][2]string{
	{"tahiti", "gfx600"}, {"pitcairn", "gfx601"}, {"verde", "gfx601"}, {"hainan", "gfx602"}, {"oland", "gfx602"},
	{"kaveri", "gfx700"}, {"hawaii", "gfx701"}, {"kabini", "gfx703"}, {"mullins", "gfx703"}, {"bonaire", "gfx704"},
	{"carrizo", "gfx801"}, {"iceland", "gfx802"}, {"tonga", "gfx802"}, {"fiji", "gfx803"}, {"polaris10", "gfx803"},
	{"polaris11", "gfx803"}, {"tongapro", "gfx805"}, {"stoney", "gfx810"},
}

// Processor is a GPU, or a family of them. The zero value stands for any.
type Processor struct {
	name   string
	family *family
}

func (f *family) has(name string) bool {
	number, ok := strings.CutPrefix(name, "gfx")
	return name == f.standard || ok && hasWord(f.members, number)
}

func hasWord(words, word string) bool {
	for w := range strings.FieldsSeq(words) {
		if w == word {
			return true
		}
	}
	return false
}

// lookupProcessor returns the processor that -mcpu or "target-cpu" names.
func lookupProcessor(name string) (Processor, bool) {
	if i := slices.IndexFunc(productNames[:], func(p [2]string) bool { return p[0] == name }); i >= 0 {
		name = productNames[i][1]
	}
	for i := range families {
		if families[i].has(name) {
			return Processor{name, &families[i]}, true
		}
	}
	return Processor{}, name == "" || name == "generic" || name == "generic-hsa"
}

// ChooseProcessor returns the processor that a triple's subarch and -mcpu agree on. Either may be empty.
func ChooseProcessor(subArch, cpu string) (Processor, error) {
	named, ok := lookupProcessor(cpu)
	if !ok {
		return Processor{}, unknownProcessor(cpu)
	}
	implied, wholeFamily := fromSubArch(subArch)
	switch {
	case implied.family == nil:
		return named, nil
	case named.family == nil:
		return implied, nil
	case named.family == implied.family && (wholeFamily || named == implied):
		return named, nil
	case named.family == implied.family && strings.HasSuffix(named.name, "-generic"):
		return implied, nil
	}
	return Processor{}, fmt.Errorf("-mcpu=%s contradicts the triple's amdgpu%s, which means %s",
		cpu, subArch, implied.name)
}

func fromSubArch(subArch string) (p Processor, wholeFamily bool) {
	for i := range families {
		if hasWord(families[i].subArchs, subArch) {
			return Processor{families[i].standard, &families[i]}, true
		}
	}
	if major, minor, _ := strings.Cut(subArch, "."); len(minor) == 2 {
		p, _ = lookupProcessor("gfx" + major + minor)
	}
	return p, false
}

func unknownProcessor(cpu string) error {
	var names []string
	for _, f := range families {
		for number := range strings.FieldsSeq(f.members) {
			names = append(names, "gfx"+number)
		}
		names = append(names, f.standard)
	}
	for _, product := range productNames {
		names = append(names, product[0])
	}
	if nearest, near := suggest.Nearest(cpu, names); near {
		return fmt.Errorf("unknown AMDGPU processor '%s'; did you mean '%s'?", cpu, nearest)
	}
	return fmt.Errorf("unknown AMDGPU processor '%s'; the names run from gfx600 to gfx1310", cpu)
}

// Generation returns the number before the last two characters of the gfx name, or 0 for any processor.
func (p Processor) Generation() int {
	if p.family == nil {
		return 0
	}
	return p.family.generation
}

// isGFX125OrLater reports whether the processor has only waves of 32 by default and can share scratch between lanes.
func (p Processor) isGFX125OrLater() bool {
	return p.family != nil && (p.family.subArchs == "12.5" || p.family.generation > 12)
}
