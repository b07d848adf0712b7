package utc

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/testscript/internal/irtext"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/update/internal/document"
	"github.com/lithe/lithe/testscript/internal/update/internal/pattern"
)

// oldKey says whose checks were removed: a function's, or with an empty name the globals'.
type oldKey struct{ function, prefix string }

// findDisabled marks the lines between the comments --disable and --enable, whose checks are a person's.
func (w *writer) findDisabled() error {
	disabled := w.Options.disabled
	w.disabled = make([]bool, len(w.doc.Lines)+1)
	for i, l := range w.doc.Lines {
		if _, args, found := strings.Cut(l.Text, argsKey); found && i > 0 && l.Prefix == "" {
			switch args = strings.TrimSpace(args); args {
			case "--disable", "--enable":
				disabled = args == "--disable"
			default:
				return observe.Errorf(i+1,
					"below the first line, only --disable and --enable are built, not '%s'", args)
			}
		}
		w.disabled[i], w.disabled[i+1] = disabled, disabled
	}
	return nil
}

// removeChecks takes out the generated checks, and remembers their patterns. Others outside the functions stay.
func (w *writer) removeChecks(force bool) error {
	for _, b := range w.doc.Bodies {
		_, name, _ := strings.Cut(w.doc.Lines[b.First].Text, "@")
		w.quoted[b.Name] = strings.HasPrefix(name, `"`)
	}
	inUnusedList := false
	labelled := "" // the function whose label leads the lines at hand
	for i, l := range w.doc.Lines {
		if name := w.labelAt(i); name != "" || l.Prefix == "" && !w.doc.IsEmptyComment(i) {
			labelled = name
		}
		fenced := l.Fenced && w.globals != noGlobals
		switch {
		case w.disabled[i]:
			w.used[l.Prefix] = true
		case strings.Contains(l.Text, document.UnusedNote):
			inUnusedList, w.doc.Lines[i].Deleted = true, true
		case fenced && l.Prefix == "":
			w.doc.Lines[i].Deleted = true
		case w.enabling[l.Prefix] == nil:
		case inUnusedList && l.Pattern == pattern.Anything:
			w.doc.Remove(i)
		case !l.Suffix.IsLineByLine() || l.AfterCode:
			if err := w.removeByHand(i, force); err != nil {
				return err
			}
		case fenced:
			w.remove(i, "")
		case w.isGeneratedFor(labelled):
			w.remove(i, labelled)
		case w.isGeneratedFor(l.Function):
			w.remove(i, l.Function)
		case force:
			w.doc.Remove(i)
		default:
			w.used[l.Prefix] = true
		}
	}
	return nil
}

// isGeneratedFor reports whether the format has checks for a function.
func (w *writer) isGeneratedFor(function string) bool {
	return function != "" && !w.quoted[function] ||
		slices.ContainsFunc(w.runs, func(r *run) bool { return r.functions[function] != nil })
}

// removeByHand deals with a directive of a kind that is never generated.
func (w *writer) removeByHand(index int, force bool) error {
	switch l := w.doc.Lines[index]; {
	case force:
		w.doc.Remove(index)
	case w.isGeneratedFor(l.Function):
		return document.ErrByHand(index)
	default:
		w.used[l.Prefix] = true
	}
	return nil
}

func (w *writer) remove(index int, function string) {
	l := w.doc.Lines[index]
	key := oldKey{function, l.Prefix}
	w.old[key] = append(w.old[key], l.Pattern)
	if _, seen := w.oldPlace[function]; !seen && l.Function == function {
		w.oldPlace[function] = index
	}
	w.doc.Remove(index)
	// Where the checks of two functions meet, a second empty comment stands between them.
	if w.doc.IsEmptyComment(index+1) && w.doc.IsEmptyComment(index+2) && w.labelAt(index+3) != "" {
		w.doc.Lines[index+2].Deleted = true
	}
}

// labelName finds the function in a label of each format.
var labelName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:define (?:\{\{\[\^@\]\+\}\}|[^@]*))?@([^("]+)|^'(.+)'$|^name: (.+)|^(\S+):$`)
})

// labelAt names the function whose checks start at a line, if any do.
func (w *writer) labelAt(index int) string {
	lines := w.doc.Lines
	if index < len(lines) && strings.HasPrefix(lines[index].Pattern, irtext.AttributesHeading) {
		index++
	}
	if index >= len(lines) || lines[index].Suffix != pattern.Label {
		return ""
	}
	if m := labelName().FindStringSubmatch(lines[index].Pattern); m != nil {
		return strings.Join(m[1:], "")
	}
	return ""
}
