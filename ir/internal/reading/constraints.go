package reading

import (
	"strings"

	"github.com/lithe/lithe/ir"
)

// constraintCounts says how many constraints of each sort inline assembly has.
type constraintCounts struct{ outputs, indirectOutputs, inputs, labels, clobbers int }

// CheckConstraints refuses inline assembly whose constraints do not fit its signature.
func CheckConstraints(spec ir.AsmSpec, pos int) {
	Check(!spec.Signature.IsVariadic(), pos, "inline asm cannot be variadic")
	n := countConstraints(spec.Constraints, pos)
	switch result := spec.Signature.Result(); n.outputs {
	case 0:
		Check(result.IsVoid(), pos, "inline asm without outputs must return void")
	case 1:
		Check(!result.IsStruct(), pos, "inline asm with one output cannot return struct")
	default:
		Check(result.IsStruct() && result.Len() == n.outputs, pos,
			"number of output constraints does not match number of return struct elements")
	}
	Check(len(spec.Signature.Params()) == n.inputs+n.indirectOutputs, pos,
		"number of input constraints does not match number of parameters")
}

// countConstraints also checks their order: outputs first, and clobbers last.
func countConstraints(constraints string, pos int) (n constraintCounts) {
	if constraints == "" {
		return n
	}
	for constraint := range strings.SplitSeq(constraints, ",") {
		codes := strings.TrimLeft(constraint, "~=!*&%")
		Check(codes != "" && strings.Count(codes, "{") <= strings.Count(codes, "}"), pos, "failed to parse constraints")
		switch {
		case constraint[0] == '~':
			Check(constraint[1] == '{', pos, "failed to parse constraints")
			n.clobbers++
		case constraint[0] == '!':
			Check(n.clobbers == 0, pos, "label constraint occurs after clobber constraint")
			n.labels++
		case constraint[0] != '=':
			Check(n.clobbers == 0, pos, "input constraint occurs after clobber constraint")
			n.inputs++
		case n.inputs+n.clobbers+n.labels > 0:
			FailAt(pos, "output constraint occurs after input, clobber or label constraint")
		case constraint[1] == '*':
			n.indirectOutputs++
		default:
			n.outputs++
		}
	}
	return n
}
