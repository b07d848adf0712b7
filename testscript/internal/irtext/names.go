package irtext

import (
	"encoding/hex"
	"fmt"
	"strings"
)

// Unescape returns the name that IR spells as text between quotes.
func Unescape(text string) string {
	var name []byte
	for {
		before, after, found := strings.Cut(text, `\`)
		if name = append(name, before...); !found {
			return string(name)
		}
		if code, err := hex.DecodeString(after[:min(2, len(after))]); err == nil && len(code) == 1 {
			name, text = append(name, code...), after[2:]
		} else {
			name, text = append(name, '\\'), strings.TrimPrefix(after, `\`)
		}
	}
}

// Spell returns a function's name as IR is printed, without the @. Digits alone are taken for a function's number.
func Spell(name string) string {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-._"
	isIdentifier := strings.IndexAny(name, letters) == 0 && strings.Trim(name, letters+digits) == ""
	if isIdentifier || strings.Trim(name, digits) == "" {
		return name
	}
	text := []byte{'"'}
	for _, c := range []byte(name) {
		switch {
		case c == '\\':
			text = append(text, `\\`...)
		case c < ' ' || c > '~' || c == '"':
			text = fmt.Appendf(text, `\%02X`, c)
		default:
			text = append(text, c)
		}
	}
	return string(text) + `"`
}
