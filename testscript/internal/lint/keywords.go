package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/script"
)

// checkKeywords finds the comments that look like the runner's keywords and that it passes over.
func (f *file) checkKeywords() {
	end := slices.IndexFunc(f.lines, func(line string) bool { return strings.HasSuffix(line, "END.") })
	for line, h := range f.headings {
		if end >= 0 && line > end {
			return
		}
		if len(h.word) < 3 || len(h.word) > len(script.AllowRetries) || h.rest == "" {
			continue
		}
		for _, keyword := range script.Keywords() {
			if strings.Contains(f.lines[line-1], string(keyword)) {
				break
			}
			if isAttemptAt(keyword, h) && !strings.Contains(h.rest, string(script.Run)) {
				written := h.word
				if h.colon {
					written += h.gap + ":"
				}
				f.report(misspeltKeyword, line, h.word, fmt.Sprintf("the runner ignores '%s'", written), fmt.Sprintf("write '%s'", keyword))
			}
		}
	}
}

func isAttemptAt(keyword script.Keyword, h heading) bool {
	name := strings.TrimSuffix(string(keyword), ":")
	isCommand := strings.Contains(h.rest, "%s") || strings.Contains(h.rest, "%t") || strings.Contains(h.rest, "FileCheck")
	switch {
	case keyword == script.Define || keyword == script.Redefine:
		return h.word == name && strings.HasPrefix(h.rest, "%{")
	case h.word == name:
		return h.colon || isCommand || !isProse(h.rest) && !strings.HasPrefix(h.rest, "line") || strings.ContainsAny(h.rest, "&|")
	case !h.colon:
		return false
	case keyword == script.Run: // RUNX and the like switch a line off on purpose.
		return isCommand && len(h.word) == len(name) && suggest.Distance(strings.ToUpper(h.word), name) <= 1 && strings.ContainsAny(h.word[:1], "Rr")
	}
	return strings.EqualFold(h.word, name) && !isProse(h.rest) || isUpper(h.word) && h.word[0] == name[0] && suggest.Distance(h.word, name) == 1 && h.word != "FAIL"
}

var (
	featureName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[-+=.\w]|\{\{.*?\}\})+`) })
	// conventionalFeature matches what lithe and LLVM's lit.llvm define on some machine or build.
	conventionalFeature = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:true|asserts|shell|native|default_triple|object-emission|plugins|thread_support|abi[-_]breaking[-_]checks|` +
			`expensive_checks|debug|zlib|zstd|libxml2|[a-z]*san|non-root-user|long_tests|system-(?:linux|darwin|windows|(?:free|net|open)bsd|aix|solaris|zos|cygwin)|` +
			`.*-registered-target|(?:target|host)[-=].*|.*\{\{.*)$`)
	})
)

// checkFeatures finds the features that nothing can ever make available.
func (l *Linter) checkFeatures(f *file) {
	for _, d := range f.Script {
		if d.Keyword != script.Requires && d.Keyword != script.Unsupported && d.Keyword != script.XFail {
			continue
		}
		known := slices.Concat(f.Config.Features, f.Config.OptionalFeatures)
		for name := range l.Engine.Tools {
			known = append(known, "builtin-"+name)
		}
		slices.Sort(known)
		for _, name := range featureName().FindAllString(d.Text, -1) {
			if slices.Contains(known, name) || conventionalFeature().MatchString(name) || f.Config.Lit != nil && l.litMentions(f, name) {
				continue
			}
			fix := "add it to 'features' or 'optional-features' in lithe.toml, or correct it"
			if nearest, near := suggest.Nearest(name, append(known, "asserts", "system-linux", "system-darwin", "system-windows")); near {
				fix = fmt.Sprintf("write '%s'", nearest)
			} else if f.Config.Lit != nil {
				fix = "add it in lit's configuration, or correct it"
			}
			effect := "this condition never holds"
			if d.Keyword == script.Requires && !strings.ContainsAny(d.Text, "!|") {
				effect = "the test never runs"
			} else if strings.Contains(d.Text, "!") {
				effect = "this condition never changes"
			}
			f.reportIn(unknownFeature, d, name, fmt.Sprintf("no configuration knows the feature '%s', so %s", name, effect), fix)
		}
	}
}

// litMentions reports whether a configuration file above the test has the name. They add features under conditions
// that do not all hold here.
func (l *Linter) litMentions(f *file, name string) bool {
	for dir := filepath.Dir(f.Path); ; dir = filepath.Dir(dir) {
		text, _ := l.configurations.LoadOrStore(dir, sync.OnceValue(func() string { return litConfiguration(dir) }))
		if config := text.(func() string)(); strings.Contains(config, `"`+name+`"`) || strings.Contains(config, "'"+name+"'") {
			return true
		}
		if dir == f.Suite.Root || dir == filepath.Dir(dir) {
			return false
		}
	}
}

func litConfiguration(dir string) string {
	var text []byte
	for _, name := range []string{"lit.cfg", "lit.cfg.py", "lit.local.cfg", "lit.site.cfg.py", "lit.site.cfg.py.in"} {
		data, _ := os.ReadFile(filepath.Join(dir, name)) // Most are missing.
		text = append(text, data...)
	}
	return string(text)
}
