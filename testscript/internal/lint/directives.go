package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lithe/lithe/internal/suggest"
	"github.com/lithe/lithe/testscript/internal/script"
)

func suffixNames() []string { return []string{"NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL", "COUNT"} }

var suffixPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-(?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+)$`)
})

func cutSuffix(word string) (prefix, suffix string) {
	suffix = suffixPattern().FindString(word)
	return word[:len(word)-len(suffix)], suffix
}

// isRemark reports whether a word in capitals commonly starts a remark to the reader.
func isRemark(word string) bool {
	stem, _, _ := strings.Cut(strings.TrimRight(word, "0123456789-_"), "-")
	return slices.Contains(strings.Fields(
		`TODO FIXME NOTE NOTES NB XXX BUG PR HACK WARNING IMPORTANT CAUTION COM TEST CASE EXAMPLE
		UTC_ARGS NOLINT SPDX URL RUN RUNX XRUN XUN DEFINE REDEFINE XFAIL REQUIRES UNSUPPORTED ALLOW_RETRIES`), stem) ||
		len(stem) < 2
}

// checkDirectives finds the comments that look like directives and that FileCheck passes over.
func (f *file) checkDirectives() {
	if f.isOwnInput() {
		return
	}
	enabled := f.enabledPrefixes()
	live, hasSuffixes := f.survey(enabled)
	reported := map[string]bool{}
	// The default prefix may be enabled only for another check file. Then a heading that starts with it is no attempt.
	speaksOfDefault := !slices.Contains(f.Prefixes(), "CHECK") && !hasSuffixes["CHECK"]
	for line, h := range f.headings {
		prefix, _ := cutSuffix(h.word)
		switchedOff := prefix[0] == 'X' && slices.Contains(enabled, prefix[1:]) // as XCHECK is, on purpose
		isTitle := speaksOfDefault && !h.colon && strings.HasPrefix(prefix, "CHECK") &&
			!slices.Contains(f.Prefixes(), prefix)
		if live[line] || switchedOff || isTitle || isRemark(prefix) && !slices.Contains(enabled, prefix) {
			continue
		}
		if meant := intended(h, enabled, live[line-1] && live[line+1]); meant != "" {
			f.report(misspeltDirective, line, h.word, fmt.Sprintf("FileCheck ignores '%s'", h.written()),
				"write "+meant)
			continue
		}
		looksLikeDirective := h.colon && h.gap == "" && isUpper(prefix)
		isPrefix := looksLikeDirective &&
			(hasSuffixes[prefix] || isLonePrefix(h, enabled, live[line-1] || live[line+1]))
		if isPrefix && !reported[prefix] {
			reported[prefix] = true
			f.report(unusedPrefix, line, h.word,
				fmt.Sprintf("no RUN line enables the prefix '%s', so its lines check nothing", prefix),
				fmt.Sprintf("add %s to a FileCheck's --check-prefixes, or delete its lines", prefix))
		}
	}
}

// isOwnInput reports whether FileCheck reads the test as its input too. Then any line may be mere data.
func (f *file) isOwnInput() bool {
	return slices.ContainsFunc(f.Script, func(d script.Directive) bool {
		return d.Keyword == script.Run && ownInput().MatchString(d.Text)
	})
}

var ownInput = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`FileCheck[^|]*-input-file[= ]+%s(?:\s|$)`)
})

// survey returns the lines that hold a directive, and the words that stand with a directive's suffix somewhere.
func (f *file) survey(enabled []string) (live map[int]bool, hasSuffixes map[string]bool) {
	live, hasSuffixes = map[int]bool{}, map[string]bool{}
	for line, h := range f.headings {
		prefix, suffix := cutSuffix(h.word)
		knownModifier := h.modifier == "" || strings.ReplaceAll(h.modifier, " ", "") == "{LITERAL}"
		wellFormed := h.colon && h.gap == "" && knownModifier
		live[line] = wellFormed && (slices.Contains(enabled, prefix) || slices.Contains(enabled, h.word))
		hasSuffixes[prefix] = hasSuffixes[prefix] || wellFormed && suffix != ""
	}
	for _, checks := range f.compiled {
		for _, d := range directivesOf(checks) {
			live[lineOf(d)] = true
		}
	}
	return live, hasSuffixes
}

// isLonePrefix judges a word in capitals that never has a suffix.
func isLonePrefix(h heading, enabled []string, besideDirective bool) bool {
	stem, _, _ := strings.Cut(h.word, "-")
	isRelative := stem == "CHECK" || slices.Contains(enabled, stem)
	hasPattern := looksLikeCode(h.rest) || besideDirective && !isProse(h.rest)
	return h.rest != "" && (isRelative || hasPattern)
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
		after, _, found := strings.Cut(strings.TrimLeft(h.rest, "=.+ "), ":")
		if found && suffix == "" && slices.Contains(suffixNames(), after) {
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
		isCapitalized := len(prefix) > 1 && prefix[1:] == strings.ToLower(prefix[1:]) && suffix == ""
		isSentence := isCapitalized && !looksLikeCode(h.rest) && !amongDirectives
		if h.colon && isTypoOf(p, prefix, suffix != "") && !isSentence {
			return quote(p + suffix)
		}
	}
	return ""
}

// isTypoOf reports whether a word is a prefix but for its case or one letter. Short prefixes and those with digits
// come in families whose members differ no more than that.
func isTypoOf(prefix, word string, hasSuffix bool) bool {
	const shortestDistinctive = 5
	onlyLetters := strings.Trim(word+prefix, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == ""
	distinctive := len(prefix) >= shortestDistinctive && onlyLetters && (prefix == "CHECK" || hasSuffix)
	return strings.EqualFold(word, prefix) || distinctive && suggest.Distance(word, prefix) == 1
}

// lacksOnlyColon tells a directive without its colon from a sentence that starts with its name.
// Many prefixes are also words, so only an unmistakable name makes any short text a pattern.
func lacksOnlyColon(rest string, unmistakable bool) bool {
	first, _, _ := strings.Cut(rest, " ")
	if slices.Contains([]string{"line", "lines", "directive", "directives", "is", "that", "the", "."}, first) {
		return false
	}
	const wordsInSentence = 8
	hasOperands := !strings.Contains(rest, ": ") && strings.ContainsAny(rest, "%@")
	return looksLikeCode(rest) || hasOperands || unmistakable && len(strings.Fields(rest)) < wordsInSentence
}

// intendedSuffixes returns the suffixes that the text after a prefix resembles, or none if any part resembles none.
func intendedSuffixes(text string) (meant []string) {
	parts := strings.FieldsFunc(strings.ToUpper(text), func(r rune) bool { return r == '-' || r == '_' })
	for i, part := range parts {
		nearest, _ := suggest.Nearest(part, suffixNames())
		// PREFIX_WORD and PREFIX-GFX9 are more likely prefixes of their own than typos.
		ownPrefix := text[0] != '-' || strings.ContainsAny(part, "0123456789") && nearest != "COUNT"
		switch distance := suggest.Distance(part, nearest); {
		case i > 0 && meant[len(meant)-1] == "-COUNT-n" && strings.Trim(part, "0123456789") == "":
			meant[len(meant)-1] = "-COUNT-" + part
		case distance > 1 || distance == 1 && ownPrefix:
			return nil
		case nearest == "COUNT":
			meant = append(meant, "-COUNT-n")
		default:
			meant = append(meant, "-"+nearest)
		}
	}
	return meant
}
