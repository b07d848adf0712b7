package lint

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/lithe/lithe/filecheck"
)

// capture is where a variable last took the name of a local value.
type capture struct {
	function string
	line     int
}

// checkScopes finds a variable that captured a value in one function and is an operand in another. It matches there
// only while the two happen to have one name. Types, symbols and numbers mean the same everywhere, and may cross.
func (f *file) checkScopes(directives []*filecheck.Directive) {
	captures := map[string]capture{}
	function := ""
	for _, d := range directives {
		text := d.Pattern.Text()
		if name, starts := f.functionLabelled(text); d.Kind == filecheck.Label && starts {
			function = name
		}
		for _, v := range d.Variables() {
			earlier, isLocal := captures[v.Name]
			switch {
			case v.Defines && function != "" && capturesLocal(text, v.Name):
				captures[v.Name] = capture{function, lineOf(d)}
			case v.Defines:
				delete(captures, v.Name)
			case !isLocal || earlier.function == function || strings.Contains(text, "blockaddress("):
			case isDeclaredIn(d, v.Name): // The check says that this function's own value has the same name.
				captures[v.Name] = capture{function, lineOf(d)}
			default:
				f.report(leakedVariable, lineOf(d), "[["+v.Name,
					fmt.Sprintf("'%s' was captured in another function, at line %d", v.Name, earlier.line),
					fmt.Sprintf("define it again in this function, or name it '$%s' if it is meant to be shared",
						v.Name))
				delete(captures, v.Name) // One definition mends the later uses too.
			}
		}
	}
}

var (
	// functionInLabel finds the function in a definition, or in the heading of a printer's report.
	functionInLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|define\b[^@]*|func\b[^@]*|\s)@"?([-\w$.]+)|[Ff]unction:? '?([-\w$.]+)`)
	})
	instructionInLabel = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:call|invoke|load|store|declare)\b[^@]*@`)
	})
	// typeFollows matches the end of a text that a type comes after.
	typeFollows = sync.OnceValue(func() *regexp.Regexp {
		const keywords = `alloca|getelementptr|inbounds|nuw|nusw|load|volatile|atomic|landingpad|x|to`
		return regexp.MustCompile(`(?:\b(?:` + keywords + `) |\b(?:byval|byref|sret|elementtype)\(|\{ |^)$`)
	})
	// endsOperand matches the start of a text that comes after a value. After a type comes its value.
	endsOperand = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:$|[,):\]]| (?:[\]:]|to )|\{\{)`)
	})
	aggregate = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:struct|class|union)[_.\\]`)
	})
)

// functionLabelled tells a function's label from that of a block or an instruction, and names the function.
func (f *file) functionLabelled(pattern string) (name string, starts bool) {
	if bare := strings.Trim(pattern, `'"(`); f.functions[bare] {
		return bare, true
	}
	if instructionInLabel().MatchString(pattern) {
		return "", false
	}
	if m := functionInLabel().FindStringSubmatch(pattern); m != nil {
		return m[1] + m[2], true
	}
	return pattern, strings.Contains(pattern, "@") || strings.Contains(pattern, "define") ||
		strings.Contains(pattern, "func")
}

// capturesLocal reports whether a pattern defines a variable as a value, whose name means nothing outside its function.
func capturesLocal(pattern, name string) bool {
	before, after, found := strings.Cut(pattern, "[["+name+":")
	regex, after, _ := strings.Cut(after, "]]")
	before, signOutside := strings.CutSuffix(before, "%")
	regex, signInside := strings.CutPrefix(regex, "%")
	switch {
	case !found || name[0] == '$' || !signOutside && !signInside:
		return false
	case strings.HasPrefix(after, " = "): // A type's name starts with % too.
		return !strings.HasPrefix(after, " = type")
	case aggregate().MatchString(name) || aggregate().MatchString(regex):
		return false
	}
	return endsOperand().MatchString(after) && !typeFollows().MatchString(before)
}

// isDeclaredIn reports whether a directive has a variable as an instruction's result or as a parameter.
func isDeclaredIn(d *filecheck.Directive, name string) bool {
	text := d.Pattern.Text()
	isSignature := strings.HasPrefix(text, "define ") || d.Kind == filecheck.Same && strings.HasSuffix(text, "{")
	return isSignature || strings.Contains(text, "[["+name+"]] = ")
}
