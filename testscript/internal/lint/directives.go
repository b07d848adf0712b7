package lint

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/observe"
	"github.com/lithe/lithe/testscript/internal/script"
)

func suffixNames() []string { return []string{"NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL", "COUNT"} }

var suffixPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-(?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+)$`) })

func cutSuffix(word string) (prefix, suffix string) {
	suffix = suffixPattern().FindString(word)
	return word[:len(word)-len(suffix)], suffix
}

// isRemark reports whether a word in capitals commonly starts a remark to the reader.
func isRemark(word string) bool {
	stem, _, _ := strings.Cut(strings.TrimRight(word, "0123456789-_"), "-")
	return slices.Contains(strings.Fields(`TODO FIXME NOTE NOTES NB XXX BUG PR HACK WARNING IMPORTANT CAUTION COM TEST CASE EXAMPLE
		UTC_ARGS NOLINT SPDX URL RUN DEFINE REDEFINE XFAIL REQUIRES UNSUPPORTED ALLOW_RETRIES`), stem) || len(stem) < 2
}

// enabledPrefixes also takes those that a RUN line names for another check file, or in a branch of %if.
func (f *file) enabledPrefixes() []string {
	prefixes := f.Prefixes()
	for _, d := range f.Script {
		if d.Keyword != script.Run && d.Keyword != script.Define && d.Keyword != script.Redefine {
			continue
		}
		for _, m := range prefixFlag().FindAllStringSubmatch(d.Text, -1) {
			prefixes = append(prefixes, strings.Split(m[1], ",")...)
		}
		if strings.Contains(d.Text, "%if") || d.Keyword != script.Run {
			prefixes = append(prefixes, wordPattern().FindAllString(d.Text, -1)...)
		}
		checksAnother := !slices.ContainsFunc(f.Calls, func(c observe.Call) bool { return c.Run.Line == d.Line }) &&
			strings.Contains(strings.ToLower(d.Text), "filecheck") && !strings.Contains(d.Text, "-check-prefix")
		if checksAnother {
			prefixes = append(prefixes, "CHECK") // The check file may be a copy of the test.
		}
		if strings.Contains(d.Text, "split-file") { // A part may be a check file, or a test with its own RUN lines.
			prefixes = append(prefixes, "CHECK")
			for _, m := range prefixFlag().FindAllSubmatch(f.Source, -1) {
				prefixes = append(prefixes, strings.Split(string(m[1]), ",")...)
			}
		}
	}
	slices.SortStableFunc(prefixes, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return slices.DeleteFunc(prefixes, func(prefix string) bool { return prefix == "" })
}

var (
	prefixFlag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`-(?:check|comment)-prefix(?:es)?[= ]+['"]?([\w,-]+)`)
	})
	wordPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z][\w-]*`) })
)

// checkDirectives finds the comments that look like directives and that FileCheck passes over.
func (f *file) checkDirectives() {
	enabled := f.enabledPrefixes()
	live := map[int]bool{} // the lines that hold a directive
	family := map[string]bool{}
	for line, h := range f.headings {
		prefix, suffix := cutSuffix(h.word)
		wellFormed := h.colon && h.gap == "" && (h.modifier == "" || strings.ReplaceAll(h.modifier, " ", "") == "{LITERAL}")
		live[line] = wellFormed && (slices.Contains(enabled, prefix) || slices.Contains(enabled, h.word))
		family[prefix] = family[prefix] || wellFormed && suffix != ""
	}
	for _, checks := range f.compiled {
		for _, d := range directivesOf(checks) {
			live[lineOf(d)] = true
		}
	}
	reported := map[string]bool{}
	for line, h := range f.headings {
		prefix, _ := cutSuffix(h.word)
		if live[line] || isRemark(prefix) && !slices.Contains(enabled, prefix) {
			continue
		}
		if meant := intended(h, enabled, live[line-1] && live[line+1]); meant != "" {
			written := h.word + h.modifier
			if h.colon {
				written += h.gap + ":"
			}
			f.report(misspeltDirective, line, h.word, fmt.Sprintf("FileCheck ignores '%s'", written), "write "+meant)
		} else if h.colon && h.gap == "" && isUpper(prefix) && !reported[prefix] && (family[prefix] || isLonePrefix(h, enabled, live[line-1] || live[line+1])) {
			reported[prefix] = true
			f.report(unusedPrefix, line, h.word, fmt.Sprintf("no RUN line enables the prefix '%s', so its lines check nothing", prefix),
				fmt.Sprintf("add %s to a FileCheck's --check-prefixes, or delete its lines", prefix))
		}
	}
}

// isLonePrefix judges a word in capitals that never has a suffix.
func isLonePrefix(h heading, enabled []string, besideDirective bool) bool {
	stem, _, _ := strings.Cut(h.word, "-")
	return h.rest != "" && (stem == "CHECK" || slices.Contains(enabled, stem) || looksLikeCode(h.rest) || besideDirective && !isProse(h.rest))
}

// intended returns the directive that a heading was meant to be, in quotes, or "" if it is no attempt at one.
func intended(h heading, enabled []string, amongDirectives bool) string {
	modifier := ""
	if h.modifier != "" {
		modifier = "{LITERAL}"
	}
	quote := func(word string) string { return "'" + word + modifier + ":'" }
	prefix, suffix := cutSuffix(h.word)
	if slices.Contains(enabled, prefix) {
		// CHECK NEXT: and CHECK=NEXT:
		if after, _, found := strings.Cut(strings.TrimLeft(h.rest, "=.+ "), ":"); found && suffix == "" && slices.Contains(suffixNames(), after) {
			return quote(prefix + "-" + after)
		}
		if h.colon || h.modifier != "" || amongDirectives || lacksOnlyColon(h.rest, suffix != "" || prefix == "CHECK") {
			return quote(h.word)
		}
		return ""
	}
	for _, p := range enabled {
		if len(h.word) > len(p) && strings.EqualFold(h.word[:len(p)], p) {
			if meant := intendedSuffixes(h.word[len(p):]); len(meant) == 1 && (h.colon || isUpper(h.word)) {
				return quote(p + meant[0])
			} else if len(meant) > 1 && h.colon {
				return quote(p+meant[0]) + " or " + quote(p+meant[1]) + "; suffixes do not combine"
			}
		}
		isTypo := strings.EqualFold(prefix, p) || len(p) >= 5 && suggest.Distance(prefix, p) == 1 && strings.Trim(prefix+p, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == "" && (p == "CHECK" || suffix != "")
		isSentence := len(prefix) > 1 && prefix[1:] == strings.ToLower(prefix[1:]) && suffix == "" && !looksLikeCode(h.rest) && !amongDirectives
		if h.colon && isTypo && !isSentence {
			return quote(p + suffix)
		}
	}
	return ""
}

// lacksOnlyColon tells a directive without its colon from a sentence that starts with its name.
// Many prefixes are also words, so only an unmistakable name makes any short text a pattern.
func lacksOnlyColon(rest string, unmistakable bool) bool {
	first, _, _ := strings.Cut(rest, " ")
	if slices.Contains([]string{"line", "lines", "directive", "directives", "is", "that", "the", "."}, first) {
		return false
	}
	return looksLikeCode(rest) || unmistakable && len(strings.Fields(rest)) < 8 || !strings.Contains(rest, ": ") && strings.ContainsAny(rest, "%@")
}

// intendedSuffixes returns the suffixes that the text after a prefix resembles, or none if any part resembles none.
func intendedSuffixes(text string) (meant []string) {
	parts := strings.FieldsFunc(strings.ToUpper(text), func(r rune) bool { return r == '-' || r == '_' })
	for i, part := range parts {
		nearest, _ := suggest.Nearest(part, suffixNames())
		switch distance := suggest.Distance(part, nearest); {
		case i > 0 && meant[len(meant)-1] == "-COUNT-n" && strings.Trim(part, "0123456789") == "":
			meant[len(meant)-1] = "-COUNT-" + part
		case distance > 1 || distance == 1 && (text[0] != '-' || strings.ContainsAny(part, "0123456789") && nearest != "COUNT"):
			return nil
		case nearest == "COUNT":
			meant = append(meant, "-COUNT-n")
		default:
			meant = append(meant, "-"+nearest)
		}
	}
	return meant
}

// checkPrefixes finds a prefix that reads as another's directive.
func (f *file) checkPrefixes() {
	prefixes := f.Prefixes()
	for _, call := range f.Calls {
		for _, prefix := range call.Options.Prefixes {
			if base, suffix := cutSuffix(prefix); suffix != "" && slices.Contains(prefixes, base) {
				f.reportIn(ambiguousPrefix, call.Run, prefix, fmt.Sprintf("'%s:' is both a prefix and the %s directive of '%s'", prefix, suffix, base),
					fmt.Sprintf("rename the prefix, say to '%s-%s'", suffix[1:], base))
			}
		}
	}
}
