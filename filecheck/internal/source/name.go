package source

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsNameByte reports whether c is an ASCII letter, a digit or an underscore.
func IsNameByte(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || IsDigit(c) || c == '_' }

// TakeVariable removes and returns a variable's name, with the "$" of a global or the "@" of a pseudo
// variable. After an error s is unchanged.
func (s *Span) TakeVariable() (Span, *Error) {
	rest, kind := *s, ""
	if rest.Eat("$") {
		kind = "global "
	} else if rest.Eat("@") {
		kind = "pseudo "
	}
	if rest.Empty() {
		return Span{}, rest.Fault("empty " + kind + "variable name")
	}
	if name := rest.TakeWhile(IsNameByte); name.Empty() || IsDigit(name.String()[0]) {
		return Span{}, s.Fault("invalid variable name")
	}
	return s.Take(rest.Start - s.Start), nil
}
