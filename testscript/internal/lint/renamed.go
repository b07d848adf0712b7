package lint

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/irtext"
)

var symbolPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[%@][A-Za-z_][-\w$.]*`) })

// symbols is the names in a test, with their signs.
type symbols struct {
	defined   []string        // sorted
	mentioned map[string]bool // anywhere but in a CHECK-NOT
}

func (f *file) readSymbols() symbols {
	defined, mentioned := map[string]bool{}, map[string]bool{}
	for _, line := range f.lines {
		code := irtext.Code(line)
		for _, name := range symbolPattern().FindAllString(code, -1) {
			isDefined := name[0] == '%' || f.functions[name[1:]] || strings.HasPrefix(code, name)
			if isDefined && !strings.HasPrefix(code, "declare") {
				defined[name] = true
			}
		}
		if strings.Contains(line, "-NOT") {
			continue
		}
		for _, name := range symbolPattern().FindAllString(line, -1) {
			mentioned[name] = true
		}
		if block, _, isLabel := strings.Cut(code, ":"); isLabel {
			mentioned["%"+block] = true
		}
	}
	return symbols{slices.Sorted(maps.Keys(defined)), mentioned}
}

// checkRenamed finds a CHECK-NOT on a name that the test no longer has, although it has one very like it.
// Without such a likeness, the name may be one that the passes must not introduce.
func (f *file) checkRenamed(d *filecheck.Directive) {
	const shortestTelling = len("%abc") // Any two shorter names are alike.
	text := d.Pattern.Text()
	for _, name := range symbolPattern().FindAllString(text, -1) {
		isPartial := strings.Contains(text, name+"{{") || strings.Contains(text, name+"[[")
		if len(name) < shortestTelling || strings.HasPrefix(name, "@llvm.") || isPartial {
			continue
		}
		if newName, found := f.symbols().renamed(name); found {
			f.report(deadNot, lineOf(d), name,
				fmt.Sprintf("the test has no '%s', so this %s cannot fail", name, d.Name()),
				fmt.Sprintf("write '%s' if it was renamed", newName))
		}
	}
}

// renamed returns the defined name that is very like one which nothing in the test can match.
func (s symbols) renamed(name string) (newName string, found bool) {
	at, _ := slices.BinarySearch(s.defined, name)
	startsAnother := at < len(s.defined) && strings.HasPrefix(s.defined[at], name)
	if s.mentioned[name] || startsAnother || s.isDerived(name) {
		return "", false
	}
	const neighbours = 100 // In a huge test, only names that sort near it are tried.
	nearest, near := suggest.Nearest(name, s.defined[max(0, at-neighbours):min(len(s.defined), at+neighbours)])
	return nearest, near && nearest[0] == name[0] && !strings.HasPrefix(name, nearest)
}

// isDerived reports whether a pass could make a name from a defined one, as it makes %sum.lcssa from %sum.
func (s symbols) isDerived(name string) bool {
	for i, c := range name {
		if _, defined := slices.BinarySearch(s.defined, name[:i]); c == '.' && defined {
			return true
		}
	}
	return false
}
