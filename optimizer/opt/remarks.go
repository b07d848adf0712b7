package opt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/lithe/lithe/internal/cmdline"
	"github.com/lithe/lithe/optimizer"
	"github.com/lithe/lithe/optimizer/pass"
)

type remarkFlags struct {
	// shown holds, by kind, the passes whose remarks go to standard error.
	shown [pass.Analysis + 1]*regexp.Regexp
	// file takes the remarks of all kinds as YAML, from the passes that match filter if that is set.
	file   string
	filter *regexp.Regexp
	stats  bool
}

func (f *remarkFlags) declare(set *cmdline.Set) {
	pattern := func(into **regexp.Regexp, name, help string) {
		set.Func(name, "regex", help, func(value string) (err error) {
			*into, err = regexp.Compile(value)
			return err
		})
	}
	pattern(&f.shown[pass.Passed], "pass-remarks", "Say what the matching passes have changed")
	pattern(&f.shown[pass.Missed], "pass-remarks-missed", "Say what the matching passes could not change")
	pattern(&f.shown[pass.Analysis], "pass-remarks-analysis", "Say what the matching passes have found out")
	set.String(&f.file, "pass-remarks-output", "file", "Write all remarks to a file, as YAML")
	pattern(&f.filter, "pass-remarks-filter", "Write only the remarks of the matching passes to that file")
	set.Bool(&f.stats, "stats", "Count what each pass has done")
}

func (f *remarkFlags) wanted() bool { return *f != remarkFlags{} }

// hook shows the remarks of each step, and gathers them in yaml and counts.
func (f *remarkFlags) hook(yaml *bytes.Buffer, counts statistics) optimizer.Hook {
	return func(step *optimizer.Step, run func()) {
		step.Listener = func(r pass.Remark) {
			if shown := f.shown[r.Kind]; shown != nil && shown.MatchString(step.Pass) {
				step.Printf("remark: %s: %s\n", pass.PlaceOf(r.At.Loc()), message(r))
			}
			if f.file != "" && (f.filter == nil || f.filter.MatchString(step.Pass)) {
				writeYAML(yaml, step.Pass, r)
			}
			counts.remark(step.Pass, r)
		}
		if f.stats {
			counts.measure(step, run)
		} else {
			run()
		}
	}
}

// part is a piece of a remark: a value with its key, or plain text, whose key is "String".
type part struct{ key, text string }

func partsOf(r pass.Remark) (parts []part) {
	rest := r.Text
	for _, value := range r.Values {
		before, after, _ := strings.Cut(rest, "{")
		var key string
		if key, rest, _ = strings.Cut(after, "}"); before != "" {
			parts = append(parts, part{"String", before})
		}
		parts = append(parts, part{key, value})
	}
	if rest != "" {
		parts = append(parts, part{"String", rest})
	}
	return parts
}

func message(r pass.Remark) string {
	var text strings.Builder
	for _, p := range partsOf(r) {
		text.WriteString(p.text)
	}
	return text.String()
}

// writeYAML writes one document in the format of LLVM's "Remarks".
func writeYAML(w *bytes.Buffer, passName string, r pass.Remark) {
	field := func(indent, key, value string) { fmt.Fprintf(w, "%s%-16s %s\n", indent, key+":", value) }
	fmt.Fprintf(w, "--- !%s\n",
		[...]string{pass.Passed: "Passed", pass.Missed: "Missed", pass.Analysis: "Analysis"}[r.Kind])
	field("", "Pass", scalar(passName))
	field("", "Name", scalar(r.Name))
	if loc := r.At.Loc(); loc != nil {
		p := pass.PlaceOf(loc)
		field("", "DebugLoc", fmt.Sprintf("{ File: %s, Line: %d, Column: %d }", scalar(p.File), p.Line, p.Column))
	}
	field("", "Function", scalar(r.At.Func().Name()))
	w.WriteString("Args:\n")
	for _, p := range partsOf(r) {
		field("  - ", p.key, scalar(p.text))
	}
	w.WriteString("...\n")
}

var (
	plainScalar = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_][\w.-]*( [\w.-]+)*$`) })
	// keywordScalar would be read as something else than a string.
	keywordScalar = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i:true|false|null|yes|no|on|off|y|n)$`)
	})
)

// scalar spells a text so that YAML reads it back as that text.
func scalar(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		quoted, _ := json.Marshal(text) // JSON's strings are YAML's too, and every string can be marshalled.
		return string(quoted)
	}
	if plainScalar().MatchString(text) && !keywordScalar().MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
