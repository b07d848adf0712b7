package filecheck_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lithe/lithe/filecheck"
	"github.com/lithe/lithe/testscript/tool"
)

// verdict is a call of FileCheck with its exit status and the start of its first message, as FileCheck 22 gives them.
type verdict struct {
	checks, input, flags string
	status               int
	message              string
}

func expectVerdicts(t *testing.T, verdicts []verdict) {
	dir := t.TempDir()
	for _, v := range verdicts {
		if err := os.WriteFile(filepath.Join(dir, "c"), []byte(v.checks+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, view := range []string{"--diff=false", "--diff"} {
			var log strings.Builder
			status := filecheck.Main(t.Context(), &tool.Call{
				Name: "FileCheck", Args: append(strings.Fields(v.flags), view, "c"), Dir: dir,
				Stdin: strings.NewReader(v.input), Stdout: &log, Stderr: &log,
			})
			if status != v.status || !strings.Contains(log.String(), v.message) {
				t.Errorf("%q on %q with %s %s: status %d, want %d and %q:\n%s",
					v.checks, v.input, v.flags, view, status, v.status, v.message, &log)
			}
		}
	}
}

func TestMalformed(t *testing.T) {
	expectVerdicts(t, []verdict{
		{"CHECK:", "x", "", 2, "c:1:7: error: found empty check string with prefix 'CHECK:'"},
		{"CHECK-EMPTY: a", "x", "", 2, "c:1:14: error: found non-empty check string for empty check with"},
		{"CHECK-NEXT: a", "x", "", 2, "c:1:1: error: found 'CHECK-NEXT' without previous 'CHECK: line"},
		{"CHECK_NEXT: a", "x", "", 2, "c:1:1: error: misspelled directive 'CHECK_NEXT:'"},
		{"CHECK-COUNT-0: a", "x", "", 2, "c:1:14: error: invalid count in -COUNT specification on prefix"},
		{"CHECK-DAG-NOT: a", "x", "", 2, "c:1:7: error: unsupported -NOT combo on prefix 'CHECK'"},
		{"CHECK{LITRAL}: a", "x", "", 2, "error: no check strings found with prefix 'CHECK:'"},
		{"CHECK-LABEL: [[A:a]]", "x", "", 2, "c:1:1: error: found 'CHECK-LABEL:' with variable definition or use"},
		{"CHECK: {{a", "x", "", 2, "c:1:8: error: found start of regex string with no end '}}'"},
		{"CHECK: [[A", "x", "", 2, "c:1:8: error: Invalid substitution block, no ]] found"},
		{"CHECK: [[A:a]b]]", "x", "", 1, "c:1:13: error: missing closing \"]\" for regex variable"},
		{"CHECK: [[A B]]", "x", "", 2, "c:1:11: error: unexpected whitespace"},
		{"CHECK: [[A+]]", "x", "", 2, "c:1:10: error: invalid name in string variable use"},
		{"CHECK: [[1]]", "x", "", 2, "c:1:10: error: invalid variable name"},
		{"CHECK: [[@LINE:a]]", "x", "", 2, "c:1:10: error: invalid name in string variable definition"},
		{"CHECK: [[@LINE*2]]", "x", "", 2, "c:1:15: error: unsupported operation '*'"},
		{"CHECK: [[@LINE+(1)]]", "x", "", 2, "c:1:16: error: parenthesized expression not permitted here"},
		{"CHECK: [[@OTHER]]", "x", "", 2, "c:1:10: error: invalid pseudo numeric variable '@OTHER'"},
		{"CHECK: [[#N:]] [[N:a]]", "x", "", 2, "c:1:18: error: numeric variable with name 'N' already exists"},
		{"CHECK: [[N:a]] [[#N:]]", "x", "", 2, "c:1:19: error: string variable with name 'N' already exists"},
		{"CHECK: [[#N:]] [[#N]]", "x", "", 2, "c:1:19: error: numeric variable 'N' defined earlier in the same"},
		{"CHECK: [[#%q,N:]]", "x", "", 2, "c:1:12: error: invalid format specifier in expression"},
		{"CHECK: [[#%.x,N:]]", "x", "", 2, "c:1:13: error: invalid precision in format specifier"},
		{"CHECK: [[#%#u,N:]]", "x", "", 2, "c:1:12: error: alternate form only supported for hex values"},
		{"CHECK: [[#%x y,N:]]", "x", "", 2, "c:1:14: error: invalid matching format specification in expression"},
		{"CHECK: [[#N M:]]", "x", "", 2, "c:1:13: error: unexpected characters after numeric variable name"},
		{"CHECK: [[#@LINE:]]", "x", "", 2, "c:1:11: error: definition of pseudo numeric variable unsupported"},
		{"CHECK: [[#==]]", "x", "", 2, "c:1:13: error: empty numeric expression should not have a"},
		{"CHECK: [[#1+]]", "x", "", 2, "c:1:13: error: missing operand in expression"},
		{"CHECK: [[#1*2]]", "x", "", 2, "c:1:12: error: unsupported operation '*'"},
		{"CHECK: [[#(1]]", "x", "", 2, "c:1:13: error: missing ')' at end of nested expression"},
		{"CHECK: [[#()]]", "x", "", 2, "c:1:12: error: invalid operand format"},
		{"CHECK: [[#pow(1,2)]]", "x", "", 2, "c:1:11: error: call to undefined function 'pow'"},
		{"CHECK: [[#add(1)]]", "x", "", 2, "c:1:11: error: function 'add' takes 2 arguments but 1 given"},
		{"CHECK: [[#add(1,]]", "x", "", 2, "c:1:17: error: missing ')' at end of call expression"},
		{"CHECK: [[#add(1,2]]", "x", "", 2, "c:1:18: error: missing ')' at end of call expression"},
		{"CHECK: [[#+]]", "x", "", 2, "c:1:11: error: invalid matching constraint or operand format"},
		{
			"CHECK: [[#%x,N:]]\nCHECK: [[#%d,N:]]", "x", "",
			2, "c:2:15: error: format different from previous variable definition",
		},
		{
			"CHECK: [[#%x,N:]] [[#%d,M:]]\nCHECK: [[#N+M]]", "x", "", 2,
			"c:2:11: error: implicit format conflict between 'N' (%x) and 'M'",
		},
		{"CHECK: {{(a}}", "x", "", 2, "c:1:10: error: invalid regex: parentheses not balanced"},
		{"CHECK: {{a**}}", "x", "", 2, "c:1:10: error: invalid regex: repetition-operator operand invalid"},
		{"CHECK: {{a|}}", "x", "", 2, "c:1:10: error: invalid regex: empty (sub)expression"},
		{"CHECK: {{(a{3,2})}}", "x", "", 2, "c:1:10: error: invalid regex: invalid repetition count(s)"},
		{"CHECK: {{(a{1x})}}", "x", "", 2, "c:1:10: error: invalid regex: invalid repetition count(s)"},
		{"CHECK: {{[a}}", "x", "", 2, "c:1:10: error: invalid regex: brackets ([ ]) not balanced"},
		{"CHECK: {{[z-a]}}", "x", "", 2, "c:1:10: error: invalid regex: invalid character range"},
		{"CHECK: {{[a-c-e]}}", "x", "", 2, "c:1:10: error: invalid regex: invalid character range"},
		{"CHECK: {{[[:word:]]}}", "x", "", 2, "c:1:10: error: invalid regex: invalid character class"},
		{"CHECK: {{[[.nothing.]]}}", "x", "", 2, "c:1:10: error: invalid regex: invalid collating element"},
		{`CHECK: {{\1}}`, "x", "", 2, "c:1:10: error: invalid regex: invalid backreference number"},
	})
}

func TestFlags(t *testing.T) {
	expectVerdicts(t, []verdict{
		{"CHECK: a", "a", "--check-prefix=", 2, "error: supplied check prefix must not be the empty string"},
		{"CHECK: a", "a", "--check-prefix=a.b", 2, "error: supplied check prefix must start with a letter and contain"},
		{"CHECK: a", "a", "--check-prefix=RUN", 2, "error: supplied check prefix must be unique among check and"},
		{
			"CHECK: a", "a", "--comment-prefixes=CHECK",
			2, "error: supplied comment prefix must be unique among check and",
		},
		{"CHECK: a", "a", "--check-prefixes=CHECK,X,Y", 2, "error: no check strings found with prefixes 'X:', 'Y:'"},
		{"CHECK: a", "a", "-DA", 2, "Missing equal sign in command-line definition '-DA'"},
		{"CHECK: a", "a", "-D=b", 2, "Missing variable name in command-line definition '-D=b'"},
		{"CHECK: a", "a", "-DA+=b", 2, "Global defines:1:19: error: invalid name in string variable"},
		{"CHECK: a", "a", "-D#A+=1", 2, "Global defines:1:41: error: unexpected characters after numeric"},
		{"CHECK: a", "a", "-D#A=B", 2, "undefined variable: B"},
		{"CHECK: a", "a", "-D#A=1 -DA=b", 2, "Global defines:2:19: error: numeric variable with name 'A'"},
		{"CHECK: a", "a", "--input-file=missing", 2, "Could not open input file 'missing': No such file or directory"},
		{
			"CHECK: a", "a", "--dump-input-context=x", 1,
			"dump-input-context option: 'x' value invalid for uint argument!",
		},
		{"CHECK: a", "", "", 2, "FileCheck error: '<stdin>' is empty."},
		{"CHECK-NOT: a", "", "--allow-empty", 0, ""},
	})
}

func TestNumbers(t *testing.T) {
	expectVerdicts(t, []verdict{
		{
			"CHECK: [[#N:]] and\nCHECK-SAME: [[#min(N,3)]] [[#max(N,3)]] [[#div(sub(N,(1+1)),2)]] [[#add(N,0x10)-1]].",
			"9 and 3 9 3 24.", "", 0, "",
		},
		{"CHECK: [[#%d,N:]]\nCHECK: [[#div(N,2)]]!", "-7\n-3!", "", 0, ""},
		{"CHECK: [[#%x,N:]]\nCHECK: [[#N+1]] [[#%.4u,==N]]", "f\n10 0015", "", 0, ""},
		{"CHECK: at [[@LINE+1]] [[#@LINE-1]]", "at 2 0", "", 0, ""},
		{"CHECK: [[#N:]]\nCHECK: [[#N+1]]", "1\n3", "", 1, "c:2:8: error: CHECK: expected string not found in input"},
		{"CHECK: [[#N:]]\nCHECK: [[#N-2]]", "1\n-1", "", 1, "c:2:11: error: unable to substitute variable or numeric"},
		{"CHECK: [[#div(1,0)]]", "0", "", 1, "c:1:11: error: unable to substitute variable or numeric"},
		{"CHECK: [[#N+M]]", "0", "", 1, "c:1:11: error: undefined variable: N"},
		{"CHECK: [[#M]]", "ff", "-D#%x,N=254 -D#M=N+1", 0, ""},
	})
}

func TestBrackets(t *testing.T) {
	expectVerdicts(t, []verdict{
		{"CHECK: {{^[[:alnum:]][[:blank:]][[:cntrl:]][[:digit:]][[:graph:]][[:lower:]]$}}", "Z \x017~q", "", 0, ""},
		{"CHECK: {{^[[:print:]][[:punct:]][[:upper:]][[:xdigit:]]$}}", "a!Qf", "", 0, ""},
		{"CHECK: {{[[:upper:][:punct:]]}}", "a 1", "", 1, "c:1:8: error: CHECK: expected string not found in input"},
		{"CHECK: {{^[]a][a-][[.comma.]][[=b=]]$}}", "]-,b", "", 0, ""},
		{"CHECK: {{[a-c]}}x", "BX", "--ignore-case", 0, ""},
		{"CHECK: {{[[:<:]]b[[:>:]]}}", "ab ba", "", 1, "c:1:8: error: CHECK: expected string not found in input"},
		{"CHECK: {{[[:<:]]b[[:>:]]}}", "a b", "", 0, ""},
		{"CHECK: [[A:a]] [[A]]", "A a", "--ignore-case", 1, "c:1:8: error: CHECK: expected string not found in input"},
	})
}

func TestOrder(t *testing.T) {
	expectVerdicts(t, []verdict{
		{"CHECK-DAG: a\nCHECK-DAG: a", "a", "", 1, "c:2:12: error: CHECK-DAG: expected string not found in input"},
		{"CHECK-DAG: a\nCHECK-DAG: a", "a", "--allow-deprecated-dag-overlap", 0, ""},
		{"CHECK-DAG: b\nCHECK-DAG: d\nCHECK-DAG: a\nCHECK-DAG: c\nCHECK: e", "a b c d e", "", 0, ""},
		{"CHECK: a\nCHECK-SAME: b", "a\nb", "", 1, "c:2:13: error: CHECK-SAME: is not on the same line as the"},
		{
			"CHECK: a\nCHECK-EMPTY:", "a\nb\n\n", "", 1,
			"c:2:13: error: CHECK-EMPTY: is not on the line after the previous",
		},
		{"CHECK-COUNT-3: a", "a a", "", 1, "c:1:16: error: CHECK-COUNT: expected string not found in input (3"},
		{"CHECK: a", "a b", "--match-full-lines", 1, "c:1:8: error: CHECK: expected string not found in input"},
		{"CHECK:a  b", "a  b", "--match-full-lines --strict-whitespace", 0, ""},
		{
			"CHECK: a", "a b", "--implicit-check-not=b",
			1, "command line:1:22: error: IMPLICIT-CHECK-NOT: excluded string",
		},
	})
}

func TestPatternOfEmptyVariablesMatchesNowhere(t *testing.T) {
	expectVerdicts(t, []verdict{
		{"CHECK: [[X]]", "a", "-DX=", 1, "expected string not found"},
		{"CHECK-DAG: [[X]][[X]]", "a", "-DX=", 1, "expected string not found"},
		{"CHECK: [[X:b*]]\nCHECK-SAME: [[X]]", "a", "", 1, "expected string not found"},
		{"CHECK-NOT: [[X]]", "a", "-DX=", 0, ""},
		{"CHECK: a[[X]]", "a", "-DX=", 0, ""},
		{"CHECK: [[X]]", "a\n\n", "-DX= --match-full-lines", 0, ""},
	})
}
