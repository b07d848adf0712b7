package edit

import (
	"testing"

	"github.com/lithe/lithe/ir"
)

func TestEveryMetadataKindHasARow(t *testing.T) {
	c := ir.NewContext()
	madeUp := c.AttachmentKind("made.up")
	for kind := range madeUp {
		if ruleFor(kind).treatment == unknownKind {
			t.Errorf("!%s has no row in metadataRules", c.AttachmentName(kind))
		}
	}
	if ruleFor(madeUp).treatment != unknownKind {
		t.Error("a kind that a front end made up has a row")
	}
}

func TestEveryAttributeHasARow(t *testing.T) {
	for kind := ir.AttrNone + 1; kind <= ir.AttrString; kind++ {
		switch rule := attrRules[kind]; {
		case rule.replaced == noRow:
			t.Errorf("%s has no row in attrRules", kind)
		case rule.replaced != rule.merged || rule.otherRound != keep:
			t.Errorf("%s has a row that meetAttrSets and LeaveRound do not carry out", kind)
		}
	}
}

func TestEveryFlagHasARow(t *testing.T) {
	var all ir.Flags
	for op := range ir.NumOpcodes {
		all |= op.AllowedFlags()
	}
	if missing := all &^ flagsWhere(func(treatment) bool { return true }); missing != 0 {
		t.Errorf("the flags %#x have no row in flagRules", missing)
	}
	if got := flagsWhere(poisons); got != ir.PoisonFlags {
		t.Errorf("flagRules says that %#x give poison, and ir.PoisonFlags %#x", got, ir.PoisonFlags)
	}
	if lost := flagsWhere(func(t treatment) bool { return t.speculated != keep || t.otherRound != keep }); lost != 0 {
		t.Errorf("the flags %#x have a row that Speculate and LeaveRound do not carry out", lost)
	}
}
