package script

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// A command is skipped when it lacks a pattern's required text, so every match must hold that text.
func TestRequiredTextIsInEveryMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(most int, pieces ...string) (text string) {
		for range random.IntN(most) + 1 {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	matches := 0
	for range 5000 {
		s := Python(join(6, "a", "b", "ab", "%", "{a}", "?", "*", "+", "|", "(", ")", "(?!a)", "(?i)", "[ab]", "{0,2}",
			`\b`, `\(`, "."), "")
		re, err := s.compile()
		if err != nil {
			continue
		}
		for range 10 {
			text := join(5, "a", "b", "A", "%", "{a}", "(", " ")
			if found, _ := re.MatchString(text); found {
				if matches++; !strings.Contains(text, s.required) {
					t.Fatalf("%q matches %q, which lacks %q", s.Pattern, text, s.required)
				}
			}
		}
	}
	if matches < 1000 {
		t.Errorf("only %d matches were tried", matches)
	}
}
