package shell

import "strings"

// A protected byte is this marker and two letters, one for each half of the byte. No path holds the marker.
const (
	marker          = '\x00'
	protectedLength = 3
)

// Protect encodes text, usually a path, so that it stays literal and in one word wherever a substitution puts it,
// in quotes or out of them. Quoting cannot do both.
func Protect(text string) string {
	const special = " \t\r\n'\"\\|&;<>*?[%$`(){}#~\x00"
	if !strings.ContainsAny(text, special) {
		return text
	}
	var out []byte
	for _, c := range []byte(text) {
		if strings.IndexByte(special, c) >= 0 {
			out = append(out, marker, 'a'+c>>4, 'a'+c&15)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}

// Reveal undoes Protect on every protected part of text.
func Reveal(text string) string {
	if strings.IndexByte(text, marker) < 0 {
		return text
	}
	var out []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == marker && i+protectedLength <= len(text) {
			c = (text[i+1]-'a')<<4 | (text[i+2] - 'a')
			i += protectedLength - 1
		}
		out = append(out, c)
	}
	return string(out)
}
