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

var (
	featureName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[-+=.\w]|\{\{.*?\}\})+`) })
	// conventionalFeature matches what lithe and LLVM's lit.llvm define on some machine or build.
	conventionalFeature = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:true|asserts|shell|native|default_triple|object-emission|plugins|examples|` +
			`thread_support|abi[-_]breaking[-_]checks|expensive_checks|debug|zlib|zstd|libxml2|[a-z]*san|` +
			`non-root-user|long_tests|system-(?:linux|darwin|windows|(?:free|net|open)bsd|aix|solaris|zos|cygwin)|` +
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
			isKnown := slices.Contains(known, name) || conventionalFeature().MatchString(name)
			if !isKnown && (f.Config.Lit == nil || !l.litMentions(f, name)) {
				f.reportFeature(d, name, known)
			}
		}
	}
}

func (f *file) reportFeature(d script.Directive, name string, known []string) {
	fix := "add it to 'features' or 'optional-features' in lithe.toml, or correct it"
	common := []string{"asserts", "system-linux", "system-darwin", "system-windows"}
	if nearest, near := suggest.Nearest(name, slices.Concat(known, common)); near {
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
	f.reportIn(unknownFeature, d, name,
		fmt.Sprintf("no configuration knows the feature '%s', so %s", name, effect), fix)
}

// litMentions reports whether a configuration file above the test has the name. They add features under conditions
// that do not all hold here.
func (l *Linter) litMentions(f *file, name string) bool {
	for dir := filepath.Dir(f.Path); ; dir = filepath.Dir(dir) {
		text, _ := l.configurations.LoadOrStore(dir, sync.OnceValue(func() string { return litConfiguration(dir) }))
		config := text.(func() string)()
		if strings.Contains(config, `"`+name+`"`) || strings.Contains(config, "'"+name+"'") {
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
