package irtext

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Before any loop pass runs, its manager puts loops into simplified and LCSSA form. The blocks and phis that this adds
// say nothing of what the pass did. LLVM and lithe name them alike.
var (
	addedPhi   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.(?:lcssa|ph|be)\d*"?$`) })
	addedBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\.(?:preheader|loopexit|backedge)\d*"?:$`)
	})
	phiLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(%\S+) = phi (.*?) (\[ .* \])(.*)$`)
	})
	incoming = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\[ (.*?), %` + namePattern + ` \]`)
	})
)

// loopForm is what simplified and LCSSA form have added to a function.
type loopForm struct {
	values  map[string][]string // the operands of each added phi
	targets map[string]string   // where each added block that does nothing else branches to
}

// WithoutLoopForm returns a function as it would be without preheaders, dedicated exits, merged back edges and
// LCSSA phis. The remaining phis list their values, but not their blocks.
func WithoutLoopForm(lines []string) (rest []string) {
	form := loopForm{values: map[string][]string{}, targets: map[string]string{}}
	for _, line := range lines {
		code := Code(line)
		phi := phiLine().FindStringSubmatch(code)
		target, isJump := strings.CutPrefix(strings.TrimSpace(code), "br label ")
		switch last := len(rest) - 1; {
		case code == "":
		case phi != nil && addedPhi().MatchString(phi[1]):
			form.values[phi[1]] = incomingValues(phi[3])
		case isJump && last >= 0 && addedBlock().MatchString(rest[last]):
			target, _, _ = strings.Cut(target, ",")
			form.targets["%"+strings.TrimSuffix(rest[last], ":")], rest = target, rest[:last]
		default:
			rest = append(rest, code)
		}
	}
	for i, code := range rest {
		if phi := phiLine().FindStringSubmatch(code); phi != nil {
			rest[i] = phi[1] + " = phi " + phi[2] + " " + form.origins(incomingValues(phi[3])) + phi[4]
		} else {
			rest[i] = wordPattern().ReplaceAllStringFunc(code, func(word string) string {
				return form.origins([]string{word})
			})
		}
	}
	return rest
}

func incomingValues(pairs string) (values []string) {
	for _, m := range incoming().FindAllStringSubmatch(pairs, -1) {
		values = append(values, m[1])
	}
	return values
}

// origins looks through what was added, and lists in order the values or blocks that words then stand for.
func (f loopForm) origins(words []string) string {
	seen, found := map[string]bool{}, map[string]bool{}
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case seen[word]:
		case f.values[word] != nil:
			seen[word], words = true, append(words, f.values[word]...)
		case f.targets[word] != "":
			seen[word], words = true, append(words, f.targets[word])
		default:
			found[word] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(found)), " or ")
}
