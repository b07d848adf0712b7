package shell

import "testing"

func TestParseAsBash(t *testing.T) {
	same := []string{
		`opt -passes='function(dce)' -S < a.ll 2>&1 | FileCheck a.ll --check-prefixes=A,B`,
		`not --crash env A=b tool "x (y) \" z" a\ b\* > out 2>> log && echo '$x' -n >&2`,
	}
	for _, line := range same {
		if _, list := ParseAsBash(line); list == nil {
			t.Errorf("refused: %s", line)
		}
	}
	different := []string{
		`echo $x`, `echo "$x"`, "echo `x`", `echo "\$"`, `ls *.ll`, `ls a?`, `ls [ab]`, `ls ~`, `ls {a,b}`, `a # b`,
		`(a)`, `! a`, `a; b`, `a || b`, `a &`, `A=b a`, `cd x`, `not cd x`, `export A=b`, `time a`, `env`, `not`,
		`echo -E a`, `a 3> f`, `a 2>&-`, `a << EOF`, `a \`, `a 'b`, `not not a`, `not --crash env A=b not a`,
	}
	for _, line := range different {
		if _, list := ParseAsBash(line); list != nil {
			t.Errorf("accepted: %s", line)
		}
	}
}
