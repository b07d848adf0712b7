package lint

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/script"
)

var (
	prefixFlag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`-(?:check|comment)-prefix(?:es)?[= ]+['"]?([\w,%{}-]+)`)
	})
	capitalWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z][\w-]*`) })
	// substituted matches a prefix that starts with a substitution, and gives its fixed end.
	substituted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^%(?:\{.*\}|\w+)(-[\w-]+)$`) })
)

// namedPrefixes lists the prefixes that any flag in the text names: also for another check file, for a part that
// split-file cuts out, or on a RUN line that is switched off.
func (f *file) namedPrefixes() (prefixes []string) {
	for _, line := range f.lines {
		if !strings.Contains(line, "-prefix") {
			continue
		}
		for _, m := range prefixFlag().FindAllStringSubmatch(line, -1) {
			prefixes = append(prefixes, strings.Split(m[1], ",")...)
		}
	}
	if f.Test != nil {
		prefixes = append(prefixes, f.Prefixes()...)
	}
	return prefixes
}

// enabledPrefixes lists every prefix that some run of the test may enable, the longest first.
func (f *file) enabledPrefixes() []string {
	prefixes := f.namedPrefixes()
	for _, d := range f.Script {
		isDefinition := d.Keyword == script.Define || d.Keyword == script.Redefine
		if isDefinition || d.Keyword == script.Run && strings.Contains(d.Text, "%if") {
			prefixes = append(prefixes, capitalWord().FindAllString(d.Text, -1)...)
		}
		if (isDefinition || d.Keyword == script.Run) && mayUseDefaultPrefix(d.Text) {
			prefixes = append(prefixes, "CHECK")
		}
	}
	for _, prefix := range prefixes {
		// Another configuration may substitute another start.
		if m := substituted().FindStringSubmatch(prefix); m != nil {
			for _, h := range f.headings {
				if word, _ := cutSuffix(h.word); strings.HasSuffix(word, m[1]) {
					prefixes = append(prefixes, word)
				}
			}
		}
	}
	slices.SortFunc(prefixes, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	return slices.DeleteFunc(slices.Compact(prefixes), func(prefix string) bool { return prefix == "" })
}

// mayUseDefaultPrefix reports whether a command line has a FileCheck without prefixes, or cuts the test into parts.
// Its check file may be a copy of the test.
func mayUseDefaultPrefix(line string) bool {
	commands := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return r == '|' || r == '&' })
	return strings.Contains(line, "split-file") || slices.ContainsFunc(commands, func(command string) bool {
		_, flags, found := strings.Cut(command, "filecheck ")
		return found && !strings.Contains(flags, "-check-prefix")
	})
}

// checkPrefixes finds a prefix that reads as another's directive.
func (f *file) checkPrefixes() {
	prefixes := f.Prefixes()
	for _, call := range f.Calls {
		for _, prefix := range call.Options.Prefixes {
			if base, suffix := cutSuffix(prefix); suffix != "" && slices.Contains(prefixes, base) {
				f.reportIn(ambiguousPrefix, call.Run, prefix,
					fmt.Sprintf("'%s:' is both a prefix and the %s directive of '%s'", prefix, suffix, base),
					fmt.Sprintf("rename the prefix, say to '%s-%s'", suffix[1:], base))
			}
		}
	}
}
